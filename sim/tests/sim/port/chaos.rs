//! Random live commands and edits.

use super::*;

/// Gives a command that damages the port or mends it, as measured against `intact`. A refusal must change nothing.
pub fn meddle(world: &mut World, intact: &Level, random: &mut Stream) {
    let command = match random.below(3) {
        0 => live_command(world.level(), intact, random),
        1 => Command::Edit(damage(world.level(), random)),
        _ => Command::Edit(Edit::between(world.level(), intact)),
    };
    let hash = world.hash();
    if world.apply(&command).is_err() {
        assert_eq!(world.hash(), hash, "{command}");
    }
    world.audit().unwrap_or_else(|violation| panic!("seed {}, after `{command}`: {violation}", world.seed()));
}

/// Takes back every edit, and reopens and resumes everything.
pub fn mend(world: &mut World, intact: &Level) {
    world.apply(&Command::Edit(Edit::between(world.level(), intact))).unwrap();
    let closed = world.closed_roads().into_iter().map(|road| Command::OpenRoad(world.built()[road].name.clone()));
    let halted = world.cranes(0.0).into_iter().filter(|crane| crane.halted);
    for command in closed.chain(halted.map(|crane| Command::ResumeCrane(crane.path, crane.index))).collect::<Vec<_>>() {
        world.apply(&command).unwrap();
    }
}

fn live_command(level: &Level, intact: &Level, random: &mut Stream) -> Command {
    let service = pick(random, intact.timetable.keys()).clone();
    let mut object = |wanted: fn(&Kind) -> bool| {
        pick(random, intact.objects.iter().filter(|(_, object)| wanted(&object.kind))).0.clone()
    };
    let (path, road) = (object(|kind| matches!(kind, Kind::CranePath(_))), object(|kind| kind.lanes().is_some()));
    match random.below(7) {
        0 => Command::CallVisitor(service),
        1 => Command::DelayVisitor(service, Tick::minutes(random.below(90))),
        2 => Command::HaltCrane(path, random.below(2) as u32),
        3 => Command::ResumeCrane(path, random.below(2) as u32),
        4 => Command::CloseRoad(road),
        5 => Command::OpenRoad(road),
        _ => fleet_cap(level, Some(random.below(6) as u32)),
    }
}

/// Removes or shrinks an object, or removes or changes a timetable entry.
fn damage(level: &Level, random: &mut Stream) -> Edit {
    let mut edit = Edit::default();
    let (name, object) = pick(random, level.objects.iter());
    let mut object = Object::clone(object);
    match (random.below(5), &mut object.kind) {
        (0, _) if !level.timetable.is_empty() => {
            let (name, service) = pick(random, level.timetable.iter());
            let changed = Service { stay: Some(Tick::minutes(45)), takes: Some(3), ..Service::clone(service) };
            edit.timetable.insert(name.clone(), (random.below(2) == 0).then(|| changed.into()));
            return edit;
        }
        (1 | 2, Kind::HoldingArea(area)) => (area.bays, area.stock) = ((area.bays + 1) / 2, Vec::new()),
        (1 | 2, Kind::CranePath(path)) => path.cranes = path.cranes % 3 + 1,
        _ => {
            edit.remove(name.clone());
            return edit;
        }
    }
    edit.put(name.clone(), object);
    edit
}

fn pick<T: Copy>(random: &mut Stream, choices: impl Iterator<Item = T>) -> T {
    *random.pick(&choices.collect::<Vec<_>>()).unwrap()
}
