//! Gathers the evidence of a run as it goes.

use super::evidence::{Checkpoint, Fact, Label};
use super::fingerprints::Chain;
use super::{Evidence, Gauge, Refused, Series};
use crate::limits;
use crate::observe::{Entity, EntityKind, Event, Field, Metric, Observation};
use crate::units::Tick;
use crate::world::World;

/// The width that a replay's curves are thinned to.
const SERIES_COLUMNS: usize = 360;

#[derive(Default)]
pub(super) struct Recorder {
    evidence: Evidence,
    chain: Chain,
    gauge: Gauge,
    /// Each kind's fields, and their places among the labels.
    labels: [Vec<(Field, u16)>; EntityKind::ALL.len()],
    last_event: Tick,
    next_sample: Tick,
    next_checkpoint: Tick,
}

impl Recorder {
    /// Starts on a world that has had no command yet.
    pub fn new(world: &World) -> Recorder {
        let mut recorder = Recorder::default();
        for Observation { entity, fields } in world.observe() {
            for (field, value) in with_presence(&fields).filter(|(_, value)| *value != 0) {
                recorder.log(Event { tick: Tick::ZERO, entity, field, value });
            }
        }
        recorder
    }

    /// When [`Recorder::pause`] is next due. Every checkpoint falls on such a tick.
    pub fn next_pause(&self) -> Tick {
        self.next_sample
    }

    /// Runs to `stop`, which is left for [`Recorder::pause`] to hear, as commands may still change it.
    pub fn run_until(&mut self, world: &mut World, stop: Tick) {
        world.run_hearing(stop, |tick, hash| self.chain.hear(tick, hash));
    }

    /// Takes down all that is due at the world's tick.
    pub fn pause(&mut self, world: &mut World) {
        self.chain.hear(world.tick(), world.hash());
        for event in world.take_events() {
            self.log(event);
        }
        if world.tick() == self.next_sample {
            self.sample(world);
        }
        if world.tick() == self.next_checkpoint {
            self.checkpoint(world);
        }
    }

    pub fn finish(mut self, world: &World, refused: &[Refused]) -> Evidence {
        if self.evidence.checkpoints.last().is_none_or(|last| last.tick < world.tick()) {
            self.sample(world);
            self.checkpoint(world);
        }
        self.evidence.series.thin_to(SERIES_COLUMNS);
        let metrics = world.metrics();
        Evidence {
            length: world.tick(),
            fingerprints: self.chain.fingerprints,
            refused: refused.iter().map(|refused| refused.index as u32).collect(),
            totals: Metric::ALL.iter().map(|&metric| (metric.name().into(), metrics.get(metric))).collect(),
            ..self.evidence
        }
    }

    fn log(&mut self, Event { tick, entity, field, value }: Event) {
        if self.evidence.events.len() >= limits::REPLAY_EVENTS {
            self.evidence.events_end.get_or_insert(tick);
            return;
        }
        let fact = self.fact(entity, field, value);
        self.evidence.events.push(((tick - self.last_event).0 as u32, fact));
        self.last_event = tick;
    }

    fn sample(&mut self, world: &World) {
        let lately = self.gauge.read(world.tick(), world.metrics());
        self.evidence.series.push(world.tick(), &lately);
        self.next_sample = Series::next_sample(world.tick());
    }

    fn checkpoint(&mut self, world: &World) {
        // While every event is kept, only motion is news.
        let whole = self.evidence.events_end.is_some();
        let mut checkpoint = Checkpoint { tick: world.tick(), hash: world.hash(), whole, facts: Vec::new() };
        for Observation { entity, fields } in if whole { world.observe() } else { world.observe_motion() } {
            if checkpoint.facts.len() + fields.len() >= limits::CHECKPOINT_FIELDS {
                checkpoint.whole = false;
                break;
            }
            checkpoint.facts.extend(with_presence(&fields).map(|(field, value)| self.fact(entity, field, value)));
        }
        self.evidence.checkpoints.push(checkpoint);
        self.next_checkpoint = checkpoint_after(world.tick());
    }

    fn fact(&mut self, entity: Entity, field: Field, value: i64) -> Fact {
        let known = &mut self.labels[entity.kind as usize];
        let label = known.iter().find(|(other, _)| *other == field).map(|(_, label)| *label).unwrap_or_else(|| {
            let label = self.evidence.labels.len() as u16;
            self.evidence.labels.push(Label { kind: entity.kind.name().into(), field: field.name().into() });
            known.push((field, label));
            label
        });
        Fact { label, number: entity.number, value }
    }
}

/// Checkpoints come at minutes 0, 1, 2 … 8, 10, 12, 14, 16, 20 and so on, four to each doubling. So a run of any
/// length has few, most of them early, where a change of rule first shows; and any two runs have them at the same ticks.
fn checkpoint_after(tick: Tick) -> Tick {
    let minutes = tick.0 / Tick::minutes(1).0;
    tick.next_beat(Tick::minutes(1 << minutes.max(1).ilog2().saturating_sub(2)))
}

fn with_presence(fields: &[(Field, i64)]) -> impl Iterator<Item = (Field, i64)> {
    [(Field::PRESENT, 1)].into_iter().chain(fields.iter().copied())
}
