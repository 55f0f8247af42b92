//! `new`, `check`, `run` and `compare`.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

fn rows(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split(',').collect()).collect()
}

#[test]
fn the_hash_follows_the_seed_and_not_the_order_of_lines() {
    let sandbox = Sandbox::with_harbour();
    let text = sandbox.read("harbour.json");
    let hash = |line: &str| sandbox.json(0, &format!("run {line} --for 1h"))["hash"].clone();
    let first = hash("harbour.json --seed 7");
    for options in ["", "--audit", "--record a.replay", "--trace t.csv --moves m.csv", "--metrics m.csv"] {
        let mut lines: Vec<_> = text.lines().collect();
        for entries in
            lines.chunk_by_mut(|a, b| [a, b].iter().all(|line| line.starts_with("    ") && line.ends_with(',')))
        {
            entries.sort_by_key(|line| BuildHasherDefault::<DefaultHasher>::new().hash_one((line, options)));
        }
        assert_ne!(lines.join("\n"), text.trim_end());
        sandbox.write("shuffled.json", lines.join("\n"));
        assert_eq!(hash(&format!("shuffled.json --seed 7 {options}")), first);
    }
    assert_ne!(hash("harbour.json --seed 8"), first);
}

#[test]
fn an_endless_level_runs_for_a_day_and_reports_the_fixed_keys() {
    let report = Sandbox::with_harbour().json(0, "run harbour.json");
    let count = |group: &str, key: &str| report[group][key].as_u64().unwrap();
    assert_eq!((&report["ticks"], &report["deadlock"]), (&json!(432_000), &Value::Null));
    assert_eq!(report["hash"].as_str().unwrap().len(), 16);
    assert_eq!(count("containers", "arrived"), count("containers", "delivered") + count("containers", "in_port"));
    assert!(["ship", "train", "outside_truck"].iter().all(|kind| count("visits", kind) > 0));
    assert!(count("road", "trips_started") >= count("road", "trips_finished") && count("road", "vehicle_seconds") > 0);
    assert!(report["road"]["vehicle_km"].as_f64().unwrap() > 0.0);
    assert!(report["bottleneck"]["resource"].is_string() && count("bottleneck", "percent") > 0);
}

#[test]
fn a_level_with_an_end_runs_until_it_is_done() {
    let sandbox = Sandbox::with_roads();
    sandbox.edit_json("roads.json", |level| level["traffic"] = json!({"rush": {"load": {"fleet": 4}, "until": "10m"}}));
    let report = sandbox.json(0, "run roads.json --record a.replay");
    assert!((3000..6000).contains(&report["ticks"].as_u64().unwrap()), "{report}");
    assert_eq!(report["road"]["trips_started"], report["road"]["trips_finished"]);
    assert_eq!(sandbox.json(0, "verify a.replay")["replays"][0]["ticks_checked"], report["ticks"]);
}

#[test]
fn endless_traffic_does_not_outlast_a_timetable() {
    let sandbox = Sandbox::with_harbour();
    sandbox.edit_json("harbour.json", |level| {
        level["timetable"] = json!({"once": {"mode": "rail", "destination": "Prague", "first": "1h"}});
        level["traffic"] = json!({"passers": {"load": {"fleet": 2}, "outside": true}});
    });
    let report = sandbox.json(0, "run harbour.json");
    assert!(report["visits"]["train"] == 1 && report["ticks"].as_u64() < Some(12 * 18_000), "{report}");
}

#[test]
fn the_logs_have_their_columns_and_agree_with_the_report() {
    let sandbox = Sandbox::with_harbour();
    let report =
        sandbox.json(0, "run harbour.json --for 40m10s --metrics metrics.csv --moves moves.csv --trace trace.csv");
    let [metrics, moves, trace] = ["metrics.csv", "moves.csv", "trace.csv"].map(|name| sandbox.read(name));
    let [metrics, moves, trace] = [&metrics, &moves, &trace].map(|text| rows(text));

    assert_eq!((&metrics[0][..2], metrics.len()), (&["seconds", "arrived"][..], 1 + 41 + 1));
    assert_eq!(metrics[42][..2], ["2410", &report["containers"]["arrived"].to_string()]);

    assert_eq!(moves[0].join(","), "tick,container,crane,from_kind,from,to_kind,to");
    assert!(moves.len() > 10 && moves[1..].iter().all(|row| row[3] == "area" || row[5] == "area"));

    assert_eq!(trace[0].join(","), "tick,vehicle,car,kind,front_x,front_y,back_x,back_y,speed");
    assert!(trace[1..].iter().all(|row| row.len() == 9 && row[0].parse::<u64>().unwrap() % 5 == 0));
    let kinds: BTreeSet<_> = trace[1..].iter().map(|row| row[3]).collect();
    assert_eq!(kinds, ["crane", "outside_truck", "ship", "train", "truck"].into());
}

