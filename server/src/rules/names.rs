//! What strangers and organisers type: names, titles and reasons.

use crate::error::{Error, Result};
use icu_casemap::CaseMapper;
use icu_normalizer::DecomposingNormalizer;
use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{BidiControl, DefaultIgnorableCodePoint, GeneralCategory},
};
use playproof_engine::text::quote;

pub fn player(name: &str) -> Result<String> {
    line("a name", name, 64)
}

const LONGEST_TITLE: usize = 200;

pub fn title(name: &str) -> Result<String> {
    line("a contest's name", name, LONGEST_TITLE)
}

/// A round's name: as much of its series' as fits, and then which round it is.
pub fn round(series: &str, which: &str) -> String {
    let start: String = series.chars().take(LONGEST_TITLE - which.len() - 2).collect();
    format!("{start}, {which}")
}

/// An id that the organiser has chosen.
pub fn id(id: &str) -> Result<String> {
    let fits = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    if (1..=64).contains(&id.len()) && id.bytes().all(fits) {
        return Ok(id.to_owned());
    }
    Err(Error::invalid(format!(
        "`id` is {}, and must be 1 to 64 of `a` to `z`, digits and `-`",
        quote(id)
    )))
}

pub fn reason(reason: &str) -> Result<String> {
    line("a reason", reason, 1000)
}

/// One line of visible text, trimmed.
fn line(what: &str, text: &str, most: usize) -> Result<String> {
    use GeneralCategory::{Control, LineSeparator, ParagraphSeparator};
    let text = text.trim_matches(|c: char| c.is_whitespace() && !c.is_control());
    if text.chars().count() > most {
        return Err(Error::invalid(format!("{what} has at most {most} characters")));
    }
    let (categories, reordering) =
        (CodePointMapData::<GeneralCategory>::new(), CodePointSetData::new::<BidiControl>());
    if text.chars().any(|c| {
        matches!(categories.get(c), Control | LineSeparator | ParagraphSeparator)
            || reordering.contains(c)
    }) {
        return Err(Error::invalid(format!("{what} cannot hold a control code: {}", quote(text))));
    }
    if fold(text).is_empty() {
        return Err(Error::invalid(format!("{what} needs at least one visible character")));
    }
    Ok(text.to_owned())
}

/// Symbols and letters that are drawn as a gap: an ideographic half space, the empty Braille cell, and
/// two Egyptian blanks.
pub(super) const GAPS: [char; 4] = ['\u{303f}', '\u{2800}', '\u{13441}', '\u{13442}'];

/// Those that are not drawn at all, though Unicode calls them neither ignorable nor formatting: the
/// object replacement, the Khitan filler and the null notehead.
const UNDRAWN: [char; 3] = ['\u{fffc}', '\u{16fe4}', '\u{1d159}'];

/// What names have in common that differ only in case, Unicode form, spacing or invisible marks.
///
/// This is Unicode's compatibility caseless match (D146), which folds twice because a
/// decomposition can bring out a capital: `℡` is `TEL`.
pub fn fold(name: &str) -> String {
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let is_format =
        |c| CodePointMapData::<GeneralCategory>::new().get(c) == GeneralCategory::Format;
    let drawn =
        name.chars().filter(|&c| !(ignorable.contains(c) || is_format(c) || UNDRAWN.contains(&c)));
    let visible: String = drawn.map(|c| if GAPS.contains(&c) { ' ' } else { c }).collect();
    let mut text = DecomposingNormalizer::new_nfd().normalize(&visible).into_owned();
    for _ in 0..2 {
        let folded = CaseMapper::new().fold_string(&text);
        text = DecomposingNormalizer::new_nfkd().normalize(&folded).into_owned();
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name for a CSV cell: an apostrophe goes wherever a spreadsheet could see a formula begin.
/// That includes after a semicolon, at which many locales split a line.
pub fn inert(name: &str) -> String {
    let guard = |part: &str| {
        let risky = fold(part).trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@']);
        if risky { format!("'{part}") } else { part.to_owned() }
    };
    name.split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_only_in_case_or_form_are_one() {
        for (one, other) in [
            ("Ada", "aDA"),
            ("Zoë", "ZOE\u{308}"),
            ("Straße", "STRASSE"),
            ("ＡＤＡ", "ada"),
            ("ΟΔΟΣ", "οδοσ"),
            ("℡", "tel"),
            ("A\u{200b}da", "Ada"),
            ("Ada\u{a0} L", "ada l"),
            ("Ada\u{2800}L\u{2800}", "ada l"),
            ("A\u{fff9}d\u{1d159}a\u{13430}", "ada"),
        ] {
            assert_eq!(fold(one), fold(other), "{one} and {other}");
        }
        assert_ne!(fold("Zoe"), fold("Zoë"));
    }

    #[test]
    fn a_name_is_one_visible_line() {
        for name in
            ["", "  ", "\u{200b}", "\u{3164}", "a\nb", "\ta", "\u{1b}[2J", "a\u{202e}b", "a\0"]
        {
            assert!(player(name).is_err(), "{name:?}");
        }
        assert!(player(&"x".repeat(65)).is_err());
        for name in ["<b>Ada</b>", "李白", "👩\u{200d}🚀", "O'Neil"] {
            assert_eq!(player(&format!(" {name} ")).unwrap(), name);
        }
    }

    #[test]
    fn no_name_becomes_a_formula() {
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "\u{200b}=1"] {
            assert_eq!(inert(name), format!("'{name}"));
        }
        assert_eq!(inert("a;=1"), "a;'=1");
        assert_eq!(inert("Jean-Luc; 2"), "Jean-Luc; 2");
    }
}
