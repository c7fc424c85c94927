use crate::support::Sandbox;
use insta_cmd::assert_cmd_snapshot;

const PLAY: &str = "play gems --seed s3 --position GBY/RGG/BYR";

fn steps(sandbox: &Sandbox, replay: &str) -> Vec<serde_json::Value> {
    sandbox.run(&format!("inspect {replay} --json")).json()["steps"].as_array().unwrap().clone()
}

#[test]
fn a_sitting_survives_slips_and_ends_with_the_results() {
    let typed = "undo\nmoves\nb3-c3\nundo\nnonsense\nh7-h8\nA1 - A2\nhistory\nposition\nquit\n";
    assert_cmd_snapshot!(Sandbox::new().command(&format!("{PLAY} -o game")).pass_stdin(typed));
}

#[test]
fn without_a_file_the_share_code_keeps_the_game() {
    let sandbox = Sandbox::new();
    let shown = sandbox.pipe(PLAY, "a1-a2").ok();
    let code = shown.split_whitespace().find(|word| word.starts_with("pp:")).unwrap();
    assert_eq!(steps(&sandbox, code)[0]["score"], 30);
}

#[test]
fn a_game_resumed_is_the_game_played_at_one_sitting() {
    let sandbox = Sandbox::new();
    let solved = sandbox.run("solve gems --seed two --width 1 --json").json();
    let inputs: Vec<String> = serde_json::from_value(solved["inputs"].clone()).unwrap();
    sandbox.pipe("play gems --seed two --player Ann -o whole", inputs.join("\r\n")).ok();
    sandbox.pipe("play gems --seed two --player Ann -o parts", inputs[..7].join(" ")).ok();
    let rest = sandbox
        .pipe("play --from parts --at 5 -o parts --force --json", inputs[5..].join("\n"))
        .json();
    assert_eq!((&rest["over"], &rest["player"]), (&true.into(), &"Ann".into()));
    assert_eq!(sandbox.read("parts"), sandbox.read("whole"));
}

#[test]
fn moves_may_be_piped_from_a_utf16_file() {
    let typed = "\u{feff}# mine\r\n1. a1-a2\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let played = Sandbox::new().pipe(&format!("{PLAY} --json"), typed.collect::<Vec<_>>());
    assert_eq!(played.json()["score"], 30);
}

#[test]
fn colour_is_only_for_a_terminal_that_wants_it() {
    let sandbox = Sandbox::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = sandbox.command(PLAY);
        command.env_remove("NO_COLOR");
        command.envs(variables.iter().map(|name| (name, "1")));
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_or_a_closed_terminal_saves_the_game() {
    for signal in ["INT", "TERM", "HUP"] {
        let sandbox = Sandbox::new();
        let mut running = sandbox.spawn_in_foreground("play gems --seed s3 -o game");
        running.type_line("a1-a2");
        running.wait_for("a1-a2: ");
        running.signal(signal);
        assert!(running.finish().ok().contains("Saved to game"));
        assert_eq!(steps(&sandbox, "game").len(), 1);
    }
}
