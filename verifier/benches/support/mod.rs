//! What the benchmarks share.

use playproof_engine::{Chance, Game, Replay, Seed, Session, Stream};

/// Finished games in which each input is picked evenly among the listed ones.
pub fn random_games<G: Game>(mode: &str) -> impl Iterator<Item = Replay> {
    let mut dice = Stream::imagined(b"benchmark").dice(0);
    (0u128..).map(move |number| {
        let seed = Seed::from_bytes(number.to_le_bytes());
        let mut session = Session::<G>::deal(Some(mode), seed).expect("the game has this mode");
        while !session.is_over() {
            let legal = session.legal(None);
            let input = legal[dice.below(legal.len() as u32) as usize];
            session.apply(input, &mut ()).expect("a listed input is legal");
        }
        session.replay()
    })
}

/// The program's arguments, without the one that `cargo bench` adds.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}
