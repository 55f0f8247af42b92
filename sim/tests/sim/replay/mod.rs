//! Recording, verifying, seeking and shrinking.

mod divergence;
mod files;
mod shrink;
mod timeline;
mod verdicts;

use std::sync::Arc;

use quayside_sim::geom::{Cell, Frame, Heading};
use quayside_sim::level::{Edit, Flow, Kind, Level, Load, Name, Object, Water};
use quayside_sim::replay::{Replay, Report, Source, Stamped};
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::{Command, World};

fn harbour() -> Level {
    "harbour".parse::<Template>().unwrap().build(Options::default()).unwrap()
}

/// The smallest grid of roads, with a standing fleet of this size.
fn roads(trucks: u32) -> Level {
    "grid".parse::<Template>().unwrap().build(Options { size: Some(2), trucks: Some(trucks) }).unwrap()
}

fn names(level: &Level, label: &str) -> Vec<Name> {
    level.objects.iter().filter(|(_, object)| object.kind.label() == label).map(|(name, _)| name.clone()).collect()
}

/// Builds water far from everything, which changes no vehicle's day.
fn pond(number: i32) -> Command {
    let frame = Frame::new(Cell::new(5000 + 10 * number, 5000), Heading::East);
    let mut edit = Edit::default();
    edit.put(format!("pond {number}"), Object::new(frame, Kind::Water(Water { length: 4, width: 4 })));
    Command::Edit(edit)
}

fn fleet(name: &str, trucks: u32) -> Command {
    let flow = Arc::new(Flow::new(Load::Fleet(trucks)));
    Command::Edit(Edit { traffic: [(name.into(), Some(flow))].into(), ..Edit::default() })
}

fn at(time: &str, command: Command) -> Stamped {
    Stamped { tick: time.parse().unwrap(), command }
}

fn source(level: Level, length: &str, commands: Vec<Stamped>, expectations: &[&str]) -> Source {
    let expectations = expectations.iter().map(|text| text.parse().unwrap()).collect();
    Source { commands, expectations, ..Source::new(level, 1, length.parse().unwrap()) }
}

fn record(source: Source) -> Replay {
    Replay::record(source, &mut |_| true).unwrap()
}

fn verify(replay: &Replay) -> Report {
    replay.verify(&mut |_| true).unwrap()
}

/// Shows `see` the world at each tick up to `until`, by single steps and with no replay code.
fn step_through(source: &Source, until: Tick, mut see: impl FnMut(&World)) -> World {
    let mut world = World::new(source.level.clone(), source.seed);
    loop {
        let now = world.tick();
        for stamped in source.commands.iter().filter(|stamped| stamped.tick == now) {
            world.apply(&stamped.command).ok();
        }
        see(&world);
        if now == until {
            return world;
        }
        world.step();
    }
}
