//! What a report is to show.

/// What a report is to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The players that each section lists, those with the most games. By default 12.
    pub top: usize,
    /// Players to list before others, however few their games.
    pub players: Vec<String>,
    /// Scores for which to give the share of games that reach them.
    pub targets: Vec<i64>,
    /// Takes only the replay at this place, from 1, of each source.
    pub index: Option<u64>,
    /// The threads that play replays. By default 1.
    pub threads: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { top: 12, players: Vec::new(), targets: Vec::new(), index: None, threads: 1 }
    }
}
