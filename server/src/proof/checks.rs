//! What an audit asks of an export, even of one that is truly signed. It sees each item once, and
//! keeps a few words of each player and result.

use super::{Export, ExportWriter, ExportedStanding, PublicKey, read::Item, roster::Roster};
use crate::rules::{Act, ChainHead, Exported, Secret, Seeding, SignedResult, Standing};
use playproof_engine::text::quote;
use playproof_verifier::{Verified, Verifier};
use rayon::prelude::*;
use std::{
    collections::{BTreeSet, HashMap},
    io,
};

/// Why an export, or a receipt held against it, does not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AuditError(pub(super) String);

type Checked<T = ()> = Result<T, AuditError>;

pub fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(AuditError(otherwise())) }
}

/// Results are played again on all cores, once their replays have so many bytes.
const BATCH_BYTES: usize = 1 << 20;

/// What has been worked out of an export. A player is their index in `players`.
#[derive(Debug, Default)]
pub struct Tally {
    pub players: Roster,
    /// The chain before any result, and after each.
    pub chains: Vec<[u8; 32]>,
    pub struck: BTreeSet<u64>,
    /// How many results each erased player had, by id.
    pub erased: HashMap<String, usize>,
    /// Each player's.
    pub standings: Vec<Option<Standing>>,
    /// The players who have one, from the top.
    pub ranking: Vec<u32>,
    /// Their ranks.
    pub ranks: Vec<u32>,
}

impl Tally {
    /// The rank, the player and the standing at a place, from 0.
    pub fn line(&self, place: usize) -> Option<(u64, u32, Standing)> {
        let player = *self.ranking.get(place)?;
        Some((self.ranks[place].into(), player, self.standings[player as usize]?))
    }

    /// How many players with a result have been erased.
    pub fn erased_players(&self) -> usize {
        self.erased.values().filter(|&&results| results > 0).count()
    }

    pub fn lines(&self) -> impl Iterator<Item = (u64, u32, Standing)> {
        (0..).map_while(|place| self.line(place))
    }
}

pub struct Auditor<'a> {
    verifier: &'a Verifier,
    export: &'a Export,
    canonical: ExportWriter<io::Sink>,
    head: ChainHead,
    batch: Vec<Exported>,
    batch_bytes: usize,
    /// Each sealed result's player, and which of their attempts it is.
    attempts: Vec<(u32, u32)>,
    /// How many lines of the export's ranking have come.
    listed: usize,
    tally: Tally,
    /// The first. After it, items are only hashed: a signature that does not fit is told first.
    fault: Option<AuditError>,
}

impl<'a> Auditor<'a> {
    pub fn new(verifier: &'a Verifier, export: &'a Export) -> Self {
        let head = ChainHead::new(&export.id, &export.terms, export.opens);
        let erased = export.log.iter().filter_map(|amendment| match &amendment.act {
            Act::Erase { player } => Some((player.clone(), 0)),
            _ => None,
        });
        Self {
            verifier,
            export,
            canonical: ExportWriter::new(export, io::sink()),
            tally: Tally {
                chains: vec![bytes_of(&head)],
                erased: erased.collect(),
                ..Tally::default()
            },
            head,
            batch: Vec::new(),
            batch_bytes: 0,
            attempts: Vec::new(),
            listed: 0,
            fault: seeding(export).err(),
        }
    }

    pub fn take(&mut self, item: Item) {
        match &item {
            Item::Result(result) => drop(self.canonical.result(result)),
            Item::Standing(standing) => drop(self.canonical.standing(standing)),
            Item::Player(id, name) => self.tally.players.push(id, name),
            Item::EndOfPlayers => self.number_players(),
            Item::EndOfResults => {}
        }
        if self.fault.is_none() {
            self.fault = self.check(item).err();
        }
    }

    fn number_players(&mut self) {
        let players = &mut self.tally.players;
        if !players.sort() {
            self.fault = Some(AuditError(NAMED_TWICE.into()));
        }
        for index in 0..players.len() {
            self.canonical.player(players.id(index), players.name(index)).ok();
        }
        self.tally.standings = vec![None; players.len() as usize];
    }

