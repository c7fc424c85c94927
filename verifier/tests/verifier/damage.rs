//! No damaged replay verifies, and no replay has a second binary form.

use crate::support::{MALFORMED, all, gems, message, one, with_everything};
use playproof_engine::Replay;
use playproof_verifier::Reason;

/// The bytes with a digest that fits them, as a forger would make it.
fn resealed(before: &[u8], last_position: &str) -> Vec<u8> {
    let digest = blake3::hash(&[before, last_position.as_bytes()].concat());
    [before, digest.as_bytes()].concat()
}

const START: &str = "GBY/RGG/BYR turn=0 score=0";
const END: &str = "PYR/RBY/BYR turn=1 score=30";

/// The fields of a game of one move, from `format` to `times`.
fn fields() -> [Vec<u8>; 16] {
    let seed = playproof_engine::Seed::from_text("s3").bytes();
    let fields: [&[u8]; 16] = [
        &[1],
        &[4],
        b"gems",
        &[1],
        &[7],
        b"classic",
        &[&seed[..], &[1]].concat(),
        &[START.len() as u8],
        START.as_bytes(),
        &[0],
        &[60],
        &[7],
        &[1],
        &[0],
        &[1],
        &[],
    ];
    fields.map(<[u8]>::to_vec)
}

fn forged(changes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut fields = fields();
    for &(index, bytes) in changes {
        fields[index] = bytes.into();
    }
    resealed(&[Replay::MAGIC.to_vec(), fields.concat()].concat(), END)
}

#[test]
fn no_flipped_bit_verifies() {
    for replay in [gems("flip"), with_everything()] {
        for bit in 0..8 * replay.as_bytes().len() {
            let mut bytes = replay.as_bytes().to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(one(&bytes).is_err(), "bit {bit}");
            let verdicts = all(&bytes);
            assert!(!verdicts.is_empty() && verdicts.iter().all(Result::is_err), "bit {bit}");
        }
    }
}

#[test]
fn every_cut_is_malformed() {
    for replay in [gems("cut"), with_everything()] {
        for whole in [replay.as_bytes(), replay.to_code().as_bytes()] {
            for length in 0..whole.len() {
                assert_eq!(one(&whole[..length]), MALFORMED, "{length} bytes");
                assert_eq!(all(&whole[..length]), [MALFORMED], "{length} bytes");
            }
        }
    }
}

#[test]
fn no_changed_digit_of_a_share_code_verifies() {
    let code = gems("digits").to_code();
    for (at, digit) in code.char_indices().skip(Replay::CODE_PREFIX.len()) {
        let mut changed = code.clone();
        changed.replace_range(at..=at, if digit == 'b' { "c" } else { "b" });
        assert!(one(changed).is_err(), "digit {at}");
    }
    assert_eq!(one(code + "a"), MALFORMED);
}

#[test]
fn a_replay_made_by_the_format_page_is_valid() {
    assert_eq!(one(forged(&[])).unwrap().score(), 30);
    assert!(one(forged(&[(13, &[1]), (15, &[5])])).unwrap().has_times());
}

#[test]
fn no_padded_number_verifies_even_under_a_fitting_digest() {
    for index in [0, 1, 3, 4, 7, 10, 12, 15] {
        let value = fields()[index].first().copied().unwrap_or(5);
        for (mark, width) in [(251, 2), (252, 4), (253, 8), (254, 16)] {
            let padded = [&[mark, value], &vec![0; width - 1][..]].concat();
            let timed = [u8::from(index == 15)];
            assert_eq!(one(forged(&[(13, &timed), (index, &padded)])), MALFORMED, "field {index}");
        }
    }
}

#[test]
fn no_other_spelling_verifies_even_under_a_fitting_digest() {
    let says = |changes: &[(usize, &[u8])], cause: &str| {
        assert_eq!(one(forged(changes)), MALFORMED, "{cause}");
        assert!(message(forged(changes)).contains(cause), "{}", message(forged(changes)));
    };
    says(&[(14, &[0x81])], "bits after the last input");
    says(&[(11, &[8])], "takes 7 bits");
    says(&[(11, &[0])], "1 to 16 bits");
    says(&[(9, &[1, 0])], "name is there, but empty");
    says(&[(9, &[1, 1, 0xff])], "not UTF-8");
    says(&[(9, &[2])], "damaged in its header");
    says(&[(13, &[1]), (15, &[0])], "none differs from its default");
    says(&[(7, &[11]), (8, b"GBY/RGG/BYR")], "not spelled as it is printed");
}

#[test]
fn a_forger_who_mends_the_digest_is_caught_by_the_rules() {
    assert_eq!(one(forged(&[(10, &[62])])), Err(Reason::ScoreMismatch));
    assert_eq!(one(forged(&[(14, &[127])])), Err(Reason::IllegalInput));
}

#[test]
fn times_cannot_wrap_round() {
    let most = [252, 255, 255, 255, 255];
    let changes: [(usize, &[u8]); 4] =
        [(12, &[2]), (13, &[1]), (14, &[0x80, 0]), (15, &[&most[..], &[1]].concat())];
    assert!(message(forged(&changes)).contains("out of range"));
}

#[test]
fn two_replays_where_one_is_wanted_are_not_called_damaged() {
    let both = include_bytes!("../../../replays/example.replay").repeat(2);
    let error = playproof_engine::Replay::from_bytes(&both).unwrap_err();
    assert!(error.to_string().contains("more than one replay"), "{error}");
}
