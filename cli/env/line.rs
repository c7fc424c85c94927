//! Lines from another program, which may never end one.

use playproof_api::{
    Error,
    env::{Env, Request},
};
use std::io::{self, BufRead, Read};

/// Room for the longest position, with every character of it escaped.
const MOST_BYTES: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum RequestLine {
    Whole(Vec<u8>),
    /// The rest of it has not been read.
    TooLong,
}

impl RequestLine {
    pub fn request(&self, env: &Env) -> Result<Request, Error> {
        match self {
            Self::Whole(bytes) => env.read(bytes),
            Self::TooLong => {
                Err(Error::Syntax(format!("the line is longer than {MOST_BYTES} bytes")))
            }
        }
    }
}

/// The next line, or `None` at the end of the stream.
pub fn read_line(reader: &mut impl BufRead) -> io::Result<Option<RequestLine>> {
    let mut bytes = Vec::new();
    if reader.take(MOST_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    bytes.pop_if(|last| *last == b'\n');
    Ok(Some(if bytes.len() > MOST_BYTES {
        RequestLine::TooLong
    } else {
        RequestLine::Whole(bytes)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_be_as_long_as_the_limit_and_the_last_needs_no_end() {
        let longest = "x".repeat(MOST_BYTES);
        let text = format!("{longest}\n{longest}y\nlast");
        let mut reader = text.as_bytes();
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut reader).unwrap()).collect();
        let whole = |text: &str| RequestLine::Whole(text.into());
        assert!(lines == [whole(&longest), RequestLine::TooLong, whole(""), whole("last")]);
    }
}
