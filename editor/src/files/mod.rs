//! Reading and writing the user's files. A save leaves the old file or the new one, whole, and every error names its file.

mod interrupt;
mod read;
mod save;
mod suite;

use std::path::{Path, PathBuf};

pub use read::{Opened, open, read_bytes, read_level, read_replay, read_text};
pub use save::{Draft, keep_inputs, save, save_replay};
pub use suite::find_replays;

/// Why a file can't be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl std::fmt::Display) -> FileError {
        FileError { path: path.into(), cause: cause.to_string() }
    }
}
