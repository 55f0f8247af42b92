//! Runs a source from start to end: gives its commands, judges its expectations, and audits or records it if asked.

use super::playback::Playback;
use super::recorder::Recorder;
use super::{Outcome, Progress, Refused, Replay, ReplayError, Source};
use crate::limits;
use crate::observe::CraneMove;
use crate::units::Tick;
use crate::world::{Command, World};

/// How often every run looks for a deadlock.
const DEADLOCK_PERIOD: Tick = Tick::minutes(10);

/// What is done beside simulating. By default nothing is, and it costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    pub record: bool,
    /// Audits this often, and also after commands, at minutes 0, 1, 2, 4, 8 and so on, and at the end.
    /// [`Tick::NEVER`] leaves only those.
    pub audit: Option<Tick>,
    /// Keeps crane moves for [`Run::take_moves`].
    pub moves: bool,
}

/// A run under way. A violation or a deadlock stops it.
pub struct Run {
    source: Source,
    playback: Playback,
    recorder: Option<Recorder>,
    audit_period: Option<Tick>,
    /// The revision of the built network when it last equalled a rebuild, unless an edit has been given since.
    sound_network: Option<u64>,
    outcome: Outcome,
}

impl Run {
    /// The time between audits for those who look for faults. Few are over sooner.
    pub const CLOSE_AUDIT: Tick = Tick::seconds(10);

    pub fn new(source: Source, watch: Watch) -> Result<Run, ReplayError> {
        source.check()?;
        if watch.record && source.length > limits::REPLAY_LENGTH {
            return Err(ReplayError::TooLong(source.length));
        }
        let mut world = World::new(source.level.clone(), source.seed);
        world.listen(watch.record, watch.moves, false);
        let recorder = watch.record.then(|| Recorder::new(&world));
        let audit_period = watch.audit.map(|period| period.max(Tick(1)));
        let sound_network = Some(world.built().revision());
        let playback = Playback::new(world);
        let mut run = Run { source, playback, recorder, audit_period, sound_network, outcome: Outcome::default() };
        run.pause();
        Ok(run)
    }

