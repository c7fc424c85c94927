//! A replay's verdict, and its game as far as any fault.

use crate::{Catalogs, PracticeView};
use playproof_engine::{AnySession, Claim};
use playproof_verifier::{Invalid, Verdict, Verified};
use serde::Serialize;

/// A verdict as JSON: `valid` tells which of the two it is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Verdict))]
#[serde(untagged)]
pub enum Judgement {
    /// The replay is true.
    Valid(Verified),
    /// Why it is not.
    Invalid(Invalid),
}

impl From<Verdict> for Judgement {
    fn from(verdict: Verdict) -> Self {
        verdict.map_or_else(Self::Invalid, Self::Valid)
    }
}

/// A replay, input by input.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Inspection {
    /// Whether it is valid.
    pub verdict: Judgement,
    /// The game, as far as any fault. Null if it cannot be started.
    pub played: Option<PracticeView>,
    /// The same game, for a front end that draws its boards.
    #[serde(skip)]
    pub session: Option<Box<dyn AnySession>>,
    /// The name that the replay holds, valid or not.
    #[serde(skip)]
    pub player: Option<String>,
}

impl Catalogs {
    /// Verifies a replay in any of its forms, and tells up to `most` of its inputs.
    pub fn inspect(&self, bytes: &[u8], most: usize) -> Inspection {
        let claim = self.verifier.read_bytes(bytes);
        let verdict = claim.clone().and_then(|claim| self.verifier.verify_claim(claim));
        let (claim, last) = match &verdict {
            Ok(valid) => (Some(Claim::Binary(valid.replay().clone())), most),
            Err(invalid) => (claim.ok(), invalid.at.unwrap_or(most).min(most)),
        };
        let Some(game) = claim.and_then(|claim| self.games.play_back(&claim, last)) else {
            return Inspection {
                verdict: verdict.into(),
                played: None,
                session: None,
                player: None,
            };
        };
        let told =
            verdict.as_ref().map_or_else(|_| game.session.replay(), |it| it.replay().clone());
        Inspection {
            verdict: verdict.into(),
            played: Some(PracticeView::new(&*game.session, game.steps, &told)),
            session: Some(game.session),
            player: game.player,
        }
    }
}
