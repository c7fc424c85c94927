//! A closed contest, as one signed file.

use super::{PublicKey, Signer};
use crate::{
    rules::{Contest, Mend, Record, Secret, Standing, Terms},
    time::Time,
};
use serde::{Deserialize, Deserializer, Serialize, de};
use std::{collections::BTreeMap, io::BufWriter};
use utoipa::ToSchema;

/// A closed contest, with all that is needed to work out its ranking again.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// The version of this layout.
    pub format: u32,
    pub id: String,
    pub name: String,
    /// 1, and one more for each change since the close.
    pub revision: u32,
    pub opens: Time,
    pub closed: Time,
    pub terms: Terms,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// Each player's name, by id.
    #[serde(deserialize_with = "each_once")]
    pub players: BTreeMap<String, String>,
    /// In the order of their arrival.
    pub results: Vec<Exported>,
    pub standings: Vec<Place>,
    /// What the organiser changed.
    pub log: Vec<Mend>,
    pub public_key: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
}

/// A map would let a second name for one id hide the first, which the signature then does not cover.
fn each_once<'de, D: Deserializer<'de>>(names: D) -> Result<BTreeMap<String, String>, D::Error> {
    struct Names;

    impl<'de> de::Visitor<'de> for Names {
        type Value = BTreeMap<String, String>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("names by id")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut names = BTreeMap::new();
            while let Some((id, name)) = map.next_entry()? {
                if names.insert(id, name).is_some() {
                    return Err(de::Error::custom("a player is named twice"));
                }
            }
            Ok(names)
        }
    }

    names.deserialize_map(Names)
}

/// A result in an export.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Exported {
    pub number: u64,
    pub player: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    pub score: i64,
    pub finished: bool,
    pub at: Time,
    pub struck: bool,
    /// A share code.
    pub replay: String,
}

/// A line of an export's ranking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub rank: u64,
    pub player: String,
    pub score: i64,
    pub finished: u32,
    pub result: u64,
}

impl Place {
    pub fn new(rank: u64, player: String, Standing { finished, score, result }: Standing) -> Self {
        Self { rank, player, score, finished, result }
    }
}

impl Export {
    pub const FORMAT: u32 = 1;

    /// An export with no results yet, if the contest is closed.
    pub fn begin(contest: &Contest, log: Vec<Mend>) -> Option<Self> {
        Some(Self {
            format: Self::FORMAT,
            id: contest.id.clone(),
            name: contest.name.clone(),
            revision: contest.revision,
            opens: contest.opens,
            closed: contest.closed?,
            terms: contest.terms.clone(),
            secret: contest.secret.as_ref().map(Secret::to_hex),
            players: BTreeMap::new(),
            results: Vec::new(),
            standings: Vec::new(),
            log,
            public_key: String::new(),
            signature: None,
        })
    }

    pub fn push(&mut self, Record { fact, replay, struck, .. }: Record, name: String) {
        self.players.insert(fact.player.clone(), name);
        self.results.push(Exported {
            number: fact.number,
            player: fact.player,
            attempt: fact.attempt,
            score: fact.score,
            finished: fact.finished,
            at: fact.at,
            struck,
            replay,
        });
    }

    /// The file.
    pub fn sign(mut self, signer: &Signer) -> Vec<u8> {
        (self.public_key, self.signature) = (signer.public().to_owned(), None);
        self.signature = Some(signer.sign(&self.message()));
        let mut file = serde_json::to_vec(&self).expect("an export is plain data");
        file.push(b'\n');
        file
    }

    /// Takes the signature off, and gives the key that made it if it is true.
    pub fn take_signature(&mut self) -> Option<PublicKey> {
        let (key, signature) = (PublicKey::from_hex(&self.public_key)?, self.signature.take()?);
        key.has_signed(&self.message(), &signature).then_some(key)
    }

    /// What is signed is the content, not the file's bytes, so a file may be laid out anew.
    fn message(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        serde_json::to_writer(BufWriter::new(&mut hasher), self).expect("an export is plain data");
        format!("playproof export v1 {}", hasher.finalize())
    }
}
