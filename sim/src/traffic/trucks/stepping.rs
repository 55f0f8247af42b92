//! The order of a tick's work. On a large map most of the time would go in waiting for memory, so each pass knows its
//! trucks beforehand and fetches what the later ones will read.

use std::hint::select_unpredictable;

use super::braking::lesser;
use super::driving::{Going, Pace};
use super::*;
use crate::ids::fetch;
use crate::traffic::Scope;

/// How many trucks ahead each further link of a chain of look-ups is fetched.
const LEAD: usize = 4;
/// How far ahead the first pass fetches. The list of those due is padded by as many.
const OUTLOOK: usize = 4 * LEAD;
/// As many trucks as a word has bits.
const BATCH: usize = 64;

/// This tick's lists, kept for their memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    due: Vec<TruckId>,
    busy: Vec<Busy>,
}

/// A truck with more to do than choosing a speed.
#[derive(Clone, Copy, Debug)]
struct Busy {
    id: TruckId,
    asks: bool,
    at_hand: Option<[SegmentId; 4]>,
}

impl Trucks {
    pub fn step(&mut self, scope: &mut Scope) {
        self.vacant.append(&mut self.leaving);
        let now = short(scope.now);
        if self.next_due > now {
            return;
        }
        self.next_due = NEVER;
        let Agenda { mut due, mut busy } = std::mem::take(&mut self.agenda);
        self.list_due(now, &mut due);
        self.drive_the_unhindered(scope, &due, &mut busy);
        self.attend_in_turn(scope, &mut busy);
        due.clear();
        busy.clear();
        self.agenda = Agenda { due, busy };
        if self.next_due > now + 1 {
            self.next_due = self.due.values().iter().copied().min().unwrap_or(NEVER);
        }
    }

    /// Finds a bit for each truck first, as a processor can't predict a branch on whether it is due.
    fn list_due(&self, now: u32, due: &mut Vec<TruckId>) {
        let bits = |dues: &[u32]| (0..).zip(dues).fold(0, |bits, (bit, &due)| bits | u32::from(due <= now) << bit);
        for (first, dues) in (0..).step_by(64).zip(self.due.values().chunks(64)) {
            let awake = match dues.first_chunk::<64>() {
                Some(dues) => u64::from(bits(&dues[..32])) | u64::from(bits(&dues[32..])) << 32,
                None => dues.iter().rfold(0, |bits, &due| bits << 1 | u64::from(due <= now)),
            };
            due.extend(places(awake).map(|place| TruckId::from_index(first + place)));
        }
        due.extend([TruckId::from_index(0); OUTLOOK]);
    }

    /// Most trucks only choose a speed, and the order in which they do so changes nothing. Lists the others.
    #[inline(never)]
    fn drive_the_unhindered(&mut self, scope: &mut Scope, due: &[TruckId], busy: &mut Vec<Busy>) {
        let (next, mut sights) = (short(scope.now) + 1, [(Pace::default(), Length::ZERO); BATCH]);
        for (number, batch) in due[..due.len() - OUTLOOK].chunks(BATCH).enumerate() {
            let hindered = self.look_about(&due[number * BATCH..][..batch.len() + OUTLOOK], scope.now, &mut sights);
            let (mut moving, mut steady) = (!hindered & u64::MAX >> (BATCH - batch.len()), 0);
            for place in places(moving) {
                let (id, (pace, clear)) = (batch[place], sights[place]);
                match self.drive(scope, id, pace, clear) {
                    Going::On { is_steady } => (self.due[id], steady) = (next, steady | u64::from(is_steady) << place),
                    Going::Nowhere => {
                        (self.due[id], moving) = (NEVER, moving & !(1 << place));
                        self.stand(id, scope.now, pace);
                    }
                }
            }
            if moving != steady {
                self.next_due = self.next_due.min(next);
            }
            for place in places(steady) {
                let (id, (pace, clear)) = (batch[place], sights[place]);
                self.due[id] = NEVER;
                self.plan_sleep(id, scope.now, pace, clear);
            }
            busy.extend(places(hindered).map(|place| {
                let (id, (pace, _)) = (batch[place], sights[place]);
                Busy { id, asks: self.motions[id].would_ask(pace, scope.now), at_hand: None }
            }));
        }
    }

