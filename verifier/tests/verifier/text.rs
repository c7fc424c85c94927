//! JSON replays and share codes, as editors and mail programs leave them.

use crate::support::{
    MALFORMED, all, game, gems, json, message, one, pretty, utf16, with_everything,
};
use playproof_engine::{Seed, Start};

fn wrapped(text: &str, width: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    letters.chunks(width).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

fn quoted(text: &str, marks: &str) -> String {
    text.lines().map(|line| format!("{marks}{line}\n")).collect()
}

/// The ways in which a text is saved.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let text = mark.to_owned() + &text.replace('\n', line_end);
            files.extend([
                utf16(&text, u16::to_le_bytes),
                utf16(&text, u16::to_be_bytes),
                text.into(),
            ]);
        }
    }
    files
}

#[test]
fn every_dress_of_a_text_replay_gives_the_clean_result() {
    let replay = gems("dress");
    let code = replay.to_code();
    for text in [wrapped(&code, 40), code, json(&replay), pretty(&replay)] {
        let dressed = [
            format!("\n\n  {text}\n\n"),
            format!("My best game\n{text}\n"),
            format!("Game #2 (Zoë, 日本): {text}"),
            format!("# pp:not this one {{\"game\"\n{text} # nor \"this\"\n// the end"),
            format!("```json\n{text}\n```\n"),
            format!("Hello,\n\nhere it is:\n{text}\n\nRegards,\nAnn\n"),
            format!("{text}\n-- \nSent from my phone"),
            format!("On Monday, Ann wrote:\n{}", quoted(&text, "> ")),
            quoted(&text, ">> > "),
            quoted(&text, "\u{a0}\t"),
            text.replace('\n', " # a note\n\n"),
            text.replace(' ', "\u{a0}"),
            text.to_uppercase(),
        ];
        for text in dressed {
            for (index, file) in saved(&text).into_iter().enumerate() {
                assert_eq!(one(&file), Ok(replay.clone()), "saved in way {index}: {text}");
                assert_eq!(all(&file), [Ok(replay.clone())], "saved in way {index}: {text}");
            }
        }
    }
}

#[test]
fn a_replay_may_be_wrapped_at_any_width() {
    let mut start = Start::new("gems", Seed::from_text("s3"));
    start.position = Some("GBY/RGG/BYR score=1200".into());
    let replay = game(&start, 1, "");
    for text in [replay.to_code(), json(&replay)] {
        for width in 3..100 {
            let lines = wrapped(&text, width);
            assert_eq!(one(&lines), Ok(replay.clone()), "{lines}");
            assert_eq!(one(quoted(&lines, "> ")), Ok(replay.clone()), "{lines}");
        }
    }
    assert_eq!(one(json(&replay).replace(' ', "\n")), Ok(replay.clone()));
    assert_eq!(one(wrapped(&replay.to_code(), 75).replace('\n', "=\r\n")), Ok(replay));
}

#[test]
fn a_list_of_wrapped_codes_may_have_a_title_over_each() {
    let (first, second) = (gems("1"), with_everything());
    let (one, two) = (wrapped(&first.to_code(), 60), wrapped(&second.to_code(), 60));
    assert_eq!(all(format!("Ann\n{one}\nBob\n{two}\n")), [Ok(first), Ok(second)]);
}

#[test]
fn the_text_of_a_seed_is_never_changed() {
    for seed in ["Ab c", "a\u{a0}b", "a # b", " > b ", "pp:rfifa", "{"] {
        let text = format!(
            r#"{{"GAME": "Gems", "Mode": "SPECIAL", "SEED": "{seed}", "inputs": [], "score": 0}}"#
        );
        let replay = one(text).unwrap();
        assert_eq!((replay.seed(), replay.mode()), (Seed::from_text(seed), "special"));
    }
}

#[test]
fn a_file_in_a_windows_code_page_keeps_its_name() {
    let text =
        b"{\"game\":\xa0\"gems\",\"seed\":\"a\",\"player\":\"Zo\xeb\",\"inputs\":[],\"score\":0}";
    assert_eq!(one(text).unwrap().player(), Some("Zoë"));
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause_and_line() {
    let broken =
        "Title\n{\"game\": \"gems\", \"seed\": \"my\nseed\", \"inputs\": [], \"score\": 0}";
    assert!(message(broken).contains("`seed` is broken before line 3"), "{}", message(broken));
    let twice = r#"{"game": "gems", "seed": "a", "inputs": [], "score": 9, "SCORE": 0}"#;
    assert!(message(twice).contains("duplicate field `score`"));

    let code = wrapped(&gems("1").to_code(), 50);
    assert!(message(code.replacen('\n', "\n!", 2)).contains("`!` on line 2"));
    assert!(message(code.replacen('\n', "\n0", 1)).contains("`0` has no place"));
    assert_eq!(one(code.replacen('\n', "\n!", 2)), MALFORMED);
}

#[test]
fn other_keys_may_hold_anything() {
    let text = "{\"game\": \"gems\", \"seed\": \"a\", \"about\":\n{\"game\": [\n{\"seed\": 1}]}, \"inputs\": [], \"score\": 0}";
    assert_eq!(one(text).unwrap().seed(), Seed::from_text("a"));
}

#[test]
fn no_message_holds_a_control_code() {
    let valid = r#"{"game": "gems", "mode": "classic", "seed": "a", "position": "GBY/RGG/BYR", "inputs": ["a1-b1"], "score": 0}"#;
    for part in ["gems", "classic", "GBY", "a1-b1", "0"] {
        let text = valid.replace(part, &format!("\\u001b[2J\u{9b}{part}"));
        assert!(!message(&text).contains(char::is_control), "{text}");
    }
}
