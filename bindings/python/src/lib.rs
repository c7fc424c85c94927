//! Makes a Python module of a game, as `docs/python.md` describes. This is the whole of a crate
//! whose `crate-type` is `cdylib`:
//!
//! ```ignore
//! playproof_python::export!(twenty48: twenty48_rules::Twenty48);
//! ```
//!
//! `import twenty48` then adds the game to the package `playproof`, and to Gymnasium. Only that package
//! calls the classes here, which `playproof/_native.pyi` describes. Requests and answers cross as JSON,
//! and observations as arrays.

mod batch;
mod engine;
mod environment;
mod episode;
mod reader;
mod search;
mod session;
mod threads;

pub use batch::Environments;
pub use playproof_api::Catalogs;
pub use playproof_engine::Registry;
pub use pyo3;

use pyo3::{
    exceptions::{PyRuntimeError, PyTypeError, PyValueError},
    prelude::*,
};
use serde::Serialize;

/// Exports games as the Python module of this name, which is also the library's. Name each rules
/// version, as in `export!(twenty48: Twenty48<1>, Twenty48<2>)`.
///
/// `export!(NAME, CATALOGS, ENVIRONMENTS)` takes a [`Catalogs`] and an [`Environments`] that you have
/// filled with the same games.
#[macro_export]
macro_rules! export {
    ($module:ident: $($game:ty),+ $(,)?) => {
        fn playproof_games<R: $crate::Registry + Default>() -> R {
            R::default()$(.game::<$game>())+
        }
        $crate::export!($module, playproof_games(), playproof_games());
    };
    ($module:ident, $catalogs:expr, $environments:expr $(,)?) => {
        /// Adds its games to the package `playproof`.
        #[$crate::pyo3::pymodule(crate = "playproof_python::pyo3")]
        fn $module(
            module: &$crate::pyo3::Bound<'_, $crate::pyo3::types::PyModule>,
        ) -> $crate::pyo3::PyResult<()> {
            $crate::register(module, $catalogs, $environments)
        }
    };
}

/// Hands a module's games to the package `playproof`. [`export!`] calls this.
///
/// # Errors
/// If that package is not installed, or is of another version than this crate.
pub fn register(
    module: &Bound<'_, PyModule>,
    catalogs: Catalogs,
    environments: Environments,
) -> PyResult<()> {
    // A module is never unloaded, and sessions and readers may borrow from it for as long as they live.
    let engine = engine::Engine { catalogs: Box::leak(Box::new(catalogs)), environments };
    let arguments = (module.name()?, env!("CARGO_PKG_VERSION"), engine);
    module.py().import("playproof._registry")?.call_method1("register", arguments).map(drop)
}

fn json(answer: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(answer).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// The exception that Python would raise for such a fault, with the command's message.
fn raise(error: impl Into<playproof_api::Error>) -> PyErr {
    use playproof_api::Error;
    match error.into() {
        Error::Request(message) if message.contains("`: invalid type: ") => {
            PyTypeError::new_err(message)
        }
        error @ Error::Unrepeatable(_) => PyRuntimeError::new_err(error.to_string()),
        error => PyValueError::new_err(error.to_string()),
    }
}
