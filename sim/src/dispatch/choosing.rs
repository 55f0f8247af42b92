//! What each idle crane does next: first a truck that stands under it, then a ship or train, then a move between two
//! of its areas, and last, if a visitor is stuck, making room.

use super::calls::{CallId, Stage};
use super::goals::{Claim, Goal, Order};
use super::grid::seen_from;
use super::lifts::{End, Task};
use super::runway::{Beat, Cheapest, Runway};
use super::site::{RunwayId, StopId};
use super::stacking::Hand;
use super::trips::{Leg, Work};
use super::{Context, Dispatch};
use crate::cargo::{AreaId, ContainerId, Pile, Place, Spot};
use crate::geom::Point;
use crate::level::{Mode, Size};
use crate::traffic::TruckId;
use crate::units::Tick;

/// After this long a truck is served even by a crane that has to push its neighbours aside.
const PATIENCE: Tick = Tick::seconds(90);

impl Dispatch {
    pub(super) fn give_work(&mut self, cx: &mut Context, id: RunwayId) {
        while self.site.runways[id].idle().next().is_some() {
            let Some((index, task)) = self.truck_task(cx.now(), id).or_else(|| self.other_task(cx.now(), id)) else {
                return;
            };
            self.start_lift(cx, id, index, task);
        }
    }

    fn truck_task(&mut self, now: Tick, id: RunwayId) -> Option<(usize, Task)> {
        let runway = &self.site.runways[id];
        let standing = runway.stops.iter().filter_map(|&stop| self.site.stops[stop].bay.standing);
        let waits_here =
            |truck: &TruckId| !self.trips[truck].is_served && runway.areas.contains(&self.trips[truck].legs[0].area);
        let mut trucks: smallvec::SmallVec<[TruckId; 8]> = standing.filter(waits_here).collect();
        trucks.sort_by_key(|truck| self.trips[truck].since);
        trucks.into_iter().find_map(|truck| {
            self.swap_for_top(truck);
            self.serve(now, &self.site.runways[id], truck)
        })
    }

    /// A local truck takes the container on top of its own if that goes the same way, which saves digging.
    fn swap_for_top(&mut self, truck: TruckId) {
        let trip = &self.trips[&truck];
        let (Work::Fetch(own), None) = (trip.legs[0].work, trip.errand) else { return };
        let Place::Stacked(area, spot) = self.ledger[own].place else { return };
        let stacks = &self.site.areas[area].stacks;
        let (top, goal) = (stacks.top(spot).0, self.papers[own].goal);
        if top == own || stacks.is_claimed(spot) || goal.is_none() || self.papers[top].goal != goal {
            return;
        }
        match self.papers[top].order {
            None => self.end_order(own),
            Some(Order::Truck(other)) if self.trips[&other].errand.is_none() => {
                self.trip_mut(other).legs[0].work = Work::Fetch(own);
                self.papers[own].order = Some(Order::Truck(other));
            }
            Some(_) => return,
        }
        self.trip_mut(truck).legs[0].work = Work::Fetch(top);
        self.give_order(top, Order::Truck(truck));
        self.papers[top].order = Some(Order::Truck(truck));
    }

    /// Among the cranes that reach a truck's job best, the nearest idle one takes it.
    fn serve(&self, now: Tick, runway: &Runway, truck: TruckId) -> Option<(usize, Task)> {
        let (trip, Leg { stop, area, work }) = (&self.trips[&truck], self.trips[&truck].legs[0]);
        let stand = seen_from(runway.pose, self.site.stops[stop].bay.stand);
        let start = match work {
            Work::Drop(_) => stand,
            Work::Fetch(container) => {
                let Place::Stacked(_, spot) = self.ledger[container].place else { return None };
                seen_from(runway.pose, self.site.areas[area].grid.point(spot, self.ledger[container].size))
            }
        };
        let stretch = |beat: &Beat| beat.stretch(start) + beat.stretch(stand);
        let least = runway.manned().map(|index| stretch(&runway.beat(index))).fold(f64::MAX, f64::min);
        let is_overdue = now.since(trip.since) >= PATIENCE;
        let able = runway.idle().map(|index| (index, runway.beat(index)));
        let able = able.filter(|(_, beat)| {
            stretch(beat) <= least + 1e-6 && (is_overdue || beat.is_free(start) && beat.is_free(stand))
        });
        let (index, beat) = able
            .map(|(index, beat)| (beat.cost(beat.spreader, start), (index, beat)))
            .collect::<Cheapest<_>>()
            .choice()?;
        let hand = Hand { now, runway, beat };
        let task = match work {
            Work::Fetch(container) => self.fetch(&hand, container, |_| Some((End::Truck(truck), stand)))?,
            Work::Drop(_) => {
                let (_, (spot, point)) = self.place_in(&hand, area, trip.load?, stand, None)?;
                Task::new(trip.load?, (End::Truck(truck), stand), (End::Area(area, spot), point))
            }
        };
        Some((index, task))
    }

