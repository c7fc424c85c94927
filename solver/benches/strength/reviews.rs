//! How reviews rate players of known skill.

use crate::{Result, solver, split, start};
use playproof_engine::{Chance, Replay, Stream};
use playproof_solver::{Bot, Budget, Grade, Place, Review, Simulation};
use rayon::prelude::*;
use std::{ops::ControlFlow, str::FromStr};

/// Reviews the games of some players, with the default budget.
#[derive(clap::Args)]
pub struct Reviews {
    /// Each as GAME or GAME:MODE
    #[arg(required = true)]
    games: Vec<String>,
    /// Bots, and percentages of random moves among hints. `fair:N` has N nodes a move
    #[arg(long, value_delimiter = ',', default_value = "fair,25,50,greedy,random")]
    players: Vec<String>,
    /// Review as `POST /review` does, within this many default hints
    #[arg(long)]
    shared: Option<u32>,
    #[arg(long, default_value_t = 20)]
    count: u64,
    #[arg(long, default_value = "report")]
    seed: String,
}

impl Reviews {
    pub fn run(self) -> Result {
        let budget = self
            .shared
            .map_or_else(Budget::default, |hints| Budget::default().shared(hints))
            .threads(1);
        for game in &self.games {
            for player in &self.players {
                let replays = self.games_of(game, player)?;
                let reviews = replays.par_iter().map(|replay| solver().review(replay, &budget));
                let reviews = reviews.collect::<std::result::Result<Vec<_>, _>>()?;
                let of_each = |figure: &dyn Fn(&Review) -> f64| spread(reviews.iter().map(figure));
                println!(
                    "{game}\t{player}\tscore {}\tlost {}\taccuracy {}\t% best {}\t% below good {}",
                    spread(replays.iter().map(|replay| replay.score() as f64)),
                    of_each(&|review| review.moves.iter().map(|rated| rated.loss).sum()),
                    of_each(&|review| review.accuracy.unwrap_or(f64::NAN)),
                    of_each(&|review| percent(review, |grade| grade == Grade::Best)),
                    of_each(&|review| percent(review, |grade| grade > Grade::Good)),
                );
            }
        }
        Ok(())
    }

    fn games_of(&self, game: &str, player: &str) -> Result<Vec<Replay>> {
        if let Ok(percent) = player.parse() {
            let play = |number| {
                mixed(game, &format!("{}-{number}", self.seed), percent)
                    .map_err(|error| error.to_string())
            };
            return Ok((1..=self.count)
                .into_par_iter()
                .map(play)
                .collect::<std::result::Result<_, _>>()?);
        }
        let ((id, mode), (bot, nodes)) = (split(game), split(player));
        let budget = nodes
            .map(|nodes| nodes.parse())
            .transpose()?
            .map_or_else(Budget::default, Budget::nodes);
        let mut simulation = Simulation::new(id, &self.seed, vec![Bot::from_str(bot)?], self.count);
        simulation.mode = mode;
        let mut replays = Vec::new();
        solver().simulate(&simulation, &budget, |played| {
            replays.push(played.replay);
            ControlFlow::Continue(())
        })?;
        Ok(replays)
    }
}

/// The game of a player who follows the default hint, but for this percentage of random moves.
fn mixed(game: &str, seed: &str, percent: u32) -> Result<Replay> {
    let mut session = playproof_stock::catalogs().games.resume(&start(game, seed, None)?)?;
    let mut dice = Stream::imagined(seed.as_bytes()).dice(0);
    while !session.is_over() {
        let (mut legal, mut place) =
            (session.legal(None), Place::new(session.info().game, session.position()));
        place.mode = Some(session.mode().into());
        let input = match dice.below(100) < percent {
            true => legal.swap_remove(dice.below(legal.len() as u32) as usize),
            false => solver().hint(&place, &Budget::default().threads(1), 1)?.swap_remove(0).input,
        };
        session.apply(&input)?;
    }
    Ok(session.replay())
}

fn percent(review: &Review, counts: fn(Grade) -> bool) -> f64 {
    let moves = review.moves.iter().filter(|rated| rated.grade.is_some_and(counts));
    100.0 * moves.count() as f64 / review.moves.len() as f64
}

/// The mean, with the least and the most.
fn spread(figures: impl Iterator<Item = f64>) -> String {
    let mut figures: Vec<f64> = figures.collect();
    figures.sort_by(f64::total_cmp);
    let mean = figures.iter().sum::<f64>() / figures.len() as f64;
    format!("{mean:.1} ({:.0} to {:.0})", figures[0], figures[figures.len() - 1])
}
