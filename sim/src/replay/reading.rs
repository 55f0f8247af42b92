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
        const SHORT_TIME: f64 = 120.0;
        let Reading(metric, value) = *self;
        let decimals = if value.abs() < 10.0 { 2 } else { 1 };
        let number = format!("{value:.decimals$}");
        let number = number.trim_end_matches('0').trim_end_matches('.');
        out.pad(&match metric.unit() {
            Unit::Count | Unit::Ratio => number.into(),
            Unit::PerHour => format!("{number}/h"),
            Unit::Percent => format!("{number} %"),
            Unit::Kilometres => format!("{number} km"),
            Unit::Seconds if !(SHORT_TIME..1e15).contains(&value.abs()) => format!("{number}s"),
            Unit::Seconds => {
                format!("{}{}", if value < 0.0 { "-" } else { "" }, Tick::seconds(value.abs().round() as u64))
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
}

impl fmt::Display for MetricChange {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let MetricChange { metric, before, after } = *self;
        write!(out, "{metric} ")?;
        match self.percent() {
            Some(percent) if percent.abs() >= 10.0 => write!(out, "{percent:+.0} % ")?,
            Some(percent) if percent.abs() >= 0.1 => write!(out, "{percent:+.1} % ")?,
            Some(_) => return write!(out, "{} by under 0.1 %", if after > before { "rose" } else { "fell" }),
            None => {}
        }
        write!(out, "({} to {})", Reading(metric, before), Reading(metric, after))
    }
}
