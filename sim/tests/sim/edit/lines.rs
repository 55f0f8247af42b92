//! Dragging and erasing roads, rails and channels.

use quayside_sim::geom::Rect;

use super::*;

fn main_street() -> Map {
    map().street((0, 0), (60, 0))
}

fn main_line() -> Map {
    map().drag(&Line::Rail, (0, 0), (120, 0))
}

#[test]
fn a_wobble_is_straight_an_offset_an_s_bend_and_a_corner_an_arc() {
    map().street((0, 0), (40, 1)).holds("1 road", 2);
    map().street((0, 0), (40, 3)).holds("2 road, 1 s-bend", 2);
    map().street((0, 0), (40, 20)).holds("1 arc, 2 road", 2);
    map().drag(&Line::Rail, (0, 0), (-40, -30)).holds("1 arc, 2 rail", 2);
    map().drag(&Line::Channel, (0, 0), (100, -80)).holds("1 arc, 2 channel", 2);
}

#[test]
fn a_drag_continues_a_loose_end_as_one_piece_under_the_same_name() {
    let name = main_street().name_at((5, 0));
    assert_eq!(main_street().street((62, 1), (90, 0)).holds("1 road", 2).name_at((80, 0)), name);
    main_street().street((-30, 1), (-1, 0)).holds("1 road", 2);
    map().drag(&road("FF"), (0, 0), (30, 0)).drag(&road("FF"), (0, 0), (-30, 0)).holds("1 road", 2);
}

#[test]
fn a_drag_joins_two_loose_ends_whichever_way_they_face() {
    main_street().street((90, 4), (120, 4)).street((61, 0), (90, 4)).holds("2 road, 1 s-bend", 2);
    main_street().street((0, 30), (60, 30)).street((61, 0), (61, 30)).holds("2 arc, 3 road", 2);
    main_street().street((90, 30), (120, 30)).street((61, 0), (90, 30)).holds("2 arc, 3 road", 2);
}

#[test]
fn roads_that_meet_get_a_junction_with_an_apron_towards_each_arm() {
    main_street().street((30, -20), (30, 20)).holds("1 junction 6x6, 4 road", 4);
    main_street().street((30, 0), (30, 20)).holds("1 junction 6x4, 3 road", 3);
    main_street().street((30, 20), (30, 0)).holds("1 junction 6x4, 3 road", 3);
    main_street().street((30, 20), (30, 4)).holds("1 junction 6x4, 3 road", 3);
    main_street().street((30, 20), (30, -2)).holds("1 junction 6x4, 3 road", 3);
}

#[test]
fn a_road_that_passes_close_before_loose_ends_joins_them() {
    let two_streets = main_street().street((0, 30), (60, 30));
    for x in 60..=63 {
        two_streets.clone().street((x, -20), (x, 50)).holds("2 junction 4x6, 5 road", 4);
    }
    two_streets.street((66, -20), (66, 50)).holds("3 road", 6);
}

#[test]
fn a_junction_grows_for_a_new_arm_and_shrinks_without_it() {
    let tee = main_street().street((30, 0), (30, 20));
    let cross = tee.clone().drag(&road("BB|FF"), (30, 1), (30, -30)).holds("1 junction 9x6, 4 road", 4);
    assert_eq!(
        cross.erase((30, -20)).level.objects.values().map(|it| it.bounds()).collect::<std::collections::BTreeSet<_>>(),
        tee.level.objects.values().map(|it| it.bounds()).collect()
    );
}

#[test]
fn erasing_an_arm_leaves_a_straight_or_a_corner() {
    let tee = main_street().street((30, 0), (30, 20));
    assert_eq!(tee.clone().erase((30, 15)).level, main_street().level);
    tee.erase((50, 0)).holds("1 arc, 2 road", 2);
}

#[test]
fn a_road_out_of_a_corner_makes_it_a_junction() {
    map().street((0, 0), (40, 20)).street((40, 1), (70, 0)).holds("1 junction 6x4, 3 road", 3);
}

#[test]
fn other_lanes_are_joined_by_a_junction() {
    main_street().drag(&road("BBFF"), (61, 0), (100, 0)).holds("1 junction 6x4, 2 road", 2);
}

#[test]
fn drawing_along_a_road_replaces_that_stretch() {
    let widened = main_street().drag(&road("BBFF"), (15, 0), (45, 0)).holds("2 junction 6x4, 3 road", 2);
    widened.street((5, 0), (55, 0));
    assert_eq!(main_street().street((15, 0), (45, 0)).level, main_street().level);
}

