//! A running port: the step, commands, the audit and read-only views.

mod building;
mod command;
mod views;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use building::Answer;
pub use command::{Command, CommandRefusal};

use crate::dispatch::{Context, Dispatch};
use crate::level::{Level, Name};
use crate::network::Network;
use crate::observe::{CraneMove, Entity, Event, Field, Journal, Metrics, Observation, Violation};
use crate::traffic::{Deadlock, Notice, Scope, Traffic};
use crate::units::Tick;

const OBJECTS: Field = Field::new("objects");
const WAITING_EDITS: Field = Field::new("waiting_edits");
const CLOSED_ROADS: Field = Field::new("closed_roads");

/// A level and everything that moves in it. The same level, seed and commands always give the same world.
/// A clone is a snapshot, and shares the level and the network.
#[derive(Clone, Debug)]
pub struct World {
    seed: u64,
    tick: Tick,
    /// What vehicles run on.
    built: Site,
    waiting: building::Waiting,
    closed_roads: BTreeSet<Name>,
    journal: Journal,
    traffic: Traffic,
    dispatch: Dispatch,
    notices: Vec<Notice>,
}

/// A level and its network.
#[derive(Clone, Debug)]
struct Site {
    level: Arc<Level>,
    network: Arc<Network>,
}

impl Site {
    fn scope<'a>(&'a self, now: Tick, journal: &'a mut Journal) -> Scope<'a> {
        Scope { now, level: &self.level, network: &self.network, journal }
    }
}

