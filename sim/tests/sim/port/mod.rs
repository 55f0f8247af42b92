//! Containers, cranes and visitors: whole ports, run through the public interface.

mod chaos;
mod extremes;
mod harbour;
mod layout;
mod random;
mod terminal;
mod trials;
mod validation;

use std::collections::BTreeMap;
use std::sync::Arc;

use quayside_sim::level::*;
use quayside_sim::observe::{CraneMove, EntityKind, HolderKind, Metric};
use quayside_sim::rng::Stream;
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::{Command, World};

use crate::setting;

fn template(name: &str, size: Option<u32>) -> Level {
    name.parse::<Template>().unwrap().build(Options { size, trucks: None }).unwrap()
}

fn harbour() -> Level {
    template("harbour", None)
}

fn read(world: &World, metric: Metric) -> f64 {
    world.metrics().get(metric)
}

fn services(level: &mut Level) -> impl Iterator<Item = &mut Service> {
    level.timetable.iter_mut().map(|(_, service)| Arc::make_mut(service))
}

fn areas(level: &mut Level) -> impl Iterator<Item = &mut HoldingArea> {
    level.objects.iter_mut().filter_map(|(_, object)| match &mut Arc::make_mut(object).kind {
        Kind::HoldingArea(area) => Some(area),
        _ => None,
    })
}

fn add_service(level: &mut Level, name: &str, service: Service) {
    level.timetable.insert(name.into(), Arc::new(service));
}

fn fleet_cap(level: &Level, fleet_cap: Option<u32>) -> Command {
    Command::Edit(Edit { settings: Some(Settings { fleet_cap, ..level.settings.clone() }), ..Edit::default() })
}

/// Runs to `end`, with an audit and a look for deadlocks after each `period`.
#[track_caller]
fn run_audited(world: &mut World, end: Tick, period: Tick) {
    while world.tick() < end {
        world.run_until(world.tick().next_beat(period).min(end));
        world.audit().unwrap_or_else(|violation| panic!("seed {}: {violation}", world.seed()));
        if let Some(deadlock) = world.deadlock() {
            panic!("seed {}: {deadlock}", world.seed());
        }
    }
}

/// Gives each timetable entry a twin that calls for ever from `first` on, and only fetches.
fn add_sweepers(level: &mut Level, first: Tick) {
    for (name, service) in level.timetable.clone() {
        let gap = if service.mode == Mode::Road { Tick::minutes(4) } else { Tick::hours(2) };
        let empty = Service::once(service.mode, service.destination.clone(), first);
        let sweeper = Service { arrivals: Arrivals::Every(gap), class: service.class, wagons: service.wagons, ..empty };
        add_service(level, &format!("sweeper for {name}"), sweeper);
    }
}

/// Runs until no container is left, on the map or off it. Fails if none is delivered for two days.
#[track_caller]
fn run_until_empty(world: &mut World) {
    let mut progress = (0.0, world.tick());
    while world.observe().iter().any(|observation| observation.entity.kind == EntityKind::Container) {
        run_audited(world, world.tick() + Tick::hours(1), Tick::minutes(10));
        if read(world, Metric::Delivered) > progress.0 {
            progress = (read(world, Metric::Delivered), world.tick());
        }
        assert!(world.tick() < progress.1 + Tick::days(2), "seed {} is stuck:\n{}", world.seed(), portrait(world));
    }
    assert_eq!(read(world, Metric::Delivered), read(world, Metric::Arrived));
}

/// What everything holds and waits for, to explain a failure.
fn portrait(world: &World) -> String {
    let mut lines = vec![format!("at {}, with {} containers in port", world.tick(), read(world, Metric::InPort))];
    for (id, placed) in world.built().objects() {
        if let Kind::HoldingArea(HoldingArea { bays, rows, height, .. }) = placed.object.kind {
            let stack = |it: quayside_sim::dispatch::StackView| {
                format!("{} {:?} {}", it.height, it.top.size, it.top.destination)
            };
            let stacks: Vec<_> = world.stacks(id).into_iter().map(stack).collect();
            lines.push(format!("{} {bays}x{rows}x{height}: {}", placed.name, stacks.join(", ")));
        }
    }
    lines.extend(world.draining().iter().map(|&id| format!("draining {}", world.built()[id].name)));
    let cranes = world.cranes(0.0).into_iter().map(|crane| (crane.path.to_string(), crane.entity));
    let vehicles = world.vehicles(None, 0.0).into_iter().map(|vehicle| (vehicle.entity.to_string(), vehicle.entity));
    lines
        .extend(cranes.chain(vehicles).map(|(name, it)| format!("{name}: {}", world.describe(it).unwrap_or_default())));
    let visits = world.visits().into_iter().filter(|visit| visit.departed.is_none()).take(6);
    lines.extend(visits.map(|visit| format!("{} is due at {}, for {:?}", visit.service, visit.due, visit.stop)));
    lines.join("\n")
}

/// The crane moves from now until `end`.
fn moves_until(world: &mut World, end: Tick) -> Vec<CraneMove> {
    world.listen(false, true, false);
    run_audited(world, end, Tick::minutes(1));
    world.take_moves()
}
