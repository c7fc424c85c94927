//! The laws that hold apart from any position: of names, and of inputs' codes and text.

use super::{Law, law};
use crate::{Game, Input, limits};

pub fn check<G: Game>() -> Law {
    law!(G::RULES >= 1, "rules versions count from 1");
    law!(!G::MODES.is_empty(), "a game has at least one mode");
    check_name(G::ID)?;
    for (index, (mode, _)) in G::MODES.iter().enumerate() {
        check_name(mode)?;
        law!(
            G::MODES[..index].iter().all(|(earlier, _)| earlier != mode),
            "each mode has a name of its own, but two are `{mode}`"
        );
    }
    check_codes::<G>()
}

fn check_name(name: &str) -> Law {
    let is_plain = name.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'));
    law!(
        is_plain && (1..=limits::NAME_BYTES).contains(&name.len()),
        "a game's id and its modes' names are made of a to z, digits, `-` and `_`, but `{name}` is not"
    );
    Ok(())
}

pub fn all_inputs<G: Game>() -> impl Iterator<Item = (u16, G::Input)> {
    let codes = 0..=(u16::MAX >> (16 - G::Input::BITS));
    codes.filter_map(|code| Some((code, G::Input::from_code(code)?)))
}

fn check_codes<G: Game>() -> Law {
    law!((1..=16).contains(&G::Input::BITS), "an input takes 1 to 16 bits");
    for (code, input) in all_inputs::<G>() {
        let text = input.to_string();
        law!(
            input.code() == code,
            "codes must read back, but code {code} gives `{text}`, whose code is {}",
            input.code()
        );
        law!(
            !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || "@,".contains(c)),
            "an input is one word, but `{text}` is not"
        );
        for spelling in [text.clone(), text.to_uppercase(), text.to_lowercase()] {
            law!(
                spelling.parse() == Ok(input),
                "inputs must read back in any letter case, but `{spelling}` does not"
            );
        }
    }
    Ok(())
}
