//! `quayside new`: writes a ready-made level.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use quayside_sim::templates::{Options, Template};
use serde_json::json;

use super::Status;
use super::output::{Format, count};
use crate::files;

/// Write a ready-made level
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quayside new harbour -o harbour.port.json
  quayside new grid --size 6 --trucks 200 -o grid.port.json")]
pub struct Args {
    /// The level to start from
    #[arg(value_parser = templates())]
    template: Template,
    /// Where to write it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Berths of a terminal, or junctions along a side of a grid
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// In a road template, the trucks that keep making trips between depots
    #[arg(long, value_name = "N")]
    trucks: Option<u32>,
    #[command(flatten)]
    format: Format,
}

fn templates() -> impl TypedValueParser<Value = Template> {
    let choices = Template::ALL.iter().map(|template| PossibleValue::new(template.name()).help(template.about()));
    PossibleValuesParser::new(choices).try_map(|name| name.parse::<Template>())
}

pub fn run(args: Args) -> Result<Status> {
    let level = args.template.build(Options { size: args.size, trucks: args.trucks })?;
    files::save(&args.output, level.to_text())?;
    let json = json!({"path": args.output.to_string_lossy(), "objects": level.objects.len()});
    args.format
        .saved(json, format!("Wrote {}, with {}.", args.output.display(), count(level.objects.len(), "object")))?;
    Ok(Status::Fine)
}
