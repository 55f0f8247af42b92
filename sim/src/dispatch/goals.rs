//! Where each resting container should go next, how urgent that is, and how much room it may take there.

use super::Dispatch;
use super::booking::Booking;
use super::calls::CallId;
use super::exits::ExitId;
use super::runway::Cheapest;
use super::site::{Area, Link};
use crate::cargo::{AreaId, ContainerId, Place, Spot};
use crate::geom::Point;
use crate::level::Size;
use crate::traffic::TruckId;

/// Containers in one area with the same goal can stand in for each other, except at the gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// To the stop of a ship or train.
    Load(CallId),
    /// To where an outside truck can fetch it.
    Gate(ExitId),
    /// Off an apron, to a place to wait.
    Rest(ExitId),
    /// Out of an area that is to be rebuilt.
    Evacuate,
}

/// Who is to move a container out of its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Truck(TruckId),
    Crane,
}

/// A claim to room, from the strongest to the weakest. Each must leave more free than the one before, so whatever
/// fills an area, there is room for the moves that will empty it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// Lands so that another container can be loaded in its place, or is for a visitor with nothing left to land.
    Swap,
    /// A visitor waits for it.
    Urgent,
    /// Lands, or goes into storage.
    Stay,
    /// For a visitor that is here, but has other containers at hand.
    Supply,
    /// For a visitor that isn't here yet.
    Ahead,
}

/// A queue's next move.
#[derive(Clone, Copy)]
pub(super) struct NextMove<'a> {
    pub links: &'a [Link],
    pub claim: Claim,
    pub exit: ExitId,
}

impl Area {
    pub fn admits(&self, size: Size, claim: Claim) -> bool {
        let slots = self.stacks.slots();
        let for_passing = (slots / if self.is_apron { 10 } else { 25 }).max(((slots + 1) / 3).min(2));
        let keep = match claim {
            Claim::Swap => 0,
            Claim::Urgent => u32::from(slots >= 6),
            Claim::Supply if self.is_apron => for_passing.max(slots * 3 / 10),
            Claim::Ahead if self.is_apron => for_passing.max(slots * 4 / 10),
            _ => for_passing,
        };
        !self.origin.closing && self.stacks.admits(size, keep)
    }

    /// Which sizes it admits.
    pub fn admitted(&self, claim: Claim) -> [bool; 2] {
        Size::ALL.map(|size| self.admits(size, claim))
    }

    /// What it costs to add to this area, in seconds. It spreads containers, and so work, over a yard.
    pub fn crowding(&self) -> f64 {
        let (held, room) = self.stacks.fill();
        f64::from(held) / f64::from(room) * 600.0
    }
}

impl Dispatch {
    /// Puts a container in the queue that it belongs in, if any.
    pub(super) fn route(&mut self, container: ContainerId) {
        if self.papers[container].order.is_some() {
            return;
        }
        let goal = match self.ledger[container].place {
            Place::Stacked(area, _) => self.goal_in(area, container).map(|goal| (area, goal)),
            Place::With(_) => None,
        };
        if goal == self.papers[container].goal {
            return;
        }
        self.unqueue(container);
        self.papers[container].goal = goal;
        let Some((area, goal)) = goal else { return };
        let queues = &mut self.site.areas[area].queues;
        match queues.iter_mut().find(|(its_goal, _)| *its_goal == goal) {
            Some((_, queue)) => queue.push(container),
            None => queues.push((goal, vec![container])),
        }
        self.stir_area(area);
    }

    /// What a container would want once it rests in `area`.
    pub(super) fn goal_in(&self, area: AreaId, container: ContainerId) -> Option<Goal> {
        let exit = self.exit_of(container);
        match self.papers[container].booking {
            _ if self.site.areas[area].origin.closing => self.must_evacuate(area).then_some(Goal::Evacuate),
            Booking::Call(call) => Some(Goal::Load(call)),
            Booking::Errand(_) => Some(Goal::Gate(exit)),
            _ => (!self.site.exits[exit].to_rest[area].is_empty()).then_some(Goal::Rest(exit)),
        }
    }

