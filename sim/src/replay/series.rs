//! Metrics over time, in bounded memory. Long series are thinned, and keep their peaks.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Reading;
use super::bounded::at_most;
use super::evidence::MOST_NAMES;
use crate::observe::{Metric, Metrics};
use crate::units::Tick;

/// Reads metrics as a run goes on, with averages taken over the last hour.
#[derive(Clone, Debug, Default)]
pub struct Gauge(VecDeque<(Tick, Arc<Metrics>)>);

impl Gauge {
    const WINDOW: Tick = Tick::hours(1);

    /// `metrics` are those of the whole run until `now`.
    pub fn read(&mut self, now: Tick, metrics: Metrics) -> Metrics {
        while self.0.get(1).is_some_and(|(tick, _)| now.since(*tick) >= Gauge::WINDOW) {
            self.0.pop_front();
        }
        let lately = match self.0.front() {
            Some((tick, earlier)) if *tick > Tick::ZERO => metrics.since(earlier),
            _ => metrics.clone(),
        };
        self.0.push_back((now, Arc::new(metrics)));
        lately
    }
}

/// A curve for each metric.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series(#[serde(deserialize_with = "at_most::<MOST_NAMES, _, _>")] Vec<Curve>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Curve {
    metric: String,
    #[serde(deserialize_with = "at_most::<{ Series::MOST_SAMPLES }, _, _>")]
    samples: Vec<Sample>,
}

/// A tick and a value, as precise as a plot needs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Sample(u32, f32);

impl Series {
    const MOST_SAMPLES: usize = 4096;

    /// The curve as it is kept: at most a few thousand points.
    pub fn points(&self, metric: Metric) -> Vec<(Tick, f64)> {
        self.curve(metric).iter().map(Sample::point).collect()
    }

    /// The curve across `span`, with the lowest and the highest point of each of `columns`, and one beyond each end.
    pub fn thinned(&self, metric: Metric, span: RangeInclusive<Tick>, columns: usize) -> Vec<(Tick, f64)> {
        let curve = self.curve(metric);
        let first = curve.partition_point(|sample| sample.tick() <= *span.start()).saturating_sub(1);
        let last = curve.partition_point(|sample| sample.tick() < *span.end());
        let visible = curve.get(first..curve.len().min(last + 1)).unwrap_or_default();
        thin(visible, columns).iter().map(Sample::point).collect()
    }

    /// The first tick after `tick` at which a run is sampled. Every whole minute is one.
    pub(super) fn next_sample(tick: Tick) -> Tick {
        tick.next_beat(if tick < Tick::minutes(10) { Tick::seconds(10) } else { Tick::minutes(1) })
    }

    /// Only for a series that this build began, whose curves are in the order of its metrics.
    pub(super) fn push(&mut self, tick: Tick, metrics: &Metrics) {
        if self.0.is_empty() {
            self.0.extend(Metric::ALL.iter().map(|metric| Curve { metric: metric.name().into(), samples: Vec::new() }));
        }
        for (curve, &metric) in self.curves_mut().zip(Metric::ALL) {
            // A mean of nothing is no zero, so it leaves no point.
            if let Some(Reading(_, value)) = Reading::of(metric, metrics) {
                extend(curve, Sample(tick.0 as u32, value as f32));
            }
        }
    }

    /// Forgets everything from `tick` on.
    pub(super) fn cut(&mut self, tick: Tick) {
        for curve in self.curves_mut() {
            let kept = curve.partition_point(|sample| sample.tick() < tick);
            let flat = kept > 0 && curve.get(kept).is_some_and(|next| next.1 == curve[kept - 1].1);
            curve.truncate(kept);
            if flat {
                curve.push(Sample(tick.0 as u32 - 1, curve[kept - 1].1));
            }
        }
    }

    pub(super) fn thin_to(&mut self, columns: usize) {
        for curve in self.curves_mut() {
            *curve = thin(curve, columns);
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_finite = |curve: &[Sample]| curve.iter().all(|sample| sample.1.is_finite());
        self.0.iter().all(|curve| curve.samples.is_sorted_by_key(Sample::tick) && is_finite(&curve.samples))
    }

    fn curve(&self, metric: Metric) -> &[Sample] {
        self.0.iter().find(|curve| curve.metric == metric.name()).map_or(&[], |curve| &curve.samples)
    }

    fn curves_mut(&mut self) -> impl Iterator<Item = &mut Vec<Sample>> {
        self.0.iter_mut().map(|curve| &mut curve.samples)
    }
}

impl Sample {
    fn tick(&self) -> Tick {
        Tick(self.0.into())
    }

