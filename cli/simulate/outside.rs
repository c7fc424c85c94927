//! An outside agent's games. It speaks `env`'s protocol, but the games are dealt to it.

use super::{
    Finished,
    process::{Process, Silence, Wait},
};
use crate::{
    App,
    env::{Arena, Place, Request, or_error},
    error::{Error, Result},
    view::{count, merged},
};
use playproof_engine::{Seed, text::quote};
use playproof_solver::Simulation;
use serde_json::{Value, json};
use std::{
    ops::ControlFlow,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

/// Games that a process may be ahead of the one that is next in order.
const AHEAD: usize = 64;

/// All the games of one agent.
pub struct Match<'a> {
    pub app: &'a App,
    pub simulation: &'a Simulation,
    pub name: &'a str,
    pub move_time: Duration,
}

impl Match<'_> {
    /// Deals the games to the processes in turn, and hands them over in order.
    pub fn play(
        &self,
        processes: Vec<Process>,
        mut each: impl FnMut(Finished) -> ControlFlow<()>,
    ) -> Result {
        let (stop, turn) = (&AtomicBool::new(false), processes.len());
        thread::scope(|scope| {
            let start = |(mut process, first): (Process, u64)| {
                let (sender, receiver) = mpsc::sync_channel(AHEAD);
                scope.spawn(move || {
                    for number in (first..=self.simulation.games).step_by(turn) {
                        let game = self.game(&mut process, number, stop);
                        let has_failed = game.is_err();
                        if sender.send(game).is_err() || has_failed {
                            return;
                        }
                    }
                    drop(sender);
                    process.dismiss(self.move_time);
                });
                receiver
            };
            let receivers: Vec<_> = processes.into_iter().zip(1..).map(start).collect();
            let mut games = receivers.iter().cycle().map_while(|receiver| receiver.recv().ok());
            let ending = games.find_map(|game| match game {
                Ok(game) => each(game).is_break().then_some(Ok(())),
                Err(error) => Some(Err(error)),
            });
            stop.store(ending.is_some(), Ordering::Relaxed);
            ending.unwrap_or(Ok(()))
        })
    }

    fn game(&self, process: &mut Process, number: u64, stop: &AtomicBool) -> Result<Finished> {
        let Simulation { game, mode, rules, seed, .. } = self.simulation;
        let place =
            Place { game: Some(game.clone()), mode: mode.clone(), rules: *rules, position: None };
        let seed = format!("{seed}-{number}");
        let mut arena = Arena::new(self.app);
        let opening = arena.reset(place, Seed::from_text(&seed)).map_err(Error::usage)?;
        let opening = merged(json!({ "number": number }), opening);
        let ending = self.converse(process, &mut arena, opening, stop);

        let session = arena.session().map_err(Error::usage)?;
        let replay = session.replay_by(self.name).map_err(Error::usage)?;
        if let Err(fault) = ending {
            let (name, at) = (quote(self.name), session.turn() + u32::from(!session.is_over()));
            let code = Some(replay.to_code()).filter(|code| code.len() <= LONGEST_CODE);
            let so_far = code.map(|code| format!("; the game so far is {code}"));
            let place = format!("bot {name}, game {number} (seed {seed}), move {at}");
            return Err(Error::wrong(format!("{place}: {fault}{}", so_far.unwrap_or_default())));
        }
        Ok(Finished {
            bot: self.name.into(),
            seed: session.seed(),
            score: session.score(),
            turns: session.turn(),
            won: session.won(),
            replay,
        })
    }

    /// Plays a game to its end, or says what the agent did wrong.
    fn converse(
        &self,
        process: &mut Process,
        arena: &mut Arena,
        mut answer: Value,
        stop: &AtomicBool,
    ) -> std::result::Result<(), String> {
        let mut wait = Wait { since: Instant::now(), limit: self.move_time, stop };
        let mut requests = 0;
        loop {
            process.send(&answer, &wait).map_err(|it| self.explain(&it, requests))?;
            if arena.session()?.is_over() {
                return Ok(());
            }
            let line = process.receive(&wait).map_err(|it| self.explain(&it, requests))?;
            requests += 1;
            let stray = |fault| format!("{fault} (an agent's log belongs on standard error)");
            answer = match Request::read(&line).map_err(stray)? {
                Request::Try(trial) => or_error(arena.imagine(trial)),
                Request::Step { input } => {
                    let answer = arena.step(&input)?;
                    // A bounce is no move, so it buys no time.
                    if answer["accepted"] == true {
                        (wait.since, requests) = (Instant::now(), 0);
                    }
                    answer
                }
                Request::Reset { .. } | Request::Replay { .. } => {
                    return Err("an agent of `simulate` may send only `step` and `try`".into());
                }
            };
        }
    }

    fn explain(&self, silence: &Silence, requests: usize) -> String {
        let limit = humantime::format_duration(self.move_time);
        match silence {
            Silence::Late if requests == 0 => format!(
                "it sent no line within {limit}: flush after each line, or raise `--move-time`"
            ),
            Silence::Late => format!(
                "it made no move within {limit}, in {}: raise `--move-time` if it needs more",
                count(requests, "request")
            ),
            Silence::Deaf => format!("it did not read its input within {limit}"),
            Silence::Ended(status) => format!("it ended before its games did ({status})"),
            Silence::Closed => "it closed its standard output".into(),
            Silence::Stopped => "it was stopped".into(),
        }
    }
}

/// A longer share code would bury the error that it comes with.
const LONGEST_CODE: usize = 2000;
