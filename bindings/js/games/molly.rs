//! The module of `molly`.

playproof_js::export!(playproof_games::Molly);
