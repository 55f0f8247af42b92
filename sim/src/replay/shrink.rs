//! Cuts a failing replay down to what the failure needs.

use std::ops::Range;

use super::{Judgement, Outcome, Progress, Refused, Replay, ReplayError, Report, Run, Scrutiny, Source, Watch};
use crate::level::Entries;
use crate::observe::{Metric, Metrics, Unit};
use crate::units::Tick;

/// The share by which a failing metric may move and still count as the same failure.
const LEEWAY: f64 = 0.25;

impl Replay {
    /// The smallest replay found that fails in the same way. One that only diverges can only be cut short, as its
    /// evidence is of its whole source.
    pub fn shrink(&self, progress: Progress) -> Result<Replay, ReplayError> {
        let closely = Scrutiny { level: None, audit: Some(Run::CLOSE_AUDIT) };
        let report = self.verify_with(&closely, &mut |_| progress(0.0))?;
        let Some((failure, best)) = Failure::of(&report, &mut |_| progress(0.0))? else {
            return self.cut_to_divergence(&report);
        };
        let mut search = Search { failure, best, progress, done: 0.0 };
        search.run()?;
        let mut shrunk = Replay::record(search.best, &mut |_| true)?;
        if let Failure::Refusal(_) = search.failure {
            // The failure is that the command was once applied, and the new evidence must go on saying so.
            shrunk.evidence.refused.clear();
        }
        Ok(shrunk)
    }

    fn cut_to_divergence(&self, report: &Report) -> Result<Replay, ReplayError> {
        let divergence = report.divergence.as_ref().ok_or(ReplayError::NothingToShrink)?;
        let mut shrunk = self.clone();
        shrunk.evidence.cut(divergence.difference.as_ref().map_or(divergence.tick, |seen| seen.observed_at));
        if shrunk.evidence.length < self.evidence.length {
            shrunk.source.expectations.clear();
            shrunk.source.cut(shrunk.evidence.length);
        }
        Ok(shrunk)
    }
}

/// What a smaller run must still show.
enum Failure {
    Violation(&'static str),
    Deadlock,
    Refusal(Refused),
    /// The commands spoil a run that would meet the expectation without them, and that must stay so.
    Spoiled(Judgement),
    /// The level falls short by itself, and must go on doing so by just as much.
    Shortfall(Judgement, Box<Metrics>),
}

impl Failure {
    /// The report's gravest failure, and its source up to that point.
    fn of(report: &Report, progress: Progress) -> Result<Option<(Failure, Source)>, ReplayError> {
        let outcome = &report.outcome;
        let mut source = Source { expectations: Vec::new(), ..report.renewed.source.clone() };
        source.cut(outcome.ticks);
        let failure = if let Some(violation) = &outcome.violation {
            Failure::Violation(violation.rule)
        } else if outcome.deadlock.is_some() {
            Failure::Deadlock
        } else if let Some(refused) = outcome.refused.first() {
            source.cut(refused.stamped.tick);
            Failure::Refusal(refused.clone())
        } else if let Some(&failed) = outcome.judgements.iter().find(|judgement| !judgement.holds()) {
            source.cut(failed.expectation.due(source.length));
            source.expectations.push(failed.expectation);
            if holds_without_commands(&source, progress)? {
                Failure::Spoiled(failed)
            } else {
                Failure::Shortfall(failed, Box::new(source.clone().run(Watch::default(), progress)?.0.metrics))
            }
        } else {
            return Ok(None);
        };
        Ok(Some((failure, source)))
    }

    fn shows_in(&self, source: &Source, progress: Progress) -> Result<bool, ReplayError> {
        let audit = matches!(self, Failure::Violation(_)).then_some(Run::CLOSE_AUDIT);
        let (outcome, _) = source.clone().run(Watch { audit, ..Watch::default() }, progress)?;
        Ok(match self {
            Failure::Violation(rule) => outcome.violation.is_some_and(|violation| violation.rule == *rule),
            Failure::Deadlock => outcome.deadlock.is_some(),
            Failure::Refusal(first) => {
                let is_same = |other: &Refused| (&other.stamped, &other.reason) == (&first.stamped, &first.reason);
                outcome.deadlock.is_none() && outcome.refused.iter().any(is_same)
            }
            Failure::Spoiled(first) => {
                failed(&outcome).is_some_and(|again| is_near(first, again)) && holds_without_commands(source, progress)?
            }
            Failure::Shortfall(first, metrics) => {
                // An empty port delivers nothing as well, so with nothing to show, all else must be as it was.
                let says_nothing = first.actual.is_none_or(|actual| actual == 0.0);
                failed(&outcome) == Some(first) && (!says_nothing || is_as_busy(metrics, &outcome.metrics))
            }
        })
    }

