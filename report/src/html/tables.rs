//! What goes into each table of a section.

use super::{
    grid::{Badge, Cell, Grid, Label},
    plot,
};
use crate::{
    figure::{NONE, interval, number, percent, signed, whole},
    play::{Frequency, Play},
    player::{Player, WIN_RATES},
    section::Section,
    stats::{Axis, Pair},
};
use playproof_engine::text::printable;
use std::collections::{BTreeMap, BTreeSet};

/// With more pairs than this, each player is compared only with the next.
const MOST_PAIRS: usize = 10;

pub struct Tables<'a> {
    section: &'a Section,
    /// The listed players, in their places, and then everyone.
    players: Vec<(Badge, &'a Player)>,
    axis: Axis,
}

impl<'a> Tables<'a> {
    pub fn of(section: &'a Section) -> Self {
        let badge =
            |place: usize| Badge { mark: (place + 1).to_string(), colour: place % plot::GREY };
        let all = Badge { mark: "Σ".into(), colour: plot::GREY };
        let listed = section.players.iter().enumerate().map(|(place, it)| (badge(place), it));
        let everyone = section.everyone.iter().map(|everyone| (all.clone(), everyone));
        // One more, so that the highest score lies inside the last step.
        let axis = Axis::around(section.span.0.into(), i128::from(section.span.1) + 1, 12);
        Self { section, players: listed.chain(everyone).collect(), axis }
    }

    fn label(&self, place: usize) -> Label {
        let (badge, player) = &self.players[place];
        let is_listed = place < self.section.players.len();
        Label {
            text: if is_listed { player.name() } else { "Everyone".into() },
            title: player.player.as_deref().map(printable),
            badge: Some(badge.clone()),
            is_special: player.player.is_none(),
        }
    }

    pub fn labels(&self) -> Vec<Label> {
        (0..self.players.len()).map(|place| self.label(place)).collect()
    }

    pub fn curves(&self) -> String {
        let curves: Vec<_> = self.players.iter().map(|(badge, it)| (badge, &it.scores)).collect();
        plot::reach(self.axis, &curves, &self.section.targets)
    }

    /// A row for each player.
    fn by_player(
        &self,
        caption: &'static str,
        heads: impl IntoIterator<Item = impl Into<String>>,
        cells: impl Fn(&Badge, &Player) -> Vec<Cell>,
    ) -> Grid {
        let rows = self.labels().into_iter().zip(&self.players);
        Grid {
            caption,
            stubs: vec!["Player"],
            heads: heads.into_iter().map(Label::plain).collect(),
            rows: rows.map(|(label, (badge, it))| (vec![label], cells(badge, it))).collect(),
            axis: None,
        }
    }

    /// A row with a cell for each player.
    fn across(
        &self,
        label: Label,
        cell: impl Fn(&Badge, &Player) -> Cell,
    ) -> (Vec<Label>, Vec<Cell>) {
        (vec![label], self.players.iter().map(|(badge, player)| cell(badge, player)).collect())
    }

