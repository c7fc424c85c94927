//! The module of the built-in games.

use playproof_python::{Environments, export};

export!(_stock, playproof_stock::catalogs(), playproof_games::all(Environments::default()));
