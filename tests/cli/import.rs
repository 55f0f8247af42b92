//! `quayside import conflowgen`, on a week's export and on small ones that have been through a spreadsheet.

use std::path::Path;

use quayside_sim::level::{Kind, Level, Lot, ShipClass};
use quayside_sim::templates::Blueprint;
use quayside_sim::units::Tick;
use serde_json::json;

use crate::sandbox::{Sandbox, assert_has};

const IMPORT: &str = "import conflowgen export --into port.json -o flow.json";
const SMALL: [(&str, &str); 6] = [
    (
        "containers.csv",
        "id,length,delivered_by_vehicle,delivered_by_truck,picked_up_by_vehicle,picked_up_by_truck,\
         destination_sequence_id,destination_name\n1,40,1,,2,,,\n2,20,1,,,1,,\n3,-1,,2,3,,1,Köln\n4,45,2,,3,,1,Köln\n",
    ),
    (
        "trucks.csv",
        "id,realized_container_pickup_time,realized_container_delivery_time\n\
         1,2025-03-13 14:03:27.536864,\n2,,2025-03-02 07:30:00.250000\n",
    ),
    ("deep_sea_vessels.csv", "\"\"\n"),
    ("feeders.csv", "id,capacity_in_teu,realized_arrival\n1,800,2025-03-03 14:00:00\n"),
    ("barges.csv", "id,capacity_in_teu,realized_arrival\n3,120,2025-03-06 20:00:00\n"),
    ("trains.csv", "id,capacity_in_teu,realized_arrival\n2,96,2025-03-05 04:00:00\n"),
];

/// A port with one berth, and the small export after `change`, which is given each file's name and text.
fn sandbox(change: impl Fn(&str, &str) -> Vec<u8>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("port.json", Blueprint::Berth.level(Default::default()).to_text());
    SMALL.iter().for_each(|(name, text)| sandbox.write(&format!("export/{name}"), change(name, text)));
    sandbox
}

fn replacing(pairs: &[(&str, &str)]) -> Sandbox {
    sandbox(|_, text| pairs.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)).into())
}

#[track_caller]
fn imported(sandbox: &Sandbox, options: &str) -> Level {
    sandbox.run(&format!("{IMPORT} {options}"));
    Level::from_text(&sandbox.read("flow.json")).unwrap()
}

fn lot(to: &str, on: Option<&str>, long: u32, short: u32) -> Lot {
    Lot { on: on.map(Into::into), ..Lot::new(to, long, short) }
}

fn stock(level: &Level) -> Vec<Lot> {
    let stock_of = |kind: &Kind| if let Kind::HoldingArea(area) = kind { area.stock.clone() } else { Vec::new() };
    level.objects.values().flat_map(|object| stock_of(&object.kind)).collect()
}

#[test]
fn every_vehicle_and_container_of_a_week_is_imported() {
    let sandbox = replacing(&[]);
    let week = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/conflowgen-week");
    let report = sandbox.json(0, &format!("import conflowgen '{}' --into port.json -o flow.json", week.display()));
    let trucks = std::fs::read_to_string(week.join("trucks.csv")).unwrap().lines().count() - 1;
    assert_eq!(report["visits"], json!({"ship": 6, "train": 10, "outside_truck": trucks}));
    assert_eq!(report["containers"], json!({"brought": 2127, "stock": 0, "staying": 0}));
    let timetable = Level::from_text(&sandbox.read("flow.json")).unwrap().timetable;
    let lots = || timetable.values().flat_map(|service| &service.cargo);
    assert_eq!(lots().map(Lot::count).sum::<u64>(), 2127);
    assert!(lots().all(|lot| timetable[lot.on.as_ref().unwrap()].destinations().any(|to| *to == lot.to)));
}

