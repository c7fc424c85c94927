//! Makes a WebAssembly module of a game. `scripts/build-js` puts such modules into an npm package,
//! as `docs/in-a-browser.md` describes.
//!
//! This is the whole of a crate whose `crate-type` is `cdylib`:
//!
//! ```
//! playproof_js::export!(playproof_games::Gems);
//! ```
//!
//! Only the package's own JavaScript calls a module. Requests and answers cross as JSON, and a
//! refusal is thrown as a string. So anything else that is thrown is a panic or a trap, after which
//! the package makes a new instance.

mod search;
mod session;

pub use playproof_api::Catalogs;
pub use playproof_engine::Registry;
pub use session::Session;
pub use wasm_bindgen;

use playproof_api::Judgement;
use playproof_engine::limits;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Exports a game. Name each of its rules versions, as in `export!(Twenty48<1>, Twenty48<2>)`.
#[macro_export]
macro_rules! export {
    ($($game:ty),+ $(,)?) => {
        /// The module's games.
        #[$crate::wasm_bindgen::prelude::wasm_bindgen(wasm_bindgen = $crate::wasm_bindgen)]
        pub fn playproof() -> $crate::Engine {
            $crate::Engine::new(|catalogs| {
                $(let catalogs = $crate::Registry::game::<$game>(catalogs);)+
                catalogs
            })
        }
    };
}

/// An answer, or the message of a refusal.
type Answer<T = String> = Result<T, String>;

/// A module's games.
#[wasm_bindgen]
pub struct Engine(Catalogs);

impl Engine {
    /// `register` adds the games. From now on, a panic is thrown as an `Error` with its message.
    pub fn new(register: fn(Catalogs) -> Catalogs) -> Self {
        std::panic::set_hook(Box::new(|panic| {
            wasm_bindgen::throw_str(&format!("the game {panic}"));
        }));
        Self(register(Catalogs::new()))
    }
}

#[wasm_bindgen]
impl Engine {
    /// What `playproof games` says, as a list.
    pub fn games(&self) -> Answer {
        json(&self.0.games.iter().collect::<Vec<_>>())
    }

    /// No replay in any form has more bytes.
    pub fn limit(&self) -> usize {
        limits::TEXT_BYTES
    }

    /// The verdict on a replay in any form.
    pub fn verify(&self, replay: &[u8]) -> Answer {
        json(&Judgement::from(self.0.verifier.verify_bytes(replay)))
    }
}

fn json(answer: &impl Serialize) -> Answer {
    serde_json::to_string(answer).map_err(message)
}

fn message(error: impl ToString) -> String {
    error.to_string()
}
