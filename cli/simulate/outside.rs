//! An outside agent's games. It speaks `env`'s protocol, but the games are dealt to it.

use super::{
    Finished,
    process::{NoReply, Process, Wait},
};
use crate::{
    args::draw_seed,
    error::{Error, Result},
    view::{count, merged},
};
use playproof_api::{
    Catalogs,
    env::{Answer, Env, Request},
};
use playproof_engine::{Seed, Start, text::quote};
use playproof_solver::Simulation;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

/// The games that each of several processes plays before all wait for the slowest.
const ROUND: usize = 4;

/// All the games of one agent.
pub struct Match<'a> {
    pub catalogs: &'a Catalogs,
    pub simulation: &'a Simulation,
    pub name: &'a str,
    pub move_time: Duration,
}

impl Match<'_> {
    /// Deals the games to the processes in turn, and hands them over in order. A fault ends the
    /// match, once all the games that were finished have been handed over.
    pub fn play(
        &self,
        mut processes: Vec<Process>,
        mut each: impl FnMut(Finished) -> ControlFlow<()>,
    ) -> Result {
        let (count, last) = (processes.len(), self.simulation.games);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
        let pool = pool.map_err(|error| Error::usage(format!("cannot start threads: {error}")))?;
        let round = if count > 1 { ROUND } else { 1 };
        for first in (1..=last).step_by(count * round) {
            let play = |(place, process): (usize, &mut Process)| {
                let mut games = Vec::new();
                for number in (first + place as u64..=last).step_by(count).take(round) {
                    games.push((number, self.game(process, number)));
                    if games.iter().any(|(_, game)| game.is_err()) {
                        break;
                    }
                }
                games
            };
            let mut games: Vec<_> =
                pool.install(|| processes.par_iter_mut().enumerate().flat_map_iter(play).collect());
            games.sort_by_key(|(number, _)| *number);
            let mut fault = None;
            for (_, game) in games {
                match game.map(&mut each) {
                    Ok(ControlFlow::Continue(())) => {}
                    Ok(ControlFlow::Break(())) => return Ok(()),
                    Err(error) => fault = fault.or(Some(error)),
                }
            }
            fault.map_or(Ok(()), Err)?;
        }
        pool.install(|| processes.into_par_iter().for_each(|it| it.dismiss(self.move_time)));
        Ok(())
    }

    fn game(&self, process: &mut Process, number: u64) -> Result<Finished> {
        let Simulation { game, mode, rules, seed, position, .. } = self.simulation;
        let seed = format!("{seed}-{number}");
        let mut start = Start::new(game, Seed::from_text(&seed));
        (start.rules, start.mode, start.position) = (*rules, mode.clone(), position.clone());
        let mut env = Env::new(self.catalogs);
        let opening = merged(json!({ "number": number }), json!(env.deal(&start, number)?));
        let first_turn = env.session().map_err(Error::usage)?.turn();
        let ending = self.converse(process, &mut env, opening);

        let session = env.session().map_err(Error::usage)?;
        let replay = session.replay_by(self.name).map_err(Error::usage)?;
        let turns = session.turn().saturating_sub(first_turn);
        if let Err(fault) = ending {
            let (name, at) = (quote(self.name), turns + u32::from(!session.is_over()));
            let code = Some(replay.to_code()).filter(|code| code.len() <= LONGEST_CODE);
            let so_far = code.map(|code| format!("; the game so far is {code}"));
            let place = format!("bot {name}, game {number} (seed {seed}), move {at}");
            return Err(Error::wrong(format!("{place}: {fault}{}", so_far.unwrap_or_default())));
        }
        Ok(Finished {
            bot: self.name.into(),
            seed: session.seed(),
            score: session.score(),
            turns,
            won: session.won(),
            replay,
        })
    }

    /// Plays a game to its end, or says what the agent did wrong.
    fn converse(
        &self,
        process: &mut Process,
        env: &mut Env,
        mut answer: Value,
    ) -> std::result::Result<(), String> {
        let mut wait = Wait { since: Instant::now(), limit: self.move_time };
        let mut requests = 0;
        loop {
            process.send(&answer, &wait).map_err(|it| self.explain(&it, requests))?;
            if env.session().is_ok_and(|game| game.is_over()) {
                return Ok(());
            }
            let line = process.receive(&wait).map_err(|it| self.explain(&it, requests))?;
            requests += 1;
            let stray = |fault| format!("{fault} (an agent's log belongs on standard error)");
            answer =
                match line.request(env).map_err(stray)? {
                    request @ (Request::Try(_) | Request::Spec(_) | Request::Observe) => {
                        json!(env.answer(request, draw_seed).unwrap_or_else(Answer::from))
                    }
                    Request::Step(input) => {
                        let step = env.step(&input).map_err(|error| error.to_string())?;
                        // A bounce is no move, so it buys no time.
                        if step.accepted {
                            (wait.since, requests) = (Instant::now(), 0);
                        }
                        json!(step)
                    }
                    _ => return Err(
                        "an agent of `simulate` may send only `step`, `try`, `spec` and `observe`"
                            .into(),
                    ),
                };
        }
    }

    fn explain(&self, no_reply: &NoReply, requests: usize) -> String {
        let limit = humantime::format_duration(self.move_time);
        match no_reply {
            NoReply::Late if requests == 0 => format!(
                "it sent no line within {limit}: flush after each line, or raise `--move-time`"
            ),
            NoReply::Late => format!(
                "it made no move within {limit}, in {}: raise `--move-time` if it needs more",
                count(requests, "request")
            ),
            NoReply::Deaf => format!("it did not read its input within {limit}"),
            NoReply::Ended(status) => format!("it ended before its games did ({status})"),
            NoReply::Closed => "it closed its standard output".into(),
        }
    }
}

/// A longer share code would bury the error that it comes with.
const LONGEST_CODE: usize = 2000;
