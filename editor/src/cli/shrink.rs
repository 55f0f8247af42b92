//! `quayside shrink`: the smallest replay found that fails in the same way.

use std::path::PathBuf;

use anyhow::{Context, Result};
use quayside_sim::replay::Source;
use serde_json::{Value, json};

use super::output::{Bar, Format, count, draft};
use super::{Status, json};
use crate::files;

/// Find the smallest replay that fails in the same way
#[derive(clap::Args)]
#[command(after_help = "Removes time, commands, timetable entries, traffic and objects.

Example:
  quayside shrink failing.replay -o small.replay")]
pub struct Args {
    /// A replay that fails
    replay: PathBuf,
    /// Where to write the smaller one
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status> {
    let replay = files::read_replay(&args.replay)?;
    let file = draft(&args.output, [&args.replay])?;
    let shrunk = Bar::during("Shrinking", |bar| replay.shrink(&mut |done| bar.show(done)));
    let shrunk = shrunk.with_context(|| args.replay.display().to_string())?;
    file.finish_with(shrunk.to_bytes()?)?;
    let report = shrunk.verify(&mut |_| true)?;
    let ((before, was), (after, is)) = (size(&replay.source), size(&shrunk.source));
    let text = format!("From {was}\nto   {is}\n{}: {report}", args.output.display());
    args.format
        .report(json!({"before": before, "after": after, "replay": json::report(&args.output, &report)}), text)?;
    Ok(Status::Fine)
}

fn size(Source { level, commands, length, .. }: &Source) -> (Value, String) {
    let (objects, services, flows) = (level.objects.len(), level.timetable.len(), level.traffic.len());
    let counts = [(commands.len(), "command"), (objects, "object"), (services, "service"), (flows, "traffic flow")];
    (
        json!({"ticks": length.0, "commands": commands.len(), "objects": objects, "timetable": services, "traffic": flows}),
        format!("{length}, {}", counts.map(|(number, noun)| count(number, noun)).join(", ")),
    )
}
