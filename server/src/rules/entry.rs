//! A game that can be ranked, and what tells a copy or a contest's position.

use crate::error::{Error, Result};
use data_encoding::HEXLOWER;
use playproof_engine::{AnySession, Games, Replay};
use playproof_verifier::Verified;

/// The most inputs of a contest's game that may bounce.
pub const MOST_BOUNCES: usize = 5000;

/// A game that can be ranked. It is made from a [`Verified`] and from nothing else.
pub struct Entry {
    verified: Verified,
    bounces: usize,
    fingerprints: Vec<String>,
}

impl Entry {
    pub fn new(verified: Verified, games: &Games) -> Result<Self> {
        let replay = verified.replay();
        let mut session = games.resume(replay).map_err(Error::failed)?;
        let moves = Moves::of(&mut *session, replay);
        let bounces = replay.codes().len() - moves.codes.len();
        Ok(Self { bounces, fingerprints: moves.fingerprints(&*session), verified })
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

    pub fn bounces(&self) -> usize {
        self.bounces
    }

    /// Games that share one of these are taken for one line of play, whatever their bounces, times
    /// and names, and the order of their moves.
    pub fn fingerprints(&self) -> &[String] {
        &self.fingerprints
    }
}

/// How many of the inputs before the cursor bounced.
pub fn bounces(session: &mut dyn AnySession) -> usize {
    let (inputs, last_turn) = (session.cursor(), session.turn());
    session.seek(0);
    let accepted = last_turn - session.turn();
    session.seek(inputs);
    inputs - accepted as usize
}

/// A game's accepted inputs, and what each scored. Both are sorted.
struct Moves {
    codes: Vec<u16>,
    gains: Vec<i64>,
}

impl Moves {
    /// Leaves the session at its end.
    fn of(session: &mut dyn AnySession, replay: &Replay) -> Self {
        let (mut codes, mut gains) = (Vec::new(), Vec::new());
        session.seek(0);
        for (index, (code, _)) in replay.codes().enumerate() {
            let (turn, score) = (session.turn(), session.score());
            session.seek(index + 1);
            if session.turn() != turn {
                codes.push(code);
                gains.push(session.score().wrapping_sub(score));
            }
        }
        codes.sort_unstable();
        gains.sort_unstable();
        Self { codes, gains }
    }

    fn fingerprints(&self, end: &dyn AnySession) -> Vec<String> {
        let Self { codes, gains } = self;
        let hash = |what: String| short_hash(format!("{} {what}", end.seed()).as_bytes());
        // In a game of few inputs, as of four directions, strangers make the same ones by chance.
        let is_a_choice =
            2 * codes.chunk_by(u16::eq).count() <= codes.last().map_or(0, |&it| it.into());
        let mut hashes = vec![hash(match is_a_choice {
            true => format!("inputs {codes:?}"),
            false => format!("inputs {codes:?} {}", end.position()),
        })];
        // Where pieces slide, the same move has another name once it is made earlier. Without draws
        // it still scores the same, and the game ends alike.
        if !end.info().draws_in_play && gains.chunk_by(i64::eq).count() >= 3 {
            hashes.push(hash(format!("gains {gains:?} {}", end.position())));
        }
        hashes
    }
}

/// A hash of a position's pieces without its fields, so that another `score=` does not hide it.
pub fn board_hash(game: &str, position: &str) -> String {
    let pieces: String = position.split(' ').filter(|word| !word.contains('=')).collect();
    short_hash(format!("{game} {}", if pieces.is_empty() { position } else { &pieces }).as_bytes())
}

fn short_hash(bytes: &[u8]) -> String {
    HEXLOWER.encode(&blake3::hash(bytes).as_bytes()[..16])
}