    fn check(&mut self, item: Item) -> Checked {
        match item {
            Item::Player(..) | Item::EndOfPlayers => Ok(()),
            Item::Result(result) => {
                self.batch_bytes += size_of::<Exported>() + result.replay.len();
                self.batch.push(result);
                if self.batch_bytes < BATCH_BYTES { Ok(()) } else { self.play_batch() }
            }
            Item::EndOfResults => {
                self.play_batch()?;
                self.check_entitlement()?;
                self.check_strikes()?;
                let Tally { standings, ranking, ranks, .. } = &mut self.tally;
                ranking
                    .extend((0..).zip(&*standings).filter_map(|(player, it)| it.and(Some(player))));
                ranking.sort_unstable_by_key(|&player| standings[player as usize]);
                let mut rank_of = self.export.terms.ties.ranker();
                let in_order = ranking.iter().filter_map(|&player| standings[player as usize]);
                ranks.extend(in_order.map(|standing| rank_of(standing) as u32));
                Ok(())
            }
            Item::Standing(line) => self.check_next_rank(Some(&line)),
        }
    }

    /// Gives the key that signed the export, if all has passed.
    pub fn finish(mut self) -> Checked<(PublicKey, Tally)> {
        let fault = self.fault.take().or_else(|| self.check_next_rank(None).err());
        let signed =
            PublicKey::from_hex(&self.export.public_key).zip(self.export.signature.as_ref());
        let signer = signed.filter(|&(key, signature)| self.canonical.verify(key, signature));
        match (signer, fault) {
            (Some((key, _)), None) => Ok((key, self.tally)),
            (signer, Some(fault)) if signer.is_some() || fault.0 == NAMED_TWICE => Err(fault),
            _ => Err(AuditError(
                "the signature does not fit: the export was changed after it was signed".into(),
            )),
        }
    }

    /// Plays results again, and numbers and chains them as the server must have.
    fn play_batch(&mut self) -> Checked {
        let Self { verifier, export, head, tally, .. } = self;
        let (batch, seeding) = (std::mem::take(&mut self.batch), seeding(export)?);
        self.batch_bytes = 0;
        let play = |result: &Exported| {
            result.digest.is_none().then(|| check_game(verifier, export, &seeding, result))
        };
        let games: Vec<_> = batch.par_iter().map(play).collect();
        for (result, game) in batch.iter().zip(games) {
            let number = head.results + 1;
            let fault = |what: &str| format!("result {number}: {what}");
            ensure(result.number == number, || fault("it is missing, or out of order"))?;
            let game = game.transpose().map_err(|error| AuditError(fault(&error.0)))?;
            ensure(
                head.at <= result.at && export.closed.is_none_or(|closed| result.at <= closed),
                || fault("its time is out of order, or outside the contest"),
            )?;
            let player = tally.players.find(&result.player);
            if let Some(game) = game {
                let player = player.ok_or_else(|| AuditError(fault("its player has no name")))?;
                let signed = head.append(&result.player, result.attempt, &game, result.at);
                self.attempts.extend(result.attempt.map(|attempt| (player, attempt)));
                if !result.struck {
                    let standing = &mut tally.standings[player as usize];
                    *standing = Some(Standing::after(*standing, export.terms.ranking(), &signed));
                }
            } else {
                let erased = tally.erased.get_mut(&result.player);
                *erased
                    .ok_or_else(|| AuditError(fault("the log has no erasure of its player")))? += 1;
                ensure(player.is_none() && result.replay.is_empty(), || {
                    fault("it is erased, but its replay or its player's name is still there")
                })?;
                let Exported { player, attempt, score, finished, at, digest, .. } = result.clone();
                let digest = digest.unwrap_or_default();
                head.push(&SignedResult { number, player, attempt, score, finished, digest, at });
            }
            tally.chains.push(bytes_of(head));
            tally.struck.extend(result.struck.then_some(number));
        }
        Ok(())
    }

