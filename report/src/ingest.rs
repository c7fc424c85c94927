//! Taking replays in: which of them count, and for which section.

use crate::{
    error::{Error, Result},
    figure::counted,
    sorter::Sorter,
};
use bincode::{Decode, Encode};
use playproof_engine::{Games, Replay, text::printable};
use playproof_verifier::{Finding, Invalid, Origin, Part};
use serde::Serialize;
use std::collections::BTreeMap;

/// Games and modes are few, but anyone can make up start positions.
const MOST_STARTS: usize = 24;

/// The invalid replays that are named.
const MOST_EXAMPLES: usize = 5;

/// What the games of one section share.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct SectionKey {
    pub game: String,
    pub rules: u16,
    pub mode: String,
    /// A typed start can hold any score, so each is a level of its own.
    pub start: Option<String>,
}

/// A game that counts. Rows are sorted by their first three fields, then by digest.
#[derive(PartialEq, Eq, Encode, Decode)]
pub struct GameRecord {
    /// Its place in [`Ingest::kinds`].
    pub kind: usize,
    pub player: Option<String>,
    pub seed: [u8; 16],
    pub outcome: GameResult,
    pub replay: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq, Encode, Decode)]
pub struct GameResult {
    pub score: i64,
    pub won: Option<bool>,
    pub turns: u32,
    pub inputs: usize,
}

#[derive(Default, Serialize)]
pub struct Skipped {
    pub invalid: u64,
    pub unfinished: u64,
    pub repeated: u64,
    pub other_starts: u64,
    /// Files in folders that are no replays.
    pub other_files: u64,
    /// Where one replay of each file is taken, the files that end before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub short_files: Option<u64>,
    /// The invalid replays, by reason.
    pub reasons: BTreeMap<&'static str, u64>,
    pub examples: Vec<String>,
}

#[derive(Default)]
pub struct Ingest {
    pub replays: u64,
    pub skipped: Skipped,
    pub kinds: Vec<SectionKey>,
    pub rows: Sorter<GameRecord>,
}

/// For each finding, how its game ended, if it is valid and finished.
pub type GameResults = Result<Vec<Option<GameResult>>>;

pub fn outcomes(catalog: &Games, findings: &[Finding]) -> GameResults {
    let outcome = |finding: &Finding| match finding {
        Finding::Replay(_, Ok(verified)) if verified.is_over() => {
            let mut game = catalog.resume(verified.replay()).map_err(Error::unplayable)?;
            let (won, mut turns, inputs) = (game.won(), game.turn(), game.cursor());
            if verified.replay().position().is_some() {
                game.seek(0);
                turns = turns.saturating_sub(game.turn());
            }
            Ok(Some(GameResult { score: verified.score(), won, turns, inputs }))
        }
        _ => Ok(None),
    };
    findings.iter().map(outcome).collect()
}

impl Ingest {
    /// With `index`, only the replay at that place of each source is taken.
    pub fn add(&mut self, part: Part<GameResults>, index: Option<u64>) -> Result {
        for (finding, outcome) in part.findings.into_iter().zip(part.prepared?) {
            if let Finding::Replay(origin, _) = &finding {
                if let Some(index) = index {
                    // A file counts as short from its first replay until the chosen one.
                    let short = self.skipped.short_files.get_or_insert(0);
                    *short += u64::from(origin.index == 1);
                    if origin.index != index {
                        continue;
                    }
                    *short -= 1;
                }
                self.replays += 1;
            }
            match (finding, outcome) {
                (Finding::Replay(_, Ok(valid)), Some(outcome)) => {
                    self.count(valid.replay(), outcome)?;
                }
                (Finding::Replay(_, Ok(_)), None) => self.skipped.unfinished += 1,
                (Finding::Replay(origin, Err(invalid)), _) => {
                    self.skipped.refuse(&origin, &invalid)
                }
                (Finding::Unreadable(name, cause), _) => {
                    return Err(Error::Unreadable(printable(&name), cause));
                }
                _ => self.skipped.other_files += 1,
            }
        }
        Ok(())
    }

    fn count(&mut self, replay: &Replay, outcome: GameResult) -> Result {
        let Some(kind) = self.kind_of(replay) else {
            self.skipped.other_starts += 1;
            return Ok(());
        };
        let (player, seed) = (replay.player().map(str::to_owned), replay.seed().bytes());
        self.rows.push(
            (kind, replay.player(), seed, replay.digest()),
            &GameRecord { kind, player, seed, outcome, replay: replay.as_bytes().to_vec() },
        )
    }

    fn kind_of(&mut self, replay: &Replay) -> Option<usize> {
        let (game, rules, mode) = (replay.game(), replay.rules(), replay.mode());
        let start = replay.position();
        let known = self.kinds.iter().position(|kind| {
            (&*kind.game, kind.rules, &*kind.mode, kind.start.as_deref())
                == (game, rules, mode, start)
        });
        known.or_else(|| {
            let starts = self.kinds.iter().filter(|kind| kind.start.is_some()).count();
            (start.is_none() || starts < MOST_STARTS).then(|| {
                let start = start.map(str::to_owned);
                self.kinds.push(SectionKey { game: game.into(), rules, mode: mode.into(), start });
                self.kinds.len() - 1
            })
        })
    }
}

impl Skipped {
    fn refuse(&mut self, origin: &Origin, invalid: &Invalid) {
        self.invalid += 1;
        *self.reasons.entry(invalid.reason.name()).or_default() += 1;
        if self.examples.len() < MOST_EXAMPLES {
            let source = match &*origin.source {
                "-" => "standard input".into(),
                code if Replay::is_code(code) => "a share code".into(),
                path => printable(path),
            };
            let number = if origin.alone { String::new() } else { format!(" #{}", origin.index) };
            self.examples.push(format!("{source}{number}: {invalid}"));
        }
    }

    /// A phrase for each thing that was skipped at all.
    pub fn in_words(&self) -> Vec<String> {
        let beyond = format!(" from typed starts beyond the first {MOST_STARTS}");
        [
            (self.invalid, "invalid replay", ""),
            (self.unfinished, "unfinished game", ""),
            (self.repeated, "repeat", " of a replay that is counted"),
            (self.other_starts, "game", &beyond),
            (self.other_files, "file", " without replays"),
            (self.short_files.unwrap_or(0), "file", " with too few replays"),
        ]
        .into_iter()
        .filter(|(number, ..)| *number > 0)
        .map(|(number, noun, rest)| counted(number, noun) + rest)
        .collect()
    }
}