    /// The move that brings a stacked container to where `target` says, or else the next move that uncovers it.
    fn fetch(
        &self,
        hand: &Hand,
        container: ContainerId,
        target: impl FnOnce(Point) -> Option<(End, Point)>,
    ) -> Option<Task> {
        let Place::Stacked(id, spot) = self.ledger[container].place else { return None };
        let area = &self.site.areas[id];
        let point = seen_from(hand.runway.pose, area.grid.point(spot, self.ledger[container].size));
        let (top, from) = (area.stacks.top(spot).0, (End::Area(id, spot), point));
        let to = target(point).filter(|_| !area.stacks.is_claimed(spot))?;
        if top == container {
            return Some(Task::new(container, from, to));
        }
        let (_, (aside, there)) = self.place_in(hand, id, top, point, Some(spot))?;
        Some(Task { digs: true, ..Task::new(top, from, (End::Area(id, aside), there)) })
    }

    fn other_task(&self, now: Tick, id: RunwayId) -> Option<(usize, Task)> {
        let runway = self.site.runways.get(id).filter(|runway| runway.is_working())?;
        let hands = || runway.idle().map(|index| (index, Hand { now, runway, beat: runway.beat(index) }));
        let mut best = Cheapest::default();
        for &stop in &runway.stops {
            let Some(call) = self.site.stops[stop].present.filter(|&call| self.calls[call].stage == Stage::AtStop)
            else {
                continue;
            };
            let for_ship = self.calls[call].service.mode == Mode::Water;
            for (index, hand) in hands() {
                if let Some((cost, task)) = self.deck_task(&hand, call, stop) {
                    best.offer(cost, (index, Task { for_ship, ..task }));
                }
            }
        }
        let shifts = hands().filter_map(|(index, hand)| self.shift(&hand).map(|(cost, task)| (cost, (index, task))));
        let shift = || (runway.areas.len() > 1).then(|| shifts.collect::<Cheapest<_>>().choice())?;
        let tidy = || hands().filter(|_| self.is_stalled).find_map(|(index, hand)| Some((index, self.tidy(&hand)?)));
        best.choice().or_else(shift).or_else(tidy)
    }

    /// A move that helps to clear a slot for a size that has none.
    fn tidy(&self, hand: &Hand) -> Option<Task> {
        hand.runway.areas.iter().filter(|&&id| self.digs_in(id).next().is_none()).find_map(|&id| {
            let area = &self.site.areas[id];
            let (from, to) = area.stacks.tidying()?;
            let end = |pile: Pile| {
                (End::Area(id, pile.spot), seen_from(hand.runway.pose, area.grid.point(pile.spot, pile.size)))
            };
            hand.cost_to_start(end(from).1)?;
            Some(Task { digs: true, ..Task::new(area.stacks.top(from.spot).0, end(from), end(to)) })
        })
    }

    /// Loads or discharges, whichever starts nearer, so that a crane often carries both ways.
    fn deck_task(&self, hand: &Hand, id: CallId, stop: StopId) -> Option<(f64, Task)> {
        let has_exports = hand.runway.areas.iter().any(|&area| !self.site.areas[area].queue(Goal::Load(id)).is_empty());
        let load = has_exports.then(|| self.load(hand, id)).flatten();
        let claim = if has_exports && load.is_none() && self.calls[id].lifts == 0 { Claim::Swap } else { Claim::Stay };
        load.into_iter().chain(self.discharge(hand, id, stop, claim)).collect::<Cheapest<_>>().with_cost()
    }

    fn load(&self, hand: &Hand, id: CallId) -> Option<(f64, Task)> {
        let (call, beat) = (&self.calls[id], &hand.beat);
        let grid = call.grid.seen_from(hand.runway.pose);
        let stow = |size: Size, from: Point| {
            let mut best = Cheapest::default();
            call.outbound.vacancies(size, |pile| {
                if call.inbound.is_clear(pile.spot) {
                    let point = grid.point(pile.spot, size);
                    best.offer(
                        beat.cost(from, point) + f64::from(pile.height) * 2.0,
                        (End::Deck(id, pile.spot), point),
                    );
                }
            });
            best.choice()
        };
        let attempt = |sizes: [bool; 2]| {
            let picks = hand.runway.areas.iter().filter_map(|&area| self.pick_for(hand, area, Goal::Load(id), sizes));
            let (cost, container) = picks.collect::<Cheapest<_>>().with_cost()?;
            Some((cost, self.fetch(hand, container, |from| stow(self.ledger[container].size, from))?))
        };
        attempt([true, true]).or_else(|| attempt([true, false])).or_else(|| attempt([false, true]))
    }

