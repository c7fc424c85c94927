//! A game that can be ranked, and what tells a copy or a contest's position.

use crate::error::{Error, Result};
use data_encoding::HEXLOWER;
use playproof_engine::{AnySession, Games, Replay};
use playproof_verifier::Verified;

/// A game that can be ranked. It is made from a [`Verified`] and from nothing else.
pub struct Entry {
    verified: Verified,
    likeness: String,
}

impl Entry {
    pub fn new(verified: Verified, games: &Games) -> Result<Self> {
        Ok(Self { likeness: likeness(verified.replay(), games)?, verified })
    }

    pub fn verified(&self) -> &Verified {
        &self.verified
    }

    pub fn replay(&self) -> &Replay {
        self.verified.replay()
    }

    pub fn is_finished(&self) -> bool {
        self.verified.is_over()
    }

    /// The replay's identity, which is the same in all its forms.
    pub fn digest(&self) -> String {
        HEXLOWER.encode(&self.replay().digest())
    }

    /// The same for games of the same seed and accepted inputs, whatever their bounces, times and names.
    pub fn likeness(&self) -> &str {
        &self.likeness
    }
}

/// Goes back to a game's start, and gives the number of its inputs that were accepted.
pub fn rewind(session: &mut dyn AnySession) -> usize {
    let last_turn = session.turn();
    session.seek(0);
    (last_turn - session.turn()) as usize
}

fn likeness(replay: &Replay, games: &Games) -> Result<String> {
    let mut session = games.resume(replay).map_err(Error::failed)?;
    let bounces = rewind(&mut *session) != replay.codes().len();
    let mut bytes = replay.seed().bytes().to_vec();
    for (index, (code, _)) in replay.codes().enumerate() {
        let turn = session.turn();
        if bounces {
            session.seek(index + 1);
        }
        if !bounces || session.turn() != turn {
            bytes.extend(code.to_le_bytes());
        }
    }
    Ok(short_hash(&bytes))
}

/// A hash of a position's pieces without its fields, so that another `score=` does not hide it.
pub fn board_of(game: &str, position: &str) -> String {
    let pieces: String = position.split(' ').filter(|word| !word.contains('=')).collect();
    short_hash(format!("{game} {}", if pieces.is_empty() { position } else { &pieces }).as_bytes())
}

fn short_hash(bytes: &[u8]) -> String {
    HEXLOWER.encode(&blake3::hash(bytes).as_bytes()[..16])
}
