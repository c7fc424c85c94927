//! The laws of the numeric view: it has one layout, and hides nothing that bears on play.

use super::{Law, law};
use crate::{Chance, Dice, Game, Layout, Millis, limits, text::print_position};

/// Sets a position beside those whose text is nearly the same. That takes whole games, so it is done
/// only at turns 0, 1, 2, 4, 8 and so on.
pub fn check<G: Game>(game: &G, state: &G::State, mut dice: Dice) -> Law {
    if game.turn(state).count_ones() > 1 {
        return Ok(());
    }
    let describe = |state| Layout::written(game, state).map_err(|error| error.to_string());
    let layout = describe(state)?;
    law!(
        layout == describe(&game.deal(&mut dice))?,
        "`observe` must write the same planes and numbers for every position of a mode"
    );
    if layout.size == 0 {
        return Ok(());
    }
    let observe = |state: &G::State| {
        let mut bytes = vec![0; layout.size];
        layout.write(game, state, &mut bytes, &mut String::new()).map(|()| bytes)
    };
    let seen = observe(state);
    law!(seen.iter().flatten().all(|&byte| byte <= 1), "a plane's cells must be 0 or 1");
    for text in variations(&print_position(game, state), &mut dice) {
        let Ok(other) = game.read(&text) else { continue };
        if &other != state && observe(&other) == seen {
            law!(
                play_alike(game, [state.clone(), other], dice.clone()),
                "positions that differ in play must have different observations, but `{text}` has \
                 the same as this one. Does `observe` leave something out?"
            );
        }
    }
    Ok(())
}

/// The text with each character changed to another of its own, and with each field's number changed.
fn variations(text: &str, dice: &mut Dice) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let with = |at: usize, bytes: usize, new: String| {
        [&text[..at], &new[..], &text[at + bytes..]].concat()
    };
    let mut texts = Vec::new();
    for (at, old) in text.char_indices() {
        let new = characters[dice.below(characters.len() as u32) as usize];
        texts.push(with(at, old.len_utf8(), new.into()));
    }
    for (sign, _) in text.match_indices('=') {
        let value = text[sign + 1..].split(' ').next().unwrap_or_default();
        let Ok(number) = value.parse::<i64>() else { continue };
        for change in [-1, 1, 100, 10_000] {
            texts.push(with(sign + 1, value.len(), number.saturating_add(change).to_string()));
        }
    }
    texts
}

/// Whether both list the same inputs, gain the same and end alike, in one random game under the same draws.
fn play_alike<G: Game>(game: &G, mut states: [G::State; 2], mut dice: Dice) -> bool {
    let time = |state: &G::State| -> Millis { game.clock(state).map_or(0, |clock| clock.default) };
    for _ in 0..limits::INPUTS {
        let [one, other] = states.each_ref().map(|state| {
            let mut legal = Vec::new();
            game.inputs(state, time(state), |input| legal.push(input));
            (legal, game.won(state))
        });
        let Some(&input) = one.0.get(dice.below(one.0.len() as u32) as usize) else {
            return one == other;
        };
        let mut draws = [dice.clone(), dice];
        let [gain, other_gain] = [0, 1].map(|which| {
            let state = &mut states[which];
            let (before, at) = (game.score(state), time(state));
            let outcome = game.apply(state, input, at, &mut draws[which], &mut ());
            (outcome, game.score(state) - before)
        });
        if one != other || gain != other_gain {
            return false;
        }
        [dice, _] = draws;
    }
    true
}
