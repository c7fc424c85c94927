//! The laws that hold at every position.

use super::{IMPURE, Law, law, names::all_inputs, observation};
use crate::{
    Advice, Dice, Event, Game, Input, Outcome, Parent, Session, Sight, Stream, Watched,
    text::print_position,
};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Checks the position at the cursor, and gives the inputs that it lists.
pub fn check<G: Game>(session: &Session<G>, stream: &mut Stream) -> Result<Vec<G::Input>, String> {
    let (game, state) = (session.game(), session.state());
    let dice = stream.dice_at_turn(game.turn(state));
    check_text(game, state, session.typed_start().is_some())?;
    let legal = check_inputs(session, &dice)?;
    check_advice(game, state, &legal, &dice)?;
    observation::check(game, state, dice)?;
    Ok(legal)
}

/// Play from a typed start may pass the limits of reading, such as the highest score.
fn check_text<G: Game>(game: &G, state: &G::State, typed: bool) -> Law {
    let text = print_position(game, state);
    law!(!text.contains(['\n', '\r']), "a position prints as one line");
    let again = print_position(game, state);
    law!(
        again == text,
        "a position must print the same each time, but it also gave `{again}`. {IMPURE}"
    );
    match game.read(&text) {
        Ok(read) => {
            law!(
                &read == state,
                "a position must read back as itself. Does the state hold something that `print` or `read` leaves out?"
            );
            let hasher = BuildHasherDefault::<DefaultHasher>::default();
            law!(hasher.hash_one(&read) == hasher.hash_one(state), "equal states must hash alike");
        }
        Err(error) => law!(typed, "a position must read back as printed, but: {error}"),
    }
    Ok(())
}

/// Tries every input there is, and gives those that are listed.
fn check_inputs<G: Game>(session: &Session<G>, dice: &Dice) -> Result<Vec<G::Input>, String> {
    let (game, state, at) = (session.game(), session.state(), session.default_time());
    let legal = session.legal(None);
    law!(legal.is_empty() == game.is_over(state), "a game is over exactly when it lists no input");
    law!(
        session.legal(None) == legal,
        "a position must list the same inputs, in the same order, each time. {IMPURE}"
    );
    law!(
        game.is_over(state) || game.won(state).is_none(),
        "a game is neither won nor lost before it is over"
    );
    for (index, input) in legal.iter().enumerate() {
        let code = input.code();
        law!(
            u32::from(code) < 1 << G::Input::BITS && G::Input::from_code(code) == Some(*input),
            "an input's code must fit in BITS and read back, but that of `{input}`, {code}, does not"
        );
        law!(
            !legal[..index].contains(input),
            "an input is listed once, but `{input}` is there twice"
        );
    }
    for (_, input) in all_inputs::<G>() {
        let (mut after, mut chance, mut events) =
            (state.clone(), Watched::new(dice.clone()), Vec::new());
        let outcome = game.apply(&mut after, input, at, &mut chance, &mut events);
        let canonical = game.canonical(state, input);
        law!(
            !legal.contains(&input) || outcome == Ok(Outcome::Accepted),
            "listed inputs must be accepted, but `{input}` is not"
        );
        law!(
            !legal.contains(&input) || canonical == input,
            "listed inputs must be canonical, but `{input}` stands for `{canonical}`"
        );
        match outcome {
            Ok(Outcome::Accepted) => {
                law!(
                    legal.contains(&canonical),
                    "accepted inputs must be listed, but `{canonical}` is not"
                );
                law!(
                    game.turn(&after) == game.turn(state) + 1,
                    "`{input}` is accepted, so it must add 1 to the turn"
                );
                law!(
                    G::DRAWS_IN_PLAY || !chance.drew(),
                    "`{input}` draws, though DRAWS_IN_PLAY is false"
                );
                let mut unheard = state.clone();
                let again = game.apply(&mut unheard, canonical, at, &mut dice.clone(), &mut ());
                law!(
                    again == outcome && unheard == after,
                    "`{input}` must do the same each time, in any spelling, with or without a listener. {IMPURE}"
                );
            }
            Ok(Outcome::Bounced) => {
                law!(
                    !game.is_over(state),
                    "every input is illegal once the game is over, but `{input}` bounces"
                );
                law!(
                    game.turn(&after) == game.turn(state) && !chance.drew(),
                    "`{input}` bounces, so it must keep the turn and draw nothing"
                );
            }
            Err(_) => law!(
                &after == state && !chance.drew() && events.is_empty(),
                "`{input}` is illegal, so it must change, draw and report nothing"
            ),
        }
        let points: i64 = events.iter().map(Event::points).sum();
        let gain = game.score(&after) - game.score(state);
        law!(
            points == gain,
            "events must add up to the score, but those of `{input}` give {points}, not {gain}"
        );
    }
    if let Some(clock) = game.clock(state).filter(|_| !legal.is_empty()) {
        law!(
            clock.earliest <= clock.default.min(clock.deadline),
            "no time of a clock is before its earliest"
        );
        let mut closed = state.clone();
        let outcome =
            game.apply(&mut closed, clock.closing, clock.deadline, &mut dice.clone(), &mut ());
        law!(
            outcome == Ok(Outcome::Accepted) && game.is_over(&closed),
            "the closing input must end the game at the deadline"
        );
    }
    Ok(legal)
}

fn check_advice<G: Game>(game: &G, state: &G::State, legal: &[G::Input], dice: &Dice) -> Law {
    if legal.is_empty() {
        return Ok(());
    }
    for sight in [Sight::Future, Sight::Fair] {
        let plans = G::Advice::plans(game, state, sight);
        let advice = plans.first().ok_or("advice must have a plan")?;
        let list = || {
            let (parent, mut children) =
                (Parent::new(game, state, advice.rate(game, state), dice), Vec::new());
            advice.children(game, parent, |child| children.push(child));
            children
        };
        let children = list();
        law!(
            sight == Sight::Fair || list() == children,
            "advice must rate a position the same each time. {IMPURE}"
        );
        law!(!children.is_empty(), "advice must give a child of any position that is not over");
        for child in children {
            let input = child.input;
            law!(legal.contains(&input), "advice must give listed inputs, but `{input}` is not");
            law!(
                child.layer > advice.layer(game, state),
                "the layer must rise, but after `{input}` it does not"
            );
        }
    }
    Ok(())
}
