//! `quayside accept` and `quayside rebase`: show what changed, and renew the evidence.

use std::path::PathBuf;

use anyhow::Result;
use quayside_sim::level::Level;
use quayside_sim::replay::Scrutiny;
use serde_json::json;

use super::Status;
use super::output::{Format, count};
use super::suite::{Jobs, Trial};
use crate::files;

/// Show what changed in replays, then renew their evidence
#[derive(clap::Args)]
#[command(
    after_help = "Only a replay that matches or has diverged is accepted. Any other is left as it is, and the exit status is 1.

Example:
  quayside accept replays"
)]
pub struct Args {
    /// Replays, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    format: Format,
}

/// Move replays onto an edited level, then renew their evidence
#[derive(clap::Args)]
#[command(after_help = "A replay that fails on the new level is left as it is, and the exit status is 1.

Example:
  quayside rebase replays/harbour --level harbour.port.json")]
pub struct RebaseArgs {
    /// The level to put in place of the recorded one
    #[arg(long, value_name = "FILE")]
    level: PathBuf,
    #[command(flatten)]
    suite: Args,
}

pub fn run(args: Args) -> Result<Status> {
    renew(args, None)
}

pub fn rebase(args: RebaseArgs) -> Result<Status> {
    renew(args.suite, Some(files::read_level(&args.level)?))
}

fn renew(args: Args, level: Option<Level>) -> Result<Status> {
    let scrutiny = Scrutiny { level, audit: None };
    let results = Trial { scrutiny, renew: true, jobs: args.jobs }.judge_all(&files::find_replays(&args.paths)?)?;
    let renewed = results.iter().filter(|judged| judged.renewal.is_some()).count();
    let refused = results.iter().filter(|judged| !judged.verdict.is_acceptable()).count();
    let (mut lines, mut replays) = (Vec::new(), Vec::new());
    for judged in &results {
        let action = match &judged.renewal {
            Some(bytes) => files::save(&judged.path, bytes).map(|()| "renewed")?,
            None if judged.verdict.is_acceptable() => "unchanged",
            None => "refused",
        };
        lines.push(format!("{action} {judged}"));
        let mut json = judged.json.clone();
        json["action"] = action.into();
        replays.push(json);
    }
    let unchanged = results.len() - renewed - refused;
    lines.push(format!(
        "{}: {renewed} renewed, {unchanged} unchanged, {refused} refused",
        count(results.len(), "replay")
    ));
    args.format.report(json!({"replays": replays}), lines.join("\n"))?;
    Ok(Status::failed_if(refused > 0))
}
