//! Finds a way round obstacles: a best-first search over the places where a line could turn to pass close by one.
//!
//! The search is bounded, so that it can run under a moving pointer. It may miss the way through a maze.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::Line;
use super::course::{Course, Footing, Gate, Gauge};
use super::draft::Draft;
use super::line::span;
use super::obstacles::{free_run, is_curve_free, is_free};
use crate::geom::{Frame, Rect, Turn};
use crate::level::{Ground, Mode, Shape};

/// The corners that are tried before the search gives up, and how many of those that are free it goes on from.
const CORNERS_TRIED: usize = 150;
const CORNERS_TAKEN: usize = 40;
/// The obstacles that it steers by. It keeps clear of the others too.
const LANDMARKS: usize = 16;

/// What each piece adds to a course, in cells, so that the search doesn't spend its corners on staircases.
const WIGGLE_COST: i32 = 5;

/// The start of a course.
struct Stem {
    gate: Gate,
    shapes: Vec<Shape>,
    end: Frame,
}

/// A straight and then an arc, after one of the search's stems.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    /// The cost so far, and a high guess at the rest, which makes the search head for its goal.
    estimate: i32,
    stem: usize,
    run: i32,
    turn: Turn,
}

pub(super) fn detour(draft: &Draft, line: &Line, starts: &[Gate], goals: &[Gate]) -> Option<Course> {
    let open = |gates: &[Gate]| -> Vec<Gate> {
        let needs = |gate: &Gate| gate.lead.max(line.width());
        let is_open = |gate: &Gate| free_run(draft, line, gate.frame, needs(gate), false) == needs(gate);
        gates.iter().copied().filter(|gate| gate.footing != Footing::Road && is_open(gate)).collect()
    };
    let (starts, goals) = (open(starts), open(goals));
    let landmarks = landmarks(draft, line, Rect::spanning(starts.first()?.frame.at, goals.first()?.frame.at));
    let mut search =
        Search { draft, line, gauge: Gauge::of(line), goals, landmarks, stems: Vec::new(), queue: BinaryHeap::new() };
    starts.into_iter().for_each(|gate| search.branch_from(Stem { gate, shapes: Vec::new(), end: gate.threshold() }));
    search.run()
}

/// The bounds of what stands between the ends of a drag, the nearest to its middle first.
fn landmarks(draft: &Draft, line: &Line, ends: Rect) -> Vec<Rect> {
    let (gauge, network) = (Gauge::of(line), draft.site.network);
    let near = network.objects_in(ends.grown(4 * (gauge.least + gauge.width))).into_iter().map(|id| &network[id]);
    let solid = near.filter(|placed| line.mode() != Mode::Water || placed.spaces[0].ground != Ground::IsWater);
    let mut bounds: Vec<Rect> = solid.map(|placed| placed.bounds).collect();
    bounds.sort_by_cached_key(|cells| {
        (
            cells.intersection(ends.grown(gauge.width)).is_none(),
            (cells.centre() - ends.centre()).length() as i64,
            *cells,
        )
    });
    bounds.truncate(LANDMARKS);
    bounds
}

struct Search<'a> {
    draft: &'a Draft<'a>,
    line: &'a Line,
    gauge: Gauge,
    goals: Vec<Gate>,
    landmarks: Vec<Rect>,
    stems: Vec<Stem>,
    queue: BinaryHeap<Reverse<Corner>>,
}

impl Search<'_> {
    fn run(&mut self) -> Option<Course> {
        let mut seen = BTreeSet::new();
        while seen.len() < CORNERS_TRIED && self.stems.len() < CORNERS_TAKEN {
            let Reverse(Corner { stem, run, turn, .. }) = self.queue.pop()?;
            let stem = &self.stems[stem];
            let (arc, start) = (Shape::Arc { turn, radius: self.gauge.least }, stem.end.shifted(run, 0));
            let end = arc.exit(start, self.gauge.width);
            if seen.insert(end) && is_curve_free(self.draft, &self.line.object(start, arc)) {
                let longer =
                    Stem { gate: stem.gate, shapes: [&stem.shapes[..], &[Shape::Straight(run), arc]].concat(), end };
                if let Some(course) = self.finish(&longer) {
                    return Some(course);
                }
                self.branch_from(longer);
            }
        }
        None
    }

    /// The whole course, if a direct one leads on from this stem to a goal.
    fn finish(&self, stem: &Stem) -> Option<Course> {
        let from = Gate::new(stem.end, 0);
        let ways = |&goal: &Gate| {
            self.gauge
                .ways(stem.end, goal.threshold().reversed(self.gauge.width))
                .into_iter()
                .map(move |way| (way, goal))
        };
        let mut ways: Vec<_> =
            self.goals.iter().flat_map(ways).filter(|(way, _)| !matches!(way[..], [Shape::Straight(..0)])).collect();
        ways.sort_by_cached_key(|(way, _)| self.gauge.cost(way));
        let is_open = |(way, goal): &(Vec<Shape>, Gate)| {
            Course::through(from, way, *goal).is_none_or(|rest| is_free(self.draft, self.line, &rest))
        };
        let (way, goal) = ways.into_iter().take(3).find(is_open)?;
        Course::through(stem.gate, &[&stem.shapes[..], &way].concat(), goal)
    }

    /// Queues each corner that would take the line along the near or far side of a landmark ahead.
    fn branch_from(&mut self, stem: Stem) {
        let Gauge { width, least: radius, .. } = self.gauge;
        // Before it, just past it, or so far past it that the arc itself is clear of it.
        let beside = |cells: &Rect| {
            let along = span(stem.end, *cells).0;
            [along.start - 1 - width - radius, along.end + 1 - radius, along.end]
        };
        let at_once = stem.shapes.is_empty().then_some(0);
        let runs: BTreeSet<i32> =
            self.landmarks.iter().flat_map(beside).chain(at_once).filter(|run| *run >= 0).collect();
        let free = free_run(self.draft, self.line, stem.end, runs.last().map_or(1, |run| run + 1), false);
        let cost = self.gauge.cost(&stem.shapes) + WIGGLE_COST * stem.shapes.len() as i32;
        for &run in runs.range(..=free) {
            for turn in [Turn::Left, Turn::Right] {
                let end = Shape::Arc { turn, radius }.exit(stem.end.shifted(run, 0), width);
                let estimate = cost + run + 3 * along_and_across(end, &self.goals[0]);
                self.queue.push(Reverse(Corner { estimate, stem: self.stems.len(), run, turn }));
            }
        }
        self.stems.push(stem);
    }
}

fn along_and_across(from: Frame, goal: &Gate) -> i32 {
    let (along, across) = from.locate(goal.threshold().at);
    along.abs() + across.abs()
}
