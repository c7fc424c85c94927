//! What a swap does, in a player's words.
//!
//! Only its first step is sure, and whether a second follows. New gems can change all that comes later.

use super::{Gems, State, advice::Blanks, events::Event};
use crate::shared::{grid8, swap::Swap, words};

const COLOURS: [&str; 6] = ["red ", "orange ", "yellow ", "green ", "blue ", "purple "];

#[cold]
pub fn why(game: Gems, state: &State, swap: Swap) -> Option<String> {
    let mut events = Vec::new();
    game.resolve(state.board, swap, &mut Blanks, &mut events)?;
    let mut clears = events.iter().filter(|event| matches!(event, Event::Clear { .. }));
    let Event::Clear { cells, points, fired, earned, .. } = clears.next()? else { return None };

    let (board, set) = (
        state.board.swapped::<true>(swap),
        cells.iter().fold(0, |set, &cell| set | 1 << grid8::index(cell)),
    );
    let colour = (0..).zip(COLOURS).find(|&(colour, _)| set & !board.of_colour(colour) == 0);
    let (colour, place) = (colour.map_or("", |(_, name)| name), words::place(set));
    let mut deeds =
        vec![format!("clears {} {colour}gems {place} for {points} points", cells.len())];
    match fired.len() {
        0 => {}
        1 => deeds.push("fires a special gem".into()),
        fired => deeds.push(format!("fires {fired} special gems")),
    }
    deeds.extend(earned.iter().map(|gem| format!("makes a {}", name_of(&gem.piece))));
    deeds.extend(clears.next().map(|_| "sets off a cascade".into()));
    Some(deeds.join(", "))
}

/// By the last letter of a special gem's text.
fn name_of(gem: &str) -> &'static str {
    match gem.chars().last() {
        Some('h') => "row gem",
        Some('v') => "column gem",
        Some('x') => "bomb",
        _ => "colour gem",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use playproof_engine::{Game, Seed, Session};

    #[test]
    fn a_swap_is_told_by_its_gems_and_their_place() {
        let game = Gems::MODES[1].1;
        let why = why(game, &game.read("RRBRR/GYRYG/BOGOB").unwrap(), "c1-c2".parse().unwrap());
        assert_eq!(why.unwrap(), "clears 5 red gems in row 1 for 100 points, makes a colour gem");
    }

    #[test]
    fn the_real_draws_bear_out_every_reason() {
        for seed in 0..20 {
            let mut session =
                Session::<Gems>::deal(Some("special"), Seed::from_bytes([seed; 16])).unwrap();
            while let Some(&last) = session.legal(None).last() {
                for swap in session.legal(None) {
                    let (why, mut events) =
                        (why(*session.game(), session.state(), swap).unwrap(), Vec::new());
                    session.clone().apply(swap, &mut events).unwrap();
                    events.retain(|event| matches!(event, Event::Clear { .. }));
                    let Event::Clear { cells, points, .. } = &events[0] else { unreachable!() };
                    assert!(why.starts_with(&format!("clears {} ", cells.len())), "{why}");
                    assert!(why.contains(&format!(" for {points} points")), "{why}");
                    assert!(events.len() > 1 || !why.contains("cascade"), "{why}");
                }
                session.apply(last, &mut ()).unwrap();
            }
        }
    }
}
