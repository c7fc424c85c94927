//! Taking a person's names out of what an organiser has written.

use super::names::{GAPS, fold};
use std::{cmp::Reverse, collections::HashMap, ops::Range};

/// What keyboards put in place of `'`, unasked.
const APOSTROPHES: [char; 3] = ['‘', '’', 'ʼ'];

/// All that one person has been called.
pub struct Redactor {
    folded: Vec<String>,
}

impl Redactor {
    /// A name such as `Byron, Ada` also stands for `Ada Byron`.
    pub fn new(names: &[String]) -> Self {
        let as_said = names.iter().filter_map(|name| name.split_once(", "));
        let as_said = as_said.map(|(family, given)| format!("{given} {family}"));
        let all = names.iter().cloned().chain(as_said);
        Self { folded: all.map(|name| fold_in_place(&name).0.trim().to_owned()).collect() }
    }

    /// The text with `[erased]` wherever it has a name, in any case or form, other than inside a longer word.
    pub fn redact(&self, text: &str) -> String {
        let (folded, offsets) = fold_in_place(text);
        let in_text = |(start, name): (usize, &str)| {
            let (before, after) = (&folded[..start], &folded[start + name.len()..]);
            let stands_alone = !before.ends_with(joins_a_word) && !after.starts_with(joins_a_word);
            stands_alone.then_some(*offsets.get(&start)?..*offsets.get(&(start + name.len()))?)
        };
        // `match_indices` would miss one that overlaps another, as in `Ali Li Li`.
        let starts = folded.char_indices().map(|(start, _)| start);
        let tries = starts.flat_map(|start| self.folded.iter().map(move |name| (start, &**name)));
        let found = tries.filter(|&(start, name)| folded[start..].starts_with(name));
        let mut found: Vec<Range<usize>> = found.filter_map(in_text).collect();
        // One name may be a part of another, or overlap it.
        found.sort_by_key(|place| (place.start, Reverse(place.end)));
        let (mut redacted, mut copied) = (String::new(), 0);
        for place in found {
            if place.start >= copied {
                redacted.extend([&text[copied..place.start], "[erased]"]);
            }
            copied = copied.max(place.end);
        }
        redacted + &text[copied..]
    }
}

/// Scripts that have letter case set a name apart from the words around it. Others write no spaces, or
/// join particles to it, so there a name is taken out wherever it stands.
fn joins_a_word(c: char) -> bool {
    let is_accent = ('\u{300}'..='\u{36f}').contains(&c);
    c.is_lowercase() || c.is_uppercase() || c.is_ascii_digit() || is_accent
}

/// Folds a text character by character. Also gives, for each offset at which one of them begins, and
/// for the end, that offset in the text.
fn fold_in_place(text: &str) -> (String, HashMap<usize, usize>) {
    let (mut folded, mut offsets) = (String::new(), HashMap::new());
    for (at, c) in text.char_indices() {
        offsets.insert(folded.len(), at);
        if APOSTROPHES.contains(&c) {
            folded.push('\'');
        } else if !c.is_whitespace() && !GAPS.contains(&c) {
            folded += &fold(c.encode_utf8(&mut [0; 4]));
        } else if !folded.ends_with(' ') {
            folded.push(' ');
        }
    }
    offsets.insert(folded.len(), text.len());
    (folded, offsets)
}

#[cfg(test)]
mod tests {
    use super::Redactor;

    #[test]
    fn a_name_is_redacted_in_any_form_and_the_other_words_stay() {
        for (text, names, left) in [
            ("Like ZOE\u{308}'s, said zoë", "Zoë", "Like [erased]'s, said [erased]"),
            ("STRASSE  Ｂo helped", "Straße Bo", "[erased] helped"),
            ("他抄了李白的", "李白", "他抄了[erased]的"),
            ("Will was willing", "will", "[erased] was willing"),
            ("Zoë and Zoey", "Zoe", "Zoë and Zoey"),
            ("Иванова и Иван на диване", "Иван", "Иванова и [erased] на диване"),
            ("Ana, mañana", "Ana", "[erased], mañana"),
            ("O’Neil and O'Neil", "O'Neil", "[erased] and [erased]"),
            ("By Ali Li Li", "Li Li", "By Ali [erased]"),
            ("From Ada Byron", "Byron, Ada", "From [erased]"),
            ("Ada Byron King, or Ada", "Ada|Ada Byron|Byron King|erased", "[erased], or [erased]"),
        ] {
            let names: Vec<_> = names.split('|').map(String::from).collect();
            assert_eq!(Redactor::new(&names).redact(text), left);
        }
    }
}
