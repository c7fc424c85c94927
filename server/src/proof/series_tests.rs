//! Forgeries of a series by the holder of the key, which no signature can catch.

use super::*;
use crate::{
    proof::ExportWriter,
    rules::{Contest, Exported, SeriesDraft, Standing, Table},
    time::Time,
};
use playproof_api::Catalogs;

/// A round's signed export, and the standing of its one player.
#[derive(Clone)]
struct Played(Vec<u8>, String, Standing);

#[derive(Clone)]
struct Whole {
    series: Series,
    ids: Vec<String>,
    rounds: Vec<Played>,
    /// The standings that the table is made of.
    counted: Vec<Standing>,
}

type Forge<'a> = &'a dyn Fn(&mut Whole);

fn signer(byte: &str) -> Signer {
    Signer::from_hex(&byte.repeat(32)).unwrap()
}

fn play(catalogs: &Catalogs, mut round: Contest, signer: &Signer) -> Played {
    let mut session = catalogs.games.start(&round.common_start().unwrap()).unwrap();
    while let Some(input) = session.legal(None).first() {
        session.apply(input).unwrap();
    }
    let game = catalogs.verifier.verify(session.replay()).unwrap();
    let (at, attempt) = (round.opens, round.terms.sealed().map(|_| 1));
    let standing = Standing { finished: 1, score: game.score(), result: 1 };
    round.close(at.plus(9));
    let mut file = ExportWriter::new(&Export::of(&round, Vec::new(), signer), Vec::new());
    file.player("a", "Ada").unwrap();
    let (player, score, replay) = ("a".into(), game.score(), game.replay().to_code());
    let result = Exported {
        number: 1,
        player,
        attempt,
        score,
        finished: true,
        at,
        struck: false,
        replay,
        digest: None,
    };
    file.result(&result).unwrap();
    file.standing(&ExportedStanding::new(1, "a".into(), standing)).unwrap();
    let (text, signature) = file.sign(signer).unwrap();
    Played(text, signature, standing)
}

impl Whole {
    fn of(catalogs: &Catalogs, series: Series, rounds: &[Contest]) -> Self {
        let ids = rounds.iter().map(|round| round.id.clone()).collect();
        let rounds: Vec<_> =
            rounds.iter().map(|it| play(catalogs, it.clone(), &signer("01"))).collect();
        Self { series, ids, counted: rounds.iter().map(|it| it.2).collect(), rounds }
    }

    fn audit(self, catalogs: &Catalogs) -> Result<Audit, AuditError> {
        let mut export = SeriesExport::of(&self.series, self.ids, &signer("01"));
        let (mut file, mut totals) = (Vec::new(), Totals::new(&self.series.terms));
        for Played(text, signature, _) in self.rounds {
            export.begin_round(&mut file).unwrap();
            file.extend(text);
            export.end_round(signature);
        }
        (1..).zip(self.counted).for_each(|(round, standing)| totals.add(round, 1, "a", standing));
        export.finish(totals, &signer("01"), &mut file).unwrap();
        crate::proof::audit(&catalogs.verifier, Cursor::new(file))
    }

    fn swap_rounds(&mut self) {
        self.ids.swap(0, 1);
        self.rounds.swap(0, 1);
        self.counted.swap(0, 1);
    }

    fn drop_round(&mut self, index: usize) {
        self.ids.remove(index);
        self.rounds.remove(index);
        self.counted.remove(index);
    }

    fn assert_fails(&self, catalogs: &Catalogs, forgeries: &[(Forge, &str)]) {
        assert_eq!(self.clone().audit(catalogs).unwrap().ranked, 1);
        for (forge, fault) in forgeries {
            let mut forged = self.clone();
            forge(&mut forged);
            let error = forged.audit(catalogs).expect_err(fault);
            assert!(error.0.contains(fault), "{fault}: {error}");
        }
    }
}

#[test]
fn a_forged_series_fails_though_it_is_signed() {
    let catalogs = playproof_stock::catalogs();
    let round = serde_json::json!({"game": "gems", "kind": "open", "seed": "s"});
    let draft =
        serde_json::json!({"id": "s", "name": "n", "table": "points", "rounds": vec![round; 3]});
    let draft: SeriesDraft = serde_json::from_value(draft).unwrap();
    let (series, rounds, _) = draft.into_series(&catalogs, Time(0)).unwrap();
    let anothers = play(&catalogs, rounds[1].clone(), &signer("02"));
    let shorten = |it: &mut Whole| {
        it.drop_round(2);
        it.series.terms.rounds = Some(2);
    };
    Whole::of(&catalogs, series, &rounds).assert_fails(
        &catalogs,
        &[
            (&|it| it.series.terms.table = Table::Best, "round 1 of the file: its terms pin"),
            (&|it| it.series.terms.points[0] += 1, "round 1 of the file: its terms pin"),
            (&|it| it.series.id = "t".into(), "round 1 of the file: its terms pin"),
            (&Whole::swap_rounds, "round 1 of the file: its terms pin"),
            (&shorten, "round 1 of the file: its terms pin"),
            (&|it| it.drop_round(2), "not as long as the terms say"),
            (&|it| it.rounds.swap(0, 1), "round 2 of the file: it is out of order"),
            (&|it| it.ids[2] = it.ids[0].clone(), "listed twice"),
            (&|it| it.rounds[1] = anothers.clone(), "round 2 of the file: another key"),
            (
                &|it| drop(it.rounds.remove(1)),
                "rank 1 of the table belongs to player `a`, with 200",
            ),
            (&|it| it.counted.clear(), "the table lists 0 players"),
        ],
    );
}

#[test]
fn dailies_pin_no_series_and_pass_only_as_dailies() {
    let catalogs = playproof_stock::catalogs();
    let mut series = Series::daily(catalogs.games.info("samegame", None).unwrap());
    let rounds = [1, 2].map(|day| {
        series.next_round(day, None, &catalogs, Time(i64::from(day) * Time::DAY)).unwrap()
    });
    assert!(rounds[0].terms.fit_format_1());
    Whole::of(&catalogs, series, &rounds).assert_fails(
        &catalogs,
        &[
            (&|it| it.series.terms.table = Table::Sum, "its terms pin"),
            (&|it| it.series.id = "daily-gems".into(), "its terms pin"),
            (&Whole::swap_rounds, "its terms pin"),
        ],
    );
}
