//! What opening, previewing and committing cost on a level of 5,000 and of 50,000 objects:
//! `cargo bench -p quayside-sim --bench editing [-- files|previews|commits]`.
//!
//! Times are the processor time of one thread, and the median of several rounds.

use std::hint::black_box;

use cpu_time::ThreadTime;
use quayside_sim::edit::{self, Drag, Line, Site};
use quayside_sim::geom::{Heading, Point};
use quayside_sim::lanes::CrossSection;
use quayside_sim::level::{Depot, Edit, Kind, Level};
use quayside_sim::network::{self, Network};
use quayside_sim::replay::Timeline;
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::{Command, World};

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SLOW_ROUNDS: usize = 5;
const QUICK_ROUNDS: usize = 41;

/// What was timed, and its milliseconds.
type Figures = Vec<(String, f64)>;
type Gesture = fn(Site) -> Edit;

fn main() {
    let [small, large] = [29, 92].map(|size| {
        let grid: Template = "grid".parse().expect("the template exists");
        grid.build(Options { size: Some(size), trucks: Some(2_000) }).expect("the options are in range")
    });
    println!("{:<44}{:>12}{:>12}{:>8}", "objects", small.objects.len(), large.objects.len(), "ratio");
    let wanted = std::env::args().nth(1).filter(|name| !name.starts_with('-')).unwrap_or_default();
    let groups = [("files", files as fn(&Level) -> Figures), ("previews", previews), ("commits", commits)];
    for (_, figures) in groups.into_iter().filter(|(name, _)| name.starts_with(&wanted)) {
        for ((what, small), (_, large)) in figures(&small).into_iter().zip(figures(&large)) {
            println!("{what:<44}{small:>9.3} ms{large:>9.3} ms{:>8.1}", large / small);
        }
    }
}

fn files(level: &Level) -> Figures {
    let (text, network) = (level.to_text(), Network::new(level));
    let read = || Level::from_text(&text).expect("it was just written");
    vec![
        ("save".into(), median(SLOW_ROUNDS, || time(|| level.to_text()))),
        ("open".into(), median(SLOW_ROUNDS, || time(|| Timeline::new(read(), 1)))),
        ("  of which reading the text".into(), median(SLOW_ROUNDS, || time(read))),
        ("list the problems".into(), median(SLOW_ROUNDS, || time(|| network::problems(level, &network)))),
    ]
}

/// A side street from the inside of one block to the inside of the next, across the road between them.
fn side_street(site: Site) -> Edit {
    drag(site, Point::new(690.0, 717.0), Point::new(770.0, 717.0))
}

fn depot(site: Site) -> Edit {
    let kind = Kind::Depot(Depot { lanes: CrossSection::two_way() });
    edit::place(site, None, edit::snap(site, &kind, Heading::East, Point::new(732.0, 717.0), 1))
}

/// It ends in a junction, so the search for a way round is in vain.
fn blocked_rail(site: Site) -> Edit {
    edit::drag(site, &Line::Rail, Drag::new(Point::new(690.0, 717.0), Point::new(808.0, 808.0)))
}

fn drag(site: Site, from: Point, to: Point) -> Edit {
    edit::drag(site, &Line::road(CrossSection::two_way(), 50), Drag::new(from, to))
}

fn previews(level: &Level) -> Figures {
    let mut world = World::new(level.clone(), 1);
    world.run_until(Tick::minutes(2));
    let gestures: [(&str, Gesture); 3] =
        [("a depot", depot), ("a street across a road", side_street), ("a blocked rail", blocked_rail)];
    let figure = |(what, gesture): (&str, Gesture)| {
        (format!("preview {what}"), median(QUICK_ROUNDS, || time(|| preview(&world, gesture))))
    };
    gestures.map(figure).into()
}

/// All that a move of the pointer asks of the simulator: the edit, whether and when it fits, and its paths.
fn preview(world: &World, gesture: Gesture) -> impl Sized {
    let (level, network) = (world.level(), world.network());
    let edit = gesture(Site { level, network });
    let mut ghost = Level::default();
    ghost.apply(&edit);
    (edit::plan(level, network, edit).map(|plan| world.answer(&plan)), Network::new(&ghost))
}

fn commits(level: &Level) -> Figures {
    let mut timeline = Timeline::new(level.clone(), 1);
    let street = side_street(Site { level, network: timeline.world().network() });
    let steps = [("commit", street.clone()), ("undo", street.inverse(level))];
    let mut figures = Figures::new();
    for (when, running, shared) in
        [("at rest", false, false), ("running", true, false), ("after a snapshot", true, true)]
    {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..QUICK_ROUNDS {
            for ((_, edit), times) in steps.iter().zip(&mut times) {
                if running {
                    timeline.seek(timeline.tick() + Tick::seconds(7));
                }
                let _snapshot = shared.then(|| timeline.world().clone());
                times.push(time(|| timeline.apply(Command::Edit(edit.clone())).expect("the street fits")));
            }
        }
        for ((what, _), mut times) in steps.iter().zip(times) {
            times.sort_by(f64::total_cmp);
            figures.push((format!("{what} the street {when}"), times[QUICK_ROUNDS / 2]));
            figures.push(("  the slowest".into(), times[QUICK_ROUNDS - 1]));
        }
    }
    figures
}

/// Milliseconds, without those that it takes to drop the result.
fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    let _result = black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

fn median(rounds: usize, round: impl FnMut() -> f64) -> f64 {
    let mut times: Vec<f64> = std::iter::repeat_with(round).take(rounds).collect();
    times.sort_by(f64::total_cmp);
    times[rounds / 2]
}
