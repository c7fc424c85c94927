//! A contest, as one signed file. Its three long lists are never in memory whole.

use super::{PublicKey, Signer};
use crate::{
    rules::{Amendment, Contest, Exported, Secret, Standing, Terms},
    time::Time,
};
use serde::{Deserialize, Deserializer, Serialize, de::IgnoredAny};
use std::io::{self, Write};
use utoipa::ToSchema;

/// A contest, with all that is needed to work out its ranking again.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// The version of this layout: 1, or 2 if the contest has anything that 1 cannot hold.
    pub format: u32,
    pub id: String,
    pub name: String,
    /// 1, and one more for each change since the close.
    pub revision: u32,
    pub opens: Time,
    /// Absent while the contest runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closed: Option<Time>,
    pub terms: Terms,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// Each player's name, by id.
    #[schema(value_type = std::collections::BTreeMap<String, String>)]
    players: Streamed,
    /// In the order of their arrival.
    #[schema(value_type = Vec<Exported>)]
    results: Streamed,
    #[schema(value_type = Vec<ExportedStanding>)]
    standings: Streamed,
    /// What the organiser changed.
    pub log: Vec<Amendment>,
    pub public_key: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signature: Option<String>,
}

/// The place of a list that is read or written item by item. It is written as `null`.
#[derive(Clone, Debug, Serialize)]
struct Streamed;

impl<'de> Deserialize<'de> for Streamed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(from).map(|_| Self)
    }
}

/// A line of an export's ranking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExportedStanding {
    pub rank: u64,
    pub player: String,
    pub score: i64,
    pub finished: u32,
    pub result: u64,
}

impl ExportedStanding {
    pub fn new(rank: u64, player: String, Standing { finished, score, result }: Standing) -> Self {
        Self { rank, player, score, finished, result }
    }
}

impl Export {
    pub const LATEST_FORMAT: u32 = 2;

    /// All but the lists and the signature.
    pub fn of(contest: &Contest, log: Vec<Amendment>, signer: &Signer) -> Self {
        let export = Self {
            format: Self::LATEST_FORMAT,
            id: contest.id.clone(),
            name: contest.name.clone(),
            revision: contest.revision,
            opens: contest.opens,
            closed: contest.closed,
            terms: contest.terms.clone(),
            secret: contest.closed.and(contest.seeding.secret()).map(Secret::to_hex),
            players: Streamed,
            results: Streamed,
            standings: Streamed,
            log,
            public_key: signer.public().to_owned(),
            signature: None,
        };
        Self { format: export.earliest_format(), ..export }
    }

    /// The first format that can hold it, so that a contest's export stays as it always was.
    pub fn earliest_format(&self) -> u32 {
        let fits_1 = self.closed.is_some()
            && self.terms.fit_format_1()
            && self.log.iter().all(|amendment| amendment.act.fits_format_1());
        if fits_1 { 1 } else { 2 }
    }
}

/// The lists as an [`Export`] writes them. No string can hold this, since its quotes would be escaped.
const LISTS: &str = r#""players":null,"results":null,"standings":null"#;

/// What goes before each list, and after the last.
const JOINTS: [&str; 4] = [r#""players":{"#, r#"},"results":["#, r#"],"standings":["#, "]"];

/// Text is hashed and written in pieces of this size.
const PIECE_BYTES: usize = 64 << 10;

/// Writes an export as compact JSON, given its players, then its results, and then its standings.
///
/// What is signed is this form and not a file's bytes, so a file may be laid out anew: an audit
/// writes it again, to nowhere, for its hash.
pub struct ExportWriter<W> {
    out: W,
    hasher: blake3::Hasher,
    piece: Vec<u8>,
    /// How many of the joints are written.
    joints: usize,
    /// What follows the lists, without the last `}`.
    tail: String,
}

impl<W: Write> ExportWriter<W> {
    pub fn new(export: &Export, out: W) -> Self {
        let unsigned = Export { signature: None, ..export.clone() };
        let frame = serde_json::to_string(&unsigned).expect("an export is plain data");
        let (head, tail) = frame[..frame.len() - 1].split_once(LISTS).expect("it has the lists");
        Self {
            out,
            hasher: blake3::Hasher::new(),
            piece: head.into(),
            joints: 0,
            tail: tail.into(),
        }
    }

    pub fn player(&mut self, id: &str, name: &str) -> io::Result<()> {
        self.item(0, id)?;
        self.piece.push(b':');
        Ok(serde_json::to_writer(&mut self.piece, name)?)
    }

    pub fn result(&mut self, result: &Exported) -> io::Result<()> {
        self.item(1, result)
    }

    pub fn standing(&mut self, standing: &ExportedStanding) -> io::Result<()> {
        self.item(2, standing)
    }

    fn item(&mut self, list: usize, item: &(impl Serialize + ?Sized)) -> io::Result<()> {
        if self.piece.len() >= PIECE_BYTES {
            self.flush()?;
        }
        if self.joints > list {
            self.piece.push(b',');
        }
        self.advance_to(list);
        Ok(serde_json::to_writer(&mut self.piece, item)?)
    }

    fn advance_to(&mut self, list: usize) {
        self.piece.extend(JOINTS[self.joints..=list].iter().flat_map(|joint| joint.bytes()));
        self.joints = list + 1;
    }

    fn flush(&mut self) -> io::Result<()> {
        self.hasher.update(&self.piece);
        self.out.write_all(&self.piece).map(|()| self.piece.clear())
    }

    /// Writes all but the signature, and gives the text that is signed.
    fn message(&mut self) -> io::Result<String> {
        self.advance_to(JOINTS.len() - 1);
        self.piece.extend(self.tail.bytes());
        self.flush()?;
        Ok(format!("playproof export v1 {}", self.hasher.update(b"}").finalize()))
    }

    /// Ends the file, and gives its signature too.
    pub fn sign(mut self, signer: &Signer) -> io::Result<(W, String)> {
        let signature = signer.sign(&self.message()?);
        writeln!(self.out, r#","signature":"{signature}"}}"#).map(|()| (self.out, signature))
    }

    pub fn verify(mut self, key: PublicKey, signature: &str) -> bool {
        self.message().is_ok_and(|message| key.has_signed(&message, signature))
    }
}
