//! A reader that can be looked into. What it shows never depends on the sizes of the reads.

use std::io::{self, Read};

/// Bytes asked of the reader at once.
const CHUNK: usize = 64 << 10;

pub struct Input<R> {
    reader: R,
    buffer: Vec<u8>,
    at: usize,
    offset: u64,
    ended: bool,
    error: Option<io::Error>,
}

impl<R: Read> Input<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, buffer: Vec::new(), at: 0, offset: 0, ended: false, error: None }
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

    /// The bytes consumed so far.
    pub fn offset(&self) -> u64 {
        self.offset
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
