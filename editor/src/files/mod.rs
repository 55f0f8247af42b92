//! Reading and writing the user's files. A save leaves the old file or the new one, whole, and every error names its file.

mod read;
mod save;

use std::path::{Path, PathBuf};

pub use read::{read_bytes, read_text};
pub use save::{Draft, keep_inputs, save};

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
