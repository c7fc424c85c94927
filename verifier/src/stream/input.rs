//! A reader that can be looked into. What it shows never depends on the sizes of the reads.

use crate::Invalid;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use playproof_engine::limits;
use std::{
    borrow::Cow,
    io::{self, Chain, Cursor, Read},
};

/// Bytes asked of the reader at once.
const CHUNK: usize = 64 << 10;

/// The first look for a replay's end, which is enough for any ordinary one.
pub const WINDOW: usize = 4 << 10;

/// The most often that a byte is read in vain, on average.
const RETRIES: u64 = 8;

/// The bytes of a stream: as they are, or as UTF-8 if a byte order mark says that they are UTF-16.
pub struct Input<R> {
    reader: R,
    pub is_utf16: bool,
    buffer: Vec<u8>,
    at: usize,
    offset: u64,
    line: u64,
    after_return: bool,
    wasted: u64,
    ended: bool,
    error: Option<io::Error>,
}

impl<R: Read> Input<DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>> {
    pub fn stream(mut reader: R) -> Self {
        let mut mark = Vec::new();
        let error = reader.by_ref().take(3).read_to_end(&mut mark).err();
        let is_utf16 = Encoding::for_bom(&mark).is_some_and(|(encoding, _)| encoding != UTF_8);
        let mut decoder = DecodeReaderBytesBuilder::new();
        let reader = decoder.utf8_passthru(true).build(Cursor::new(mark).chain(reader));
        Self::new(reader, is_utf16, error)
    }
}

impl<'a> Input<Cursor<Cow<'a, [u8]>>> {
    /// The same as [`stream`](Input::stream), for bytes that are all there. A decoder of encoding_rs
    /// brings the tables of every legacy encoding, which would be a third of a WebAssembly module.
    pub fn whole(bytes: &'a [u8]) -> Self {
        let (unit, rest): (fn([u8; 2]) -> u16, _) = match bytes {
            [0xff, 0xfe, rest @ ..] => (u16::from_le_bytes, rest),
            [0xfe, 0xff, rest @ ..] => (u16::from_be_bytes, rest),
            _ => return Self::new(Cursor::new(bytes.into()), false, None),
        };
        let units = rest.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        let text = String::from_utf16_lossy(&units.collect::<Vec<_>>());
        Self::new(Cursor::new(text.into_bytes().into()), true, None)
    }
}

impl<R: Read> Input<R> {
    fn new(reader: R, is_utf16: bool, error: Option<io::Error>) -> Self {
        Self {
            reader,
            is_utf16,
            buffer: Vec::new(),
            at: 0,
            offset: 0,
            line: 1,
            after_return: false,
            wasted: 0,
            ended: error.is_some(),
            error,
        }
    }

    /// The next `length` bytes, or all that are left. A failed read ends the input.
    #[inline]
    pub fn ahead(&mut self, length: usize) -> &[u8] {
        if self.buffer.len() - self.at < length && !self.ended {
            self.fill(length);
        }
        let rest = &self.buffer[self.at..];
        &rest[..length.min(rest.len())]
    }

    /// Passes bytes that [`ahead`](Self::ahead) has shown.
    #[inline]
    pub fn consume(&mut self, length: usize) {
        self.at += length;
        self.offset += length as u64;
    }

    /// The same, and counts the line breaks among them.
    #[inline]
    pub fn consume_text(&mut self, length: usize) {
        for &byte in &self.buffer[self.at..self.at + length] {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_return);
            self.after_return = byte == b'\r';
        }
        self.consume(length);
    }

    /// Bytes of this input as text. Decoding UTF-16 leaves U+FFFD where it was damaged.
    pub fn text(&self, bytes: Vec<u8>) -> Result<String, Invalid> {
        let is_damaged = |text: &str| self.is_utf16 && text.contains(char::REPLACEMENT_CHARACTER);
        let text = String::from_utf8(bytes).ok();
        text.filter(|text| !text.contains('\0') && !is_damaged(text)).ok_or_else(Invalid::not_utf8)
    }

    /// The bytes consumed so far.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The number of the present line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether so many bytes may be read at the risk of being read again. Replays can be nested by
    /// the thousand, each claiming a megabyte; this keeps the work linear even so.
    pub fn affords(&self, length: usize) -> bool {
        let credit = RETRIES * (self.offset + limits::TEXT_BYTES as u64);
        length <= WINDOW || self.wasted + length as u64 <= credit
    }

    /// Notes bytes that were read in vain.
    pub fn waste(&mut self, length: usize) {
        self.wasted += length.saturating_sub(WINDOW) as u64;
    }

    /// The error that ended the input, once all before it has been consumed.
    pub fn take_error(&mut self) -> Option<io::Error> {
        self.error.take_if(|_| self.at == self.buffer.len())
    }

    #[cold]
    fn fill(&mut self, length: usize) {
        self.buffer.drain(..self.at);
        self.at = 0;
        // Reading as much again as is kept pays for having moved it.
        let wanted = length.max(CHUNK);
        self.buffer.reserve(wanted);
        let read = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer);
        self.ended = !matches!(read, Ok(count) if count == wanted);
        self.error = read.err();
    }
}
