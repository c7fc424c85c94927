//! Forgeries by the holder of the key, which no signature can catch.

use super::*;
use crate::{
    Catalogs,
    proof::{Export, ExportWriter, ExportedStanding, Signer},
    rules::{Contest, Draft, Exported, Record, Standing},
    time::Time,
};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// An export with its lists.
#[derive(Clone)]
struct Whole {
    frame: Export,
    players: BTreeMap<String, String>,
    results: Vec<Exported>,
    standings: Vec<ExportedStanding>,
}

struct Organiser {
    catalogs: Catalogs,
    signer: Signer,
    contest: Contest,
}

impl Organiser {
    fn new() -> Self {
        let catalogs = playproof_stock::catalogs();
        let draft = r#"{"name": "n", "game": "gems", "kind": "sealed", "attempts": 2}"#;
        let draft: Draft = serde_json::from_str(draft).unwrap();
        let mut contest = draft.into_contest("c".into(), &catalogs, Time(0)).unwrap();
        contest.close(Time(9));
        Self { catalogs, signer: Signer::from_hex(&"01".repeat(32)).unwrap(), contest }
    }

    /// A contest of these attempts, arriving in this order, with the receipt of each.
    fn run(&self, attempts: &[(&str, u32)]) -> (Whole, Vec<Vec<u8>>) {
        let (contest, mut head) = (&self.contest, self.contest.head.clone());
        let frame = Export::of(contest, Vec::new(), &self.signer);
        let mut export =
            Whole { frame, players: BTreeMap::new(), results: Vec::new(), standings: Vec::new() };
        let (mut receipts, mut standings) = (Vec::new(), HashMap::new());
        for &(player, attempt) in attempts {
            let seed = contest.seeding.seed(player, attempt);
            let mut session = self.catalogs.games.start(&contest.terms.start(seed)).unwrap();
            while let Some(input) = session.legal(None).first() {
                session.apply(input).unwrap();
            }
            let game = self.catalogs.verifier.verify(session.replay()).unwrap();
            let signed = head.append(player, Some(attempt), &game, Time(5));
            let before = standings.get(player).copied();
            standings.insert(player, Standing::after(before, contest.terms.ranking(), &signed));
            let (chain, replay) = (head.chain.clone(), game.replay().to_code());
            let record = Record { signed, chain, replay, flags: Default::default(), struck: false };
            receipts.push(serde_json::to_vec(&Receipt::issue(&self.signer, "c", &record)).unwrap());
            export.players.insert(player.into(), player.to_uppercase());
            export.results.push(Exported {
                number: record.signed.number,
                player: player.into(),
                attempt: Some(attempt),
                score: game.score(),
                finished: true,
                at: Time(5),
                struck: false,
                replay: record.replay,
                digest: None,
            });
        }
        let ranking: BTreeSet<_> = standings.into_iter().map(|(player, it)| (it, player)).collect();
        let place = |(rank, (standing, player)): (_, (_, &str))| {
            ExportedStanding::new(rank, player.into(), standing)
        };
        export.standings = (1..).zip(ranking).map(place).collect();
        (export, receipts)
    }

    fn audit(&self, export: Whole) -> Result<Audit, AuditError> {
        let mut file = ExportWriter::new(&export.frame, Vec::new());
        export.players.iter().for_each(|(id, name)| file.player(id, name).unwrap());
        export.results.iter().for_each(|result| file.result(result).unwrap());
        export.standings.iter().for_each(|standing| file.standing(standing).unwrap());
        audit(&self.catalogs.verifier, std::io::Cursor::new(file.sign(&self.signer).unwrap().0))
    }
}

type Forge<'a> = &'a dyn Fn(&mut Whole);

const ATTEMPTS: [(&str, u32); 4] = [("a", 1), ("b", 1), ("a", 2), ("c", 1)];

