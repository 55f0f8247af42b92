//! `quayside diff`: the first difference between two replays.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::output::{Bar, Format};
use super::{Status, json};
use crate::files;

/// Find the first difference between two replays, and how their metrics differ
#[derive(clap::Args)]
#[command(after_help = "Exits with 1 if the runs differ.

Example:
  quayside diff before.replay after.replay")]
pub struct Args {
    /// The replay whose values count as expected
    a: PathBuf,
    /// The replay whose values count as actual
    b: PathBuf,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status> {
    let (expected, actual) = (files::read_replay(&args.a)?, files::read_replay(&args.b)?);
    let diff = Bar::during("Comparing", |bar| expected.diff(&actual, &mut |done| bar.show(done)))?;
    let json = json!({
        "divergence": diff.divergence.as_ref().map(json::divergence),
        "sources_differ_in": diff.sources,
        "metric_changes": json::changes(&diff.changes),
    });
    args.format.report(json, &diff)?;
    Ok(Status::failed_if(diff.divergence.is_some()))
}
