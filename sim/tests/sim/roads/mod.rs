//! Trucks on the road: how they move, and that they never lock up.

mod capacity;
mod far_turns;
mod random;
mod sketch;
mod trials;

use std::collections::BTreeMap;

use quayside_sim::geom::Point;
use quayside_sim::level::Level;
use quayside_sim::observe::{Entity, EntityKind, Metric};
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::{Length, Tick};
use quayside_sim::world::World;

fn template(name: &str, size: Option<u32>, trucks: u32) -> Level {
    name.parse::<Template>().unwrap().build(Options { size, trucks: Some(trucks) }).unwrap()
}

/// How much a metric grows from now until `end`.
fn gain(world: &mut World, metric: Metric, end: Tick) -> f64 {
    let before = world.metrics().get(metric);
    world.run_until(end);
    world.metrics().get(metric) - before
}

/// Watches a world from outside: the audit, deadlocks, and that cars keep their length and never jump.
#[derive(Default)]
struct Watch {
    fronts: BTreeMap<(Entity, usize), Point>,
}

impl Watch {
    /// Runs to `end`, with the audit on every tick and a look at the cars every second.
    fn run(&mut self, world: &mut World, end: Tick) -> Result<(), String> {
        while world.tick() < end {
            world.step();
            world.audit().map_err(|violation| violation.to_string())?;
            if world.tick().0.is_multiple_of(Tick::PER_SECOND) {
                self.look(world)?;
            }
        }
        world.deadlock().map_or(Ok(()), |deadlock| Err(deadlock.to_string()))
    }

    fn look(&mut self, world: &World) -> Result<(), String> {
        let before = std::mem::take(&mut self.fronts);
        for vehicle in world.vehicles(None, 0.0) {
            let is_truck = matches!(vehicle.entity.kind, EntityKind::Truck | EntityKind::OutsideTruck);
            // Speed is that of the last tick, and can have been at most 4 m/s more a second ago.
            let farthest = (vehicle.speed.as_metres_per_second() + 4.01) / Length::CELL.as_metres();
            for (number, car) in vehicle.cars.iter().enumerate() {
                let length = car.end - car.begin;
                let keeps_length = !is_truck || length == [Length(4_000), Length(12_500)][number];
                if !keeps_length || (car.front - car.back).length() > length.as_cells() + 0.01 {
                    return Err(format!("{} is out of shape at {}", vehicle.entity, world.tick()));
                }
                if before.get(&(vehicle.entity, number)).is_some_and(|&was| (car.front - was).length() > farthest) {
                    return Err(format!("{} jumped at {}", vehicle.entity, world.tick()));
                }
                self.fronts.insert((vehicle.entity, number), car.front);
            }
        }
        Ok(())
    }

    fn drain(&mut self, world: &mut World, latest: Tick) -> Result<(), String> {
        while !world.is_done() {
            if world.tick() > latest {
                let left = world.vehicles(None, 0.0).into_iter().take(8);
                let left: Vec<_> = left.map(|it| format!("{} {:?}", it.entity, world.describe(it.entity))).collect();
                return Err(format!("not drained at {}: {left:#?}", world.tick()));
            }
            self.run(world, world.tick() + Tick::seconds(30))?;
        }
        Ok(())
    }
}
