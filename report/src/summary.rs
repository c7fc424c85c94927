//! The heart of the report, for a terminal.

use crate::{
    figure::{NONE, counted, interval, number, percent, signed, whole},
    player::Player,
    report::Report,
    section::Section,
};

/// A part of a [`summary`]. Its text is free of control codes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// A line that begins with a game's id: that id, and the rest.
    Heading(String, String),
    /// A line, which may be empty.
    Line(String),
    /// The heads of the columns, with `>` before those that are set to the right, and the rows.
    Table(&'static [&'static str], Vec<Vec<String>>),
}

/// The main figures of a report.
pub fn summary(report: &Report) -> Vec<Block> {
    let mut blocks = Vec::new();
    for section in &report.sections {
        let kind = &section.kind;
        let rest = format!(", mode {}, rules {}: {}", kind.mode, kind.rules, section.extent());
        blocks.push(Block::Heading(kind.game.clone(), rest));
        blocks.extend(kind.start.iter().map(|start| Block::Line(format!("From {start}"))));
        blocks.push(players(section));
        blocks.extend((!section.targets.is_empty()).then(|| targets(section)));
        blocks.extend(comparisons(section).chain([String::new()]).map(Block::Line));
    }
    let sum = format!("Counted {} of {}", whole(report.counted), counted(report.replays, "replay"));
    let skipped = report.skipped.in_words().into_iter().map(|phrase| format!("Skipped {phrase}"));
    let invalid = report.skipped.examples.iter().map(|example| format!("Invalid: {example}"));
    blocks.extend([sum].into_iter().chain(skipped).chain(invalid).map(Block::Line));
    blocks
}

fn named(section: &Section) -> impl Iterator<Item = (String, &Player)> {
    let everyone = section.everyone.iter().map(|everyone| ("(everyone)".into(), everyone));
    section.players.iter().map(|player| (player.name(), player)).chain(everyone)
}

fn players(section: &Section) -> Block {
    let heads =
        &["player", ">games", ">mean", "95% interval", ">median", ">won", ">moves", ">choices"];
    let row = |(name, player): (String, &Player)| {
        vec![
            name,
            whole(player.games),
            number(player.mean.value),
            interval(player.mean, number),
            number(player.median),
            player.won.map_or(NONE.into(), |won| percent(won.value)),
            number(player.turns),
            player.play.choices.map_or(NONE.into(), number),
        ]
    };
    Block::Table(heads, named(section).map(row).collect())
}

fn targets(section: &Section) -> Block {
    let mut rows = Vec::new();
    for &target in &section.targets {
        for (name, player) in named(section) {
            for share in player.reach.iter().filter(|it| it.score == target).map(|it| it.share) {
                rows.push(vec![
                    whole(target),
                    name.clone(),
                    percent(share.value),
                    interval(share, percent),
                ]);
            }
        }
    }
    Block::Table(&[">target", "player", ">reached", "95% interval"], rows)
}

fn comparisons(section: &Section) -> impl Iterator<Item = String> {
    let pairs = section.neighbours().map(|pair| {
        let [first, second] = [pair.first, pair.second].map(|at| section.players[at].name());
        let (lead, seeds) = (signed(pair.difference.value), counted(pair.seeds, "shared seed"));
        let range = pair
            .difference
            .interval
            .map(|_| format!(" (95% interval {})", interval(pair.difference, signed)));
        format!("{first} against {second}: {lead} on {seeds}{}", range.unwrap_or_default())
    });
    pairs.chain(section.variance.iter().map(|variance| {
        let [skill, rest] = [&variance.skill, &variance.rest].map(|part| percent(part.share));
        let seed = variance.seed.as_ref().map(|seed| format!(", the seed {}", percent(seed.share)));
        format!(
            "Of the variance of scores: skill {skill}{}, the rest {rest}",
            seed.unwrap_or_default()
        )
    }))
}
