//! Where two runs part: the tick from their fingerprints, and then the first event or checkpoint field that differs.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Number;

use super::Evidence;
use super::evidence::{Checkpoint, Fact, Label};
use crate::ids::Lookup;
use crate::observe::{Entity, EntityKind, Field};
use crate::units::Tick;

/// The first tick at which two runs differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// The first tick that differs.
    pub tick: Tick,
    /// Nothing, if no event or checkpoint shows the difference.
    pub difference: Option<Difference>,
}

/// A field with two values.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Such as `truck 12`.
    pub entity: String,
    /// Such as `speed`.
    pub field: String,
    /// A whole number, unless the field is a metric.
    pub expected: Number,
    /// What the run gave instead.
    pub actual: Number,
    /// The tick of these values: the divergence's, or that of a later event or checkpoint.
    pub observed_at: Tick,
}

impl Divergence {
    /// The entity that differs, if this build has its kind.
    #[doc(hidden)]
    pub fn entity(&self) -> Option<Entity> {
        let (kind, number) = self.difference.as_ref()?.entity.split_once(' ')?;
        let kind = EntityKind::ALL.into_iter().find(|known| known.name() == kind)?;
        Some(Entity { kind, number: number.parse().ok()? })
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "first difference at tick {} ({})", self.tick.0, self.tick)?;
        let Some(Difference { entity, field, expected, actual, observed_at }) = &self.difference else {
            return write!(out, "; no event or checkpoint shows what differs");
        };
        let [expected, actual] = [expected, actual].map(|value| {
            let meaning = self.entity().zip(value.as_i64()).and_then(|(entity, code)| entity.kind.meaning(field, code));
            meaning.map_or(value.to_string(), |meaning| format!("{value} ({meaning})"))
        });
        write!(out, ": {entity}, {field}: expected {expected}, actual {actual}")?;
        if *observed_at > self.tick {
            write!(out, "; seen at tick {}", observed_at.0)?;
        }
        Ok(())
    }
}

impl Evidence {
    /// Where `actual` first departs from this.
    pub(crate) fn divergence(&self, actual: &Evidence) -> Option<Divergence> {
        // The usual case, and far quicker to see than where a difference is.
        if self == actual {
            return None;
        }
        self.divergence_in_common(actual).or_else(|| {
            let difference = self.difference_in_length(actual).or_else(|| self.difference_in_totals(actual))?;
            Some(Divergence { tick: difference.observed_at, difference: Some(difference) })
        })
    }

    /// The same, over the ticks that both have.
    pub(super) fn divergence_in_common(&self, actual: &Evidence) -> Option<Divergence> {
        let pair = Pair::new(self, actual);
        let in_checkpoints = pair.checkpoints().find_map(|both| pair.checkpoint_difference(both));
        let differences = pair.event_difference().into_iter().chain(in_checkpoints);
        let difference = differences.min_by_key(|difference| difference.observed_at);
        let ticks = [
            self.fingerprints.first_difference(&actual.fingerprints, self.length.min(actual.length)),
            pair.checkpoints().find(|[expected, actual]| expected.hash != actual.hash).map(|[first, _]| first.tick),
            difference.as_ref().map(|difference| difference.observed_at),
        ];
        Some(Divergence { tick: ticks.into_iter().flatten().min()?, difference })
    }

    fn difference_in_length(&self, actual: &Evidence) -> Option<Difference> {
        (self.length != actual.length).then(|| Difference {
            entity: Entity::PORT.to_string(),
            field: "ticks".into(),
            expected: self.length.0.into(),
            actual: actual.length.0.into(),
            observed_at: self.length.min(actual.length) + Tick(1),
        })
    }

    fn difference_in_totals(&self, actual: &Evidence) -> Option<Difference> {
        let change = *self.metric_changes(actual).first()?;
        Some(Difference {
            entity: Entity::PORT.to_string(),
            field: change.metric.name().into(),
            expected: Number::from_f64(change.before)?,
            actual: Number::from_f64(change.after)?,
            observed_at: self.length,
        })
    }
}

