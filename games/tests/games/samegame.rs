use crate::support;
use playproof_games::SameGame;
use proptest::prelude::*;

#[test]
fn agrees_with_the_vectors() {
    support::vectors::<SameGame>(23);
}

#[test]
fn conforms() {
    playproof_engine::conformance::check::<SameGame>();
}

#[test]
fn plays_as_it_always_has() {
    support::playthroughs::<SameGame>();
}

#[test]
fn refuses_what_the_rules_refuse() {
    support::refuses::<SameGame>(
        "standard",
        &[
            ("", "no rows"),
            ("12/123", "row 2: it has 3 cells, but row 1 has 2"),
            ("1/1/1/1/1/1/1/1/1/1/1/1/1/1/1/1", "1 to 15 rows"),
            ("1111111111111111", "1 to 15 cells"),
            ("12/16", "`6` is no cell"),
            ("10/12", "`0` is no cell"),
            ("12\n1.\n12", "line 1: row 1: the board is not settled: the block on b1 is above"),
            ("1.2/1.2", "the block on c2 has an empty column to its left"),
            (".1", "the block on b1 has an empty column to its left"),
            ("11 turn=1001", "`turn`"),
            ("11 score=-1000000001", "`score`"),
            ("11 lives=3", "no field `lives`"),
        ],
    );
}

#[test]
fn says_why_a_click_is_illegal() {
    let mut session = support::session::<SameGame>("standard", "any", Some("1./12"));
    for (click, cause) in [("b1", "is empty"), ("b2", "no neighbour"), ("c1", "ends at b2")] {
        let message = session.apply(click).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// Full boards of any size, some with few colours and so with large groups.
fn full_boards() -> impl Strategy<Value = String> {
    (1..=15usize, 1..=15usize, 2..=5u8).prop_flat_map(|(columns, rows, colours)| {
        let row = format!("[1-{colours}]{{{columns}}}");
        prop::string::string_regex(&format!("({row}/){{{}}}{row}", rows - 1)).unwrap()
    })
}

#[test]
fn survives_boards_of_any_size_at_the_extreme_scores() {
    let positions = (full_boards(), " turn=(0|1000) score=-?1000000000");
    support::survives::<SameGame>("standard", positions.prop_map(|(rows, fields)| rows + &fields));
}

/// The rules, a cell at a time, on columns that are listed from the floor.
fn remove_plainly(columns: &mut Vec<Vec<u8>>, x: usize, level: usize) {
    let (colour, mut pending) = (columns[x][level], vec![(x, level)]);
    while let Some((x, level)) = pending.pop() {
        let block = columns.get_mut(x).and_then(|column| column.get_mut(level));
        if let Some(block) = block.filter(|block| **block == colour) {
            *block = b'.';
            pending.extend([(x + 1, level), (x.wrapping_sub(1), level)]);
            pending.extend([(x, level + 1), (x, level.wrapping_sub(1))]);
        }
    }
    columns.iter_mut().for_each(|column| column.retain(|&block| block != b'.'));
    columns.retain(|column| !column.is_empty());
}

fn columns_of(position: &str) -> Vec<Vec<u8>> {
    let rows: Vec<&[u8]> =
        position.split(' ').next().unwrap().split('/').map(str::as_bytes).collect();
    let column =
        |x| rows.iter().rev().map(|row| row[x]).take_while(|&block| block != b'.').collect();
    (0..rows[0].len()).map(column).take_while(|column: &Vec<u8>| !column.is_empty()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn moves_blocks_as_a_plain_loop_does(position in full_boards(), pick: usize) {
        let rows = position.split('/').count();
        let mut columns = columns_of(&position);
        let mut session = support::session::<SameGame>("standard", "any", Some(&position));
        while !session.is_over() {
            let legal = session.legal(None);
            let click = &legal[pick % legal.len()];
            let cell: playproof_engine::Cell = click.parse().unwrap();
            remove_plainly(&mut columns, cell.column.into(), rows - 1 - usize::from(cell.row));
            session.apply(click).unwrap();
            prop_assert_eq!(&columns_of(&session.position()), &columns);
        }
    }
}
