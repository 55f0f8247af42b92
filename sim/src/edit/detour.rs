//! Finds a way round obstacles: a best-first search over the places where a line could turn to pass close by one.
//!
//! The search is bounded, so that it can run under a moving pointer. It may miss the way through a maze.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::Line;
use super::course::{Course, Gate, Gauge};
use super::draft::Draft;
use super::drag::{free_run, is_curve_free, is_free};
use super::line::span;
use crate::geom::{Frame, Rect, Turn};
use crate::level::{Ground, Mode, Shape};

/// The turns that are tried before the search gives up.
const TURNS_TRIED: usize = 250;
/// The obstacles that it steers by. It keeps clear of the others too.
const LANDMARKS: usize = 24;

/// The start of a course, up to the end of an arc.
struct Stem {
    gate: Gate,
    shapes: Vec<Shape>,
    /// Where the last shape starts.
    last: Frame,
    end: Frame,
}

pub(super) fn detour(draft: &Draft, line: &Line, starts: &[Gate], goals: &[Gate]) -> Option<Course> {
    let is_open = |gate: &&Gate| {
        !gate.straight_only && free_run(draft, line, gate.frame, gate.lead.max(1), false) > gate.lead.max(1) - 1
    };
    let (starts, goals): (Vec<Gate>, Vec<Gate>) =
        (starts.iter().filter(is_open).copied().collect(), goals.iter().filter(is_open).copied().collect());
    let ends = Rect::spanning(starts.first()?.frame.at, goals.first()?.frame.at);
    let mut search = Search {
        draft,
        line,
        gauge: Gauge::of(line),
        goals,
        landmarks: landmarks(draft, line, ends),
        stems: Vec::new(),
        queue: BinaryHeap::new(),
    };
    for gate in starts {
        search.branch_from(&Stem { gate, shapes: Vec::new(), last: gate.threshold(), end: gate.threshold() });
    }
    search.run()
}

/// The bounds of what stands between the ends of a drag, the nearest to its middle first.
fn landmarks(draft: &Draft, line: &Line, ends: Rect) -> Vec<Rect> {
    let gauge = Gauge::of(line);
    let mut spaces = draft.spaces_in(ends.grown(4 * (gauge.least + gauge.width)));
    spaces.retain(|(_, space)| line.mode() != Mode::Water || space.ground != Ground::IsWater);
    let bounds = spaces
        .chunk_by(|a, b| a.0 == b.0)
        .filter_map(|spaces| spaces.iter().map(|(_, space)| space.cells).reduce(Rect::union));
    let mut bounds: Vec<Rect> = bounds.collect();
    bounds.sort_by_key(|cells| {
        (cells.intersection(ends.grown(gauge.width)).is_none(), (cells.centre() - ends.centre()).length() as i64)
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
    stems: Vec<Option<Stem>>,
    queue: BinaryHeap<Reverse<(i32, usize)>>,
}

impl Search<'_> {
    fn run(&mut self) -> Option<Course> {
        let mut seen = BTreeSet::new();
        while seen.len() < TURNS_TRIED {
            let Reverse((_, index)) = self.queue.pop()?;
            let stem = self.stems[index].take()?;
            if seen.insert(stem.end) && is_curve_free(self.draft, &self.line.object(stem.last, *stem.shapes.last()?)) {
                if let Some(course) = self.finish(&stem) {
                    return Some(course);
                }
                self.branch_from(&stem);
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

    /// Queues each turn that would take the line along the near or far side of a landmark ahead.
    fn branch_from(&mut self, stem: &Stem) {
        let Gauge { width, least: radius, .. } = self.gauge;
        // A cell of room keeps an arc clear of the landmark's corner, and a wider gap clears it with the next arc too.
        let beside = |cells: &Rect| {
            let along = span(stem.end, *cells).0;
            [along.start - 1 - width - radius, along.end + 1 - radius, along.end]
        };
        let mut runs: BTreeSet<i32> =
            self.landmarks.iter().flat_map(beside).chain([0]).filter(|run| *run >= 0).collect();
        let free = free_run(self.draft, self.line, stem.end, runs.last().map_or(1, |run| run + 1), false);
        runs.retain(|run| *run <= free);
        for run in runs {
            for turn in [Turn::Left, Turn::Right] {
                let (arc, last) = (Shape::Arc { turn, radius }, stem.end.shifted(run, 0));
                let shapes = [&stem.shapes[..], &[Shape::Straight(run), arc]].concat();
                self.push(Stem { gate: stem.gate, shapes, last, end: arc.exit(last, width) });
            }
        }
    }

    fn push(&mut self, stem: Stem) {
        let (along, across) = stem.end.locate(self.goals[0].frame.at);
        let left = along.abs() + across.abs();
        self.queue.push(Reverse((self.gauge.cost(&stem.shapes) + left + left / 2, self.stems.len())));
        self.stems.push(Some(stem));
    }
}
