//! `completions`

use crate::support::Sandbox;

#[test]
fn every_shell_gets_a_script_with_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Sandbox::new().run(&format!("completions {shell}")).ok();
        assert!(script.contains("simulate") && script.contains("move-time"), "{shell}");
    }
    assert!(Sandbox::new().run("completions dos").expect(2).contains("bash"));
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_games_and_modes() {
    let sandbox = Sandbox::new();
    sandbox.write("script", sandbox.run("completions bash").ok());
    let complete = |words: &str| {
        let program = format!(
            r#"source ./script; COMP_WORDS=(playproof {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _playproof playproof "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[@]}}""#
        );
        let mut bash = std::process::Command::new("bash");
        let output = bash.current_dir(sandbox.path("")).args(["-c", &program]).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!(complete("sim"), "simulate\n");
    assert_eq!(complete("solve hal"), "halibut\n");
    assert_eq!(complete("solve gems --mode spe"), "special\n");
}
