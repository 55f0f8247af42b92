//! Levels as files: merged in git, past the limits, and as the manual describes them.

use std::path::Path;
use std::process::Command;

use quayside_sim::edit::{self, Drag, Line, Site};
use quayside_sim::geom::Point;
use quayside_sim::lanes::CrossSection;
use quayside_sim::level::Level;
use quayside_sim::network::Network;

use crate::sandbox::{Sandbox, assert_has};

fn doc(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(name)).unwrap()
}

#[test]
fn the_published_schema_is_current() {
    assert!(Sandbox::new().run("schema") == doc("port.schema.json"), "run `quayside schema > docs/port.schema.json`");
}

#[test]
fn the_manual_has_a_level_that_runs_and_names_every_key() {
    let (sandbox, manual) = (Sandbox::new(), doc("level-format.md"));
    let example = manual.split("```").nth(1).and_then(|block| block.strip_prefix("json\n")).unwrap();
    assert_eq!(Level::from_text(example).unwrap().to_text(), example);
    sandbox.write("a.json", example);
    assert!(sandbox.json(0, "run a.json --for 10m")["road"]["trips_finished"].as_u64() > Some(0));

    let mut open = vec![sandbox.json(0, "schema")];
    while let Some(node) = open.pop() {
        for key in node["properties"].as_object().into_iter().flat_map(|keys| keys.keys()) {
            assert!(
                manual.contains(&format!("`{key}`")) || manual.contains(&format!("\"{key}\"")),
                "`{key}` is missing"
            );
        }
        open.extend(node.as_object().into_iter().flat_map(|keys| keys.values().cloned()));
        open.extend(node.as_array().into_iter().flatten().cloned());
    }
}

#[test]
fn streets_drawn_in_different_places_on_two_branches_merge() {
    let sandbox = Sandbox::new();
    sandbox.run("new grid -o base.json");
    let with_street = |mut level: Level, x: f64| {
        let (network, line) = (Network::new(&level), Line::road(CrossSection::two_way(), 25));
        let drag = Drag::new(Point::new(x, 122.0), Point::new(x, 156.0));
        let street = edit::drag(Site { level: &level, network: &network }, &line, drag);
        level.apply(edit::plan(&level, &network, street).unwrap().edit());
        level
    };
    let base = Level::from_text(&sandbox.read("base.json")).unwrap();
    sandbox.write("ours.json", with_street(base.clone(), 20.0).to_text());
    sandbox.write("theirs.json", with_street(base.clone(), 187.0).to_text());
    let mut git = Command::new("git");
    git.args(["merge-file", "ours.json", "base.json", "theirs.json"]).current_dir(sandbox.path("."));
    assert!(git.status().unwrap().success(), "{}", sandbox.read("ours.json"));
    assert_eq!(sandbox.read("ours.json"), with_street(with_street(base, 20.0), 187.0).to_text());
}

/// A level with so many objects of one kind, each on a row of its own.
fn rows_of(count: i32, kind: &str) -> String {
    let object = |row| format!(r#""{row}": {{"kind": {kind}, "at": [0, {}], "heading": "east"}}"#, row * 110 % 900_000);
    format!(r#"{{"format": 1, "objects": {{{}}}}}"#, (0..count).map(object).collect::<Vec<_>>().join(",\n"))
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_past_the_limits_is_refused_within_a_little_memory_and_time() {
    let wide_road = format!(r#""road", "shape": {{"straight": 10000}}, "lanes": "{}", "speed": 9"#, "F".repeat(32));
    let yard = r#""holding_area", "bays": 500, "rows": 100, "height": 12"#;
    let cranes = r#""crane_path", "length": 10000, "cranes": 2000, "reach_left": 0, "reach_right": 0"#;
    let cases = [
        (rows_of(2_000, &wide_road), "at most 5000000 paths"),
        (rows_of(2_000, yard), "at most 2000000 places for stacks"),
        (rows_of(30, &format!(r#"{yard}, "stock": [{{"to": "x", "long": 99999}}]"#)), "containers of starting stock"),
        (rows_of(2_000, cranes), "at most 20000 cranes"),
        (rows_of(1, &format!(r#""depot", "lanes": [{}0]"#, "0,".repeat(5_000_000))), "an entry is at most 8 MiB"),
        (rows_of(1, &format!(r#""depot", "lanes": {}{}"#, "[".repeat(99_999), "]".repeat(99_999))), "recursion limit"),
        (rows_of(1, &format!(r#""depot", "{}": 0"#, "x".repeat(5_000_000))), "unknown field"),
        (format!(r#"{{"format": 1, "objects": {{{}"":0}}}}"#, r#""":0,"#.repeat(1_100_000)), "more than 1000000"),
    ];
    let sandbox = Sandbox::new();
    for (text, cause) in cases {
        sandbox.write("a.json", text);
        let mut capped = Command::new("sh");
        capped.args(["-c", r#"ulimit -d 200000; ulimit -t 10; exec "$0" check a.json"#]);
        let output = capped.arg(sandbox.command("").get_program()).current_dir(sandbox.path(".")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_has(&message, cause);
        assert!(output.status.code() == Some(2) && message.len() < 1_000, "{cause}");
    }
}
