//! The heart of the report, for a terminal.

use super::{
    Report,
    figure::{self, NONE, counted, interval, number, percent, signed, whole},
    player::Player,
    section::Section,
};
use crate::{
    io::Output,
    view::{BOLD, Table},
};

pub fn print(report: &Report, out: &mut Output) {
    for section in &report.sections {
        let kind = &section.kind;
        let (game, extent) = (out.paint(BOLD, &kind.game), figure::extent(section));
        writeln!(out, "{game}, mode {}, rules {}: {extent}", kind.mode, kind.rules);
        if let Some(start) = &kind.start {
            writeln!(out, "From {start}");
        }
        players(section, out);
        targets(section, out);
        comparisons(section, out);
        writeln!(out);
    }
    writeln!(out, "Counted {} of {}", whole(report.counted), counted(report.replays, "replay"));
    for phrase in report.skipped.in_words() {
        writeln!(out, "Skipped {phrase}");
    }
    for example in &report.skipped.examples {
        writeln!(out, "Invalid: {example}");
    }
}

fn named(section: &Section) -> impl Iterator<Item = (String, &Player)> {
    let everyone = section.everyone.iter().map(|everyone| ("(everyone)".into(), everyone));
    section.players.iter().map(|player| (figure::name(player), player)).chain(everyone)
}

fn players(section: &Section, out: &mut Output) {
    let heads =
        ["player", ">games", ">mean", "95% interval", ">median", ">won", ">moves", ">choices"];
    let mut table = Table::new(heads);
    for (name, player) in named(section) {
        table.row([
            &name,
            &whole(player.games),
            &number(player.mean.value),
            &interval(player.mean, number),
            &number(player.median),
            &player.won.map_or(NONE.into(), |won| percent(won.value)),
            &number(player.turns),
            &player.play.choices.map_or(NONE.into(), number),
        ]);
    }
    table.print(out);
}

fn targets(section: &Section, out: &mut Output) {
    if section.targets.is_empty() {
        return;
    }
    let mut table = Table::new([">target", "player", ">reached", "95% interval"]);
    for &target in &section.targets {
        for (name, player) in named(section) {
            for reach in player.reach.iter().filter(|reach| reach.score == target) {
                let (share, interval) =
                    (percent(reach.share.value), interval(reach.share, percent));
                table.row([&whole(target), &name, &share, &interval]);
            }
        }
    }
    table.print(out);
}

fn comparisons(section: &Section, out: &mut Output) {
    for pair in section.neighbours() {
        let [first, second] =
            [pair.first, pair.second].map(|at| figure::name(&section.players[at]));
        let (lead, seeds) = (signed(pair.difference.value), counted(pair.seeds, "shared seed"));
        write!(out, "{first} against {second}: {lead} on {seeds}");
        if pair.difference.interval.is_some() {
            write!(out, " (95% interval {})", interval(pair.difference, signed));
        }
        writeln!(out);
    }
    if let Some(variance) = &section.variance {
        write!(out, "Of the variance of scores: skill {}", percent(variance.skill.share));
        if let Some(seed) = &variance.seed {
            write!(out, ", the seed {}", percent(seed.share));
        }
        writeln!(out, ", the rest {}", percent(variance.rest.share));
    }
}
