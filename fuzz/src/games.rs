//! The laws of every game in the catalog, whatever is typed and played.

use crate::replays::check_forms;
use playproof_api::typed::{decode, read_inputs, read_position};
use playproof_engine::{
    Game, Input, Move, Registry, Seed, Session, conformance, text::print_position,
};

/// Each position tries every input there is, so a long game would be a slow run.
const MOST_PICKS: usize = 48;

/// What is read as a position or an input prints as text that reads back as the same.
pub fn position(data: &[u8]) {
    if let Ok(text) = decode(data) {
        let _ = playproof_games::all(Reading(&text));
    }
}

struct Reading<'a>(&'a str);

impl Registry for Reading<'_> {
    fn game<G: Game>(self) -> Self {
        for (_, game) in G::MODES {
            if let Ok(state) = read_position(game, self.0) {
                let printed = print_position(game, &state);
                assert!(game.read(&printed) == Ok(state), "{}: {printed}", G::ID);
            }
        }
        let listed = read_inputs::<G::Input>(self.0).unwrap_or_default();
        for word in listed.iter().map(|input| input.text.as_str()).chain([self.0]) {
            if let Ok(asked) = word.parse::<Move<G::Input>>() {
                assert!(asked.to_string().parse() == Ok(asked), "{}: {asked}", G::ID);
                assert!(G::Input::from_code(asked.input.code()) == Some(asked.input));
            }
        }
        self
    }
}

/// The conformance laws hold in play, and the game's replay verifies.
///
/// The data is a byte that picks the mode, a line with a position, and two bytes for each input.
/// Every game that can read the position plays. Without one, the byte also picks a game to deal.
pub fn play(data: &[u8]) {
    let Some((&choice, rest)) = data.split_first() else { return };
    let (line, picks) = rest.split_at(rest.iter().position(|&byte| byte == b'\n').unwrap_or(0));
    let Ok(line) = std::str::from_utf8(line) else { return };
    let position = Some(line).filter(|line| !line.is_empty());
    let _ = playproof_games::all(Playing { choice: choice.into(), position, picks, index: 0 });
}

struct Playing<'a> {
    choice: usize,
    position: Option<&'a str>,
    picks: &'a [u8],
    /// The place in the catalog of the next game.
    index: usize,
}

impl Registry for Playing<'_> {
    fn game<G: Game>(self) -> Self {
        let mode = G::MODES[self.choice % 16 % G::MODES.len()].0;
        let seed =
            Seed::from_text(&self.picks.iter().take(3).map(u8::to_string).collect::<String>());
        let start = || Session::<G>::new(Some(mode), seed, self.position);
        if (self.position.is_some() || self.choice / 16 == self.index)
            && let Ok(session) = start()
        {
            let picks = self.picks.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
            if let Err(broken) = conformance::play(session, picks.clone().take(MOST_PICKS)) {
                panic!("{} {mode}: {broken}", G::ID);
            }
            // Without the laws, play is cheap enough to go on to the end.
            let mut session = start().unwrap();
            for pick in picks.map(usize::from) {
                let legal = session.legal(None);
                let Some(index) = pick.checked_rem(legal.len()) else { break };
                session.apply(legal[index], &mut ()).unwrap();
            }
            check_forms(&session.replay());
        }
        Self { index: self.index + 1, ..self }
    }
}
