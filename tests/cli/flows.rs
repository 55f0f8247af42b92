//! A week of real container flows, imported into the `terminal` template and run to its end.

use std::collections::BTreeMap;
use std::path::Path;

use quayside_sim::level::{Level, Mode};

use crate::sandbox::Sandbox;

#[test]
fn an_imported_week_delivers_each_mode_its_booked_containers() {
    let (sandbox, week) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("data/conflowgen-week"));
    sandbox.run("new terminal --size 2 -o terminal.json");
    sandbox.run(&format!("import conflowgen '{}' --into terminal.json -o week.json", week.display()));
    let timetable = Level::from_text(&sandbox.read("week.json")).unwrap().timetable;
    let mut booked = BTreeMap::new();
    for lot in timetable.values().flat_map(|service| &service.cargo) {
        *booked.entry(timetable[lot.on.as_ref().unwrap()].mode).or_insert(0) += lot.count();
    }

    // Even if every miss were in the smallest mode, 98 % of that would leave as booked.
    let misses = booked.values().min().unwrap() / 50;
    let run = format!("run week.json --audit --audit-every 10m --moves moves.csv --expect 'missed <= {misses}'");
    assert_eq!(sandbox.json(0, &run)["containers"]["arrived"], 2127);
    let moves = sandbox.read("moves.csv");
    for (mode, kind) in [(Mode::Water, "ship"), (Mode::Rail, "train"), (Mode::Road, "outside_truck")] {
        let loaded = moves.lines().filter(|row| row.split(',').nth(5) == Some(kind)).count() as u64;
        assert!((booked[&mode] - misses..=booked[&mode]).contains(&loaded), "{kind}: {loaded} of {}", booked[&mode]);
    }
}
