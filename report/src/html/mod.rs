//! The report as one HTML file, which needs no script and no other file.
//!
//! The templates escape all text. What they take as it is, marked `safe`, is the output of another
//! template or a plot, and no plot holds a name.

mod grid;
pub mod levels;
mod plot;
mod tables;

use crate::{
    figure::{counted, number, percent, whole},
    report::Report,
    section::Section,
    stats::{Component, Variance},
};
use askama::Template;
use grid::{Grid, Label};
use tables::Tables;

/// With fewer degrees of freedom, the page warns that the shares of skill and luck are rough.
const ENOUGH_FREEDOM: u64 = 60;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: String,
    colours: Vec<String>,
    counted: String,
    skipped: Vec<String>,
    examples: &'a [String],
    version: &'static str,
    chapters: Vec<Chapter<'a>>,
}

#[derive(Template)]
#[template(path = "chapter.html")]
struct Chapter<'a> {
    number: usize,
    section: &'a Section,
    extent: String,
    /// What the reader must know of how the figures were got.
    cautions: Vec<String>,
    legend: Vec<Label>,
    curves: String,
    players: Grid,
    targets: Grid,
    reach: Grid,
    spread: Grid,
    pairs: Grid,
    luck: Option<Luck>,
    events: Grid,
    tallies: Grid,
}

struct Luck {
    plot: String,
    parts: Vec<Part>,
    basis: String,
    is_rough: bool,
}

struct Part {
    colour: usize,
    name: &'static str,
    share: String,
    points: String,
    meaning: &'static str,
}

/// Whether text begins as a [`page`] does.
pub fn is_page(text: &str) -> bool {
    text.starts_with("<!doctype html>") && text.contains("<title>Balance report: ")
}

/// The whole report, with its plots, as one HTML file.
pub fn page(report: &Report) -> String {
    let mut games: Vec<_> = report.sections.iter().map(|section| &*section.kind.game).collect();
    games.dedup();
    let page = Page {
        title: games.join(", "),
        colours: plot::colours().collect(),
        counted: format!("{} of {}", whole(report.counted), counted(report.replays, "replay")),
        skipped: report.skipped.in_words(),
        examples: &report.skipped.examples,
        version: env!("CARGO_PKG_VERSION"),
        chapters: (1..).zip(&report.sections).map(|(number, it)| Chapter::of(number, it)).collect(),
    };
    page.to_string()
}

impl<'a> Chapter<'a> {
    fn of(number: usize, section: &'a Section) -> Self {
        let tables = Tables::of(section);
        Self {
            number,
            section,
            extent: section.extent(),
            cautions: cautions(section),
            legend: tables.labels(),
            curves: tables.curves(),
            players: tables.players(),
            targets: tables.targets(),
            reach: tables.reach(),
            spread: tables.spread(),
            pairs: tables.pairs(),
            luck: section.variance.as_ref().map(Luck::of),
            events: tables.frequencies("Events", |play| &play.events),
            tallies: tables.frequencies("Tallies", |play| &play.tallies),
        }
    }
}

fn cautions(section: &Section) -> Vec<String> {
    let players = || section.players.iter().chain(&section.everyone);
    let mut cautions = Vec::new();
    if section.names > section.players.len() as u64 {
        cautions.push(format!(
            "Of {}, this lists {}, chosen by their number of games. “Everyone” counts all.",
            counted(section.names, "player"),
            section.players.len()
        ));
    }
    let sampled = players().filter(|player| player.play.games < player.games);
    if let Some(fewest) = sampled.map(|player| player.play.games).min() {
        cautions.push(format!(
            "Figures marked ≈ are from a random sample of the player’s games, {} or more.",
            whole(fewest)
        ));
    }
    let rounding = players().map(|player| player.rounding).fold(0.0, f64::max);
    if rounding > 0.0 {
        cautions.push(format!(
            "For medians, targets and plots, scores were rounded down by at most {}%.",
            number(rounding * 100.0)
        ));
    }
    cautions
}

impl Luck {
    fn of(variance: &Variance) -> Self {
        const SKILL: &str = "What a player brings to every game. It grows with the gap between \
            the players: a random bot among experts raises it.";
        const SEED: &str = "What a seed gives to everyone who plays it. Playing the same seeds \
            takes this part out of a contest.";
        const REST: &str = "What differs from game to game even so: draws that fall otherwise \
            after other moves, and good and bad days. Only more games even it out.";
        const MIXED: &str = "The luck of the seed and of the play. To tell these apart, let \
            players play the same seeds.";
        let parts: Vec<(_, _, &Component, _)> = match &variance.seed {
            Some(seed) => vec![
                (3, "Skill", &variance.skill, SKILL),
                (6, "Luck of the seed", seed, SEED),
                (plot::GREY, "Luck of the play", &variance.rest, REST),
            ],
            None => {
                vec![
                    (3, "Skill", &variance.skill, SKILL),
                    (plot::GREY, "Luck", &variance.rest, MIXED),
                ]
            }
        };
        let part = |&(colour, name, component, meaning): &(_, _, &Component, _)| Part {
            colour,
            name,
            share: percent(component.share),
            points: number(component.variance.sqrt()),
            meaning,
        };
        let (scores, players) =
            (counted(variance.scores, "score"), counted(variance.players, "player"));
        let shared = if variance.seed.is_some() { ", on seeds that they share" } else { "" };
        Self {
            plot: plot::shares(parts.iter().map(|(colour, _, part, _)| (*colour, part.share))),
            parts: parts.iter().map(part).collect(),
            basis: format!("{scores} of {players}{shared}"),
            is_rough: variance.degrees_of_freedom < ENOUGH_FREEDOM,
        }
    }
}
