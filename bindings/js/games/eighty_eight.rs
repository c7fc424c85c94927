//! The module of `eighty-eight`.

playproof_js::export!(playproof_games::EightyEight);
