//! Seeded random networks, loaded far past what they carry. `QUAYSIDE_NETWORKS=1000` runs the full set.

use std::sync::Arc;

use quayside_sim::edit::Line;
use quayside_sim::geom::{Cell, Frame, Heading, Turn};
use quayside_sim::lanes::{CrossSection, Hand};
use quayside_sim::level::*;
use quayside_sim::rng::Stream;
use quayside_sim::templates::Builder;
use quayside_sim::world::Command;

use super::sketch::{Sketch, east};
use super::*;

const JUNCTION: i32 = 8;
const LOADED_FOR: Tick = Tick::minutes(6);

fn seeds() -> std::ops::Range<u64> {
    0..crate::setting("QUAYSIDE_NETWORKS", 12)
}

/// A lattice of junctions with uneven gaps, down to one cell, joined by random roads.
fn network(seed: u64) -> Level {
    let random = &mut Stream::new(seed, "network");
    let (xs, ys) = (lattice_line(random), lattice_line(random));
    let roundabout = (random.below(xs.len() as u64) as usize, random.below(ys.len() as u64) as usize);
    let mut sketch = Sketch::default();
    sketch.0.settings.drive_on = *random.pick(&[Hand::Right, Hand::Right, Hand::Left]).unwrap();
    for (column, row) in (0..xs.len()).flat_map(|column| (0..ys.len()).map(move |row| (column, row))) {
        let [north, east_arm, south] = sketch.junction(east(xs[column], ys[row] + 2), 4);
        let west = east(xs[column], ys[row] + 2).reversed(4);
        let from_roundabout = (column.wrapping_sub(roundabout.0), row.wrapping_sub(roundabout.1));
        let arms = [
            (east_arm, xs.get(column + 1).map(|x| x - xs[column]), [((0, 0), "B"), ((0, 1), "F")]),
            (south, ys.get(row + 1).map(|y| y - ys[row]), [((0, 0), "F"), ((1, 0), "B")]),
        ];
        for (arm, pitch, round) in arms {
            let one_way = round.iter().find(|(place, _)| *place == from_roundabout).map(|(_, lanes)| *lanes);
            match pitch {
                Some(pitch) => link(&mut sketch, random, arm, pitch - JUNCTION, one_way),
                None => way_out(&mut sketch, random, arm),
            }
        }
        [(west, column), (north, row)]
            .iter()
            .filter(|(_, index)| *index == 0)
            .for_each(|(arm, _)| way_out(&mut sketch, random, *arm));
    }
    sketch.flow(&[], &[], Load::Fleet(150), Some(LOADED_FOR)).laps = u16::from(random.below(4) == 0);
    sketch.flow(&[], &[], Load::PerHour(600), Some(LOADED_FOR)).outside = true;
    match xs.windows(2).find(|pair| pair[1] - pair[0] > JUNCTION + 2) {
        Some(pair) => with_railway(sketch.0, pair[0] + JUNCTION + 1, ys[ys.len() - 1]),
        None => sketch.0,
    }
}

fn lattice_line(random: &mut Stream) -> Vec<i32> {
    let count = 2 + random.below(3) as usize;
    let next = |at: &i32| Some(at + JUNCTION + random.pick(&[1, 1, 2, 5, 12, 13, 14, 19, 26, 45]).unwrap());
    std::iter::successors(Some(0), next).take(count).collect()
}

fn link(sketch: &mut Sketch, random: &mut Stream, arm: Frame, length: i32, lanes: Option<&str>) {
    let choices = ["", "F", "B", "BF", "BF", "BF", "BBFF", "BBFF", "FF", "BFF", "B|F", "bBFf", "BFBF"];
    let lanes = lanes.unwrap_or(random.pick(&choices).unwrap());
    let Ok(section) = lanes.parse::<CrossSection>() else { return };
    if length >= LoadingArea::LEAST_LENGTH && section.width() <= 2 && random.below(2) == 0 {
        sketch.add(arm, Kind::LoadingArea(LoadingArea { length, lanes: section, side: Turn::Right, speed: 25 }));
    } else {
        sketch.road(arm, lanes, length);
    }
}

fn way_out(sketch: &mut Sketch, random: &mut Stream, arm: Frame) {
    let lanes = *random.pick(&["BF", "BF", "BBFF", "F", "B"]).unwrap();
    let length = *random.pick(&[0, 3, 14, 25]).unwrap();
    let end = if length > 0 { sketch.road(arm, lanes, length) } else { arm };
    match random.below(4) {
        0 => {}
        1 => drop(sketch.portal(end, lanes)),
        _ => drop(sketch.depot(end, lanes)),
    }
}

