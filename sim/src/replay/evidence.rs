//! What a replay keeps of its run. Names are kept as text, so that a later build can still speak of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bounded::at_most;
use super::{Fingerprints, MetricChange, Series, Source};
use crate::limits;
use crate::observe::Metric;
use crate::units::Tick;

/// Several times what any run leaves of labels or metrics.
pub(super) const MOST_NAMES: usize = 256;
/// More than the longest replay has.
const MOST_CHECKPOINTS: usize = 100;

/// What happened in a run. The order of the fields here is their order in the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// The last tick. It is earlier than the source's if a deadlock or a broken invariant stopped the run.
    pub length: Tick,
    pub fingerprints: Fingerprints,
    #[serde(deserialize_with = "at_most::<MOST_NAMES, _, _>")]
    pub(super) labels: Vec<Label>,
    /// Each with the ticks since the one before. The state before the first command counts as events of tick 0.
    #[serde(deserialize_with = "at_most::<{ limits::REPLAY_EVENTS }, _, _>")]
    pub(super) events: Vec<(u32, Fact)>,
    /// The first tick whose events were too many to keep.
    pub(super) events_end: Option<Tick>,
    /// The last is of the last tick.
    #[serde(deserialize_with = "at_most::<MOST_CHECKPOINTS, _, _>")]
    pub(super) checkpoints: Vec<Checkpoint>,
    /// The commands that the world refused, by their place in the source.
    #[serde(deserialize_with = "at_most::<{ limits::REPLAY_COMMANDS }, _, _>")]
    pub(super) refused: Vec<u32>,
    /// The metrics at the last tick.
    #[serde(deserialize_with = "at_most::<MOST_NAMES, _, _>")]
    pub(super) totals: BTreeMap<String, f64>,
    pub series: Series,
}

/// A field of one kind of entity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Label {
    pub kind: String,
    pub field: String,
}

/// The value of one entity's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fact {
    pub label: u16,
    pub number: u64,
    pub value: i64,
}

/// The observable state at one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub tick: Tick,
    pub hash: u64,
    /// Whether every entity is here. If not, the first few are, which are vehicles and cranes.
    pub whole: bool,
    #[serde(deserialize_with = "at_most::<{ limits::CHECKPOINT_FIELDS }, _, _>")]
    pub facts: Vec<Fact>,
}

impl Evidence {
    /// The hash of the state at the last tick.
    pub fn hash(&self) -> u64 {
        self.checkpoints.last().map_or(0, |checkpoint| checkpoint.hash)
    }

    /// The metrics that end differently in `later`.
    pub(crate) fn metric_changes(&self, later: &Evidence) -> Vec<MetricChange> {
        let change = |&metric: &Metric| {
            let [before, after] = [self, later].map(|evidence| evidence.totals.get(metric.name()).copied());
            Some(MetricChange { metric, before: before?, after: after? }).filter(|_| before != after)
        };
        Metric::ALL.iter().filter_map(change).collect()
    }

    pub(super) fn timed_events(&self) -> impl Iterator<Item = (Tick, Fact)> {
        self.events.iter().scan(Tick::ZERO, |tick, &(gap, fact)| {
            *tick += Tick(gap.into());
            Some((*tick, fact))
        })
    }

    /// Ends at the first checkpoint from `tick` on.
    pub(super) fn cut(&mut self, tick: Tick) {
        let last = self.checkpoints.partition_point(|checkpoint| checkpoint.tick < tick);
        if last + 1 >= self.checkpoints.len() {
            return;
        }
        let length = self.checkpoints[last].tick;
        self.length = length;
        self.checkpoints.truncate(last + 1);
        self.fingerprints.cut(length);
        self.events.truncate(self.timed_events().take_while(|(tick, _)| *tick <= length).count());
        self.totals.clear();
        self.series.cut(length + Tick(1));
    }

    /// Refuses evidence that no recording of `source` could have left, as it might pass while checking nothing.
    pub(super) fn check(&self, source: &Source) -> Result<(), &'static str> {
        let in_checkpoints = self.checkpoints.iter().flat_map(|checkpoint| &checkpoint.facts);
        let mut facts = self.events.iter().map(|(_, fact)| fact).chain(in_checkpoints);
        let rules = [
            (self.length <= source.length, "its evidence outlasts its run"),
            (self.fingerprints.are_sound(self.length), "its fingerprints don't fit its length"),
            (facts.all(|fact| usize::from(fact.label) < self.labels.len()), "a field has no name"),
            (self.timed_events().all(|(tick, _)| tick <= self.length), "an event comes after its end"),
            (self.checkpoints.is_sorted_by(|a, b| a.tick < b.tick), "its checkpoints are out of order"),
            (self.checkpoints.last().is_some_and(|last| last.tick == self.length), "its last checkpoint is missing"),
            (self.refused.is_sorted(), "its refused commands are out of order"),
            (self.series.is_sound() && self.totals.values().all(|total| total.is_finite()), "a metric is malformed"),
        ];
        rules.into_iter().try_for_each(|(holds, fault)| if holds { Ok(()) } else { Err(fault) })
    }
}
