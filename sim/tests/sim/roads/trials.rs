//! Layouts on which other simulators have jammed or misbehaved.

use std::collections::BTreeSet;

use quayside_sim::geom::Cell;
use quayside_sim::lanes::Group;
use quayside_sim::level::{Edit, Kind, Load, Name};
use quayside_sim::world::{Answer, Command};

use super::sketch::{Sketch, east};
use super::*;

/// Crossroads in a row, `gaps` apart, with a depot on every free arm.
fn crossroads(gaps: &[i32]) -> (Sketch, Vec<Name>) {
    let mut sketch = Sketch::default();
    let (mut arms, mut frame) = (vec![east(0, 0).reversed(2)], east(0, 0));
    for gap in gaps.iter().map(Some).chain([None]) {
        let [left, ahead, right] = sketch.junction(frame, 2);
        arms.extend([left, right]);
        match gap {
            Some(&gap) => frame = sketch.road(ahead, "BF", gap),
            None => arms.push(ahead),
        }
    }
    let ends: Vec<_> = arms.into_iter().map(|arm| sketch.road(arm, "BF", 30)).collect();
    let depots = ends.into_iter().map(|end| sketch.depot(end, "BF")).collect();
    (sketch, depots)
}

#[test]
fn traffic_flows_through_two_junctions_one_cell_apart() {
    let (mut sketch, _) = crossroads(&[1]);
    sketch.flow(&[], &[], Load::Fleet(200), None);
    let mut world = World::new(sketch.0, 1);
    Watch::default().run(&mut world, Tick::minutes(30)).unwrap();
    assert!(world.metrics().get(Metric::Flow) > 600.0, "{}", world.metrics().get(Metric::Flow));
}

#[test]
fn trucks_that_reach_every_arm_at_once_all_get_through() {
    let (mut sketch, depots) = crossroads(&[]);
    for (from, to) in [(0, 1), (1, 3), (3, 2), (2, 0)] {
        sketch.flow(&[&depots[from]], &[&depots[to]], Load::Fleet(1), Some(Tick(1)));
    }
    let mut world = World::new(sketch.0, 1);
    Watch::default().drain(&mut world, Tick::minutes(2)).unwrap();
    assert_eq!(world.metrics().get(Metric::TripsFinished), 4.0);
}

#[test]
fn an_overfilled_loop_drains() {
    let mut level = template("loop", Some(20), 150);
    level.traffic.iter_mut().for_each(|(_, flow)| std::sync::Arc::make_mut(flow).until = Some(Tick(1)));
    let mut world = World::new(level, 1);
    Watch::default().drain(&mut world, Tick::hours(8)).unwrap();
    assert_eq!(world.metrics().get(Metric::TripsFinished), 150.0);
}

#[test]
fn a_side_street_gets_across_an_endless_stream() {
    let (mut sketch, depots) = crossroads(&[]);
    sketch.flow(&[&depots[0]], &[&depots[3]], Load::Fleet(50), None);
    sketch.flow(&[&depots[3]], &[&depots[0]], Load::Fleet(50), None);
    sketch.flow(&[&depots[1]], &[&depots[2]], Load::Fleet(1), None);
    let mut world = World::new(sketch.0, 1);
    let mut standing_since = BTreeMap::new();
    while world.tick() < Tick::minutes(20) {
        world.step();
        for truck in world.vehicles(None, 0.0) {
            let since = standing_since.entry(truck.entity).or_insert(world.tick());
            *since = if truck.speed.0 > 0 { world.tick() } else { *since };
            assert!(world.tick() - *since < Tick::seconds(35), "{} starves", truck.entity);
        }
    }
}

#[test]
fn nobody_crosses_a_median_between_junctions() {
    let mut world = World::new(template("boulevard", None, 150), 1);
    while world.tick() < Tick::minutes(15) {
        world.step();
        for truck in world.vehicles(None, 0.0) {
            let cell = Cell::containing((truck.cars[0].front + truck.cars[0].back) * 0.5);
            let object = &world.network()[world.network().object_at(cell).unwrap()].object;
            if let Kind::Road(road) = &object.kind {
                let across = object.frame().locate(cell).1;
                assert!(road.lanes.lane(across as usize).is_some(), "{} is on a median at {cell}", truck.entity);
            }
        }
    }
}

#[test]
fn the_templates_trucks_use_every_lane_group() {
    use Group::*;
    for (name, special) in [("cfi", DisplacedInner), ("turnaround", DisplacedOuter), ("boulevard", Express)] {
        let mut world = World::new(template(name, None, 80), 1);
        let mut used = BTreeSet::new();
        while world.tick() < Tick::minutes(10) {
            world.run_until(world.tick() + Tick::seconds(2));
            for cell in world
                .vehicles(None, 0.0)
                .iter()
                .map(|truck| Cell::containing((truck.cars[0].front + truck.cars[0].back) * 0.5))
            {
                let object = &world.network()[world.network().object_at(cell).unwrap()].object;
                if let Kind::Road(road) = &object.kind {
                    used.extend(road.lanes.groups(world.network().hand())[object.frame().locate(cell).1 as usize]);
                }
            }
        }
        assert_eq!(used, [Standard, special].into(), "{name}");
    }
}

fn busy_street() -> (World, Edit) {
    let (mut sketch, _) = crossroads(&[40]);
    sketch.flow(&[], &[], Load::Fleet(30), None);
    let mut world = World::new(sketch.0, 1);
    world.run_until(Tick::minutes(3));
    let mut removal = Edit::default();
    removal.remove("road 6,0");
    (world, removal)
}

#[test]
fn a_road_in_use_drains_before_it_goes() {
    let (mut world, removal) = busy_street();
    assert_eq!(world.apply(&Command::Edit(removal)).unwrap(), Answer::AfterDraining);
    assert!(world.network().find("road 6,0").is_none() && world.built().find("road 6,0").is_some());
    Watch::default().run(&mut world, Tick::minutes(8)).unwrap();
    assert!(world.built().find("road 6,0").is_none());
    assert!(gain(&mut world, Metric::TripsFinished, Tick::minutes(18)) > 10.0, "trips that don't need it go on");
}

#[test]
fn undo_cancels_the_wait() {
    let (mut world, removal) = busy_street();
    let undo = removal.inverse(world.level());
    world.apply(&Command::Edit(removal)).unwrap();
    assert_eq!(world.apply(&Command::Edit(undo)).unwrap(), Answer::Now);
    assert!(world.draining().is_empty());
    Watch::default().run(&mut world, Tick::minutes(8)).unwrap();
    assert!(world.built().find("road 6,0").is_some());
}

#[test]
fn a_vast_fleet_with_no_route_tries_again_only_once_a_minute() {
    let mut level = template("loop", None, 100_000);
    level.objects = level
        .objects
        .iter()
        .filter(|(_, it)| matches!(it.kind, Kind::Depot(_)))
        .map(|(name, it)| (name.clone(), it.clone()))
        .collect();
    let mut world = World::new(level, 1);
    let mut stops = 0;
    while world.tick() < Tick::minutes(5) {
        world.advance(Tick::minutes(5));
        stops += 1;
    }
    assert!(stops <= 11, "{stops}");
    assert_eq!([Metric::TripsStarted, Metric::WaitingTrucks].map(|metric| world.metrics().get(metric)), [0.0; 2]);
}
