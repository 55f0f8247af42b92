//! `quayside completions`: a completion script for a shell.

use anyhow::Result;
use clap::CommandFactory;

use super::{Cli, Status, print};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quayside completions bash > ~/.local/share/bash-completion/completions/quayside")]
pub struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "quayside", &mut script);
    print(String::from_utf8(script)?)?;
    Ok(Status::Fine)
}