    fn point(&self) -> (Tick, f64) {
        (self.tick(), self.1.into())
    }
}

fn extend(curve: &mut Vec<Sample>, sample: Sample) {
    match curve.as_mut_slice() {
        [.., before, last] if before.1 == sample.1 && last.1 == sample.1 => *last = sample,
        _ => curve.push(sample),
    }
    if curve.len() > Series::MOST_SAMPLES {
        *curve = thin(curve, Series::MOST_SAMPLES / 4);
    }
}

/// Keeps the lowest and the highest sample in each of `columns` equal spans of time. The samples at the ends and on both
/// sides of an empty column stay too, so that a flat stretch stays flat.
fn thin(curve: &[Sample], columns: usize) -> Vec<Sample> {
    let [first, .., last] = curve else { return curve.to_vec() };
    let width = u64::from(last.0 - first.0) / columns.max(1) as u64 + 1;
    let column = |sample: &Sample| u64::from(sample.0 - first.0) / width;
    let mut kept = Vec::new();
    for unbroken in curve.chunk_by(|a, b| column(b) - column(a) <= 1) {
        for samples in unbroken.chunk_by(|a, b| column(a) == column(b)) {
            let by_value = |a: &&Sample, b: &&Sample| a.1.total_cmp(&b.1);
            let [low, high] = [samples.iter().min_by(by_value), samples.iter().max_by(by_value)];
            let wanted = [unbroken.first(), low, high, unbroken.last()];
            kept.extend(samples.iter().filter(|sample| wanted.contains(&Some(sample))));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queue(length: u64) -> Metrics {
        let mut metrics = Metrics::default();
        metrics.set(Metric::QueueLength, length);
        metrics
    }

    #[test]
    fn a_month_is_thinned_to_the_plots_width_and_keeps_its_peaks() {
        let mut series = Series::default();
        for minute in 0..=30 * 24 * 60 {
            let length = match minute {
                1234 => 900,
                40_000 => 0,
                _ => 10 + minute % 7,
            };
            series.push(Tick::minutes(minute), &queue(length));
        }
        assert!(series.points(Metric::QueueLength).len() <= Series::MOST_SAMPLES);
        let plot = series.thinned(Metric::QueueLength, Tick::ZERO..=Tick::days(30), 300);
        assert!(plot.len() <= 2 * 300 + 2);
        assert!(plot.contains(&(Tick::minutes(1234), 900.0)) && plot.contains(&(Tick::minutes(40_000), 0.0)));
    }

    #[test]
    fn thinning_keeps_a_flat_stretch_flat() {
        let mut series = Series::default();
        (0..1000).for_each(|minute| series.push(Tick::minutes(minute), &queue(u64::from(minute == 503))));
        let plot = series.thinned(Metric::QueueLength, Tick::ZERO..=Tick::minutes(1000), 10);
        let expected = [(0, 0.0), (502, 0.0), (503, 1.0), (504, 0.0), (999, 0.0)];
        assert_eq!(plot, expected.map(|(minute, length)| (Tick::minutes(minute), length)));
    }

    #[test]
    fn a_cut_keeps_a_flat_stretch_flat() {
        let mut series = Series::default();
        (0..10).for_each(|minute| series.push(Tick::minutes(minute), &queue(3)));
        series.cut(Tick::minutes(5));
        assert_eq!(series.points(Metric::QueueLength), [(Tick(0), 3.0), (Tick::minutes(5) - Tick(1), 3.0)]);
    }

    #[test]
    fn averages_are_read_over_the_last_hour() {
        let mut gauge = Gauge::default();
        let mut flow_at = |hour: u64, trips: u64| {
            let mut metrics = Metrics::default();
            metrics.set_quotient(Metric::Flow, trips, Tick::hours(hour).0);
            gauge.read(Tick::hours(hour), metrics).get(Metric::Flow)
        };
        assert_eq!([flow_at(0, 0), flow_at(1, 100), flow_at(2, 130), flow_at(3, 130)], [0.0, 100.0, 30.0, 0.0]);
    }
}
