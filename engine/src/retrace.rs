//! Playing a replay again to look at it, whether or not it is valid.

use crate::{AnySession, Games, JsonReplay, Played, Replay, Seed, Start, text::decode};

/// A game played again, with what each input did.
#[non_exhaustive]
pub struct Retraced {
    /// The game after the last step.
    pub session: Box<dyn AnySession>,
    /// One for each input that was made.
    pub steps: Vec<Played>,
    /// The name that the replay holds.
    pub player: Option<String>,
}

impl Games {
    /// Plays a replay in any of its forms, up to `most` inputs or the first that is illegal. Its
    /// claims are not checked. `None` if it cannot even be read and started.
    pub fn retrace(&self, replay: &[u8], most: usize) -> Option<Retraced> {
        let script = self.script(replay)?;
        let mut start = Start::new(script.game, Seed::from_text(&script.seed));
        (start.rules, start.mode) = (Some(script.rules), script.mode);
        start.position = script.position;
        let mut session = self.start(&start).ok()?;
        let inputs = script.inputs.iter().take(most);
        let steps = inputs.map_while(|input| session.apply(input.trim()).ok()).collect();
        Some(Retraced { session, steps, player: script.player })
    }

    fn script(&self, bytes: &[u8]) -> Option<JsonReplay> {
        if let Ok(replay) = Replay::from_bytes(bytes) {
            return self.spell_out(&replay);
        }
        let text = decode(bytes).ok()?;
        match text.find('{') {
            Some(start) => JsonReplay::read(text.get(start..=text.rfind('}')?)?).ok(),
            None => self.spell_out(&Replay::from_code(&text).ok()?),
        }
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
