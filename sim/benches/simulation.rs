//! Times the simulator as a library: `cargo bench -p quayside-sim --bench simulation [NAME]`.

#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

use std::hint::black_box;
use std::time::Instant;

use quayside_sim::level::Level;
use quayside_sim::observe::Metric;
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::World;

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let wanted = std::env::args().nth(1).filter(|name| !name.starts_with('-')).unwrap_or_default();
    let benchmarks: [(&str, fn()); 6] = [
        ("traffic-2000", || traffic(14, 2000)),
        ("traffic-5000", || traffic(21, 5000)),
        ("traffic-10000", || traffic(30, 10_000)),
        ("traffic-50000", || traffic(67, 50_000)),
        ("terminal", terminal),
        ("idle", idle),
    ];
    for (name, benchmark) in benchmarks.into_iter().filter(|(name, _)| name.starts_with(&wanted)) {
        println!("{name}");
        benchmark();
    }
}

fn template(name: &str, size: Option<u32>, trucks: Option<u32>) -> Level {
    let template: Template = name.parse().expect("the template exists");
    template.build(Options { size, trucks }).expect("the options are in range")
}

/// Prints and returns the seconds that some work takes.
fn time<T>(what: &str, work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    let seconds = start.elapsed().as_secs_f64();
    println!("  {what:<44}{:>10.3} ms", seconds * 1000.0);
    (result, seconds)
}

fn traffic(size: u32, trucks: u32) {
    let level = template("grid", Some(size), Some(trucks));
    let (mut world, loading) = time("build the world", || World::new(level, 1));
    let ((), running) = time("run 15 min", || world.run_until(Tick::minutes(15)));
    let [seconds, km] = [Metric::VehicleSeconds, Metric::VehicleKm].map(|metric| world.metrics().get(metric));
    let cost = (loading + running) * 1e9 / seconds;
    println!(
        "  {cost:.1} ns a vehicle-second; {:.0} on the road at {:.1} km/h; {} trips",
        seconds / 900.0,
        km / seconds * 3600.0,
        world.metrics().get(Metric::TripsFinished)
    );
}

fn terminal() {
    let level = template("terminal", Some(4), None);
    // The long run takes turns with ten short ones, so that a change in the machine's speed affects both alike.
    let (mut long, mut short_total, mut long_total) = (World::new(level.clone(), 1), 0.0, 0.0);
    for week in 1..=10 {
        short_total +=
            time("one week of terminal --size 4", || World::new(level.clone(), 1).run_until(Tick::days(7))).1;
        long_total += time(&format!("  week {week} of a long run"), || long.run_until(Tick::days(7 * week))).1;
    }
    println!("  ten weeks cost {:.2} times one", long_total / short_total * 10.0);
}

fn idle() {
    let level = Level { timetable: Default::default(), ..template("harbour", None, None) };
    time("a year of harbour with no timetable", || World::new(level, 1).run_until(Tick::days(365)));
}
