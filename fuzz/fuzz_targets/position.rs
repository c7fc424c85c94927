//! Position text, inputs and move lists, for every game.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| playproof_fuzz::position(data));
