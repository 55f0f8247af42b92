//! A run that is always being recorded, with a cursor that moves both ways, and the branches that acting in the past starts.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::playback::Playback;
use super::{Expectation, Gauge, Series, Source, Stamped};
use crate::level::Level;
use crate::observe::{EntityKind, Event, Field};
use crate::units::Tick;
use crate::world::{Answer, Command, CommandRefusal, World};

const RECENT_EVENTS: usize = 500;
const LANDMARKS: usize = 4096;

/// A run to watch, rewind and act in. A clone shares its snapshots.
///
/// ```
/// use quayside_sim::{level::Level, replay::Timeline, units::Tick};
///
/// let mut timeline = Timeline::new(Level::default(), 1);
/// timeline.seek(Tick::hours(2));
/// timeline.seek(Tick::minutes(5));
/// assert_eq!((timeline.tick(), timeline.end()), (Tick::minutes(5), Tick::hours(2)));
/// ```
#[derive(Clone)]
pub struct Timeline {
    /// The world before any command.
    start: World,
    branches: Vec<Branch>,
    current: usize,
    cursor: Moment,
}

/// One course of events from tick 0.
#[derive(Clone)]
pub struct Branch {
    name: String,
    forked_at: Tick,
    /// Its length is the furthest tick that the branch has reached.
    source: Source,
    fates: Vec<Fate>,
    series: Series,
    landmarks: VecDeque<Event>,
    /// The first tick that the series and the landmarks know nothing of.
    unseen: Tick,
    snapshots: BTreeMap<Tick, Arc<Moment>>,
    /// The time between snapshots, which doubles whenever they become too many.
    spacing: Tick,
}

/// What became of a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The cursor has not been there since the past last changed.
    Pending,
    Applied,
    Refused(String),
}

/// All that the cursor carries, with the commands of its tick given.
#[derive(Clone)]
struct Moment {
    playback: Playback,
    gauge: Gauge,
    events: VecDeque<Event>,
}

impl Timeline {
    /// A new run, with the cursor at tick 0.
    pub fn new(level: Level, seed: u64) -> Timeline {
        Timeline::open(Source::new(level, seed, Tick::ZERO))
    }

    /// A recorded run, with the cursor at its start.
    pub fn open(source: Source) -> Timeline {
        let mut start = World::new(source.level.clone(), source.seed);
        start.listen(true, false, false);
        Timeline::from_start(start, source)
    }

    /// A new run with the level, seed and expectations that this one started with. The network is not derived again.
    pub fn restarted(&self) -> Timeline {
        let Source { level, seed, expectations, .. } = self.source();
        Timeline::from_start(self.start.clone(), Source { expectations, ..Source::new(level, seed, Tick::ZERO) })
    }

    fn from_start(start: World, source: Source) -> Timeline {
        let cursor = Moment::new(&start);
        let mut timeline = Timeline { start, branches: vec![Branch::new(source)], current: 0, cursor };
        timeline.pause();
        timeline
    }

    /// The world at the cursor.
    pub fn world(&self) -> &World {
        &self.cursor.playback.world
    }

    /// Where the cursor is.
    pub fn tick(&self) -> Tick {
        self.world().tick()
    }

    /// The furthest tick of this branch.
    pub fn end(&self) -> Tick {
        self.here().source.length
    }

    /// Moves the cursor either way. Going past the end makes the run longer.
    pub fn seek(&mut self, target: Tick) {
        self.approach(target, Tick::NEVER);
    }

    /// Moves the cursor towards `target`, simulating at most `most` ticks, and says whether it is there.
    #[doc(hidden)]
    pub fn approach(&mut self, target: Tick, most: Tick) -> bool {
        let snapshot = self.here().snapshots.range(..=target).next_back();
        if target < self.tick() || snapshot.is_some_and(|(tick, _)| *tick > self.tick()) {
            self.restore(target);
        }
        let until = self.tick() + target.since(self.tick()).min(most);
        while self.tick() < until {
            let stop = self.cursor.playback.next_command(self.commands()).min(Series::next_sample(self.tick()));
            self.cursor.playback.world.run_until(stop.min(until));
            self.pause();
        }
        until == target
    }

