use crate::{games, place_of, play, solver};
use playproof_engine::ByScore;
use playproof_games::{Gems, SameGame};
use playproof_solver::{Bot, Budget, Place, Solver};
use std::collections::HashSet;

#[test]
fn no_two_top_hints_share_a_reason_and_none_names_an_input() {
    let budget = Budget::nodes(3000);
    for info in games().iter() {
        let played = &play(info.game, &[Bot::Fair], 1, &budget)[0];
        let mut session = games().resume(&played.replay).unwrap();
        for moves in (0..played.turns as usize).step_by(played.turns.div_ceil(20) as usize) {
            session.seek(moves);
            let (hints, legal) =
                (solver().hint(&place_of(&*session), &budget, 5).unwrap(), session.legal(None));
            let reasons: HashSet<_> = hints.iter().map(|hint| &hint.why).collect();
            assert_eq!(reasons.len(), hints.len(), "{hints:?}");
            for word in reasons.iter().flat_map(|why| why.split([' ', ',', ';', ':', '(', ')'])) {
                assert!(!legal.iter().any(|input| input == word), "{word} in {hints:?}");
            }
        }
    }
}

#[test]
fn without_words_of_its_own_a_game_is_told_by_its_points() {
    let solver = Solver::new().advised::<SameGame, ByScore>().advised::<Gems, ByScore>();
    let reasons = |game, position| {
        let hints = solver.hint(&Place::new(game, position), &Budget::nodes(1000), 9).unwrap();
        hints.into_iter().map(|hint| hint.why).collect::<Vec<_>>()
    };
    assert_eq!(
        reasons("samegame", "1112233"),
        [
            "scores 1",
            "prepares a later move",
            "prepares a later move, and is as good as the 2 moves above"
        ]
    );
    assert_eq!(
        reasons("samegame", "1122113")[1..],
        [
            "prepares a later move, and promises 4 less than the best move",
            "prepares a later move, and is as good as the move above"
        ]
    );
    assert!(reasons("gems", "GBY/RGG/BYR")[0].ends_with("on average"));
}
