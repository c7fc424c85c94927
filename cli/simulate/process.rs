//! An agent's process: lines to it and from it under a deadline, and its sure end.

use super::entrant::Agent;
use crate::{
    env::{RequestLine, read_line},
    error::{Error, Result},
    io::push_json_line,
};
use playproof_engine::text::quote;
use serde_json::Value;
use std::{
    io::{self, BufReader, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

/// How often a wait looks up, for a death.
const GLANCE: Duration = Duration::from_millis(20);

/// The time in which a process that has closed a pipe is expected to end.
const LAST_BREATH: Duration = Duration::from_secs(1);

/// Why a line did not get through.
pub enum NoReply {
    /// Nothing came in time.
    Late,
    /// It has left its input unread until the pipe is full.
    Deaf,
    Ended(ExitStatus),
    /// It runs on, but has closed its output.
    Closed,
}

/// Dropping it kills the process, and on Unix all that the process has started.
pub struct Process {
    child: Child,
    /// `None` once its input is closed.
    to_write: Option<Sender<Vec<u8>>>,
    written: Receiver<()>,
    read: Receiver<RequestLine>,
}

impl Process {
    pub fn start(agent: &Agent) -> Result<Self> {
        let cannot = |error: io::Error| Error::io("run", &quote(&agent.program), &error);
        let mut command = Command::new(&agent.program);
        command.args(&agent.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = family::spawn(&mut command).map_err(cannot)?;
        let mut input = child.stdin.take().expect("it is piped");
        let mut output = BufReader::new(child.stdout.take().expect("it is piped"));

        // Pipes have no deadlines, so a thread waits on each. One line at most is held in between.
        let (to_write, lines) = mpsc::channel::<Vec<u8>>();
        let (confirm, written) = mpsc::channel();
        let (deliver, read) = mpsc::sync_channel(0);
        let process = Self { child, to_write: Some(to_write), written, read };
        let write = move || {
            // A process that has ended takes no line, and what it wrote before may say why.
            lines.iter().map(|line| input.write_all(&line)).try_for_each(|_| confirm.send(()))
        };
        let listen = move || {
            std::iter::from_fn(|| read_line(&mut output).ok()?).try_for_each(|it| deliver.send(it))
        };
        thread::Builder::new().spawn(write).map_err(cannot)?;
        thread::Builder::new().spawn(listen).map_err(cannot)?;
        Ok(process)
    }

    pub fn send(&mut self, value: &Value, wait: &Wait) -> std::result::Result<(), NoReply> {
        let mut line = Vec::new();
        push_json_line(&mut line, value);
        self.to_write.as_ref().and_then(|pipe| pipe.send(line).ok()).ok_or(NoReply::Closed)?;
        wait.on(&self.written, &mut self.child, NoReply::Deaf)
    }

    pub fn receive(&mut self, wait: &Wait) -> std::result::Result<RequestLine, NoReply> {
        // An agent that asks without end never lets a wait run out.
        if wait.is_over() {
            return Err(NoReply::Late);
        }
        wait.on(&self.read, &mut self.child, NoReply::Late)
    }

    /// Closes its input, and gives it a while to end of itself.
    pub fn dismiss(mut self, within: Duration) {
        self.to_write = None;
        status_within(&mut self.child, within);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        family::kill(&self.child);
        // Both fail only if it has already gone.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// How long to wait.
pub struct Wait {
    pub since: Instant,
    pub limit: Duration,
}

impl Wait {
    fn is_over(&self) -> bool {
        self.since.elapsed() >= self.limit
    }

    fn on<T>(
        &self,
        channel: &Receiver<T>,
        child: &mut Child,
        late: NoReply,
    ) -> std::result::Result<T, NoReply> {
        let mut ended: Option<(ExitStatus, Instant)> = None;
        loop {
            match channel.recv_timeout(GLANCE) {
                Ok(value) => return Ok(value),
                Err(RecvTimeoutError::Disconnected) => {
                    let status = status_within(child, LAST_BREATH);
                    return Err(status.map_or(NoReply::Closed, NoReply::Ended));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A child of its own may hold the pipe open after its death.
            ended = ended.or_else(|| Some((child.try_wait().ok()??, Instant::now())));
            match ended {
                Some((status, at)) if at.elapsed() > LAST_BREATH => {
                    return Err(NoReply::Ended(status));
                }
                None if self.is_over() => return Err(late),
                _ => {}
            }
        }
    }
}

fn status_within(child: &mut Child, limit: Duration) -> Option<ExitStatus> {
    let since = Instant::now();
    loop {
        match child.try_wait() {
            Ok(None) if since.elapsed() < limit => thread::sleep(GLANCE),
            status => return status.ok().flatten(),
        }
    }
}

pub use family::kill_all;

/// Each agent leads a process group, so that one signal ends its children too.
#[cfg(unix)]
mod family {
    use nix::{
        sys::signal::{Signal, killpg},
        unistd::Pid,
    };
    use std::{
        os::unix::process::CommandExt,
        process::{Child, Command},
        sync::{Mutex, MutexGuard, PoisonError},
    };

    fn leaders() -> MutexGuard<'static, Vec<u32>> {
        static LEADERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
        LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn kill_group(leader: u32) {
        // It fails only if nobody is left.
        killpg(Pid::from_raw(leader.cast_signed()), Signal::SIGKILL).ok();
    }

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        let mut leaders = leaders();
        command.process_group(0).spawn().inspect(|child| leaders.push(child.id()))
    }

    pub fn kill(child: &Child) {
        leaders().extract_if(.., |leader| *leader == child.id()).for_each(kill_group);
    }

    /// A terminal's Ctrl-C does not reach other groups, so it is passed on. While the answer is
    /// kept, no agent starts, and no death is reported.
    pub fn kill_all() -> impl Sized {
        let leaders = leaders();
        leaders.iter().copied().for_each(kill_group);
        leaders
    }
}

/// Ctrl-C reaches every process of a console.
#[cfg(not(unix))]
mod family {
    use std::process::{Child, Command};

    pub fn spawn(command: &mut Command) -> std::io::Result<Child> {
        command.spawn()
    }

    pub fn kill(_: &Child) {}

    pub fn kill_all() -> impl Sized {}
}
