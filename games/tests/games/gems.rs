use crate::support;
use playproof_games::Gems;
use proptest::prelude::*;

#[test]
fn agrees_with_the_vectors() {
    support::vectors::<Gems>(79);
}

#[test]
fn conforms() {
    playproof_engine::conformance::check::<Gems>();
}

#[test]
fn plays_as_it_always_has() {
    support::playthroughs::<Gems>();
}

#[test]
fn refuses_what_the_rules_refuse() {
    support::refuses::<Gems>(
        "classic",
        &[
            ("", "no rows"),
            ("GBY/RGGB/BYR", "row 2: it has 4 gems, but row 1 has 3"),
            ("GBY/RGG", "3 to 8 rows"),
            ("GB/RG/BY", "3 to 8 gems"),
            ("GBYGBYGBY/RGGRGGRGG/BYRBYRBYR", "3 to 8 gems"),
            ("GBY/R.G/BYR", "`.` is no gem"),
            ("GBY/RGhG/BYR", "`Gh` is a special gem"),
            ("GBY/R*G/BYR", "`*` is a special gem"),
            ("GBY\nGGG\nBYR", "line 2: row 2: a run begins at a2"),
            ("GBY/RGG/BYR turn=21", "`turn`"),
            ("GBY/RGG/BYR score=-1", "`score`"),
            ("GBY/RGG/BYR score=1000000001", "`score`"),
            ("GBY/RGG/BYR lives=3", "no field `lives`"),
            ("GBY/RGG/BYR turn=1 turn=1", "repeated"),
        ],
    );
}

#[test]
fn survives_small_boards_full_of_special_gems_at_the_highest_score() {
    let positions = (3..6usize, 3..6usize).prop_flat_map(|(columns, rows)| {
        let row = format!("([ROYGBP][hvx]?|\\*){{{columns}}}");
        let text = format!("({row}/){{{}}}{row} turn=(0|19|20) score=(0|1000000000)", rows - 1);
        prop::string::string_regex(&text).unwrap()
    });
    support::survives::<Gems>("special", positions);
}
