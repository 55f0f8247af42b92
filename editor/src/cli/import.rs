//! `quayside import`: makes another program's container flow a level's timetable.

use std::path::PathBuf;

use anyhow::Result;
use quayside_sim::network::{Network, Severity, problems};
use serde_json::json;

use super::Status;
use super::output::{Format, count, draft, warn};
use crate::exchange::conflowgen::{self, DateOrder, Imported, Moment, Options};
use crate::files;

const EXAMPLES: &str = "\
Examples:
  quayside import conflowgen export --into terminal.port.json -o flow.port.json
  quayside import conflowgen export --into terminal.port.json -o day.port.json --from 2025-03-05 --to 2025-03-06";

/// Make another program's container flow a level's timetable
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    source: Source,
}

#[derive(clap::Subcommand)]
enum Source {
    Conflowgen(ConflowgenArgs),
}

/// Replace a level's timetable and starting stock with a ConFlowGen CSV export
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct ConflowgenArgs {
    /// The folder that holds containers.csv and the vehicles' files
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The level whose layout to use
    #[arg(long, value_name = "LEVEL")]
    into: PathBuf,
    /// Where to write the new level
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Start here, with the containers in port as stock: 2025-03-05T06:00, or 9d6h into the whole export
    #[arg(long, value_name = "WHEN")]
    from: Option<Moment>,
    /// Leave out the vehicles that are due from here on
    #[arg(long, value_name = "WHEN")]
    to: Option<Moment>,
    /// How to read a date like 03/04/2025, if no other date tells
    #[arg(long, value_name = "ORDER")]
    dates: Option<DateOrder>,
    #[command(flatten)]
    format: Format,
}

pub fn run(Args { source: Source::Conflowgen(args) }: Args) -> Result<Status> {
    let level = files::read_level(&args.into)?;
    let inputs = conflowgen::find_files(&args.folder)?.into_iter().flatten().chain([args.into]);
    let output = draft(&args.output, inputs)?;
    let options = Options { from: args.from, to: args.to, dates: args.dates };
    let mut imported = conflowgen::import(&args.folder, &level, options)?;
    output.finish_with(imported.level.to_text())?;
    let problems = problems(&imported.level, &Network::new(&imported.level));
    let errors: Vec<_> = problems.iter().filter(|problem| problem.severity == Severity::Error).collect();
    if let Some(first) = errors.first() {
        let errors = count(errors.len(), "error");
        imported.notes.push(format!("`quayside check` finds {errors} in the new level. The first: {}", first.message));
    }
    imported.notes.iter().for_each(|note| warn(format_args!("note: {note}")));
    let json = json!({
        "path": args.output.to_string_lossy(),
        "start": imported.start.to_string(),
        "visits": {"ship": imported.ships, "train": imported.trains, "outside_truck": imported.trucks},
        "containers": {"brought": imported.brought, "stock": imported.stock, "staying": imported.staying},
        "notes": imported.notes,
    });
    args.format.saved(json, format!("Wrote {}. {}", args.output.display(), summary(&imported)))?;
    Ok(Status::Fine)
}

fn summary(imported: &Imported) -> String {
    let Imported { ships, trains, trucks, brought, stock, staying, .. } = *imported;
    let visitors = format!("{}, {} and {}", count(ships, "ship"), count(trains, "train"), count(trucks, "truck"));
    let start = imported.start.strftime("%F %T");
    let mut text = format!("From {start} on, {visitors} bring {}.", count(brought, "container"));
    if stock + staying > 0 {
        text += &format!(" In port at the start: {stock}. Still there at the end: {staying}.");
    }
    text
}
