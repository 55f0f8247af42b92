//! What is wrong with a level, where, and what to do about it. An unfinished level still runs as far as it can.

mod layout;
mod stops;
mod timetable;

use std::fmt;

use super::{Network, Placed};
use crate::geom::Rect;
use crate::level::{Level, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub severity: Severity,
    /// `None` for a timetable entry or flow, which has no place on the map.
    pub place: Option<Rect>,
    /// The objects or entries concerned, the main one first.
    pub names: Vec<Name>,
    pub message: String,
    pub fix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Some part of the level can't work.
    Error,
    /// It works, but is unfinished or probably not as meant.
    Warning,
}

/// Every problem: errors first, then by name. The order in which the level was built makes no difference.
pub fn problems(level: &Level, network: &Network) -> Vec<Problem> {
    let access = stops::Access::of(network);
    let mut problems = layout::problems(level, network);
    problems.extend(stops::problems(network, &access));
    problems.extend(timetable::problems(level, network, &access));
    problems
        .sort_by(|a, b| (a.severity, &a.names, &a.message, a.place).cmp(&(b.severity, &b.names, &b.message, b.place)));
    problems
}

impl Problem {
    /// An error with no place.
    fn new(name: &Name, predicate: impl fmt::Display, fix: impl Into<String>) -> Problem {
        let message = format!("{name:?} {predicate}");
        Problem { severity: Severity::Error, place: None, names: vec![name.clone()], message, fix: fix.into() }
    }

    fn of(placed: &Placed, predicate: impl fmt::Display, fix: impl Into<String>) -> Problem {
        Problem::new(&placed.name, predicate, fix).at(placed.bounds)
    }

    fn at(self, place: Rect) -> Problem {
        Problem { place: Some(place), ..self }
    }

    fn with(mut self, other: &Name) -> Problem {
        self.names.push(other.clone());
        self
    }

    fn warning(self) -> Problem {
        Problem { severity: Severity::Warning, ..self }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(if *self == Severity::Error { "error" } else { "warning" })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let place = self.place.map_or(String::new(), |place| format!(" at {}", place.min));
        write!(out, "{}{place}: {}. {}", self.severity, self.message, self.fix)
    }
}
