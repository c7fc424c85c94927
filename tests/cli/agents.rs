//! `simulate --bot exec:COMMAND`, with agents in Python.
#![cfg(unix)]

use crate::support::{Ran, Sandbox};
use playproof::Seed;
use serde_json::{Value, json};
use std::{fs, process::Command, thread, time::Duration};

const PRELUDE: &str = "
import json, os, subprocess, sys, time
def read(): return json.loads(sys.stdin.readline() or sys.exit())
def send(**request): print(json.dumps(request), flush=True)
def step(scene): send(op='step', input=scene['legal'][0]); return read()
def play(moves):
    scene = read()
    for _ in range(moves): scene = step(read() if scene['over'] else scene)
    return scene
def start_a_child():
    child = subprocess.Popen(['sleep', '600'])
    with open('pids.new', 'w') as file: file.write(f'{os.getpid()} {child.pid}')
    os.rename('pids.new', 'pids')
";

const SIMULATE: &str = "simulate gems --seed hush --games 3 --bot 'mine=exec:python3 agent.py'";

fn with_agent(program: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("agent.py", [PRELUDE, program].concat());
    sandbox
}

/// The error of an agent that fails, given that nothing is left running.
#[track_caller]
fn fault(program: &str, options: &str) -> String {
    let sandbox = with_agent(&format!("start_a_child()\n{program}"));
    let error = sandbox.run(&format!("{SIMULATE} -o out {options}")).expect(1);
    assert_eq!(sandbox.path("out").exists(), error.contains("Saved "), "{error}");
    assert_all_ended(&sandbox);
    error
}

/// A killed process takes a moment to go, and stays a zombie until somebody waits for it.
#[track_caller]
fn assert_all_ended(sandbox: &Sandbox) {
    for pid in fs::read_to_string(sandbox.path("pids")).unwrap().split(' ') {
        let is_running = || {
            let state =
                Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
            state.trim_ascii().first().is_some_and(|state| *state != b'Z')
        };
        assert!(eventually(|| !is_running()), "{pid} is still running");
    }
}

fn eventually(is_done: impl Fn() -> bool) -> bool {
    (0..1200).any(|_| is_done() || (thread::sleep(Duration::from_millis(50)), false).1)
}

#[track_caller]
fn assert_says(error: &str, words: &str) {
    assert!(error.contains(words), "{error}");
}

fn games(ran: &Ran) -> Vec<Value> {
    ran.expect(0);
    ran.lines()
}

#[test]
fn the_example_plays_our_bots_seeds_and_beats_random() {
    let sandbox = Sandbox::new();
    sandbox.write("agent.py", include_str!("../../examples/agent.py"));
    let line =
        "simulate gems --seed S --games 6 --bot 'random,exec:python3 agent.py' --json -o all";
    let games = games(&sandbox.run(line));
    let (random, agent) = games.split_at(6);
    assert_eq!(agent[5]["bot"], "exec:python3 agent.py");
    for (random, agent) in random.iter().zip(agent) {
        assert_eq!((&random["seed"], &agent["turns"]), (&agent["seed"], &json!(20)));
    }
    let total = |games: &[Value]| games.iter().map(|it| it["score"].as_i64().unwrap()).sum::<i64>();
    assert!(total(agent) > total(random));
    for (game, verdict) in games.iter().zip(sandbox.run("verify all --json").lines()) {
        assert_eq!((&verdict["player"], &verdict["score"]), (&game["bot"], &game["score"]));
    }

    let alone = sandbox.read("all");
    sandbox.run(&format!("{line} --processes 4")).expect(0);
    assert!(sandbox.read("all") == alone, "the games do not depend on the number of processes");
}

#[test]
fn every_bot_plays_the_board_that_is_given() {
    let sandbox = Sandbox::new();
    sandbox.write("agent.py", include_str!("../../examples/agent.py"));
    sandbox.write("pack", "11\n23\n\n112\n233\n");
    let bots = "--bot 'random,peek,exec:python3 agent.py' --games 2 --width 2";
    let line = format!("simulate samegame --position-file pack --board 2 {bots} -o - --to json");
    let starts: Vec<_> =
        games(&sandbox.run(&line)).iter().map(|it| it["position"].clone()).collect();
    assert_eq!(starts, ["112/233 turn=0 score=0"; 6]);
}

#[test]
fn an_agent_is_never_shown_a_seed() {
    let sandbox = with_agent(
        "
log = open('seen', 'w')
print(sys.argv, dict(os.environ), file=log)
def read(): line = sys.stdin.readline(); log.write(line); return json.loads(line or sys.exit())
while True:
    scene = read()
    send(op='try', input='z9'); assert 'error' in read()
    send(op='try', input=scene['legal'][0]); read()
    while not scene['over']: scene = step(scene)
",
    );
    assert_eq!(games(&sandbox.run(&format!("{SIMULATE} --json"))).len(), 3);
    let seen = fs::read_to_string(sandbox.path("seen")).unwrap();
    assert_eq!(seen.lines().count(), 1 + 3 * 23);
    assert!(!seen.contains("hush") && !seen.contains("\"seed\""));
    for number in 1..=3 {
        assert!(!seen.contains(&Seed::from_text(&format!("hush-{number}")).to_string()));
    }
    for op in ["replay", "reset"] {
        let error = fault(&format!("read(); send(op='{op}'); read()"), "");
        assert_says(&error, "may send only `step`, `try`, `spec` and `observe`");
    }
}

