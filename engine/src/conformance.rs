//! The laws that every [`Game`] must keep, and a suite that tries them.
//!
//! In a test, `conformance::check::<MyGame>()` is the whole of it.

use crate::{
    Advice, Chance, Dice, Event, Game, Input, Millis, Move, Outcome, Parent, Replay, Seed, Session,
    Sight, Stream, Watched, limits, text::print_position,
};

/// Games dealt in each mode.
const GAMES: u32 = 6;

/// A law that a game broke, and a game that shows it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{law}\n  position: {position}\n  to get there again: playproof inspect {code}")]
pub struct Broken {
    law: String,
    position: String,
    code: String,
}

/// Plays random games in every mode, and checks every law at every position.
///
/// # Panics
/// At the first law broken, with the share code of a game that leads there.
pub fn check<G: Game>() {
    check_codes::<G>().unwrap_or_else(|law| panic!("`{}`: {law}", G::ID));
    for (mode, _) in G::MODES {
        for number in 0..GAMES {
            let seed = Seed::from_text(&format!("conformance-{number}"));
            let mut dice = Stream::imagined(&seed.bytes()).dice(0);
            let picks = std::iter::repeat_with(|| dice.below(1 << 16) as u16);
            let session = Session::<G>::deal(Some(mode), seed).expect("the game lists this mode");
            play(session, picks)
                .unwrap_or_else(|broken| panic!("`{}`, mode `{mode}`: {broken}", G::ID));
        }
    }
}

/// Plays on from a session until the game or the `picks` end, and checks every law on the way.
///
/// A pick chooses among the listed inputs; one in eight stands for any code, legal or not.
///
/// # Errors
/// The first law broken.
pub fn play<G: Game>(
    mut session: Session<G>,
    picks: impl IntoIterator<Item = u16>,
) -> Result<(), Broken> {
    play_on(&mut session, picks.into_iter()).map_err(|law| Broken {
        law,
        position: session.position(),
        code: session.replay().to_code(),
    })
}

type Law = Result<(), String>;

macro_rules! law {
    ($holds:expr, $($broken:tt)+) => {
        if !$holds {
            return Err(format!($($broken)+));
        }
    };
}

fn all_inputs<G: Game>() -> impl Iterator<Item = (u16, G::Input)> {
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
            !text.is_empty() && !text.contains([' ', '@', ',']),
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

fn play_on<G: Game>(session: &mut Session<G>, mut picks: impl Iterator<Item = u16>) -> Law {
    let typed = session.typed_start().is_some();
    let mut stream = Stream::new(G::ID, session.seed());
    let first = session.cursor();
    let mut states = vec![session.state().clone()];
    if !typed {
        let again = session.game().deal(&mut stream.dice(0));
        law!(&again == session.start(), "the same seed must deal the same game");
    }
    loop {
        let dice = stream.dice_at_turn(session.game().turn(session.state()));
        check_text(session.game(), session.state(), typed)?;
        let legal = check_inputs(session, &dice)?;
        check_advice(session.game(), session.state(), &legal, &dice)?;
        let Some(pick) = picks.next().filter(|_| !legal.is_empty()) else { break };
        law!(
            session.cursor() < limits::INPUTS,
            "games must end, but this one has {} inputs",
            limits::INPUTS
        );
        let any = G::Input::from_code((pick / 8) & (u16::MAX >> (16 - G::Input::BITS)))
            .filter(|_| pick % 8 == 0);
        let input = any.unwrap_or(legal[usize::from(pick / 8) % legal.len()]);
        // Some inputs are made at a time of their own.
        let earliest = session
            .game()
            .clock(session.state())
            .map_or(session.default_time(), |clock| clock.earliest);
        let at = (pick % 5 == 0).then(|| earliest.saturating_add(Millis::from(pick % 4000)));
        if check_move(session, Move { input, at })? {
            states.push(session.state().clone());
        }
    }
    check_history(session, first, &states)
}

/// Play from a typed start may pass the limits of reading, such as the highest score.
fn check_text<G: Game>(game: &G, state: &G::State, typed: bool) -> Law {
    let text = print_position(game, state);
    law!(!text.contains(['\n', '\r']), "a position prints as one line");
    match game.read(&text) {
        Ok(read) => {
            law!(&read == state, "a position must read back as itself: does it hold hidden state?")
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
    let mut accepted = 0;
    for (_, input) in all_inputs::<G>() {
        let (mut after, mut chance, mut events) =
            (state.clone(), Watched::new(dice.clone()), Vec::new());
        let outcome = game.apply(&mut after, input, at, &mut chance, &mut events);
        let canonical = game.canonical(state, input);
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
                    "`{input}` must do the same each time, in any spelling, with or without a listener"
                );
                accepted += usize::from(canonical == input);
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
    law!(accepted == legal.len(), "every listed input must be accepted, canonical and listed once");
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
        let mut children = Vec::new();
        advice.children(game, Parent::new(game, state, advice.rate(game, state), dice), |child| {
            children.push(child)
        });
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

/// Makes an input, and tells whether it was recorded.
fn check_move<G: Game>(session: &mut Session<G>, asked: Move<G::Input>) -> Result<bool, String> {
    let mut events = Vec::new();
    let recorded = session.apply(asked, &mut events).is_ok();
    for event in &events {
        let json = serde_json::to_value(event)
            .map_err(|error| format!("events must have a JSON form, but: {error}"))?;
        law!(json["type"].is_string(), "an event is an object with a `type`, but {json} is not");
    }
    Ok(recorded)
}

/// `states` are the positions of live play, from the one after `first` inputs on.
fn check_history<G: Game>(session: &mut Session<G>, first: usize, states: &[G::State]) -> Law {
    let steps = session.steps().to_vec();
    let mut again =
        Session::<G>::new(Some(session.mode()), session.seed(), session.typed_start().as_deref())
            .map_err(|error| format!("a typed start must read back as printed, but: {error}"))?;
    for (index, step) in steps.iter().enumerate() {
        let same = again.apply(step.made, &mut ()).as_ref() == Ok(step);
        let live = (index + 1).checked_sub(first).map(|index| &states[index]);
        law!(
            same && live.is_none_or(|live| live == again.state()),
            "the same seed and inputs must give the same game, but input {} does not",
            index + 1
        );
    }
    let replay = session.replay();
    law!(
        Replay::from_code(&replay.to_code()).as_ref() == Ok(&replay),
        "a replay must read back from its code"
    );
    let resumed = Session::<G>::resume(&replay)
        .map_err(|error| format!("a replay must play again, but: {error}"))?;
    law!(
        resumed.state() == session.state() && resumed.replay() == replay,
        "a replay must lead where live play did"
    );
    for index in [states.len() / 2, 0, states.len() / 3, states.len() - 1] {
        session.seek(first + index);
        law!(
            session.state() == &states[index],
            "seeking must agree with live play, but at input {} it does not",
            first + index
        );
    }
    Ok(())
}
