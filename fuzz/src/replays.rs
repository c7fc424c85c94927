//! The laws of reading and verifying, whatever the bytes.

use playproof_engine::{Games, JsonReplay, Replay, text::is_printable};
use playproof_verifier::{Reason, Verifier};
use std::sync::LazyLock;

static VERIFIER: LazyLock<Verifier> = LazyLock::new(|| playproof_games::all(Verifier::new()));
static GAMES: LazyLock<Games> = LazyLock::new(|| playproof_games::all(Games::new()));

const VALID: &[u8] = include_bytes!("../../replays/no-inputs.replay");

/// What is read encodes back to the same bytes, and is valid exactly if playing it writes them.
pub fn binary(data: &[u8]) {
    check_verdicts(data);
    let Ok(replay) = Replay::from_prefix(data) else { return };
    assert_eq!(encode(&replay), data[..replay.as_bytes().len()]);
    assert_eq!(Replay::from_code(&replay.to_code()).as_ref(), Ok(&replay));

    let player = replay.player().unwrap_or_default();
    let honest = GAMES.resume(&replay).ok().map(|session| session.replay_by(player).unwrap());
    assert_eq!(VERIFIER.verify(replay.clone()).is_ok(), honest.as_ref() == Some(&replay));
    // A fuzzer cannot guess a digest, so this is how it reaches valid replays.
    honest.iter().for_each(check_forms);
}

/// Text never panics, and whatever it holds that is valid is so in all three forms.
pub fn text(data: &[u8]) {
    check_verdicts(data);
    let text = String::from_utf8_lossy(data);
    if let Ok(replay) = Replay::from_code(&text) {
        let digits: String = text.split_whitespace().collect();
        assert_eq!(replay.to_code(), digits.to_ascii_lowercase());
    }
    let Ok(mut claim) = JsonReplay::read(&text) else { return };
    // The reader of streams must agree with the parser wherever that accepts the text.
    if let Ok(verified) = VERIFIER.verify_json(&claim)
        && std::str::from_utf8(data).is_ok()
    {
        assert_eq!(VERIFIER.verify_bytes(data), Ok(verified));
    }
    (claim.checkpoints, claim.digest) = (None, None);
    if let Err(invalid) = VERIFIER.verify_json(&claim)
        && invalid.reason == Reason::ScoreMismatch
    {
        claim.score = invalid.actual.unwrap();
        check_forms(VERIFIER.verify_json(&claim).unwrap().replay());
    }
}

/// Any bytes get a verdict that is safe to print, and hide no binary replay after them.
fn check_verdicts(data: &[u8]) {
    let verdicts =
        |bytes: &[u8]| VERIFIER.verify_stream(bytes).map(Result::unwrap).collect::<Vec<_>>();
    let (alone, streamed) = (VERIFIER.verify_bytes(data), verdicts(data));
    match (&alone, &streamed[..]) {
        (Ok(_), _) | (_, [Ok(_)] | []) => assert_eq!(streamed, std::slice::from_ref(&alone)),
        _ => {}
    }
    for invalid in streamed.iter().chain([&alone]).filter_map(|verdict| verdict.as_ref().err()) {
        assert!(invalid.message.chars().all(is_printable), "{invalid:?}");
    }
    // A stream that begins as UTF-16 is that to its end.
    if data.starts_with(b"\xff\xfe") || data.starts_with(b"\xfe\xff") {
        return;
    }
    let last = verdicts(&[data, VALID].concat()).pop().unwrap();
    assert_eq!(last.unwrap().replay().as_bytes(), VALID);
}

/// An honest replay is valid, and the same, in each form.
pub(crate) fn check_forms(replay: &Replay) {
    let json = JsonReplay::of(replay, GAMES.resume(replay).unwrap().inputs());
    let json = serde_json::to_vec(&json).unwrap();
    for form in [replay.as_bytes(), replay.to_code().as_bytes(), &json] {
        assert_eq!(VERIFIER.verify_bytes(form).unwrap().replay(), replay);
    }
}

/// The binary form by `docs/replay-format.md`, with none of the engine's code.
fn encode(replay: &Replay) -> Vec<u8> {
    let text = |text: &str| [&varint(text.len() as u64), text.as_bytes()].concat();
    let optional =
        |value: Option<&str>| value.map_or(vec![0], |value| [vec![1], text(value)].concat());
    let (count, bits) = (replay.codes().len(), usize::from(replay.bits()));

    let mut codes = vec![0; (count * bits).div_ceil(8)];
    let (mut times, mut last) = (Vec::new(), 0);
    for (index, (code, time)) in replay.codes().enumerate() {
        for bit in (0..bits).filter(|bit| code >> bit & 1 == 1).map(|bit| index * bits + bit) {
            codes[bit / 8] |= 1 << (bit % 8);
        }
        if let Some(time) = time {
            times.extend(varint(u64::from(time - last)));
            last = time;
        }
    }
    [
        b"\x89PPR\x01".to_vec(),
        text(replay.game()),
        varint(replay.rules().into()),
        text(replay.mode()),
        replay.seed().bytes().to_vec(),
        optional(replay.position()),
        optional(replay.player()),
        varint((replay.score() << 1 ^ replay.score() >> 63) as u64),
        vec![replay.bits()],
        varint(count as u64),
        vec![replay.has_times().into()],
        codes,
        replay.checkpoints().flat_map(u16::to_le_bytes).collect(),
        times,
        replay.digest().to_vec(),
    ]
    .concat()
}

fn varint(value: u64) -> Vec<u8> {
    let (mark, width): (&[u8], _) = match value {
        0..=250 => (&[], 1),
        251..=0xffff => (&[251], 2),
        0x1_0000..=0xffff_ffff => (&[252], 4),
        _ => (&[253], 8),
    };
    [mark, &value.to_le_bytes()[..width]].concat()
}