#[test]
fn containers_are_booked_on_the_vehicles_that_take_them() {
    let timetable = imported(&replacing(&[]), "").timetable;
    assert_eq!(
        timetable["feeder 1"].cargo,
        [lot("road", Some("truck 1"), 0, 1), lot("train 2", Some("train 2"), 1, 0)]
    );
    assert_eq!(timetable["truck 2"].cargo, [lot("Köln", Some("barge 3"), 1, 0)]);
    assert_eq!((&*timetable["barge 3"].destination, timetable["barge 3"].class), ("Köln", Some(ShipClass::Barge)));
    assert_eq!(timetable["train 2"].wagons, Some(48));
    let due = ["truck 2", "feeder 1", "truck 1"].map(|name| timetable[name].first.to_string());
    assert_eq!(due, ["7h30m", "1d14h", "11d14h3m27s"]);
}

#[test]
fn a_ship_that_is_too_long_for_every_dock_comes_in_a_smaller_class() {
    let sandbox = replacing(&[("1,800,", "1,18000,")]);
    assert_has(&sandbox.exits(0, IMPORT).err, "note: ships that come in a smaller class, to fit the longest dock: 1");
    assert_eq!(imported(&sandbox, "").timetable["feeder 1"].class, Some(ShipClass::Feeder));
}

#[test]
fn a_window_starts_with_the_containers_that_are_in_port() {
    let sandbox = replacing(&[]);
    let level = imported(&sandbox, "--from 2025-03-04 --to '2025-03-06 20:00'");
    assert_eq!(level.timetable.keys().map(|name| &**name).collect::<Vec<_>>(), ["train 2"]);
    assert_eq!(level.timetable["train 2"].first, Tick::hours(28));
    assert_eq!(level.timetable["train 2"].cargo, [lot("later", None, 1, 0)]);
    assert_eq!(stock(&level), [lot("later", None, 1, 1), lot("train 2", Some("train 2"), 1, 0)]);
    assert_eq!(imported(&sandbox, "--from 2d --to 4d20h"), level);
    assert_eq!(stock(&imported(&sandbox, "--from 2025-03-07")), [lot("road", Some("truck 1"), 0, 1)]);
    assert_has(&sandbox.exits(2, &format!("{IMPORT} --from 2026-01-01")).err, "runs from 2025-03-02 07:30:00 to");
    sandbox.run("new empty -o port.json");
    assert_has(&sandbox.exits(2, &format!("{IMPORT} --from 2d")).err, "3 containers are in port at 2025-03-04");
}

#[test]
fn what_a_spreadsheet_does_to_a_table_changes_nothing() {
    let clean = imported(&replacing(&[]), "");
    let by_line = |text: &str, change: fn(&str) -> String| text.lines().map(|line| change(line) + "\n").collect();
    let changes: [&dyn Fn(&str) -> String; 11] = [
        &|text| text.replacen('ö', "o\u{308}", 1),
        &|text| text.replace(',', ";").replace('.', ",").replace(";-1", ";−1"),
        &|text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        &|text| text.replace('\n', "\r"),
        &|text| text.replace(',', "\t").replace('\n', "\n\t\t\n\n"),
        &|text| text.replace(',', " , ").replace("\n1 ", "\n1.0 ").replace(" 2 ", " 2.0 "),
        &|text| text.replace("id,", "ID,").replace("picked_up_by_truck", "Picked up by Truck"),
        &|text| if text.len() > 3 { format!("sep=,\nFlows, by id\n\n{text}") } else { String::new() },
        &|text| by_line(text, |line| line.rsplit(',').collect::<Vec<_>>().join(",")),
        &|text| by_line(text, |line| format!("\"{}\",", line.replace('"', "").replace(',', "\",\""))),
        &|text| {
            text.lines().take(1).chain(text.lines().rev().take(text.lines().count() - 1)).collect::<Vec<_>>().join("\n")
        },
    ];
    for change in changes {
        assert_eq!(imported(&sandbox(|_, text| change(text).into()), ""), clean, "{}", change(SMALL[0].1));
    }
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(imported(&sandbox(|_, text| utf_16(text)), ""), clean);
}

