//! Judges a replay against this build, another level, or another replay.

use std::fmt;

use super::{Divergence, Evidence, MetricChange, Outcome, Progress, Replay, ReplayError, Run, Source, Verdict, Watch};
use crate::level::Level;
use crate::units::Tick;

/// How a replay is verified. By default it is on its own level, and audited only after commands, at each doubling
/// of the time and at the end.
#[derive(Clone, Debug, Default)]
pub struct Scrutiny {
    /// Tries the commands on this level, and judges everything but the evidence.
    pub level: Option<Level>,
    /// Also audits this often.
    pub audit: Option<Tick>,
}

/// What came of playing a replay again. It displays as the verdict and then a line for each finding.
#[derive(Clone, Debug)]
pub struct Report {
    /// The gravest thing found.
    pub verdict: Verdict,
    /// How far the run got.
    pub ticks_checked: Tick,
    /// Where it first departs from the evidence.
    pub divergence: Option<Divergence>,
    /// The metrics that end differently.
    pub changes: Vec<MetricChange>,
    /// Its refused commands are only those that were applied when they were recorded.
    pub outcome: Outcome,
    /// The source that was run, with the evidence of this run: what accepting the change saves.
    pub renewed: Replay,
}

/// How one replay differs from another.
#[derive(Clone, Debug, PartialEq)]
pub struct Diff {
    /// The parts of the sources that differ, such as `seed`.
    pub sources: Vec<&'static str>,
    /// Where the runs first differ.
    pub divergence: Option<Divergence>,
    /// The metrics that end differently.
    pub changes: Vec<MetricChange>,
}

impl Replay {
    /// Runs the source again, and compares every tick with the evidence.
    pub fn verify(&self, progress: Progress) -> Result<Report, ReplayError> {
        self.verify_with(&Scrutiny::default(), progress)
    }

    /// The same, on another level or with a closer audit.
    pub fn verify_with(&self, scrutiny: &Scrutiny, progress: Progress) -> Result<Report, ReplayError> {
        let audit = scrutiny.audit.unwrap_or(Tick::NEVER);
        if let Some(level) = scrutiny.level.clone() {
            return self.judge(Source { level, ..self.source.clone() }, audit, progress);
        }
        let mut report = self.judge(self.source.clone(), audit, progress)?;
        report.divergence = self.evidence.divergence(&report.renewed.evidence);
        report.ticks_checked = report.ticks_checked.min(self.evidence.length);
        if report.divergence.is_some() {
            report.verdict = report.verdict.min(Verdict::Diverged);
        }
        Ok(report)
    }

    /// Compares the recorded runs, with this one as the expected.
    pub fn diff(&self, other: &Replay, progress: Progress) -> Result<Diff, ReplayError> {
        let mut divergence = self.evidence.divergence(&other.evidence);
        let seen_late =
            |found: &&mut Divergence| found.difference.as_ref().is_none_or(|at| at.observed_at > found.tick);
        if let Some(found) = divergence.as_mut().filter(seen_late) {
            let expected = self.evidence_ending_at(found.tick, &mut |done| progress(done / 2.0))?;
            let actual = other.evidence_ending_at(found.tick, &mut |done| progress(0.5 + done / 2.0))?;
            let exact = expected.zip(actual).and_then(|(expected, actual)| expected.divergence(&actual)?.difference);
            found.difference = exact.or(found.difference.take());
        }
        let (ours, theirs) = (&self.source, &other.source);
        let parts = [
            ("level", ours.level != theirs.level),
            ("seed", ours.seed != theirs.seed),
            ("commands", ours.commands != theirs.commands),
            ("length", ours.length != theirs.length),
            ("expectations", ours.expectations != theirs.expectations),
        ];
        let sources = parts.into_iter().filter_map(|(part, differs)| differs.then_some(part)).collect();
        Ok(Diff { sources, divergence, changes: self.evidence.metric_changes(&other.evidence) })
    }

    /// A recording with a checkpoint at `tick`, if this build still gives the recorded run that far.
    fn evidence_ending_at(&self, tick: Tick, progress: Progress) -> Result<Option<Evidence>, ReplayError> {
        let mut source = self.source.clone();
        source.cut(tick);
        let evidence = Replay::record(source, progress)?.evidence;
        Ok(self.evidence.divergence_in_common(&evidence).is_none().then_some(evidence))
    }

    fn judge(&self, source: Source, audit: Tick, progress: Progress) -> Result<Report, ReplayError> {
        let mut run = Run::new(source, Watch { record: true, audit: Some(audit), moves: false })?;
        // A closer audit may have stopped the recording, at a tick that this one would pass over.
        run.run_reporting(self.evidence.length, progress)?;
        if !run.is_over() {
            run.audit_changes();
        }
        run.run_reporting(Tick::NEVER, progress)?;
        let (mut outcome, renewed) = run.finish();
        let renewed = renewed.expect("the run was recorded");
        outcome.refused.retain(|refused| self.evidence.refused.binary_search(&(refused.index as u32)).is_err());
        Ok(Report {
            verdict: outcome.failure().unwrap_or(Verdict::Match),
            ticks_checked: outcome.ticks,
            divergence: None,
            changes: self.evidence.metric_changes(&renewed.evidence),
            outcome,
            renewed,
        })
    }
}

impl Report {
    /// A line for each fault, for the divergence, and for the metrics that moved most.
    pub fn findings(&self) -> Vec<String> {
        const MOST_CHANGES: usize = 8;
        let divergence = self.divergence.iter().map(Divergence::to_string).collect();
        [self.outcome.faults(), divergence, MetricChange::table(&self.changes, MOST_CHANGES)].concat()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, {} ticks checked", self.verdict, self.ticks_checked.0)?;
        self.findings().iter().try_for_each(|finding| write!(out, "\n  {finding}"))
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.divergence {
            Some(divergence) => write!(out, "{divergence}")?,
            None => write!(out, "the runs are the same at every tick")?,
        }
        if !self.sources.is_empty() {
            write!(out, "\nthe sources differ in: {}", self.sources.join(", "))?;
        }
        MetricChange::table(&self.changes, usize::MAX).iter().try_for_each(|line| write!(out, "\n  {line}"))
    }
}
