//! What the roads carry, against theory and against overload.

use std::sync::Arc;

use quayside_sim::level::Load;
use quayside_sim::units::Speed;

use super::sketch::{Sketch, east};
use super::*;

/// A 201 m lane, a crossroads and another such lane, with one flow straight through.
fn straight_through(load: Load) -> World {
    let mut sketch = Sketch::default();
    let start = sketch.portal(east(0, 0).reversed(2), "BF");
    let stop_line = sketch.road(east(0, 0), "BF", 67);
    let ends = sketch.junction(stop_line, 2).map(|arm| {
        let end = sketch.road(arm, "BF", 67);
        sketch.portal(end, "BF")
    });
    sketch.flow(&[&start], &[&ends[1]], load, None);
    World::new(sketch.0, 1)
}

#[test]
fn a_saturated_lane_carries_900_trucks_an_hour_through_a_junction() {
    let mut world = straight_through(Load::Fleet(100));
    world.run_until(Tick::minutes(5));
    let trips = gain(&mut world, Metric::TripsFinished, Tick::minutes(65));
    println!("{trips} trucks an hour");
    assert!(trips >= 900.0, "{trips}");
}

#[test]
fn a_truck_on_an_empty_road_does_not_slow_for_a_junction() {
    let mut world = straight_through(Load::Fleet(1));
    while world.metrics().get(Metric::TripsFinished) == 0.0 {
        world.step();
        assert!(world.vehicles(None, 0.0).iter().all(|truck| truck.speed >= Speed::km_per_hour(50)));
    }
}

#[test]
fn a_trip_from_rest_to_rest_takes_the_time_that_kinematics_gives() {
    for cells in [30, 101, 500] {
        let mut sketch = Sketch::default();
        let start = sketch.depot(east(0, 0).reversed(1), "B");
        let end = sketch.depot(east(cells, 0), "F");
        let road = quayside_sim::level::Road {
            shape: quayside_sim::level::Shape::Straight(cells),
            lanes: "F".parse().unwrap(),
            speed: 25,
        };
        sketch.add(east(0, 0), quayside_sim::level::Kind::Road(road));
        sketch.flow(&[&start], &[&end], Load::Fleet(1), Some(Tick(1)));
        let mut world = World::new(sketch.0, 1);
        world.run_until(Tick::hours(1));
        let (metres, speed) = (world.metrics().get(Metric::VehicleKm) * 1000.0, 25.0 / 3.6);
        assert!((metres - (f64::from(cells + 14) * 3.0 - 16.5)).abs() < 1e-6);
        let expected = metres / speed + speed / (2.0 * 1.1) + speed / (2.0 * 4.0);
        let measured = world.metrics().get(Metric::TravelTime);
        println!("{metres} m: {measured} s against {expected:.2} s");
        assert!((measured - expected).abs() <= 0.4, "{measured} against {expected}");
    }
}

#[test]
fn the_loop_follows_the_ring_road_curve() {
    let (speed, spacing, time_gap) = (50.0 / 3.6, 19.0, 1.0);
    let ring = 2.0 * (3.0 * 306.0 + std::f64::consts::PI * 3.0 * 26.5);
    for trucks in [10, 30, 50, 70, 85, 100] {
        let mut level = template("loop", Some(300), trucks);
        level.traffic.iter_mut().for_each(|(_, flow)| Arc::make_mut(flow).laps = 200);
        let mut world = World::new(level, 1);
        world.run_until(Tick::minutes(40));
        let density = gain(&mut world.clone(), Metric::VehicleSeconds, Tick::minutes(70)) / 1800.0 / ring;
        let flow = gain(&mut world, Metric::VehicleKm, Tick::minutes(70)) * 1000.0 / 1800.0 / ring;
        let expected = (density * speed).min((1.0 - density * spacing) / time_gap);
        println!(
            "{trucks} trucks, {:.1} a km: {:.0} an hour against {:.0}",
            density * 1e3,
            flow * 3600.0,
            expected * 3600.0
        );
        assert!((density * ring - f64::from(trucks)).abs() < 0.5, "all {trucks} trucks are on the ring");
        assert!((flow / expected - 1.0).abs() < 0.05, "{trucks} trucks: {flow} against {expected}");
    }
}

/// The trips that finish in the first hour and in the third.
fn first_and_third_hour(level: Level) -> (f64, f64) {
    let mut world = World::new(level, 1);
    let hours = [1, 2, 3].map(|hour| gain(&mut world, Metric::TripsFinished, Tick::hours(hour)));
    assert!(world.metrics().get(Metric::WaitingTrucks) > 0.0, "the roads are overloaded");
    assert_eq!(world.deadlock(), None);
    (hours[0], hours[2])
}

#[test]
fn an_overloaded_grid_keeps_finishing_trips() {
    let (first, third) = first_and_third_hour(template("grid", Some(6), 3000));
    println!("grid: {first} then {third}");
    assert!(third >= 3000.0 && third >= 0.8 * first, "{first} then {third}");
}

#[test]
fn departures_that_wait_for_each_other_do_not_empty_a_large_grid() {
    let mut world = World::new(template("grid", Some(21), 5000), 1);
    world.run_until(Tick::minutes(45));
    let on_road = world.metrics().get(Metric::TrucksOnRoad);
    assert!(on_road > 4000.0, "{on_road}");
}

#[test]
fn no_overloaded_template_chokes() {
    for name in ["loop", "cfi", "turnaround", "boulevard", "highway"] {
        let (first, third) = first_and_third_hour(template(name, None, 3000));
        println!("{name}: {first} then {third}");
        assert!(first > 100.0 && third >= 0.8 * first, "{name}: {first} then {third}");
    }
}

#[test]
fn leaping_over_quiet_ticks_changes_nothing() {
    let mut stepped = World::new(template("boulevard", None, 6), 3);
    let (mut advanced, mut leapt) = (stepped.clone(), stepped.clone());
    let end = Tick::minutes(20);
    (0..end.0).for_each(|_| stepped.step());
    while advanced.tick() < end {
        advanced.advance(end);
    }
    leapt.run_until(end);
    assert_eq!([stepped.hash(), stepped.hash()], [advanced.hash(), leapt.hash()]);
}
