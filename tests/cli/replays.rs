//! `verify`, `accept`, `rebase`, `diff`, `show`, `pack`, `shrink` and `plot`.

use quayside_sim::replay::Replay;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has};

/// Ten minutes on a few roads, as `good.replay`.
fn recorded() -> Sandbox {
    let sandbox = Sandbox::with_roads();
    sandbox.run("run roads.json --for 10m --expect 'trips_finished >= 5' --record good.replay");
    sandbox
}

/// Saves a changed copy of `good.replay`, with a valid checksum.
fn alter(sandbox: &Sandbox, name: &str, change: impl FnOnce(&mut Replay)) {
    let mut replay = Replay::from_bytes(&sandbox.bytes("good.replay")).unwrap();
    change(&mut replay);
    sandbox.write(name, replay.to_bytes().unwrap());
}

fn field_of_each(report: &Value, key: &str) -> Vec<String> {
    report["replays"].as_array().unwrap().iter().map(|replay| replay[key].as_str().unwrap().into()).collect()
}

#[test]
fn a_recording_verifies_in_another_process() {
    let replay = &recorded().json(0, "verify good.replay")["replays"][0];
    let fixed = ["path", "verdict", "ticks_checked", "divergence"].map(|key| replay.get(key).cloned().unwrap());
    assert_eq!(fixed, [json!("good.replay"), json!("match"), json!(3000), Value::Null]);
}

#[test]
fn damaged_and_missing_files_are_unreadable_and_hide_no_other_verdict() {
    let sandbox = recorded();
    let mut bytes = sandbox.bytes("good.replay");
    sandbox.write("cut.replay", &bytes[..bytes.len() - 1]);
    bytes[1000] ^= 1;
    sandbox.write("flipped.replay", bytes);
    let line = "verify cut.replay flipped.replay good.replay missing.replay roads.json";
    assert_eq!(
        field_of_each(&sandbox.json(2, line), "verdict"),
        ["unreadable", "unreadable", "match", "unreadable", "unreadable"]
    );
    assert_has(&sandbox.exits(2, line).out, "flipped.replay: unreadable\n  this replay is damaged");
}

#[test]
fn altered_evidence_of_the_first_and_last_tick_diverges_there() {
    let sandbox = recorded();
    alter(&sandbox, "first.replay", |replay| replay.evidence.fingerprints.prints[0][1] ^= 1);
    alter(&sandbox, "last.replay", |replay| replay.evidence.fingerprints.prints.last_mut().unwrap()[1] ^= 1);
    let report = sandbox.json(1, "verify first.replay last.replay");
    assert_eq!([0, 1].map(|place| report["replays"][place]["divergence"]["tick"].clone()), [0, 3000]);
}

#[test]
fn a_suite_that_would_check_nothing_fails() {
    let sandbox = recorded();
    sandbox.write("empty/notes.txt", "");
    for line in ["verify empty", "verify good.replay empty", "accept empty"] {
        assert_has(&sandbox.exits(2, line).err, "empty: there are no .replay files");
    }
    assert_has(&sandbox.exits(2, "verify good.replay --shard 2/2").err, "shard 2/2 is empty");
    sandbox.exits(2, "verify good.replay --shard 0/2");
}

#[test]
fn shards_cover_a_suite_once() {
    let sandbox = recorded();
    for name in ["a", "b", "deep/c", "deep/d", "e"] {
        sandbox.write(&format!("suite/{name}.replay"), sandbox.bytes("good.replay"));
    }
    let paths = |options: &str| field_of_each(&sandbox.json(0, &format!("verify suite {options}")), "path");
    let mut sharded = [paths("--shard 1/2"), paths("--shard 2/2 --jobs 1")].concat();
    sharded.sort();
    assert_eq!((sharded.len(), sharded), (5, paths("--jobs 3")));
}

