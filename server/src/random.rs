//! Ids, tokens and entry codes.

use data_encoding::{BASE32_NOPAD, HEXLOWER};
use playproof_engine::Seed;

pub fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

pub fn hex<const N: usize>() -> String {
    HEXLOWER.encode(&bytes::<N>())
}

pub fn seed() -> Seed {
    Seed::from_bytes(bytes())
}

pub fn id() -> String {
    hex::<8>()
}

pub fn token() -> String {
    hex::<32>()
}

/// 80 bits, in a form that can be read out: `K7QD-M2XA-PL4R-ZZ6B`.
pub fn entry_code(hash: blake3::Hash) -> String {
    let digits = BASE32_NOPAD.encode(&hash.as_bytes()[..10]);
    [0, 4, 8, 12].map(|at| &digits[at..at + 4]).join("-")
}

/// All that is stored of a token. Tokens are random and long, so a fast hash is enough.
pub fn token_hash(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_hex().to_string()
}

/// The same for an entry code, however its case and dashes are typed. No code has the digits 0, 1
/// and 8, which on paper look like its letters.
pub fn code_hash(code: &str) -> String {
    let code = code.replace(|c: char| c == '-' || c.is_whitespace(), "").to_ascii_uppercase();
    token_hash(&code.replace('0', "O").replace('1', "I").replace('8', "B"))
}

#[test]
fn a_code_is_read_as_it_is_typed_from_paper() {
    assert_eq!(code_hash(" 0a18 2z7q "), token_hash("OAIB2Z7Q"));
}