    pub fn players(&self) -> Grid {
        type Column = (&'static str, fn(&Player) -> Option<Cell>);
        let columns: [Column; 10] = [
            ("Games", |it| Some(Cell::plain(whole(it.games)))),
            ("Mean score", |it| {
                Some(Cell::noted(number(it.mean.value), interval(it.mean, number)))
            }),
            ("Deviation", |it| it.deviation.map(number).map(Cell::plain)),
            ("Lowest", |it| Some(Cell::plain(whole(it.lowest)))),
            ("Median", |it| Some(Cell::plain(number(it.median)))),
            ("Highest", |it| Some(Cell::plain(whole(it.highest)))),
            ("Won", |it| it.won.map(|won| Cell::noted(percent(won.value), interval(won, percent)))),
            ("Moves", |it| Some(Cell::plain(number(it.turns)))),
            ("Seconds", |it| Some(Cell::plain(sampled(it, it.play.seconds?)))),
            ("Choices a move", |it| Some(Cell::plain(sampled(it, it.play.choices?)))),
        ];
        let applies = |(_, cell): &&Column| self.players.iter().any(|(_, it)| cell(it).is_some());
        let columns = || columns.iter().filter(applies);
        self.by_player("Players, by mean score", columns().map(|column| column.0), |_, player| {
            columns().map(|(_, cell)| cell(player).unwrap_or_else(|| Cell::plain(NONE))).collect()
        })
    }

    pub fn targets(&self) -> Grid {
        let caption = "The highest target that a player reaches in so many of their games";
        self.by_player(caption, WIN_RATES.map(|rate| format!("{rate}%")), |_, player| {
            player.targets.iter().map(|target| Cell::plain(whole(target.score))).collect()
        })
    }

    pub fn reach(&self) -> Grid {
        let rows = self.players[0].1.reach.iter().enumerate().map(|(index, mark)| {
            let is_special = self.section.targets.contains(&mark.score);
            self.across(Label { is_special, ..Label::plain(whole(mark.score)) }, |badge, player| {
                let share = player.reach[index].share;
                let note = if is_special { interval(share, percent) } else { String::new() };
                let fill = (share.value * 100.0).round() as u8;
                Cell { fill, colour: badge.colour, ..Cell::noted(percent(share.value), note) }
            })
        });
        let caption = "The share of each player’s games that reach a target";
        Grid {
            caption,
            stubs: vec!["Target"],
            heads: self.labels(),
            rows: rows.collect(),
            axis: None,
        }
    }

    pub fn spread(&self) -> Grid {
        let grid = self.by_player("Each player’s scores", ["Score"], |badge, player| {
            let [low, high] = [3, 1].map(|quarters| player.scores.reached_by(quarters, 4));
            let words =
                format!("The middle half of the scores is from {} to {}", whole(low), whole(high));
            let middle = [low as f64, player.median, high as f64];
            vec![Cell::plot(plot::spread(self.axis, badge.colour, &player.scores, middle), words)]
        });
        Grid { axis: Some(plot::ruler(self.axis, plot::WIDE)), ..grid }
    }

    pub fn pairs(&self) -> Grid {
        let (caption, pairs): (_, Vec<&Pair>) = if self.section.pairs.len() <= MOST_PAIRS {
            ("Every two players who share seeds", self.section.pairs.iter().collect())
        } else {
            ("Each player, and the next who shares seeds", self.section.neighbours().collect())
        };
        let ends = |pair: &Pair| pair.difference.interval.unwrap_or([pair.difference.value; 2]);
        let (low, high) = (pairs.iter().flat_map(|pair| ends(pair)))
            .fold((0.0_f64, 0.0_f64), |(low, high), end| (low.min(end), high.max(end)));
        let axis = Axis::around(low.floor() as i128, high.ceil() as i128, 5);
        let row = |pair: &&Pair| {
            let (lead, [low, high]) = (pair.difference, ends(pair));
            let is_clear = lead.interval.is_some() && (low > 0.0 || high < 0.0);
            let colour = if is_clear { self.players[pair.first].0.colour } else { plot::GREY };
            let tally = [pair.ahead, pair.level, pair.behind].map(whole).join(" / ");
            let words = format!("A lead of {}", signed(lead.value));
            let cells = vec![
                Cell::plain(whole(pair.seeds)),
                Cell::plain(tally),
                Cell::noted(signed(lead.value), interval(lead, signed)),
                Cell::plain(if is_clear { "Yes" } else { "No" }),
                Cell::plot(plot::lead(axis, colour, [low, lead.value, high]), words),
            ];
            (vec![self.label(pair.first), self.label(pair.second)], cells)
        };
        let heads = ["Seeds", "Ahead / level / behind", "Mean lead", "Clear?", "Lead and interval"];
        Grid {
            caption,
            stubs: vec!["Player", "Against"],
            heads: heads.map(Label::plain).into(),
            rows: pairs.iter().map(row).collect(),
            axis: Some(plot::ruler(axis, plot::NARROW)),
        }
    }

    pub fn frequencies(
        &self,
        caption: &'static str,
        of: fn(&Play) -> &BTreeMap<String, Frequency>,
    ) -> Grid {
        let names: BTreeSet<_> =
            self.players.iter().flat_map(|(_, it)| of(&it.play).keys()).collect();
        let rows = names.into_iter().map(|name| {
            self.across(Label::plain(name.replace('_', " ")), |_, player| {
                let found = of(&player.play).get(name);
                let (mean, share) = found.map_or((0.0, 0.0), |it| (it.mean, it.share));
                let is_telling = share > 0.0 && share < 1.0;
                let note = is_telling.then(|| format!("in {} of games", percent(share)));
                Cell::noted(sampled(player, mean), note.unwrap_or_default())
            })
        });
        Grid {
            caption,
            stubs: vec!["Mean a game"],
            heads: self.labels(),
            rows: rows.collect(),
            axis: None,
        }
    }
}

/// A figure of a player's [`Play`], marked if it is from a sample.
fn sampled(player: &Player, figure: f64) -> String {
    format!("{}{}", if player.play.games < player.games { "≈" } else { "" }, number(figure))
}
