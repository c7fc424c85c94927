//! Episodes, as arrays for Python.

use crate::{
    batch::{AnyBatch, CHUNK, Rows, Work},
    episode::Status,
    raise,
    threads::Threads,
};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use playproof_api::{Spec, read_seed};
use pyo3::{
    exceptions::{PyIndexError, PyValueError},
    prelude::*,
    types::PyInt,
};
use std::{fmt::Display, thread};

/// By default a thread gets at least so many episodes, or waking it would cost more than it saves.
const EPISODES_A_THREAD: usize = 512;

/// More threads than this are not started.
const MOST_THREADS: usize = 256;

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The rewards, the terminations and the truncations, and whether any episode has ended.
type Statuses<'py> = (Array<'py, f64>, Array<'py, bool>, Array<'py, bool>, bool);

/// An observation and its mask, the reward, and whether the episode was terminated or truncated.
type Stepped<'py> = (Array<'py, u8>, Array<'py, i8>, f64, bool, bool);

#[pyclass(module = "playproof")]
pub struct Environment {
    batch: Box<dyn AnyBatch>,
    spec: &'static Spec,
    threads: Threads,
    actions: Vec<u16>,
    statuses: Vec<Status>,
    /// The rows of a single episode.
    observation: Vec<u8>,
    mask: Vec<i8>,
}

impl Environment {
    pub fn new(
        batch: Box<dyn AnyBatch>,
        spec: &'static Spec,
        count: usize,
        threads: Option<usize>,
    ) -> Self {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.unwrap_or_else(|| cores().min(count / EPISODES_A_THREAD));
        Self {
            batch,
            spec,
            threads: Threads::new(threads.min(count.div_ceil(CHUNK)).clamp(1, MOST_THREADS)),
            actions: Vec::new(),
            statuses: vec![Status::default(); count],
            observation: vec![0; spec.observation.size],
            mask: vec![0; spec.actions.len()],
        }
    }

    /// `code` is the action as a `u16`, if it fits one.
    fn check(&self, code: Option<u16>, action: impl Display) -> PyResult<u16> {
        let count = self.spec.actions.len();
        code.filter(|&code| usize::from(code) < count).ok_or_else(|| {
            let game = self.spec.which.game;
            PyValueError::new_err(format!(
                "an action of `{game}` is from 0 to {}, not {action}",
                count - 1
            ))
        })
    }

    fn index(&self, index: usize) -> PyResult<usize> {
        let refusal = || PyIndexError::new_err(format!("there is no environment {index}"));
        (index < self.statuses.len()).then_some(index).ok_or_else(refusal)
    }
}

#[pymethods]
impl Environment {
    /// Has every episode start from this position, where it would be dealt.
    fn set_start(&mut self, position: &str) -> PyResult<()> {
        self.batch.set_start(position).map_err(raise)
    }

    /// Begins these episodes, each with its seed or else the one that follows its last. `position` is for them alone.
    fn reset(
        &mut self,
        py: Python<'_>,
        seeds: Vec<(usize, Option<String>)>,
        position: Option<&str>,
    ) -> PyResult<()> {
        let read = |(index, seed): (usize, Option<String>)| {
            Ok((self.index(index)?, seed.as_deref().map(read_seed)))
        };
        let seeds = seeds.into_iter().map(read).collect::<PyResult<Vec<_>>>()?;
        py.detach(|| self.batch.restart(&seeds, position)).map_err(raise)
    }

    /// Makes an action in each episode, if there are any, and fills in a row for each.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: Option<PyReadonlyArray1<'py, i64>>,
        autoreset: bool,
        mut observations: PyReadwriteArray2<'py, u8>,
        mut masks: PyReadwriteArray2<'py, i8>,
    ) -> PyResult<Statuses<'py>> {
        let mut codes = std::mem::take(&mut self.actions);
        codes.clear();
        let work = match actions {
            Some(actions) => {
                for &action in actions.as_slice()? {
                    codes.push(self.check(action.try_into().ok(), action)?);
                }
                Work::Step { actions: &codes, autoreset }
            }
            None => Work::Nothing,
        };
        let (observations, masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);
        let rows = Rows { observations, masks, statuses: &mut self.statuses };
        self.threads.renew_after_fork();
        py.detach(|| self.batch.run(work, rows, &mut self.threads)).map_err(raise)?;
        self.actions = codes;
        let statuses = || self.statuses.iter();
        Ok((
            PyArray1::from_iter(py, statuses().map(|it| it.reward)),
            PyArray1::from_iter(py, statuses().map(|it| it.terminated)),
            PyArray1::from_iter(py, statuses().map(|it| it.truncated)),
            statuses().any(|it| it.terminated || it.truncated),
        ))
    }

    /// The same for an environment of one episode. It keeps the GIL, which takes longer to give up than a step does.
    fn step_one<'py>(
        &mut self,
        py: Python<'py>,
        action: Option<&Bound<'py, PyInt>>,
    ) -> PyResult<Stepped<'py>> {
        let code = action.map(|action| self.check(action.extract().ok(), action)).transpose()?;
        let work = match &code {
            Some(code) => Work::Step { actions: std::slice::from_ref(code), autoreset: false },
            None => Work::Nothing,
        };
        let (observations, masks) = (&mut self.observation[..], &mut self.mask[..]);
        let rows = Rows { observations, masks, statuses: &mut self.statuses };
        self.batch.run(work, rows, &mut self.threads).map_err(raise)?;
        let Status { reward, terminated, truncated } = self.statuses[0];
        let (observation, mask) =
            (PyArray1::from_slice(py, &self.observation), PyArray1::from_slice(py, &self.mask));
        Ok((observation, mask, reward, terminated, truncated))
    }

    /// The share code of an episode so far.
    fn replay(&self, index: usize) -> PyResult<String> {
        Ok(self.batch.replay(self.index(index)?).map_err(raise)?.to_code())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self::new(
            self.batch.duplicate(),
            self.spec,
            self.statuses.len(),
            Some(self.threads.count()),
        )
    }
}
