//! Boards and move lists as people save them: the clean result, or a message, and never another.

mod boards;
mod inputs;
mod packs;
mod samegame;
mod tables;

use playproof_api::typed::{Reader, decode};
use playproof_engine::{Games, Seed, Start};
use std::sync::LazyLock;

static GAMES: LazyLock<Games> = LazyLock::new(|| playproof_stock::catalogs().games);
static READER: LazyLock<Reader> = LazyLock::new(|| playproof_stock::catalogs().reader);

/// The position of a typed board, or else of a deal.
fn board(game: &str, mode: &str, text: Option<&str>) -> Result<String, String> {
    let Some(text) = text else {
        let mut start = Start::new(game, Seed::from_text("typed"));
        start.mode = Some(mode.into());
        return Ok(GAMES.start(&start).unwrap().position());
    };
    let info = GAMES.info(game, None).unwrap();
    READER.position(info, Some(mode), text).map_err(|error| error.to_string())
}

/// The rows of a typed board of SameGame.
#[track_caller]
fn rows(text: &str) -> String {
    board("samegame", "standard", Some(text)).unwrap().replace(" turn=0 score=0", "")
}

#[track_caller]
fn is_refused(text: &str, cause: &str) {
    let error = board("samegame", "standard", Some(text)).unwrap_err();
    assert!(error.contains(cause), "{text}: {error}");
}

#[test]
fn text_is_utf8_or_marked_utf16() {
    let text = "Zoë’s game\r\na1–b1";
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    let marked = format!("\u{feff}{text}");
    for bytes in
        [marked.clone().into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]
    {
        assert_eq!(decode(&bytes).unwrap(), text);
    }
    let utf32 = marked.chars().map(u32::from).flat_map(u32::to_le_bytes).collect();
    for bytes in [utf16("a1-b1", u16::to_le_bytes), utf32, b"Zo\xeb".into(), b"\xff\xfea\0b".into()]
    {
        assert!(decode(&bytes).unwrap_err().message().ends_with("save it as UTF-8"));
    }
    assert!(decode(b"PK\x03\x04\x14\0").unwrap_err().message().contains("save it as CSV"));
}
