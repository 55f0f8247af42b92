//! Seeking, branching and editing the past.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quayside_sim::observe::Metric;
use quayside_sim::replay::{Fate, Timeline, Verdict};

use super::*;

#[derive(Clone, Debug)]
enum Action {
    Seek(Tick),
    Apply(u8),
    Replace(prop::sample::Index, Tick, u8),
    Remove(prop::sample::Index),
    Switch(prop::sample::Index),
}

fn action() -> impl Strategy<Value = Action> {
    // Whole minutes are where the snapshots are, so they are where mistakes would be.
    let tick = || prop_oneof![(0..=6_u64).prop_map(Tick::minutes), (0..Tick::minutes(6).0).prop_map(Tick)];
    prop_oneof![
        4 => tick().prop_map(Action::Seek),
        3 => any::<u8>().prop_map(Action::Apply),
        2 => (any::<prop::sample::Index>(), tick(), any::<u8>()).prop_map(|(place, tick, pick)| Action::Replace(place, tick, pick)),
        1 => any::<prop::sample::Index>().prop_map(Action::Remove),
        1 => any::<prop::sample::Index>().prop_map(Action::Switch),
    ]
}

fn command(level: &Level, pick: u8) -> Command {
    let one_of = |label| {
        let names = names(level, label);
        names[usize::from(pick / 4) % names.len()].clone()
    };
    match pick % 4 {
        0 => pond(pick.into()),
        1 => fleet("extra", u32::from(pick % 5)),
        2 => Command::CloseRoad(one_of("road")),
        _ => Command::HaltCrane(one_of("crane path"), 0),
    }
}

fn act(timeline: &mut Timeline, level: &Level, action: Action) {
    let commands = timeline.commands().len();
    match action {
        Action::Seek(tick) => while !timeline.approach(tick, Tick(137)) {},
        Action::Apply(pick) => drop(timeline.apply(command(level, pick))),
        Action::Replace(..) | Action::Remove(_) if commands == 0 => {}
        Action::Replace(place, tick, pick) => {
            timeline.replace(place.index(commands), Stamped { tick, command: command(level, pick) })
        }
        Action::Remove(place) => timeline.remove(place.index(commands)),
        Action::Switch(place) => timeline.switch(place.index(timeline.branches().len())),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn wherever_the_cursor_is_the_world_equals_a_run_from_zero(actions in prop::collection::vec(action(), 24)) {
        let level = harbour();
        let mut timeline = Timeline::new(level.clone(), 3);
        for action in actions {
            act(&mut timeline, &level, action);
            let (sought, straight) = (timeline.world(), step_through(&timeline.source(), timeline.tick(), |_| {}));
            prop_assert_eq!((sought.observe(), sought.metrics()), (straight.observe(), straight.metrics()));
        }
    }
}

#[test]
fn acting_in_the_past_keeps_both_branches_and_saves_only_the_new_one() {
    let mut timeline = Timeline::new(roads(3), 1);
    timeline.seek(Tick::minutes(4));
    timeline.apply(pond(0)).unwrap();
    timeline.seek(Tick::minutes(6));
    let abandoned = timeline.world().hash();
    timeline.seek(Tick::minutes(2));
    assert!(timeline.design().objects.contains_key("pond 0"), "rewinding loses no design work");

    timeline.apply(fleet("more", 2)).unwrap();
    timeline.seek(Tick::minutes(5));
    let replay = record(timeline.source());
    assert_eq!(replay.source.commands, [at("2m", fleet("more", 2))]);
    assert_eq!((verify(&replay).verdict, replay.evidence.hash()), (Verdict::Match, timeline.world().hash()));

    timeline.switch(0);
    timeline.seek(timeline.end());
    assert_eq!((timeline.branches().len(), timeline.world().hash()), (2, abandoned));
}

/// A snapshot shares the network, and its caches, with futures that were abandoned. A new world has met none of them.
#[test]
fn a_restored_snapshot_goes_on_like_a_world_with_cold_caches() {
    let level = harbour();
    let mut timeline = Timeline::new(level.clone(), 1);
    for (minutes, junction) in (20..).step_by(5).zip(names(&level, "junction").iter().take(3)) {
        timeline.seek(Tick::minutes(minutes));
        let mut removal = Edit::default();
        removal.remove(junction.clone());
        timeline.apply(Command::Edit(removal)).ok();
    }
    assert!(!timeline.commands().is_empty());
    timeline.seek(Tick::hours(1));
    timeline.seek(Tick::minutes(10));
    timeline.apply(fleet("extra", 3)).unwrap();
    step_through(&timeline.source(), Tick::minutes(40), |cold| {
        if cold.tick() >= Tick::minutes(10) {
            timeline.seek(cold.tick());
            assert_eq!(timeline.world().hash(), cold.hash(), "at {}", cold.tick());
        }
    });
}

#[test]
fn a_refused_command_is_not_recorded_and_starts_no_branch() {
    let mut timeline = Timeline::open(source(roads(1), "5m", Vec::new(), &[]));
    assert!(timeline.apply(Command::CloseRoad("no such road".into())).is_err());
    assert_eq!((timeline.commands().len(), timeline.branches().len()), (0, 1));
}

#[test]
fn changing_the_past_recomputes_fates_and_curves() {
    let mut timeline = Timeline::open(source(roads(0), "5m", vec![at("1m", fleet("some", 3)), at("2m", pond(0))], &[]));
    let busiest = |timeline: &Timeline| {
        timeline.series().points(Metric::TrucksOnRoad).iter().map(|point| point.1).fold(0.0, f64::max)
    };
    timeline.seek(timeline.end());
    assert_eq!((timeline.fate(1), busiest(&timeline)), (&Fate::Applied, 3.0));

    timeline.replace(0, at("1m", Command::CloseRoad("no such road".into())));
    assert_eq!(timeline.fate(1), &Fate::Pending);
    timeline.seek(timeline.end());
    assert!(matches!(timeline.fate(0), Fate::Refused(_)) && busiest(&timeline) == 0.0);
}

#[test]
fn snapshots_stay_few_and_any_seek_is_short() {
    let mut timeline = Timeline::new(roads(0), 1);
    timeline.seek(Tick::days(20));
    assert!(timeline.approach(Tick::days(13) + Tick(7), Tick(timeline.end().0 / 32)));
    for number in 0..10 {
        timeline.seek(timeline.tick() - Tick(1));
        timeline.apply(pond(number)).unwrap();
    }
    assert_eq!(timeline.branches().len(), 11);
    assert!(timeline.snapshot_count() <= 2 * 64, "{} snapshots", timeline.snapshot_count());
}
