//! Reading levels, replays and other files, within the size limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use quayside_sim::level::Level;
use quayside_sim::limits;
use quayside_sim::replay::Replay;

use super::FileError;

/// A file that holds a level or a replay.
pub enum Opened {
    Level(Level),
    Replay(Box<Replay>),
}

/// Reads a level or a replay, whatever the file is called.
pub fn open(path: &Path) -> Result<Opened, FileError> {
    let bytes = read_bytes(path)?;
    if Replay::is_replay(&bytes) {
        Replay::from_bytes(&bytes).map(Box::new).map(Opened::Replay).map_err(|error| FileError::new(path, error))
    } else {
        Level::from_text(&decode(path, &bytes)?).map(Opened::Level).map_err(|error| FileError::new(path, error))
    }
}

pub fn read_level(path: &Path) -> Result<Level, FileError> {
    match open(path)? {
        Opened::Level(level) => Ok(level),
        Opened::Replay(_) => Err(FileError::new(path, "this is a replay, and a level is needed here")),
    }
}

pub fn read_replay(path: &Path) -> Result<Replay, FileError> {
    Replay::from_bytes(&read_bytes(path)?).map_err(|error| FileError::new(path, error))
}

/// A whole file, unless it is past the size limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let unreadable = |error| FileError::new(path, format!("can't be read: {error}"));
    let too_large = || FileError::new(path, format!("is larger than the limit of {} MiB", limits::FILE_BYTES >> 20));
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limits::FILE_BYTES as u64 {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > limits::FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// A text file in UTF-8, or in the encoding that its byte order mark names.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let bytes = read_bytes(path)?;
    if Replay::is_replay(&bytes) {
        return Err(FileError::new(path, "this is a replay, and text is needed here"));
    }
    decode(path, &bytes)
}

fn decode(path: &Path, bytes: &[u8]) -> Result<String, FileError> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text.into_owned());
    }
    let readable = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let line = readable.split('\n').count();
    Err(FileError::new(path, format!("line {line} is not {} text; save the file as UTF-8", encoding.name())))
}
