//! JSON replays and share codes, as people save and paste them.

use crate::support::{
    MALFORMED, all, gems, json, json_form, message, one, pretty, utf16, with_everything,
};
use playproof_engine::Seed;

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
        let text = text.replace('\n', line_end);
        let marked = format!("\u{feff}{text}");
        files.extend([utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]);
        files.extend([marked.into(), text.into()]);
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
            format!("||{text}||"),
            format!("#1 **{text}**!"),
            format!("<https://example.org/#/watch/{text}>"),
            quoted(&text, " \t"),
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
fn a_share_code_may_be_wrapped_at_any_width() {
    let replay = with_everything();
    for width in 3..100 {
        let lines = wrapped(&replay.to_code(), width);
        for text in [quoted(&lines, "\u{a0}"), lines.replace('\n', " # a note\n\n"), lines] {
            assert_eq!(one(&text), Ok(replay.clone()), "{text}");
        }
    }
}

#[test]
fn what_mail_has_changed_is_refused_and_not_repaired() {
    let replay = gems("mail");
    assert_eq!(one(quoted(&json(&replay), "> ")), Ok(replay.clone()));
    for (text, cause) in [
        (format!("Title\n{}", json(&replay).replace("gems", "ge\nms")), "breaks off on line 2"),
        (quoted(&pretty(&replay), "> "), "mail quoting"),
        (pretty(&replay).replace(' ', "\u{a0}"), "no-break spaces"),
        (pretty(&replay).replace('\n', " # a note\n"), "no comments"),
        (quoted(&wrapped(&replay.to_code(), 60), "> "), "`>` on line 2"),
    ] {
        assert_eq!(one(&text), MALFORMED);
        assert!(message(&text).contains(cause), "{}", message(&text));
    }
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
fn text_in_another_encoding_is_refused() {
    let named = |name: &str| format!(r#"{{"game":"gems","seed":"{name}","inputs":[],"score":0}}"#);
    let code = gems("encoding").to_code();
    let marked = |text: &str| utf16(&format!("\u{feff}{text}\n\n"), u16::to_le_bytes);
    let lone_surrogate = marked(&named("?"))
        .iter()
        .map(|&it| if it == b'?' { 0xd8 } else { it })
        .collect::<Vec<_>>();
    let at = lone_surrogate.iter().position(|&it| it == 0xd8).unwrap();
    for bytes in [
        named("????").bytes().map(|it| if it == b'?' { 0xf3 } else { it }).collect(),
        [b"Zo\xeb\n", code.as_bytes()].concat(),
        utf16(&named("a"), u16::to_le_bytes),
        utf16(&code, u16::to_le_bytes),
        utf16(&code, u16::to_be_bytes),
        format!("\u{feff}{code}").chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        [&lone_surrogate[..at], &[0, 0xd8], &lone_surrogate[at + 2..]].concat(),
        [code.as_bytes(), b"\n", &marked(&code)].concat(),
        [&marked(&code), named("ab").as_bytes()].concat(),
    ] {
        assert!(message(&bytes).ends_with("save it as UTF-8"), "{}", message(&bytes));
    }
    // In UTF-8 it is a character like any other, which a name may hold.
    assert_eq!(one(named("\u{fffd}")).unwrap().seed(), Seed::from_text("\u{fffd}"));
}

#[test]
fn a_file_is_decoded_alike_whole_and_as_a_stream_wherever_it_is_cut() {
    let text = "{\"game\":\"gems\",\"seed\":\"Zoë \u{1d11e}\",\"inputs\":[],\"score\":0}\n";
    for file in saved(text) {
        assert_eq!(one(&file).unwrap().seed(), Seed::from_text("Zoë \u{1d11e}"));
        for bytes in (0..=file.len()).map(|length| &file[..length]) {
            let streamed: Result<Vec<_>, _> = all(bytes).into_iter().collect();
            assert_eq!(one(bytes).map(|replay| vec![replay]), streamed, "{bytes:?}");
        }
    }
}

#[test]
fn a_whole_number_may_have_a_point() {
    let replay = gems("floats");
    let mut value = serde_json::to_value(json_form(&replay)).unwrap();
    for pointer in ["/format", "/rules", "/score", "/checkpoints/0"] {
        let number = value.pointer_mut(pointer).unwrap();
        *number = number.as_f64().into();
    }
    assert_eq!(one(value.to_string()), Ok(replay));
    for score in [30.5, 1e17] {
        value["score"] = score.into();
        assert!(message(value.to_string()).contains("no whole number"));
    }
}

#[test]
fn a_position_goes_straight_to_the_game() {
    let typed = |position: &str| {
        one(format!(
            r#"{{"game":"gems","seed":"s3","position":"{position}","inputs":[],"score":0}}"#
        ))
    };
    assert!(typed(r"g b y\nr g g\nb y r").is_ok());
    assert_eq!(typed(r"My level\nGBY/RGG/BYR"), MALFORMED);
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause_and_line() {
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
