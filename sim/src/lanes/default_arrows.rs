//! Chooses the arrows of an arm where the user has set none.
//!
//! Links cross unless the far, straight and near lanes lie in that order, with neighbours sharing one lane at most.
//! That leaves about `2n²` layouts for `n` lanes, few enough to rank them all.

use std::array;
use std::cmp::Reverse;
use std::ops::Range;

use super::exits::Exits;
use super::matching::arm_links;
use super::repair::repair_links;
use super::ring::{Chord, Entry, FAR, NEAR, Place, Ring, RingArm, STRAIGHT, crossings};
use super::{Arrow, Arrows, Group};

/// A set of an arm's entering lanes, the lowest bit being the driver's leftmost.
type Lanes = u64;

/// The lanes that carry each arrow.
type Layout = [Lanes; 3];

/// The arrows of each entering lane of one arm. `settled` are links that no choice of arrows will change: they tell
/// which repair links the arm will get, which matters only where those could cross its explicit links.
pub(super) fn default_arrows(local: &Ring, outside: &Ring, arm: usize, settled: &[Chord]) -> Vec<(Place, Arrows)> {
    let approach = Approach::new(local, outside, arm);
    let layout = approach.best_layout(settled);
    let arrows = |(index, entry): (usize, &Entry)| {
        let arrows = if entry.pinned { approach.explicit_arrows(entry) } else { arrows_in(layout, index) };
        (entry.place, if arrows.is_empty() { Arrows::STRAIGHT } else { arrows })
    };
    approach.arm.entering.iter().enumerate().map(arrows).collect()
}

/// What is wrong with a layout, worst first. Crossing links outrank all of this, but cost far more to count.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    directions_closed_to_outside_trucks: usize,
    displaced_lane_faults: u32,
    boulevard_faults: u32,
    disproportion: u64,
    straight_share: Reverse<u64>,
    arrow_count: u32,
    /// A far turn waits for oncoming traffic, so it has more use for a lane than a near turn.
    far_share: Reverse<u64>,
}

/// All that the choice needs to know of one arm.
struct Approach<'a> {
    ring: &'a Ring,
    arm: &'a RingArm,
    exits: Exits<'a>,
    /// The lanes whose arrows are to be chosen.
    free: Lanes,
    by_group: [Lanes; 4],
    /// Where the explicit links lead.
    pinned: Layout,
    /// The lanes that, with each arrow, would take outside trucks that way.
    open_to_outside: Layout,
    /// The number of lanes in each direction's valid groups.
    exit_lanes: [u64; 3],
}

impl<'a> Approach<'a> {
    fn new(local: &'a Ring, outside: &Ring, index: usize) -> Self {
        let (arm, outside_arm) = (&local.arms[index], &outside.arms[index]);
        let (exits, outside_exits) = (Exits::new(local, index), Exits::new(outside, index));
        let leads = |explicit: &[Chord], entry: &Entry, arrow| {
            explicit.iter().any(|chord| chord.from == entry.place && local.way_of(chord) == Some(arrow))
        };
        let takes_outside_trucks = |entry: &Entry, arrow| {
            let is_source = outside_arm.unpinned().any(|open| open.place == entry.place);
            leads(&outside_arm.explicit, entry, arrow)
                || (is_source && !outside_exits.targets(arrow, entry.group).is_empty())
        };
        Self {
            ring: local,
            arm,
            free: lanes_where(arm, |entry| !entry.pinned),
            by_group: Group::ALL.map(|group| lanes_where(arm, |entry| entry.group == group)),
            pinned: Arrow::ALL.map(|arrow| lanes_where(arm, |entry| leads(&arm.explicit, entry, arrow))),
            open_to_outside: Arrow::ALL.map(|arrow| lanes_where(arm, |entry| takes_outside_trucks(entry, arrow))),
            exit_lanes: Arrow::ALL.map(|arrow| exit_lanes(arm, &exits, arrow)),
            exits,
        }
    }

    /// The best ranked of the layouts with the fewest crossings. It is empty if no direction has an exit.
    fn best_layout(&self, settled: &[Chord]) -> Layout {
        let mut ranked: Vec<_> = self.layouts().map(|layout| (self.rank(layout), layout)).collect();
        ranked.sort_unstable();
        ranked.dedup();
        let unavoidable = crossings(&self.arm.explicit).count();
        let (mut fewest, mut best) = (usize::MAX, Layout::default());
        for (_, layout) in ranked {
            let crossed = crossings(&self.links(layout, settled)).take(fewest).count();
            if crossed < fewest {
                (fewest, best) = (crossed, layout);
            }
            if fewest == unavoidable {
                break;
            }
        }
        best
    }