    /// Whether a shorter run could show it: it is not tied to a moment, and not a matter of having too little time.
    fn may_come_sooner(&self) -> bool {
        match self {
            Failure::Violation(_) | Failure::Deadlock => true,
            Failure::Refusal(_) => false,
            Failure::Spoiled(first) => first.expectation.by.is_none(),
            Failure::Shortfall(first, _) => first.expectation.by.is_none() && first.expectation.admits(0.0),
        }
    }
}

fn failed(outcome: &Outcome) -> Option<&Judgement> {
    outcome.judgements.first().filter(|judgement| !judgement.holds() && outcome.deadlock.is_none())
}

fn is_near(first: &Judgement, again: &Judgement) -> bool {
    match (first.actual, again.actual) {
        (Some(was), Some(is)) => (was - is).abs() <= LEEWAY * was.abs().max(first.expectation.value.abs()),
        (was, is) => was == is,
    }
}

/// Whether the counts of containers, visits and trips are the same.
fn is_as_busy(first: &Metrics, again: &Metrics) -> bool {
    let mut counts = Metric::ALL.iter().filter(|metric| metric.unit() == Unit::Count);
    counts.all(|&metric| first.get(metric) == again.get(metric))
}

fn holds_without_commands(source: &Source, progress: Progress) -> Result<bool, ReplayError> {
    let control = Source { commands: Vec::new(), ..source.clone() };
    Ok(control.run(Watch::default(), progress)?.0.failure().is_none())
}

/// A list in a source from which entries can go.
#[derive(Clone, Copy)]
enum Part {
    Commands,
    Timetable,
    Traffic,
    Objects,
}

impl Part {
    const ALL: [Part; 4] = [Part::Commands, Part::Timetable, Part::Traffic, Part::Objects];

    fn count(self, source: &Source) -> usize {
        match self {
            Part::Commands => source.commands.len(),
            Part::Timetable => source.level.timetable.len(),
            Part::Traffic => source.level.traffic.len(),
            Part::Objects => source.level.objects.len(),
        }
    }

    fn remove(self, source: &mut Source, places: Range<usize>) {
        fn remove_from<T>(entries: &mut Entries<T>, places: Range<usize>) {
            for name in entries.clone().keys().skip(places.start).take(places.len()) {
                entries.remove(name);
            }
        }
        match self {
            Part::Commands => drop(source.commands.drain(places)),
            Part::Timetable => remove_from(&mut source.level.timetable, places),
            Part::Traffic => remove_from(&mut source.level.traffic, places),
            Part::Objects => remove_from(&mut source.level.objects, places),
        }
    }
}

struct Search<'a> {
    failure: Failure,
    best: Source,
    progress: Progress<'a>,
    /// The number of trials is not known beforehand, so each takes a small share of what is left.
    done: f64,
}

impl Search<'_> {
    /// Goes on until a whole round removes nothing.
    fn run(&mut self) -> Result<(), ReplayError> {
        loop {
            let before = Part::ALL.map(|part| part.count(&self.best));
            Part::ALL.into_iter().try_for_each(|part| self.thin(part))?;
            if self.failure.may_come_sooner() {
                self.shorten()?;
            }
            if before == Part::ALL.map(|part| part.count(&self.best)) {
                return Ok(());
            }
        }
    }

    /// Tries the run without all of a part, then without each half, each quarter, and so on down to single entries.
    fn thin(&mut self, part: Part) -> Result<(), ReplayError> {
        let mut size = part.count(&self.best).next_power_of_two();
        while size > 0 {
            let mut start = 0;
            while start < part.count(&self.best) {
                let end = part.count(&self.best).min(start + size);
                if !self.attempt(|source| part.remove(source, start..end))? {
                    start = end;
                }
            }
            size /= 2;
        }
        Ok(())
    }

    fn shorten(&mut self) -> Result<(), ReplayError> {
        let mut least = Tick::ZERO;
        while least < self.best.length {
            let middle = Tick(least.0.midpoint(self.best.length.0));
            if !self.attempt(|source| source.cut(middle))? {
                least = middle + Tick(1);
            }
        }
        Ok(())
    }

    /// Keeps the change if the failure survives it.
    fn attempt(&mut self, change: impl FnOnce(&mut Source)) -> Result<bool, ReplayError> {
        let mut candidate = self.best.clone();
        change(&mut candidate);
        let entries: usize = Part::ALL.iter().map(|part| part.count(&self.best)).sum();
        self.done += (1.0 - self.done) / (2 * entries + 20) as f64;
        let survives = self.failure.shows_in(&candidate, &mut |_| (self.progress)(self.done))?;
        if survives {
            self.best = candidate;
        }
        Ok(survives)
    }
}