#[test]
fn a_forgery_fails_though_it_is_signed() {
    let organiser = Organiser::new();
    let (honest, _) = organiser.run(&ATTEMPTS);
    assert_eq!(organiser.audit(honest.clone()).unwrap().ranked, 3);
    let forgeries: [(Forge, &str); 11] = [
        (&|it| drop(it.standings.pop()), "rank 3 belongs to"),
        (&|it| it.results[1].score += 1, "result 2: its replay scores"),
        (&|it| drop(it.results.remove(1)), "result 2: it is missing"),
        (&|it| it.results.swap(0, 1), "result 1: it is missing, or out of order"),
        (&|it| it.results[1].replay = it.results[0].replay.clone(), "result 2: the replay's seed"),
        (&|it| it.results[3].at = Time(10), "result 4: its time"),
        (&|it| it.results[1].struck = true, "not those that the log names"),
        (
            &|it| it.frame.secret = Some("00".repeat(32)),
            "not the one that the contest committed to",
        ),
        (&|it| it.standings.swap(0, 1), "rank 1 belongs to"),
        (&|it| it.standings.push(it.standings[0].clone()), "no result that counts"),
        (&|it| it.frame.revision = 2, "does not account for revision 2"),
    ];
    for (forge, fault) in forgeries {
        let mut export = honest.clone();
        forge(&mut export);
        let error = organiser.audit(export).unwrap_err();
        assert!(error.0.contains(fault), "{error}");
    }
}

#[test]
fn attempts_past_the_limit_or_hidden_fail() {
    let organiser = Organiser::new();
    for attempts in [&[("a", 1), ("a", 2), ("a", 3)][..], &[("a", 2)], &[("a", 1), ("a", 1)]] {
        let error = organiser.audit(organiser.run(attempts).0).unwrap_err();
        assert!(error.0.contains("has an attempt missing"), "{error}");
    }
}

#[test]
fn a_receipt_catches_a_history_that_was_rewritten_whole() {
    let organiser = Organiser::new();
    let (honest, receipts) = organiser.run(&ATTEMPTS);
    assert_eq!(organiser.audit(honest).unwrap().find(&receipts[3]).unwrap().player, "C");

    let dropped = organiser.audit(organiser.run(&ATTEMPTS[..3]).0).unwrap();
    assert!(dropped.find(&receipts[3]).unwrap_err().0.contains("lacks"));
    let swapped = organiser.run(&[("b", 1), ("a", 1), ("a", 2), ("c", 1)]).0;
    assert!(organiser.audit(swapped).unwrap().find(&receipts[3]).unwrap_err().0.contains("pins"));
}

#[test]
fn an_erasure_must_be_logged_and_whole_and_cannot_change_a_result() {
    let organiser = Organiser::new();
    let (whole, receipts) = organiser.run(&ATTEMPTS);
    let mut erased = whole.clone();
    for (result, receipt) in
        erased.results.iter_mut().zip(&receipts).filter(|(it, _)| it.player == "a")
    {
        let receipt: Receipt = serde_json::from_slice(receipt).unwrap();
        (result.replay, result.digest) = (String::new(), Some(receipt.digest));
    }
    erased.players.remove("a");
    erased.standings.retain(|line| line.player != "a");
    (1..).zip(&mut erased.standings).for_each(|(rank, line)| line.rank = rank);
    let act = Act::Erase { player: "a".into() };
    erased.frame.log.push(Amendment { revision: 1, at: Time(7), act, reason: None });
    erased.frame.format = 2;
    let audit = organiser.audit(erased.clone()).unwrap();
    assert_eq!((audit.erased, audit.erased_players, audit.ranked), (2, 1, 2));
    assert!(audit.find(&receipts[0]).unwrap().erased && !audit.find(&receipts[3]).unwrap().erased);

    let forgeries: [(Forge, &str); 4] = [
        (&|it| it.frame.log.clear(), "result 1: the log has no erasure"),
        (&|it| it.frame.format = 1, "format 1 cannot hold"),
        (&|it| it.results[2] = whole.results[2].clone(), "result 3: its player has no name"),
        (&|it| drop(it.players.insert("a".into(), "A".into())), "result 1: it is erased, but"),
    ];
    for (forge, fault) in forgeries {
        let mut export = erased.clone();
        forge(&mut export);
        let error = organiser.audit(export).unwrap_err();
        assert!(error.0.contains(fault), "{error}");
    }
    erased.results[0].score += 1;
    assert!(organiser.audit(erased).unwrap().find(&receipts[3]).unwrap_err().0.contains("pins"));
}
