//! Which visitor each container leaves on: booking, rolling over, and delivery.

use super::calls::CallId;
use super::errands::ErrandId;
use super::exits::ExitId;
use super::goals::{Goal, Order};
use super::lines::LineId;
use super::{Context, Dispatch};
use crate::cargo::{AreaId, ContainerId, DestinationId, Place, Rank};
use crate::ids::Id;
use crate::level::Size;
use crate::units::Tick;

/// All that dispatch knows about a container.
#[derive(Clone, Debug)]
pub(super) struct Papers {
    pub booking: Booking,
    /// Its booking is one that the level names.
    pub by_name: bool,
    /// When it came onto the map.
    pub entered: Option<Tick>,
    /// From when a visitor may take it.
    pub ready: Tick,
    /// The queue that it is in, or was in when it got its order.
    pub goal: Option<(AreaId, Goal)>,
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Booking {
    /// Still on the visitor that brings it.
    Inbound {
        on: Option<LineId>,
        dwell: Tick,
    },
    /// For the first visitor that goes its way.
    Open,
    /// For a line's next visitor.
    Line(LineId),
    Call(CallId),
    Errand(ErrandId),
    /// Aboard the visitor that takes it, or on its way there by crane.
    Outbound,
}

impl Papers {
    pub fn new(booking: Booking) -> Papers {
        Papers {
            booking,
            by_name: matches!(booking, Booking::Inbound { on: Some(_), .. }),
            entered: None,
            ready: Tick::ZERO,
            goal: None,
            order: None,
        }
    }
}

impl Dispatch {
    pub(super) fn file(&mut self, container: ContainerId, papers: Papers) {
        self.papers.grow(container.index() + 1, || papers.clone());
        self.papers[container] = papers;
    }

    /// A container that is still aboard comes onto the map, perhaps not for the first time.
    pub(super) fn note_entry(&mut self, now: Tick, container: ContainerId) {
        let papers = &mut self.papers[container];
        if papers.entered.is_none() {
            papers.entered = Some(now);
            self.tally.arrived += 1;
            if matches!(papers.booking, Booking::Inbound { on: None, .. }) {
                self.timetable.destinations[self.ledger[container].destination].inbound += 1;
            }
        }
    }

    /// The port takes charge of an inbound container.
    pub(super) fn land(&mut self, cx: &mut Context, container: ContainerId) {
        let Booking::Inbound { on, dwell } = self.papers[container].booking else { return };
        self.papers[container].ready = cx.now() + dwell;
        let Some(id) = on else {
            self.timetable.destinations[self.ledger[container].destination].inbound -= 1;
            return self.throw_open(cx.now(), container);
        };
        let line = &mut self.timetable.lines[id];
        let awaited = &mut line.awaited[self.ledger[container].size as usize];
        *awaited = awaited.saturating_sub(1);
        if !self.goes_to_destination(id, container) {
            return self.roll_over(cx.now(), container);
        }
        self.timetable.lines[id].booked.push_back(container);
        self.rebook(container, Booking::Line(id));
        self.wake_early_truck(cx, id);
        self.fill_calls(cx.now(), |call| call.line == id);
        self.close_line_if_over(cx.now(), id);
    }

    /// Offers a container to any visitor for its destination.
    pub(super) fn throw_open(&mut self, now: Tick, container: ContainerId) {
        let (destination, entry) = (self.ledger[container].destination, self.pool_entry(container));
        self.timetable.destinations[destination].pool.insert(entry);
        self.papers[container].by_name = false;
        self.rebook(container, Booking::Open);
        self.fill_calls(now, |call| call.destinations.contains(&destination));
    }

    pub(super) fn roll_over(&mut self, now: Tick, container: ContainerId) {
        self.tally.missed += 1;
        self.throw_open(now, container);
    }

    /// Once a line's last visitor has gone, what is booked on it has missed it.
    pub(super) fn close_line_if_over(&mut self, now: Tick, id: LineId) {
        let line = &mut self.timetable.lines[id];
        if !line.has_visitor_to_come() {
            std::mem::take(&mut line.booked).into_iter().for_each(|container| self.roll_over(now, container));
        }
    }

    /// After a change of timetable, frees the containers whose line no longer goes their way.
    pub(super) fn review_line(&mut self, cx: &mut Context, id: LineId) {
        for container in std::mem::take(&mut self.timetable.lines[id].booked) {
            if self.goes_to_destination(id, container) {
                self.timetable.lines[id].booked.push_back(container);
            } else {
                self.roll_over(cx.now(), container);
            }
        }
        self.wake_early_truck(cx, id);
        self.close_line_if_over(cx.now(), id);
    }

    pub(super) fn goes_to_destination(&self, line: LineId, container: ContainerId) -> bool {
        self.timetable.lines[line].destinations.contains(&self.ledger[container].destination)
    }

    pub(super) fn rebook(&mut self, container: ContainerId, booking: Booking) {
        self.papers[container].booking = booking;
        self.route(container);
    }

    fn fill_calls(&mut self, now: Tick, wanted: impl Fn(&super::calls::Call) -> bool) {
        for index in 0..self.planned.len() {
            if wanted(&self.calls[self.planned[index]]) {
                self.fill_call(now, self.planned[index]);
            }
        }
    }

