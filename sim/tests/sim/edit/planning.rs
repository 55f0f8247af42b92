//! What the planner accepts and refuses.

use quayside_sim::geom::Rect;

use super::*;

fn putting(name: &str, object: Object) -> Edit {
    let mut edit = Edit::default();
    edit.put(name, object);
    edit
}

#[test]
fn a_refusal_names_the_blocker_and_the_shared_cells() {
    let mut yard = map().make(|_| putting("old", object(STACKS, (0, 0))));
    let refusal = yard.try_apply(putting("new", object(STACKS, (15, 8)))).unwrap_err();
    assert_eq!(refusal.to_string(), "blocked by old");
    assert_eq!(refusal.cells, [Rect::spanning(Cell::new(15, 8), Cell::new(15, 9))]);
}

#[test]
fn everything_stays_on_its_own_ground() {
    let mut port = map().drag(&Line::Channel, (0, 0), (100, 0)).drop(STACKS, (50, 40));
    let across = Rect::spanning(Cell::new(45, -50), Cell::new(55, 50));
    let mut reason = |edit: fn(Site, Rect) -> Edit| port.try_apply(edit(port.site(), across)).unwrap_err().reason;
    assert!(reason(edit::flood).starts_with("would flood holding area"));
    assert!(reason(edit::reclaim).ends_with("needs water"));
}

#[test]
fn sizes_and_names_past_the_limits_are_refused() {
    assert!(map().try_apply(putting(" ", object(DEPOT, (0, 0)))).is_err());
    assert!(map().try_apply(putting("far", object(DEPOT, (i32::MAX, 0)))).is_err());
    assert!(
        map().try_apply(edit::drag(map().site(), &Line::Rail, Drag::new(point((0, 0)), point((999_999, 0))))).is_err()
    );
}

#[test]
fn objects_that_already_overlap_can_be_renamed_and_erased() {
    let mut level = Level::default();
    level.apply(&putting("a", object(STACKS, (0, 0))).then(putting("b", object(STACKS, (4, 4)))));
    Map::of(level).make(|site| edit::rename(site.level, "a", "c").unwrap()).erase((0, 0)).holds("1 holding area", 0);
}

#[test]
fn objects_added_on_two_branches_change_different_lines() {
    let base = map().drop(DEPOT, (0, 0)).drop(STACKS, (50, 50)).drag(&Line::Rail, (0, 90), (50, 90));
    let text = base.level.to_text();
    for branch in [base.clone().drop(DEPOT, (-50, 0)), base.clone().drop(STACKS, (80, 50))] {
        let changed = branch.level.to_text();
        let kept: Vec<&str> = changed.lines().filter(|line| text.lines().any(|old| old == *line)).collect();
        assert_eq!((kept, changed.lines().count()), (text.lines().collect(), text.lines().count() + 1));
    }
}
