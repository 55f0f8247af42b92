//! Which lane group each lane of a cross-section belongs to.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CrossSection, Direction};

/// The side of the road that traffic keeps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hand {
    #[default]
    Right,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Group {
    /// The lanes at the kerb.
    Standard,
    /// Lanes that a median parts from the Standard ones.
    Express,
    /// Lanes with oncoming traffic on both sides.
    DisplacedInner,
    /// Lanes at the far edge of the road, beyond the oncoming traffic.
    DisplacedOuter,
}

impl Group {
    pub const ALL: [Group; 4] = [Group::Standard, Group::Express, Group::DisplacedInner, Group::DisplacedOuter];
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl CrossSection {
    /// The group of each cell; a median has none.
    pub fn groups(&self, hand: Hand) -> Vec<Option<Group>> {
        let mut groups = vec![None; self.strips().len()];
        for direction in [Direction::Forward, Direction::Backward] {
            let mut lanes: Vec<_> = self.lanes().map(|(cell, lane)| (cell, lane.direction)).collect();
            if (direction == Direction::Forward) == (hand == Hand::Right) {
                lanes.reverse();
            }
            assign_from_kerb(&lanes, direction, &mut groups);
        }
        groups
    }
}

/// Groups the lanes of one direction, given all lanes in order from that direction's kerb.
fn assign_from_kerb(lanes: &[(usize, Direction)], direction: Direction, groups: &mut [Option<Group>]) {
    let own_runs = lanes.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 == direction);
    for (run_index, run) in own_runs.enumerate() {
        for (lanes_before, &(cell, _)) in run.iter().enumerate() {
            let past_median = cell.abs_diff(run[0].0) > lanes_before;
            groups[cell] = Some(match run_index {
                0 if past_median => Group::Express,
                0 => Group::Standard,
                _ if run.last() == lanes.last() => Group::DisplacedOuter,
                _ => Group::DisplacedInner,
            });
        }
    }
}