    /// Finds the pace and the room ahead for a batch of trucks, and a bit for each that has more to do. It only
    /// fetches for the last [`OUTLOOK`].
    #[inline(never)]
    fn look_about(&self, due: &[TruckId], now: Tick, sights: &mut [(Pace, Length); BATCH]) -> u64 {
        let (mut hindered, count) = (0, (due.len() - OUTLOOK).min(BATCH));
        for place in 0..count {
            fetch(&self.motions[due[place + OUTLOOK]]);
            fetch(&self.motions[self.motions[due[place + OUTLOOK / 2]].leader.truck].serial);
            let motion = &self.motions[due[place]];
            let (pace, (room, leader_arrives)) = (motion.pace(now), motion.leader.sight(&self.motions, now));
            sights[place] = (pace, lesser(room, motion.others));
            hindered |= u64::from(motion.has_business(pace, now) | leader_arrives) << place;
        }
        hindered
    }

    /// These compete for the roads, and go in order of id.
    #[inline(never)]
    fn attend_in_turn(&mut self, scope: &mut Scope, busy: &mut [Busy]) {
        for place in 0..busy.len() {
            self.fetch_for(scope.network, &mut busy[place..]);
            let id = busy[place].id;
            self.due[id] = NEVER;
            if self.attend(scope, id) {
                let motion = &self.motions[id];
                let (pace, clear) = (motion.pace(scope.now), self.clear_until(motion, scope.now));
                match self.drive(scope, id, pace, clear) {
                    Going::Nowhere => self.stand(id, scope.now, pace),
                    Going::On { is_steady: true } => self.plan_sleep(id, scope.now, pace, clear),
                    Going::On { is_steady: false } => self.wake(id, short(scope.now) + 1),
                }
            }
        }
    }

    /// Takes each of four coming trucks one link further: to its trip, its route, those segments, and their holds.
    #[inline(always)]
    fn fetch_for(&self, network: &Network, coming: &mut [Busy]) {
        if let Some(&Busy { id, .. }) = coming.get(4 * LEAD) {
            fetch(&self.trips[id]);
            fetch(&self.leaders[id]);
            fetch(&self.motions[id]);
        }
        if let Some(&Busy { id, asks, .. }) = coming.get(3 * LEAD) {
            let trip = &self.trips[id];
            trip.route.get(select_unpredictable(asks, trip.granted, trip.tail)).inspect(|&segment| fetch(segment));
            fetch(&self.motions[self.motions[id].leader.truck].serial);
        }
        if let Some(busy) = coming.get_mut(2 * LEAD) {
            busy.at_hand = self.segments_at_hand(busy);
            for &segment in busy.at_hand.iter().flatten() {
                fetch(network.roads.digest(segment));
                fetch(&self.loads[segment]);
            }
        }
        if let Some([segments @ .., _]) = coming.get(LEAD).and_then(|busy| busy.at_hand) {
            segments.into_iter().for_each(|segment| fetch(self.spot(network, segment)));
        }
    }

    /// About what a truck will ask for or free, and then one that it will only look at. Always as many, so that no
    /// branch depends on it.
    #[inline(always)]
    fn segments_at_hand(&self, &Busy { id, asks, .. }: &Busy) -> Option<[SegmentId; 4]> {
        let Trip { ref route, tail, granted, wanted, .. } = self.trips[id];
        let last = route.len().checked_sub(1)?;
        let asked = [granted.saturating_sub(1), granted, wanted.saturating_sub(1), wanted + 1];
        Some(select_unpredictable(asks, asked, [tail, tail, tail, tail + 1]).map(|index| route[lesser(index, last)]))
    }
}

/// Where the bits are set, from the lowest.
#[inline(always)]
fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros();
        bits &= bits.wrapping_sub(1);
        place as usize % BATCH
    })
}
