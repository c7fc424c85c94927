//! Finding the replays in a stream, of any forms and in any number.
//!
//! A stream is replays with gaps between them. Each replay gives one item, and so does each gap
//! that holds more than comments or a title. Memory and time per byte are bounded whatever it holds.

mod binary;
mod code;
mod gap;
mod input;
mod json;
mod signs;

pub(crate) use input::Input;
pub(crate) use signs::opens_text_replay;

use crate::{Invalid, Verifier};
use gap::{After, Gap};
use playproof_engine::{Claim, JsonReplay, Replay};
use std::io::{self, Read};

/// A replay, read only as far as finding its end needed, or what stood in the place of one.
pub(crate) enum Item {
    Binary(Replay),
    Json(String),
    Fault(Invalid),
}

impl Item {
    #[inline]
    pub fn parse(self) -> Result<Claim, Invalid> {
        match self {
            Self::Binary(replay) => Ok(Claim::Binary(replay)),
            Self::Json(text) => Ok(Claim::Json(JsonReplay::read(&text)?.into())),
            Self::Fault(fault) => Err(fault),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Binary,
    Code,
    Json,
}

/// The items of a stream. There is at least one, or else an error; an error is the last.
pub(crate) struct Items<'a, R> {
    verifier: &'a Verifier,
    pub input: Input<R>,
    cursor: Cursor,
    /// The line on which the last item began, if it was a replay in text.
    pub line: Option<u64>,
}

#[derive(Clone, Copy)]
enum Cursor {
    After(After),
    Before(Form),
    End,
}

impl<'a, R: Read> Items<'a, R> {
    pub fn new(verifier: &'a Verifier, input: Input<R>) -> Self {
        Self { verifier, input, cursor: Cursor::After(After::Nothing), line: None }
    }

    #[inline]
    fn next_item(&mut self) -> Option<Item> {
        self.line = None;
        if let Cursor::After(after) = self.cursor
            && let Some(fault) = self.pass_gap(after)
        {
            return Some(Item::Fault(fault));
        }
        let Cursor::Before(form) = self.cursor else { return None };
        self.cursor = Cursor::After(if form == Form::Binary { After::Binary } else { After::Text });
        Some(self.read(form).unwrap_or_else(|fault| {
            self.pass_gap(After::Fault);
            Item::Fault(fault)
        }))
    }

    /// Goes on to the next replay, and gives the fault of what lay before it, if that has one.
    #[inline]
    fn pass_gap(&mut self, after: After) -> Option<Invalid> {
        if self.input.ahead(Replay::MAGIC.len()) == Replay::MAGIC {
            self.cursor = Cursor::Before(Form::Binary);
            return None;
        }
        let gap = Gap::scan(&mut self.input, after);
        self.cursor = gap.next.map_or(Cursor::End, Cursor::Before);
        gap.fault()
    }

    /// An error leaves the cursor within the replay.
    #[inline]
    fn read(&mut self, form: Form) -> Result<Item, Invalid> {
        self.line = (form != Form::Binary).then(|| self.input.line());
        Ok(match form {
            Form::Binary => Item::Binary(binary::read(&mut self.input, self.verifier)?),
            Form::Code => Item::Binary(code::read(&mut self.input)?),
            Form::Json => json::read(&mut self.input)?,
        })
    }
}

impl<R: Read> Iterator for Items<'_, R> {
    type Item = io::Result<Item>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let item = self.next_item();
        // What a failed read cut short is not to blame for it.
        if matches!(item, None | Some(Item::Fault(_)))
            && let Some(error) = self.input.take_error()
        {
            self.cursor = Cursor::End;
            return Some(Err(error));
        }
        item.map(Ok)
    }
}
