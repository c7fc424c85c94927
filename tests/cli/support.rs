//! A folder to run commands in, and checks on what they print.

use serde_json::Value;
use std::{
    fs,
    io::{Read, Seek, Write},
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
};
use tempfile::TempDir;

/// A valid game of one move, which scores 30.
pub const SMALL_GAME: &str =
    r#"{"game":"gems","seed":"s3","position":"GBY/RGG/BYR","inputs":["a1-a2"],"score":30}"#;

/// An empty folder that commands run in, so that file names in snapshots are short and stable.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `playproof` with the words of `line`, in which 'single quotes' keep spaces. For
    /// `insta_cmd::assert_cmd_snapshot!`, or to add to.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_playproof"));
        for (index, part) in line.split('\'').enumerate() {
            match index % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.pipe(line, "")
    }

    /// Runs a command with this on its standard input.
    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Ran(self.command(line).stdin(file).output().unwrap())
    }
}

/// A command that has ended.
pub struct Ran(pub Output);

impl Ran {
    /// Standard output, given that the status is 0.
    #[track_caller]
    pub fn ok(&self) -> String {
        self.expect(0);
        String::from_utf8_lossy(&self.0.stdout).into_owned()
    }

    /// Standard error, given that the status is this.
    #[track_caller]
    pub fn expect(&self, status: i32) -> String {
        let errors = String::from_utf8_lossy(&self.0.stderr).into_owned();
        assert_eq!(self.0.status.code(), Some(status), "{errors}");
        errors
    }

    /// Each line of standard output, as JSON, whatever the status.
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        let text = std::str::from_utf8(&self.0.stdout).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one object on standard output, given that the status is 0.
    #[track_caller]
    pub fn json(&self) -> Value {
        self.expect(0);
        let [object] = self.lines().try_into().expect("one line");
        object
    }
}

/// A command that is still running.
pub struct Running(Child);

impl Sandbox {
    /// Starts a command whose standard input stays open.
    pub fn spawn(&self, line: &str) -> Running {
        Running::start(self.command(line))
    }

    /// The same, under `nohup`.
    #[cfg(unix)]
    pub fn spawn_without_hangups(&self, line: &str) -> Running {
        self.spawn_under(Command::new("nohup"), line)
    }

    /// The same, as from a terminal: no signal is ignored, even if the tests were started so.
    #[cfg(unix)]
    pub fn spawn_in_foreground(&self, line: &str) -> Running {
        self.spawn_with_interrupts("SIG_DFL", line)
    }

    /// The same, but for SIGINT, which is `SIG_DFL` or `SIG_IGN`.
    #[cfg(unix)]
    pub fn spawn_with_interrupts(&self, disposition: &str, line: &str) -> Running {
        const RESET: &str = "import os, sys, signal as s
for number in s.SIGHUP, s.SIGTERM: s.signal(number, s.SIG_DFL)
s.signal(s.SIGINT, getattr(s, sys.argv[1]))
os.execv(sys.argv[2], sys.argv[2:])";
        let mut python = Command::new("python3");
        python.args(["-c", RESET, disposition]);
        self.spawn_under(python, line)
    }

    #[cfg(unix)]
    fn spawn_under(&self, mut starter: Command, line: &str) -> Running {
        let plain = self.command(line);
        starter.arg(plain.get_program()).args(plain.get_args()).current_dir(self.0.path());
        Running::start(starter)
    }
}

impl Running {
    fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.spawn().unwrap())
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Reads standard output up to and with this text.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        let mut seen = Vec::new();
        while !seen.ends_with(text.as_bytes()) {
            let mut byte = [0];
            self.0.stdout.as_mut().unwrap().read_exact(&mut byte).expect(text);
            seen.extend(byte);
        }
    }

    /// Leaves, as `head` does.
    pub fn stop_reading(&mut self) {
        self.0.stdout = None;
    }

    /// Sends a signal, such as `INT` for Ctrl-C.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the command to end of itself: it does not see the end of its input.
    pub fn finish(mut self) -> Ran {
        let _open = self.0.stdin.take();
        Ran(self.0.wait_with_output().unwrap())
    }
}
