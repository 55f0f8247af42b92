use std::sync::Arc;

use quayside_sim::dispatch::StackView;
use quayside_sim::lanes::Hand;
use quayside_sim::level::{Kind, Lot, Service};
use quayside_sim::observe::EntityKind;
use quayside_sim::templates::{Blueprint, Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::{Command, World};

use super::*;
use crate::scene::{Destinations, Layer, View, entity_at, place_of};

/// A blueprint whose visitor starts at its stop with containers for `east`, beside a stock for `west`.
pub(crate) fn port(blueprint: Blueprint, stock: u32) -> World {
    let mut level = blueprint.level(Hand::Right);
    let visitor = Arc::make_mut(level.timetable.iter_mut().next().unwrap().1);
    *visitor = Service { starts_at_stop: true, brings: 0, cargo: vec![Lot::new("east", 4, 2)], ..visitor.clone() };
    let later = Service::once(visitor.mode, "east", Tick::days(1));
    level.timetable.insert("later".into(), Service { also_to: vec!["west".into()], ..later }.into());
    for (_, object) in level.objects.iter_mut() {
        if let Kind::HoldingArea(area) = &mut Arc::make_mut(object).kind {
            area.stock = vec![Lot::new("west", stock, 0)];
        }
    }
    World::new(level, 1)
}

pub(crate) fn stacks(world: &World) -> Vec<StackView> {
    world.built().objects().flat_map(|(id, _)| world.stacks(id)).collect()
}

fn run_until(world: &mut World, done: impl Fn(&World) -> bool) {
    while !done(world) {
        assert!(world.tick() < Tick::hours(1), "it never happened");
        world.step();
    }
}

fn is_clear_of_cranes(world: &World, stack: &StackView) -> bool {
    world.cranes(0.0).iter().all(|crane| (crane.pose.point.x - stack.pose.point.x).abs() > 6.0)
}

fn look(world: &World, at: Point) -> Colour {
    Shot::of_scene(&Scene::of_world(world, theme()), Rect::of(Cell::containing(at)).grown(1)).at(at.x, at.y)
}

/// Whether a stack's top has the hue of a destination, however it is shaded.
fn shows(world: &World, stack: &StackView, destination: &str) -> bool {
    let seen = look(world, place_of(world, stack.top.entity, 0.0).unwrap() + Point::new(0.1, 0.2));
    let colour = Destinations::of(world.level()).colour(destination);
    (0..30).any(|percent| distance(seen, colour.darker(f64::from(percent) / 100.0)) < 6)
}

fn draw(world: &World, overlays: Overlays, back: f64) -> crate::scene::Drawing {
    let scene = Scene { overlays, back, ..Scene::of_world(world, theme()) };
    scene.draw(View::of(scene.extent().grown(30), 10.0))
}

#[test]
fn containers_show_their_destination_in_stacks_on_ships_and_on_wagons() {
    for blueprint in [Blueprint::Berth, Blueprint::RailTerminal] {
        let world = port(blueprint, 20);
        let visitor = &world.vehicles(None, 0.0)[0];
        let aboard = world.load(visitor.id).into_iter().map(|load| load.on(&visitor.cars)).collect();
        for (mut stacks, own, other) in [(aboard, "east", "west"), (stacks(&world), "west", "east")] {
            stacks.retain(|stack| is_clear_of_cranes(&world, stack));
            assert!(!stacks.is_empty());
            assert!(stacks.iter().all(|stack| shows(&world, stack, own) && !shows(&world, stack, other)));
        }
    }
}

#[test]
fn a_taller_stack_shows_more_of_its_side() {
    let side = |stock: u32| {
        let world = port(Blueprint::Berth, stock);
        let clear = stacks(&world).into_iter().filter(|stack| is_clear_of_cranes(&world, stack));
        let front = clear.max_by(|a, b| a.pose.point.y.total_cmp(&b.pose.point.y)).unwrap();
        let (at, wall) = (front.pose.point, Destinations::of(world.level()).colour("west").darker(0.4));
        let shot = Shot::of_scene(&Scene::of_world(&world, theme()), Rect::of(Cell::containing(at)).grown(1));
        let is_dark = |step: &u32| (0..3).all(|it| shot.at(at.x, at.y + f64::from(*step) / SCALE).0[it] <= wall.0[it]);
        (front.height, (0..16).filter(is_dark).count())
    };
    let (low, high) = (side(10), side(150));
    assert!(low.0 < high.0 && low.1 + 3 < high.1, "{low:?} and {high:?}");
}

#[test]
fn a_halted_crane_turns_grey() {
    let mut world = port(Blueprint::Berth, 0);
    let girder = world.cranes(0.0)[0].pose.offset(0.88, 2.0);
    assert_close(look(&world, girder), theme().quay_crane);
    world.apply(&Command::HaltCrane("quay cranes".into(), 0)).unwrap();
    assert_close(look(&world, girder), theme().halted_crane);
}

#[test]
fn a_click_finds_the_crane_the_ship_or_the_container() {
    let world = port(Blueprint::Berth, 20);
    let (crane, ship) = (&world.cranes(0.0)[0], &world.vehicles(None, 0.0)[0]);
    assert_eq!(entity_at(&world, crane.pose.offset(0.8, -3.0)), Some(crane.entity));
    assert_eq!(entity_at(&world, ship.cars[0].middle().point), Some(ship.entity));
    for stack in stacks(&world).iter().filter(|stack| is_clear_of_cranes(&world, stack)) {
        assert_eq!(entity_at(&world, stack.pose.point), Some(stack.top.entity));
    }
    assert_eq!(entity_at(&world, Point::new(30.0, 14.0)), None);
}

#[test]
fn a_container_is_followed_from_the_ship_by_crane_to_its_stack() {
    let mut world = port(Blueprint::Berth, 0);
    let mut ahead = world.clone();
    run_until(&mut ahead, |world| !stacks(world).is_empty());
    let landed = stacks(&ahead)[0].top.entity;
    let (mut place, mut stages) = (place_of(&world, landed, 0.0).unwrap(), Vec::new());
    while world.tick() <= ahead.tick() {
        let now = place_of(&world, landed, 0.0).unwrap();
        assert!((now - std::mem::replace(&mut place, now)).length() < 0.5, "it jumps at {}", world.tick());
        stages.push(world.describe(landed).unwrap());
        world.step();
    }
    stages.dedup();
    let expected = ["for east: aboard ship", "for east: carried by crane", "for east: stands in quay stacks, and "];
    assert_eq!(stages.len(), expected.len(), "{stages:?}");
    assert!(stages.iter().zip(expected).all(|(stage, words)| stage.contains(words)), "{stages:?}");
    assert_eq!(entity_at(&world, place).map(|entity| entity.kind), Some(EntityKind::Crane));
}

#[test]
fn a_marked_truck_shows_its_route_ahead_and_not_behind() {
    let mut level = "loop".parse::<Template>().unwrap().build(Options { size: Some(60), trucks: Some(1) }).unwrap();
    level.traffic.iter_mut().for_each(|(_, flow)| Arc::make_mut(flow).laps = 0);
    let mut world = World::new(level, 1);
    let trailer = |world: &World| world.vehicles(None, 0.0).first().map(|truck| (truck.entity, truck.cars[1].middle()));
    run_until(&mut world, |world| trailer(world).is_some_and(|(_, pose)| (28.0..32.0).contains(&pose.point.x)));
    let (truck, pose) = trailer(&world).unwrap();
    let scene = Scene { marks: &[Mark::Entity(truck)], ..Scene::of_world(&world, theme()) };
    let shot = Shot::of_scene(&scene, Rect::of(Cell::containing(pose.point)).grown(10));
    let marked = |along: f64| {
        let at = pose.offset(along, 0.0);
        shot.share(at.x - 1.0..at.x + 1.0, at.y, theme().accent) > 0.5
    };
    assert_eq!([marked(-6.0), marked(7.0)], [false, true]);
}

#[test]
fn a_crane_moves_between_ticks() {
    let mut world = port(Blueprint::Berth, 0);
    run_until(&mut world, |world| world.cranes(0.0)[0].speed > 0.5);
    let crane = world.cranes(0.0)[0].entity;
    let [before, between, now] = [1.0, 0.5, 0.0].map(|back| place_of(&world, crane, back).unwrap().x);
    assert!(before != now && (between - before.midpoint(now)).abs() < 1e-3);
    let [early, late] = [1.0, 0.0].map(|back| draw(&world, Overlays::NONE, back));
    assert!(!early.shapes(Layer::Cranes, Layer::Cranes).eq(late.shapes(Layer::Cranes, Layer::Cranes)));
}

#[test]
fn the_flow_overlay_counts_what_has_been_landed() {
    let mut world = port(Blueprint::Berth, 0);
    let overlays = Overlays { flow: true, labels: true, ..Overlays::NONE };
    let arrows = |world: &World| draw(world, overlays, 0.0).shapes(Layer::Overlay, Layer::Overlay).count();
    assert_eq!(arrows(&world), 0);
    run_until(&mut world, |world| stacks(world).iter().map(|stack| stack.height).sum::<u32>() == 6);
    assert!(arrows(&world) > 0);
    assert!(draw(&world, overlays, 0.0).labels.iter().any(|label| label.text == "6"));
}

#[test]
fn a_truck_is_in_the_same_place_from_afar_as_from_close_by() {
    let level = "grid".parse::<Template>().unwrap().build(Options::default()).unwrap();
    let mut world = World::new(level, 1);
    world.run_until(Tick::minutes(5));
    let (specks, trucks) = (world.specks(world.built().bounds().unwrap(), 0.5), world.vehicles(None, 0.5));
    assert!(trucks.len() > 20, "{}", trucks.len());
    assert_eq!(specks.len(), trucks.len());
    for (speck, truck) in specks.iter().zip(trucks) {
        // The middle of a truck is 0.67 cells ahead of its trailer's, which cuts corners.
        let apart = (speck.middle.point - truck.cars[1].middle().offset(0.67, 0.0)).length();
        let turns = truck.cars[0].middle().direction.dot(truck.cars[1].middle().direction) < 1.0 - 1e-9;
        assert!(speck.entity == truck.entity && apart < if turns { 1.0 } else { 0.01 }, "{speck:?} and {truck:?}");
    }
}

#[test]
fn a_fuller_lane_is_wider_as_well_as_redder() {
    let level = "grid".parse::<Template>().unwrap().build(Options { size: Some(3), trucks: Some(200) }).unwrap();
    let mut world = World::new(level, 1);
    world.run_until(Tick::minutes(5));
    let drawing = draw(&world, Overlays { congestion: true, ..Overlays::NONE }, 0.0);
    let lanes = drawing.shapes(Layer::Routes, Layer::Routes).filter_map(|(shape, _)| match shape.form {
        crate::scene::Form::Line(width) => Some((width, shape.colour.0[0])),
        _ => None,
    });
    let mut lanes: Vec<(f64, u8)> = lanes.collect();
    lanes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (emptiest, fullest) = (lanes[0], lanes[lanes.len() - 1]);
    assert!(fullest.0 > 1.5 * emptiest.0 && fullest.1 > emptiest.1.saturating_add(60), "{emptiest:?} and {fullest:?}");
}
