//! What was found of a pack of levels: as rows, as CSV, and as a page for the pack's designer.

use crate::html::levels as html;
use playproof_engine::text::quote;
use playproof_solver::{Level, WinOutcome};
use serde::Serialize;

const HEADS: [&str; 8] =
    ["source", "index", "line", "outcome", "moves", "par", "difficulty", "code"];

/// One level of a pack.
#[derive(Clone, Debug, Serialize)]
pub struct LevelRow {
    /// The name of its file, or `dealt`.
    pub source: String,
    /// Its number there, from 1.
    pub index: usize,
    /// Its number in the whole pack, from 1. Levels that cannot be read count too.
    #[serde(skip)]
    pub place: usize,
    /// The line on which it begins, if it is in a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What was found.
    #[serde(flatten)]
    pub level: Level,
    /// The share code of the shortest win, or else of the best game.
    pub code: String,
}

/// The levels of a pack, in its order.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    /// The game and its mode.
    pub title: String,
    /// In a game that draws in play, the seed that the draws follow from.
    pub seed: Option<String>,
    /// The levels that were studied.
    pub rows: Vec<LevelRow>,
    /// Why each of the others could not be read.
    pub faults: Vec<String>,
}

impl Pack {
    /// Whether text begins as [`page`](Self::page) or [`csv`](Self::csv) does, without its byte order mark.
    pub fn is_output(text: &str) -> bool {
        text.lines().next() == Some(&HEADS.join(","))
            || text.starts_with("<!doctype html>") && text.contains("<title>Levels: ")
    }

    /// How many levels have each outcome, and under which draws.
    pub fn summary(&self) -> String {
        let count =
            |outcome| self.rows.iter().filter(|row| row.level.outcome == Some(outcome)).count();
        let levels = crate::figure::counted(self.rows.len() as u64, "level");
        let outcomes = match [WinOutcome::Won, WinOutcome::Impossible, WinOutcome::Unknown]
            .map(count)
        {
            [0, 0, 0] if self.rows.is_empty() => return "No level was studied.".to_owned(),
            [0, 0, 0] => format!("{levels}. The game has no goal, so each has only a par score."),
            [won, impossible, unknown] => {
                format!("{levels}: {won} won, {impossible} impossible, {unknown} unknown.")
            }
        };
        match &self.seed {
            Some(seed) => {
                format!("{outcomes} This holds for the draws of the seed {}.", quote(seed))
            }
            None => outcomes,
        }
    }

    /// One HTML file with the difficulty curve, and the levels to mend or move.
    pub fn page(&self) -> String {
        html::page(self)
    }

    /// A table for a spreadsheet, which needs the byte order mark to read it as UTF-8.
    pub fn csv(&self) -> Vec<u8> {
        fn cell(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let record = |LevelRow { source, index, line, level, code, .. }: &LevelRow| {
            // A spreadsheet would take such a name for a formula.
            let mark = if source.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            let outcome = cell(level.outcome.map(WinOutcome::name));
            let (par, difficulty) = (level.par.to_string(), cell(level.difficulty));
            [
                format!("{mark}{source}"),
                index.to_string(),
                cell(*line),
                outcome,
                cell(level.moves),
                par,
                difficulty,
                code.clone(),
            ]
        };
        let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
        for record in std::iter::once(HEADS.map(String::from)).chain(self.rows.iter().map(record)) {
            table.write_record(record).expect("memory takes any record");
        }
        table.into_inner().expect("memory takes any record")
    }
}
