//! The order of a tick's work. On a large map most of the time would go in waiting for memory, so each pass knows its
//! trucks beforehand and fetches what the later ones will read.

use super::driving::Pace;
use super::*;
use crate::ids::fetch;
use crate::traffic::Scope;

/// How many trucks ahead each further link of a chain of look-ups is fetched.
const LEAD: usize = 4;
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
    here: Length,
    asks: bool,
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
        self.attend_in_turn(scope, &busy);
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
    }

    /// Most trucks only choose a speed, and the order in which they do so changes nothing. Lists the others.
    #[inline(never)]
    fn drive_the_unhindered(&mut self, scope: &mut Scope, due: &[TruckId], busy: &mut Vec<Busy>) {
        let mut sights = [(Pace::default(), Length::ZERO); BATCH];
        for first in (0..due.len()).step_by(BATCH) {
            let hindered = self.look_about(&due[first..], scope.now, &mut sights);
            for place in places(!hindered & u64::MAX >> BATCH.saturating_sub(due.len() - first)) {
                let (id, (pace, clear)) = (due[first + place], sights[place]);
                self.due[id] = NEVER;
                self.drive(scope, id, pace, clear);
            }
            busy.extend(places(hindered).map(|place| {
                let (id, (pace, _)) = (due[first + place], sights[place]);
                Busy { id, here: pace.here, asks: self.motions[id].would_ask(pace, scope.now) }
            }));
        }
    }

    /// Finds the pace and the room ahead for a batch of trucks, and a bit for each that has more to do.
    #[inline(never)]
    fn look_about(&self, due: &[TruckId], now: Tick, sights: &mut [(Pace, Length); BATCH]) -> u64 {
        let mut hindered = 0;
        for (place, (&id, sight)) in due.iter().zip(sights).enumerate() {
            if let Some([.., near, _, _, _, _, _, _, _, far]) = due[place..].first_chunk::<{ 4 * LEAD }>() {
                fetch(&self.motions[*far]);
                fetch(&self.motions[self.motions[*near].leader.truck].serial);
            }
            let motion = &self.motions[id];
            let (pace, clear) = (motion.pace(now), self.clear_until(motion, now));
            hindered |= u64::from(motion.has_business(pace, now) | motion.leader.arrives(&self.motions, now)) << place;
            *sight = (pace, clear);
        }
        hindered
    }

    /// These compete for the roads, and go in order of id.
    #[inline(never)]
    fn attend_in_turn(&mut self, scope: &mut Scope, busy: &[Busy]) {
        for (place, &Busy { id, .. }) in busy.iter().enumerate() {
            self.fetch_for(scope.network, &busy[place..]);
            self.due[id] = NEVER;
            if self.attend(scope, id) {
                let motion = &self.motions[id];
                self.drive(scope, id, motion.pace(scope.now), self.clear_until(motion, scope.now));
            }
        }
    }

    /// Takes each of four coming trucks one link further: to its trip, its route, those segments, and their holds.
    fn fetch_for(&self, network: &Network, coming: &[Busy]) {
        let after = |links: usize| coming.get(links * LEAD);
        if let Some(&Busy { id, .. }) = after(4) {
            fetch(&self.trips[id]);
            fetch(&self.leaders[id]);
            fetch(&self.motions[id]);
        }
        let Some(soonest) = after(1) else { return };
        self.segments_at_hand(soonest).iter().for_each(|&segment| fetch(self.spot(network, segment)));
        for &segment in after(2).map_or(&[][..], |busy| self.segments_at_hand(busy)) {
            fetch(network.roads.digest(segment));
            fetch(&self.loads[segment]);
        }
        if let Some(busy) = after(3) {
            let segments = self.segments_at_hand(busy);
            segments.first().into_iter().chain(segments.last()).for_each(fetch);
            self.leaders[busy.id].iter().for_each(|leader| fetch(&self.motions[leader.truck].serial));
            self.trips[busy.id].hindered.inspect(|&(lane, _)| fetch(&self.loads[lane]));
        }
    }

    /// About the part of its route that a truck will free, ask for or look along.
    fn segments_at_hand(&self, &Busy { id, here, asks }: &Busy) -> &[SegmentId] {
        let trip = &self.trips[id];
        let frees = trip.tail_end + TRUCK_LENGTH <= here;
        let first = if frees { trip.tail } else { trip.granted.saturating_sub(1) };
        let end = if asks { trip.wanted + 3 } else { first + 2 * usize::from(frees) };
        trip.route.get(first..end.min(trip.route.len())).unwrap_or_default()
    }
}

/// Where the bits are set, from the lowest.
#[inline(always)]
fn places(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros();
        bits &= bits - 1;
        place as usize
    })
}
