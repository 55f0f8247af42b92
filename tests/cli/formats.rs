//! Files of format 1, which every later build must open. They are frozen: never record, accept or save them again.

use std::collections::BTreeSet;

use quayside_sim::level::Level;
use quayside_sim::observe::Metric;
use quayside_sim::replay::Replay;
use quayside_sim::units::Tick;

use crate::sandbox::Sandbox;

const LEVEL: &str = include_str!("../data/format-1/harbour.port.json");
const REPLAY: &[u8] = include_bytes!("../data/format-1/harbour.replay");

#[test]
fn a_level_of_format_1_opens_and_runs() {
    let level = Level::from_text(LEVEL).unwrap();
    let kinds: BTreeSet<_> = level.objects.values().map(|object| object.kind.label()).collect();
    assert_eq!((kinds.len(), level.timetable.len(), level.traffic.len()), (15, 6, 2));

    let sandbox = Sandbox::new();
    sandbox.write("old.json", LEVEL);
    assert!(sandbox.json(0, "run old.json --for 10m")["metrics"]["crane_moves"].as_f64() > Some(0.0));
}

#[test]
fn a_replay_of_format_1_keeps_its_source_and_its_curves() {
    let Replay { source, evidence } = Replay::from_bytes(REPLAY).unwrap();
    assert_eq!(source.level, Level::from_text(LEVEL).unwrap());
    assert_eq!((source.seed, source.length), (7, Tick::minutes(10)));
    assert_eq!((source.commands.len(), source.expectations.len()), (8, 2));
    assert!(evidence.series.points(Metric::CraneMoves).iter().any(|(_, moves)| *moves > 0.0));
}

/// The rules may have changed since, so it need not match until then.
#[test]
fn a_replay_of_format_1_can_be_accepted() {
    let sandbox = Sandbox::new();
    sandbox.write("old.replay", REPLAY);
    sandbox.run("accept old.replay");
    assert_eq!(sandbox.json(0, "verify old.replay")["replays"][0]["ticks_checked"], 3000);
}
