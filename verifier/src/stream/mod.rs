//! Taking a stream apart into replays, of any forms and in any number.
//!
//! A stream is replays with gaps between them. Each replay gives one claim, and so does each gap
//! that holds more than comments or a title. Memory and time per byte are bounded whatever it holds.

mod binary;
mod code;
mod gap;
mod input;
mod json;
mod lines;
mod marks;

pub(crate) use marks::opens_text_replay;

use crate::{Invalid, Reason, Verdict, Verifier};
use gap::{After, Gap};
use lines::Lines;
use playproof_engine::{Replay, limits};
use std::io::{self, Read};

/// A replay that was found, read as far as finding its end needed.
pub(crate) enum Claim {
    Binary(Replay),
    Json(Vec<u8>),
    Judged(Verdict),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Binary,
    Code,
    Json,
}

/// The claims of a stream. There is at least one, or else an error; an error is the last item.
pub(crate) struct Claims<'a, R> {
    verifier: &'a Verifier,
    lines: Lines<R>,
    frames: binary::Frames,
    place: Place,
    lists: usize,
    line: Option<u64>,
}

#[derive(Clone, Copy)]
enum Place {
    After(After),
    Before(Form),
    End,
}

impl<'a, R: Read> Claims<'a, R> {
    pub fn new(verifier: &'a Verifier, reader: R) -> Self {
        Self {
            verifier,
            lines: Lines::new(reader),
            frames: binary::Frames::new(),
            place: Place::After(After::Nothing),
            lists: 0,
            line: None,
        }
    }

    /// The line on which the last claim began, if it was a replay in text.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The bytes passed so far.
    pub fn offset(&self) -> u64 {
        self.lines.offset()
    }

    #[inline]
    fn next_claim(&mut self) -> Option<Claim> {
        self.line = None;
        if let Place::After(after) = self.place
            && let Some(fault) = self.pass_gap(after)
        {
            return Some(Claim::Judged(Err(fault)));
        }
        let Place::Before(form) = self.place else { return None };
        self.place = Place::After(if form == Form::Binary { After::Binary } else { After::Text });
        Some(self.read(form).unwrap_or_else(|fault| {
            self.pass_gap(After::Fault);
            Claim::Judged(Err(fault))
        }))
    }

    /// Goes on to the next replay, and gives the verdict on what lay before it, if that needs one.
    #[inline]
    fn pass_gap(&mut self, after: After) -> Option<Invalid> {
        let gap = Gap::scan(&mut self.lines, after, self.lists);
        self.place = gap.next.map_or(Place::End, Place::Before);
        // Brackets in what is damaged count for nothing.
        if after != After::Fault {
            self.lists = gap.lists.min(limits::JSON_DEPTH);
        }
        gap.fault()
    }

    /// An error leaves the cursor within the replay.
    #[inline]
    fn read(&mut self, form: Form) -> Result<Claim, Invalid> {
        self.line = (form != Form::Binary).then(|| self.lines.number());
        Ok(match form {
            Form::Binary => self.frames.read(&mut self.lines.input, self.verifier)?,
            Form::Code => Claim::Binary(code::read(&mut self.lines)?),
            Form::Json => json::read(&mut self.lines)?.map_or_else(
                || {
                    Claim::Judged(Err(Invalid::new(
                        Reason::Malformed,
                        "the JSON replay is cut short",
                    )))
                },
                Claim::Json,
            ),
        })
    }
}

impl<R: Read> Iterator for Claims<'_, R> {
    type Item = io::Result<Claim>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let claim = self.next_claim();
        // What a failed read cut short is not to blame for it.
        if matches!(claim, None | Some(Claim::Judged(Err(_))))
            && let Some(error) = self.lines.input.take_error()
        {
            self.place = Place::End;
            return Some(Err(error));
        }
        claim.map(Ok)
    }
}
