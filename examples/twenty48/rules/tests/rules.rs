use playproof_engine::{Seed, Session, conformance};
use twenty48_rules::{Direction, Twenty48};

#[test]
fn the_game_keeps_the_laws() {
    conformance::check::<Twenty48>();
}

fn typed(position: &str) -> Session<Twenty48> {
    Session::new(None, Seed::from_text("test"), Some(position)).unwrap()
}

#[test]
fn a_tile_merges_once_in_a_move() {
    let mut session = typed("2,2,2,2/4,4,8,./.,.,.,./.,.,.,.");
    session.apply(Direction::Left, &mut ()).unwrap();
    let tiles = session.state().tiles;
    assert_eq!([tiles[0], tiles[1], tiles[4], tiles[5]], [4, 4, 8, 8]);
    assert_eq!(session.score(), 16);
}

#[test]
fn of_three_equal_tiles_the_two_nearest_the_wall_merge() {
    let mut session = typed("8,.,.,./8,.,.,./8,.,.,./.,.,.,.");
    session.apply(Direction::Down, &mut ()).unwrap();
    assert_eq!([session.state().tiles[8], session.state().tiles[12]], [8, 16]);
}

#[test]
fn a_stuck_game_is_over_and_won_if_it_has_the_goal() {
    assert_eq!(typed("2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,1024").won(), Some(false));
    assert_eq!(typed("2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2048").won(), Some(true));
    assert_eq!(typed("2,4,2,4/4,2,4,2/2,4,2,4/4,2,2,2048").won(), None);
}

#[test]
fn a_wrong_position_names_its_row() {
    let position = "2,.,.,./.,3,.,./.,.,.,./.,.,.,.";
    let error =
        Session::<Twenty48>::new(None, Seed::from_text("test"), Some(position)).unwrap_err();
    assert_eq!(error.to_string(), "row 2: `3` is no tile");
}
