//! Live commands, overload, and layouts on which other simulators have jammed or lost cargo.

use quayside_sim::edit::{self, Clip, Drag, Line};
use quayside_sim::geom::{Cell, Frame, Turn};
use quayside_sim::lanes::{CrossSection, Hand};
use quayside_sim::templates::{Blueprint, Builder};
use quayside_sim::world::Answer;

use super::layout::*;
use super::*;

fn busy_harbour() -> World {
    let mut world = World::new(harbour(), 1);
    world.run_until(Tick::minutes(20));
    world
}

fn run_for(world: &mut World, time: Tick) {
    run_audited(world, world.tick() + time, Tick::minutes(1));
}

#[test]
fn pasted_blueprints_and_a_few_roads_make_a_port() {
    let mut builder = Builder::new();
    for (blueprint, x, y) in [
        (Blueprint::Berth, 0, 0),
        (Blueprint::RailTerminal, 0, 50),
        (Blueprint::YardBlock, 0, 90),
        (Blueprint::Gate, 50, 135),
    ] {
        builder.apply(Clip(blueprint.level(Hand::Right)).shifted(x, y).paste(builder.site()).0).unwrap();
    }
    let links = [22, 72, 116, 135].map(|y| [(74, y), (90, y)]);
    for ends in [[(90, 10), (90, 150)]].into_iter().chain(links) {
        let [from, to] = ends.map(|(x, y)| Cell::new(x, y).centre());
        builder.apply(edit::drag(builder.site(), &street(), Drag::new(from, to))).unwrap();
    }
    let mut world = World::new(builder.finish(), 1);
    let moves = moves_until(&mut world, Tick::days(1));
    for kind in [EntityKind::Ship, EntityKind::Train, EntityKind::OutsideTruck] {
        assert!(moves.iter().any(|step| step.to.kind == HolderKind::Vehicle(kind)), "{kind:?}: {}", portrait(&world));
    }
    assert!(moves.iter().any(|step| step.to.name == "yard stacks"));
    assert!(read(&world, Metric::Delivered) > 150.0, "{}", portrait(&world));
}

#[test]
fn whatever_is_removed_while_in_use_drains_and_no_container_is_lost() {
    let level = harbour();
    let mut one_of_each: BTreeMap<_, _> = level.objects.iter().map(|(name, it)| (it.kind.label(), &**name)).collect();
    one_of_each.remove("water");
    let in_use = ["berth 1", "berth 1 cranes", "quay 1A", "block 1A", "block 1A crane", "block 1A loading", "track 1"];
    for name in one_of_each.into_values().chain(["gate"]).chain(in_use) {
        let (mut world, mut removal) = (busy_harbour(), Edit::default());
        removal.remove(name);
        let answer = world.apply(&Command::Edit(removal)).unwrap();
        assert!(answer == Answer::AfterDraining || !in_use.contains(&name), "{name}");
        while world.built().find(name).is_some() {
            assert!(world.tick() < Tick::hours(20), "{name} never drains: {}", portrait(&world));
            run_for(&mut world, Tick::minutes(30));
        }
        run_for(&mut world, Tick::hours(1));
    }
}

#[test]
fn an_area_whose_containers_have_no_way_out_is_not_removed() {
    let (mut level, mut removal) = (harbour(), Edit::default());
    level.objects.remove("block 1A crane");
    removal.remove("block 1A");
    let refusal = World::new(level, 1).apply(&Command::Edit(removal)).unwrap_err();
    assert!(refusal.to_string().contains("`block 1A` holds 78 containers"), "{refusal}");
}

/// A crane path and stacks on the right of something that starts at `frame`.
fn add_works(layout: &mut Layout, name: &str, frame: Frame) {
    let path = CranePath { length: 23, cranes: 1, reach_left: 3, reach_right: 3 };
    layout.add(&format!("{name} crane"), frame.shifted(0, 3), Kind::CranePath(path));
    layout.add(&format!("{name} stacks"), frame.shifted(2, 4), Kind::HoldingArea(HoldingArea::new(5, 3, 3)));
}

fn frequent(mode: Mode, minutes: u64, brings: u32) -> Service {
    Service {
        arrivals: Arrivals::Every(Tick::minutes(minutes)),
        brings,
        ..Service::once(mode, format!("{mode:?}"), Tick::ZERO)
    }
}