#[test]
fn a_name_like_a_formula_stays_text() {
    let sandbox = Sandbox::with_harbour();
    sandbox.edit_json("harbour.json", |level| {
        let rename = |(name, object): (&String, &Value)| {
            (if object["kind"] == "holding_area" { format!("=1+{name}") } else { name.clone() }, object.clone())
        };
        level["objects"] = level["objects"].as_object().unwrap().iter().map(rename).collect();
    });
    let moves = sandbox.run("run harbour.json --for 10m --moves moves.csv") + &sandbox.read("moves.csv");
    assert!(moves.contains("'=1+") && moves.matches("'=1+").count() == moves.matches("=1+").count(), "{moves}");
}

#[test]
fn a_failed_expectation_exits_with_1_and_is_still_recorded() {
    let sandbox = Sandbox::with_roads();
    let printed = sandbox.exits(1, "run roads.json --for 5m --expect 'trips_finished >= 900' --record a.replay");
    assert_has(&printed.out, "`trips_finished >= 900` fails");
    assert_eq!(sandbox.json(1, "verify a.replay")["replays"][0]["verdict"], "expectation_failed");
    assert_has(&sandbox.exits(2, "run roads.json --for 5m --expect 'flow > 0 by 1h'").err, "too early");
    assert_has(&sandbox.exits(2, "run roads.json --expect 'flw > 0'").err, "there is no metric `flw`");
}

#[test]
fn check_places_each_problem_and_fails_on_errors() {
    let sandbox = Sandbox::with_harbour();
    assert_has(&sandbox.run("check harbour.json"), "no problems");
    sandbox.edit_json("harbour.json", |level| {
        let road = level["objects"].as_object().unwrap().values().find(|object| object["kind"] == "road").cloned();
        level["objects"]["twin"] = road.unwrap();
    });
    let problem = &sandbox.json(1, "check harbour.json")["problems"][0];
    assert!(
        problem["place"]["x"].is_i64() && problem["names"].as_array().unwrap().contains(&json!("twin")),
        "{problem}"
    );
    assert_has(&sandbox.exits(0, "run harbour.json --for 1m").err, "quayside check");
}

#[test]
fn compare_pairs_the_seeds() {
    let sandbox = Sandbox::with_roads();
    sandbox.run("new grid --size 2 --trucks 12 -o =busy.json");
    let line = "compare roads.json roads.json =busy.json --seeds 4 --for 10m --csv table.csv --plot chart.png";
    let trips = &sandbox.json(0, line)["metrics"]["trips_finished"];
    let run =
        |seed| sandbox.json(0, &format!("run roads.json --for 10m --seed {seed}"))["road"]["trips_finished"].as_f64();
    assert_eq!(trips["means"][0]["mean"].as_f64(), (1..=4).map(run).sum::<Option<f64>>().map(|sum| sum / 4.0));
    assert!(trips["means"][0]["low"].as_f64() < trips["means"][0]["high"].as_f64());
    assert_eq!(trips["differences"][0], json!({"mean": 0.0, "low": 0.0, "high": 0.0, "seeds": 4}));
    assert!(trips["differences"][1]["low"].as_f64().unwrap() > 0.0);
    assert_has(&sandbox.read("table.csv"), "\ntrips_finished,'=busy.json,");
    assert!(sandbox.bytes("chart.png").starts_with(b"\x89PNG"));
}

#[test]
fn the_schema_is_json() {
    assert!(Sandbox::new().json(0, "schema")["properties"]["objects"].is_object());
}
