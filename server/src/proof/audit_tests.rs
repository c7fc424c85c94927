//! Forgeries by the holder of the key, which no signature can catch.

use super::*;
use crate::{
    Catalogs,
    proof::{Place, Signer},
    rules::{Contest, Draft, Record, Seeds, Standing},
    time::Time,
};
use std::collections::{BTreeSet, HashMap};

struct Organiser {
    catalogs: Catalogs,
    signer: Signer,
    contest: Contest,
}

impl Organiser {
    fn new() -> Self {
        let catalogs = playproof_games::all(Catalogs::new());
        let draft = r#"{"name": "n", "game": "gems", "kind": "sealed", "attempts": 2}"#;
        let draft: Draft = serde_json::from_str(draft).unwrap();
        let mut contest = draft.into_contest("c".into(), &catalogs.games, Time(0)).unwrap();
        contest.close(Time(9));
        Self { catalogs, signer: Signer::from_hex(&"01".repeat(32)).unwrap(), contest }
    }

    /// A contest of these attempts, arriving in this order, with the receipt of each.
    fn run(&self, attempts: &[(&str, u32)]) -> (Export, Vec<Vec<u8>>) {
        let (contest, mut head) = (&self.contest, self.contest.head.clone());
        let mut export = Export::begin(contest, Vec::new()).unwrap();
        let (mut receipts, mut standings) = (Vec::new(), HashMap::new());
        for &(player, attempt) in attempts {
            let seed = contest.secret.as_ref().unwrap().seed(Seeds::Private, player, attempt);
            let mut session = self.catalogs.games.start(&contest.terms.start(seed)).unwrap();
            while let Some(input) = session.legal(None).first() {
                session.apply(input).unwrap();
            }
            let game = self.catalogs.verifier.verify(session.replay()).unwrap();
            let fact = head.append(player, Some(attempt), &game, Time(5));
            let before = standings.get(player).copied();
            standings.insert(player, Standing::after(before, contest.terms.ranking(), &fact));
            let (chain, replay) = (head.chain.clone(), game.replay().to_code());
            let record = Record { fact, chain, replay, flags: Default::default(), struck: false };
            receipts.push(serde_json::to_vec(&Receipt::issue(&self.signer, "c", &record)).unwrap());
            export.push(record, player.to_uppercase());
        }
        let ranking: BTreeSet<_> = standings.into_iter().map(|(player, it)| (it, player)).collect();
        let place =
            |(rank, (standing, player)): (_, (_, &str))| Place::new(rank, player.into(), standing);
        export.standings = (1..).zip(ranking).map(place).collect();
        (export, receipts)
    }

    fn audit(&self, export: Export) -> Result<Audit, AuditError> {
        audit(&self.catalogs.verifier, &export.sign(&self.signer))
    }
}

const ATTEMPTS: [(&str, u32); 4] = [("a", 1), ("b", 1), ("a", 2), ("c", 1)];

#[test]
fn a_forgery_fails_though_it_is_signed() {
    let organiser = Organiser::new();
    let (honest, _) = organiser.run(&ATTEMPTS);
    assert_eq!(organiser.audit(honest.clone()).unwrap().ranked, 3);
    type Forge = fn(&mut Export);
    let forgeries: [(Forge, &str); 10] = [
        (|it| it.results[1].score += 1, "result 2: its replay scores"),
        (|it| drop(it.results.remove(1)), "result 2: it is missing"),
        (|it| it.results.swap(0, 1), "result 1: it is missing, or out of order"),
        (|it| it.results[1].replay = it.results[0].replay.clone(), "result 2: the replay's seed"),
        (|it| it.results[3].at = Time(10), "result 4: its time"),
        (|it| it.results[1].struck = true, "not those that the log names"),
        (|it| it.secret = Some("00".repeat(32)), "not the one that the contest committed to"),
        (|it| it.standings.swap(0, 1), "rank 1 belongs to"),
        (|it| it.standings.push(it.standings[0].clone()), "no result that counts"),
        (|it| it.revision = 2, "does not account for revision 2"),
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
