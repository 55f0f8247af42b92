//! A junction laid out for the rules: every cell of every arm numbered clockwise round it.
//!
//! Left-hand traffic is numbered the other way round, which mirrors it. So wherever a rule works on a ring, traffic
//! keeps right: "left" is away from the kerb, [`FAR`] is the left arrow and [`NEAR`] the right one.

use std::ops::Range;

use super::{Arrow, Arrows, Direction, Fleet, Group, Hand, Junction, Lane, LaneRef, Link, LinkKind, Side};

pub(super) const FAR: Arrow = Arrow::Left;
pub(super) const STRAIGHT: Arrow = Arrow::Straight;
pub(super) const NEAR: Arrow = Arrow::Right;

/// A cell's number on the ring. It rises to the right of a driver who leaves, and to the left of one who enters.
pub(super) type Place = usize;

/// A link between two places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Chord {
    pub from: Place,
    pub to: Place,
    pub kind: LinkKind,
}

/// The lanes that one fleet may use. Places and arms have the same numbers for both fleets.
pub(super) struct Ring {
    /// Clockwise.
    pub arms: Vec<RingArm>,
    /// Each place's index in `arms`, and its cell in the junction.
    places: Vec<(usize, LaneRef)>,
    hand: Hand,
}

#[derive(Default)]
pub(super) struct RingArm {
    /// The index in [`Junction::arms`].
    pub index: usize,
    /// Quarter turns clockwise from the south side.
    quarter: usize,
    places: Range<Place>,
    /// From the driver's left.
    pub entering: Vec<Entry>,
    /// From the driver's left, which keeps each group together.
    pub leaving: Vec<Place>,
    leaving_groups: Vec<Group>,
    /// Whether the arm has an entering DisplacedInner group that is exclusive.
    pub enters_exclusive: bool,
    pub leaves_exclusive: bool,
    /// The explicit links that start on this arm.
    pub explicit: Vec<Chord>,
}

/// A lane that enters the junction.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub place: Place,
    pub group: Group,
    /// The lane has explicit links, and so gets no others, even for a fleet that may use none of them.
    pub pinned: bool,
}

impl Ring {
    pub fn new(junction: &Junction, fleet: Fleet) -> Self {
        let mut ring = Self { arms: Vec::new(), places: Vec::new(), hand: junction.hand };
        for quarter in 0..4 {
            let side = Side::South.turned(if junction.hand == Hand::Right { quarter } else { 4 - quarter });
            for index in ring.clockwise(junction.arms.len()).filter(|&index| junction.arms[index].side == side) {
                ring.add_arm(junction, index, quarter, fleet);
            }
        }
        for &(from, to) in &junction.explicit {
            if junction.validate_link(from, to).is_ok() {
                ring.add_explicit(ring.place_of(from), ring.place_of(to));
            }
        }
        ring
    }

    /// Indices that run from left to right looking at the junction, in ring order.
    fn clockwise(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let hand = self.hand;
        (0..count).map(move |step| if hand == Hand::Right { count - 1 - step } else { step })
    }

    fn add_arm(&mut self, junction: &Junction, index: usize, quarter: usize, fleet: Fleet) {
        let section = &junction.arms[index].section;
        let groups = section.groups(self.hand);
        let exclusive = |direction| {
            let is_inner = |&(cell, lane): &(usize, Lane)| {
                lane.direction == direction && groups[cell] == Some(Group::DisplacedInner)
            };
            let mut inner = section.lanes().filter(is_inner).peekable();
            inner.peek().is_some() && inner.all(|(_, lane)| lane.through_only && !lane.reserved)
        };
        let mut arm = RingArm {
            index,
            quarter,
            places: self.places.len()..self.places.len() + groups.len(),
            enters_exclusive: exclusive(Direction::Forward),
            leaves_exclusive: exclusive(Direction::Backward),
            ..RingArm::default()
        };
        for (place, cell) in arm.places.clone().zip(self.clockwise(groups.len())) {
            self.places.push((self.arms.len(), LaneRef { arm: index, cell }));
            match section.lane(cell).zip(groups[cell]) {
                Some((lane, group)) if fleet == Fleet::Local || !lane.reserved => arm.add_lane(place, lane, group),
                _ => {}
            }
        }
        self.arms.push(arm);
    }

