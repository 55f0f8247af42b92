//! Each problem, made by breaking a port that has none.

use std::sync::Arc;

use quayside_sim::edit::Clip;
use quayside_sim::lanes::Hand;
use quayside_sim::level::{Flow, Load, Service};
use quayside_sim::templates::Blueprint;

use super::*;

fn port() -> Map {
    let terminal = Clip(Blueprint::RailTerminal.level(Hand::Right)).shifted(0, 50);
    Map::of(Blueprint::Berth.level(Hand::Right)).make(|site| terminal.paste(site).0).street((74, 22), (74, 72))
}

#[track_caller]
fn check(damage: impl FnOnce(&mut Level), expected: &str) {
    let mut level = port().level;
    damage(&mut level);
    let found = Map::of(level).problems();
    assert!(found.iter().any(|problem| problem == expected), "{found:#?}");
}

fn removing(name: &str) -> impl FnOnce(&mut Level) {
    move |level| drop(level.objects.remove(name).unwrap())
}

fn changing(name: &str, change: impl FnOnce(&mut Object)) -> impl FnOnce(&mut Level) {
    move |level| change(Arc::make_mut(level.objects.get_mut(name).unwrap()))
}

fn timetabling(name: &str, change: impl FnOnce(&mut Service)) -> impl FnOnce(&mut Level) {
    move |level| change(Arc::make_mut(level.timetable.get_mut(name).unwrap()))
}

#[test]
fn two_blueprints_and_a_road_have_no_problems() {
    assert_eq!(port().problems(), [""; 0]);
}

#[test]
fn a_bad_merge_opens_with_located_problems() {
    let mut level = port().level;
    level.objects.insert("theirs".into(), Arc::new(object(DEPOT, (20, 4))));
    let merged = Map::of(Level::from_text(&level.to_text()).unwrap());
    let found = problems(&merged.level, &merged.network);
    let overlap = found.iter().find(|problem| problem.message == r#""quay stacks" overlaps "theirs""#).unwrap();
    assert_eq!(overlap.place.unwrap().min, Cell::new(20, 3));
}

#[test]
fn problems_of_layout() {
    check(removing("sea"), r#"error: "dock" needs water, but lies on land"#);
    check(changing("quay stacks", |it| it.at.y = -40), r#"warning: "quay stacks" is reached by no crane"#);
    check(changing("quay stacks", |it| it.at.y = -35), r#"error: "quay stacks" needs land, but lies on "sea""#);
    check(removing("main line"), r#"warning: "rail -16,50" has a loose end"#);
    let reversed = |depot: &mut Object| depot.kind = kind(r#""depot", "lanes": "FB""#);
    check(changing("quay depot", reversed), r#"error: "quay depot" has lanes that don't match those of "road -8,22""#);
}

#[test]
fn problems_of_junctions() {
    let street = object(r#""road", "shape": {"straight": 9}, "lanes": "BF", "speed": 25"#, (-9, 0));
    let side_street = Object { at: Cell::new(1, -9), heading: Heading::South, ..street.clone() };
    let junction = object(r#""junction", "length": 2, "width": 2, "arrows": {"east": ["L"]}"#, (0, 0));
    let objects = [("a", street), ("b", side_street), ("j", junction)].map(|(name, object)| (name, Arc::new(object)));
    let found = Map::of(Level { objects: objects.into_iter().collect(), ..Level::default() }).problems().join("\n");
    assert!(
        found.contains(r#"warning: "j" is too tight"#) && found.contains(r#"error: "j" has a setting that is ignored"#),
        "{found}"
    );
}

#[test]
fn problems_of_stops() {
    check(removing("main line"), r#"error: "station" is unreachable: no train can get to it and away again"#);
    check(removing("quay cranes"), r#"error: "dock" is reached by no crane"#);
    check(removing("quay stacks"), r#"error: "dock" has no crane that also reaches a holding area"#);
    check(timetabling("train", |it| it.wagons = Some(20)), r#"error: "station" is too short for "train""#);
}

#[test]
fn problems_of_the_timetable() {
    check(|level| level.timetable.clear(), r#"warning: "dock" has no ship to serve"#);
    check(removing("dock"), r#"error: "ship" has no dock to call at"#);
    check(timetabling("ship", |it| it.stops = vec!["dok".into()]), r#"error: "ship" names "dok", which is no dock"#);
    check(removing("rail loading"), r#"error: "ship" has containers for "inland" with no way to their visitor"#);
    let to_mars = timetabling("ship", |it| it.mix = [("Mars".into(), 1)].into());
    check(to_mars, r#"warning: "ship" has containers for "Mars", where no visitor goes"#);
    let outside = Flow { outside: true, ..Flow::new(Load::Fleet(1)) };
    check(
        |level| level.traffic = [("trips", outside)].into_iter().collect(),
        r#"error: "trips" has no route for its trips"#,
    );
}

#[test]
fn a_flow_between_all_depots_needs_a_road_from_one_to_another() {
    let lacks_a_route = |map: Map| {
        let traffic = [("trips", Flow::new(Load::Fleet(1)))].into_iter().collect();
        Map::of(Level { traffic, ..map.level }).problems().iter().any(|it| it.ends_with("has no route for its trips"))
    };
    let berth = || Map::of(Blueprint::Berth.level(Hand::Right));
    let terminal = Clip(Blueprint::RailTerminal.level(Hand::Right)).shifted(0, 50);
    assert!(lacks_a_route(berth().make(|site| terminal.paste(site).0)));
    assert!(!lacks_a_route(port()));
    // With one depot, trips go round and back to it.
    assert!(!lacks_a_route(berth()));
    assert!(lacks_a_route(map().drop(DEPOT, (0, 0))));
}
