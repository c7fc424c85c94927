//! What the player types. A thread reads it, so that Ctrl-C or the clock can end a wait.

use crate::{error::Result, io::on_interrupt};
use playproof_api::typed::{decode, lines};
use playproof_engine::{TextError, limits};
use std::{
    io::{self, BufRead, Read},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    time::Duration,
};

pub enum Key {
    /// A line, cleaned and without its comment. It may be empty.
    Line(String),
    Unreadable(TextError),
    TimeUp,
    /// Ctrl-C, or the end of the input.
    Leave,
}

pub struct Keyboard(Receiver<Key>);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl Keyboard {
    pub fn listen() -> Result<Self> {
        let (keys, receiver) = mpsc::sync_channel(1);
        let alarm = keys.clone();
        on_interrupt(move || {
            INTERRUPTED.store(true, Ordering::SeqCst);
            // If the channel is full nobody is waiting, and the flag is seen first.
            alarm.try_send(Key::Leave).ok();
        })?;
        std::thread::spawn(move || {
            while forward(&mut io::stdin().lock(), &keys).is_some() {}
            keys.send(Key::Leave).ok();
        });
        Ok(Self(receiver))
    }

    pub fn next(&self, patience: Option<Duration>) -> Key {
        if INTERRUPTED.load(Ordering::SeqCst) {
            return Key::Leave;
        }
        match self.0.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(key) => key,
            Err(RecvTimeoutError::Timeout) => Key::TimeUp,
            Err(RecvTimeoutError::Disconnected) => Key::Leave,
        }
    }
}

/// Passes on one line. `None` once there is no more to read.
fn forward(input: &mut impl BufRead, keys: &SyncSender<Key>) -> Option<()> {
    let mut input = input.take(limits::TEXT_BYTES as u64);
    let mut bytes = Vec::new();
    input.read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    // UTF-16 cannot be cut at a byte. It comes from a file, never from keys, so all of it is there.
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        input.read_to_end(&mut bytes).ok()?;
    }
    match decode(&bytes) {
        Ok(text) if lines(&text).next().is_none() => keys.send(Key::Line(String::new())).ok()?,
        Ok(text) => lines(&text).try_for_each(|line| keys.send(Key::Line(line.text))).ok()?,
        Err(error) => keys.send(Key::Unreadable(error)).ok()?,
    }
    (input.limit() > 0).then_some(())
}