    /// Gives a command at the cursor, and records it unless it is refused. Before the end, this starts a branch.
    pub fn apply(&mut self, command: Command) -> Result<Answer, CommandRefusal> {
        let answer = self.cursor.playback.world.apply(&command)?;
        let now = self.tick();
        if now < self.end() {
            self.fork();
        }
        let branch = &mut self.branches[self.current];
        branch.source.commands.push(Stamped { tick: now, command });
        branch.fates.push(Fate::Applied);
        branch.snapshots.remove(&now);
        self.cursor.playback.next += 1;
        self.take_events();
        Ok(answer)
    }

    /// This branch's commands, in order.
    pub fn commands(&self) -> &[Stamped] {
        &self.here().source.commands
    }

    /// What became of the command at this place among them.
    pub fn fate(&self, index: usize) -> &Fate {
        &self.here().fates[index]
    }

    /// Changes or moves a command. If the cursor was past the change, it goes back to before it.
    pub fn replace(&mut self, index: usize, new: Stamped) {
        let source = &mut self.branches[self.current].source;
        let changed = source.commands[index].tick.min(new.tick);
        source.length = source.length.max(new.tick);
        source.commands[index] = new;
        source.commands.sort_by_key(|stamped| stamped.tick);
        self.recompute_from(changed);
    }

    /// Deletes a command. If the cursor was past it, it goes back to before it.
    pub fn remove(&mut self, index: usize) {
        let removed = self.branches[self.current].source.commands.remove(index);
        self.recompute_from(removed.tick);
    }

    /// Every version of the run that has been tried.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// The place of the cursor's branch among [`Timeline::branches`].
    pub fn branch(&self) -> usize {
        self.current
    }

    /// Moves the cursor to another branch, at or before its present tick.
    pub fn switch(&mut self, branch: usize) {
        self.leave_for(branch);
        self.restore(self.tick().min(self.end()));
    }

    /// This branch's metrics, as far as the cursor has ever been.
    pub fn series(&self) -> &Series {
        &self.here().series
    }

    /// The latest events up to the cursor, oldest first.
    #[doc(hidden)]
    pub fn events(&self) -> &VecDeque<Event> {
        &self.cursor.events
    }

    /// The ships and trains that came and went on this branch, on both sides of the cursor.
    #[doc(hidden)]
    pub fn landmarks(&self) -> &VecDeque<Event> {
        &self.here().landmarks
    }

    /// What [`Timeline::source`] will expect.
    pub fn expectations(&self) -> &[Expectation] {
        &self.here().source.expectations
    }

    /// The same, to change.
    pub fn expectations_mut(&mut self) -> &mut Vec<Expectation> {
        &mut self.branches[self.current].source.expectations
    }

    /// The level with every edit of this branch that is not known to be refused, wherever the cursor is.
    pub fn design(&self) -> Level {
        let mut level = self.world().level().clone();
        let to_come = self.commands().iter().zip(&self.here().fates).skip(self.cursor.playback.next);
        for (stamped, fate) in to_come {
            if let (Command::Edit(edit), Fate::Pending | Fate::Applied) = (&stamped.command, fate) {
                level.apply(edit);
            }
        }
        level
    }

    /// This branch, ready to record. It lasts long enough for all its expectations to be judged.
    pub fn source(&self) -> Source {
        let length = self.expectations().iter().filter_map(|expectation| expectation.by).fold(self.end(), Tick::max);
        Source { length, ..self.here().source.clone() }
    }

    /// How many copies of the world are kept for seeking, over all branches.
    #[doc(hidden)]
    pub fn snapshot_count(&self) -> usize {
        self.branches.iter().map(|branch| branch.snapshots.len()).sum()
    }

    fn here(&self) -> &Branch {
        &self.branches[self.current]
    }

    /// Puts the cursor on the latest snapshot up to `tick`, or else at the start.
    fn restore(&mut self, tick: Tick) {
        match self.here().snapshots.range(..=tick).next_back() {
            Some((_, snapshot)) => self.cursor = Moment::clone(snapshot),
            None => {
                self.cursor = Moment::new(&self.start);
                self.pause();
            }
        }
    }

