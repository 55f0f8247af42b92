//! The timetable as it runs: when each entry's next visitor is due, and what that visitor brings.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::booking::{Booking, Papers};
use super::errands::ErrandId;
use super::exits::ExitId;
use super::site::StopId;
use super::{Context, Dispatch, Timer};
use crate::cargo::{ContainerId, DestinationId, Place};
use crate::ids::{Table, id};
use crate::level::{Arrivals, Level, Lot, Mode, Name, Service, Size};
use crate::limits;
use crate::observe::{Entity, EntityKind};
use crate::rng::Stream;
use crate::units::Tick;

id!(pub(super) LineId);

/// How long before a ship or train is due its stop is planned and its containers are staged.
pub(super) const LEAD: Tick = Tick::hours(4);

#[derive(Clone, Debug, Default)]
pub(super) struct Timetable {
    pub lines: Table<LineId, Line>,
    pub line_ids: BTreeMap<Name, LineId>,
    pub destinations: Table<DestinationId, Destination>,
    destination_ids: BTreeMap<Name, DestinationId>,
    /// The mix of each mode's entries that give none.
    usual_mix: [Vec<(DestinationId, u32)>; 3],
}

/// One entry of the timetable. It outlives its removal, so that an undo doesn't repeat its visitors.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub name: Name,
    pub service: Arc<Service>,
    pub listed: bool,
    pub destinations: Vec<DestinationId>,
    /// When the next visitor is due, and when it would be without jitter or delay.
    pub next: Option<(Tick, Tick)>,
    arrivals: Stream,
    /// The visitors so far.
    pub made: u64,
    /// Its visitors that could still take a container.
    pub visitors: u32,
    /// The stops that they can use now.
    pub stops: Vec<StopId>,
    pub exit: Option<ExitId>,
    /// Containers that are booked on it by name: those not yet in port, by size, and those that are.
    pub awaited: [u32; 2],
    pub booked: VecDeque<ContainerId>,
    /// Its truck that waits for an awaited container.
    pub early_truck: Option<ErrandId>,
}

#[derive(Clone, Debug)]
pub(super) struct Destination {
    pub name: Name,
    /// Containers in port with no visitor yet, by the time from which they may leave and then by number.
    pub pool: BTreeSet<(Tick, u64, ContainerId)>,
    /// Containers for it that are on the map but not yet landed, and not booked by name.
    pub inbound: u32,
    /// The repeating lines that go there.
    pub regulars: Vec<LineId>,
    pub exit: Option<ExitId>,
}

impl Line {
    pub fn has_visitor_to_come(&self) -> bool {
        self.next.is_some() || self.visitors > 0
    }

    fn lead(&self) -> Tick {
        if self.service.mode == Mode::Road { Tick::ZERO } else { LEAD }
    }

    /// The first time from `time` on at which a visitor is due, jitter aside.
    pub fn first_due_from(&self, time: Tick) -> Option<Tick> {
        let (first, late) = (self.service.first, time.since(self.service.first));
        let due = match self.service.arrivals {
            _ if late == Tick::ZERO => first,
            Arrivals::Once => return None,
            Arrivals::Poisson(_) => time,
            Arrivals::Every(gap) | Arrivals::Jittered { every: gap, .. } => first + gap * late.0.div_ceil(gap.0),
        };
        Some(due)
    }

    fn following(&mut self, nominal: Tick) -> Option<(Tick, Tick)> {
        let (nominal, jitter) = match self.service.arrivals {
            Arrivals::Once => return None,
            Arrivals::Every(gap) => (nominal + gap, Tick::ZERO),
            Arrivals::Jittered { every, jitter } => (nominal + every, jitter),
            Arrivals::Poisson(mean) => (nominal + self.arrivals.exponential(mean), Tick::ZERO),
        };
        Some((nominal + Tick(self.arrivals.below(2 * jitter.0 + 1)) - jitter, nominal))
    }
}

impl Timetable {
    pub fn destination(&mut self, name: &Name) -> DestinationId {
        *self.destination_ids.entry(name.clone()).or_insert_with(|| {
            let (name, pool, regulars) = (name.clone(), BTreeSet::new(), Vec::new());
            self.destinations.push(Destination { name, pool, inbound: 0, regulars, exit: None })
        })
    }

    pub fn listed(&self, name: &str) -> Option<LineId> {
        self.line_ids.get(name).copied().filter(|&id| self.lines[id].listed)
    }

