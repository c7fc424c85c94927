//! An export's players. There may be millions, so their ids and names share one string.

#[derive(Debug, Default)]
pub struct Roster {
    text: String,
    /// Where each id begins, and the lengths of it and of the name that follows.
    players: Vec<(usize, u32, u32)>,
}

fn id<'a>(text: &'a str, &(start, id, _): &(usize, u32, u32)) -> &'a str {
    &text[start..][..id as usize]
}

impl Roster {
    pub fn push(&mut self, id: &str, name: &str) {
        self.players.push((self.text.len(), id.len() as u32, name.len() as u32));
        self.text.extend([id, name]);
    }

    /// Puts them in the order of their ids, and so gives each its index. False if an id is there twice.
    pub fn sort(&mut self) -> bool {
        let text = &self.text;
        self.players.sort_unstable_by_key(|player| id(text, player));
        self.players.windows(2).all(|pair| id(text, &pair[0]) != id(text, &pair[1]))
    }

    pub fn len(&self) -> u32 {
        self.players.len() as u32
    }

    pub fn find(&self, wanted: &str) -> Option<u32> {
        let found = self.players.binary_search_by_key(&wanted, |player| id(&self.text, player));
        found.ok().map(|index| index as u32)
    }

    pub fn id(&self, index: u32) -> &str {
        id(&self.text, &self.players[index as usize])
    }

    pub fn name(&self, index: u32) -> &str {
        let (start, id, name) = self.players[index as usize];
        &self.text[start + id as usize..][..name as usize]
    }
}
