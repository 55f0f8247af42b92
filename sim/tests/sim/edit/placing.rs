//! Where placed objects snap to, and what changes round them.

use quayside_sim::geom::Rect;

use super::*;

#[test]
fn a_depot_turns_to_a_loose_end_and_takes_its_lanes() {
    map().drag(&road("BB|F"), (0, 0), (0, 40)).drop(DEPOT, (1, 46)).drop(DEPOT, (0, -5)).holds("2 depot, 1 road", 0);
}

#[test]
fn a_depot_beside_a_road_gets_a_junction_that_goes_with_it() {
    let street = map().street((0, 0), (60, 0));
    let served = street.clone().drop(DEPOT, (30, 6)).holds("1 depot, 1 junction 6x4, 2 road", 2);
    assert_eq!(served.erase((30, 7)).level, street.level);
}

#[test]
fn a_stop_replaces_a_stretch_of_straight_and_gives_it_back() {
    for (line, stop, expected) in [
        (road("BBFF"), LOADING, "1 loading area, 2 road"),
        (Line::Rail, STATION, "2 rail, 1 station"),
        (Line::Channel, DOCK, "2 channel, 1 dock"),
    ] {
        let bare = map().drag(&line, (0, 100), (0, 0));
        let mut restored = bare.clone().drop(stop, (0, 50)).holds(expected, 2).erase((0, 50)).level;
        restored.objects = restored.objects.intersection(bare.level.objects.clone());
        assert_eq!(restored, bare.level);
    }
}

#[test]
fn docks_lie_along_the_shore_and_tile() {
    let sea = map().make(|site| edit::flood(site, Rect::spanning(Cell::new(-200, -60), Cell::new(200, -1))));
    let quay = sea.drop(DOCK, (0, -9)).drop(DOCK, (45, -20)).holds("2 dock", 2);
    assert_eq!(quay.level.objects.len(), 3, "no water is added");
    assert_ne!(quay.name_at((0, 0)), quay.name_at((40, 0)));
}

#[test]
fn a_dock_on_a_channel_at_any_distance_from_the_shore_gets_its_quay() {
    let sea = map().make(|site| edit::flood(site, Rect::spanning(Cell::new(-200, -400), Cell::new(200, -1))));
    for y in [-9, -23, -40, -90, -200] {
        let port = sea.clone().drag(&Line::Channel, (-80, y), (80, y)).drop(DOCK, (0, y + 12));
        let port = port.holds("2 channel, 1 dock", 2);
        let is_land = |y| port.network.object_at(Cell::new(0, y)).is_none();
        assert!(is_land(y + 30) && (y + 24..0).all(is_land) == (y > -200), "{y}");
    }
}

#[test]
fn a_channel_ends_under_the_pointer_and_a_portal_snaps_to_it_there() {
    let channel = map().drag(&Line::Channel, (0, 0), (100, 0));
    assert_eq!(channel.network.bounds(), Some(Rect::spanning(Cell::new(0, -7), Cell::new(100, 7))));
    let portal = r#""portal", "mode": "water""#;
    channel.drop(portal, (6, 5)).drop(portal, (100, 0)).holds("1 channel, 2 portal", 0);
}

#[test]
fn a_line_drawn_through_a_stop_leaves_it_standing() {
    map().drop(STATION, (50, 0)).drag(&Line::Rail, (0, 0), (100, 0)).holds("2 rail, 1 station", 2);
}

#[test]
fn a_changed_object_keeps_its_neighbours_attached() {
    let changed = |map: Map, at, change: fn(&mut Kind)| {
        let name = map.name_at(at);
        let mut object = Object::clone(&map.level.objects[&name]);
        change(&mut object.kind);
        map.make(|site| edit::reshape(site, [(name, object)]))
    };
    let station = map().drag(&Line::Rail, (0, 0), (100, 0)).drop(STATION, (50, 0));
    let shorter =
        changed(station, (50, 0), |it| *it = kind(r#""station", "length": 20"#)).holds("2 rail, 1 station", 2);
    changed(shorter, (35, 0), |it| *it = kind(r#""station", "length": 60"#)).holds("2 rail, 1 station", 2);
    let tee = map().street((0, 0), (60, 0)).street((30, 0), (30, 30));
    changed(tee, (30, 20), |it| *it.lanes_mut().unwrap() = "BBFF".parse().unwrap()).holds("1 junction 8x4, 3 road", 3);
}

#[test]
fn a_crane_path_in_line_with_another_lengthens_it() {
    let path = r#""crane_path", "length": 20, "cranes": 1, "reach_left": 4, "reach_right": 4"#;
    let longer = map().drop(path, (0, 0)).drop(path, (-15, 0)).holds("1 crane path", 0);
    assert_eq!(longer.level.objects.values().next().unwrap().length(), 35);
}
