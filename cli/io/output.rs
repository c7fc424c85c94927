//! Where a command's results go.

use super::push_json_line;
use crate::error::{Error, Result};
use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use serde::Serialize;
use std::{
    fmt::{self, Display},
    io::{self, BufWriter, ErrorKind, Write},
};

/// Buffered standard output, for `write!` and `writeln!`.
///
/// No write fails. After a reader such as `head` has left, the rest is dropped, so the command
/// still writes its files and gives its true status. Any other fault is reported at the end.
pub struct Output {
    stream: BufWriter<Box<dyn Write + Send>>,
    json: bool,
    colour: bool,
    fault: Option<io::Error>,
}

/// Tells a person something at once, on standard error.
pub fn say(words: impl Display) {
    writeln!(io::stderr(), "{words}").ok();
}

impl Output {
    pub fn new(json: bool) -> Self {
        let colour = AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi;
        Self { stream: BufWriter::new(Box::new(io::stdout())), json, colour, fault: None }
    }

    /// Words for a person, on standard error, while standard output is kept for data.
    pub fn aside() -> Self {
        let colour = AutoStream::auto(io::stderr()).current_choice() == ColorChoice::AlwaysAnsi;
        Self { stream: BufWriter::new(Box::new(io::stderr())), json: false, colour, fault: None }
    }

    /// Whether `--json` was given.
    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Whether nobody reads any more, so that work done only to be printed can stop.
    pub fn is_closed(&self) -> bool {
        self.fault.is_some()
    }

    /// Text in a style, or plain if the output is piped or `NO_COLOR` is set.
    pub fn paint(&self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Prints a value as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) {
        let mut line = Vec::with_capacity(256);
        push_json_line(&mut line, value);
        self.bytes(&line);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.attempt(|stream| stream.write_all(bytes));
    }

    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) {
        self.attempt(|stream| stream.write_fmt(text));
    }

    /// Shows what has been written, before a wait.
    pub fn flush(&mut self) {
        self.attempt(Write::flush);
    }

    pub fn finish(mut self) -> Result {
        self.flush();
        match self.fault.filter(|fault| fault.kind() != ErrorKind::BrokenPipe) {
            Some(fault) => Err(Error::io("write", "standard output", &fault)),
            None => Ok(()),
        }
    }

    fn attempt(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Box<dyn Write + Send>>) -> io::Result<()>,
    ) {
        if !self.is_closed() {
            self.fault = write(&mut self.stream).err();
        }
    }
}