    pub fn world(&self) -> &World {
        &self.playback.world
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn is_over(&self) -> bool {
        self.now() >= self.source.length || self.is_stopped()
    }

    /// The crane moves since the last call.
    pub fn take_moves(&mut self) -> Vec<CraneMove> {
        self.playback.world.take_moves()
    }

    /// Runs to `until`, or to the end if that comes first.
    pub fn run_until(&mut self, until: Tick) {
        while self.now() < until && !self.is_over() {
            let stop = self.next_pause().min(until);
            match &mut self.recorder {
                Some(recorder) => recorder.run_until(&mut self.playback.world, stop),
                None => self.playback.world.run_until(stop),
            }
            self.pause();
        }
    }

    /// Runs to `until`, and reports progress through the whole run once a simulated minute.
    pub(crate) fn run_reporting(&mut self, until: Tick, progress: Progress) -> Result<(), ReplayError> {
        while self.now() < until && !self.is_over() {
            if !progress(self.now().0 as f64 / self.source.length.0 as f64) {
                return Err(ReplayError::Cancelled);
            }
            self.run_until(self.now().next_beat(Tick::minutes(1)).min(until));
        }
        Ok(())
    }

    /// Makes this tick the source's last.
    pub fn end_here(&mut self) {
        self.source.cut(self.now());
    }

    /// Audits the running state now, and the network against a rebuild.
    pub fn audit(&mut self) {
        self.sound_network = None;
        self.audit_changes();
    }

    /// Only edits change the network, so it is rebuilt only if one has been given or built since the last time.
    pub(super) fn audit_changes(&mut self) {
        let world = &self.playback.world;
        let revision = Some(world.built().revision());
        let is_edited = std::mem::replace(&mut self.sound_network, revision) != revision;
        let audit_network = |()| if is_edited { world.audit_network() } else { Ok(()) };
        if self.outcome.violation.is_none() {
            self.outcome.violation = world.audit().and_then(audit_network).err();
        }
    }

    /// Runs what is left. There is a replay if the run was recorded.
    pub fn finish(mut self) -> (Outcome, Option<Replay>) {
        self.run_until(Tick::NEVER);
        self.outcome.deadlock = self.world().deadlock();
        if self.audit_period.is_some() {
            self.audit_changes();
        }
        if self.now() == self.source.length {
            self.judge(None);
        }
        let Run { source, playback: Playback { world, .. }, recorder, outcome, .. } = self;
        let replay = recorder.map(|recorder| Replay { source, evidence: recorder.finish(&world, &outcome.refused) });
        let (metrics, bottleneck) = (world.metrics(), world.bottleneck());
        (Outcome { ticks: world.tick(), hash: world.hash(), metrics, bottleneck, ..outcome }, replay)
    }

    fn now(&self) -> Tick {
        self.world().tick()
    }

    fn is_stopped(&self) -> bool {
        self.outcome.violation.is_some() || self.outcome.deadlock.is_some()
    }

    fn next_pause(&self) -> Tick {
        let now = self.now();
        let judgements =
            self.source.expectations.iter().filter_map(|expectation| expectation.by.filter(|by| *by > now));
        let audit = self.audit_period.map(|period| now.next_beat(period).min(doubling_after(now)));
        let recording = self.recorder.as_ref().map(Recorder::next_pause);
        let always = [self.playback.next_command(&self.source.commands), now.next_beat(DEADLOCK_PERIOD)];
        judgements.chain(audit).chain(recording).chain(always).fold(self.source.length, Tick::min)
    }

    /// Does all that is due at this tick. A pause at any other tick changes nothing.
    fn pause(&mut self) {
        let now = self.now();
        let commanded = self.playback.next_command(&self.source.commands) == now;
        self.give_commands();
        if let Some(recorder) = &mut self.recorder {
            recorder.pause(&mut self.playback.world);
        }
        let is_due = |period: Tick| now.0.is_multiple_of(period.0) || now == doubling_after(now - Tick(1));
        if self.audit_period.is_some_and(|period| commanded || is_due(period)) {
            self.audit_changes();
        }
        if now.0.is_multiple_of(DEADLOCK_PERIOD.0) {
            self.outcome.deadlock = self.world().deadlock();
        }
        self.judge(Some(now));
    }

    fn give_commands(&mut self) {
        let commands = &self.source.commands;
        self.playback.give_due(commands, |index, refusal| {
            if matches!(commands[index].command, Command::Edit(_)) {
                self.sound_network = None;
            }
            let refused =
                refusal.map(|reason| Refused { index, stamped: commands[index].clone(), reason: reason.to_string() });
            self.outcome.refused.extend(refused);
        });
    }

    fn judge(&mut self, by: Option<Tick>) {
        let due = self.source.expectations.iter().filter(|expectation| expectation.by == by);
        self.outcome.judgements.extend(due.map(|expectation| expectation.judge(&self.playback.world.metrics())));
    }
}

/// The next of minutes 1, 2, 4, 8 and so on.
fn doubling_after(tick: Tick) -> Tick {
    Tick::minutes((tick.0 / Tick::minutes(1).0 + 1).next_power_of_two())
}

impl Source {
    /// Runs from start to end. There is a replay if `watch` records.
    pub fn run(self, watch: Watch, progress: Progress) -> Result<(Outcome, Option<Replay>), ReplayError> {
        let mut run = Run::new(self, watch)?;
        run.run_reporting(Tick::NEVER, progress)?;
        Ok(run.finish())
    }
}

impl Replay {
    /// Runs `source` and keeps the evidence, however the run turns out.
    pub fn record(source: Source, progress: Progress) -> Result<Replay, ReplayError> {
        let (_, replay) = source.run(Watch { record: true, ..Watch::default() }, progress)?;
        Ok(replay.expect("the run was recorded"))
    }
}
