//! Reading a file, or standard input for `-`.

use super::STANDARD;
use crate::error::{Error, Result};
use playproof_api::typed::decode;
use playproof_engine::{limits, text::printable};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// The longest text, saved as UTF-16 with its mark.
const MOST_BYTES: usize = 2 * limits::TEXT_BYTES + 2;

/// What a message calls a file that is read.
pub fn name_of(path: &Path) -> String {
    if path == STANDARD { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == STANDARD { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The bytes of a file. One that has no end is cut just past every limit, for its reader to refuse.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let mut bytes = Vec::new();
        open(path)?.take(MOST_BYTES as u64 + 2).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| Error::io("read", &name_of(path), &error))
}

/// The text of a file.
pub fn read_text(path: &Path) -> Result<String> {
    let (bytes, name) = (read_bytes(path)?, name_of(path));
    if bytes.len() > MOST_BYTES {
        let limit = limits::TEXT_BYTES;
        return Err(Error::wrong(format!("{name} is too large: the limit is {limit} bytes")));
    }
    decode(&bytes).map(String::from).map_err(|error| Error::in_text(&name, &error))
}
