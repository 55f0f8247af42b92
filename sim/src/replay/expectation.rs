//! Outcomes that a run must reach, such as `delivered >= 100 by 6h`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Reading;
use crate::observe::{Metric, Metrics, Unit};
use crate::units::Tick;

/// A bound on a metric at one moment. An average is taken over the whole run until then.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Expectation {
    /// What is measured.
    pub metric: Metric,
    /// Such as `>=`.
    pub comparison: Comparison,
    /// In the metric's unit.
    pub value: f64,
    /// When it is judged, if not at the end.
    pub by: Option<Tick>,
}

/// How the metric must compare with the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    AtLeast,
    AtMost,
    Equal,
    Unequal,
    Above,
    Below,
}

impl Comparison {
    /// Longer signs come first, so that `>=` is never read as `>`.
    pub(crate) const ALL: [Comparison; 6] = {
        use Comparison::*;
        [AtLeast, AtMost, Equal, Unequal, Above, Below]
    };

    pub(crate) fn sign(self) -> &'static str {
        [">=", "<=", "==", "!=", ">", "<"][self as usize]
    }
}

impl Expectation {
    /// When it is judged in a run of this length.
    pub fn due(&self, length: Tick) -> Tick {
        self.by.unwrap_or(length)
    }

    /// An average of nothing meets no expectation: a port that lets no ship in has no short waits.
    pub fn judge(self, metrics: &Metrics) -> Judgement {
        Judgement { expectation: self, actual: Reading::of(self.metric, metrics).map(|reading| reading.1) }
    }

    pub(super) fn admits(&self, actual: f64) -> bool {
        match self.comparison {
            Comparison::AtLeast => actual >= self.value,
            Comparison::AtMost => actual <= self.value,
            Comparison::Equal => actual == self.value,
            Comparison::Unequal => actual != self.value,
            Comparison::Above => actual > self.value,
            Comparison::Below => actual < self.value,
        }
    }
}

/// An expectation and what the run came to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// What was expected.
    pub expectation: Expectation,
    /// Nothing, if there was nothing to average.
    pub actual: Option<f64>,
}

impl Judgement {
    /// Whether the run met it.
    pub fn holds(&self) -> bool {
        self.actual.is_some_and(|actual| self.expectation.admits(actual))
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Judgement { expectation, actual } = *self;
        write!(out, "`{expectation}` {}: ", if self.holds() { "holds" } else { "fails" })?;
        let Some(actual) = actual else { return write!(out, "there was nothing to measure") };
        let [shown, bound] = [actual, expectation.value].map(|value| Reading(expectation.metric, value).to_string());
        // Rounded, a near miss would look like a hit.
        match actual.total_cmp(&expectation.value) {
            Ordering::Less if shown == bound => write!(out, "it is just under {shown}"),
            Ordering::Greater if shown == bound => write!(out, "it is just over {shown}"),
            _ => write!(out, "it is {shown}"),
        }
    }
}

impl FromStr for Expectation {
    type Err = String;

    fn from_str(text: &str) -> Result<Expectation, String> {
        let lower = text.to_lowercase();
        let others = [(Comparison::AtLeast, "≥"), (Comparison::AtMost, "≤"), (Comparison::Equal, "=")];
        let mut signs = Comparison::ALL.into_iter().map(|comparison| (comparison, comparison.sign())).chain(others);
        let split = |(comparison, sign)| Some((comparison, lower.split_once(sign)?));
        let Some((comparison, (metric, bound))) = signs.find_map(split) else {
            return Err(format!(
                "`{text}` has none of >=, <=, ==, !=, > and <; write it like `delivered >= 100 by 6h`"
            ));
        };
        let metric: Metric = metric.trim().parse()?;
        let (value, by) = bound.split_once("by").map_or((bound, None), |(value, by)| (value, Some(by.trim())));
        let by = by.map(Tick::from_str).transpose().map_err(|error| error.to_string())?;
        Ok(Expectation { metric, comparison, value: value_of(metric, value.trim())?, by })
    }
}

fn value_of(metric: Metric, text: &str) -> Result<f64, String> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let (value, form) = match metric.unit() {
        Unit::Seconds => (number(text).or_else(|| text.parse().ok().map(Tick::as_seconds)), "a time such as 2h"),
        Unit::Percent => (number(text.trim_end_matches('%')), "a percentage such as 80%"),
        _ => (number(text), "a number"),
    };
    value.ok_or_else(|| format!("`{text}` is no value for {metric}; give {form}"))
}

impl fmt::Display for Expectation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} ", self.metric, self.comparison.sign())?;
        let time = format!("{}s", self.value).parse::<Tick>().ok().filter(|time| time.as_seconds() == self.value);
        match (self.metric.unit(), time) {
            (Unit::Seconds, Some(time)) => write!(out, "{time}")?,
            (Unit::Percent, _) => write!(out, "{}%", self.value)?,
            _ => write!(out, "{}", self.value)?,
        }
        self.by.map_or(Ok(()), |by| write!(out, " by {by}"))
    }
}

impl TryFrom<String> for Expectation {
    type Error = String;

    fn try_from(text: String) -> Result<Expectation, String> {
        text.parse()
    }
}

impl From<Expectation> for String {
    fn from(expectation: Expectation) -> String {
        expectation.to_string()
    }
}
