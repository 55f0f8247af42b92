//! The level's file, and whether something else has written to it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct LevelFile {
    pub path: PathBuf,
    seen: Option<(SystemTime, u64)>,
}

impl LevelFile {
    /// The file as it is now.
    pub fn at(path: &Path) -> LevelFile {
        LevelFile { path: std::path::absolute(path).unwrap_or_else(|_| path.into()), seen: look_at(path) }
    }

    /// A file that is gone has not changed: saving over it loses nothing.
    pub fn has_changed(&self) -> bool {
        look_at(&self.path).is_some_and(|now| Some(now) != self.seen)
    }
}

fn look_at(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
