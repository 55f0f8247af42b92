//! Values at the edge of what a level may hold.

use quayside_sim::edit::Clip;
use quayside_sim::limits;

use super::layout::*;
use super::*;

/// Runs a changed harbour, which must still be a legal level.
#[track_caller]
fn run(time: Tick, change: impl FnOnce(&mut Level)) -> World {
    let mut level = harbour();
    change(&mut level);
    let mut world = World::new(Level::from_text(&level.to_text()).unwrap(), 1);
    run_audited(&mut world, time, Tick(time.0 / 4));
    world
}

#[test]
fn extreme_timetables_run() {
    let changes: [fn(&mut Service); 7] = [
        |service| service.stay = Some(Tick::ZERO),
        |service| (service.stay, service.dwell) = (Some(limits::RUN_LENGTH), limits::RUN_LENGTH),
        |service| service.arrivals = Arrivals::Jittered { every: limits::RUN_LENGTH, jitter: limits::RUN_LENGTH },
        |service| service.arrivals = Arrivals::Jittered { every: Tick::hours(1), jitter: Tick::hours(1) },
        |service| (service.takes, service.short_percent) = (Some(u32::MAX), 100),
        |service| service.mix.values_mut().for_each(|weight| *weight = u32::MAX),
        |service| (service.wagons, service.class) = (Some(limits::WAGONS), Some(ShipClass::DeepSea)),
    ];
    for change in changes {
        let world = run(Tick::hours(8), |level| services(level).for_each(change));
        assert!(read(&world, Metric::Arrived) > 312.0, "more than the stock has arrived");
    }
}

#[test]
fn an_endless_queue_is_cut_off_and_counted() {
    let world = run(Tick::hours(6), |level| {
        let barge = Service {
            class: Some(ShipClass::Barge),
            brings: limits::CALL_SIZE as u32,
            ..Service::new(Mode::Water, "Oslo")
        };
        add_service(level, "barges", Service { arrivals: Arrivals::Every(Tick::minutes(1)), ..barge });
    });
    assert!(read(&world, Metric::TurnedAway) > 500.0 && read(&world, Metric::Delivered) > 50.0);
}

#[test]
fn a_port_at_the_edge_of_the_map_works() {
    let far = limits::COORDINATE - 2_000;
    let world = run(Tick::hours(4), |level| level.objects = Clip(level.clone()).shifted(far, -far).0.objects);
    assert!(read(&world, Metric::Delivered) > 100.0);
}

#[test]
fn a_port_with_no_trucks_to_spare_still_serves_its_gate() {
    let world = run(Tick::hours(4), |level| level.settings.fleet_cap = Some(0));
    assert!(read(&world, Metric::Delivered) > 10.0 && read(&world, Metric::TruckLaden) == 0.0);
}

#[test]
fn the_smallest_and_the_largest_stacks_and_crane_paths_work() {
    let largest = HoldingArea::new(limits::BAYS, limits::ROWS, limits::STACK_HEIGHT);
    for (area, length, cranes) in
        [(HoldingArea::new(1, 1, 1), 4, 1), (HoldingArea::new(5, 2, 2), 60, 12), (largest, 2_000, 40)]
    {
        let mut layout = Layout::streets(1);
        layout.loading("loading", RAIL, 8, 23);
        layout.cranes("cranes", RAIL, (22, length), [0, 1, 1 + limits::CRANE_REACH], cranes);
        layout.area("stacks", RAIL, 22, 2, area);
        let mut level = layout.finish();
        add_service(
            &mut level,
            "trucks",
            Service { arrivals: Arrivals::Every(Tick::minutes(10)), ..Service::new(Mode::Road, "town") },
        );
        let mut world = World::new(level, 1);
        run_audited(&mut world, Tick::hours(3), Tick::minutes(30));
        assert!(read(&world, Metric::Delivered) >= 8.0, "{}", portrait(&world));
    }
}
