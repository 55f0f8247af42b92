//! Which stack a container goes on, so that little is buried, and the stock that a run starts with.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::booking::{Booking, Papers};
use super::goals::Goal;
use super::grid::seen_from;
use super::lifts::End;
use super::runway::{Beat, Cheapest, Runway};
use super::{Context, Dispatch};
use crate::cargo::{AreaId, ContainerId, Pile, Place, Rank, Spot};
use crate::geom::Point;
use crate::ids::Id;
use crate::level::{Lot, Size, Stacking};
use crate::observe::Entity;
use crate::units::Tick;

/// An idle crane that looks for work.
pub(super) struct Hand<'a> {
    pub now: Tick,
    pub runway: &'a Runway,
    pub beat: Beat,
}

impl Hand<'_> {
    /// The seconds until it could lift at a point, if that is its to work.
    pub fn cost_to_start(&self, point: Point) -> Option<f64> {
        self.beat.takes(point).then(|| self.beat.cost(self.beat.spreader, point))
    }
}

impl Dispatch {
    /// In storage, containers are ranked by departure. On an apron, those that will soon move on are ranked by where
    /// to, since any of them will do.
    pub(super) fn rank_in(&self, now: Tick, area: AreaId, container: ContainerId) -> Rank {
        match self.goal_in(area, container) {
            Some(Goal::Rest(exit)) => exit.index() as Rank,
            _ => self.departure_of(now, container),
        }
    }

    /// The best stack in an area for a container that comes `from` a point, other than the one it is dug `off`.
    pub(super) fn place_in(
        &self,
        hand: &Hand,
        id: AreaId,
        container: ContainerId,
        from: Point,
        off: Option<Spot>,
    ) -> Option<(f64, (Spot, Point))> {
        let (area, size) = (&self.site.areas[id], self.ledger[container].size);
        let (rank, stacking) = (self.rank_in(hand.now, id, container), area.plan().stacking);
        let grid = area.grid.seen_from(hand.runway.pose);
        let others = area
            .runways
            .iter()
            .map(|&other| &self.site.runways[other])
            .filter(|other| other.origin.id != hand.runway.origin.id);
        let barred: SmallVec<[Spot; 4]> = self.digs_in(id).chain(off).collect();
        let mut best = Cheapest::default();
        area.stacks.vacancies(size, |pile| {
            let point = grid.point(pile.spot, size);
            let cost = match stacking {
                Stacking::Lowest => f64::from(pile.height) * 10_000.0,
                Stacking::ByDeparture => burial(pile, rank, area.is_apron),
            };
            if best.is_beaten_by(cost) && !barred.contains(&pile.spot) {
                let on_map = area.grid.point(pile.spot, size);
                let out_of_reach = others.clone().filter(|other| !other.covers(seen_from(other.pose, on_map))).count();
                best.offer(cost + hand.beat.cost(from, point) + out_of_reach as f64 * 450.0, (pile.spot, point));
            }
        });
        best.with_cost()
    }

    /// The stacks that cranes are digging into. Nothing goes on them, or two cranes could bury each other's container
    /// for ever.
    pub(super) fn digs_in(&self, id: AreaId) -> impl Iterator<Item = Spot> {
        let cranes = self.site.areas[id].runways.iter().flat_map(|&runway| &self.site.runways[runway].cranes);
        cranes.filter_map(move |crane| match crane.lift.as_ref().filter(|lift| lift.task.digs)?.task.from {
            End::Area(area, spot) if area == id => Some(spot),
            _ => None,
        })
    }

    /// Visitors take the oldest containers first, so the areas take turns, or one crane would get all the work.
    pub(super) fn lay_in_stock(&mut self, cx: &mut Context) {
        let mut parcels = Vec::new();
        for (id, area) in self.site.areas.iter() {
            let each = area.plan().stock.iter().flat_map(|lot| lot.sizes().map(move |size| (size, lot.clone())));
            parcels.extend(each.enumerate().map(|(turn, (size, lot))| (turn, id, size, lot)));
        }
        parcels.sort_by_key(|(turn, ..)| *turn);
        let mut stocks = BTreeMap::<AreaId, Vec<_>>::new();
        for (_, area, size, lot) in parcels {
            let container = self.issue_stock(cx, size, &lot);
            stocks.entry(area).or_default().push((container, self.departure_of(cx.now(), container)));
        }
        stocks.into_iter().for_each(|(area, stock)| self.restack(cx, area, stock));
    }

    fn issue_stock(&mut self, cx: &mut Context, size: Size, lot: &Lot) -> ContainerId {
        let (destination, on) = (self.timetable.destination(&lot.to), self.timetable.line_of(lot));
        let container = self.ledger.issue(cx.scope.journal, size, destination, Place::With(Entity::PORT));
        self.file(container, Papers::new(Booking::Inbound { on, dwell: Tick::ZERO }));
        if let Some(line) = on {
            self.timetable.lines[line].awaited[size as usize] += 1;
        }
        self.note_entry(cx.now(), container);
        self.land(cx, container);
        container
    }

    /// Puts containers into an empty area, all at once.
    pub(super) fn restack(&mut self, cx: &mut Context, id: AreaId, containers: Vec<(ContainerId, Rank)>) {
        let mut containers: Vec<_> =
            containers.into_iter().map(|(id, rank)| (id, self.ledger[id].size, rank)).collect();
        let area = &mut self.site.areas[id];
        let in_layers = area.plan().stacking == Stacking::Lowest;
        if !in_layers {
            containers.sort_by_key(|&(id, _, rank)| Reverse((rank, self.ledger[id].entity())));
        }
        let room = if in_layers { area.stacks.slots() } else { area.stacks.slots() * 3 / 4 };
        for (container, spot) in area.stacks.spread(&containers, room, in_layers) {
            self.ledger.put(cx.scope.journal, container, Place::Stacked(id, spot));
        }
        self.stir_area(id);
    }
}

/// What it costs in seconds, later on, to put a container of this rank on a stack. The best stack has the same rank,
/// and the next best leaves just after it. Empty stacks are saved for containers that fit nowhere else.
fn burial(pile: Pile, rank: Rank, on_apron: bool) -> f64 {
    let hours_to_spare = (f64::from(pile.first_out) - f64::from(rank)) / 60.0;
    match pile.height {
        0 if on_apron => 10.0,
        0 => 110.0 + if pile.opens_slot { 10.0 } else { 0.0 },
        _ if pile.first_out == rank => f64::from(pile.height),
        height if on_apron || hours_to_spare < 0.0 => {
            300.0 + f64::from(height) * 20.0 + hours_to_spare.abs().min(100.0)
        }
        _ => 15.0 + hours_to_spare.min(90.0),
    }
}
