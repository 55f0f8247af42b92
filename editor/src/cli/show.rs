//! `quayside show`: a replay's source as text.

use std::path::PathBuf;

use anyhow::Result;

use super::{Status, print};
use crate::files;

/// Print a replay's source as JSON that `pack` reads
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quayside show day.replay > day.json")]
pub struct Args {
    /// The replay to show
    replay: PathBuf,
    /// Changes nothing, as the source is JSON already
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Status> {
    print(files::read_replay(&args.replay)?.source.to_text())?;
    Ok(Status::Fine)
}
