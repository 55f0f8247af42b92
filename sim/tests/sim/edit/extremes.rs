//! Levels at the very limits open, list their problems, run and can be edited.

use std::sync::Arc;

use quayside_sim::level::{Flow, Load};
use quayside_sim::limits;
use quayside_sim::templates::Template;
use quayside_sim::units::Tick;
use quayside_sim::world::World;
use serde_json::{Value, json};

use super::*;

const LARGEST_AND_SMALLEST: [&str; 22] = [
    r#""water", "length": 2000000, "width": 2000000"#,
    r#""road", "shape": {"straight": 10000}, "lanes": "BBBBBBBBBBBBBBBBFFFFFFFFFFFFFFFF", "speed": 130"#,
    r#""road", "shape": {"straight": 1}, "lanes": "f", "speed": 1"#,
    r#""road", "shape": {"arc": {"turn": "left", "radius": 500}}, "lanes": "B|F", "speed": 1"#,
    r#""road", "shape": {"s_bend": {"length": 500, "shift": -500}}, "lanes": "BF", "speed": 130"#,
    r#""junction", "length": 128, "width": 1"#,
    r#""depot", "lanes": "B""#,
    r#""loading_area", "length": 10000, "lanes": "B", "side": "left", "speed": 1"#,
    r#""level_crossing", "lanes": "|F|", "speed": 130"#,
    r#""rail", "shape": {"s_bend": {"length": 500, "shift": 1}}"#,
    r#""switch", "branch": {"arc": {"turn": "right", "radius": 500}}"#,
    r#""station", "length": 1, "terminus": true"#,
    r#""channel", "shape": {"arc": {"turn": "right", "radius": 500}}"#,
    r#""fork", "branch": {"s_bend": {"length": 500, "shift": 500}}"#,
    r#""dock", "length": 10000, "side": "left""#,
    r#""dock", "length": 1, "side": "right""#,
    r#""crane_path", "length": 10000, "cranes": 2000, "reach_left": 100, "reach_right": 100"#,
    r#""crane_path", "length": 4, "cranes": 1, "reach_left": 0, "reach_right": 0"#,
    r#""holding_area", "bays": 500, "rows": 100, "height": 12"#,
    r#""holding_area", "bays": 1, "rows": 1, "height": 1, "stock": [{"to": "=1+1", "long": 1}]"#,
    r#""portal", "mode": "water""#,
    r#""portal", "mode": "road", "lanes": "highway:F""#,
];

fn level_of(objects: impl IntoIterator<Item = Object>) -> Level {
    let named = objects.into_iter().enumerate().map(|(index, object)| (index.to_string(), Arc::new(object)));
    let traffic = [("trips", Flow::new(Load::Fleet(3)))].into_iter().collect();
    Level::from_text(&Level { objects: named.collect(), traffic, ..Level::default() }.to_text()).unwrap()
}

#[track_caller]
fn run(level: &Level) {
    let mut world = World::new(level.clone(), 1);
    world.run_until(Tick::minutes(5));
    world.audit().unwrap();
}

#[test]
fn each_kind_may_stand_in_any_corner_of_the_map() {
    let edge = limits::COORDINATE;
    let corners = [(-edge, -edge), (edge, -edge), (edge, edge), (-edge, edge)];
    for text in LARGEST_AND_SMALLEST {
        let outwards =
            corners.into_iter().zip(Heading::ALL).map(|(at, heading)| Object { heading, ..object(text, at) });
        let mut map = Map::of(level_of(outwards));
        run(&map.level);
        map.problems();
        let names: Vec<Name> = map.level.objects.keys().cloned().collect();
        map.try_apply(edit::erase(map.site(), &names)).unwrap();
        assert_eq!(map.network.bounds(), None);
    }
}

#[test]
fn a_timetable_may_ask_for_nothing_or_for_everything() {
    let harbour = "harbour".parse::<Template>().unwrap().build(Default::default()).unwrap().to_text();
    let most = u32::MAX;
    for extreme in [
        json!({"brings": 0, "takes": 0, "stay": "0s", "until": "0s"}),
        json!({"takes": most, "dwell": "3660d", "stay": "3660d", "mix": {"a": most, "b": most, "c": 0}}),
        json!({"first": "3660d", "arrivals": {"jittered": {"every": "3660d", "jitter": "3660d"}}}),
        json!({"first": "0s", "arrivals": {"poisson": "1m"}, "starts_at_stop": true, "stops": ["sea", "sea"]}),
        json!({"first": "0s", "arrivals": {"every": "1m"}, "wagons": 200, "class": "deep_sea", "short_percent": 100}),
    ] {
        let mut level: Value = harbour.parse().unwrap();
        for service in level["timetable"].as_object_mut().unwrap().values_mut() {
            service.as_object_mut().unwrap().extend(extreme.as_object().unwrap().clone());
        }
        run(&Level::from_text(&level.to_string()).unwrap());
    }
}

#[test]
fn a_heap_of_objects_on_one_spot_opens_with_a_short_list_of_problems() {
    let junction = r#""junction", "length": 6, "width": 6"#;
    let level = level_of((0..5_000).map(|index| object([junction, DEPOT][index % 2], (0, 0))));
    run(&level);
    assert!((100..300).contains(&Map::of(level).problems().len()));
}

#[test]
fn a_junction_with_too_many_roads_says_so() {
    let depots = (0..30).map(|row| object(DEPOT, (-7, 4 * row + 1)));
    let level = level_of(depots.chain([object(r#""junction", "length": 9, "width": 128"#, (0, 0))]));
    run(&level);
    assert!(Map::of(level).problems()[0].contains("has more than 16 roads"));
}

#[test]
fn an_edit_may_not_take_a_level_past_a_total() {
    let yard = |row: i32| object(r#""holding_area", "bays": 500, "rows": 100, "height": 1"#, (0, 100 * row));
    let mut map = Map::of(level_of((0..40).map(yard)));
    let refusal = map.try_apply(edit::place(map.site(), None, yard(40))).unwrap_err();
    assert_eq!(refusal.reason, "a level has at most 2000000 places for stacks, and this one would have 2050000");
    map.erase((0, 0)).make(|site| edit::place(site, None, yard(40)));
}
