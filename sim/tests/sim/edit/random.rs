//! What holds after any edits.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quayside_sim::edit::{Axis, Clip};
use quayside_sim::geom::{Rect, Turn};

use super::*;

/// An action's number, a variant of it, and two places on a map small enough for things to meet.
pub(super) type Step = (u8, usize, At, At);

pub(super) fn steps() -> impl Strategy<Value = Vec<Step>> {
    let at = || (-60..60, -60..60);
    prop::collection::vec((0..16u8, 0..60usize, at(), at()), 40)
}

pub(super) fn edit_for(site: Site, (action, variant, from, to): Step) -> Edit {
    let cells = Rect::spanning(Cell::new(from.0, from.1), Cell::new(from.0 + to.0 / 4, from.1 + to.1 / 4));
    let names = site.network.objects_in(cells).into_iter().map(|id| site.network[id].name.clone()).collect();
    let clip = Clip::of(site.level, &names);
    let drag =
        |line: Line| edit::drag(site, &line, Drag { slack: 4, choice: variant, ..Drag::new(point(from), point(to)) });
    match action {
        0..=5 => drag(road(["BF", "BF", "F", "BB|FF", "B[FFBB]FFF"][variant % 5])),
        6 | 7 => drag(Line::Rail),
        8 if variant < 15 => drag(Line::Channel),
        8..=10 => {
            let kind = kind([DEPOT, LOADING, STACKS, STATION, DOCK][variant % 5]);
            edit::place(site, None, edit::snap(site, &kind, Heading::ALL[variant % 4], point(from), 4))
        }
        11 => edit::erase(site, &names),
        12 => edit::erase_within(site, cells),
        13 => clip.flipped(Axis::X).snapped(site, point(to), 2).paste(site).0,
        14 => clip.rotated(Turn::Left).shifted(to.0 / 10, 0).replace(site),
        _ if variant < 20 => edit::flood(site, cells),
        _ => edit::reclaim(site, cells),
    }
}

fn has_clashes(level: &Level) -> bool {
    let found = Map::of(level.clone()).problems();
    found.iter().any(|problem| ["overlaps", "needs land", "needs water"].iter().any(|clash| problem.contains(clash)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn the_planner_refuses_just_what_would_clash(steps in steps()) {
        let mut map = map();
        for step in steps {
            let (edit, before) = (edit_for(map.site(), step), map.level.clone());
            let mut forced = before.clone();
            forced.apply(&edit);
            match map.try_apply(edit) {
                Ok(()) => prop_assert!(map.level == forced && !has_clashes(&forced)),
                Err(refusal) => {
                    prop_assert!(Level::from_text(&forced.to_text()).is_err() || has_clashes(&forced), "{}", refusal);
                    prop_assert_eq!(&map.level, &before);
                }
            }
        }
    }

    #[test]
    fn the_maps_equal_a_rebuild_and_undoing_everything_restores_every_earlier_text(steps in steps()) {
        let mut map = map();
        let mut history = Vec::new();
        for step in steps {
            let edit = edit_for(map.site(), step);
            prop_assert_eq!(&edit, &edit_for(Map::of(map.level.clone()).site(), step), "it depends on the level's history");
            let undo = (edit.inverse(&map.level), map.level.to_text());
            history.extend(map.try_apply(edit).is_ok().then_some(undo));
            prop_assert_eq!(map.network.audit(&map.level), Ok(()));
        }
        prop_assert!(history.len() >= 10);
        prop_assert_eq!(Level::from_text(&map.level.to_text()), Ok(map.level.clone()));
        for (undo, text) in history.into_iter().rev() {
            prop_assert_eq!(map.try_apply(undo), Ok(()));
            prop_assert_eq!(map.level.to_text(), text);
        }
        prop_assert_eq!(map.network.audit(&map.level), Ok(()));
    }

    #[test]
    fn the_edit_between_two_levels_is_the_least_that_turns_one_into_the_other(steps in steps()) {
        let mut map = map();
        let mut earlier = Level::default();
        for (index, step) in steps.into_iter().enumerate() {
            earlier = if index % 7 == 0 { Level::from_text(&map.level.to_text()).unwrap() } else { earlier };
            _ = map.try_apply(edit_for(map.site(), step));
            let (edit, mut patched) = (Edit::between(&earlier, &map.level), earlier.clone());
            patched.apply(&edit);
            prop_assert!(patched == map.level && edit.clone().trimmed(&earlier) == edit);
        }
    }
}
