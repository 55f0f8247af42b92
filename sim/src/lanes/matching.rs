//! Shares an arm's lanes out among their targets, and matches them lane to lane.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use super::exits::{Exits, Target};
use super::ring::{Chord, FAR, Place, RingArm};
use super::{Arrow, Arrows, LinkKind};

/// The primary and secondary links that start on one arm.
pub(super) fn arm_links(arm: &RingArm, exits: &Exits, arrows: impl Fn(Place) -> Arrows) -> Vec<Chord> {
    let mut chords = Vec::new();
    for arrow in Arrow::ALL {
        let mut routing_groups: BTreeMap<&[Target], Vec<Place>> = BTreeMap::new();
        for entry in arm.unpinned().filter(|entry| arrows(entry.place).contains(arrow)) {
            routing_groups.entry(exits.targets(arrow, entry.group)).or_default().push(entry.place);
        }
        let mut senders: BTreeMap<Target, Vec<Place>> = BTreeMap::new();
        for (targets, lanes) in routing_groups {
            let widths: Vec<_> = targets.iter().map(|target| target.len()).collect();
            for (served, lane) in share_out(lanes.len(), &widths).into_iter().zip(lanes) {
                for target in &targets[served] {
                    senders.entry(target).or_default().push(lane);
                }
            }
        }
        for (target, mut lanes) in senders {
            lanes.sort_by(|a, b| b.cmp(a));
            match_lanes(&lanes, target, arrow, &mut chords);
        }
    }
    chords
}

/// For each lane from the left, the targets that it serves.
fn share_out(lanes: usize, widths: &[usize]) -> Vec<Range<usize>> {
    if lanes < widths.len() {
        return even_runs(lanes, widths);
    }
    let total: usize = widths.iter().sum();
    let mut counts = vec![1; widths.len()];
    for _ in widths.len()..lanes {
        let shortfall = |&target: &usize| (lanes * widths[target]) as i64 - (counts[target] * total) as i64;
        // Of equal keys `max_by_key` takes the last, which is the rightmost.
        if let Some(neediest) = (0..widths.len()).max_by_key(shortfall) {
            counts[neediest] += 1;
        }
    }
    counts.into_iter().enumerate().flat_map(|(target, count)| iter::repeat_n(target..target + 1, count)).collect()
}

/// Cuts the targets into runs with the least sum of squared widths, taking the leftmost cuts on a tie.
fn even_runs(runs: usize, widths: &[usize]) -> Vec<Range<usize>> {
    let count = widths.len();
    let cost = |run: Range<usize>| widths[run].iter().sum::<usize>().pow(2);
    // `best[cuts][start]` is the least cost of the targets from `start` on, and where their first run then ends.
    let mut best: Vec<Vec<_>> = vec![(0..count).map(|start| (cost(start..count), count)).collect()];
    for cuts in 1..runs {
        let rest = &best[cuts - 1];
        let cheapest = |start| (start + 1..rest.len()).map(|end| (cost(start..end) + rest[end].0, end)).min();
        best.push((0..count).map_while(cheapest).collect());
    }
    let mut start = 0;
    let next_run = |row: &Vec<(usize, usize)>| {
        let run = start..row[start].1;
        start = run.end;
        run
    };
    best.iter().rev().map(next_run).collect()
}

/// Links lanes to a target without crossing. Both come from the driver's left.
fn match_lanes(lanes: &[Place], target: Target, arrow: Arrow, chords: &mut Vec<Chord>) {
    let (sent, width) = (lanes.len(), target.len());
    if sent > width {
        let merge = |(index, &from)| Chord { from, to: target[index * width / sent], kind: LinkKind::Primary };
        chords.extend(lanes.iter().enumerate().map(merge));
        return;
    }
    let nth = |places: &[Place], step: usize| if arrow == FAR { places[step] } else { places[places.len() - 1 - step] };
    chords.extend((0..width).map(|step| Chord {
        from: nth(lanes, step.min(sent - 1)),
        to: nth(target, step),
        kind: if step < sent { LinkKind::Primary } else { LinkKind::Secondary },
    }));
}
