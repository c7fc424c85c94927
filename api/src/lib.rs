//! What every front end of Playproof offers, as typed requests and answers.
//!
//! A front end reads a request, calls a method of [`Catalogs`], and writes the answer as JSON or
//! as text. So the command, `env`, HTTP and jobs cannot drift apart. Nothing here does I/O or draws
//! a seed, and it builds for WebAssembly.
//!
//! ```
//! use playproof_api::{Catalogs, Practice, from_json};
//! use playproof_engine::{Registry, Seed};
//!
//! let catalogs = Catalogs::new().game::<playproof_games::Gems>();
//! let request = br#"{"game": "gems", "position": "GBY/RGG/BYR", "inputs": ["a1-a2"]}"#;
//! let request: Practice = from_json(request)?;
//! let answer = catalogs.practise(request, || Seed::from_text("s3"))?;
//! assert_eq!(answer.transcript.scene.score, 30);
//! # Ok::<(), playproof_api::Error>(())
//! ```
//!
//! | Request | Operation | Answer |
//! |---|---|---|
//! | [`StartRequest`] | [`Catalogs::start`] | A session, and its [`Scene`] |
//! | An input | [`StepResult::play`] | [`StepResult`] |
//! | [`Practice`] | [`Catalogs::practise`] | [`PracticeView`] |
//! | A session | [`Catalogs::record`] | [`Recording`] |
//! | A replay's bytes | [`Catalogs::inspect`] | [`Inspection`] |
//! | [`HintRequest`], or a session | [`Catalogs::hints`], [`Catalogs::peek`] | [`Hints`] |
//! | A replay | [`Catalogs::solve`] | [`Solved`] |
//! | A replay | [`Catalogs::review`] | [`Review`](playproof_solver::Review) |
//! | The starts of a pack | [`Catalogs::levels`] | A [`Level`](playproof_solver::Level) for each |
//! | A game; a session; a replay | [`Catalogs::spec`], [`Catalogs::observe`], [`Catalogs::trajectory`] | [`Spec`], [`Observation`], [`Trajectory`] |
//! | [`env::Request`] | [`env::Env::answer`] | One of the above |
//!
//! The feature `schema` derives each one's OpenAPI schema.

mod catalogs;
pub mod env;
mod error;
mod inspect;
mod json;
mod levels;
mod numeric;
mod options;
mod practice;
mod record;
mod scene;
mod search;
mod start;
pub mod typed;

pub use catalogs::Catalogs;
pub use error::{Error, Result};
pub use inspect::{Inspection, Judgement};
pub use json::from_json;
pub use numeric::{Observation, Spec, Trajectory};
pub use options::SearchOptions;
pub use practice::{Practice, PracticeView, Transcript};
pub use record::Recording;
pub use scene::{Scene, StepResult};
pub use search::{HintRequest, Hints, Solved};
pub use start::{StartRequest, Which, read_seed, seed_text, start_of};
