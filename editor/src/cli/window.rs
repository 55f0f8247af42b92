//! `quayside [FILE]`: opens the editor, or says why it can't.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Status;

const HEADLESS: &str = "The other commands need no window: try `quayside new harbour -o harbour.port.json`, \
                        then `quayside run harbour.port.json`, or see `quayside --help`.";

pub fn open(file: Option<PathBuf>) -> Result<Status> {
    if let Some(file) = file.as_ref().filter(|file| !file.exists()) {
        bail!("`{}` is neither a command nor a file; see `quayside --help`", file.display());
    }
    bail!("this build has no window. {HEADLESS}")
}
