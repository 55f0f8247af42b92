//! `quayside run`: simulates a level.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use console::style;
use quayside_sim::level::Level;
use quayside_sim::limits;
use quayside_sim::network::{Severity, problems};
use quayside_sim::observe::Metric;
use quayside_sim::replay::{Expectation, Outcome, Reading, Run, Source, Watch};
use quayside_sim::units::Tick;

use super::length::{Ending, usual_length};
use super::output::{Bar, Format, count, drafts, marked, warn};
use super::{Status, json};
use crate::exchange::logs::Logs;
use crate::files;

/// Simulate a level
#[derive(clap::Args)]
#[command(
    after_help = "A deadlock or a broken invariant stops the run. Either, or a failed expectation, gives exit status 1;
the files are still written.

Examples:
  quayside run harbour.port.json
  quayside run harbour.port.json --for 6h --seed 7 --audit --metrics metrics.csv
  quayside run harbour.port.json --expect 'delivered >= 100' --expect 'ship_wait <= 2h by 1d' --record day.replay"
)]
pub struct Args {
    /// The level to run
    level: PathBuf,
    /// How long, such as 90s, 15m, 36h or 7d [default: until the timetable is done, or 24h if it never is]
    #[arg(long = "for", value_name = "TIME")]
    length: Option<Tick>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// An outcome to check now and to store in the replay: 'delivered >= 100', 'ship_wait <= 2h by 1d'
    #[arg(long, value_name = "METRIC OP VALUE")]
    expect: Vec<Expectation>,
    #[command(flatten)]
    audit: Audit,
    /// Write a CSV row of metrics for each minute
    #[arg(long, value_name = "FILE")]
    metrics: Option<PathBuf>,
    /// Write a CSV row for each finished crane move
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Write a CSV row for each car in each second, in metres and m/s
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

/// The `--audit` option of a command that simulates.
#[derive(clap::Args, Clone, Copy)]
pub struct Audit {
    /// Check every invariant while it runs, and every derived structure against a rebuild
    #[arg(long)]
    audit: bool,
    /// The time between audits; 0.2s is every tick
    #[arg(long, value_name = "TIME", default_value_t = Run::CLOSE_AUDIT, requires = "audit")]
    audit_every: Tick,
}

impl Audit {
    pub fn period(self) -> Option<Tick> {
        self.audit.then_some(self.audit_every)
    }
}

pub fn run(args: Args) -> Result<Status> {
    let level = files::read_level(&args.level)?;
    let outputs = [&args.record, &args.metrics, &args.moves, &args.trace];
    let [record, metrics, moves, trace] = drafts(outputs, std::slice::from_ref(&args.level))?;
    let mut logs = Logs::new(metrics, moves, trace)?;
    let ending = Ending::of(&level).filter(|_| args.length.is_none());
    let watch = Watch { record: record.is_some(), audit: args.audit.period(), moves: args.moves.is_some() };
    let expected_length = args.length.unwrap_or_else(|| usual_length(&level));
    let mut run = Run::new(args.source(level, ending.as_ref()), watch)?;
    warn_of_errors(&args.level, &run);
    Bar::during("Running", |bar| {
        simulate(&mut run, &mut logs, ending, |now| bar.show(now.0 as f64 / expected_length.0 as f64))
    })?;
    logs.finish(run.world())?;
    if watch.audit.is_some() {
        run.audit();
    }
    let (outcome, replay) = run.finish();
    if let Some((file, replay)) = record.zip(replay) {
        file.finish_with(replay.to_bytes()?)?;
    }
    let mut json = json::outcome(&outcome);
    json["seed"] = args.seed.into();
    args.format.report(json, summary(&outcome, args.seed)?)?;
    Ok(Status::failed_if(outcome.failure().is_some()))
}

impl Args {
    fn source(&self, level: Level, ending: Option<&Ending>) -> Source {
        let usual = usual_length(&level);
        let longest = if self.record.is_some() { limits::REPLAY_LENGTH.max(usual) } else { limits::RUN_LENGTH };
        let by_default = ending.map_or(usual, |ending| ending.latest().min(longest));
        let length = self.length.unwrap_or(by_default.max(last_judgement(&self.expect)));
        Source { expectations: self.expect.clone(), ..Source::new(level, self.seed, length) }
    }
}

fn last_judgement(expectations: &[Expectation]) -> Tick {
    expectations.iter().filter_map(|expectation| expectation.by).max().unwrap_or_default()
}

/// An unfinished level runs as far as it can, but its figures should not be trusted unawares.
fn warn_of_errors(path: &Path, run: &Run) {
    let problems = problems(run.world().level(), run.world().network());
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    if errors > 0 {
        warn(format_args!("warning: {} has {}, which `quayside check` lists", path.display(), count(errors, "error")));
    }
}

fn simulate(run: &mut Run, logs: &mut Logs, mut ending: Option<Ending>, progress: impl Fn(Tick) -> bool) -> Result<()> {
    const MINUTE: Tick = Tick::minutes(1);
    let earliest_end = last_judgement(&run.source().expectations);
    loop {
        let now = run.world().tick();
        let moves = run.take_moves();
        logs.write(run.world(), &moves)?;
        // Only whole minutes can end the run, so that its length doesn't depend on what is logged.
        if now.0.is_multiple_of(MINUTE.0) {
            progress(now);
            if ending.as_mut().is_some_and(|ending| ending.has_come(run.world())) && now >= earliest_end {
                run.end_here();
            }
        }
        if run.is_over() {
            return Ok(());
        }
        run.run_until(now.next_beat(logs.period()));
    }
}

fn summary(outcome: &Outcome, seed: u64) -> Result<String> {
    let Outcome { ticks, hash, metrics, .. } = outcome;
    let mut text = format!("Ran {ticks} ({} ticks) with seed {seed}; hash {hash:016x}\n", ticks.0);
    let readings = Metric::ALL.iter().filter_map(|&metric| Reading::of(metric, metrics));
    let readings: Vec<_> = readings.filter(|reading| reading.1 != 0.0).collect();
    for topic in readings.chunk_by(|a, b| a.0.topic() == b.0.topic()) {
        writeln!(text, "\n{}", style(topic[0].0.topic()).bold())?;
        for reading in topic {
            writeln!(text, "  {:<20}{reading:>12}   {}", reading.0, style(reading.0.about()).dim())?;
        }
    }
    if let Some(bottleneck) = &outcome.bottleneck {
        writeln!(text, "\n{} {bottleneck}", style("Bottleneck:").bold())?;
    }
    let met = outcome.judgements.iter().filter(|judgement| judgement.holds()).map(|met| marked(met, true));
    let faults = outcome.faults().into_iter().map(|fault| marked(fault, false));
    Ok(format!("{text}\n{}", met.chain(faults).collect::<Vec<_>>().join("\n")))
}
