//! Where a contest's games get their seeds.

use super::{Play, Seeds};
use crate::random;
use data_encoding::HEXLOWER;
use playproof_engine::Seed;

#[derive(Clone)]
pub enum Seeding {
    /// An open contest's, which everyone knows.
    Public(Seed),
    /// One for all attempts, which follows from the secret.
    Shared(Secret),
    /// One for each attempt.
    Private(Secret),
}

impl Seeding {
    /// `secret` is in hex. `None` if a sealed contest has none, or an open one has one.
    pub fn of(play: &Play, secret: Option<&str>) -> Option<Self> {
        match (play, secret) {
            (Play::Open { seed }, None) => Some(Self::Public(Seed::from_text(seed))),
            (Play::Sealed(sealed), Some(hex)) => {
                Some(Self::sealed(sealed.seeds, Secret::from_hex(hex)?))
            }
            (Play::Open { .. }, Some(_)) | (Play::Sealed(_), None) => None,
        }
    }

    pub fn sealed(seeds: Seeds, secret: Secret) -> Self {
        match seeds {
            Seeds::Shared => Self::Shared(secret),
            Seeds::Private => Self::Private(secret),
        }
    }

    /// What must stay hidden until the close, and with it every seed and replay.
    pub fn secret(&self) -> Option<&Secret> {
        match self {
            Self::Public(_) => None,
            Self::Shared(secret) | Self::Private(secret) => Some(secret),
        }
    }

    /// The seed of all games, if they have one.
    pub fn common(&self) -> Option<Seed> {
        match self {
            Self::Public(_) | Self::Shared(_) => Some(self.seed("", 0)),
            Self::Private(_) => None,
        }
    }

    /// The seed of a player's attempt, counted from 1.
    pub fn seed(&self, player: &str, attempt: u32) -> Seed {
        match self {
            Self::Public(seed) => *seed,
            Self::Shared(secret) => secret.seed("shared"),
            Self::Private(secret) => secret.seed(&format!("{player} {attempt}")),
        }
    }
}

/// The 32 bytes from which a sealed contest's seeds follow.
#[derive(Clone)]
pub struct Secret([u8; 32]);

impl Secret {
    pub fn draw() -> Self {
        Self(random::bytes())
    }

    fn from_hex(hex: &str) -> Option<Self> {
        HEXLOWER.decode(hex.as_bytes()).ok()?.try_into().ok().map(Self)
    }

    pub fn to_hex(&self) -> String {
        HEXLOWER.encode(&self.0)
    }

    pub fn commitment(&self) -> String {
        blake3::hash(&self.0).to_hex().to_string()
    }

    fn seed(&self, label: &str) -> Seed {
        let hash = blake3::keyed_hash(&self.0, label.as_bytes());
        Seed::from_bytes(*hash.as_bytes().first_chunk().expect("a hash is longer than a seed"))
    }
}
