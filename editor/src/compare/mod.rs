//! Runs levels over the same seeds in parallel, and pairs their metrics seed by seed.

mod estimate;
mod table;

use std::sync::atomic::{AtomicU64, Ordering};

use quayside_sim::level::Level;
use quayside_sim::observe::Metric;
use quayside_sim::replay::{Outcome, Reading, Source, Watch};
use quayside_sim::units::Tick;
use rayon::prelude::*;

pub use estimate::Estimate;

/// Levels side by side. It displays as a table.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub names: Vec<String>,
    pub seeds: u64,
    pub length: Tick,
    /// The metrics that are not zero throughout.
    pub rows: Vec<Row>,
    /// The runs that a deadlock stopped. They count towards no row.
    pub failures: Vec<String>,
    blank_rows: Vec<Row>,
}

/// One metric across the levels.
#[derive(Clone, Debug)]
pub struct Row {
    pub metric: Metric,
    pub means: Vec<Estimate>,
    /// Each later level less the first, on the same seeds.
    pub differences: Vec<Estimate>,
}

/// Runs each level with seeds 1 to `seeds`. There is no result if `progress`, which hears 0 to 1, answers false.
pub fn compare(
    levels: &[(String, Level)],
    seeds: u64,
    length: Tick,
    progress: &(dyn Fn(f64) -> bool + Sync),
) -> Option<Comparison> {
    let tally = Tally::new(levels.len() * seeds as usize);
    let run = |level: &Level, seed| {
        let mut share = tally.share();
        let source = Source::new(level.clone(), seed, length);
        Some(source.run(Watch::default(), &mut |done| progress(share(done))).ok()?.0)
    };
    let over_seeds = |(_, level): &(String, Level)| (1..=seeds).into_par_iter().map(|seed| run(level, seed)).collect();
    let outcomes: Vec<Vec<Outcome>> = levels.par_iter().map(over_seeds).collect::<Option<_>>()?;
    let (rows, blank_rows) =
        Metric::ALL.iter().map(|&metric| Row::new(metric, &outcomes)).partition(Row::says_something);
    let names: Vec<_> = levels.iter().map(|(name, _)| name.clone()).collect();
    let failures = names.iter().zip(&outcomes).flat_map(|(name, runs)| faults(name, runs)).collect();
    Some(Comparison { names, seeds, length, rows, failures, blank_rows })
}

fn faults(name: &str, runs: &[Outcome]) -> Vec<String> {
    let by_seed = runs.iter().zip(1..).flat_map(|(run, seed)| run.faults().into_iter().map(move |fault| (seed, fault)));
    by_seed.map(|(seed, fault)| format!("{name}, seed {seed}: {fault}")).collect()
}

impl Comparison {
    /// Keeps these metrics, in this order, even if they are zero throughout.
    pub fn show_only(&mut self, metrics: &[Metric]) {
        let row = |metric: &Metric| self.rows.iter().chain(&self.blank_rows).find(|row| row.metric == *metric).cloned();
        self.rows = metrics.iter().filter_map(row).collect();
    }
}

impl Row {
    fn new(metric: Metric, outcomes: &[Vec<Outcome>]) -> Row {
        let value = |run: &Outcome| Some(Reading::of(metric, &run.metrics).filter(|_| run.failure().is_none())?.1);
        let paired = |later: &Vec<Outcome>| {
            Estimate::of(later.iter().zip(&outcomes[0]).filter_map(|(run, first)| Some(value(run)? - value(first)?)))
        };
        Row {
            metric,
            means: outcomes.iter().map(|runs| Estimate::of(runs.iter().filter_map(value))).collect(),
            differences: outcomes.iter().skip(1).map(paired).collect(),
        }
    }

    fn says_something(&self) -> bool {
        self.means.iter().any(|estimate| estimate.mean != 0.0)
    }
}

/// The progress of several runs that go on at once.
pub(crate) struct Tally {
    done: AtomicU64,
    whole: u64,
}

impl Tally {
    const PARTS: u64 = 100_000;

    pub fn new(runs: usize) -> Tally {
        Tally { done: AtomicU64::new(0), whole: runs as u64 * Tally::PARTS }
    }

    /// For one run: hears its progress, and gives that of all.
    pub fn share(&self) -> impl FnMut(f64) -> f64 {
        let mut counted = 0;
        move |done| {
            let gained = ((done * Tally::PARTS as f64) as u64).saturating_sub(counted);
            counted += gained;
            (self.done.fetch_add(gained, Ordering::Relaxed) + gained) as f64 / self.whole as f64
        }
    }
}
