//! The replays of a Python file, one at a time.

use crate::json;
use playproof_engine::Claim;
use playproof_verifier::{Invalid, Verifier};
use pyo3::{prelude::*, pybacked::PyBackedBytes};
use std::io::{self, Read};

type Claims = Box<dyn Iterator<Item = io::Result<Result<Claim, Invalid>>> + Send + Sync>;

/// It only finds them: the module that has a replay's game verifies it.
#[pyclass(module = "playproof")]
pub struct Reader(Claims);

impl Reader {
    pub fn new(verifier: &'static Verifier, file: Py<PyAny>) -> Self {
        Self(Box::new(verifier.read_stream(File(file))))
    }
}

#[pymethods]
impl Reader {
    fn __iter__(reader: PyRef<'_, Self>) -> PyRef<'_, Self> {
        reader
    }

    /// A replay as text, or else the message for what stood in the place of one.
    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<(Option<String>, Option<String>)>> {
        let Some(item) = py.detach(|| self.0.next()).transpose()? else { return Ok(None) };
        Ok(Some(match item {
            Ok(Claim::Binary(replay)) => (Some(replay.to_code()), None),
            Ok(Claim::Json(replay)) => (Some(json(&replay)?), None),
            Err(invalid) => (None, Some(invalid.message)),
        }))
    }
}

/// Any object whose `read` gives bytes.
struct File(Py<PyAny>);

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = Python::attach(|py| -> PyResult<PyBackedBytes> {
            py.check_signals()?;
            Ok(self.0.bind(py).call_method1("read", (buffer.len(),))?.extract()?)
        })?;
        let too_many = || io::Error::other("`read` gave more bytes than it was asked for");
        buffer.get_mut(..read.len()).ok_or_else(too_many)?.copy_from_slice(&read);
        Ok(read.len())
    }
}
