//! Rows of stacks, in a holding area or on a deck, and the sums that guarantee a place for whatever was reserved.
//!
//! A slot holds one long stack or two short ones. Reservations are counted by size, and the stack is chosen only when
//! a crane lifts. A slot is opened for one size only if the other size keeps all the slots that it needs.

use smallvec::SmallVec;

use super::ContainerId;
use crate::ids::Id;
use crate::level::Size;

/// What a container is sorted by when stacked. Usually the minute at which it should leave.
pub(crate) type Rank = u32;

/// Where one stack stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub bay: u16,
    pub row: u16,
    /// 1 for a slot's second short stack.
    pub half: u8,
    slot: u32,
}

impl Spot {
    pub fn index(self) -> usize {
        self.slot as usize * 2 + usize::from(self.half)
    }
}

/// A stack at a glance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pile {
    pub spot: Spot,
    pub size: Size,
    pub height: u32,
    /// The lowest rank in it.
    pub first_out: Rank,
    /// Using it would open an empty slot.
    pub opens_slot: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    bay: u16,
    row: u16,
    size: Option<Size>,
    /// The crane moves under way from or to it. No other move may use it meanwhile.
    claims: u8,
    heights: [u16; 2],
    first_out: [Rank; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Stacks {
    height: u32,
    /// The places of each size that are kept free for digging.
    spare: u32,
    slots: Vec<Slot>,
    contents: Vec<SmallVec<[(ContainerId, Rank); 5]>>,
    held: [u32; 2],
    reserved: [u32; 2],
    /// The slots that are given to each size.
    opened: [u32; 2],
    fingerprint: u64,
}

impl Stacks {
    /// Stacks that are only ever worked from the top.
    pub fn on_deck(bays: u32, rows: u32, height: u32) -> Stacks {
        let slot = |index| Slot { bay: (index / rows) as u16, row: (index % rows) as u16, ..Slot::default() };
        let slots: Vec<_> = (0..bays * rows).map(slot).collect();
        let contents = vec![SmallVec::new(); 2 * slots.len()];
        Stacks { height, spare: 0, slots, contents, held: [0; 2], reserved: [0; 2], opened: [0; 2], fingerprint: 0 }
    }

    /// Stacks that always keep room to dig out any container.
    pub fn in_yard(bays: u32, rows: u32, height: u32) -> Stacks {
        Stacks { spare: height - 1, ..Stacks::on_deck(bays, rows, height) }
    }

    pub fn slots(&self) -> u32 {
        self.slots.len() as u32
    }

    pub fn held(&self) -> [u32; 2] {
        self.held
    }

    pub fn reserved(&self) -> [u32; 2] {
        self.reserved
    }

    pub fn is_empty(&self) -> bool {
        self.held == [0; 2]
    }

    /// A hash of every change so far, for caches.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn has_claims(&self) -> bool {
        self.slots.iter().any(|slot| slot.claims > 0)
    }

    /// Held and possible TEU.
    pub fn fill(&self) -> (u32, u32) {
        (self.held[0] + 2 * self.held[1], 2 * self.slots() * self.height)
    }

    /// The slots that `size` needs for what it holds, what is reserved and `more`.
    fn needs(&self, size: Size, more: u32) -> u32 {
        let count = self.held[size as usize] + self.reserved[size as usize] + more;
        self.opened[size as usize].max(self.least_slots(size, count))
    }

    fn least_slots(&self, size: Size, count: u32) -> u32 {
        if count == 0 { 0 } else { (count + self.spare).div_ceil(self.height * halves(size)) }
    }

    /// Whether `more` of each size would fit.
    pub fn fits(&self, more: [u32; 2]) -> bool {
        self.needs(Size::Short, more[0]) + self.needs(Size::Long, more[1]) <= self.slots()
    }

    /// Whether one more would fit, and leave as much room as `keep` slots have.
    pub fn admits(&self, size: Size, keep: u32) -> bool {
        let one = one_of(size);
        let packed = |size: Size| {
            self.least_slots(size, self.held[size as usize] + self.reserved[size as usize] + one[size as usize])
        };
        self.fits(one) && packed(Size::Short) + packed(Size::Long) + keep <= self.slots()
    }

    pub fn reserve(&mut self, size: Size) {
        self.reserved[size as usize] += 1;
    }

    pub fn unreserve(&mut self, size: Size) {
        self.reserved[size as usize] -= 1;
    }

    fn pile(&self, index: usize, half: u8, size: Size) -> Pile {
        let slot = &self.slots[index];
        let spot = Spot { bay: slot.bay, row: slot.row, half, slot: index as u32 };
        let (height, first_out) = (slot.heights[usize::from(half)].into(), slot.first_out[usize::from(half)]);
        Pile { spot, size, height, first_out, opens_slot: slot.size.is_none() }
    }

    /// Offers every stack that can take a reserved container of this size now.
    pub fn vacancies(&self, size: Size, mut offer: impl FnMut(Pile)) {
        let may_open = self.opened[size as usize] + 1 + self.needs(other_than(size), 0) <= self.slots();
        for (index, slot) in self.slots.iter().enumerate() {
            if slot.claims == 0 && slot.size.map_or(may_open, |holds| holds == size) {
                for half in
                    (0..halves(size) as u8).filter(|&half| u32::from(slot.heights[usize::from(half)]) < self.height)
                {
                    offer(self.pile(index, half, size));
                }
            }
        }
    }

    /// A move from one stack to another that helps to clear a slot, if one size is spread so thinly that the other
    /// has none. It goes from the emptiest slot to a fuller one, so such moves come to an end.
    pub fn tidying(&self) -> Option<(Pile, Pile)> {
        let is_thin = |size: Size| {
            let packed = self.least_slots(size, self.held[size as usize] + self.reserved[size as usize]);
            self.opened[size as usize] > packed && !self.fits(one_of(other_than(size)))
        };
        let size = Size::ALL.into_iter().find(|&size| is_thin(size)).filter(|_| !self.has_claims())?;
        let load = |pile: &Pile| self.slots[pile.spot.slot as usize].heights.iter().sum::<u16>();
        let from = self.piles().filter(|pile| pile.size == size).min_by_key(load)?;
        let mut targets = Vec::new();
        self.vacancies(size, |pile| targets.push(pile));
        let to = targets.into_iter().filter(|to| !to.opens_slot && to.spot.slot != from.spot.slot).max_by_key(load)?;
        Some((from, to))
    }

    /// Every stack that holds something.
    pub fn piles(&self) -> impl Iterator<Item = Pile> + '_ {
        let used = self.slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.size?)));
        used.flat_map(|(index, size)| [0, 1].map(|half| self.pile(index, half, size))).filter(|pile| pile.height > 0)
    }

    /// From the bottom up.
    pub fn contents(&self, spot: Spot) -> impl DoubleEndedIterator<Item = ContainerId> + '_ {
        self.contents[spot.index()].iter().map(|(container, _)| *container)
    }

    pub fn top(&self, spot: Spot) -> (ContainerId, Rank) {
        *self.contents[spot.index()].last().expect("only a stack that holds something is asked for its top")
    }

    /// Every container with its rank, each stack from the bottom up.
    pub fn everything(&self) -> impl Iterator<Item = (ContainerId, Rank)> + '_ {
        self.contents.iter().flatten().copied()
    }

    pub fn is_claimed(&self, spot: Spot) -> bool {
        self.slots[spot.slot as usize].claims > 0
    }

    /// Whether the slot at `spot` is empty and unclaimed.
    pub fn is_clear(&self, spot: Spot) -> bool {
        self.slots[spot.slot as usize].size.is_none()
    }

    /// Keeps other moves off a slot until the `take` or `put` that follows.
    pub fn claim(&mut self, spot: Spot, size: Size) {
        let slot = &mut self.slots[spot.slot as usize];
        slot.claims += 1;
        if slot.size.replace(size).is_none() {
            self.opened[size as usize] += 1;
        }
    }

    /// Lifts the top container off a claimed stack.
    pub fn take(&mut self, spot: Spot, size: Size) {
        self.contents[spot.index()].pop();
        self.held[size as usize] -= 1;
        self.settle(spot, size);
    }

    /// Sets a reserved container on a claimed stack.
    pub fn put(&mut self, spot: Spot, size: Size, container: ContainerId, rank: Rank) {
        self.contents[spot.index()].push((container, rank));
        self.held[size as usize] += 1;
        self.unreserve(size);
        self.settle(spot, size);
    }

    fn settle(&mut self, spot: Spot, size: Size) {
        let (slot, contents) = (&mut self.slots[spot.slot as usize], &self.contents[spot.index()]);
        let top = contents.last().map_or(0, |(container, _)| container.index() as u64 + 1);
        self.fingerprint =
            (self.fingerprint.rotate_left(23) ^ top << 24 ^ spot.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        slot.claims -= 1;
        slot.heights[usize::from(spot.half)] = contents.len() as u16;
        slot.first_out[usize::from(spot.half)] = contents.iter().map(|(_, rank)| *rank).min().unwrap_or(0);
        if slot.claims == 0 && slot.heights == [0; 2] {
            slot.size = None;
            self.opened[size as usize] -= 1;
        }
    }

    /// Fills empty stacks with containers that fit, as low as they go within `room` slots, spread over the whole
    /// length. They go stack by stack, or else layer by layer. Returns where each went.
    pub fn spread(
        &mut self,
        containers: &[(ContainerId, Size, Rank)],
        room: u32,
        in_layers: bool,
    ) -> Vec<(ContainerId, Spot)> {
        let of = |size| containers.iter().filter(move |(_, its_size, _)| *its_size == size);
        let counts = Size::ALL.map(|size| of(size).count() as u32);
        let slots_at = |level: u32| {
            Size::ALL.map(|size| {
                self.least_slots(size, counts[size as usize]).max(counts[size as usize].div_ceil(level * halves(size)))
            })
        };
        let level = (1..self.height).find(|&level| slots_at(level).iter().sum::<u32>() <= room).unwrap_or(self.height);
        let [short_slots, long_slots] = slots_at(level);
        let mut spots = Vec::new();
        for (size, skipped, slots) in [(Size::Long, 0, long_slots), (Size::Short, long_slots, short_slots)] {
            for (index, &(container, _, rank)) in (0..).zip(of(size)) {
                let stack = if in_layers { index % (slots * halves(size)) } else { index / level };
                let slot = (skipped + stack / halves(size)) as u64 * u64::from(self.slots())
                    / u64::from(long_slots + short_slots);
                let spot = self.pile(slot as usize, (stack % halves(size)) as u8, size).spot;
                self.reserve(size);
                self.claim(spot, size);
                self.put(spot, size, container, rank);
                spots.push((container, spot));
            }
        }
        spots
    }

    /// Whether the sums agree with the stacks, and no stack is too high or mixes sizes.
    pub fn is_sound(&self, size_of: impl Fn(ContainerId) -> Size) -> bool {
        let mut held = [0; 2];
        let piles_are_sound = self.piles().all(|pile| {
            held[pile.size as usize] += self.contents(pile.spot).filter(|&id| size_of(id) == pile.size).count() as u32;
            pile.height <= self.height && u32::from(pile.spot.half) < halves(pile.size)
        });
        let opened = Size::ALL.map(|size| self.slots.iter().filter(|slot| slot.size == Some(size)).count() as u32);
        let all_counted = self.everything().count() as u32 == held[0] + held[1];
        piles_are_sound && all_counted && held == self.held && opened == self.opened && self.fits([0; 2])
    }
}

/// The stacks of this size in one slot.
fn halves(size: Size) -> u32 {
    2 / size.teu()
}

fn other_than(size: Size) -> Size {
    if size == Size::Long { Size::Short } else { Size::Long }
}

fn one_of(size: Size) -> [u32; 2] {
    Size::ALL.map(|each| u32::from(each == size))
}