/// A line from north to south with a train every few minutes, unless it would have to cross a loading area.
fn with_railway(level: Level, x: i32, last_row: i32) -> Level {
    let lay = || {
        let mut builder = Builder::new();
        builder.apply(Edit::between(&Level::default(), &level))?;
        let start = Frame::new(Cell::new(x, -45), Heading::South);
        let portal = Portal { mode: Mode::Rail, lanes: CrossSection::two_way() };
        builder.add(Object::new(start.shifted(-Portal::LENGTH, 0), Kind::Portal(portal)))?;
        let end = builder.lay(&Line::Rail, start, &[Shape::Straight(last_row + 100)])?;
        builder.add(Object::new(end, Kind::Station(Station { length: 50, terminus: true })))?;
        let cranes = CranePath { length: 50, cranes: 1, reach_left: 2, reach_right: 1 };
        builder.add(Object::new(end.shifted(0, 2), Kind::CranePath(cranes)))?;
        builder.add(Object::new(end.shifted(0, 3), Kind::HoldingArea(HoldingArea::new(4, 1, 1))))?;
        for minute in [1, 4] {
            let train =
                Service { stay: Some(Tick::seconds(20)), ..Service::once(Mode::Rail, "inland", Tick::minutes(minute)) };
            builder.service(format!("train {minute}"), train)?;
        }
        Ok::<_, quayside_sim::edit::Refusal>(builder.finish())
    };
    lay().unwrap_or_else(|_| level.clone())
}

#[test]
fn overloaded_random_networks_drain() {
    let (mut trips, mut trains) = (0.0, 0.0);
    for seed in seeds() {
        let mut world = World::new(network(seed), seed);
        Watch::default().drain(&mut world, Tick::hours(4)).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        assert_eq!(world.metrics().get(Metric::TrucksOnRoad), 0.0);
        trips += world.metrics().get(Metric::TripsFinished);
        trains += world.metrics().get(Metric::TrainVisits);
    }
    println!("{trips} trips and {trains} trains on {} networks", seeds().end);
    assert!(trips > 100.0 * seeds().end as f64, "only {trips} trips");
    assert!(trains >= seeds().end as f64, "only {trains} trains");
    assert!(trains >= seeds().end as f64 / 2.0, "only {trains} trains");
}

/// Without the audit a run is quick, so this tries enough layouts to meet a rare lock.
#[test]
fn no_random_network_locks() {
    for seed in 0..crate::setting("QUAYSIDE_NETWORKS", 300) {
        let mut world = World::new(network(seed), seed);
        world.run_until(Tick::hours(4));
        assert!(world.is_done(), "seed {seed}: {:?}", world.deadlock());
    }
}

#[test]
fn random_networks_drain_through_live_edits_and_closures() {
    for seed in seeds() {
        let first = network(seed);
        let names: Vec<_> = first.objects.keys().cloned().collect();
        let (mut world, mut watch) = (World::new(first.clone(), seed), Watch::default());
        let random = &mut Stream::new(seed, "edits");
        while world.tick() < LOADED_FOR {
            let name = random.pick(&names).unwrap().clone();
            let put_back = || Edit::between(world.level(), &first).objects.pop_first();
            let command = match random.below(6) {
                0 => Command::CloseRoad(name),
                1 => Command::OpenRoad(name),
                2 => Command::Edit(Edit { objects: [(name, None)].into(), ..Edit::default() }),
                3 => Command::Edit(with_other_speed(name.clone(), &first.objects[&name])),
                _ => Command::Edit(Edit { objects: put_back().into_iter().collect(), ..Edit::default() }),
            };
            let hash = world.hash();
            if world.apply(&command).is_err() {
                assert_eq!(world.hash(), hash);
            }
            world.audit_network().unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
            let next = world.tick() + Tick(random.below(100));
            watch.run(&mut world, next).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        }
        let no_more_trains =
            Edit { timetable: first.timetable.keys().map(|name| (name.clone(), None)).collect(), ..Edit::default() };
        world.apply(&Command::Edit(no_more_trains)).unwrap();
        watch.drain(&mut world, Tick::hours(4)).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        world.run_until(world.tick() + Tick::seconds(2));
        assert!(world.draining().is_empty(), "seed {seed}: an edit still waits");
        world.audit_network().unwrap();
    }
}

fn with_other_speed(name: Name, object: &Arc<Object>) -> Edit {
    let (mut object, mut edit) = (Object::clone(object), Edit::default());
    if let Kind::Road(road) = &mut object.kind {
        road.speed = 20;
    }
    edit.put(name, object);
    edit
}
