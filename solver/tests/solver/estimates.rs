use crate::{session, solver};
use playproof_engine::{Advice, ByScore, Game, Growth, Sight};
use playproof_games::Gems;
use playproof_solver::{Budget, Calibration, Solver, Watch};

fn high(
    solver: &Solver,
    game: &str,
    mode: Option<&str>,
    position: Option<&str>,
    nodes: u64,
) -> Option<i64> {
    let from = session(game, mode, "estimate", position).replay();
    solver.solve(&from, &Budget::nodes(nodes)).unwrap().estimate.high
}

#[test]
fn four_games_have_an_upper_end_in_every_mode_from_50_000_nodes() {
    for game in ["gems", "samegame", "halibut", "molly"] {
        for &mode in crate::games().info(game, None).unwrap().modes.iter() {
            assert!(high(&solver(), game, Some(mode), None, 50_000).is_some(), "{game} {mode}");
        }
    }
}

#[test]
fn there_is_no_upper_end_where_nothing_was_measured() {
    assert_eq!(high(&Solver::new().advised::<Gems, ByScore>(), "gems", None, None, 50_000), None);
    assert_eq!(high(&solver(), "carp", Some("level3"), None, 200_000), None);
    // Far less than the first pass, a game under way, and a board far smaller than a dealt one.
    assert_eq!(high(&solver(), "halibut", None, None, 100), None);
    let dealt = session("samegame", None, "typed", None).position();
    assert_eq!(
        high(&solver(), "samegame", None, Some(&dealt.replace("turn=0", "turn=1")), 20_000),
        None
    );
    let rows: Vec<_> = dealt.split('/').take(6).collect();
    assert_eq!(high(&solver(), "samegame", None, Some(&rows.join("/")), 20_000), None);
    assert!(high(&solver(), "samegame", None, Some(&dealt), 20_000).is_some());
}

/// Expects a hundredth more of a longer search.
struct Modest;

impl Advice<Gems> for Modest {
    fn plans(_: &Gems, _: &<Gems as Game>::State, _: Sight) -> Vec<Self> {
        vec![Self]
    }

    fn growth(&self, _: &Gems) -> Growth {
        Growth::new(&[1.01])
    }
}

#[test]
fn a_calibration_gives_a_factor_that_covers_other_seeds_and_shows_up_a_false_one() {
    let solver = Solver::new().advised::<Gems, Modest>();
    let mut calibration = Calibration::new("gems");
    calibration.nodes = 50_000;
    let measured = solver.calibrate(&calibration, &Budget::default(), &Watch::default()).unwrap();
    let [step] = &measured.steps[..] else { panic!("{measured:?}") };
    let factor = step.factor.unwrap();
    assert_eq!(measured.growth, format!("Growth::new(&[{factor:?}]).usual(&[{}])", step.usual));
    assert_eq!((step.estimated, step.covered), (20, 0));

    let is_covered = |number: &u32| {
        let from = session("gems", None, &format!("other-{number}"), None).replay();
        let short = solver.solve(&from, &Budget::nodes(0)).unwrap();
        let long = solver.solve(&from, &Budget::nodes(100 * short.nodes).threads(1)).unwrap();
        long.score as f64 <= factor * short.score.max(step.usual) as f64
    };
    assert!((0..40).filter(is_covered).count() >= 32);
}
