//! `quayside compare`: levels side by side over the same seeds.

use std::path::PathBuf;

use anyhow::{Context, Result};
use quayside_sim::observe::Metric;
use quayside_sim::units::Tick;
use serde_json::{Value, json};

use super::Status;
use super::length::usual_length;
use super::output::{Bar, Format, drafts};
use super::suite::Jobs;
use crate::compare::{Comparison, Estimate, Row, compare};
use crate::{files, plot};

/// Run levels over the same seeds, and compare their metrics with confidence intervals
#[derive(clap::Args)]
#[command(after_help = "Each later level is compared with the first, seed by seed. Intervals are 95 %.

Examples:
  quayside compare harbour.port.json more-cranes.port.json --seeds 20 --for 1d
  quayside compare a.port.json b.port.json --metric ship_wait --csv table.csv --plot chart.png")]
pub struct Args {
    /// The levels; the first is the baseline
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Run each level with seeds 1 to N
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    seeds: u64,
    /// How long each run is [default: 24h, from the last arrival if the timetables have one]
    #[arg(long = "for", value_name = "TIME")]
    length: Option<Tick>,
    /// Show only this metric; repeat for more
    #[arg(long, value_name = "NAME")]
    metric: Vec<Metric>,
    /// Also write the table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also draw the means and their intervals as a PNG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status> {
    let read = |path: &PathBuf| Ok((path.display().to_string(), files::read_level(path)?));
    let levels = args.levels.iter().map(read).collect::<Result<Vec<_>>>()?;
    let [csv, picture] = drafts([&args.csv, &args.plot], &args.levels)?;
    let length = args.length.or(levels.iter().map(|(_, level)| usual_length(level)).max()).unwrap_or_default();
    let runs = levels.len() * args.seeds as usize;
    let work = |bar: &Bar| args.jobs.run(runs, || compare(&levels, args.seeds, length, &|done| bar.show(done)));
    let mut comparison = Bar::during("Comparing", work)?.context("the comparison was cancelled")?;
    if !args.metric.is_empty() {
        comparison.show_only(&args.metric);
    }
    args.format.report(as_json(&comparison), &comparison)?;
    if let Some(file) = csv {
        file.finish_with(comparison.to_csv())?;
    }
    if let Some(file) = picture {
        file.finish_with(plot::comparison(&comparison)?)?;
    }
    Ok(Status::failed_if(!comparison.failures.is_empty()))
}

fn as_json(comparison: &Comparison) -> Value {
    let estimates = |estimates: &[Estimate]| -> Value {
        let fields = |estimate: &Estimate| {
            let (low, high) = estimate.interval().unzip();
            json!({"mean": estimate.value(), "low": low, "high": high, "seeds": estimate.samples})
        };
        estimates.iter().map(fields).collect()
    };
    let row = |row: &Row| {
        (row.metric.name(), json!({"means": estimates(&row.means), "differences": estimates(&row.differences)}))
    };
    json!({
        "levels": comparison.names,
        "seeds": comparison.seeds,
        "ticks": comparison.length.0,
        "confidence": 0.95,
        "metrics": comparison.rows.iter().map(row).collect::<Value>(),
        "failures": comparison.failures,
    })
}
