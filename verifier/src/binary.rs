//! Playing a binary replay through. This is the verifier's inner loop.

use crate::{Invalid, Reason, Verdict, Verified};
use multiversion::multiversion;
use playproof_engine::{Game, Input, Move, Replay, Run, text::print_position};

// Only inlined code gains the instructions that are picked here, at run time.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn verify<G: Game>(replay: Replay, mode: usize) -> Verdict {
    let game = &G::MODES[mode].1;
    if replay.bits() != G::Input::BITS {
        let message =
            format!("an input of `{}` takes {} bits, not {}", G::ID, G::Input::BITS, replay.bits());
        return Err(Invalid::malformed(message));
    }
    let typed = replay.position().map(|text| read_start(game, text)).transpose()?;
    let mut run = Run::new(game, replay.seed(), typed);

    let mut text = String::with_capacity(256);
    let mut checkpoints = replay.checkpoints();
    let mut needs_times = false;
    // `enumerate` would not be inlined here, which shows in a profile.
    let mut codes = replay.codes();
    for number in 1.. {
        let Some((code, at)) = codes.next() else { break };
        let Some(input) = G::Input::from_code(code) else {
            let message = format!("input {number} is illegal: no input has the code {code}");
            return Err(Invalid::at_input(Reason::IllegalInput, number, message));
        };
        let asked = Move { input, at };
        let made = match run.play(asked, &mut ()) {
            Ok(step) => step.made,
            Err(cause) => return Err(Invalid::illegal(number, &asked, &cause)),
        };
        if made.input != input {
            let message = format!(
                "input {number} is `{input}`, but its canonical spelling is `{}`",
                made.input
            );
            return Err(Invalid::at_input(Reason::Malformed, number, message));
        }
        needs_times |= made.at.is_some();
        if number % Replay::CHECKPOINT_EVERY == 0 {
            text.clear();
            game.print(run.state(), &mut text);
            Invalid::check_checkpoint(number, checkpoints.next(), &text)?;
        }
    }
    drop((codes, checkpoints));
    if replay.has_times() && !needs_times {
        return Err(Invalid::malformed("times are recorded, but none differs from its default"));
    }

    Invalid::check_score(replay.score(), game.score(run.state()))?;
    text.clear();
    game.print(run.state(), &mut text);
    if replay.digest_for(&text) != replay.digest() {
        return Err(Invalid::wrong_digest());
    }
    Ok(Verified { over: game.is_over(run.state()), won: game.won(run.state()), replay })
}

fn read_start<G: Game>(game: &G, text: &str) -> Result<G::State, Invalid> {
    let state = game.read(text).map_err(crate::json::unreadable_start)?;
    if print_position(game, &state) != text {
        return Err(Invalid::malformed("the start position is not spelled as it is printed"));
    }
    Ok(state)
}