impl World {
    /// The world at tick 0. A level with problems runs as far as it can.
    pub fn new(level: Level, seed: u64) -> World {
        let built = Site { network: Arc::new(Network::new(&level)), level: Arc::new(level) };
        let mut journal = Journal::default();
        let scope = &mut built.scope(Tick::ZERO, &mut journal);
        let mut traffic = Traffic::new(scope, seed);
        let dispatch = Dispatch::new(&mut Context { scope, traffic: &mut traffic }, seed);
        let mut world = World {
            seed,
            tick: Tick::ZERO,
            built,
            waiting: Default::default(),
            closed_roads: BTreeSet::new(),
            journal,
            traffic,
            dispatch,
            notices: Vec::new(),
        };
        world.journal.enter(&world.port());
        world
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The time now.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// A hash of the observable state. It is kept up to date, so asking costs nothing.
    pub fn hash(&self) -> u64 {
        self.journal.hash()
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        self.journal.stamp = self.tick + Tick(1);
        self.build_what_has_drained();
        let scope = &mut self.built.scope(self.tick, &mut self.journal);
        self.traffic.step(scope);
        self.with_dispatch(Dispatch::step);
        self.pass_until(self.tick + Tick(1));
    }

    /// Lets dispatch act, once it has heard what traffic has to tell.
    fn with_dispatch<T>(&mut self, act: impl FnOnce(&mut Dispatch, &mut Context) -> T) -> T {
        self.traffic.take_notices(&mut self.notices);
        let cx =
            &mut Context { scope: &mut self.built.scope(self.tick, &mut self.journal), traffic: &mut self.traffic };
        self.notices.drain(..).for_each(|notice| self.dispatch.hear(cx, notice));
        act(&mut self.dispatch, cx)
    }

    /// Skips the ticks in which nothing changes, and then runs one. Never goes past `limit`.
    #[doc(hidden)]
    pub fn advance(&mut self, limit: Tick) {
        if self.journal.is_still() {
            self.pass_until(self.next_wake().min(limit));
        }
        if self.tick < limit {
            self.step();
        }
    }

    /// Runs to `end`, leaping over the ticks in which everything only keeps its speed.
    pub fn run_until(&mut self, end: Tick) {
        while self.tick < end {
            self.pass_until(self.next_wake().min(end));
            if self.tick < end {
                self.step();
            }
        }
    }

    /// Runs like [`World::run_until`], and tells `hear` the hashes of the ticks before `end`. Those it leaves out repeat
    /// the one before.
    pub(crate) fn run_hearing(&mut self, end: Tick, mut hear: impl FnMut(Tick, u64)) {
        while self.tick < end {
            let wake = self.next_wake().clamp(self.tick, end);
            let last = if self.journal.is_still() { self.tick } else { wake.min(end - Tick(1)) };
            (self.tick.0..=last.0).map(Tick).for_each(|tick| hear(tick, self.journal.hash_after(tick - self.tick)));
            self.pass_until(wake);
            if self.tick < end {
                self.step();
            }
        }
    }

    /// No step before this tick decides anything.
    fn next_wake(&self) -> Tick {
        self.traffic.next_wake().min(self.dispatch.next_wake()).min(self.waiting.next_check(self.tick))
    }

    fn pass_until(&mut self, tick: Tick) {
        self.journal.pass(tick.since(self.tick));
        self.tick = self.tick.max(tick);
        self.journal.stamp = self.tick;
    }

    /// Whether the timetable and all traffic are over.
    pub fn is_done(&self) -> bool {
        self.traffic.is_done() && self.is_timetable_done()
    }

    /// Whether every visitor that can be served has come and gone.
    pub fn is_timetable_done(&self) -> bool {
        self.dispatch.is_done()
    }

    /// The observable state, in order of entity.
    #[doc(hidden)]
    pub fn observe(&self) -> Vec<Observation> {
        let mut state = vec![self.port()];
        self.traffic.observe(self.tick, &mut state);
        self.dispatch.observe(self.tick, &mut state);
        state.sort_unstable_by_key(|observation| observation.entity);
        state
    }

    /// The first part of that: the vehicles and cranes. All the rest changes only by events.
    pub(crate) fn observe_motion(&self) -> Vec<Observation> {
        let mut state = Vec::new();
        self.traffic.observe(self.tick, &mut state);
        self.dispatch.observe_cranes(self.tick, &mut state);
        state.sort_unstable_by_key(|observation| observation.entity);
        state
    }

    fn port(&self) -> Observation {
        let counts = [
            (OBJECTS, self.built.level.objects.len()),
            (WAITING_EDITS, self.waiting.count()),
            (CLOSED_ROADS, self.closed_roads.len()),
        ];
        Observation::new(Entity::PORT, counts.map(|(field, count)| (field, count as i64)))
    }

    /// The figures of the run so far.
    pub fn metrics(&self) -> Metrics {
        let mut metrics = Metrics::default();
        self.traffic.metrics(self.tick, &mut metrics);
        self.dispatch.metrics(self.tick, &mut metrics);
        metrics
    }

    /// Chooses what is kept for [`World::take_events`], [`World::take_moves`] and [`World::take_waypoints`].
    #[doc(hidden)]
    pub fn listen(&mut self, events: bool, moves: bool, waypoints: bool) {
        self.journal.events = events.then(Vec::new);
        self.journal.moves = moves.then(Vec::new);
        self.traffic.listen_for_waypoints(waypoints);
    }

    #[doc(hidden)]
    pub fn take_events(&mut self) -> Vec<Event> {
        self.journal.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    #[doc(hidden)]
    pub fn take_moves(&mut self) -> Vec<CraneMove> {
        self.journal.moves.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The places that trucks have passed since the last call, and then those that they still have ahead.
    #[doc(hidden)]
    pub fn take_waypoints(&mut self) -> Vec<crate::traffic::Waypoint> {
        self.traffic.take_waypoints(&self.built.network)
    }

    /// Checks every invariant of the running state.
    pub fn audit(&self) -> Result<(), Violation> {
        self.traffic.audit(&self.built.network, self.tick)?;
        self.dispatch.audit(self.tick, &self.traffic)?;
        let fresh = Journal::hash_of(&self.observe());
        Violation::unless(fresh == self.hash(), self.tick, "the running hash equals one made from scratch", || {
            format!("{:016x} against {fresh:016x}", self.hash())
        })
    }

    /// Checks the network against a rebuild, which takes as long as opening the level.
    pub fn audit_network(&self) -> Result<(), Violation> {
        let mut sites = std::iter::once(&self.built).chain(self.waiting.design());
        let broken = |detail| Violation { tick: self.tick, rule: "the maps equal a rebuild", detail };
        sites.try_for_each(|site| site.network.audit(&site.level)).map_err(broken)
    }

    /// The vehicles that wait for each other in a circle, if there are any.
    pub fn deadlock(&self) -> Option<Deadlock> {
        self.traffic.deadlock(&self.built.network, self.tick)
    }
}
