//! Replays that were joined in one file.

use crate::support::{
    MALFORMED, VERIFIER, all, game, gems, json, one, outcome, pretty, utf16, with_everything,
};
use playproof_engine::{Replay, Seed, Start};
use playproof_verifier::Reason;
use std::io::{self, Read};

/// One replay as each kind of file.
fn files(replay: &Replay) -> Vec<Vec<u8>> {
    let (code, line, pretty) = (replay.to_code(), json(replay), pretty(replay));
    vec![
        replay.as_bytes().into(),
        code.clone().into(),
        line.clone().into(),
        pretty.clone().into(),
        format!("{code}\n").into(),
        format!("\u{feff}{line}\r\n").into(),
    ]
}

fn holding_the_magic() -> [Replay; 2] {
    let seed = Seed::from_bytes(*b"\x89PPR\x01\x04gems\x89PPR..");
    let plain = Start::new("gems", Seed::from_text("name"));
    [game(&Start::new("gems", seed), 20, ""), game(&plain, 20, &"ÉPPR".repeat(50))]
}

#[test]
fn files_of_any_kinds_can_be_joined() {
    let (first, second) = (gems("first"), with_everything());
    for (i, before) in files(&first).iter().enumerate() {
        for (j, after) in files(&second).iter().enumerate() {
            let expected = [Ok(first.clone()), Ok(second.clone()), Ok(first.clone())];
            assert_eq!(all([&before[..], after, before].concat()), expected, "kinds {i}, {j}");
        }
    }
}

#[test]
fn a_replay_that_is_cut_anywhere_hides_none_after_it() {
    let (cut, next) = (with_everything(), gems("next"));
    let expected = [MALFORMED, Ok(next.clone()), Ok(next.clone())];
    for (i, whole) in files(&cut)[..4].iter().enumerate() {
        for (j, after) in files(&next)[..4].iter().enumerate() {
            // A shorter start is not yet a replay, and may pass for a title.
            for length in 8..whole.len() {
                for joint in if i == 0 { &[""][..] } else { &["", "\n"] } {
                    let stream = [&whole[..length], joint.as_bytes(), after, after].concat();
                    assert_eq!(all(stream), expected, "kinds {i}, {j}, cut at {length}, {joint:?}");
                }
            }
        }
    }
}

#[test]
fn a_flipped_bit_hides_no_replay_after_it() {
    let (flipped, next) = (with_everything(), gems("next"));
    for bit in 0..8 * flipped.as_bytes().len() {
        let mut stream = [flipped.as_bytes(), &next.as_bytes().repeat(3)].concat();
        stream[bit / 8] ^= 1 << (bit % 8);
        let valid: Vec<_> = all(stream).into_iter().flatten().collect();
        assert_eq!(valid, [next.clone(), next.clone(), next.clone()], "bit {bit}");
    }
}

#[test]
fn bytes_left_over_get_a_verdict_of_their_own() {
    let replay = gems("left");
    let valid = Ok(replay.clone());
    for junk in [&b"\0"[..], b"\n", b"junk", b"\x89PP", b"# no comment"] {
        let stream = [replay.as_bytes(), junk].concat();
        assert_eq!(one(&stream), MALFORMED);
        assert_eq!(all(&stream), [valid.clone(), MALFORMED]);
        assert_eq!(
            all([junk, &stream, replay.as_bytes()].concat()),
            [MALFORMED, valid.clone(), MALFORMED, valid.clone()]
        );
    }
    for text in [json(&replay), replay.to_code()] {
        for junk in ["\0", " junk", "\njunk", "}", "\n\n\0"] {
            assert_eq!(all(text.clone() + junk), [valid.clone(), MALFORMED], "{junk:?}");
            assert_eq!(one(text.clone() + junk), MALFORMED);
        }
    }
}

#[test]
fn a_stream_without_a_replay_is_malformed() {
    for nothing in ["", "\n", "\u{feff}", "# only a comment\n", "hello", "[]", "{}", "null"] {
        assert_eq!(all(nothing), [MALFORMED], "{nothing:?}");
        assert_eq!(one(nothing), MALFORMED, "{nothing:?}");
    }
}

#[test]
fn a_replay_that_has_lost_its_start_does_not_pass_for_a_title() {
    let replay = gems("lost");
    for text in [replay.to_code(), json(&replay)] {
        let stream = format!("{text}\n{}\n{text}\n", &text[3..]);
        assert_eq!(all(stream), [Ok(replay.clone()), MALFORMED, Ok(replay.clone())]);
    }
}

#[test]
fn a_seed_or_a_name_may_hold_the_magic() {
    for replay in holding_the_magic() {
        for file in files(&replay) {
            assert_eq!(all(file.repeat(2)), [Ok(replay.clone()), Ok(replay.clone())]);
        }
    }
}