    fn unqueue(&mut self, container: ContainerId) {
        let Some((area, goal)) = self.papers[container].goal else { return };
        let queues = &mut self.site.areas[area].queues;
        let Some(index) = queues.iter().position(|(its_goal, _)| *its_goal == goal) else { return };
        if let Some(place) = queues[index].1.iter().position(|other| *other == container) {
            queues[index].1.remove(place);
        }
        if queues[index].1.is_empty() {
            queues.remove(index);
        }
    }

    pub(super) fn give_order(&mut self, container: ContainerId, order: Order) {
        if self.papers[container].order.replace(order).is_none() {
            self.unqueue(container);
        }
    }

    /// Ends a container's order, whether it was carried out or not.
    pub(super) fn end_order(&mut self, container: ContainerId) {
        (self.papers[container].order, self.papers[container].goal) = (None, None);
        self.route(container);
    }

    /// The moves that a queue could make next, the better first.
    pub(super) fn moves_for(&self, from: AreaId, goal: Goal) -> [Option<NextMove<'_>>; 2] {
        let (area, exits) = (&self.site.areas[from], &self.site.exits);
        let onward = |exit: ExitId, claim| NextMove { links: &exits[exit].onward[from], claim, exit };
        let to_rest = |exit: ExitId| NextMove { links: &exits[exit].to_rest[from], claim: Claim::Stay, exit };
        match goal {
            Goal::Evacuate => {
                let exit = self.exit_of(area.queue(goal)[0]);
                [Some(NextMove { links: &area.links, claim: Claim::Stay, exit }), None]
            }
            Goal::Rest(exit) => [Some(to_rest(exit)), None],
            Goal::Gate(exit) => [Some(onward(exit, Claim::Urgent)), None],
            Goal::Load(id) => {
                let (claim, exit) = (self.claim_of(id), self.exit_of_call(id));
                let claim =
                    if claim == Claim::Urgent && self.calls[id].inbound.is_empty() { Claim::Swap } else { claim };
                // What waits for a later visitor mustn't keep the present one from landing its containers.
                let in_the_way = claim == Claim::Ahead && area.is_apron && !area.admits(Size::Long, Claim::Supply);
                let blocks = in_the_way
                    && (exit.is_none_or(|exit| exits[exit].effort(from) != Some(0))
                        || !area.admits(Size::Long, Claim::Stay));
                [
                    exit.map(|exit| onward(exit, claim)),
                    self.timetable.lines[self.calls[id].line].exit.filter(|_| blocks).map(to_rest),
                ]
            }
        }
    }

    /// Whether a move may end in `to`, for each size. Containers that only wait take no more of an apron than those
    /// that are staged ahead.
    pub(super) fn welcomes(&self, to: AreaId, claim: Claim) -> [bool; 2] {
        let area = &self.site.areas[to];
        area.admitted(if claim == Claim::Stay && area.is_apron { Claim::Supply } else { claim })
    }

    /// The container of a queue that is cheapest to fetch. `cost_at` prices a point on the map, or rules it out.
    pub(super) fn pick(
        &self,
        from: AreaId,
        goal: Goal,
        sizes: [bool; 2],
        cost_at: impl Fn(Point) -> Option<f64>,
    ) -> Option<(f64, (ContainerId, Spot))> {
        /// The oldest so many are looked at.
        const CHOICE: usize = 160;
        /// The seconds that it takes to dig away one container.
        const DIG: f64 = 400.0;
        let area = &self.site.areas[from];
        let offers =
            area.queue(goal).iter().filter(|&&id| sizes[self.ledger[id].size as usize]).take(CHOICE).filter_map(
                |&id| {
                    let Place::Stacked(_, spot) = self.ledger[id].place else { return None };
                    let cost = cost_at(area.grid.point(spot, self.ledger[id].size))
                        .filter(|_| !area.stacks.is_claimed(spot))?;
                    let above = area.stacks.contents(spot).rev().take_while(|other| *other != id);
                    let blockers = above.filter(|&other| self.papers[other].order.is_none()).count();
                    Some((cost + blockers as f64 * DIG, (id, spot)))
                },
            );
        offers.collect::<Cheapest<_>>().with_cost()
    }
}
