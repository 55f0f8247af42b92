//! How commands speak: results on standard output, progress and errors on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use serde_json::Value;

/// The `--json` option of a command that reports.
#[derive(clap::Args, Clone, Copy)]
pub struct Format {
    /// Print one JSON object instead of text
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints the report in the form that was asked for.
    pub fn report(self, json: Value, text: impl Display) -> Result<()> {
        if self.json { print(format_args!("{json:#}")) } else { print(text) }
    }
}

/// Prints whole lines. Unlike `println!` it lets a reader such as `head` stop early.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{}", text.to_string().trim_end()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("standard output can't be written"),
    }
}

/// Prints to standard error. If that fails, there is nowhere left to say so.
pub fn warn(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}
