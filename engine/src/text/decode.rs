//! From the bytes of a file to its text.

use super::TextError;
use std::borrow::Cow;

const BOM: char = '\u{feff}';

/// What Windows-1252 has at 0x80 to 0x9f. The rest of it is Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Files that are given in place of text by mistake.
const NOT_TEXT: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a workbook, a document or a zip archive: save it as CSV or plain text"),
    (b"\xd0\xcf\x11\xe0", "a workbook or a document: save it as CSV or plain text"),
    (b"{\\rtf", "rich text: save it as plain text"),
    (b"\x1f\x8b", "compressed with gzip: unpack it first"),
    (&crate::Replay::MAGIC, "a binary replay, and text is wanted here"),
];

/// The text of a file, without its byte order mark.
///
/// UTF-8 is borrowed. UTF-16 is known with or without a mark, UTF-32 with one, and bytes that are
/// not UTF-8 are read as Windows-1252.
///
/// ```
/// use playproof_engine::text::decode;
///
/// assert_eq!(decode(b"\xef\xbb\xbfa1-b1").unwrap(), "a1-b1");
/// assert_eq!(decode(b"a\x001\x00").unwrap(), "a1");
/// ```
///
/// # Errors
/// If the bytes are not text, or are cut in the middle of a character.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(TextError::new(format!("this is {what}")));
    }
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] => utf32(bytes, u32::from_le_bytes)?.into(),
        [0, 0, 0xfe, 0xff, ..] => utf32(bytes, u32::from_be_bytes)?.into(),
        [0xff, 0xfe, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ if has_zeros_at(1, bytes) => utf16(bytes, u16::from_le_bytes)?.into(),
        _ if has_zeros_at(0, bytes) => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => std::str::from_utf8(bytes).map_or_else(|_| windows_1252(bytes).into(), Cow::Borrowed),
    };
    if text.contains('\0') {
        return Err(TextError::new("this is not text: save it as UTF-8"));
    }
    Ok(match text {
        Cow::Borrowed(text) => text.trim_start_matches(BOM).into(),
        Cow::Owned(text) => text.trim_start_matches(BOM).to_owned().into(),
    })
}

/// In UTF-16, each ASCII character has a zero for one of its two bytes.
fn has_zeros_at(half: usize, bytes: &[u8]) -> bool {
    let pairs = bytes[..bytes.len().min(512)].as_chunks::<2>().0;
    3 * pairs.iter().filter(|pair| pair[half] == 0).count() > pairs.len()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, TextError> {
    let (units, rest) = bytes.as_chunks();
    let text: Result<_, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    text.ok().filter(|_| rest.is_empty()).ok_or_else(|| damaged("UTF-16"))
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, TextError> {
    let (units, rest) = bytes.as_chunks();
    let text: Option<_> = units.iter().copied().map(unit).map(char::from_u32).collect();
    text.filter(|_| rest.is_empty()).ok_or_else(|| damaged("UTF-32"))
}

fn damaged(encoding: &str) -> TextError {
    TextError::new(format!("this looks like {encoding}, but is cut or damaged: save it as UTF-8"))
}

/// What is UTF-8 stays so: a file that two editors have saved may hold both.
fn windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| {
            WINDOWS_1252.chars().nth(usize::from(byte & 0x7f)).unwrap_or(char::from(byte))
        }));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Zoë’s game\r\na1–b1";

    #[test]
    fn utf16_is_read_in_either_order_with_or_without_a_mark() {
        for text in [TEXT.to_owned(), format!("{BOM}{TEXT}")] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes).unwrap(), TEXT);
            }
        }
    }

    #[test]
    fn utf32_is_read_by_its_mark() {
        for order in [u32::to_le_bytes, u32::to_be_bytes] {
            let bytes: Vec<u8> =
                format!("{BOM}{TEXT}").chars().map(u32::from).flat_map(order).collect();
            assert_eq!(decode(&bytes).unwrap(), TEXT);
        }
    }

    #[test]
    fn what_is_not_utf8_is_windows_1252() {
        assert_eq!(decode(b"Zo\xeb\x92s game\r\na1\x96b1").unwrap(), TEXT);
        assert_eq!(decode(b"\x80\x9f\xa0").unwrap(), "€Ÿ\u{a0}");
    }

    #[test]
    fn what_is_not_text_is_named() {
        let cause = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        assert!(cause(b"PK\x03\x04\x14\0").contains("save it as CSV"));
        assert!(cause(b"\xff\xfea\0b").contains("UTF-16"));
        assert!(cause(&[0; 64]).contains("not text"));
    }
}
