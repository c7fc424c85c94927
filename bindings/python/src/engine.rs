//! A module's games, and the operations that begin with one of them or with a replay.

use crate::{
    Environments, environment::Environment, json, raise, reader::Reader, session::Session,
};
use numpy::IntoPyArray;
use playproof_api::{Catalogs, Judgement, StartRequest, Trajectory, from_json, read_seed};
use playproof_engine::{Replay, limits};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyTuple};

#[pyclass(frozen, module = "playproof")]
pub struct Engine {
    pub catalogs: &'static Catalogs,
    pub environments: Environments,
}

#[pymethods]
impl Engine {
    /// No replay in any form has more bytes.
    #[classattr]
    const LIMIT: usize = limits::TEXT_BYTES;

    fn games(&self) -> PyResult<String> {
        json(&self.catalogs.games.iter().collect::<Vec<_>>())
    }

    fn spec(&self, request: &str) -> PyResult<String> {
        let StartRequest { game, rules, mode, .. } =
            from_json(request.as_bytes()).map_err(raise)?;
        json(self.catalogs.spec(&game, rules, mode.as_deref()).map_err(raise)?)
    }

    /// `drawn` is the seed if the request names none.
    fn start(&self, request: &str, drawn: &str) -> PyResult<Session> {
        let request: StartRequest = from_json(request.as_bytes()).map_err(raise)?;
        let game = self.catalogs.start(&request.or_draw(|| read_seed(drawn))).map_err(raise)?;
        Ok(Session { catalogs: self.catalogs, game })
    }

    fn verify(&self, py: Python<'_>, replay: &[u8]) -> PyResult<String> {
        py.detach(|| json(&Judgement::from(self.catalogs.verifier.verify_bytes(replay))))
    }

    fn resume(&self, py: Python<'_>, replay: &[u8]) -> PyResult<Session> {
        let game = py.detach(|| self.catalogs.games.resume(&self.valid(replay)?).map_err(raise))?;
        Ok(Session { catalogs: self.catalogs, game })
    }

    fn trajectory<'py>(&self, py: Python<'py>, replay: &[u8]) -> PyResult<Bound<'py, PyTuple>> {
        let Trajectory { observations, action_masks, actions, rewards, accepted, .. } =
            py.detach(|| self.catalogs.trajectory(&self.valid(replay)?).map_err(raise))?;
        (
            observations.into_pyarray(py),
            action_masks.into_pyarray(py),
            actions.into_pyarray(py),
            rewards.into_pyarray(py),
            accepted.into_pyarray(py),
        )
            .into_pyobject(py)
    }

    fn read(&self, file: Py<PyAny>) -> Reader {
        Reader::new(&self.catalogs.verifier, file)
    }

    fn environment(
        &self,
        request: &str,
        count: usize,
        threads: Option<usize>,
        pace: Option<u32>,
        patience: u32,
        most_steps: Option<u32>,
    ) -> PyResult<Environment> {
        let StartRequest { game, rules, mode, .. } =
            from_json(request.as_bytes()).map_err(raise)?;
        let spec = self.catalogs.spec(&game, rules, mode.as_deref()).map_err(raise)?;
        let settings = crate::episode::Settings { spec, pace, patience, most_steps };
        Ok(Environment::new(self.environments.open(settings, count)?, spec, count, threads))
    }
}

impl Engine {
    fn valid(&self, replay: &[u8]) -> PyResult<Replay> {
        let verdict = self.catalogs.verifier.verify_bytes(replay);
        Ok(verdict.map_err(|invalid| PyValueError::new_err(invalid.message))?.into_replay())
    }
}
