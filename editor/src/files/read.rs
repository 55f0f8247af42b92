//! Reading files within the size limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use quayside_sim::limits;

use super::FileError;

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
    decode(path, &read_bytes(path)?)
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