/// A street between two gates. A single track to a terminus crosses it at x = 20, just before its loading area.
fn crossing() -> Level {
    let mut layout = Layout::default();
    layout.add("west gate", east(-Portal::LENGTH, 0), portal(Mode::Road));
    let end = layout.lay(&street(), east(0, 0), 70);
    layout.add("east gate", end.shifted(Portal::LENGTH, 0).reversed(2), portal(Mode::Road));
    layout.add("main line", south(20, -30 - Portal::LENGTH), portal(Mode::Rail));
    let platform = layout.lay(&Line::Rail, south(20, -30), 50);
    layout.add("terminus", platform, Kind::Station(Station { length: 40, terminus: true }));
    add_works(&mut layout, "rail", platform);
    layout.add("loading", east(22, 0), loading_area(23, Turn::Right));
    add_works(&mut layout, "road", east(22, 0));
    layout.finish()
}

#[test]
fn no_truck_stands_on_the_rails_before_a_loading_area() {
    let mut level = crossing();
    add_service(&mut level, "trains", frequent(Mode::Rail, 10, 0));
    add_service(&mut level, "trucks", Service { mix: [("Road".into(), 1)].into(), ..frequent(Mode::Road, 1, 1) });
    let mut world = World::new(level, 1);
    while world.tick() < Tick::hours(2) {
        run_for(&mut world, Tick::seconds(1));
        for truck in world.vehicles(None, 0.0).iter().filter(|it| it.entity.kind == EntityKind::OutsideTruck) {
            let is_on_rails = truck.cars[0].front.x > 20.0 && truck.cars[1].back.x < 21.0;
            assert!(truck.speed.0 > 0 || !is_on_rails, "{} at {}", truck.entity, world.tick());
        }
    }
    assert!(read(&world, Metric::WaitingVisitors) > 10.0, "the loading area is overrun");
    assert!(read(&world, Metric::TrainVisits) >= 11.0 && read(&world, Metric::OutsideTruckVisits) > 30.0);
}

#[test]
fn the_second_train_for_a_terminus_waits_outside() {
    let mut level = crossing();
    for name in ["first", "second"] {
        add_service(&mut level, name, Service { brings: 4, ..Service::once(Mode::Rail, "inland", Tick::ZERO) });
    }
    let mut world = World::new(level, 1);
    while !world.is_done() && world.tick() < Tick::hours(2) {
        run_for(&mut world, Tick::seconds(1));
        assert!(world.vehicles(None, 0.0).len() <= 1);
    }
    assert_eq!(read(&world, Metric::TrainVisits), 2.0);
    assert_eq!(world.visits().iter().map(|visit| visit.discharged).collect::<Vec<_>>(), [4, 4]);
}

#[test]
fn outside_trucks_turn_near_across_a_reserved_kerb_lane_and_never_use_it() {
    let (mut layout, lanes) = (Layout::default(), "bBFf".parse::<CrossSection>().unwrap());
    layout.add("gate", east(-Portal::LENGTH, 0), Kind::Portal(Portal { mode: Mode::Road, lanes: lanes.clone() }));
    layout.lay(&Line::road(lanes, 50), east(0, 0), 100);
    let end = layout.lay(&street(), south(61, 4), 60);
    layout.add("way out", end.shifted(Portal::LENGTH, 0).reversed(2), portal(Mode::Road));
    layout.add("loading", south(61, 20), loading_area(23, Turn::Right));
    add_works(&mut layout, "road", south(61, 20));
    let mut level = layout.finish();
    add_service(&mut level, "trucks", frequent(Mode::Road, 5, 1));
    let mut world = World::new(level, 1);
    while world.tick() < Tick::hours(1) {
        run_for(&mut world, Tick::seconds(1));
        let mut fronts = world.vehicles(None, 0.0).into_iter().map(|truck| Cell::containing(truck.cars[0].front));
        assert!(fronts.all(|cell| cell.x >= 58 || cell.y == 2), "at {}", world.tick());
    }
    assert!(read(&world, Metric::Delivered) >= 9.0, "{}", portrait(&world));
}

#[test]
fn a_full_yard_slows_the_port_and_recovers() {
    let mut level = harbour();
    for service in services(&mut level) {
        (service.takes, service.until) = (Some(0), Some(Tick::days(2)));
    }
    add_sweepers(&mut level, Tick::days(2));
    let mut world = World::new(level, 1);
    run_audited(&mut world, Tick::hours(43), Tick::minutes(10));
    assert!(
        read(&world, Metric::YardFill) > 75.0 && read(&world, Metric::WaitingVisitors) > 10.0,
        "{}",
        portrait(&world)
    );
    run_until_empty(&mut world);
}

