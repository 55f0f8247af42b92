//! The detector fires, and at the right tick. `.ci/release planted` does the same with changes to the source code.

use std::hash::BuildHasher;
use std::sync::Arc;

use quayside_sim::level::{Kind, Level};
use quayside_sim::replay::{Difference, Divergence, Replay, Source, Verdict};
use quayside_sim::units::Tick;
use quayside_sim::world::Command;
use xxhash_rust::xxh3::Xxh3Builder;

use super::*;

/// Holds a divergence against a comparison of the two whole states at every tick.
#[track_caller]
fn assert_exact(divergence: &Divergence, sources: [&Source; 2]) {
    let difference = divergence.difference.as_ref().expect("a field is named");
    let [(expected_states, expected), (actual_states, actual)] = sources.map(|source| {
        let mut states = Vec::new();
        let world = step_through(source, difference.observed_at, |world| {
            states.push(Xxh3Builder::new().hash_one(world.observe()))
        });
        let entity = world.observe().into_iter().find(|seen| Some(seen.entity) == divergence.entity());
        let field = |seen: quayside_sim::observe::Observation| match difference.field.as_str() {
            "present" => 1,
            name => seen.fields.iter().find(|(field, _)| field.name() == name).unwrap().1,
        };
        (states, entity.map_or(0, field))
    });
    let first = expected_states.iter().zip(&actual_states).position(|(expected, actual)| expected != actual);
    assert_eq!(first, Some(divergence.tick.0 as usize), "{divergence}");
    assert_eq!(
        (difference.expected.as_i64(), difference.actual.as_i64()),
        (Some(expected), Some(actual)),
        "{divergence}"
    );
    assert_ne!(expected, actual);
}

/// Verifies old evidence against a changed source, which is how a changed rule looks to the verifier.
#[track_caller]
fn check(level: Level, change: impl FnOnce(&mut Source)) {
    let recorded = record(source(level, "40m", Vec::new(), &[]));
    let mut changed = recorded.clone();
    change(&mut changed.source);
    let report = verify(&changed);
    assert_eq!(report.verdict, Verdict::Diverged, "{report}");
    assert_exact(&report.divergence.unwrap(), [&recorded.source, &changed.source]);
}

fn change_objects(source: &mut Source, change: impl Fn(&mut Kind)) {
    source.level.objects.iter_mut().for_each(|(_, object)| change(&mut Arc::make_mut(object).kind));
}

fn slow_down(kind: &mut Kind) {
    if let Kind::Road(road) = kind {
        road.speed -= 1;
    }
}

#[test]
fn another_seed() {
    check(harbour(), |source| source.seed = 2);
}

#[test]
fn a_speed_limit_that_only_changes_motion() {
    check(roads(6), |source| change_objects(source, slow_down));
}

#[test]
fn another_random_stream() {
    check(roads(6), |source| {
        let (_, flow) = std::mem::take(&mut source.level.traffic).into_iter().next().unwrap();
        source.level.traffic.insert("renamed".into(), flow);
    });
}

#[test]
fn a_crane_that_stops_for_one_minute() {
    check(harbour(), |source| {
        let path = names(&source.level, "crane path").remove(0);
        source.commands = vec![at("7m", Command::HaltCrane(path.clone(), 0)), at("8m", Command::ResumeCrane(path, 0))];
    });
}

#[test]
fn a_change_in_the_last_tick() {
    check(roads(2), |source| source.commands.push(at("40m", pond(0))));
}

#[test]
fn a_change_that_lasts_one_tick_in_a_still_world() {
    let mut removal = quayside_sim::level::Edit::default();
    removal.remove("pond 0");
    check(roads(0), |source| source.commands = vec![at("61s", pond(0)), at("61.2s", Command::Edit(removal))]);
}

#[test]
fn diff_names_the_field_at_the_very_tick() {
    let first = source(roads(6), "10m", Vec::new(), &[]);
    let mut second = first.clone();
    change_objects(&mut second, slow_down);
    let diff = record(first.clone()).diff(&record(second.clone()), &mut |_| true).unwrap();
    let divergence = diff.divergence.unwrap();
    assert_exact(&divergence, [&first, &second]);
    assert_eq!(divergence.difference.unwrap().observed_at, divergence.tick);
    assert_eq!(diff.sources, ["level"]);
}

#[test]
fn codes_are_put_in_words() {
    let (entity, field) = ("container 9".into(), "place".into());
    let difference =
        Difference { entity, field, expected: 24.into(), actual: (-5_000_007).into(), observed_at: Tick(9) };
    assert_eq!(
        Divergence { tick: Tick(5), difference: Some(difference) }.to_string(),
        "first difference at tick 5 (1s): container 9, place: expected 24 (with crane 2), \
         actual -5000007 (area 5, stack 7); seen at tick 9"
    );
}

#[test]
fn a_longer_run_differs_just_after_the_shorter_ends() {
    let [short, long] = ["5m", "6m"].map(|length| record(source(roads(3), length, Vec::new(), &[])));
    let divergence = short.diff(&long, &mut |_| true).unwrap().divergence.unwrap();
    assert_eq!((divergence.tick, divergence.difference.unwrap().field.as_str()), (Tick::minutes(5) + Tick(1), "ticks"));
}

#[test]
fn altered_evidence_of_the_first_or_the_last_tick_is_found_there() {
    let replay = record(source(roads(6), "10m", Vec::new(), &[]));
    for (place, tick) in [(0, Tick::ZERO), (replay.evidence.fingerprints.prints.len() - 1, Tick::minutes(10))] {
        let mut altered = replay.clone();
        altered.evidence.fingerprints.prints[place][0] ^= 1;
        let report = verify(&Replay::from_bytes(&altered.to_bytes().unwrap()).unwrap());
        assert_eq!(report.verdict, Verdict::Diverged);
        assert_eq!(report.divergence, Some(Divergence { tick, difference: None }));
    }
}

#[test]
fn every_tick_that_changes_anything_has_a_fingerprint() {
    let source = source(harbour(), "1h", Vec::new(), &[]);
    let mut hashes = Vec::new();
    step_through(&source, source.length, |world| hashes.push(world.hash()));
    hashes.dedup();
    let evidence = record(source).evidence;
    assert_eq!((evidence.fingerprints.prints.len(), Some(&evidence.hash())), (hashes.len(), hashes.last()));
}
