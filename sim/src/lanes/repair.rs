//! Opens the leaving groups that no link reaches.

use super::ring::{Chord, Place, Ring, STRAIGHT};
use super::{Group, LinkKind};

pub(super) fn repair_links(ring: &Ring, chords: &[Chord]) -> Vec<Chord> {
    let reached = ring.places_linked_by(chords);
    let groups = ring.arms.iter().flat_map(|arm| Group::ALL.into_iter().filter_map(|group| arm.leaving_in(&[group])));
    let mut repairs = Vec::new();
    for group in groups.filter(|group| group.iter().all(|&place| !reached[place])) {
        if let Some(from) = source(ring, chords, group) {
            repairs.extend(group.iter().map(|&to| Chord { from, to, kind: LinkKind::Repair }));
        }
    }
    repairs
}

/// The start of the straight link that runs closest to the group.
fn source(ring: &Ring, chords: &[Chord], group: &[Place]) -> Option<Place> {
    let straight = chords.iter().filter(|chord| {
        chord.kind != LinkKind::Explicit
            && ring.arm_at(chord.to) == ring.arm_at(group[0])
            && ring.way_of(chord) == Some(STRAIGHT)
    });
    let distance = |end: Place| group.iter().map(|place| place.abs_diff(end)).min();
    let nearest = straight.clone().map(|chord| chord.to).min_by_key(|&end| (distance(end), end))?;
    let starts = straight.filter(|chord| chord.to == nearest).map(|chord| chord.from);
    let group_is_on_the_left = group[0] < nearest;
    if group_is_on_the_left { starts.max() } else { starts.min() }
}
