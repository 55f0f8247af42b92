//! Whether an edit fits: the one rule for preview and commit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Site;
use super::draft::Draft;
use crate::geom::Rect;
use crate::level::bounds::{Bounded, check_name};
use crate::level::{Edit, Ground, Level, Name, Object, OutOfBounds, Space, Totals};
use crate::network::Network;
use crate::network::clash::{Clash, clashes};

/// An edit that fits the level that it was planned for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan(Edit);

impl Plan {
    /// Only the entries that change.
    pub fn edit(&self) -> &Edit {
        &self.0
    }

    pub fn into_edit(self) -> Edit {
        self.0
    }
}

/// Why an edit doesn't fit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub reason: String,
    /// The objects in the way.
    pub names: Vec<Name>,
    /// Where they are in the way.
    pub cells: Vec<Rect>,
}

impl Refusal {
    pub(crate) fn because(reason: impl ToString) -> Refusal {
        Refusal { reason: reason.to_string(), names: Vec::new(), cells: Vec::new() }
    }

    pub(crate) fn taken(name: &str) -> Refusal {
        Refusal { names: vec![name.into()], ..Refusal::because(format!("the name {name:?} is taken")) }
    }
}

/// Accepts an edit that keeps within the limits, puts no two objects on one cell and leaves each on its own ground.
///
/// Faults that the level already has don't count against an edit that leaves those cells as they are.
pub fn plan(level: &Level, network: &Network, edit: Edit) -> Result<Plan, Refusal> {
    let edit = edit.trimmed(level);
    check_limits(&edit).and_then(|()| totals(level, network, &edit).check()).map_err(Refusal::because)?;
    let draft = Draft::after(Site { level, network }, &edit);
    let mut found = Vec::new();
    for (name, space) in spaces_at_risk(&draft, &edit) {
        let mut others = draft.spaces_in(space.cells);
        others.retain(|(other, _)| *other != name);
        found.extend(clashes(space, &others).into_iter().map(|(clash, cells)| (name.clone(), clash, cells)));
    }
    if found.is_empty() { Ok(Plan(edit)) } else { Err(refusal(&edit, found)) }
}

fn check_limits(edit: &Edit) -> Result<(), OutOfBounds> {
    fn check<T: Bounded>(changes: &BTreeMap<Name, Option<Arc<T>>>) -> Result<(), OutOfBounds> {
        let mut entries = changes.iter().filter_map(|(name, entry)| Some((name, entry.as_ref()?)));
        entries.try_for_each(|(name, entry)| check_name(name).and(entry.check_bounds()))
    }
    edit.settings.as_ref().map_or(Ok(()), Bounded::check_bounds)?;
    check(&edit.objects).and(check(&edit.timetable)).and(check(&edit.traffic))
}

/// The level's totals after the edit.
fn totals(level: &Level, network: &Network, edit: &Edit) -> Totals {
    let sum = |objects: &mut dyn Iterator<Item = &Arc<Object>>| objects.map(|it| Totals::of_object(it)).sum::<Totals>();
    let objects = network.totals() + sum(&mut edit.objects.values().flatten())
        - sum(&mut edit.objects.keys().filter_map(|name| level.objects.get(name)));
    let replaced = edit.timetable.keys().filter(|name| level.timetable.contains_key(*name)).count();
    let timetable = Totals::of_timetable(level.timetable.len() - replaced + edit.timetable.values().flatten().count());
    let kept = level.traffic.iter().filter(|(name, _)| !edit.traffic.contains_key(*name)).map(|(_, flow)| flow);
    objects + timetable + kept.chain(edit.traffic.values().flatten()).map(|flow| Totals::of_flow(flow)).sum()
}

/// The spaces that the edit adds, and the parts of others that lie on water that it takes away.
fn spaces_at_risk(draft: &Draft, edit: &Edit) -> Vec<(Name, Space)> {
    let replaced = edit.objects.keys().filter_map(|name| draft.site.level.objects.get(name));
    let mut vacated: BTreeMap<Rect, Vec<Ground>> = BTreeMap::new();
    for space in replaced.flat_map(|object| object.spaces()) {
        vacated.entry(space.cells).or_default().push(space.ground);
    }
    let mut at_risk = Vec::new();
    for (name, object) in &edit.objects {
        for space in object.iter().flat_map(|object| object.spaces()) {
            let grounds = vacated.entry(space.cells).or_default();
            match grounds.iter().position(|ground| *ground == space.ground) {
                Some(unmoved) => drop(grounds.swap_remove(unmoved)),
                None => at_risk.push((name.clone(), space)),
            }
        }
    }
    for (&drained, _) in vacated.iter().filter(|(_, grounds)| grounds.contains(&Ground::IsWater)) {
        let afloat = draft.spaces_in(drained).into_iter().filter(|(_, space)| space.ground == Ground::NeedsWater);
        at_risk
            .extend(afloat.filter_map(|(name, space)| {
                Some((name, Space { cells: space.cells.intersection(drained)?, ..space }))
            }));
    }
    at_risk
}

fn refusal(edit: &Edit, found: Vec<(Name, Clash<Name>, Rect)>) -> Refusal {
    let blocker = |(name, clash, _): &(Name, Clash<Name>, Rect)| clash.other().unwrap_or(name).clone();
    let names: BTreeSet<Name> = found.iter().map(blocker).collect();
    let standing = found.iter().find(|fault| !edit.objects.contains_key(&blocker(fault)));
    let (name, clash, _) = standing.unwrap_or(&found[0]);
    let mut reason = match clash {
        Clash::Overlap(other) => format!("blocked by {other}"),
        Clash::OnWater(water) => format!("needs land, but lies on {water}"),
        Clash::Floods(other) => format!("would flood {other}"),
        Clash::Dry => format!("{name} needs water"),
    };
    if names.len() > 1 {
        reason += &format!(" (and {} more)", names.len() - 1);
    }
    let cells: BTreeSet<Rect> = found.iter().map(|(.., cells)| *cells).collect();
    Refusal { reason, names: names.into_iter().collect(), cells: cells.into_iter().collect() }
}
