//! Lines of typed text, without what editors, mail programs and keyboards add to them.

use playproof_engine::{TextError, text::split_lines};
use std::borrow::Cow;

/// A line that says something: in plain characters, trimmed, and without its comment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedLine {
    /// Its number in the text, from 1.
    pub number: usize,
    /// What it says.
    pub text: String,
}

/// The lines of a text, whichever way they end.
///
/// A comment runs from a lone `#` to the end of its line; `##` may be a piece. Blank lines, ruled
/// lines, code fences, and a spreadsheet's empty rows and `sep=` line are left out.
pub fn lines(text: &str) -> impl Iterator<Item = TypedLine> + '_ {
    (1..).zip(split_lines(text)).filter_map(|(number, line)| {
        let line = clean(line).replace('\t', " ");
        let text = without_comment(&line).trim();
        let is_empty = text.chars().all(|c| " ,;\"".contains(c));
        (!is_empty && !is_ruled(text)).then(|| TypedLine { number, text: text.to_owned() })
    })
}

/// The rows of a table, each with its line, from 1. A Markdown table's outer bars are left out.
pub(super) fn records(
    text: &str,
    delimiter: char,
    quoting: bool,
) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut table = csv::ReaderBuilder::new();
    table.has_headers(false).flexible(true).trim(csv::Trim::All).quoting(quoting);
    let table = table.delimiter(delimiter as u8).from_reader(text.as_bytes());
    table.into_records().flatten().map(move |record| {
        // A record's position is before the blank lines that lead to it.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte()));
        let blank = text[byte as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        let cells = match &record.iter().collect::<Vec<_>>()[..] {
            ["", cells @ .., ""] if delimiter == '|' && !cells.is_empty() => cells.to_vec(),
            cells => cells.to_vec(),
        };
        (line as usize + blank, cells.into_iter().map(String::from).collect())
    })
}

/// An error, with the way out if it is about a line that was meant as a title.
pub(super) fn or_title(error: &TextError, line: usize) -> TextError {
    if error.line().is_some_and(|blamed| blamed != line) {
        return error.clone();
    }
    let message = format!("{}; if line {line} is a title, begin it with `#`", error.message());
    TextError::new(message).on_line(error.line())
}

/// What a spreadsheet shows in a broken cell. As a comment, it would silently take a row with it.
const BROKEN_CELLS: [&str; 7] =
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

pub(super) fn without_comment(line: &str) -> &str {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_heading = first_word.len() > 2 && first_word.bytes().all(|byte| byte == b'#');
    if is_heading || first_word.starts_with("//") {
        return "";
    }
    let is_lone = |&at: &usize| !line[..at].ends_with('#') && !line[at + 1..].starts_with('#');
    let is_broken = |at: usize| BROKEN_CELLS.iter().any(|cell| line[at..].starts_with(cell));
    // `#,a,b` is a table's header.
    let is_corner = |at: usize| at == 0 && line[1..].starts_with([',', ';']);
    let mut signs = line.match_indices('#').map(|(at, _)| at);
    signs
        .find(|at| is_lone(at) && !is_broken(*at) && !is_corner(*at))
        .map_or(line, |at| &line[..at])
}

/// Whether a line is a rule, a code fence, or a spreadsheet's note of its separator.
pub(super) fn is_ruled(line: &str) -> bool {
    let names_separator = line.trim_matches('"').strip_prefix("sep=").is_some_and(|s| s.len() < 2);
    let is_rule = line.len() > 2
        && line.contains(['-', '=', '_'])
        && line.chars().all(|c| " \t,;\"-=_+|:".contains(c));
    is_rule || line.starts_with("```") || names_separator
}

/// One line as it would be typed in ASCII.
///
/// Every kind of space but a tab, and every dash and quotation mark becomes the plain one, as do full-width letters.
/// Invisible characters and a terminal's colour codes are dropped.
pub(super) fn clean(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| matches!(byte, b'\t' | b' '..=b'~')) {
        return line.into();
    }
    let mut out = String::with_capacity(line.len());
    let mut rest = line.chars();
    while let Some(c) = rest.next() {
        match c {
            '\x1b' if let Some(after) = after_colour_code(rest.as_str()) => rest = after.chars(),
            // DOS's end of file, the soft hyphen, zero widths and marks of direction.
            '\x1a' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {}
            '\u{2060}'..='\u{2069}' | '\u{feff}' => {}
            '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' => out.push('-'),
            '‘' | '’' | '‚' => out.push('\''),
            '“' | '”' | '„' | '«' | '»' => out.push('"'),
            '…' => out.push_str("..."),
            '、' => out.push(','),
            '！'..='～' => out.extend(char::from_u32(u32::from(c) - 0xfee0)),
            _ if c.is_whitespace() && c != '\t' => out.push(' '),
            _ => out.push(c),
        }
    }
    out.into()
}

fn after_colour_code(text: &str) -> Option<&str> {
    let is_parameter = |c: char| c.is_ascii_digit() || c == ';';
    text.strip_prefix('[')?.trim_start_matches(is_parameter).strip_prefix('m')
}

/// Takes out the spaces on both sides of each `mark`: `turn = 3`, `a1 - b1`.
pub(super) fn close_up(line: &str, mark: &str) -> String {
    let mut parts: Vec<&str> = line.split(mark).collect();
    for after in 1..parts.len() {
        (parts[after - 1], parts[after]) = (parts[after - 1].trim_end(), parts[after].trim_start());
    }
    parts.join(mark)
}

/// Whether text has enough letters in a row to be a word of some language.
pub(super) fn has_word(text: &str, least_bytes: usize) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|letters| letters.len() >= least_bytes)
}

/// Whether text is a date such as `2031-05-17`. With `/` or `.` it could be rows of digits.
pub(super) fn is_date(text: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()).then_some(part.len());
    text.trim_matches([' ', '\t', ',', ';', '"']).split('-').map(digits).eq([4, 2, 2].map(Some))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        lines(text).map(|line| format!("{}:{}", line.number, line.text)).collect()
    }

    #[test]
    fn every_line_ending_counts_once() {
        assert_eq!(read("a\r\nb\rc\n\nd\u{2028}e"), ["1:a", "2:b", "3:c", "5:d", "6:e"]);
    }

    #[test]
    fn only_a_lone_hash_begins_a_comment() {
        assert_eq!(read("##A1#top\n## A1 # ##\n#x\n### Heading"), ["1:##A1", "2:## A1"]);
    }

    #[test]
    fn rules_and_fences_are_left_out_but_rows_of_dots_are_not() {
        assert_eq!(read("sep=;\n```text\n|---|:-:|\n\"\";\"\"\n...\n***"), ["5:...", "6:***"]);
    }

    #[test]
    fn typography_becomes_ascii() {
        assert_eq!(clean("“a1–b1”\u{a0}ｃ４\u{200b}\t\x1b[1;31m…\x1b[0m"), "\"a1-b1\" c4\t...");
    }
}