    /// The line that a lot is booked on, if that goes where the lot does.
    pub fn line_of(&self, lot: &Lot) -> Option<LineId> {
        self.listed(lot.on.as_ref()?).filter(|&id| self.lines[id].service.destinations().any(|name| *name == lot.to))
    }

    /// Renews what follows from the entries together.
    fn index(&mut self) {
        self.destinations.values_mut().iter_mut().for_each(|destination| destination.regulars.clear());
        let mut served: [BTreeSet<DestinationId>; 3] = Default::default();
        for (id, line) in self.lines.iter().filter(|(_, line)| line.listed && line.service.takes != Some(0)) {
            served[line.service.mode as usize].insert(line.destinations[0]);
            for &destination in line.destinations.iter().filter(|_| line.service.arrivals != Arrivals::Once) {
                self.destinations[destination].regulars.push(id);
            }
        }
        self.usual_mix = [0, 1, 2].map(|mode| {
            let others: BTreeSet<_> =
                (0..3).filter(|other| *other != mode).flat_map(|other| &served[other]).copied().collect();
            if others.is_empty() { &served[mode] } else { &others }
                .iter()
                .map(|&destination| (destination, 1))
                .collect()
        });
    }
}

impl Dispatch {
    /// Takes over the level's timetable. Visitors that are already due stay as they are.
    pub(super) fn read_timetable(&mut self, cx: &mut Context) {
        let level: &Level = cx.scope.level;
        let differs = |line: &Line| line.listed && level.timetable.get(&line.name) != Some(&line.service);
        let outdated: Vec<_> =
            self.timetable.lines.iter().filter(|(_, line)| differs(line)).map(|(id, _)| id).collect();
        for id in outdated {
            self.timetable.lines[id].listed = false;
            self.schedule(id, None);
            self.withdraw_calls(cx, id);
        }
        for (name, service) in &level.timetable {
            if self.timetable.listed(name).is_none() {
                self.list(cx.now(), name, service);
            }
        }
        self.timetable.index();
        self.count_awaited();
    }

    /// A new entry whose time has passed starts now; a changed one carries on from now.
    fn list(&mut self, now: Tick, name: &Name, service: &Arc<Service>) {
        let destinations = service.destinations().map(|name| self.timetable.destination(name)).collect();
        let id = *self.timetable.line_ids.entry(name.clone()).or_insert_with(|| {
            self.timetable.lines.push(Line {
                name: name.clone(),
                service: service.clone(),
                listed: true,
                destinations: Vec::new(),
                next: None,
                arrivals: Stream::new(self.seed, &format!("arrivals of {name}")),
                made: 0,
                visitors: 0,
                stops: Vec::new(),
                exit: None,
                awaited: [0; 2],
                booked: VecDeque::new(),
                early_truck: None,
            })
        });
        let line = &mut self.timetable.lines[id];
        (line.service, line.destinations, line.listed) = (service.clone(), destinations, true);
        let due = if line.made == 0 { Some(service.first.max(now)) } else { line.first_due_from(now + Tick(1)) };
        self.schedule(id, due.map(|due| (due, due)));
    }

    /// Sets a line's next visitor, unless that is past its end.
    pub(super) fn schedule(&mut self, id: LineId, next: Option<(Tick, Tick)>) {
        let line = &mut self.timetable.lines[id];
        if let Some((due, _)) = line.next {
            self.timers.remove(&(due.since(LEAD), Timer::Announce(id)));
            self.timers.remove(&(due, Timer::Announce(id)));
        }
        line.next = next.filter(|(_, nominal)| line.service.until.is_none_or(|until| *nominal < until));
        if let Some((due, _)) = line.next {
            self.timers.insert((due.since(line.lead()), Timer::Announce(id)));
            self.due = Tick::ZERO;
        }
    }

    /// A line's next visitor comes into being.
    pub(super) fn announce(&mut self, cx: &mut Context, id: LineId) {
        let line = &mut self.timetable.lines[id];
        let Some((due, nominal)) = line.next else { return };
        let following = line.following(nominal);
        self.schedule(id, following);
        if self.is_swamped(id) {
            self.tally.turned_away += 1;
            self.close_line_if_over(cx.now(), id);
        } else {
            self.add_visitor(cx, id, due);
        }
    }

