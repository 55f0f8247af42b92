//! The lane arithmetic of highway forks and merges.

use super::ring::{Chord, Ring};
use super::{Junction, LinkKind};

/// Whether all arms are one-way highways, of which exactly one enters or exactly one leaves.
pub(super) fn is_highway_junction(junction: &Junction) -> bool {
    let one_way_highways = junction.arms.iter().all(|arm| {
        let entering = arm.entering().count();
        arm.section.is_highway() && (entering == 0 || entering == arm.section.lanes().count())
    });
    let entering = junction.arms.iter().filter(|arm| arm.entering().next().is_some()).count();
    one_way_highways && (entering == 1 || entering + 1 == junction.arms.len())
}

pub(super) fn highway_links(ring: &Ring) -> Vec<Chord> {
    let arms = 0..ring.arms.len();
    let entering_arm = arms.clone().find(|&arm| !ring.arms[arm].entering.is_empty());
    let leaving_arm = arms.clone().find(|&arm| !ring.arms[arm].leaving.is_empty());
    let Some((entering_arm, leaving_arm)) = entering_arm.zip(leaving_arm) else { return Vec::new() };
    // One of the two is the only arm of its kind, and the arms of the other kind line up as seen from it.
    let entering: Vec<_> = ring.clockwise_from(leaving_arm).rev().flat_map(|arm| &ring.arms[arm].entering).collect();
    let leaving: Vec<_> = ring.clockwise_from(entering_arm).flat_map(|arm| &ring.arms[arm].leaving).collect();
    (0..entering.len().max(leaving.len()))
        .map(|index| (entering[index.min(entering.len() - 1)], *leaving[index.min(leaving.len() - 1)]))
        .filter(|(entry, _)| !entry.pinned)
        .map(|(entry, to)| Chord { from: entry.place, to, kind: LinkKind::Primary })
        .collect()
}
