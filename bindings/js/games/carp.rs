//! The module of `carp`.

playproof_js::export!(playproof_games::Carp);