#[test]
#[cfg(unix)]
fn junit_has_a_case_for_each_replay_and_keeps_names_as_text() {
    let sandbox = recorded();
    alter(&sandbox, "<a&b>\u{1}.replay", |replay| replay.source.seed += 1);
    sandbox.write("broken.replay", "");
    sandbox.exits(2, "verify . --junit report.xml");
    let xml = sandbox.read("report.xml");
    assert_has(&xml, r#"<testsuite name="replays" tests="3" failures="1" errors="1""#);
    assert_has(&xml, "name=\"./&lt;a&amp;b&gt;\u{fffd}.replay\"");
    assert_has(&xml, r#"<failure type="diverged" message="diverged: first difference at tick"#);
}

#[test]
fn accept_renews_the_evidence_and_leaves_the_source() {
    let sandbox = recorded();
    alter(&sandbox, "stale.replay", |replay| replay.source.seed += 1);
    let source = sandbox.run("show stale.replay");
    assert_has(&sandbox.exits(1, "verify stale.replay").out, "quayside accept");
    assert_has(&sandbox.run("accept stale.replay good.replay"), "1 renewed, 1 unchanged, 0 refused");
    sandbox.run("verify stale.replay");
    assert_eq!(sandbox.run("show stale.replay"), source);
}

#[test]
fn accept_refuses_any_other_verdict() {
    let sandbox = recorded();
    alter(&sandbox, "failing.replay", |replay| replay.source.level.traffic.clear());
    sandbox.write("broken.replay", "no replay");
    for name in ["failing.replay", "broken.replay"] {
        let before = sandbox.bytes(name);
        assert_eq!(field_of_each(&sandbox.json(1, &format!("accept {name}")), "action"), ["refused"]);
        assert!(sandbox.bytes(name) == before);
    }
}

#[test]
fn replays_are_tried_on_an_edited_level_and_moved_onto_it() {
    let sandbox = recorded();
    sandbox.run("new grid --size 2 --trucks 9 -o busier.json");
    sandbox.run("new empty -o empty.json");
    let before = sandbox.bytes("good.replay");
    let tried = sandbox.run("verify good.replay --level busier.json");
    assert!(tried.lines().any(|line| line.trim().starts_with("trips_finished") && line.contains(" +")), "{tried}");
    assert_has(&sandbox.exits(1, "rebase good.replay --level empty.json").out, "expectation_failed");
    assert!(sandbox.bytes("good.replay") == before);

    sandbox.run("rebase good.replay --level busier.json");
    sandbox.run("run busier.json --for 10m --expect 'trips_finished >= 5' --record fresh.replay");
    assert!(sandbox.bytes("good.replay") == sandbox.bytes("fresh.replay"));
}

#[test]
fn a_source_is_shown_edited_packed_compared_and_shrunk() {
    let sandbox = recorded();
    sandbox.write("source.json", sandbox.run("show good.replay"));
    sandbox.run("pack source.json -o same.replay");
    assert!(sandbox.bytes("same.replay") == sandbox.bytes("good.replay"));
    assert_eq!(sandbox.json(0, "diff good.replay same.replay")["divergence"], Value::Null);

    sandbox.edit_json("source.json", |source| {
        source["expectations"] = json!(["trucks_on_road <= 10"]);
        source["commands"] = json!([
            {"at": "2m", "command": {"edit": {"traffic": {"rush": {"load": {"fleet": 30}}}}}},
            {"at": "1m", "command": {"close_road": "a typo"}},
        ]);
    });
    assert_has(
        &sandbox.exits(1, "pack source.json -o rush.replay").err,
        "warning: command 1 at 1m (close a typo) is refused",
    );
    let divergence = &sandbox.json(1, "diff good.replay rush.replay")["divergence"];
    assert!((600..610).contains(&divergence["tick"].as_u64().unwrap()) && divergence["entity"].is_string());
    assert_ne!(divergence["expected"].as_i64().unwrap(), divergence["actual"].as_i64().unwrap());

    let shrunk = sandbox.json(0, "shrink rush.replay -o small.replay");
    assert_eq!((&shrunk["after"]["commands"], &shrunk["replay"]["verdict"]), (&json!(1), &json!("expectation_failed")));
    assert_has(&sandbox.exits(2, "shrink good.replay -o none.replay").err, "does not fail");
}

#[test]
fn a_plot_draws_what_was_asked_for() {
    let sandbox = recorded();
    alter(&sandbox, "flat.replay", |replay| replay.evidence.series = Default::default());
    let plot = |line: &str| {
        sandbox.run(&format!("plot {line} -o plot.png"));
        sandbox.bytes("plot.png")
    };
    let flow = plot("good.replay --metric flow");
    sandbox.write("good.replay", sandbox.bytes("flat.replay"));
    assert!(flow.starts_with(b"\x89PNG") && flow != plot("good.replay --metric flow"));
    assert_has(&sandbox.exits(2, "plot good.replay -o plot.svg").err, "a plot is a PNG");
}
