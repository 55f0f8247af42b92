use quayside_sim::lanes::Group;

use super::*;
use crate::scene::Fit;

fn ghost(objects: &[&str], fit: Fit) -> Vec<Mark> {
    vec![Mark::Ghost { objects: level(objects).objects.values().cloned().collect(), fit }]
}

#[test]
fn a_ghost_takes_the_colour_of_its_fit() {
    let colours = [theme().good, theme().caution, theme().bad];
    for (fit, colour) in [Fit::Now, Fit::AfterDraining, Fit::Refused].into_iter().zip(colours) {
        let shot = Shot::marked(&Level::default(), Overlays::NONE, |_| ghost(&[&road("0,0 east", 10, "BF")], fit));
        assert_close(shot.at(5.0, -0.02), colour);
    }
}

#[test]
fn a_ghost_ticks_only_the_end_that_would_join() {
    let ends = |built: &str| {
        let level = level(&[&road("-4,0 east", 4, built)]);
        let shot = Shot::marked(&level, Overlays::NONE, |_| ghost(&[&road("0,0 east", 10, "BF")], Fit::Refused));
        [0.0, 10.0].map(|x| distance(shot.at(x - 0.03, 0.9), theme().good) < 12)
    };
    assert_eq!(ends("BF"), [true, false]);
    assert_eq!(ends("FF"), [false, false]);
}

#[test]
fn a_selected_junction_shows_its_links_in_their_group_colour() {
    let select = |network: &Network| vec![Mark::Selected(network.find("0").unwrap())];
    let shot = Shot::marked(&tee(), Overlays::NONE, select);
    assert_close(shot.at(3.0, 2.5), theme().lane_group(Group::Standard));
    assert_close(Shot::of(&tee()).at(3.0, 2.5), theme().asphalt);
}

#[test]
fn the_reach_overlay_ends_where_the_cranes_do() {
    let level = level(&[r#"crane_path 0,0 east "length": 12, "cranes": 1, "reach_left": 1, "reach_right": 3"#]);
    let (plain, shown) =
        (Shot::of(&level), Shot::marked(&level, Overlays { reach: true, ..Overlays::NONE }, |_| vec![]));
    let tinted = [-1.5, -0.5, 3.5, 4.5].map(|y| plain.at(6.0, y) != shown.at(6.0, y));
    assert_eq!(tinted, [false, true, true, false]);
}

#[test]
fn marks_on_objects_that_are_gone_draw_nothing() {
    let gone = Network::new(&tee()).find("3").unwrap();
    let path = quayside_sim::network::PathId { object: gone, index: 0 };
    let marks = |_: &Network| vec![Mark::Selected(gone), Mark::Removal(gone), Mark::Route(vec![path])];
    let empty = Level::default();
    assert!(Shot::marked(&empty, Overlays::NONE, marks).picture.rgba() == Shot::of(&empty).picture.rgba());
}
