//! Playing a JSON replay through, which makes its canonical binary form.

use crate::{Invalid, Reason, Verdict, Verified};
use playproof_engine::{Game, Illegal, JsonReplay, Move, Replay, Seed, Session, StartError};

pub(crate) fn verify<G: Game>(claim: &JsonReplay, mode: Option<&str>) -> Verdict {
    let seed = Seed::from_text(&claim.seed);
    let mut session =
        Session::<G>::new(mode, seed, claim.position.as_deref()).map_err(|error| match error {
            StartError::Unknown(unknown) => unknown.into(),
            other => unreadable_start(other),
        })?;

    let mut checkpoints = claim.checkpoints.as_ref().map(|list| list.iter().copied());
    for (number, text) in (1..).zip(&claim.inputs) {
        let asked = text.trim().parse::<Move<G::Input>>().map_err(Illegal::from);
        asked
            .and_then(|asked| session.apply(asked, &mut ()))
            .map_err(|cause| Invalid::illegal(number, text, &cause))?;
        if let Some(checkpoints) =
            checkpoints.as_mut().filter(|_| number % Replay::CHECKPOINT_EVERY == 0)
        {
            Invalid::check_checkpoint(number, checkpoints.next(), &session.position())?;
        }
    }
    if checkpoints.is_some_and(|left| left.len() > 0) {
        let message = format!("there are more checkpoints than {} inputs have", claim.inputs.len());
        return Err(Invalid::new(Reason::CheckpointMismatch, message));
    }

    Invalid::check_score(claim.score, session.score())?;
    let replay = session.replay_by(claim.player.as_deref().unwrap_or_default())?;
    let digest = data_encoding::HEXLOWER.encode(&replay.digest());
    if claim.digest.as_ref().is_some_and(|claimed| !claimed.eq_ignore_ascii_case(&digest)) {
        return Err(Invalid::wrong_digest());
    }
    Ok(Verified { replay, over: session.is_over(), won: session.won() })
}

pub(crate) fn unreadable_start(error: impl std::fmt::Display) -> Invalid {
    Invalid::malformed(format!("the start position cannot be read: {error}"))
}

/// The known name that differs from the typed one at most in letter case, or else the typed one.
pub(crate) fn respell(typed: &str, known: impl Iterator<Item = &'static str>) -> &str {
    let alike = known.filter(|name| name.eq_ignore_ascii_case(typed));
    alike.min_by_key(|&name| name != typed).unwrap_or(typed)
}
