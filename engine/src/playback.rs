//! Playing a replay back to look at it, whether or not it is valid.

use crate::{AnySession, Claim, Games, JsonReplay, Played, Replay, Seed, Start};

/// A game played again, with what each input did.
#[non_exhaustive]
pub struct Playback {
    /// The game after the last step.
    pub session: Box<dyn AnySession>,
    /// One for each input that was made.
    pub steps: Vec<Played>,
    /// The name that the replay holds.
    pub player: Option<String>,
}

impl Games {
    /// Plays up to `most` inputs of a replay, and stops before one that is illegal. Its score and
    /// hashes are not checked. `None` if it cannot even be started.
    pub fn play_back(&self, claim: &Claim, most: usize) -> Option<Playback> {
        let script = match claim {
            Claim::Binary(replay) => &self.spell_out(replay)?,
            Claim::Json(replay) => &**replay,
        };
        let mut start = Start::new(&script.game, Seed::from_text(&script.seed));
        (start.rules, start.mode) = (Some(script.rules), script.mode.clone());
        start.position = script.position.clone();
        let mut session = self.start(&start).ok()?;
        let inputs = script.inputs.iter().take(most);
        let steps = inputs.map_while(|input| session.apply(input.trim()).ok()).collect();
        Some(Playback { session, steps, player: script.player.clone() })
    }

    /// A binary replay with its inputs as text, up to the first code that is no input.
    fn spell_out(&self, replay: &Replay) -> Option<JsonReplay> {
        let spell = self.speller(replay)?;
        let inputs = replay.codes().map_while(|(code, at)| {
            spell(code).map(|input| at.map_or_else(|| input.clone(), |at| format!("{input}@{at}")))
        });
        Some(JsonReplay::of(replay, inputs.collect()))
    }
}