    fn pick_for(&self, hand: &Hand, area: AreaId, goal: Goal, sizes: [bool; 2]) -> Option<(f64, ContainerId)> {
        self.pick(area, goal, sizes, |point| hand.cost_to_start(seen_from(hand.runway.pose, point)))
            .map(|(cost, (id, _))| (cost, id))
    }

    fn discharge(&self, hand: &Hand, id: CallId, stop: StopId, claim: Claim) -> Option<(f64, Task)> {
        let (call, areas) = (&self.calls[id], &hand.runway.areas);
        let sizes = Size::ALL.map(|size| {
            call.inbound.held()[size as usize] > 0
                && areas.iter().any(|&area| self.site.areas[area].admits(size, claim))
        });
        if sizes == [false; 2] {
            return None;
        }
        let grid = call.grid.seen_from(hand.runway.pose);
        let mut nearest = Cheapest::default();
        for pile in call.inbound.piles().filter(|pile| sizes[pile.size as usize] && !call.inbound.is_claimed(pile.spot))
        {
            let point = grid.point(pile.spot, pile.size);
            let is_ours = || hand.runway.covers(point) || !self.is_covered(stop, call.grid.point(pile.spot, pile.size));
            if let Some(cost) = hand.cost_to_start(point).filter(|_| is_ours()) {
                nearest.offer(cost - haste(hand.now, pile), (pile, point));
            }
        }
        let (cost, (pile, point)) = nearest.with_cost()?;
        let container = call.inbound.top(pile.spot).0;
        let open = areas.iter().copied().filter(|&area| self.site.areas[area].admits(pile.size, claim));
        let to = self.place_in_any(hand, open, container, point)?;
        Some((cost, Task::new(container, (End::Deck(id, pile.spot), point), to)))
    }

    /// Whether a working crane path of this stop has a point on the map under its cranes, and room to land from there.
    fn is_covered(&self, stop: StopId, point: Point) -> bool {
        let runways = self.site.stops[stop].runways.iter().map(|&id| &self.site.runways[id]);
        let has_room =
            |runway: &Runway| runway.areas.iter().any(|&area| self.site.areas[area].admitted(Claim::Stay) == [true; 2]);
        runways
            .into_iter()
            .any(|runway| runway.is_working() && runway.covers(seen_from(runway.pose, point)) && has_room(runway))
    }

    /// A move from one of the crane's areas to another.
    fn shift(&self, hand: &Hand) -> Option<(f64, Task)> {
        let mut best = Cheapest::default();
        for &from in &hand.runway.areas {
            for &(goal, _) in &self.site.areas[from].queues {
                for next in self.moves_for(from, goal).into_iter().flatten() {
                    let targets = || next.links.iter().map(|link| link.to).filter(|to| hand.runway.areas.contains(to));
                    let open = |size: Size| targets().filter(move |&to| self.welcomes(to, next.claim)[size as usize]);
                    let sizes = Size::ALL.map(|size| open(size).next().is_some());
                    let Some((cost, container)) = self.pick_for(hand, from, goal, sizes) else { continue };
                    let to = |point| self.place_in_any(hand, open(self.ledger[container].size), container, point);
                    if let Some(task) = self.fetch(hand, container, to) {
                        best.offer(cost + f64::from(next.claim as u8) * 1_000.0, task);
                    }
                }
            }
        }
        best.with_cost()
    }

    fn place_in_any(
        &self,
        hand: &Hand,
        areas: impl Iterator<Item = AreaId>,
        container: ContainerId,
        from: Point,
    ) -> Option<(End, Point)> {
        let exit = &self.site.exits[self.exit_of(container)];
        let place = |area: AreaId| {
            let (cost, (spot, point)): (f64, (Spot, Point)) = self.place_in(hand, area, container, from, None)?;
            Some((cost + exit.cost(area) * 4.0, (End::Area(area, spot), point)))
        };
        areas.filter_map(place).collect::<Cheapest<_>>().choice()
    }
}

/// The seconds of travel that it is worth to land a stack now, because its first connection is near.
fn haste(now: Tick, pile: Pile) -> f64 {
    const NEAR: Tick = Tick::hours(16);
    let slack = Tick::minutes(pile.first_out.into()).since(now);
    NEAR.since(slack).as_seconds() / 40.0
}

impl Task {
    fn new(container: ContainerId, (from, start): (End, Point), (to, end): (End, Point)) -> Task {
        Task { container, from, to, points: [start, end], digs: false, for_ship: false }
    }
}
