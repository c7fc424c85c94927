//! The expected variances are worked out from the method's definition, with projection matrices.

use super::{super::assert_close, *};

/// A game that was not played.
const NO: i32 = -1;

/// A row for each seed, a column for each player.
fn seeds<const PLAYERS: usize>(table: &[[i32; PLAYERS]]) -> Seeds {
    let mut seeds = Seeds::new(PLAYERS);
    for row in table {
        let played = row.iter().enumerate().rev().filter(|(_, score)| **score != NO);
        seeds.add(&played.map(|(player, &score)| (player, score.into())).collect::<Vec<_>>());
    }
    seeds
}

#[track_caller]
fn assert_variances(seeds: &Seeds, expected: [f64; 3], freedom: u64) {
    let Variance { skill, seed, rest, degrees_of_freedom, .. } = seeds.variance().unwrap();
    for (found, variance) in [skill, seed.unwrap(), rest].into_iter().zip(expected) {
        assert_close(found.variance, variance);
        assert_close(found.share, variance / expected.iter().sum::<f64>());
    }
    assert_eq!(degrees_of_freedom, freedom);
}

const FULL: [[i32; 3]; 5] =
    [[90, 70, 40], [120, 75, 80], [60, 60, 10], [150, 95, 85], [80, 85, 30]];

#[test]
fn a_pair_has_the_interval_of_the_paired_t_test() {
    let pairs = seeds(&FULL).pairs();
    let places: Vec<_> = pairs.iter().map(|pair| (pair.first, pair.second)).collect();
    assert_eq!(places, [(0, 1), (0, 2), (1, 2)]);
    let Pair { seeds, difference, ahead, level, behind, .. } = pairs[0];
    assert_eq!((seeds, ahead, level, behind), (5, 3, 1, 1));
    assert_close(difference.value, 23.0);
    assert_close(difference.interval.unwrap()[0], -10.026862);
    assert_close(difference.interval.unwrap()[1], 56.026862);
}

#[test]
fn a_full_table_gives_the_two_way_analysis_of_variance() {
    assert_variances(&seeds(&FULL), [604.166667, 588.333333, 240.833333], 8);
}

#[test]
fn a_table_with_gaps_is_fitted_and_a_seed_of_one_player_is_left_out() {
    let seeds = seeds(&[
        [90, 70, 40, NO],
        [120, NO, 80, 55],
        [NO, 60, 10, 5],
        [150, 95, NO, NO],
        [80, 85, 30, 20],
        [NO, NO, NO, 999],
        [NO, NO, 65, 30],
    ]);
    assert_variances(&seeds, [807.095685, 455.799065, 171.124012], 8);
}

#[test]
fn groups_that_never_meet_are_fitted_apart() {
    let seeds = seeds(&[
        [90, 70, NO, NO],
        [120, 75, NO, NO],
        [60, 55, NO, NO],
        [NO, NO, 85, 60],
        [NO, NO, 30, 20],
    ]);
    assert_variances(&seeds, [162.638889, 566.666667, 154.861111], 3);
    assert_eq!(seeds.pairs().len(), 2);
}

#[test]
fn without_shared_seeds_only_skill_can_be_told() {
    let mut seeds = Seeds::new(3);
    for (player, scores) in [&[90, 120, 60, 150][..], &[70, 75], &[40, 80, 10]].iter().enumerate() {
        scores.iter().for_each(|&score| seeds.add(&[(player, score.into())]));
    }
    let Variance { skill, seed, rest, .. } = seeds.variance().unwrap();
    assert!(seed.is_none() && seeds.pairs().is_empty());
    assert_close(skill.variance, 735.576923);
    assert_close(rest.variance, 1163.194444);
}

#[test]
fn pure_skill_and_pure_luck_take_the_whole_share() {
    let skill = seeds(&[[10, 30], [10, 30], [10, 30]]).variance().unwrap();
    let luck = seeds(&[[10, 10], [50, 50], [20, 20]]).variance().unwrap();
    assert_eq!((skill.skill.share, luck.seed.unwrap().share), (1.0, 1.0));
}

#[test]
fn one_player_one_seed_or_one_score_tells_nothing() {
    assert!(seeds(&[[10], [20], [40]]).variance().is_none());
    assert!(seeds(&[[10, 20, 40]]).variance().is_none());
    assert!(seeds(&[[7, 7], [7, 7]]).variance().is_none());
}
