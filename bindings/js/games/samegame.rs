//! The module of `samegame`.

playproof_js::export!(playproof_games::SameGame);
