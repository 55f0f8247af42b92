//! The command line. Each command has a module with its `Args` and its `run`.

mod accept;
mod check;
mod compare;
mod completions;
mod diff;
mod export;
mod import;
mod json;
mod junit;
mod lanes;
mod length;
mod new;
pub mod output;
mod pack;
mod plot;
mod render;
mod run;
mod schema;
mod show;
mod shrink;
mod suite;
mod verify;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::{print, warn};

const EXAMPLES: &str = "\
Examples:
  quayside                                      open the editor on the sample port
  quayside new harbour -o harbour.port.json     write the sample as a level
  quayside run harbour.port.json --for 6h --expect 'delivered >= 20' --record day.replay
  quayside verify day.replay                    play it again and compare every tick
  quayside plot day.replay -o day.png           draw its metrics over time

Times are written 90s, 15m, 36h or 7d.
Exit status: 0 fine, 1 a check failed, 2 unusable input or usage.";

/// A level editor and deterministic replay toolkit for container ports
#[derive(Parser)]
#[command(name = "quayside", bin_name = "quayside", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    /// A level or a replay to open in the editor [default: the harbour sample]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Check(check::Args),
    Run(run::Args),
    Verify(verify::Args),
    Accept(accept::Args),
    Rebase(accept::RebaseArgs),
    Diff(diff::Args),
    Show(show::Args),
    Pack(pack::Args),
    Shrink(shrink::Args),
    Compare(compare::Args),
    Plot(plot::Args),
    Render(render::Args),
    Lanes(lanes::Args),
    Import(import::Args),
    Schema(schema::Args),
    Export(export::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Command::New(args) => new::run(args),
            Command::Check(args) => check::run(args),
            Command::Run(args) => run::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Accept(args) => accept::run(args),
            Command::Rebase(args) => accept::rebase(args),
            Command::Diff(args) => diff::run(args),
            Command::Show(args) => show::run(args),
            Command::Pack(args) => pack::run(args),
            Command::Shrink(args) => shrink::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Plot(args) => plot::run(args),
            Command::Render(args) => render::run(args),
            Command::Export(args) => export::run(args),
            Command::Lanes(args) => lanes::run(args),
            Command::Import(args) => import::run(args),
            Command::Schema(args) => schema::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}

/// How a command ended, as its exit status. An error from `run` means `Unusable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    /// A divergence, a failed expectation, a deadlock, or a level with errors.
    Failed = 1,
    /// Unusable input or usage.
    Unusable = 2,
}

impl Status {
    fn failed_if(failed: bool) -> Status {
        if failed { Status::Failed } else { Status::Fine }
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = cli.command.map_or_else(|| window::open(cli.file), Command::run);
    let status = outcome.unwrap_or_else(|error| {
        warn(format_args!("error: {error:#}"));
        Status::Unusable
    });
    ExitCode::from(status as u8)
}
