//! Hints, solutions and reviews, which the package runs in a worker.

use crate::{Answer, Engine, Session, json, message};
use playproof_api::{Catalogs, SearchOptions, from_json};
use playproof_solver::{Budget, Progress, Watch};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The argument of the function in which `scripts/build-js` wraps the bindings.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(score: Option<f64>, width: usize, nodes: f64, spent: Option<f64>);
}

fn read(options: &str) -> Answer<(Budget, SearchOptions)> {
    let options: SearchOptions = from_json(options.as_bytes()).map_err(message)?;
    Ok((options.budget().map_err(message)?.threads(1), options))
}

fn watch() -> Watch<'static> {
    Watch::default().progress(&|&Progress { score, width, nodes, spent, .. }| {
        report_progress(score.map(|score| score as f64), width, nodes as f64, spent);
    })
}

#[wasm_bindgen]
impl Engine {
    /// What `playproof hint` says.
    pub fn hint(&self, session: &Session, options: &str) -> Answer {
        let (budget, options) = read(options)?;
        let search = if options.peek() { Catalogs::peek } else { Catalogs::hints };
        json(&search(&self.0, &*session.game, &budget, options.top()).map_err(message)?)
    }

    /// What `playproof solve` says.
    pub fn solve(&self, session: &Session, options: &str) -> Answer {
        let (budget, _) = read(options)?;
        json(&self.0.solve(&session.game.replay(), &budget, &watch()).map_err(message)?)
    }

    /// What `playproof review` says.
    pub fn review(&self, session: &Session, options: &str) -> Answer {
        let (budget, _) = read(options)?;
        json(&self.0.review(&session.game.replay(), &budget, &watch()).map_err(message)?)
    }
}
