//! `play` against a clock. The checks hold however slow the machine is.

use crate::support::Sandbox;
use playproof::{AnySession, Seed, Start};
use std::{thread, time::Duration};

const PLAY: &str = "play eighty-eight --seed clock -o game";

fn deal() -> Box<dyn AnySession> {
    let start = Start::new("eighty-eight", Seed::from_text("clock"));
    playproof_stock::catalogs().games.start(&start).unwrap()
}

fn times(sandbox: &Sandbox) -> Vec<u64> {
    let shown = sandbox.run("inspect game --json").json();
    shown["steps"].as_array().unwrap().iter().map(|step| step["time"].as_u64().unwrap()).collect()
}

#[test]
fn an_input_is_stamped_with_the_time_that_has_passed() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.spawn(PLAY);
    running.wait_for("left >");
    thread::sleep(Duration::from_millis(150));
    running.type_line(&format!("{}\nquit", deal().legal(None)[0]));
    running.finish().ok();
    assert!(times(&sandbox)[0] >= 150);
    let replay = sandbox.run("convert game --to json").json();
    assert!(replay["inputs"][0].as_str().unwrap().contains('@'), "not the default time");
}

#[test]
fn a_typed_time_is_kept_and_the_clock_goes_on_from_it() {
    let mut session = deal();
    let first = format!("{}@60000", session.legal(None)[0]);
    session.apply(&first).unwrap();
    let (second, earliest) = (&session.legal(None)[0], session.clock().unwrap().earliest);

    let sandbox = Sandbox::new();
    sandbox.pipe(PLAY, format!("{first}\n{second}@200000\nundo\n{second}")).ok();
    let at_one_sitting = times(&sandbox);
    sandbox.pipe("play --from game --at 1 -o game --force", second).ok();
    for times in [at_one_sitting, times(&sandbox)] {
        assert_eq!(times[0], 60_000);
        assert!((earliest.into()..200_000).contains(&times[1]), "{times:?}");
    }
}

#[test]
fn the_game_is_closed_at_its_deadline_though_nothing_is_typed() {
    let sandbox = Sandbox::new();
    let position = deal().position().replace("clock=300000", "clock=40");
    let shown = sandbox.spawn(&format!("{PLAY} --position '{position}'")).finish().ok();
    assert!(shown.contains("Time is up."));
    assert_eq!(times(&sandbox), [40]);
    assert_eq!(sandbox.run("inspect game --json").json()["over"], true);
}
