//! The module of `halibut`.

playproof_js::export!(playproof_games::Halibut);