#[test]
fn road_and_rail_cross_on_a_level_crossing_that_goes_with_either() {
    let crossed = main_street().drag(&Line::Rail, (30, -20), (30, 20)).holds("1 level crossing, 2 rail, 2 road", 4);
    assert_eq!(crossed.clone().erase((30, -10)).erase((30, 10)).level, main_street().level);
    crossed.erase((10, 0)).erase((50, 0)).holds("1 rail", 2);
    let double = main_line().drag(&Line::Rail, (0, 3), (120, 3));
    double.street((30, -20), (30, 20)).holds("2 level crossing, 4 rail, 3 road", 6);
}

#[test]
fn a_track_that_leaves_or_joins_another_gets_a_switch() {
    let branched = main_line().drag(&Line::Rail, (40, 0), (40, 40)).holds("3 rail, 1 switch", 3);
    assert_eq!(branched.erase((40, 35)).level, main_line().level);
    main_line().drag(&Line::Rail, (40, 0), (100, 4)).holds("3 rail, 1 switch", 3);
    main_line().drag(&Line::Rail, (60, 50), (70, 0)).holds("3 rail, 1 switch", 3);
    map()
        .drag(&Line::Channel, (0, 0), (200, 0))
        .drag(&Line::Channel, (100, 0), (100, 90))
        .holds("3 channel, 1 fork", 3);
}

#[test]
fn a_crossover_between_two_tracks_has_a_switch_on_each() {
    main_line().drag(&Line::Rail, (0, 4), (120, 4)).drag(&Line::Rail, (30, 0), (70, 4)).holds("4 rail, 2 switch", 4);
}

#[test]
fn a_box_erases_only_its_stretch() {
    let gap = Rect::spanning(Cell::new(20, -3), Cell::new(30, 3));
    main_street().make(|site| edit::erase_within(site, gap)).holds("2 road", 4);
}

#[test]
fn a_line_finds_its_way_round_obstacles() {
    let walled = map().drop(STACKS, (60, 0)).drop(STACKS, (60, 10)).drop(STACKS, (60, -10)).drop(STACKS, (110, -18));
    for line in [road("BF"), road("BB|FF"), Line::Rail] {
        let found = walled.clone().drag(&line, (0, 0), (170, 0));
        assert_eq!(found.problems().iter().filter(|problem| problem.contains("loose end")).count(), 2);
        assert!(found.network.object_at(Cell::new(170, 0)).is_some());
        let direct = Drag { avoid_obstacles: false, ..Drag::new(point((0, 0)), point((170, 0))) };
        let refusal = walled.clone().try_apply(edit::drag(walled.site(), &line, direct)).unwrap_err();
        assert_eq!(refusal.names, [walled.name_at((60, 0))]);
    }
}

#[test]
fn a_drag_sideways_from_a_loose_end_makes_a_corner_there() {
    let three_sides = main_street().street((60, 0), (60, 40)).holds("1 arc, 2 road", 2).street((60, 40), (0, 40));
    three_sides.street((0, 40), (0, 0)).holds("4 arc, 4 road", 0);
    main_line().drag(&Line::Rail, (120, 0), (120, 50)).holds("1 arc, 2 rail", 2);
    map()
        .drag(&Line::Channel, (0, 0), (100, 0))
        .drag(&Line::Channel, (105, 0), (100, 100))
        .holds("1 arc, 2 channel", 2);
}

#[test]
fn a_way_is_found_among_scattered_buildings() {
    for seed in 1..40 {
        let scatter =
            |map: Map, block: i32| map.drop(STACKS, (30 + 22 * block, (seed * seed * 7 + block * seed * 13) % 50 - 25));
        let town = (0..8).fold(map(), scatter).street((0, seed % 9), (220, -seed % 7));
        assert_eq!(town.problems().iter().filter(|problem| problem.contains("loose end")).count(), 2);
    }
}

#[test]
fn a_road_that_is_let_go_just_inside_a_wide_one_joins_its_end() {
    let wide = map().drag(&road("B[FFBB]FFF"), (0, 0), (60, 0));
    let joined = wide.drag(&road("BBFFF"), (-80, 0), (3, 0));
    assert!(joined.level.objects.values().all(|object| matches!(object.shape(), Shape::Straight(_))));
    assert_eq!(joined.problems().iter().filter(|problem| problem.contains("loose end")).count(), 2);
}
