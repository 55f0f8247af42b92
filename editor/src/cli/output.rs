//! How commands speak: results on standard output, progress and errors on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use console::style;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;

use crate::files::{self, Draft};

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

    /// The same for a command whose result is a file. That may be standard output, so the text goes to standard error.
    pub fn saved(self, json: Value, text: impl Display) -> Result<()> {
        if self.json {
            return print(format_args!("{json:#}"));
        }
        warn(text);
        Ok(())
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

/// Green or red on a terminal, and plain anywhere else.
pub fn marked(text: impl Display, is_good: bool) -> String {
    if is_good { style(text).green() } else { style(text).red() }.to_string()
}

/// A progress bar, which shows only on a terminal.
pub struct Bar(ProgressBar);

impl Bar {
    const STEPS: u64 = 100_000;

    /// Shows a bar for as long as `work` takes.
    pub fn during<T>(label: &'static str, work: impl FnOnce(&Bar) -> T) -> T {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3} %  {eta} left");
        let bar = ProgressBar::new(Bar::STEPS).with_style(style.expect("the template is valid"));
        work(&Bar(bar.with_message(label).with_finish(ProgressFinish::AndClear)))
    }

    /// Shows a share from 0 to 1. As a progress callback it never cancels, which is left to Ctrl+C.
    pub fn show(&self, done: f64) -> bool {
        self.0.set_position((done * Bar::STEPS as f64) as u64);
        true
    }
}

/// Opens an output before the work begins, unless it is one of the inputs.
pub fn draft<P: AsRef<Path>>(path: &Path, inputs: impl IntoIterator<Item = P>) -> Result<Draft> {
    files::keep_inputs(path, inputs)?;
    Ok(Draft::create(path)?)
}

/// The same for each of the outputs that were asked for, unless two are one file.
pub fn drafts<const N: usize>(paths: [&Option<PathBuf>; N], inputs: &[PathBuf]) -> Result<[Option<Draft>; N]> {
    let mut drafts = [const { None }; N];
    for (place, path) in paths.into_iter().enumerate() {
        let Some(path) = path else { continue };
        let new = draft(path, inputs)?;
        ensure!(
            !drafts.iter().flatten().any(|other| new.clashes_with(other)),
            "{} is given for two outputs",
            path.display()
        );
        drafts[place] = Some(new);
    }
    Ok(drafts)
}

/// `1 replay`, `2 replays`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
