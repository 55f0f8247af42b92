//! Two bytes for every tick that changes anything: what finds the first tick at which two runs part.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::bounded::at_most;
use crate::limits;
use crate::units::Tick;

const MOST_TICKS: usize = limits::REPLAY_LENGTH.0 as usize + 1;

/// The fingerprints of a run. Each is drawn from the hashes of its tick and of all before it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprints {
    /// From tick 0 on: so many ticks that change nothing, and then so many that do.
    #[serde(deserialize_with = "at_most::<{ MOST_TICKS.div_ceil(2) }, _, _>")]
    pub(crate) stretches: Vec<(u32, u32)>,
    /// One for each tick that changes something.
    #[serde(serialize_with = "write_prints", deserialize_with = "read_prints")]
    pub prints: Vec<[u8; 2]>,
}

/// As one run of bytes: they are most of a file, and one by one they would take longer than all the rest.
fn write_prints<S: Serializer>(prints: &[[u8; 2]], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(prints.as_flattened())
}

fn read_prints<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<[u8; 2]>, D::Error> {
    match <&[u8]>::deserialize(deserializer)?.as_chunks() {
        (prints, []) => Ok(prints.to_vec()),
        _ => Err(D::Error::custom("a fingerprint is cut in half")),
    }
}

impl Fingerprints {
    /// The first tick up to `until` at which the runs differ.
    pub(super) fn first_difference(&self, other: &Fingerprints, until: Tick) -> Option<Tick> {
        let (mut ours, mut theirs) = (self.until(until), other.until(until));
        loop {
            match (ours.next(), theirs.next()) {
                (None, None) => return None,
                (ours, theirs) if ours == theirs => {}
                (ours, theirs) => return ours.into_iter().chain(theirs).map(|(tick, _)| tick).min(),
            }
        }
    }

    /// Whether they start at tick 0, end by `length`, and have a print for each tick that needs one.
    pub(super) fn are_sound(&self, length: Tick) -> bool {
        let sum =
            |part: fn(&(u32, u32)) -> u32| self.stretches.iter().map(|stretch| u64::from(part(stretch))).sum::<u64>();
        let (quiet, busy) = (sum(|stretch| stretch.0), sum(|stretch| stretch.1));
        matches!(self.stretches.first(), Some((0, 1..)))
            && busy == self.prints.len() as u64
            && quiet + busy <= length.0 + 1
    }

    /// Forgets the ticks after `length`.
    pub(super) fn cut(&mut self, length: Tick) {
        let mut kept = Chain::default();
        self.until(length).for_each(|(tick, print)| kept.push(tick, print));
        *self = kept.fingerprints;
    }

    fn until(&self, until: Tick) -> impl Iterator<Item = (Tick, [u8; 2])> {
        let stretches = self.stretches.iter().scan(0, |end, &(quiet, busy)| {
            let start = *end + u64::from(quiet);
            *end = start + u64::from(busy);
            Some(start..*end)
        });
        stretches.flatten().map(Tick).zip(self.prints.iter().copied()).take_while(move |(tick, _)| *tick <= until)
    }
}

/// Takes the fingerprints of a run as it goes.
#[derive(Clone, Debug, Default)]
pub(super) struct Chain {
    pub fingerprints: Fingerprints,
    last_hash: Option<u64>,
    /// The first tick that `fingerprints` says nothing of.
    next: Tick,
    /// Every hash so far, mixed, so that a difference which one print misses by chance shows in the next.
    link: u64,
}

impl Chain {
    /// Hears the hash at `tick`. Ticks since the last call changed nothing.
    #[inline]
    pub fn hear(&mut self, tick: Tick, hash: u64) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        if self.last_hash.replace(hash) != Some(hash) {
            self.link = (self.link.rotate_left(32) ^ hash).wrapping_mul(ODD);
            self.push(tick, ((self.link >> 48) as u16).to_le_bytes());
        }
    }

    #[inline]
    fn push(&mut self, tick: Tick, print: [u8; 2]) {
        match self.fingerprints.stretches.last_mut() {
            Some((_, busy)) if tick == self.next => *busy += 1,
            _ => self.fingerprints.stretches.push(((tick - self.next).0 as u32, 1)),
        }
        self.fingerprints.prints.push(print);
        self.next = tick + Tick(1);
    }
}