#[test]
fn a_false_replay_whose_name_holds_the_magic_gets_one_verdict() {
    let [_, named] = holding_the_magic();
    let mut bytes = named.as_bytes().to_vec();
    *bytes.last_mut().unwrap() ^= 1;
    assert_eq!(all(bytes), [Err(Reason::DigestMismatch)]);
}

#[test]
fn a_name_may_hold_a_replay_in_text() {
    let inner = r#"{"game":"gems","seed":"x","inputs":[],"score":0}"#;
    let replay = game(&Start::new("gems", Seed::from_text("outer")), 3, inner);
    for file in files(&replay) {
        let stream = [file, replay.to_code().into()].concat();
        assert_eq!(all(stream), [Ok(replay.clone()), Ok(replay.clone())]);
    }
}

/// Without a bound on retries, each of these headers would have 100,000 times read for it.
#[test]
fn thousands_of_nested_frames_each_get_a_verdict() {
    let header =
        b"\x89PPR\x01\x04gems\x01\x07classic0123456789abcdef\0\0\0\x07\xfc\xa0\x86\x01\0\x01";
    let [last, _] = holding_the_magic();
    let verdicts = all([&header.repeat(30_000), last.as_bytes()].concat());
    assert_eq!(verdicts, [vec![MALFORMED; 30_000], vec![Ok(last)]].concat());
}

#[test]
fn thousands_of_nested_objects_each_get_a_verdict() {
    let last = gems("last");
    let verdicts = all(r#"{"inputs":"#.repeat(20_000) + "\n," + &json(&last));
    assert_eq!((verdicts.len(), verdicts.last()), (20_001, Some(&Ok(last))));
}

#[test]
fn a_damaged_line_hides_no_line_after_it_whatever_key_comes_first() {
    let replay = gems("lines");
    let line = json(&replay).replacen('{', r#"{"id":7,"#, 1);
    assert_eq!(all(format!("{}\n{line}", &line[..40])), [MALFORMED, Ok(replay)]);
}

#[test]
fn replays_may_be_the_items_of_a_json_list() {
    let (first, second) = (gems("1"), gems("2"));
    for (one, two) in [(json(&first), json(&second)), (pretty(&first), pretty(&second))] {
        assert_eq!(all(format!("[{one},{two}]")), [Ok(first.clone()), Ok(second.clone())]);
    }
}

#[test]
fn one_replay_is_not_two() {
    for file in files(&gems("twice")) {
        assert_eq!(one(file.repeat(2)), MALFORMED);
    }
}

/// Gives a few bytes at a time, is interrupted between them, and fails at the end if told to.
struct Trickle<'a> {
    bytes: &'a [u8],
    reads: usize,
    fails: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reads += 1;
        match self.reads % 7 {
            0 => Err(io::ErrorKind::Interrupted.into()),
            _ if self.fails && self.bytes.is_empty() => Err(io::Error::other("the disk is gone")),
            most => (&mut self.bytes).take(most as u64).read(buffer),
        }
    }
}

#[test]
fn verdicts_do_not_depend_on_where_reads_and_buffers_end() {
    let [replay, _] = holding_the_magic();
    let cut = &replay.as_bytes()[..14];
    let round = [files(&replay).concat(), cut.into()].concat();
    let expected = all(&round);
    let bytes = round.repeat(150);
    let verdicts = VERIFIER.verify_stream(Trickle { bytes: &bytes, reads: 0, fails: false });
    let outcomes: Vec<_> = verdicts.map(|verdict| outcome(verdict.unwrap())).collect();
    assert_eq!(expected.len(), 7);
    assert_eq!(outcomes, vec![expected; 150].concat());
}

#[test]
fn one_long_line_may_hold_any_number_of_replays() {
    let [_, replay] = holding_the_magic();
    for text in [json(&replay), replay.to_code()] {
        let line: String = (0..400).map(|gap| text.clone() + &" ".repeat(gap % 3)).collect();
        assert_eq!(all(&line), vec![Ok(replay.clone()); 400]);
        assert_eq!(
            all(utf16(&format!("\u{feff}{line}"), u16::to_le_bytes)),
            vec![Ok(replay.clone()); 400]
        );
    }
}

#[test]
fn a_failed_read_is_an_error_and_no_verdict() {
    let replay = gems("read");
    let bytes = &replay.as_bytes().repeat(2)[..replay.as_bytes().len() + 20];
    let mut verdicts = VERIFIER.verify_stream(Trickle { bytes, reads: 0, fails: true });
    assert!(verdicts.next().unwrap().unwrap().is_ok());
    assert_eq!(verdicts.next().unwrap().unwrap_err().to_string(), "the disk is gone");
    assert!(verdicts.next().is_none());
}
