//! `quayside schema`: the JSON Schema of a level.

use anyhow::Result;

use super::{Status, print};

/// Print the JSON Schema of a level
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quayside schema > port.schema.json")]
pub struct Args {
    /// Changes nothing, as a schema is JSON already
    #[arg(long)]
    json: bool,
}

pub fn run(_: Args) -> Result<Status> {
    print(quayside_sim::level::schema())?;
    Ok(Status::Fine)
}
