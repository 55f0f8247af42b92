//! The graph of holding areas, joined by cranes and truck routes, and the ways over it to where containers leave.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::site::{Link, Site, StopId, ids};
use crate::cargo::AreaId;
use crate::ids::{Table, id};

id!(pub(super) ExitId);

impl ExitId {
    /// The exit with no stops.
    pub const NOWHERE: ExitId = ExitId(0);
}

const NO_WAY: u32 = u32::MAX;

/// Some stops at which containers leave, and the way there from every area.
#[derive(Debug)]
pub(super) struct Exit {
    pub stops: Vec<StopId>,
    /// The effort that is left from each area: 1 for each crane link and 3 for each truck link.
    effort: Table<AreaId, u32>,
    /// From each area, the links that get nearer.
    pub onward: Table<AreaId, Vec<Link>>,
    /// From each area, the links towards a place to wait. There are none if this is one.
    pub to_rest: Table<AreaId, Vec<Link>>,
}

impl Exit {
    pub fn effort(&self, from: AreaId) -> Option<u32> {
        Some(self.effort[from]).filter(|effort| *effort != NO_WAY)
    }

    /// What it costs to be in this area, in seconds; a great deal if there is no way on.
    pub fn cost(&self, from: AreaId) -> f64 {
        self.effort(from).map_or(1e6, |effort| f64::from(effort) * 150.0)
    }
}

/// Gives equal sets of stops the same exit.
#[derive(Default)]
pub(super) struct KnownExits(BTreeMap<Vec<StopId>, ExitId>);

impl Site {
    /// Works out which parts can work together now. The exits are out of date after this.
    pub fn link(&mut self) {
        for id in ids(&self.stops) {
            let working =
                self.stops[id].runways.iter().map(|&id| &self.runways[id]).filter(|runway| runway.is_working());
            self.stops[id].areas = sorted(working.flat_map(|runway| runway.areas.iter().copied()));
        }
        for id in ids(&self.areas) {
            let bays = self
                .stops
                .iter()
                .filter(|(_, stop)| stop.bay.room > 0 && stop.is_working() && stop.areas.contains(&id));
            self.areas[id].bays = bays.map(|(id, _)| id).collect();
        }
        for id in ids(&self.areas) {
            self.areas[id].links = self.areas.iter().filter_map(|(to, _)| self.link_between(id, to)).collect();
        }
    }

    fn link_between(&self, from: AreaId, to: AreaId) -> Option<Link> {
        let (source, target) = (&self.areas[from], &self.areas[to]);
        let by_crane = source.runways.iter().any(|&id| self.runways[id].is_working() && target.runways.contains(&id));
        let leads_there =
            |&start: &StopId| target.bays.iter().any(|&end| self.stops[start].bay.drive_to(end).is_some());
        (from != to && !target.origin.closing && (by_crane || source.bays.iter().any(leads_there)))
            .then_some(Link { to, by_crane })
    }

    pub fn forget_exits(&mut self) -> KnownExits {
        self.exits = Table::default();
        let mut known = KnownExits::default();
        self.exit(&mut known, Vec::new());
        known
    }

    pub fn exit(&mut self, known: &mut KnownExits, stops: Vec<StopId>) -> ExitId {
        *known.0.entry(stops).or_insert_with_key(|stops| self.exits.push(Arc::new(self.ways_to(stops.clone()))))
    }

    /// Containers wait in storage from which they can leave. Without any, they wait where they will leave, and if
    /// they can't leave at all, in any storage.
    fn ways_to(&self, stops: Vec<StopId>) -> Exit {
        let effort = self.effort_to(|area| stops.iter().any(|&stop| self.stops[stop].areas.contains(&area)));
        let storage = self.effort_to(|area| !self.areas[area].is_apron && effort[area] != NO_WAY);
        let any_storage = self.effort_to(|area| !self.areas[area].is_apron);
        let (mut onward, mut to_rest) = (self.for_each_area(Vec::new()), self.for_each_area(Vec::new()));
        for (id, area) in self.areas.iter() {
            let downhill = |slope: &Table<AreaId, u32>| {
                area.links.iter().filter(|link| slope[link.to] < slope[id]).copied().collect()
            };
            onward[id] = downhill(&effort);
            to_rest[id] =
                downhill([&storage, &effort].into_iter().find(|slope| slope[id] != NO_WAY).unwrap_or(&any_storage));
        }
        Exit { stops, effort, onward, to_rest }
    }

    fn for_each_area<T: Clone>(&self, value: T) -> Table<AreaId, T> {
        let mut table = Table::default();
        table.grow(self.areas.bound(), || value.clone());
        table
    }

    /// The least effort from each area to an open one that is `wanted`.
    fn effort_to(&self, wanted: impl Fn(AreaId) -> bool) -> Table<AreaId, u32> {
        let mut effort = self.for_each_area(NO_WAY);
        for (id, _) in self.areas.iter().filter(|(id, area)| !area.origin.closing && wanted(*id)) {
            effort[id] = 0;
        }
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (id, area) in self.areas.iter() {
                let through = |link: &Link| effort[link.to].saturating_add(if link.by_crane { 1 } else { 3 });
                if let Some(better) = area.links.iter().map(through).min().filter(|best| *best < effort[id]) {
                    effort[id] = better;
                    improved = true;
                }
            }
        }
        effort
    }
}

/// In order, and each once.
pub(super) fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items.dedup();
    items
}
