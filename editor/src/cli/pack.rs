//! `quayside pack`: records a replay from its source as text.

use std::path::PathBuf;

use anyhow::{Context, Result};
use quayside_sim::replay::{Source, Watch};

use super::output::{Bar, Format, draft, warn};
use super::{Status, json};
use crate::files;

/// Record a replay from the JSON that `show` prints
#[derive(clap::Args)]
#[command(after_help = "A command that the port refuses is recorded as refused, with a warning.
If the run fails, the replay is still written and the exit status is 1.

Example:
  quayside pack day.json -o day.replay")]
pub struct Args {
    /// The source: level, seed, length, commands and expectations
    file: PathBuf,
    /// Where to write the replay
    #[arg(short, long, value_name = "REPLAY")]
    output: PathBuf,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status> {
    let source = Source::from_text(&files::read_text(&args.file)?).with_context(|| args.file.display().to_string())?;
    let file = draft(&args.output, [&args.file])?;
    let watch = Watch { record: true, ..Watch::default() };
    let (mut outcome, replay) = Bar::during("Recording", |bar| source.run(watch, &mut |done| bar.show(done)))?;
    file.finish_with(replay.context("nothing was recorded")?.to_bytes()?)?;
    let json = json::outcome(&outcome);
    for refused in outcome.refused.drain(..) {
        warn(format_args!("warning: {refused}"));
    }
    let wrote = format!("Wrote {}: {}, hash {:016x}.", args.output.display(), outcome.ticks, outcome.hash);
    args.format.report(json, [vec![wrote], outcome.faults()].concat().join("\n"))?;
    Ok(Status::failed_if(outcome.failure().is_some()))
}
