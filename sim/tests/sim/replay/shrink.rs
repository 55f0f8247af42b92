//! Shrinking keeps the failure, and its cause.

use quayside_sim::observe::Metric;
use quayside_sim::replay::{ReplayError, Verdict};

use super::*;

/// The shrunk replay, as read from a file, which must have the same verdict.
#[track_caller]
fn shrunk(replay: &Replay, verdict: Verdict) -> Replay {
    let small = Replay::from_bytes(&replay.shrink(&mut |_| true).unwrap().to_bytes().unwrap()).unwrap();
    assert_eq!([verify(replay).verdict, verify(&small).verdict], [verdict; 2]);
    small
}

#[test]
fn of_two_hundred_commands_the_two_that_matter_are_left() {
    let command = |number| match number {
        41 => fleet("first", 3),
        150 => fleet("second", 3),
        _ => pond(number),
    };
    let commands = (0..200).map(|number| Stamped { tick: Tick::seconds(number as u64), command: command(number) });
    let replay = record(source(roads(0), "10m", commands.collect(), &["flow >= 0", "trucks_on_road <= 4"]));
    let small = shrunk(&replay, Verdict::ExpectationFailed).source;
    let left: Vec<_> = small.commands.iter().map(|stamped| stamped.command.clone()).collect();
    assert_eq!(left, [command(41), command(150)]);
    assert!(small.length < Tick::minutes(5) && small.level.objects.len() < replay.source.level.objects.len() / 2);
    assert_eq!(small.expectations, replay.source.expectations[1..]);
}

#[test]
fn a_port_that_commands_spoil_still_works_without_them() {
    let level = harbour();
    let halts = names(&level, "crane path").into_iter().map(|path| at("0s", Command::HaltCrane(path, 0)));
    let working =
        verify(&record(source(level.clone(), "10m", Vec::new(), &[]))).outcome.metrics.get(Metric::CraneMoves);
    let replay = record(source(level, "10m", halts.collect(), &[&format!("crane_moves >= {working} by 10m")]));
    let mut small = shrunk(&replay, Verdict::ExpectationFailed).source;
    small.commands.clear();
    assert_eq!(verify(&record(small)).verdict, Verdict::Match);
}

#[test]
fn a_level_that_falls_short_is_not_shrunk_to_nothing() {
    let replay = record(source(roads(2), "5m", vec![at("1m", pond(0))], &["trips_finished >= 1000"]));
    let small = shrunk(&replay, Verdict::ExpectationFailed);
    let [before, after] = [&replay, &small].map(|replay| verify(replay).outcome.metrics.get(Metric::TripsFinished));
    assert!(before > 0.0 && before == after && small.source.commands.is_empty());
}

#[test]
fn a_refused_command_is_all_that_is_left() {
    let level = roads(2);
    let road = names(&level, "road").remove(0);
    let mut replay =
        record(source(level, "5m", vec![at("1m", pond(0)), at("2m", Command::CloseRoad(road.clone()))], &[]));
    replay.source.level.objects.remove(&road);
    let small = shrunk(&replay, Verdict::CommandRefused).source;
    assert_eq!((small.commands.len(), small.length), (1, Tick::minutes(2)));
}

#[test]
fn a_divergence_is_cut_short_and_stays_the_same() {
    let mut replay = record(source(roads(2), "1h", Vec::new(), &[]));
    replay.source.commands.push(at("150s", fleet("more", 1)));
    let small = shrunk(&replay, Verdict::Diverged);
    assert_eq!((small.source.length, verify(&small).divergence), (Tick::minutes(3), verify(&replay).divergence));
}

#[test]
fn a_replay_that_passes_is_not_shrunk() {
    let replay = record(source(roads(2), "1m", Vec::new(), &[]));
    assert_eq!(replay.shrink(&mut |_| true), Err(ReplayError::NothingToShrink));
}
