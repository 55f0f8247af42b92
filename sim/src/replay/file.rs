//! A replay as bytes. Only this module knows of bincode and of the compression.

use bincode::config::{self, Config};
use xxhash_rust::xxh3::xxh3_64;

use super::{Evidence, Replay, ReplayError, Source};
use crate::limits;

/// The version of the replay format that this build writes.
pub(super) const FORMAT: u32 = 1;

/// The first byte is no text, so that no tool takes the file for text.
const MAGIC: &[u8; 8] = b"\x89QUAYRPL";

/// bincode counts every number at its full width, so this is more than the bytes that it reads.
const DECODED_BYTES: usize = 2 * limits::FILE_BYTES;

fn encoding() -> impl Config {
    config::standard().with_limit::<DECODED_BYTES>()
}

impl Replay {
    /// Whether these bytes start like a replay.
    pub fn is_replay(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The file's content. Equal replays give equal bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        let body = bincode::serde::encode_to_vec((self.source.to_text(), &self.evidence), encoding());
        let body = body.ok().filter(|body| body.len() <= limits::FILE_BYTES).ok_or(ReplayError::TooLarge)?;
        Ok(seal(&body))
    }

    /// Reads a file's content. Damage of any kind is an error, never a panic.
    pub fn from_bytes(bytes: &[u8]) -> Result<Replay, ReplayError> {
        let body = unseal(bytes)?;
        let decoded = bincode::serde::borrow_decode_from_slice::<(&str, Evidence), _>(&body, encoding());
        let ((text, evidence), used) = decoded.map_err(|error| damaged(format!("it can't be decoded ({error})")))?;
        if used < body.len() {
            return Err(damaged("it goes on after its evidence"));
        }
        let source = Source::from_text(text)?;
        if source.length > limits::REPLAY_LENGTH {
            return Err(ReplayError::TooLong(source.length));
        }
        evidence.check(&source).map_err(damaged)?;
        Ok(Replay { source, evidence })
    }
}

fn seal(body: &[u8]) -> Vec<u8> {
    let packed = lz4_flex::compress_prepend_size(body);
    [MAGIC, &FORMAT.to_le_bytes()[..], &xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

fn unseal(bytes: &[u8]) -> Result<Vec<u8>, ReplayError> {
    let cut_short = || damaged("it is cut short");
    let rest = bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?;
    let (format, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    match u32::from_le_bytes(*format) {
        FORMAT => {}
        0 => return Err(damaged("there is no format 0")),
        newer => return Err(ReplayError::Newer(newer)),
    }
    let (checksum, packed) = rest.split_first_chunk().ok_or_else(cut_short)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(packed) {
        return Err(damaged("its checksum is wrong, so it has been altered or cut short"));
    }
    let (size, block) = packed.split_first_chunk().ok_or_else(cut_short)?;
    let size = u32::from_le_bytes(*size) as usize;
    if size > limits::FILE_BYTES {
        return Err(ReplayError::TooLarge);
    }
    lz4_flex::decompress(block, size).map_err(|error| damaged(format!("it can't be decompressed ({error})")))
}

fn damaged(cause: impl Into<String>) -> ReplayError {
    ReplayError::Damaged(cause.into())
}
