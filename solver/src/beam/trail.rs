//! How each position of the beam was reached. Of a past layer only this is kept: parent and input.

/// The place of a position in a [`Trail`].
pub type Link = u32;

/// The position at which the search began.
pub const ROOT: Link = Link::MAX;

/// Below this many links, nothing is swept.
const ALWAYS_KEPT: usize = 1 << 16;

/// Links, each after that of its parent.
#[derive(Default)]
pub struct Trail {
    links: Vec<(Link, u16)>,
    after_sweep: usize,
}

impl Trail {
    pub fn add(&mut self, parent: Link, code: u16) -> Link {
        self.links.push((parent, code));
        (self.links.len() - 1) as Link
    }

    /// Adds links that are still to be written, and gives the place of the first.
    pub fn grow(&mut self, count: usize) -> (Link, &mut [(Link, u16)]) {
        let first = self.links.len();
        self.links.resize(first + count, (ROOT, 0));
        (first as Link, &mut self.links[first..])
    }

    /// Each link's parent and input.
    pub fn links(&self) -> &[(Link, u16)] {
        &self.links
    }

    /// The codes of the inputs from the root to a link.
    pub fn line(&self, mut link: Link) -> Vec<u16> {
        let mut line = Vec::new();
        while let Some(&(parent, code)) = self.links.get(link as usize) {
            line.push(code);
            link = parent;
        }
        line.reverse();
        line
    }

    /// Whether enough has been added since the last sweep to pay for another.
    pub fn wants_sweep(&self) -> bool {
        self.links.len() > ALWAYS_KEPT.max(2 * self.after_sweep)
    }

    /// Forgets all that does not lead to a `live` link, and gives each old link's new place.
    pub fn sweep(&mut self, live: impl Iterator<Item = Link>) -> Vec<Link> {
        const DEAD: Link = ROOT;
        let mut places = vec![DEAD; self.links.len()];
        let mark =
            |places: &mut [Link], link: Link| places.get_mut(link as usize).map(|place| *place = 0);
        for link in live {
            mark(&mut places, link);
        }
        for index in (0..places.len()).rev() {
            if places[index] != DEAD {
                mark(&mut places, self.links[index].0);
            }
        }
        let mut kept = 0;
        for index in 0..places.len() {
            if places[index] != DEAD {
                let (parent, code) = self.links[index];
                self.links[kept] = (places.get(parent as usize).copied().unwrap_or(ROOT), code);
                places[index] = kept as Link;
                kept += 1;
            }
        }
        self.links.truncate(kept);
        self.after_sweep = kept;
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_keeps_the_lines_of_live_links_and_no_others() {
        let mut trail = Trail::default();
        let dead = trail.add(ROOT, 1);
        let fork = trail.add(ROOT, 2);
        trail.add(dead, 3);
        let live = [trail.add(fork, 4), trail.add(fork, 5)];
        let places = trail.sweep(live.into_iter());
        assert_eq!(live.map(|link| trail.line(places[link as usize])), [[2, 4], [2, 5]]);
        assert_eq!(trail.links().len(), 3);
    }
}
