//! The module of `gems`.

playproof_js::export!(playproof_games::Gems);
