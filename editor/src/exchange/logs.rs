//! The CSV files that a run can write as it goes: metrics, crane moves and the trace of every car.

use std::borrow::Cow;

use anyhow::Result;
use csv::Writer;
use quayside_sim::dispatch::CraneView;
use quayside_sim::geom::Point;
use quayside_sim::observe::{CraneMove, Entity, Metric};
use quayside_sim::replay::Gauge;
use quayside_sim::units::{Length, Tick};
use quayside_sim::world::World;

use crate::files::Draft;

const MOVES: &str = "tick,container,crane,from_kind,from,to_kind,to";
const TRACE: &str = "tick,vehicle,car,kind,front_x,front_y,back_x,back_y,speed";
const METRICS_PERIOD: Tick = Tick::minutes(1);
const TRACE_PERIOD: Tick = Tick::seconds(1);

/// The logs that were asked for.
pub struct Logs {
    metrics: Option<Writer<Draft>>,
    moves: Option<Writer<Draft>>,
    trace: Option<Writer<Draft>>,
    gauge: Gauge,
}

impl Logs {
    pub fn new(metrics: Option<Draft>, moves: Option<Draft>, trace: Option<Draft>) -> Result<Logs> {
        Ok(Logs {
            metrics: table(metrics, ["seconds"].into_iter().chain(Metric::ALL.iter().map(|metric| metric.name())))?,
            moves: table(moves, MOVES.split(','))?,
            trace: table(trace, TRACE.split(','))?,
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
        if let Some(table) = self.trace.as_mut().filter(|_| is_due(world, TRACE_PERIOD)) {
            write_trace(table, world)?;
        }
        Ok(())
    }

    /// Puts the files in place. The metrics end with a row for the last tick.
    pub fn finish(mut self, world: &World) -> Result<()> {
        if !is_due(world, METRICS_PERIOD) {
            self.write_metrics(world)?;
        }
        for table in [self.metrics, self.moves, self.trace].into_iter().flatten() {
            table.into_inner().map_err(|error| error.into_error())?.finish()?;
        }
        Ok(())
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

fn write_trace(table: &mut Writer<Draft>, world: &World) -> csv::Result<()> {
    let metres = |point: Point| [point.x, point.y].map(|cells| rounded(cells * Length::CELL.as_metres()));
    let mut rows = |entity: Entity, speed: f64, cars: &mut dyn Iterator<Item = (usize, [Point; 2])>| {
        let (name, kind) = (entity.to_string(), entity.kind.name());
        for (car, ends) in cars {
            table.serialize((world.tick().0, &name, car, kind, ends.map(metres), rounded(speed)))?;
        }
        csv::Result::Ok(())
    };
    for vehicle in world.vehicles(None, 0.0) {
        let on_map = vehicle.cars.iter().enumerate().filter(|(_, car)| car.on_map > 0.0);
        let mut cars = on_map.map(|(place, car)| (place, [car.front, car.back]));
        rows(vehicle.entity, vehicle.speed.as_metres_per_second(), &mut cars)?;
    }
    for crane in world.cranes(0.0) {
        let ends = [0.5, -0.5].map(|share| crane.pose.offset(share * CraneView::LENGTH, 0.0));
        rows(crane.entity, crane.speed.abs(), &mut [(0, ends)].into_iter())?;
    }
    Ok(())
}
