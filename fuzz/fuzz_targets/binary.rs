//! Binary replays, alone and joined.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| playproof_fuzz::binary(data));
