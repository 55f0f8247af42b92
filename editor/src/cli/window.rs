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
    show(file).map(|()| Status::Fine)
}

#[cfg(feature = "gui")]
fn show(file: Option<PathBuf>) -> Result<()> {
    crate::gui::open(file).map_err(|error| match error.downcast_ref::<crate::gui::NoWindow>() {
        Some(cause) => anyhow::anyhow!("{cause}\n{HEADLESS}"),
        None => error,
    })
}

#[cfg(not(feature = "gui"))]
fn show(_: Option<PathBuf>) -> Result<()> {
    bail!("this build has no window. {HEADLESS}")
}
