//! How a run ended, and the verdict on it.

use std::fmt;

use super::{Judgement, Stamped};
use crate::dispatch::Bottleneck;
use crate::observe::{Metrics, Violation};
use crate::traffic::Deadlock;
use crate::units::Tick;

/// What a run came to.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The last tick: the source's length, unless a violation or a deadlock stopped the run.
    pub ticks: Tick,
    /// The hash of the state at that tick.
    pub hash: u64,
    /// Over the whole run.
    pub metrics: Metrics,
    /// What visitors waited for most.
    pub bottleneck: Option<Bottleneck>,
    /// The broken invariant that stopped the run.
    pub violation: Option<Violation>,
    /// The deadlock that stopped the run.
    pub deadlock: Option<Deadlock>,
    /// The commands that the world would not take.
    pub refused: Vec<Refused>,
    /// The expectations whose time came.
    pub judgements: Vec<Judgement>,
}

/// A command that the world would not take.
#[derive(Clone, Debug, PartialEq)]
pub struct Refused {
    /// Its place among the source's commands.
    pub index: usize,
    pub stamped: Stamped,
    pub reason: String,
}

/// The word on a replay: the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The file is missing, damaged or from a newer version.
    Unreadable,
    /// The audit found a fault in the simulator.
    InvariantBroken,
    /// Vehicles wait for each other in a circle.
    Deadlock,
    /// A command that was applied when it was recorded is refused now.
    CommandRefused,
    /// An outcome was not reached.
    ExpectationFailed,
    /// Some tick differs from the evidence.
    Diverged,
    /// Every tick is as recorded.
    Match,
}

impl Verdict {
    /// Such as `expectation_failed`.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Unreadable => "unreadable",
            Verdict::InvariantBroken => "invariant_broken",
            Verdict::Deadlock => "deadlock",
            Verdict::CommandRefused => "command_refused",
            Verdict::ExpectationFailed => "expectation_failed",
            Verdict::Diverged => "diverged",
            Verdict::Match => "match",
        }
    }

    /// Whether new evidence is all that the replay needs to match.
    pub fn is_acceptable(self) -> bool {
        self >= Verdict::Diverged
    }
}

impl Outcome {
    /// The verdict, if the run failed whatever its evidence says.
    pub fn failure(&self) -> Option<Verdict> {
        let failures = [
            (self.violation.is_some(), Verdict::InvariantBroken),
            (self.deadlock.is_some(), Verdict::Deadlock),
            (!self.refused.is_empty(), Verdict::CommandRefused),
            (!self.judgements.iter().all(Judgement::holds), Verdict::ExpectationFailed),
        ];
        failures.into_iter().find_map(|(applies, verdict)| applies.then_some(verdict))
    }

    /// A sentence for each thing that went wrong, the gravest first.
    pub fn faults(&self) -> Vec<String> {
        let violation = self.violation.iter().map(Violation::to_string);
        let deadlock = self.deadlock.iter().map(Deadlock::to_string);
        let failed = self.judgements.iter().filter(|judgement| !judgement.holds()).map(Judgement::to_string);
        violation.chain(deadlock).chain(self.refused.iter().map(Refused::to_string)).chain(failed).collect()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Stamped { tick, command } = &self.stamped;
        write!(out, "command {} at {tick} ({command}) is refused: {}", self.index + 1, self.reason)
    }
}
