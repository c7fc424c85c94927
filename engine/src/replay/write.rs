//! Writing the binary form: magic, format, head, packed codes, checkpoints, times, digest.

use super::{CONFIG, Replay};
use crate::{Millis, Seed};
use bincode::Encode;

#[derive(Encode)]
struct Head<'a> {
    game: &'a str,
    rules: u16,
    mode: &'a str,
    seed: [u8; 16],
    position: Option<&'a str>,
    player: Option<&'a str>,
    score: i64,
    bits: u8,
    inputs: u64,
    timed: bool,
}

/// All that a session knows of its replay.
pub(crate) struct Contents<'a> {
    pub game: &'a str,
    pub rules: u16,
    pub mode: &'a str,
    pub seed: Seed,
    pub position: Option<&'a str>,
    pub player: Option<&'a str>,
    pub score: i64,
    pub bits: u8,
    pub codes: Vec<u16>,
    pub checkpoints: &'a [u16],
    pub times: Option<Vec<Millis>>,
    pub last_position: &'a str,
}

fn put(bytes: &mut Vec<u8>, value: impl Encode) {
    bincode::encode_into_std_write(value, bytes, CONFIG).expect("a vector takes any bytes");
}

/// Codes follow one another from the lowest bit of the first byte up.
fn pack(bytes: &mut Vec<u8>, codes: &[u16], bits: u8) {
    let (mut pending, mut count) = (0u32, 0);
    for &code in codes {
        pending |= u32::from(code) << count;
        count += bits;
        while count >= 8 {
            bytes.push(pending as u8);
            (pending, count) = (pending >> 8, count - 8);
        }
    }
    if count > 0 {
        bytes.push(pending as u8);
    }
}

impl Replay {
    pub(crate) fn write(contents: &Contents<'_>) -> Self {
        let &Contents { game, rules, mode, seed, position, player, score, bits, .. } = contents;
        let (inputs, timed) = (contents.codes.len() as u64, contents.times.is_some());
        let mut bytes = Self::MAGIC.to_vec();
        put(&mut bytes, Self::FORMAT);
        put(
            &mut bytes,
            Head {
                game,
                rules,
                mode,
                seed: seed.bytes(),
                position,
                player,
                score,
                bits,
                inputs,
                timed,
            },
        );
        pack(&mut bytes, &contents.codes, bits);
        bytes.extend(contents.checkpoints.iter().flat_map(|checkpoint| checkpoint.to_le_bytes()));
        let mut last = 0;
        for &time in contents.times.iter().flatten() {
            put(&mut bytes, time - last);
            last = time;
        }
        bytes.extend(super::digest(&bytes, contents.last_position));
        Self::from_bytes(&bytes).expect("a session keeps within the limits")
    }
}
