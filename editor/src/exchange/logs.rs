//! The CSV files that a run can write as it goes: metrics, crane moves and the trace of every car.

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;
use csv::Writer;
use quayside_sim::observe::{CraneMove, Metric};
use quayside_sim::replay::Gauge;
use quayside_sim::units::Tick;
use quayside_sim::world::World;

use super::trace;
use crate::files::Draft;

const MOVES: &str = "tick,container,crane,from_kind,from,to_kind,to";
const METRICS_PERIOD: Tick = Tick::minutes(1);
const TRACE_PERIOD: Tick = Tick::seconds(1);

/// The logs that were asked for.
pub struct Logs {
    metrics: Option<Writer<Draft>>,
    moves: Option<Writer<Draft>>,
    trace: Option<Draft>,
    gauge: Gauge,
}

impl Logs {
    pub fn new(metrics: Option<Draft>, moves: Option<Draft>, mut trace: Option<Draft>) -> Result<Logs> {
        if let Some(file) = &mut trace {
            file.write_all(trace::HEADING.as_bytes())?;
        }
        Ok(Logs {
            metrics: table(metrics, ["seconds"].into_iter().chain(Metric::ALL.iter().map(|metric| metric.name())))?,
            moves: table(moves, MOVES.split(','))?,
            trace,
            gauge: Gauge::default(),
        })
    }

    /// [`Logs::write`] must be called at every multiple of this, and at the end.
    pub fn period(&self) -> Tick {
        if self.trace.is_some() { TRACE_PERIOD } else { METRICS_PERIOD }
    }

    pub fn write(&mut self, world: &World, moves: &[CraneMove]) -> Result<()> {
        if is_due(world, METRICS_PERIOD) {
            self.write_metrics(world)?;
        }
        if let Some(table) = &mut self.moves {
            moves.iter().try_for_each(|done| write_move(table, done))?;
        }
        if let Some(file) = self.trace.as_mut().filter(|_| is_due(world, TRACE_PERIOD)) {
            file.write_all(trace::rows(world).as_bytes())?;
        }
        Ok(())
    }

    /// Puts the files in place. The metrics end with a row for the last tick.
    pub fn finish(mut self, world: &World) -> Result<()> {
        if !is_due(world, METRICS_PERIOD) {
            self.write_metrics(world)?;
        }
        for table in [self.metrics, self.moves].into_iter().flatten() {
            table.into_inner().map_err(|error| error.into_error())?.finish()?;
        }
        Ok(self.trace.map_or(Ok(()), Draft::finish)?)
    }

    fn write_metrics(&mut self, world: &World) -> csv::Result<()> {
        let Some(table) = &mut self.metrics else { return Ok(()) };
        let lately = self.gauge.read(world.tick(), world.metrics());
        let values =
            [world.tick().as_seconds()].into_iter().chain(Metric::ALL.iter().map(|&metric| lately.get(metric)));
        table.write_record(values.map(|value| rounded(value).to_string()))
    }
}

/// A user's text as a cell that no spreadsheet takes for a formula.
pub fn as_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

fn table<'a>(file: Option<Draft>, heading: impl Iterator<Item = &'a str>) -> Result<Option<Writer<Draft>>> {
    let Some(mut table) = file.map(Writer::from_writer) else { return Ok(None) };
    table.write_record(heading)?;
    Ok(Some(table))
}

fn is_due(world: &World, period: Tick) -> bool {
    world.tick().0.is_multiple_of(period.0)
}

fn rounded(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 1000.0).round() / 1000.0 + 0.0
}

fn write_move(
    table: &mut Writer<Draft>,
    CraneMove { tick, container, crane, from, to }: &CraneMove,
) -> csv::Result<()> {
    let [from, to] = [from, to].map(|holder| (holder.kind.name(), as_text(&holder.name)));
    table.serialize((tick.0, container.to_string(), crane.to_string(), from, to))
}