#[test]
fn an_illegal_input_names_the_game_and_the_move_and_gives_the_game_so_far() {
    let error = fault("play(22); send(op='step', input='a1-c1'); read()", "");
    assert_says(&error, "error: bot `mine`, game 2 (seed hush-2), move 3: `a1-c1` is illegal: ");
    let code = error.split_whitespace().last().unwrap();
    let so_far = Sandbox::new().run(&format!("inspect {code} --json")).json();
    assert_eq!(so_far["steps"].as_array().unwrap().len(), 2);
}

#[test]
fn a_fault_keeps_the_games_that_were_finished() {
    let sandbox = with_agent(
        "
while True:
    scene = read()
    if scene['number'] == 3: sys.exit(1)
    while not scene['over']: scene = step(scene)
",
    );
    let line = "simulate gems --games 4 --bot 'random,mine=exec:python3 agent.py' -o out";
    for (processes, finished) in [(1, 4 + 2), (2, 4 + 3)] {
        let ran = sandbox.run(&format!("{line} --processes {processes}"));
        assert_says(&ran.expect(1), &format!("Saved {finished} finished games to out"));
        assert_says(&String::from_utf8_lossy(&ran.0.stdout), "\nmine ");
        assert_says(&sandbox.run("verify out").ok(), &format!("{finished} valid, 0 invalid"));
    }
}

#[test]
fn an_agent_that_dies_is_reported_with_its_status_and_its_own_words() {
    let error = fault("play(4); raise ValueError('my bug')", "");
    assert_says(&error, "ValueError: my bug");
    assert_says(
        &error,
        "game 1 (seed hush-1), move 5: it ended before its games did (exit status: 1)",
    );
}

#[test]
fn an_agent_that_hangs_is_stopped() {
    let error = fault("play(1); time.sleep(600)", "--move-time 5s");
    assert_says(&error, "game 1 (seed hush-1), move 2: it sent no line within 5s");
}

#[test]
fn an_agent_that_floods_is_stopped() {
    let error = fault("while True: sys.stdout.write('x' * 9999)", "");
    assert_says(&error, "move 1: the line is longer than 1048576 bytes");
    let error = fault("while True: print('thinking')", "");
    assert_says(&error, "move 1: `thinking` is not JSON");
}

#[test]
fn requests_without_end_buy_no_time() {
    let error = fault("while True: read(); send(op='try'); time.sleep(0.01)", "--move-time 5s");
    assert_says(&error, "move 1: it made no move within 5s");
    let bounce = "
legal = read()['legal']
swap = next(swap for swap in ['a1-b1', 'a2-b2', 'a3-b3', 'a4-b4'] if swap not in legal)
while True: send(op='step', input=swap); assert not read()['accepted']; time.sleep(0.01)";
    assert_says(&fault(bounce, "--move-time 5s"), "move 1: it made no move within 5s");
}

#[test]
fn an_agent_that_never_reads_is_stopped() {
    let error = fault("while True: send(op='try')", "--move-time 5s");
    assert_says(&error, "move 1: it did not read its input within 5s");
}

#[test]
fn an_agent_may_tidy_up_after_its_last_game_but_not_stay() {
    let sandbox = with_agent(
        "start_a_child(); play(60); sys.stdin.read(); open('tidy', 'w'); time.sleep(600)",
    );
    assert_says(&sandbox.run(&format!("{SIMULATE} --move-time 5s")).ok(), "\nmine ");
    assert!(sandbox.path("tidy").exists());
    assert_all_ended(&sandbox);
}

#[test]
fn ctrl_c_and_kill_end_the_agent_too() {
    for signal in ["INT", "TERM"] {
        let sandbox = with_agent("start_a_child(); time.sleep(600)");
        let running = sandbox.spawn(&format!("{SIMULATE} --move-time 1h"));
        assert!(eventually(|| sandbox.path("pids").exists()));
        running.signal(signal);
        assert_eq!(running.finish().expect(130), "");
        assert_all_ended(&sandbox);
    }
}

#[test]
fn a_command_that_cannot_run_costs_no_games() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("simulate gems --games 1 --bot random,exec:./missing --json");
    assert_eq!(ran.expect(2), "error: cannot run `./missing`: no such file or directory\n");
    assert!(ran.lines().is_empty());
    let twins = sandbox.run("simulate gems --games 1 --bot fair --bot fair=exec:true");
    assert_eq!(twins.expect(2), "error: two bots have the name `fair`\n");
}
