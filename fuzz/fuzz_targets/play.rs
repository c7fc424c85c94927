//! Any inputs from any position, for every game.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| playproof_fuzz::play(data));
