//! `quayside plot`: replays' metrics over time.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use quayside_sim::observe::Metric;
use serde_json::json;

use super::Status;
use super::output::{Format, draft};
use crate::files;
use crate::plot::{Curves, MOST_LINES, over_time, usual_metrics};

/// Draw the recorded metrics of replays over time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quayside plot day.replay -o day.png
  quayside plot before.replay after.replay -o both.png --metric delivered --metric ship_wait")]
pub struct Args {
    /// The replays, a line for each
    #[arg(required = true, value_name = "REPLAY", num_args = 1..=MOST_LINES)]
    replays: Vec<PathBuf>,
    /// Where to write the picture
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// A metric to draw; repeat for more [default: six that suit the level]
    #[arg(long, value_name = "NAME")]
    metric: Vec<Metric>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status> {
    let file = draft(&args.output, &args.replays)?;
    let is_png = args.output.extension().is_none_or(|end| end.eq_ignore_ascii_case("png"));
    ensure!(is_png, "{}: a plot is a PNG, so give it a name that ends in .png", args.output.display());
    let read = |path: &PathBuf| {
        let evidence = files::read_replay(path)?.evidence;
        Ok(Curves { name: path.display().to_string(), length: evidence.length, series: evidence.series })
    };
    let runs = args.replays.iter().map(read).collect::<Result<Vec<_>>>()?;
    let metrics = if args.metric.is_empty() { usual_metrics(&runs).into() } else { args.metric };
    file.finish_with(over_time(&runs, &metrics)?)?;
    let names: Vec<_> = metrics.iter().map(|metric| metric.name()).collect();
    let json = json!({"path": args.output.to_string_lossy(), "metrics": names});
    args.format.saved(json, format!("Wrote {}: {}.", args.output.display(), names.join(", ")))?;
    Ok(Status::Fine)
}
