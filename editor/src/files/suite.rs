//! Finding the replays of a suite.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::FileError;

/// The files among `paths`, and the `.replay` files anywhere under the folders, sorted and each once.
/// A folder without any is an error, since a suite that checks nothing must not pass.
pub fn find_replays<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<Vec<PathBuf>, FileError> {
    let mut found = Vec::new();
    for path in paths {
        let path = path.as_ref();
        if path.is_dir() { found.extend(replays_under(path)?) } else { found.push(path.to_owned()) }
    }
    found.sort();
    found.dedup();
    Ok(found)
}

fn replays_under(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        let entry = entry.map_err(|error| FileError::new(folder, error))?;
        if !entry.file_type().is_dir() && entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("replay"))
        {
            found.push(entry.into_path());
        }
    }
    if found.is_empty() { Err(FileError::new(folder, "there are no .replay files in this folder")) } else { Ok(found) }
}
