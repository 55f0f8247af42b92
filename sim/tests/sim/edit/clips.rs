//! Blueprints, and moving, turning, pasting and renaming.

use std::sync::Arc;

use quayside_sim::edit::{Axis, Clip};
use quayside_sim::geom::Turn;
use quayside_sim::lanes::Hand;
use quayside_sim::templates::Blueprint;

use super::*;

fn without_places(map: &Map) -> Vec<String> {
    let mut problems: Vec<_> = map.problems().iter().map(|it| it.rsplit('"').next().unwrap().to_owned()).collect();
    problems.sort();
    problems
}

#[test]
fn blueprints_lack_only_their_neighbours_on_either_side_of_the_road() {
    for blueprint in Blueprint::ALL {
        for hand in [Hand::Right, Hand::Left] {
            let expected = |problem: &String| {
                let alone = matches!(blueprint, Blueprint::YardBlock | Blueprint::Gate);
                problem.contains("loose end")
                    || problem.contains("no destination")
                    || (alone && (problem.contains("unreachable") || problem.contains("to call at")))
            };
            let problems = Map::of(blueprint.level(hand)).problems();
            assert!(problems.iter().all(expected), "{blueprint:?} {hand:?} {problems:#?}");
        }
    }
}

#[test]
fn turning_and_flipping_keep_everything_joined_and_come_full_circle() {
    for blueprint in Blueprint::ALL {
        let clip = Clip(blueprint.level(Hand::Right));
        let changes: [fn(Clip) -> Clip; 4] = [
            |it| it.rotated(Turn::Right),
            |it| it.rotated(Turn::Left),
            |it| it.flipped(Axis::X),
            |it| it.flipped(Axis::Y),
        ];
        for change in changes {
            let changed = change(clip.clone());
            assert_eq!(
                without_places(&Map::of(changed.0.clone())),
                without_places(&Map::of(clip.0.clone())),
                "{blueprint:?}"
            );
            assert_eq!(change(change(change(changed))), clip);
        }
    }
}

fn berth_with_its_own_ship() -> Level {
    let mut level = Blueprint::Berth.level(Hand::Right);
    Arc::make_mut(level.timetable.get_mut("ship").unwrap()).stops = vec!["dock".into()];
    level
}

#[test]
fn pasted_things_get_fresh_names_and_keep_their_references() {
    let level = berth_with_its_own_ship();
    let text = Clip::of(&level, &level.objects.keys().cloned().collect()).0.to_text();
    let copy = Clip(Level::from_text(&text).unwrap()).shifted(0, 200);
    let both = Map::of(level.clone()).make(|site| copy.paste(site).0).level;
    assert_eq!(both.objects.len(), 2 * level.objects.len());
    assert_eq!((&*both.timetable["ship"].stops[0], &*both.timetable["ship 2"].stops[0]), ("dock", "dock 2"));
}

#[test]
fn renaming_follows_references_and_refuses_a_name_that_is_taken() {
    let renamed = Map::of(berth_with_its_own_ship()).make(|site| edit::rename(site.level, "dock", "Kai 1").unwrap());
    assert_eq!(&*renamed.level.timetable["ship"].stops[0], "Kai 1");
    assert!(edit::rename(&renamed.level, "Kai 1", "sea").is_err());
}

#[test]
fn a_moved_depot_takes_its_junction_along() {
    let served = map().street((0, 0), (60, 0)).drop(DEPOT, (20, 6));
    let depot = Clip::of(&served.level, &[served.name_at((20, 7))].into());
    let moved = served.make(|site| depot.shifted(15, 0).replace(site)).holds("1 depot, 1 junction 6x4, 2 road", 2);
    assert!(moved.name_at((35, 0)).starts_with("junction"));
}
