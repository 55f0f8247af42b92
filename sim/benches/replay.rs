//! What recording, verifying and seeking cost: `cargo bench -p quayside-sim --bench replay [-- PART OF A NAME]`.
//!
//! Times are the processor time of one thread, and the best of several rounds.

use std::hint::black_box;

use cpu_time::ThreadTime;
use peak_alloc::PeakAlloc;
use quayside_sim::level::Level;
use quayside_sim::replay::{Replay, Source, Timeline, Verdict, Watch};
use quayside_sim::rng::Stream;
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// A template, its size, its trucks, how long it runs, and the rounds that are timed.
type Case = (&'static str, Option<u32>, Option<u32>, Tick, usize);

const RUNS: [Case; 4] = [
    ("harbour", None, None, Tick::days(1), 25),
    ("terminal", Some(4), None, Tick::days(7), 3),
    ("grid", Some(14), Some(2_000), Tick::minutes(15), 7),
    ("grid", Some(30), Some(10_000), Tick::minutes(15), 3),
];

const SEEKS: [Case; 5] = [
    ("harbour", None, None, Tick::days(1), 200),
    ("harbour", None, None, Tick::days(10), 50),
    ("harbour", None, None, Tick::days(90), 20),
    ("terminal", Some(4), None, Tick::days(7), 20),
    ("grid", Some(30), Some(10_000), Tick::hours(1), 20),
];

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let is_wanted = |case: &Case| name(*case).contains(&filter);
    println!("{:<22}{:>11}{:>11}{:>11}{:>11}", "run", "plain ms", "record", "verify", "file MB");
    RUNS.into_iter().filter(is_wanted).for_each(time_runs);
    println!("\n{:<22}{:>11}{:>11}{:>11}{:>11}", "seeks", "median ms", "worst ms", "snapshots", "heap MB");
    SEEKS.into_iter().filter(is_wanted).for_each(time_seeks);
}

/// Each of the three goes from a file's content to a result, as the commands do.
fn time_runs(case @ (.., length, rounds): Case) {
    let text = level(case).to_text();
    let source = || Source::new(Level::from_text(&text).unwrap(), 1, length);
    let record = || Replay::record(source(), &mut |_| true).unwrap().to_bytes().unwrap();
    let bytes = record();
    let verify = || Replay::from_bytes(&bytes).unwrap().verify(&mut |_| true).unwrap().verdict;
    let round = |_| {
        let plain = milliseconds(|| source().run(Watch::default(), &mut |_| true).unwrap());
        [plain, milliseconds(record), milliseconds(|| assert_eq!(verify(), Verdict::Match))]
    };
    let best = |a: [f64; 3], b: [f64; 3]| std::array::from_fn(|place| a[place].min(b[place]));
    let [plain, recorded, verified] = (0..rounds).map(round).fold([f64::MAX; 3], best);
    let (record, verify, size) = (recorded / plain, verified / plain, megabytes(bytes.len()));
    println!("{:<22}{plain:>11.1}{record:>10.2}x{verify:>10.2}x{size:>11.2}", name(case));
}

/// Plays the run through once, and then seeks to random ticks.
fn time_seeks(case @ (.., length, seeks): Case) {
    let before = HEAP.current_usage();
    let mut timeline = Timeline::new(level(case), 1);
    timeline.seek(length);
    let (snapshots, heap) = (timeline.snapshot_count(), megabytes(HEAP.current_usage() - before));
    let mut ticks = Stream::new(1, "seeks");
    let mut times: Vec<_> = (0..seeks).map(|_| milliseconds(|| timeline.seek(Tick(ticks.below(length.0))))).collect();
    times.sort_by(f64::total_cmp);
    println!("{:<22}{:>11.1}{:>11.1}{snapshots:>11}{heap:>11.1}", name(case), times[seeks / 2], times[seeks - 1]);
}

fn level((template, size, trucks, ..): Case) -> Level {
    template.parse::<Template>().unwrap().build(Options { size, trucks }).unwrap()
}

fn name((template, size, _, length, _): Case) -> String {
    format!("{template}{}, {length}", size.map(|size| format!(" {size}")).unwrap_or_default())
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

fn megabytes(bytes: usize) -> f64 {
    bytes as f64 / 1e6
}
