//! The `--json` form of runs and verdicts, which several commands share. Scripts depend on these keys.

use std::path::Path;

use quayside_sim::dispatch::Bottleneck;
use quayside_sim::observe::{Metric, Metrics};
use quayside_sim::replay::{Divergence, Judgement, MetricChange, Outcome, Reading, Refused, Report};
use serde_json::{Value, json};

pub fn outcome(outcome: &Outcome) -> Value {
    let value = |metric| number(outcome.metrics.get(metric));
    let mut json = json!({
        "ticks": outcome.ticks.0,
        "containers": {
            "arrived": value(Metric::Arrived),
            "delivered": value(Metric::Delivered),
            "in_port": value(Metric::InPort),
        },
        "visits": {
            "ship": value(Metric::ShipVisits),
            "train": value(Metric::TrainVisits),
            "outside_truck": value(Metric::OutsideTruckVisits),
        },
        "road": {
            "trips_started": value(Metric::TripsStarted),
            "trips_finished": value(Metric::TripsFinished),
            "vehicle_seconds": number(outcome.metrics.get(Metric::VehicleSeconds).round()),
            "vehicle_km": outcome.metrics.get(Metric::VehicleKm),
        },
        "metrics": metrics(&outcome.metrics),
        "bottleneck": outcome.bottleneck.as_ref().map(bottleneck),
    });
    add_findings(&mut json, outcome);
    json
}

pub fn report(path: &Path, report: &Report) -> Value {
    let mut json = json!({
        "path": path.to_string_lossy(),
        "verdict": report.verdict.name(),
        "ticks_checked": report.ticks_checked.0,
        "divergence": report.divergence.as_ref().map(divergence),
        "metric_changes": changes(&report.changes),
    });
    add_findings(&mut json, &report.outcome);
    json
}

pub fn divergence(divergence: &Divergence) -> Value {
    let difference = divergence.difference.as_ref();
    json!({
        "tick": divergence.tick.0,
        "entity": difference.map(|difference| &difference.entity),
        "field": difference.map(|difference| &difference.field),
        "expected": difference.map(|difference| &difference.expected),
        "actual": difference.map(|difference| &difference.actual),
        "observed_at": difference.map(|difference| difference.observed_at.0),
    })
}

pub fn changes(changes: &[MetricChange]) -> Value {
    let moved = |change: &MetricChange| json!({"before": number(change.before), "after": number(change.after), "percent": change.percent()});
    changes.iter().map(|change| (change.metric.name(), moved(change))).collect()
}

fn add_findings(json: &mut Value, outcome: &Outcome) {
    json["hash"] = format!("{:016x}", outcome.hash).into();
    json["violation"] = outcome.violation.as_ref().map(ToString::to_string).into();
    json["deadlock"] = outcome.deadlock.as_ref().map(ToString::to_string).into();
    json["refused_commands"] = outcome.refused.iter().map(refused).collect();
    json["expectations"] = outcome.judgements.iter().map(judgement).collect();
}

fn bottleneck(bottleneck: &Bottleneck) -> Value {
    let waits: Value = bottleneck.waits.iter().map(|(cause, time)| (cause.label(), time.as_seconds())).collect();
    json!({"resource": bottleneck.resource().label(), "percent": bottleneck.share(), "waits": waits})
}

fn refused(refused: &Refused) -> Value {
    json!({"tick": refused.stamped.tick.0, "command": refused.stamped.command, "reason": refused.reason})
}

fn judgement(judgement: &Judgement) -> Value {
    json!({"expectation": judgement.expectation, "holds": judgement.holds(), "actual": judgement.actual.map(number)})
}

fn metrics(metrics: &Metrics) -> Value {
    let value = |metric| Value::from(Reading::of(metric, metrics).map(|reading| number(reading.1)));
    Metric::ALL.iter().map(|&metric| (metric.name(), value(metric))).collect()
}

/// A whole number has no fraction, so that a script can read it as an integer.
fn number(value: f64) -> Value {
    if (value as i64) as f64 == value { (value as i64).into() } else { value.into() }
}
