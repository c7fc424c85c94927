//! A game under way.

use crate::{Answer, Engine, json, message};
use playproof_api::{Scene, StartRequest, StepResult, Which, from_json, read_seed};
use playproof_engine::AnySession;
use wasm_bindgen::prelude::*;

/// A game, and the name that its replay bears.
#[wasm_bindgen]
pub struct Session {
    pub(crate) game: Box<dyn AnySession>,
    player: String,
}

#[wasm_bindgen]
impl Engine {
    /// Begins the game of a [`StartRequest`]. `drawn` is its seed if it names none.
    pub fn start(&self, request: &str, drawn: &str, player: String) -> Answer<Session> {
        let request: StartRequest = from_json(request.as_bytes()).map_err(message)?;
        let game = self.0.start(&request.or_draw(|| read_seed(drawn))).map_err(message)?;
        Ok(Session { game, player })
    }

    /// The game of a valid replay, after its last input.
    pub fn resume(&self, replay: &[u8]) -> Answer<Session> {
        let replay = self.0.verifier.verify_bytes(replay).map_err(message)?.into_replay();
        let game = self.0.games.resume(&replay).map_err(message)?;
        Ok(Session { game, player: replay.player().unwrap_or_default().into() })
    }
}

#[wasm_bindgen]
impl Session {
    /// Its [`Which`].
    pub fn which(&self) -> Answer {
        json(&Which::of(&*self.game))
    }

    /// Its seed, in hex.
    pub fn seed(&self) -> String {
        self.game.seed().to_string()
    }

    /// Its [`Scene`].
    pub fn scene(&self) -> Answer {
        json(&Scene::of(&*self.game))
    }

    /// Its inputs, as a list.
    pub fn inputs(&self) -> Answer {
        json(&self.game.inputs())
    }

    /// The figures of a results screen.
    pub fn tallies(&self) -> Answer {
        json(&self.game.tallies())
    }

    /// Its share code.
    pub fn code(&self) -> Answer {
        Ok(self.game.replay_by(&self.player).map_err(message)?.to_code())
    }

    /// Makes an input, and gives its [`StepResult`].
    pub fn step(&mut self, input: &str) -> Answer {
        json(&StepResult::play(&mut *self.game, input, Scene::of).map_err(message)?)
    }

    /// Takes back the last input. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }
}
