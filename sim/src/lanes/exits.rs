//! Which leaving groups are valid for each arrow of an arm.

use super::Group::{DisplacedInner, DisplacedOuter, Express, Standard};
use super::ring::{FAR, NEAR, Place, Ring, RingArm, STRAIGHT};
use super::{Arrow, Group};

/// Leaving lanes that are shared out and matched as one: a group, or an arm's Express and Standard lanes together.
pub(super) type Target<'a> = &'a [Place];

/// The targets of one arm, each list from the driver's left.
#[derive(Default)]
pub(super) struct Exits<'a> {
    far: Vec<Target<'a>>,
    /// By the group of the entering lane.
    straight: [Vec<Target<'a>>; 4],
    near: Vec<Target<'a>>,
}

impl<'a> Exits<'a> {
    pub fn new(ring: &'a Ring, from: usize) -> Self {
        let towards = |arrow| ring.clockwise_from(from).filter(move |&to| ring.way(from, to) == Some(arrow));
        let next_to_enter = ring.clockwise_from(from).find(|&arm| !ring.arms[arm].entering.is_empty());
        let mut exits = Self::default();
        for to in towards(FAR) {
            exits.far.extend(far_targets(&ring.arms[to], next_to_enter == Some(to)));
        }
        let continuous_flow = ring.arms[from].enters_exclusive && !exits.far.is_empty();
        for to in towards(STRAIGHT) {
            for group in Group::ALL {
                exits.straight[group as usize].extend(straight_targets(&ring.arms[to], group, continuous_flow));
            }
        }
        for to in towards(NEAR) {
            exits.near.extend(near_targets(&ring.arms[to]));
        }
        exits
    }

    pub fn targets(&self, arrow: Arrow, entering: Group) -> &[Target<'a>] {
        match arrow {
            FAR => &self.far,
            STRAIGHT => &self.straight[entering as usize],
            NEAR => &self.near,
        }
    }
}

fn far_targets(arm: &RingArm, is_next_to_enter: bool) -> impl Iterator<Item = Target<'_>> {
    let outer = arm.leaving_in(&[DisplacedOuter]).filter(|_| is_next_to_enter);
    let ordinary = arm.leaving_in(&[Express, Standard]).filter(|_| !arm.leaves_exclusive);
    [outer, arm.leaving_in(&[DisplacedInner]), ordinary].into_iter().flatten()
}

fn near_targets(arm: &RingArm) -> impl Iterator<Item = Target<'_>> {
    let inner = arm.leaving_in(&[DisplacedInner]).filter(|_| !arm.leaves_exclusive);
    [inner, arm.leaving_in(&[Express, Standard])].into_iter().flatten()
}

fn straight_targets(arm: &RingArm, entering: Group, continuous_flow: bool) -> impl Iterator<Item = Target<'_>> {
    let has = |group| arm.leaving_in(&[group]).is_some();
    let entering = if entering == DisplacedOuter && !has(DisplacedOuter) { DisplacedInner } else { entering };
    let valid: &[Group] = match entering {
        _ if continuous_flow && arm.leaves_exclusive => &[DisplacedInner],
        same if has(same) => &Group::ALL[same as usize..=same as usize],
        Express => &[DisplacedInner, Standard],
        DisplacedInner if has(Express) => &[Express],
        _ => &[Standard],
    };
    valid.iter().filter_map(|&group| arm.leaving_in(&[group]))
}