/// The evidence of the expected run and of the actual one, with their labels numbered alike.
struct Pair<'a> {
    sides: [&'a Evidence; 2],
    labels: Vec<&'a Label>,
    /// For each side, where its labels are in `labels`.
    places: [Vec<usize>; 2],
}

/// One entity's field: the place of its label, and the entity's number.
type Key = (usize, u64);

/// What each side has for a field. One that it never set is zero.
type Values = Lookup<Key, [i64; 2]>;

impl<'a> Pair<'a> {
    fn new(expected: &'a Evidence, actual: &'a Evidence) -> Pair<'a> {
        let mut labels: Vec<_> = expected.labels.iter().chain(&actual.labels).collect();
        labels.sort();
        labels.dedup();
        let place = |label: &Label| labels.partition_point(|other| *other < label);
        let places = [expected, actual].map(|side| side.labels.iter().map(place).collect());
        Pair { sides: [expected, actual], labels, places }
    }

    /// Compares values at the end of each tick, so the order of events within one doesn't matter.
    fn event_difference(&self) -> Option<Difference> {
        let [expected, actual] = self.sides;
        let end = |side: &Evidence| side.events_end.unwrap_or(side.length + Tick(1));
        let mut events = self.sides.map(|side| side.timed_events().peekable());
        let (mut values, mut touched) = (Values::default(), Vec::new());
        loop {
            let next = events.iter_mut().filter_map(|events| Some(events.peek()?.0)).min();
            let now = next.filter(|next| *next < end(expected).min(end(actual)))?;
            for (side, events) in events.iter_mut().enumerate() {
                while let Some((_, fact)) = events.next_if(|(tick, _)| *tick == now) {
                    touched.push(self.set(&mut values, side, fact));
                }
            }
            if let Some(key) = touched.drain(..).find(|key| differs(&values, *key)) {
                return Some(self.difference(&values, key, now));
            }
        }
    }

    fn checkpoints(&self) -> impl Iterator<Item = [&'a Checkpoint; 2]> {
        let actual: BTreeMap<_, _> = self.sides[1].checkpoints.iter().map(|actual| (actual.tick, actual)).collect();
        self.sides[0].checkpoints.iter().filter_map(move |expected| Some([expected, *actual.get(&expected.tick)?]))
    }

    fn checkpoint_difference(&self, both: [&Checkpoint; 2]) -> Option<Difference> {
        // Where entities were left out, both sides hold the same ones only as far as the shorter goes.
        let partial = both.iter().filter(|checkpoint| !checkpoint.whole).map(|checkpoint| checkpoint.facts.len());
        let reach = partial.min().unwrap_or(usize::MAX);
        let (mut values, mut touched) = (Values::default(), Vec::new());
        for (side, checkpoint) in both.iter().enumerate() {
            let facts = checkpoint.facts.iter().enumerate();
            touched.extend(facts.map(|(place, fact)| (place, self.set(&mut values, side, *fact))));
        }
        let differing = touched.into_iter().filter(|(place, key)| *place < reach && differs(&values, *key));
        Some(self.difference(&values, differing.min()?.1, both[0].tick))
    }

    fn set(&self, values: &mut Values, side: usize, fact: Fact) -> Key {
        let key = (self.places[side][usize::from(fact.label)], fact.number);
        values.entry(key).or_default()[side] = fact.value;
        key
    }

    /// If only one side has the entity, that is the difference, whichever of its fields gave it away.
    fn difference(&self, values: &Values, key: Key, observed_at: Tick) -> Difference {
        let kind = &self.labels[key.0].kind;
        let presence = self.labels.iter().position(|label| label.kind == *kind && label.field == Field::PRESENT.name());
        let key = presence.map(|place| (place, key.1)).filter(|presence| differs(values, *presence)).unwrap_or(key);
        let [expected, actual] = values.get(&key).copied().unwrap_or_default().map(Number::from);
        let field = self.labels[key.0].field.clone();
        Difference { entity: format!("{kind} {}", key.1), field, expected, actual, observed_at }
    }
}

fn differs(values: &Values, key: Key) -> bool {
    values.get(&key).is_some_and(|[expected, actual]| expected != actual)
}
