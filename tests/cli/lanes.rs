//! `quayside lanes`.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn json_names_every_group_arrow_link_and_problem() {
    let line = "lanes --south FF --north B|B --north BB --arrows south=S,S --connect south.1=north2.2";
    let expected = json!({
        "groups": {
            "south.1": "Standard", "south.2": "Standard", "north.1": "Standard", "north.2": "Express",
            "north2.1": "Standard", "north2.2": "Standard",
        },
        "arrows": { "south.1": "S", "south.2": "S" },
        "links": [
            { "from": "south.1", "to": "north2.2", "kind": "explicit" },
            { "from": "south.2", "to": "north.1", "kind": "primary" },
            { "from": "south.2", "to": "north.2", "kind": "repair" },
            { "from": "south.2", "to": "north2.1", "kind": "primary" },
            { "from": "south.2", "to": "north2.2", "kind": "secondary" },
        ],
        "problems": [],
    });
    assert_eq!(Sandbox::new().json(0, line), expected);
}

#[test]
fn problems_are_listed_without_failing() {
    let report = Sandbox::new().json(0, "lanes --south F --west B --north B --arrows south=R");
    assert_eq!(report["problems"], json!(["south.1 has no way out", "west.1 has no way in", "north.1 has no way in"]));
}

#[test]
fn the_hand_and_the_fleet_change_the_links() {
    let primary = |options: &str| {
        let report = Sandbox::new().json(0, &format!("lanes --south F --north bBB {options}"));
        report["links"].as_array().unwrap().iter().find(|link| link["kind"] == "primary").unwrap()["to"].clone()
    };
    assert_eq!(["", "--left-hand", "--outside"].map(primary), ["north.1", "north.3", "north.2"]);
}

#[test]
fn the_manual_shows_the_real_table() {
    let line = "lanes --south BBFFF --north 'BBB[FFBB]F'";
    let table = Sandbox::new().run(line);
    assert_has(include_str!("../../docs/lanes.md"), &format!("$ quayside {line}\n{table}```"));
}

#[test]
fn unusable_options_are_named_with_the_cause() {
    for (options, cause) in [
        ("", "--south"),
        ("--south BXF", "'X' at position 2"),
        ("--south BFF --arrows south=L", "--arrows south=L: south needs one set of arrows for each entering lane"),
        ("--south BF --arrows south=U", "'U' is no arrow"),
        ("--south BF --arrows west=L", "there is no arm \"west\""),
        ("--south BF --arrows LS", "as in south=LS,SR"),
        ("--south BF --arrows south=L --arrows south=R", "already set"),
        ("--south BF --connect south.1=south.2", "cannot start at south.1"),
        ("--south BF --connect south.2=south.3", "there is no lane south.3"),
        (&"--south F ".repeat(65), "at most 64 arms"),
    ] {
        assert_has(&Sandbox::new().exits(2, &format!("lanes {options}")).err, cause);
    }
}
