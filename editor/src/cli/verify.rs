//! `quayside verify`: plays replays again and compares every tick.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, ensure};
use quayside_sim::replay::{Scrutiny, Verdict};
use serde_json::{Value, json};

use super::output::{Format, count, draft, warn};
use super::run::Audit;
use super::suite::{Jobs, Judged, Trial};
use super::{Status, junit};
use crate::files;

/// Play replays again, and say where any departs from its recording
#[derive(clap::Args)]
#[command(
    after_help = "The verdict is the first that applies of unreadable, invariant_broken, deadlock, command_refused,
expectation_failed, diverged and match.

Examples:
  quayside verify replays
  quayside verify replays --level edited.port.json
  quayside verify replays --shard 1/2 --junit report.xml"
)]
pub struct Args {
    /// Replays, and folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Try the recorded commands on this level, and judge everything but the evidence
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Verify only part I of N, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    shard: Shard,
    #[command(flatten)]
    audit: Audit,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<Status> {
    let suite = files::find_replays(&args.paths)?;
    let junit = args.junit.map(|path| draft(&path, suite.iter().chain(&args.level))).transpose()?;
    let level = args.level.as_deref().map(files::read_level).transpose()?;
    let scrutiny = Scrutiny { level, audit: args.audit.period() };
    let results = Trial { scrutiny, renew: false, jobs: args.jobs }.judge_all(&args.shard.of(suite)?)?;
    let lines: Vec<_> = results.iter().map(Judged::to_string).chain([summary(&results)]).collect();
    let replays: Value = results.iter().map(|judged| judged.json.clone()).collect();
    args.format.report(json!({"replays": replays}), lines.join("\n"))?;
    if let Some(file) = junit {
        file.finish_with(junit::xml(&results)?)?;
    }
    let unreadable = results.iter().filter(|judged| judged.verdict == Verdict::Unreadable).count();
    if unreadable > 0 {
        warn(format_args!("error: {} could not be read", count(unreadable, "replay")));
        return Ok(Status::Unusable);
    }
    Ok(Status::failed_if(results.iter().any(|judged| judged.verdict != Verdict::Match)))
}

fn summary(results: &[Judged]) -> String {
    let mut verdicts: Vec<_> = results.iter().map(|judged| judged.verdict).collect();
    verdicts.sort();
    let tally: Vec<_> =
        verdicts.chunk_by(Verdict::eq).rev().map(|same| format!("{} {}", same.len(), same[0])).collect();
    let advice = if verdicts.contains(&Verdict::Diverged) {
        "\nIf the change is meant, `quayside accept` renews the evidence. `quayside FILE` shows it in the editor."
    } else {
        ""
    };
    format!("{}: {}{advice}", count(results.len(), "replay"), tally.join(", "))
}

/// One of several equal parts of a suite.
#[derive(Clone, Copy)]
struct Shard {
    part: usize,
    parts: usize,
}

impl Shard {
    fn of(self, suite: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
        let Shard { part, parts } = self;
        ensure!(
            part <= suite.len(),
            "shard {part}/{parts} is empty: the suite has only {}",
            count(suite.len(), "replay")
        );
        Ok(suite.into_iter().skip(part - 1).step_by(parts).collect())
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let read = |(part, parts): (&str, &str)| Some(Shard { part: part.parse().ok()?, parts: parts.parse().ok()? });
        let shard = text.split_once('/').and_then(read).filter(|shard| (1..=shard.parts).contains(&shard.part));
        shard.ok_or("write a shard as I/N with I from 1 to N, such as 2/4")
    }
}