#[test]
fn dates_may_be_spelt_in_other_ways() {
    let clean = imported(&replacing(&[]), "");
    let spellings = [
        ["13.03.2025 14:03:27", "05.03.2025 04:00"],
        ["13/03/2025 14:03:27", "05/03/2025 04:00:00"],
        ["3/13/25 2:03:27 PM", "3/5/25 4:00 AM"],
        ["2025/03/13 14:03:27", "2025-03-05T04:00:00Z"],
        ["13 Mar 2025 14:03:27", "\"March 5, 2025 04:00\""],
        ["45729.5857353804", "45721.16667"],
    ];
    for [truck, train] in spellings {
        let sandbox = replacing(&[("2025-03-13 14:03:27.536864", truck), ("2025-03-05 04:00:00", train)]);
        assert_eq!(imported(&sandbox, ""), clean, "{truck}");
    }
    let sandbox = replacing(&[("2025-03-05", "3/5/2025")]);
    assert_has(&sandbox.exits(2, IMPORT).err, "`3/5/2025 04:00:00` is ambiguous: it could be 3 May or 5 March");
    assert_eq!(imported(&sandbox, "--dates month-first"), clean);
}

#[test]
fn thousands_may_be_set_apart_by_a_space_or_an_apostrophe() {
    for grouped in ["3 000", "3\u{a0}000", "3\u{202f}000.0", "3'000"] {
        let sandbox = replacing(&[(",3,,1,Köln", ",3000,,1,Köln"), ("3,120,", &format!("{grouped},120,"))]);
        assert!(imported(&sandbox, "").timetable.contains_key("barge 3000"), "{grouped}");
    }
}

#[test]
fn errors_name_file_line_and_column() {
    let cases = [
        (
            "\n2,20,1,",
            "\n\n2,20,9,",
            "containers.csv: line 4, column 3 (delivered_by_vehicle): `9` is the id of no vehicle",
        ),
        (
            "2,20,1,,,1",
            "2,20,1,,,7",
            "containers.csv: line 3, column 6 (picked_up_by_truck): `7` is the id of no truck",
        ),
        ("2,20,1,,,1", "2,20,1,,,2", "`2` is a truck with no realized_container_pickup_time, on line 3 of trucks.csv"),
        (
            "1,40,1,,2,",
            "1,40,1,,,1",
            "line 3, column 6 (picked_up_by_truck): `1` already carries the container on line 2",
        ),
        ("1,40,1,", "1,40,,", "line 2, column 3 (delivered_by_vehicle): either this or delivered_by_truck"),
        ("1,40,", "1,30,", "containers.csv: line 2, column 2 (length): `30` is not a length"),
        ("4,45,", "3,45,", "containers.csv: line 5, column 1 (id): `3` is already the id on line 4"),
        ("2,96,", "1,96,", "trains.csv: line 2, column 1 (id): `1` is already the id on line 2 of"),
        ("1,800,", "1,\"1,000\",", "feeders.csv: line 2, column 2 (capacity_in_teu): `1,000` is ambiguous"),
        ("1,800,", "1,8 00,", "feeders.csv: line 2, column 2 (capacity_in_teu): `8 00` is not a whole number"),
        ("1,800,", "1,1,000,", "feeders.csv: line 2, column 4: the header has no such column"),
        ("id,length", "id,size", "containers.csv: line 1: the header has no column length"),
        (",destination_name", ",port", "containers.csv: line 1: the header has no column destination_name"),
        (
            "container_pickup_time",
            "time",
            "trucks.csv: line 1: the header has no column realized_container_pickup_time",
        ),
        (
            "2025-03-13 14:03:27.536864",
            "03:27.5",
            "column 2 (realized_container_pickup_time): `03:27.5` has lost its date",
        ),
        (
            "2025-03-06",
            "2025-02-30",
            "barges.csv: line 2, column 3 (realized_arrival): `2025-02-30 20:00:00` is not a date",
        ),
        ("2025-03-06", "2052-03-06", "barges.csv: line 2: barge 3: it is due more than 3660d after the start"),
    ];
    for (old, new, message) in cases {
        let sandbox = replacing(&[(old, new)]);
        assert_has(&sandbox.exits(2, IMPORT).err, message);
        assert!(!sandbox.path("flow.json").exists());
    }
}

#[test]
fn an_import_writes_over_none_of_its_inputs() {
    for input in ["port.json", "export/trains.csv"] {
        let refusal = replacing(&[]).exits(2, &format!("import conflowgen export --into port.json -o {input}"));
        assert_has(&refusal.err, "is an input of this command");
    }
}
