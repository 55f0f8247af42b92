//! Expectations, refused commands, and which verdict wins.

use quayside_sim::replay::{Expectation, ReplayError, Scrutiny, Verdict, Watch};

use super::*;

fn verdict(expectations: &[&str]) -> Verdict {
    verify(&record(source(roads(0), "10m", vec![at("5m", fleet("late", 3))], expectations))).verdict
}

#[test]
fn a_recording_matches_and_every_tick_is_checked() {
    let replay = record(source(harbour(), "1h", vec![at("0s", pond(0)), at("1h", pond(1))], &[]));
    let report = verify(&replay);
    assert_eq!((report.verdict, report.ticks_checked.0), (Verdict::Match, 18_000), "{report}");
    assert!(report.renewed == replay);
}

#[test]
fn watching_changes_nothing() {
    let source = source(harbour(), "50m", vec![at("77s", pond(0))], &[]);
    let closely = Watch { record: true, audit: Some(Tick(77)), moves: true };
    let [plain, watched] = [Watch::default(), closely].map(|watch| source.clone().run(watch, &mut |_| true).unwrap().0);
    assert_eq!((plain.hash, plain.metrics), (watched.hash, watched.metrics));
}

#[test]
fn an_expectation_is_judged_at_its_time() {
    assert_eq!(verdict(&["trips_started == 0 by 4m", "trips_started >= 3"]), Verdict::Match);
    assert_eq!(verdict(&["trips_started >= 3 by 4m"]), Verdict::ExpectationFailed);
}

#[test]
fn an_average_of_nothing_meets_no_expectation() {
    assert_eq!(verdict(&["travel_time <= 1h by 4m"]), Verdict::ExpectationFailed);
    assert_eq!(verdict(&["travel_time <= 1h"]), Verdict::Match);
}

#[test]
fn nothing_may_fall_after_the_end() {
    for late in
        [source(roads(0), "1m", vec![at("2m", pond(0))], &[]), source(roads(0), "1m", Vec::new(), &["flow > 0 by 2m"])]
    {
        assert!(Replay::record(late, &mut |_| true).unwrap_err().to_string().starts_with("the run ends at 1m"));
    }
}

#[test]
fn expectations_read_back_as_they_are_written() {
    for text in ["delivered >= 100", "ship_wait <= 2h by 1d", "yard_fill < 80.5%", "delay != 0.03", "flow == -1 by 0s"]
    {
        assert_eq!(text.parse::<Expectation>().unwrap().to_string(), text);
    }
    for (loose, plain) in
        [("ship_wait<=7200", "ship_wait <= 2h"), ("Flow ≥ 1 BY 1H", "flow >= 1 by 1h"), ("missed = 0", "missed == 0")]
    {
        assert_eq!(loose.parse::<Expectation>().unwrap().to_string(), plain);
    }
    for text in ["delivered", "delivred > 1", "delivered > 2h", "delivered > nan", "delivered > 1 by", "delivered => 1"]
    {
        assert!(text.parse::<Expectation>().is_err(), "{text}");
    }
}

#[test]
fn a_command_fails_only_if_it_was_applied_when_recorded() {
    let level = roads(2);
    let road = names(&level, "road").remove(0);
    let commands =
        vec![at("1m", Command::CloseRoad("no such road".into())), at("2m", Command::CloseRoad(road.clone()))];
    let replay = record(source(level.clone(), "3m", commands, &["trips_started > 1000"]));
    assert_eq!(verify(&replay).verdict, Verdict::ExpectationFailed);

    let mut edited = level;
    edited.objects.remove(&road);
    let report = replay.verify_with(&Scrutiny { level: Some(edited), audit: None }, &mut |_| true).unwrap();
    assert_eq!(report.verdict, Verdict::CommandRefused);
    assert_eq!(report.outcome.refused.iter().map(|refused| refused.index).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_failed_expectation_outranks_a_divergence_and_both_are_told() {
    let mut replay = record(source(roads(4), "5m", Vec::new(), &["trips_started >= 4"]));
    replay.source.level.traffic.clear();
    let report = verify(&replay);
    assert_eq!(report.verdict, Verdict::ExpectationFailed);
    let has_fallen = |line: &String| line.starts_with("trips_started") && line.contains("-100 %");
    assert!(report.divergence.is_some() && report.findings().iter().any(has_fallen), "{report}");
}

#[test]
fn long_work_can_be_cancelled() {
    let replay = record(source(roads(2), "10m", Vec::new(), &[]));
    assert_eq!(replay.verify(&mut |done| done < 0.5).unwrap_err(), ReplayError::Cancelled);
}
