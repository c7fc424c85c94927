//! No game allocates in `apply`. This is a binary of its own, since it replaces the allocator.

use playproof_engine::{Chance, Game, Input, Move, Registry, Run, Seed, Stream};

const MOVES: u32 = 5000;

struct Check;

impl Registry for Check {
    fn game<G: Game>(self) -> Self {
        for (mode, game) in G::MODES {
            let mut dice = Stream::imagined(mode.as_bytes()).dice(0);
            let deal = |number: u32| Run::new(game, Seed::from_text(&number.to_string()), None);
            let mut run = deal(0);
            for number in 1..MOVES {
                let mut inputs = Vec::new();
                game.inputs(run.state(), run.default_time(), |input| inputs.push(input));
                if inputs.is_empty() {
                    run = deal(number);
                    continue;
                }
                // Some tries are any input at all, so that bounces are met too.
                let any = G::Input::from_code(dice.below(1 << G::Input::BITS) as u16);
                let listed = inputs[dice.below(inputs.len() as u32) as usize];
                let input = any.filter(|_| number % 4 == 0).unwrap_or(listed);
                let mut is_legal = false;
                let counted = allocation_counter::measure(|| {
                    is_legal = run.play(Move::from(input), &mut ()).is_ok();
                });
                // The cause of a refusal is a new string.
                assert!(!is_legal || counted.count_total == 0, "{} {mode}: `{input}`", G::ID);
                assert!(is_legal || input != listed, "{} {mode}: `{input}` is listed", G::ID);
            }
        }
        self
    }
}

#[test]
fn no_accepted_or_bounced_input_allocates() {
    let boxed = allocation_counter::measure(|| drop(std::hint::black_box(Box::new(0))));
    assert_eq!(boxed.count_total, 1, "the allocator counts");
    let Check = playproof_games::all(Check);
}