    /// Does all that is due at the tick that the cursor has just come to.
    fn pause(&mut self) {
        let now = self.tick();
        let Branch { source, fates, .. } = &mut self.branches[self.current];
        self.cursor.playback.give_due(&source.commands, |index, refusal| {
            fates[index] = refusal.map_or(Fate::Applied, |refusal| Fate::Refused(refusal.to_string()));
        });
        self.take_events();
        let branch = &mut self.branches[self.current];
        if now == Tick::ZERO || now == Series::next_sample(now - Tick(1)) {
            let lately = self.cursor.gauge.read(now, self.cursor.playback.world.metrics());
            if now >= branch.unseen {
                branch.series.push(now, &lately);
            }
        }
        branch.unseen = branch.unseen.max(now + Tick(1));
        branch.source.length = branch.source.length.max(now);
        self.take_snapshot();
    }

    fn take_events(&mut self) {
        let branch = &mut self.branches[self.current];
        for event in self.cursor.playback.world.take_events() {
            let is_liner = matches!(event.entity.kind, EntityKind::Ship | EntityKind::Train);
            if is_liner && event.field == Field::PRESENT && event.tick >= branch.unseen {
                keep_latest(&mut branch.landmarks, event, LANDMARKS);
            }
            keep_latest(&mut self.cursor.events, event, RECENT_EVENTS);
        }
    }

    fn take_snapshot(&mut self) {
        // A larger world gets fewer, so that their memory is bounded in both directions.
        let most = (200_000 / (self.world().level().objects.len() + 1)).clamp(8, 64);
        let now = self.tick();
        let Branch { snapshots, spacing, .. } = &mut self.branches[self.current];
        if now.0.is_multiple_of(spacing.0) {
            snapshots.entry(now).or_insert_with(|| Arc::new(self.cursor.clone()));
        }
        while snapshots.len() > most {
            *spacing = *spacing * 2;
            snapshots.retain(|tick, _| tick.0.is_multiple_of(spacing.0));
        }
    }

    /// Goes on in a copy of this branch that ends at the cursor.
    fn fork(&mut self) {
        let (now, name) = (self.tick(), Branch::name_for(self.branches.len()));
        let mut branch = Branch { name, forked_at: now, ..self.here().clone() };
        branch.source.length = now;
        branch.source.commands.truncate(self.cursor.playback.next);
        branch.forget_from(now + Tick(1));
        self.branches.push(branch);
        self.leave_for(self.branches.len() - 1);
    }

    /// Only the branch that is left and the one that is entered keep their snapshots, however many there are.
    fn leave_for(&mut self, entered: usize) {
        for (place, branch) in self.branches.iter_mut().enumerate() {
            if place != entered && place != self.current {
                branch.snapshots.clear();
            }
        }
        self.current = entered;
    }

    fn recompute_from(&mut self, tick: Tick) {
        self.branches[self.current].forget_from(tick);
        if self.tick() >= tick {
            self.restore(tick);
        }
    }
}

impl Branch {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it left the branch that it came from.
    pub fn forked_at(&self) -> Tick {
        self.forked_at
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    fn new(source: Source) -> Branch {
        Branch {
            name: Branch::name_for(0),
            forked_at: Tick::ZERO,
            fates: vec![Fate::Pending; source.commands.len()],
            source,
            series: Series::default(),
            landmarks: VecDeque::new(),
            unseen: Tick::ZERO,
            snapshots: BTreeMap::new(),
            spacing: Tick::minutes(1),
        }
    }

    fn name_for(place: usize) -> String {
        format!("Branch {}", place + 1)
    }

    /// Drops all that was learnt by simulating `tick` and later.
    fn forget_from(&mut self, tick: Tick) {
        self.fates.truncate(self.source.commands.partition_point(|stamped| stamped.tick < tick));
        self.fates.resize(self.source.commands.len(), Fate::Pending);
        self.series.cut(tick);
        self.landmarks.retain(|event| event.tick < tick);
        self.unseen = self.unseen.min(tick);
        self.snapshots.split_off(&tick);
    }
}

impl Moment {
    fn new(start: &World) -> Moment {
        Moment { playback: Playback::new(start.clone()), gauge: Gauge::default(), events: VecDeque::new() }
    }
}

fn keep_latest(events: &mut VecDeque<Event>, event: Event, most: usize) {
    if events.len() == most {
        events.pop_front();
    }
    events.push_back(event);
}