    /// Every layout in order of direction that gives each lane an arrow and serves just the directions with exits.
    fn layouts(&self) -> impl Iterator<Item = Layout> {
        let free: Vec<_> = (0..self.arm.entering.len()).filter(|lane| self.free >> lane & 1 == 1).collect();
        let count = free.len();
        let before = move |nth: usize| free.get(nth).map_or(Lanes::MAX, |lane| (1 << lane) - 1);
        let span = move |range: Range<usize>| self.free & before(range.end) & !before(range.start);
        let serves = |layout: &Layout| (0..3).all(|arrow| (layout[arrow] != 0) == (self.exit_lanes[arrow] != 0));
        let layout = move |spans: [Range<usize>; 3]| array::from_fn(|at| span(spans[at].clone()) | self.pinned[at]);
        ordered_spans(count).map(layout).filter(serves)
    }

    fn rank(&self, layout: Layout) -> Rank {
        let [far, straight, near] = layout;
        let [standard, express, inner, outer] = self.by_group;
        let can_turn_far = self.exit_lanes[FAR as usize] != 0;
        let far_only = if self.arm.enters_exclusive { outer | inner } else { outer };
        let only_the_turnaround_turns_far = outer != 0 && far & (standard | express) == 0;
        let displaced = (far_only & (straight | near)).count_ones() + u32::from(only_the_turnaround_turns_far);
        let boulevard = (express & near | standard & far).count_ones();
        let closed = |&arrow: &usize| layout[arrow] & self.open_to_outside[arrow] == 0;
        let shares = shares(layout);
        Rank {
            directions_closed_to_outside_trucks: (0..3).filter(closed).count(),
            displaced_lane_faults: if can_turn_far { displaced } else { 0 },
            boulevard_faults: if express != 0 { boulevard } else { 0 },
            disproportion: disproportion(shares, self.exit_lanes),
            straight_share: Reverse(shares[STRAIGHT as usize]),
            arrow_count: layout.iter().map(|lanes| lanes.count_ones()).sum(),
            far_share: Reverse(shares[FAR as usize]),
        }
    }

    /// The arm's links under a layout. Arms that aren't settled can take repair links away from it, but add none.
    fn links(&self, layout: Layout, settled: &[Chord]) -> Vec<Chord> {
        let index_of = |place| self.arm.entering.partition_point(|entry| entry.place > place);
        let mut chords = arm_links(self.arm, &self.exits, |place| arrows_in(layout, index_of(place)));
        let repairs = repair_links(self.ring, &[&chords, settled].concat());
        let starts_here = |chord: &Chord| self.arm.entering.iter().any(|entry| entry.place == chord.from);
        chords.extend(repairs.into_iter().filter(starts_here));
        chords.extend(&self.arm.explicit);
        chords
    }

    /// Where a lane's explicit links lead. A U-turn shows as the turn that it starts with.
    fn explicit_arrows(&self, entry: &Entry) -> Arrows {
        let arrow = |chord: &Chord| self.ring.way_of(chord).unwrap_or(if chord.to > chord.from { FAR } else { NEAR });
        self.arm.explicit.iter().filter(|chord| chord.from == entry.place).map(arrow).collect()
    }
}

/// The far, straight and near spans of `count` lanes: together they cover all, and two share at most one.
fn ordered_spans(count: usize) -> impl Iterator<Item = [Range<usize>; 3]> {
    (0..=count).flat_map(move |far_end| {
        let last_far = far_end.saturating_sub(1);
        (last_far..=count).flat_map(move |near_start| {
            let straights =
                [far_end..near_start, last_far..near_start, far_end..near_start + 1, last_far..near_start + 1];
            straights.map(|straight| [0..far_end, straight, near_start..count])
        })
    })
}

fn lanes_where(arm: &RingArm, holds: impl Fn(&Entry) -> bool) -> Lanes {
    arm.entering.iter().enumerate().map(|(index, entry)| Lanes::from(holds(entry)) << index).sum()
}

fn arrows_in(layout: Layout, lane: usize) -> Arrows {
    Arrow::ALL.into_iter().filter(|&arrow| layout[arrow as usize] >> lane & 1 == 1).collect()
}

fn exit_lanes(arm: &RingArm, exits: &Exits, arrow: Arrow) -> u64 {
    let mut targets: Vec<_> = arm.entering.iter().flat_map(|entry| exits.targets(arrow, entry.group)).collect();
    targets.sort();
    targets.dedup();
    targets.iter().map(|target| target.len() as u64).sum()
}

/// Each direction's lanes, in sixths so that a lane can be split two or three ways.
fn shares(layout: Layout) -> [u64; 3] {
    array::from_fn(|arrow| {
        let [own, second, third] = [0, 1, 2].map(|step| layout[(arrow + step) % 3]);
        let count = |lanes: Lanes| u64::from((own & lanes).count_ones());
        6 * count(!(second | third)) + 3 * count(second ^ third) + 2 * count(second & third)
    })
}

/// The sum of squared differences between the directions' shares and their fair ones, scaled to whole numbers.
fn disproportion(shares: [u64; 3], exit_lanes: [u64; 3]) -> u64 {
    let (all_shares, all_exits): (u64, u64) = (shares.iter().sum(), exit_lanes.iter().sum());
    shares.iter().zip(exit_lanes).map(|(share, exits)| (share * all_exits).abs_diff(all_shares * exits).pow(2)).sum()
}