    /// Bounds the memory that an overloaded port takes. A first visitor always comes, as others may wait for its cargo.
    fn is_swamped(&self, id: LineId) -> bool {
        let Line { service, visitors, made, .. } = &self.timetable.lines[id];
        let is_queue_full = match service.mode {
            Mode::Road => self.tally.trucks_outside >= limits::QUEUED_TRUCKS,
            _ => {
                *visitors >= limits::QUEUED_CALLS || u64::from(*visitors) * service.load() >= limits::QUEUED_CONTAINERS
            }
        };
        *made > 0 && is_queue_full
    }

    pub(super) fn add_visitor(&mut self, cx: &mut Context, id: LineId, due: Tick) {
        let visit = self.new_visit();
        let cargo = self.draw_cargo(cx, id, visit);
        let service = self.timetable.lines[id].service.clone();
        if service.mode == Mode::Road {
            self.open_errand(cx, id, visit, cargo.first().copied());
        } else {
            self.open_call(cx, id, service, visit, due, &cargo);
        }
    }

    pub(super) fn new_visit(&mut self) -> Entity {
        self.visits_made += 1;
        Entity { kind: EntityKind::Visit, number: self.visits_made }
    }

    /// Each visitor has a stream of its own, so that nothing else in the run changes its cargo.
    fn draw_cargo(&mut self, cx: &mut Context, id: LineId, visit: Entity) -> Vec<ContainerId> {
        let line = &mut self.timetable.lines[id];
        let mut stream = Stream::new(self.seed, &format!("cargo {} of {}", line.made, line.name));
        let (service, own, foreseen) = (line.service.clone(), line.destinations[0], line.made == 0);
        line.made += 1;
        let mut mix: Vec<_> =
            service.mix.iter().map(|(name, weight)| (self.timetable.destination(name), *weight)).collect();
        if mix.is_empty() && service.brings > 0 {
            mix.clone_from(&self.timetable.usual_mix[service.mode as usize]);
        }
        let mut parcels = Vec::new();
        for lot in &service.cargo {
            let (destination, on) = (self.timetable.destination(&lot.to), self.timetable.line_of(lot));
            parcels.extend(lot.sizes().map(|size| (size, destination, on)));
        }
        for _ in 0..service.brings {
            let size = if stream.below(100) < service.short_percent.into() { Size::Short } else { Size::Long };
            parcels.push((size, weighted(&mut stream, &mix).unwrap_or(own), None));
        }
        let issue = |(size, destination, on): (Size, DestinationId, Option<LineId>)| {
            if let Some(on) = on.filter(|_| !foreseen) {
                self.timetable.lines[on].awaited[size as usize] += 1;
            }
            let dwell = Tick(service.dwell.0 / 2 + stream.below(service.dwell.0 + 1));
            let container = self.ledger.issue(cx.scope.journal, size, destination, Place::With(visit));
            self.file(container, Papers::new(Booking::Inbound { on, dwell }));
            container
        };
        parcels.into_iter().map(issue).collect()
    }

    /// Counts the containers that are booked by name and still aboard, or on a line's first visitor to come.
    fn count_awaited(&mut self) {
        let timetable = &self.timetable;
        let unmade = timetable.lines.values().iter().filter(|line| line.listed && line.made == 0);
        let lots = unmade.flat_map(|line| &line.service.cargo);
        let mut awaited: Vec<_> =
            lots.filter_map(|lot| Some((timetable.line_of(lot)?, [lot.short, lot.long]))).collect();
        for (id, container) in self.ledger.iter() {
            if let Booking::Inbound { on: Some(line), .. } = self.papers[id].booking {
                awaited.push((line, Size::ALL.map(|size| u32::from(size == container.size))));
            }
        }
        self.timetable.lines.values_mut().iter_mut().for_each(|line| line.awaited = [0; 2]);
        for (line, [short, long]) in awaited {
            let total = &mut self.timetable.lines[line].awaited;
            *total = [total[0].saturating_add(short), total[1].saturating_add(long)];
        }
    }
}

fn weighted(stream: &mut Stream, mix: &[(DestinationId, u32)]) -> Option<DestinationId> {
    let mut draw = stream.below(mix.iter().map(|(_, weight)| u64::from(*weight)).sum());
    mix.iter()
        .find(|(_, weight)| draw.checked_sub(u64::from(*weight)).map(|left| draw = left).is_none())
        .map(|(id, _)| *id)
}
