//! Judges many replays in parallel, for `verify`, `accept` and `rebase`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use quayside_sim::replay::{Progress, Replay, Scrutiny, Verdict};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::json;
use super::output::{Bar, marked};
use crate::compare::Tally;
use crate::files::{self, FileError};

/// The `--jobs` option of a command that works in parallel.
#[derive(clap::Args, Clone, Copy)]
pub struct Jobs {
    /// How many runs at once [default: one for each processor]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
}

impl Jobs {
    /// Does `work`, whose parallel iterators share the threads. More threads than `tasks` would only idle.
    pub fn run<T: Send>(self, tasks: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
        let threads = self.jobs.map_or(0, |jobs| usize::from(jobs).min(tasks));
        Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(work))
    }
}

/// What became of one replay. Its evidence is not kept, so a suite's memory follows the jobs and not the files.
pub struct Judged {
    pub path: PathBuf,
    pub verdict: Verdict,
    /// The verdict, and then a line for each finding.
    pub text: String,
    pub json: Value,
    pub took: Duration,
    /// The new content of the file, if that was asked for and differs.
    pub renewal: Option<Vec<u8>>,
}

/// How a suite is judged.
pub struct Trial {
    pub scrutiny: Scrutiny,
    pub renew: bool,
    pub jobs: Jobs,
}

impl Trial {
    /// The results are sorted by path, however many jobs there are.
    pub fn judge_all(&self, paths: &[PathBuf]) -> Result<Vec<Judged>> {
        let tally = Tally::new(paths.len());
        // A long replay that started last would run on alone, and a file's size is a fair guess at its work.
        let mut largest_first: Vec<_> = paths.iter().collect();
        largest_first.sort_by_cached_key(|path| Reverse(path.metadata().map_or(0, |file| file.len())));
        let mut results: Vec<Judged> = Bar::during("Verifying", |bar| {
            let judge = |path: &PathBuf| {
                let mut share = tally.share();
                let judged = self.judge(path, &mut |done| bar.show(share(done))).unwrap_or_else(Judged::unreadable);
                bar.show(share(1.0));
                judged
            };
            self.jobs.run(paths.len(), || largest_first.into_iter().par_bridge().map(judge).collect())
        })?;
        results.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(results)
    }

    fn judge(&self, path: &Path, progress: Progress) -> Result<Judged, FileError> {
        let started = Instant::now();
        let replay = files::read_replay(path)?;
        let report = replay.verify_with(&self.scrutiny, progress).map_err(|error| FileError::new(path, error))?;
        let renewed =
            Some(&report.renewed).filter(|new| self.renew && report.verdict.is_acceptable() && **new != replay);
        Ok(Judged {
            path: path.into(),
            verdict: report.verdict,
            text: report.to_string(),
            json: json::report(path, &report),
            renewal: renewed.map(Replay::to_bytes).transpose().map_err(|error| FileError::new(path, error))?,
            took: started.elapsed(),
        })
    }
}

impl Judged {
    fn unreadable(FileError { path, cause }: FileError) -> Judged {
        let verdict = Verdict::Unreadable;
        let json = json!({
            "path": path.to_string_lossy(),
            "verdict": verdict.name(),
            "ticks_checked": 0,
            "divergence": null,
            "error": cause,
        });
        Judged { path, verdict, text: format!("{verdict}\n  {cause}"), json, took: Duration::ZERO, renewal: None }
    }
}

impl std::fmt::Display for Judged {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (verdict, rest) = self.text.split_at(self.verdict.name().len());
        write!(out, "{}: {}{rest}", self.path.display(), marked(verdict, self.verdict == Verdict::Match))
    }
}
