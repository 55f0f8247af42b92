//! Plain truck traffic: turns a level's flows into trips.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Scope;
use super::trucks::{Order, Trucks};
use crate::lanes::Fleet;
use crate::level::{Flow, Load, Name};
use crate::network::{Network, ObjectId};
use crate::rng::Stream;
use crate::units::Tick;

/// A flow by rate makes no further trips while this many are unfinished, and catches up later. That bounds memory.
const MOST_TRIPS: u32 = 100_000;
/// How long a fleet's truck rests when its trip had no route.
const REST: Tick = Tick::minutes(1);

#[derive(Clone, Debug)]
pub(super) struct Flows {
    seed: u64,
    running: BTreeMap<Name, Running>,
    next: Tick,
}

#[derive(Clone, Debug)]
struct Running {
    name: Name,
    flow: Arc<Flow>,
    stream: Stream,
    from: Vec<ObjectId>,
    to: Vec<ObjectId>,
    /// Trips that have been made and are not over.
    trips: u32,
    next: Tick,
}

impl Flows {
    pub fn new(seed: u64) -> Flows {
        Flows { seed, running: BTreeMap::new(), next: Tick::NEVER }
    }

    pub fn next_wake(&self) -> Tick {
        self.next
    }

    pub fn step(&mut self, scope: &mut Scope, trucks: &mut Trucks) {
        if self.next <= scope.now {
            self.running.values_mut().for_each(|flow| flow.make_trips(scope, trucks));
            self.find_next();
        }
    }

    /// Hears of the trips that are over, and sends fleets' trucks out again.
    pub fn follow_up(&mut self, scope: &mut Scope, trucks: &mut Trucks) {
        while let Some((name, end)) = trucks.ended.pop() {
            let Some(flow) = self.running.get_mut(&name) else { continue };
            flow.trips = flow.trips.saturating_sub(1);
            match end {
                _ if !flow.is_short_of_trucks(scope.now) => {}
                Some(end) => flow.make_trip(scope, trucks, position(scope.network, &flow.from, end).and(Some(end))),
                None => flow.next = flow.next.min(scope.now + REST),
            }
            self.next = self.next.min(flow.next);
        }
    }

    pub fn rebuild(&mut self, scope: &mut Scope, trucks: &mut Trucks) {
        let Scope { level, now, .. } = *scope;
        self.running.retain(|name, _| level.traffic.contains_key(name));
        for (name, flow) in &level.traffic {
            let is_new = self.running.get(name).is_none_or(|running| running.flow != *flow);
            let running = self.running.entry(name.clone()).or_insert_with(|| Running {
                name: name.clone(),
                flow: flow.clone(),
                stream: Stream::new(self.seed, &format!("traffic/{name}")),
                from: Vec::new(),
                to: Vec::new(),
                trips: 0,
                next: now,
            });
            running.flow = flow.clone();
            let home = |name: &Name| {
                [Fleet::Local, Fleet::Outside].iter().find_map(|&fleet| trucks.homes(fleet).get(name).copied())
            };
            let places = |names: &[Name]| match names {
                [] => trucks.homes(fleet_of(flow)).values().copied().collect(),
                _ => {
                    let mut names = names.to_vec();
                    names.sort_unstable();
                    names.into_iter().filter_map(|name| home(&name)).collect()
                }
            };
            (running.from, running.to) = (places(&flow.from), places(&flow.to));
            match flow.load {
                Load::Fleet(_) => running.next = now,
                Load::PerHour(rate) if is_new => running.next = running.after(now, rate),
                Load::PerHour(_) => {}
            }
        }
        self.find_next();
        self.follow_up(scope, trucks);
    }

    fn find_next(&mut self) {
        self.next = self.running.values().map(|flow| flow.next).min().unwrap_or(Tick::NEVER);
    }
}

impl Running {
    fn make_trips(&mut self, scope: &mut Scope, trucks: &mut Trucks) {
        match self.flow.load {
            Load::PerHour(rate) => {
                while self.next <= scope.now && self.trips < MOST_TRIPS {
                    self.make_trip(scope, trucks, None);
                    self.next = self.after(self.next, rate);
                }
            }
            Load::Fleet(_) if self.next <= scope.now => {
                while self.is_short_of_trucks(scope.now) {
                    self.make_trip(scope, trucks, None);
                }
                self.next = Tick::NEVER;
            }
            Load::Fleet(_) => {}
        }
    }

    /// When the trip after one at `last` is due.
    fn after(&mut self, last: Tick, rate: u32) -> Tick {
        // Drawn in thousandths and rounded at random, so that high rates keep their mean.
        let Some(mean) = (Tick::hours(1).0 * 1000).checked_div(rate.into()) else { return Tick::NEVER };
        let next = last + Tick((self.stream.exponential(Tick(mean.max(1))).0 + self.stream.below(1000)) / 1000);
        if self.is_over(next) { Tick::NEVER } else { next }
    }

    fn is_over(&self, now: Tick) -> bool {
        self.flow.until.is_some_and(|until| now >= until)
    }

    fn is_short_of_trucks(&self, now: Tick) -> bool {
        let has_places = !self.from.is_empty() && !self.to.is_empty();
        matches!(self.flow.load, Load::Fleet(size) if self.trips < size) && has_places && !self.is_over(now)
    }

    fn make_trip(&mut self, scope: &mut Scope, trucks: &mut Trucks, from: Option<ObjectId>) {
        let Some(from) = from.or_else(|| self.stream.pick(&self.from).copied()) else { return };
        // A trip ends where it started only if there is nowhere else.
        let skipped = position(scope.network, &self.to, from).filter(|_| self.to.len() > 1);
        let choice = self.stream.below((self.to.len() - usize::from(skipped.is_some())) as u64) as usize;
        let Some(&to) = self.to.get(choice + usize::from(skipped.is_some_and(|index| choice >= index))) else { return };
        self.trips += 1;
        trucks.order(
            scope,
            from,
            Order { flow: self.name.clone(), fleet: fleet_of(&self.flow), to, laps: self.flow.laps },
        );
    }
}

/// Where a place is among some that are in order of name.
fn position(network: &Network, places: &[ObjectId], place: ObjectId) -> Option<usize> {
    places.binary_search_by_key(&&network[place].name, |&other| &network[other].name).ok()
}

fn fleet_of(flow: &Flow) -> Fleet {
    if flow.outside { Fleet::Outside } else { Fleet::Local }
}
