//! A game loop of one's own. It reads a direction or `undo` from each line, and ends with a share code.

use playproof_engine::{Seed, Session};
use std::{error::Error, io, time::UNIX_EPOCH};
use twenty48_rules::{Direction, Event, Twenty48};

fn main() -> Result<(), Box<dyn Error>> {
    let seed = Seed::from_text(&UNIX_EPOCH.elapsed()?.as_nanos().to_string());
    let mut session = Session::<Twenty48>::deal(Some("sprint"), seed)?;
    let mut keys = io::stdin().lines();
    while !session.is_over() {
        println!("{:?}", session.state().tiles);
        let Some(key) = keys.next().transpose()? else { break };
        let mut events = Vec::new();
        match key.parse::<Direction>() {
            Ok(way) => {
                if let Err(illegal) = session.apply(way, &mut events) {
                    println!("{illegal}");
                }
            }
            Err(_) if key == "undo" => _ = session.undo(),
            Err(error) => println!("{error}"),
        }
        for event in events {
            if let Event::Merge { cell, tile } = event {
                println!("{tile} on {cell}!");
            }
        }
    }
    println!("{} points: {}", session.score(), session.replay().to_code());
    Ok(())
}