    /// No more players than entry codes, and each player's attempts are 1, 2, 3 and so on, within the limit.
    fn check_entitlement(&mut self) -> Checked {
        let (terms, tally) = (&self.export.terms, &self.tally);
        let players = tally.players.len() as usize + tally.erased_players();
        let added = self.export.log.iter().map(|amendment| match amendment.act {
            Act::AddCodes { count } => u64::from(count),
            _ => 0,
        });
        let codes = terms.entrants.map(|first| u64::from(first) + added.sum::<u64>());
        ensure(codes.is_none_or(|codes| players as u64 <= codes), || {
            format!("there are {players} players, which is more than there were entry codes")
        })?;
        let Some(sealed) = terms.sealed() else { return Ok(()) };
        self.attempts.sort_unstable();
        for own in self.attempts.chunk_by(|one, other| one.0 == other.0) {
            let expected = (1..=sealed.attempts).take(own.len());
            ensure(own.iter().map(|&(_, attempt)| attempt).eq(expected), || {
                let player = quote(tally.players.id(own[0].0));
                format!("player {player} has an attempt missing, repeated or past the limit")
            })?;
        }
        Ok(())
    }

    fn check_strikes(&self) -> Checked {
        let (export, mut logged) = (self.export, BTreeSet::new());
        for amendment in &export.log {
            match amendment.act {
                Act::Strike { result } => logged.insert(result),
                Act::Restore { result } => logged.remove(&result),
                _ => continue,
            };
        }
        ensure(logged == self.tally.struck, || {
            "the results that are struck out are not those that the log names".into()
        })?;
        ensure(
            export.revision == export.log.last().map_or(1, |amendment| amendment.revision),
            || format!("the log does not account for revision {}", export.revision),
        )
    }

    /// `line` is the next of the export's ranking, or `None` at its end.
    fn check_next_rank(&mut self, line: Option<&ExportedStanding>) -> Checked {
        let due = self.tally.line(self.listed).map(|(rank, player, standing)| {
            ExportedStanding::new(rank, self.tally.players.id(player).into(), standing)
        });
        self.listed += 1;
        ensure(line == due.as_ref(), || match &due {
            Some(due) => {
                let ExportedStanding { rank, player, score, .. } = due;
                format!("rank {rank} belongs to player {}, with {score}", quote(player))
            }
            None => "the ranking has a player with no result that counts".into(),
        })
    }
}

/// Another reader may take the second name for an id, where this one takes the first.
const NAMED_TWICE: &str = "a player is named twice";

fn bytes_of(head: &ChainHead) -> [u8; 32] {
    blake3::Hash::from_hex(&head.chain).expect("a chain is a hash").into()
}

fn seeding(export: &Export) -> Checked<Seeding> {
    let commitment = export.terms.sealed().map(|sealed| sealed.commitment.clone());
    Seeding::of(&export.terms.play, export.secret.as_deref())
        .filter(|seeding| seeding.secret().map(Secret::commitment) == commitment)
        .ok_or_else(|| AuditError("the secret is not the one that the contest committed to".into()))
}

fn check_game(
    verifier: &Verifier,
    export: &Export,
    seeding: &Seeding,
    result: &Exported,
) -> Checked<Verified> {
    let game = (verifier.verify_bytes(result.replay.as_bytes()))
        .map_err(|invalid| AuditError(invalid.message))?;
    let fits = match seeding {
        Seeding::Public(_) => result.attempt.is_none() && game.is_over(),
        Seeding::Shared(_) | Seeding::Private(_) => result.attempt.is_some(),
    };
    ensure(fits, || "this kind of contest takes no such game".into())?;
    let seed = seeding.seed(&result.player, result.attempt.unwrap_or(0));
    export.terms.check_start(game.replay(), seed).map_err(|error| AuditError(error.detail))?;
    export.terms.check_goal(&game).map_err(|error| AuditError(error.detail))?;
    ensure((game.score(), game.is_over()) == (result.score, result.finished), || {
        format!("its replay scores {}, with `finished` {}", game.score(), game.is_over())
    })?;
    Ok(game)
}
