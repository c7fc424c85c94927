//! The conversation with the player: a board, a prompt, and what comes of each line.

use super::{
    keyboard::{Key, Keyboard},
    stopwatch::Stopwatch,
};
use crate::{
    error::Error,
    hint,
    io::Output,
    view::{self, BOLD},
};
use playproof_api::{Catalogs, Hints};
use playproof_engine::{
    AnySession, Illegal,
    text::{printable, quote},
};
use playproof_solver::Budget;
use std::{
    fmt::Display,
    io::{self, IsTerminal},
    ops::ControlFlow::{self, Break, Continue},
};

const HELP: &str = "\
undo      u  Take back the last input
hint      h  Show the best inputs, without a look at the draws to come
moves     m  List the inputs that can be made
history      List the inputs so far
board     b  Draw the board again
position  p  Print the position as text, for `--position`
pause        Stop the clock until the next Enter
quit      q  Save the game and leave, as Ctrl-C and Ctrl-D do";

/// Plays until the game is over or the player leaves.
pub fn play(catalogs: &Catalogs, session: &mut dyn AnySession, keys: &Keyboard, out: &mut Output) {
    let stopwatch = Stopwatch::resuming(session);
    let mut play_loop = PlayLoop { catalogs, session, keys, out, stopwatch };
    play_loop.welcome();
    while !play_loop.session.is_over() {
        let flow = match play_loop.ask() {
            // A game's own inputs come first, so that no word of ours can hide one.
            Key::Line(line) => match catalogs.reader.inputs(&play_loop.session.info(), &line) {
                Ok(inputs) => play_loop.make_all(inputs.iter().map(|input| &*input.text)),
                Err(error) => play_loop.obey(&line, error.message()),
            },
            Key::Unreadable(error) => play_loop.complain(error),
            Key::TimeUp => play_loop.close(),
            Key::Leave => Break(()),
        };
        if flow.is_break() {
            break;
        }
    }
    writeln!(play_loop.out);
}

struct PlayLoop<'a> {
    catalogs: &'a Catalogs,
    session: &'a mut dyn AnySession,
    keys: &'a Keyboard,
    out: &'a mut Output,
    stopwatch: Stopwatch,
}

/// Whether the loop goes on.
type Flow = ControlFlow<()>;

impl PlayLoop<'_> {
    fn welcome(&mut self) {
        let info = self.session.info();
        view::heading(self.out, self.session);
        for line in [info.about, info.how_to_type].into_iter().filter(|line| !line.is_empty()) {
            writeln!(self.out, "{line}");
        }
        writeln!(self.out, "You can also type undo, hint, moves, help or quit.");
        self.draw();
    }

    fn draw(&mut self) {
        writeln!(self.out);
        view::board(self.out, self.session);
    }

    fn ask(&mut self) -> Key {
        let left = self.session.clock().map(|clock| self.stopwatch.left(&clock));
        let seconds = left.map(|left| left.as_millis().div_ceil(1000));
        let time = seconds.map(|all| format!(", {}:{:02} left", all / 60, all % 60));
        let prompt = format!("Score {}{} >", self.session.score(), time.unwrap_or_default());
        let prompt = self.out.paint(BOLD, prompt);
        write!(self.out, "{prompt} ");
        self.out.flush();

        let key = self.keys.next(left);
        match &key {
            // A terminal has shown the line already.
            Key::Line(_) if io::stdin().is_terminal() => {}
            Key::Line(line) => writeln!(self.out, "{}", printable(line)),
            _ => writeln!(self.out),
        }
        key
    }

    /// Makes the inputs of one line, up to the first that is illegal.
    fn make_all<'i>(&mut self, inputs: impl Iterator<Item = &'i str>) -> Flow {
        let before = self.session.cursor();
        for input in inputs {
            let stamped = match self.session.clock().filter(|_| !self.session.is_over()) {
                Some(clock) if !input.contains('@') => self.stopwatch.stamp(input, &clock),
                _ => Some(input.to_owned()),
            };
            let Some(stamped) = stamped else { return self.close() };
            if let Err(cause) = self.make(input, &stamped) {
                self.complain(format_args!("{} is illegal: {cause}", quote(input)))?;
                break;
            }
        }
        if self.session.cursor() > before {
            self.draw();
        }
        Continue(())
    }

    fn make(&mut self, typed: &str, stamped: &str) -> Result<(), Illegal> {
        let before = self.session.score();
        let played = self.session.apply(stamped)?;
        if typed.contains('@') {
            self.stopwatch = Stopwatch::starting_at(played.time);
        }
        let gain = self.session.score() - before;
        writeln!(self.out, "{}: {gain:+}  {}", played.input, view::events(&played));
        Ok(())
    }

    /// Ends a timed game whose time has run out, at its deadline.
    fn close(&mut self) -> Flow {
        let Some(clock) = self.session.clock() else { return Continue(()) };
        writeln!(self.out, "Time is up.");
        if let Err(cause) = self.session.apply(&format!("{}@{}", clock.closing, clock.deadline)) {
            self.complain(cause)?;
        }
        Break(())
    }

    /// Does what a line that is no input asks for. `fault` is why it is no input.
    fn obey(&mut self, line: &str, fault: &str) -> Flow {
        match &*line.to_lowercase() {
            "undo" | "u" => self.undo(),
            "hint" | "h" => return self.hint(),
            "moves" | "m" | "legal" => view::words(self.out, &self.session.legal(None)),
            "history" => view::words(self.out, &self.session.inputs()[..self.session.cursor()]),
            "board" | "b" => self.draw(),
            "position" | "p" => writeln!(self.out, "{}", self.session.position()),
            "pause" => return self.pause(),
            "help" | "?" => writeln!(self.out, "{}\n{HELP}", self.session.info().how_to_type),
            "quit" | "q" | "exit" => return Break(()),
            _ => return self.complain(format_args!("{fault}; `help` says what can be typed")),
        }
        Continue(())
    }

    fn undo(&mut self) {
        if !self.session.undo() {
            return writeln!(self.out, "There is nothing to undo.");
        }
        self.stopwatch = Stopwatch::resuming(self.session);
        self.draw();
    }

    fn hint(&mut self) -> Flow {
        match self.catalogs.hints(self.session, &Budget::default(), Hints::DEFAULT_TOP) {
            Ok(answer) => hint::print(self.out, &answer.hints),
            Err(error) => self.report(&error.into()),
        }
        Continue(())
    }

    fn pause(&mut self) -> Flow {
        if self.session.clock().is_none() {
            writeln!(self.out, "This game has no clock: take your time.");
            return Continue(());
        }
        let reading = self.stopwatch.now();
        writeln!(self.out, "Paused. Press Enter to go on.");
        self.out.flush();
        let key = self.keys.next(None);
        self.stopwatch = Stopwatch::starting_at(reading);
        if matches!(key, Key::Leave) { Break(()) } else { Continue(()) }
    }

    /// A slip costs the player nothing: the game goes on.
    fn complain(&mut self, message: impl Display) -> Flow {
        self.report(&Error::wrong(message));
        Continue(())
    }

    fn report(&mut self, error: &Error) {
        self.out.flush();
        error.report();
    }
}