    /// Books on a planned call what is booked on its line by name, and then what is ready for its destinations.
    pub(super) fn fill_call(&mut self, now: Tick, id: CallId) {
        let line = self.calls[id].line;
        while let Some(&container) = self.timetable.lines[line].booked.front() {
            let (call, its) = (&self.calls[id], &self.ledger[container]);
            if !call.has_room(its.size, [0; 2]) || !call.destinations.contains(&its.destination) {
                break;
            }
            self.timetable.lines[line].booked.pop_front();
            self.book_on_call(id, container);
        }
        let Some(exit) = self.exit_of_call(id) else { return };
        while self.calls[id].quota > 0 && self.takes_more(id) {
            let call = &self.calls[id];
            let fitting = Size::ALL.map(|size| call.has_room(size, self.timetable.lines[line].awaited));
            let found = self.first_in_pools(&call.destinations, call.due.max(now), exit, fitting);
            let Some(container) = found.map(|container| self.leave_pool(container)) else { break };
            self.calls[id].quota -= 1;
            self.book_on_call(id, container);
        }
    }

    fn book_on_call(&mut self, id: CallId, container: ContainerId) {
        self.calls[id].outbound.reserve(self.ledger[container].size);
        self.calls[id].booked.insert(container);
        self.rebook(container, Booking::Call(id));
    }

    /// The longest-waiting container for these destinations that is ready, fits and can get to `exit`.
    pub(super) fn first_in_pools(
        &self,
        destinations: &[DestinationId],
        by: Tick,
        exit: ExitId,
        fitting: [bool; 2],
    ) -> Option<ContainerId> {
        /// Containers that can't go are looked past only so far, which keeps a stuck port from slowing down.
        const PATIENCE: usize = 500;
        if fitting == [false; 2] {
            return None;
        }
        let first_of = |&destination: &DestinationId| {
            let ready = self.timetable.destinations[destination].pool.iter().take_while(|(ready, ..)| *ready <= by);
            let can_go = |id: ContainerId| fitting[self.ledger[id].size as usize] && self.can_reach(id, exit);
            ready.take(PATIENCE).find(|(.., id)| can_go(*id))
        };
        destinations.iter().filter_map(first_of).min().map(|(.., container)| *container)
    }

    pub(super) fn leave_pool(&mut self, container: ContainerId) -> ContainerId {
        let entry = self.pool_entry(container);
        self.timetable.destinations[self.ledger[container].destination].pool.remove(&entry);
        container
    }

    pub(super) fn pool_entry(&self, container: ContainerId) -> (Tick, u64, ContainerId) {
        (self.papers[container].ready, self.ledger[container].entity().number, container)
    }

    pub(super) fn can_reach(&self, container: ContainerId, exit: ExitId) -> bool {
        match self.ledger[container].place {
            Place::Stacked(area, _) => self.site.exits[exit].effort(area).is_some(),
            Place::With(_) => !self.site.exits[exit].stops.is_empty(),
        }
    }

    /// Where a container will leave, as far as is known.
    pub(super) fn exit_of(&self, container: ContainerId) -> ExitId {
        let line = match self.papers[container].booking {
            Booking::Inbound { on, .. } => on,
            Booking::Line(line) => Some(line),
            Booking::Call(call) => Some(self.calls[call].line),
            Booking::Errand(errand) => Some(self.errands[errand].line),
            Booking::Open | Booking::Outbound => None,
        };
        let usual = self.timetable.destinations[self.ledger[container].destination].exit;
        line.and_then(|line| self.timetable.lines[line].exit).or(usual).unwrap_or(ExitId::NOWHERE)
    }

    /// The minute at which a container should leave, as far as is known.
    pub(super) fn departure_of(&self, now: Tick, container: ContainerId) -> Rank {
        let (papers, lines) = (&self.papers[container], &self.timetable.lines);
        let regulars = &self.timetable.destinations[self.ledger[container].destination].regulars;
        let first_from =
            |time: Tick| regulars.iter().filter_map(|&line| lines[line].first_due_from(time)).min().unwrap_or(time);
        let time = match papers.booking {
            Booking::Inbound { on: Some(line), .. } | Booking::Line(line) => {
                lines[line].first_due_from(now).unwrap_or(now)
            }
            Booking::Inbound { dwell, .. } => first_from(now + dwell),
            Booking::Open => first_from(papers.ready.max(now)),
            Booking::Call(call) => self.calls[call].due,
            Booking::Errand(_) | Booking::Outbound => now,
        };
        (time.0 / Tick::minutes(1).0) as Rank
    }

    /// A container leaves the map on a visitor of `line`.
    pub(super) fn deliver(&mut self, cx: &mut Context, container: ContainerId, goes_there: bool) {
        self.tally.delivered += 1;
        self.tally.misdelivered += u64::from(!goes_there);
        self.tally.dwell += cx.now().since(self.papers[container].entered.unwrap_or_default());
        self.ledger.strike_off(cx.scope.journal, container);
    }
}
