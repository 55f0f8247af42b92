//! A metric's value as people read it, and how it moved between two runs.

use std::fmt;

use crate::observe::{Metric, Metrics, Unit};
use crate::units::Tick;

/// A metric and a value in its unit. It displays as the value: `1h20m`, `63.5 %`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading(pub Metric, pub f64);

impl Reading {
    /// The metric's value, unless it is an average of nothing.
    pub fn of(metric: Metric, metrics: &Metrics) -> Option<Reading> {
        (metrics.has(metric) || !metric.is_average()).then(|| Reading(metric, metrics.get(metric)))
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        /// Shorter times have fractions of a second.
        const SHORT_TIME: f64 = 120.0;
        /// Longer times are in whole minutes.
        const LONG_TIME: f64 = 3600.0;
        let Reading(metric, value) = *self;
        let decimals = if value.abs() < 10.0 { 2 } else { 1 };
        let number = format!("{value:.decimals$}");
        let number = match number.trim_end_matches('0').trim_end_matches('.') {
            "-0" => "0",
            number => number,
        };
        out.pad(&match metric.unit() {
            Unit::Count | Unit::Ratio => number.into(),
            Unit::PerHour => format!("{number}/h"),
            Unit::Percent => format!("{number} %"),
            Unit::Kilometres => format!("{number} km"),
            Unit::Seconds if !(SHORT_TIME..1e15).contains(&value.abs()) => format!("{number}s"),
            Unit::Seconds => {
                let step = if value.abs() < LONG_TIME { 1 } else { 60 };
                let time = Tick::seconds((value.abs() / step as f64).round() as u64 * step);
                format!("{}{time}", if value < 0.0 { "-" } else { "" })
            }
        })
    }
}

/// A metric that came out differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MetricChange {
    pub metric: Metric,
    pub before: f64,
    pub after: f64,
}

impl MetricChange {
    /// The change in percent, unless it started from zero.
    pub fn percent(&self) -> Option<f64> {
        (self.before != 0.0).then(|| (self.after / self.before - 1.0) * 100.0)
    }

    /// A line for each of the `most` largest changes, in columns, and one for the rest.
    pub(super) fn table(changes: &[MetricChange], most: usize) -> Vec<String> {
        let mut changes = changes.to_vec();
        changes.sort_by(|a, b| b.size().total_cmp(&a.size()));
        // A line that counts one change might as well show it.
        let rest = changes.split_off(if changes.len() - most.min(changes.len()) > 1 { most } else { changes.len() });
        changes.sort_by_key(|change| change.metric);
        let width = changes.iter().map(|change| change.metric.name().len()).max().unwrap_or(0);
        let lines = changes.iter().map(|change| {
            let [before, after] = [change.before, change.after].map(|value| Reading(change.metric, value));
            format!("{:<width$} {:>8}   {before} to {after}", change.metric, change.percent_text())
        });
        lines.chain((!rest.is_empty()).then(|| format!("and {} metrics that moved less", rest.len()))).collect()
    }

    /// How much it matters. A queue that went from one truck to none matters little, though it fell by 100 %.
    fn size(&self) -> f64 {
        let trifle = match self.metric.unit() {
            Unit::Count | Unit::PerHour | Unit::Percent | Unit::Kilometres => 20.0,
            Unit::Seconds => 60.0,
            Unit::Ratio => 0.5,
        };
        (self.after - self.before).abs() / (self.after.abs().max(self.before.abs()) + trifle)
    }

    fn percent_text(&self) -> String {
        match self.percent() {
            Some(percent) if percent.abs() >= 10.0 => format!("{percent:+.0} %"),
            Some(percent) if percent.abs() >= 0.1 => format!("{percent:+.1} %"),
            Some(_) => "< 0.1 %".into(),
            None => String::new(),
        }
    }
}
