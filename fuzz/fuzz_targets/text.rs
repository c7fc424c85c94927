//! JSON replays and share codes.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| playproof_fuzz::text(data));