    fn add_explicit(&mut self, from: Place, to: Place) {
        let open = self.arms[self.arm_at(to)].leaving.contains(&to);
        let chord = Chord { from, to, kind: LinkKind::Explicit };
        let arm = &mut self.arms[self.places[from].0];
        if let Some(entry) = arm.entering.iter_mut().find(|entry| entry.place == from) {
            entry.pinned = true;
            if open && !arm.explicit.contains(&chord) {
                arm.explicit.push(chord);
            }
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.arms.iter().flat_map(|arm| &arm.entering)
    }

    pub fn explicit_links(&self) -> Vec<Chord> {
        self.arms.iter().flat_map(|arm| arm.explicit.iter().copied()).collect()
    }

    /// Every arm, starting with the next one clockwise and ending with `arm` itself.
    pub fn clockwise_from(&self, arm: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        (arm + 1..self.arms.len()).chain(0..=arm)
    }

    /// The arrow that leads from one arm to another; a U-turn has none.
    pub fn way(&self, from: usize, to: usize) -> Option<Arrow> {
        match self.arms.len() {
            1 => Some(STRAIGHT),
            2 => (from != to).then_some(STRAIGHT),
            _ => {
                [None, Some(FAR), Some(STRAIGHT), Some(NEAR)][(4 + self.arms[to].quarter - self.arms[from].quarter) % 4]
            }
        }
    }

    pub fn way_of(&self, chord: &Chord) -> Option<Arrow> {
        self.way(self.arm_at(chord.from), self.arm_at(chord.to))
    }

    pub fn arm_at(&self, place: Place) -> usize {
        self.places[place].0
    }

    pub fn lane_at(&self, place: Place) -> LaneRef {
        self.places[place].1
    }

    /// The lane must be one of the junction's.
    pub fn place_of(&self, lane: LaneRef) -> Place {
        let arm = self.arms.iter().find(|arm| arm.index == lane.arm).expect("every arm is on the ring");
        match self.hand {
            Hand::Right => arm.places.end - 1 - lane.cell,
            Hand::Left => arm.places.start + lane.cell,
        }
    }

    /// For each place, whether one of these links starts or ends there.
    pub fn places_linked_by(&self, chords: &[Chord]) -> Vec<bool> {
        let mut linked = vec![false; self.places.len()];
        for chord in chords {
            (linked[chord.from], linked[chord.to]) = (true, true);
        }
        linked
    }

    pub fn link(&self, chord: Chord) -> Link {
        Link { from: self.lane_at(chord.from), to: self.lane_at(chord.to), kind: chord.kind }
    }

    /// Turns painted arrows into the ring's, or back.
    pub fn handed(&self, arrows: Arrows) -> Arrows {
        if self.hand == Hand::Right { arrows } else { arrows.mirrored() }
    }
}

impl RingArm {
    fn add_lane(&mut self, place: Place, lane: Lane, group: Group) {
        match lane.direction {
            Direction::Forward => self.entering.insert(0, Entry { place, group, pinned: false }),
            Direction::Backward => {
                self.leaving.push(place);
                self.leaving_groups.push(group);
            }
        }
    }

    /// The leaving lanes of one group, or of neighbouring groups, if there are any.
    pub fn leaving_in(&self, groups: &[Group]) -> Option<&[Place]> {
        let first = self.leaving_groups.iter().position(|group| groups.contains(group))?;
        let last = self.leaving_groups.iter().rposition(|group| groups.contains(group))?;
        Some(&self.leaving[first..=last])
    }

    /// The entering lanes that have no explicit links, from the driver's left.
    pub fn unpinned(&self) -> impl Iterator<Item = &Entry> {
        self.entering.iter().filter(|entry| !entry.pinned)
    }
}

/// The pairs of links whose four ends differ and alternate round the junction.
pub(super) fn crossings(chords: &[Chord]) -> impl Iterator<Item = (Chord, Chord)> + '_ {
    let pairs = chords.iter().enumerate().flat_map(|(at, &a)| chords[at + 1..].iter().map(move |&b| (a, b)));
    pairs.filter(|(a, b)| {
        let inside = |place| (a.from < place) == (place < a.to);
        a.from != b.from && a.to != b.to && inside(b.from) != inside(b.to)
    })
}
