//! 2048, as a WebAssembly module.

playproof_js::export!(twenty48_rules::Twenty48);