#[test]
fn containers_that_miss_their_ship_are_counted_and_take_the_next() {
    let mut level = Level { timetable: Default::default(), ..Blueprint::Berth.level(Hand::Right) };
    areas(&mut level).for_each(|area| area.stock = vec![Lot { on: Some("hasty".into()), ..Lot::new("Oslo", 30, 0) }]);
    add_service(
        &mut level,
        "hasty",
        Service { stay: Some(Tick::minutes(10)), ..Service::once(Mode::Water, "Oslo", Tick::ZERO) },
    );
    add_service(&mut level, "other", Service::once(Mode::Water, "Riga", Tick::hours(1)));
    add_service(&mut level, "next", Service::once(Mode::Water, "Oslo", Tick::hours(2)));
    let mut world = World::new(level, 1);
    run_until_empty(&mut world);
    let (visits, missed) = (world.visits(), read(&world, Metric::Missed) as u32);
    assert!((1..30).contains(&missed));
    assert_eq!(
        visits.iter().map(|it| (it.loaded, it.missed)).collect::<Vec<_>>(),
        [(30 - missed, missed), (0, 0), (missed, 0)]
    );
}

#[test]
fn containers_with_a_tight_connection_land_first() {
    let mut level = template("terminal", Some(1));
    level.timetable.clear();
    let cargo = vec![
        Lot::new("Town", 400, 0),
        Lot { on: Some("train".into()), ..Lot::new("Prague", 6, 0) },
        Lot::new("Town", 400, 0),
    ];
    add_service(
        &mut level,
        "ship",
        Service { class: Some(ShipClass::DeepSea), cargo, ..Service::once(Mode::Water, "Busan", Tick::ZERO) },
    );
    let train =
        Service { stay: Some(Tick::hours(1)), takes: Some(0), ..Service::once(Mode::Rail, "Prague", Tick::hours(1)) };
    add_service(&mut level, "train", train);
    let mut world = World::new(level, 1);
    world.run_until(Tick::hours(3));
    assert_eq!((read(&world, Metric::Delivered), read(&world, Metric::Missed)), (6.0, 0.0));
}

#[test]
fn a_halted_crane_lifts_nothing_and_holds_up_nothing_else() {
    let mut world = busy_harbour();
    let crane = world.cranes(0.0).into_iter().find(|crane| &*crane.path == "block 1A crane").unwrap();
    world.apply(&Command::HaltCrane(crane.path.clone(), 0)).unwrap();
    run_for(&mut world, Tick::minutes(10));
    let moves = moves_until(&mut world, Tick::hours(3));
    assert!(moves.iter().all(|step| step.crane != crane.entity));
    assert!(moves.iter().any(|step| step.tick > Tick::hours(2) && step.to.name == "block 1B"));
    world.apply(&Command::ResumeCrane(crane.path, 0)).unwrap();
    assert!(moves_until(&mut world, Tick::hours(4)).iter().any(|step| step.crane == crane.entity));
}

#[test]
fn the_fleet_shrinks_to_its_cap() {
    let mut world = busy_harbour();
    let fleet =
        |world: &World| world.vehicles(None, 0.0).iter().filter(|it| it.entity.kind == EntityKind::Truck).count();
    assert!(fleet(&world) > 3);
    world.apply(&fleet_cap(world.level(), Some(3))).unwrap();
    run_for(&mut world, Tick::minutes(30));
    let sizes = (0..60).map(|_| {
        run_for(&mut world, Tick::minutes(1));
        fleet(&world)
    });
    assert_eq!(sizes.max(), Some(3));
}

#[test]
fn a_visitor_can_be_called_and_delayed() {
    let mut level = Level { timetable: Default::default(), ..Blueprint::Berth.level(Hand::Right) };
    add_service(&mut level, "ship", Service::once(Mode::Water, "Oslo", Tick::hours(2)));
    let mut world = World::new(level, 1);
    world.apply(&Command::DelayVisitor("ship".into(), Tick::hours(3))).unwrap();
    world.apply(&Command::CallVisitor("ship".into())).unwrap();
    assert!(world.apply(&Command::CallVisitor("nobody".into())).is_err());
    run_for(&mut world, Tick::hours(6));
    let hours: Vec<_> = world.visits().iter().map(|visit| visit.arrived.unwrap().0 / Tick::hours(1).0).collect();
    assert_eq!(hours, [0, 5]);
}

#[test]
fn a_ship_does_not_wait_for_containers_that_have_no_way_to_it() {
    let mut builder = Builder::new();
    for (blueprint, y) in [(Blueprint::Berth, 0), (Blueprint::RailTerminal, 50)] {
        builder.apply(Clip(blueprint.level(Hand::Right)).shifted(0, y).paste(builder.site()).0).unwrap();
    }
    let mut world = World::new(builder.finish(), 1);
    run_for(&mut world, Tick::hours(12));
    assert_eq!([Metric::ShipVisits, Metric::Missed, Metric::Delivered].map(|it| read(&world, it)), [4.0, 0.0, 0.0]);
}
