//! A junction as the lane rules take it: its arms, the user's settings, and the names of its arms and lanes.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Arrows, CrossSection, Direction, Group, Hand, Lane};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Junction {
    /// Sides come in any order. The arms of one side come from left to right, looking at the junction.
    pub arms: Vec<Arm>,
    /// Links made by the user, each from an entering lane to a leaving one.
    pub explicit: Vec<(LaneRef, LaneRef)>,
    pub hand: Hand,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arm {
    pub side: Side,
    /// Looking at the junction, so forward lanes enter it and backward lanes leave it.
    pub section: CrossSection,
    /// The user's arrows for the entering lanes, from left to right.
    pub arrows: Option<Vec<Arrows>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    South,
    West,
    North,
    East,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LaneRef {
    /// An index into [`Junction::arms`].
    pub arm: usize,
    /// An index into that arm's [`CrossSection::strips`].
    pub cell: usize,
}

/// A name or setting that doesn't fit its junction.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JunctionError {
    #[error("there is no arm {name:?}; the arms are {known}")]
    UnknownArm { name: String, known: String },
    #[error("{0:?} names no lane: write an arm, a dot and a number, as in south.3")]
    MalformedLane(String),
    #[error("there is no lane {name}; the lanes of that arm count from 1 to {lanes}")]
    UnknownLane { name: String, lanes: usize },
    #[error("{arm} needs one set of arrows for each entering lane: {entering}, not {given}")]
    ArrowCount { arm: String, entering: usize, given: usize },
    #[error("a link cannot start at {0}, which does not enter the junction")]
    NotEntering(String),
    #[error("a link cannot end at {0}, which does not leave the junction")]
    NotLeaving(String),
}

impl Side {
    /// Clockwise, seen from above.
    pub const ALL: [Side; 4] = [Side::South, Side::West, Side::North, Side::East];

    /// The side that lies this many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["south", "west", "north", "east"][*self as usize])
    }
}

impl Arm {
    /// An arm with default arrows.
    pub fn new(side: Side, section: CrossSection) -> Self {
        Self { side, section, arrows: None }
    }

    /// The cells of the entering lanes, from left to right.
    pub fn entering(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.section.cells_running(Direction::Forward)
    }
}

impl Junction {
    /// The lane at a place, if there is one.
    pub(crate) fn lane(&self, at: LaneRef) -> Option<Lane> {
        self.arms.get(at.arm)?.section.lane(at.cell)
    }

    pub fn group(&self, at: LaneRef) -> Option<Group> {
        *self.arms.get(at.arm)?.section.groups(self.hand).get(at.cell)?
    }

    /// Every lane, arm by arm and from left to right.
    pub fn lanes(&self) -> impl Iterator<Item = (LaneRef, Lane)> + '_ {
        let arms = self.arms.iter().enumerate();
        arms.flat_map(|(arm, road)| road.section.lanes().map(move |(cell, lane)| (LaneRef { arm, cell }, lane)))
    }

    /// `south` for the first arm of that side, then `south2`.
    pub fn arm_name(&self, arm: usize) -> String {
        let Some(&Arm { side, .. }) = self.arms.get(arm) else { return "?".to_owned() };
        match self.arms[..arm].iter().filter(|earlier| earlier.side == side).count() {
            0 => side.to_string(),
            earlier => format!("{side}{}", earlier + 1),
        }
    }

    /// Like `south2.3`.
    pub fn lane_name(&self, at: LaneRef) -> String {
        let number = self.arms.get(at.arm).and_then(|arm| arm.section.lane_number(at.cell));
        format!("{}.{}", self.arm_name(at.arm), number.map_or("?".to_owned(), |number| number.to_string()))
    }

    pub fn find_arm(&self, name: &str) -> Result<usize, JunctionError> {
        let names = (0..self.arms.len()).map(|arm| self.arm_name(arm));
        let found = names.clone().position(|known| known.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| JunctionError::UnknownArm {
            name: name.to_owned(),
            known: names.collect::<Vec<_>>().join(", "),
        })
    }

    pub fn find_lane(&self, name: &str) -> Result<LaneRef, JunctionError> {
        let malformed = || JunctionError::MalformedLane(name.to_owned());
        let (arm, number) = name.trim().split_once('.').ok_or_else(malformed)?;
        let number = number.parse().map_err(|_| malformed())?;
        let arm = self.find_arm(arm)?;
        let section = &self.arms[arm].section;
        let unknown = || JunctionError::UnknownLane { name: name.to_owned(), lanes: section.lanes().count() };
        Ok(LaneRef { arm, cell: section.cell_of_lane(number).ok_or_else(unknown)? })
    }

    /// Finds the first setting that doesn't fit the arms. Routing passes over such settings.
    pub fn validate(&self) -> Result<(), JunctionError> {
        (0..self.arms.len()).try_for_each(|arm| self.validate_arrows(arm))?;
        self.explicit.iter().try_for_each(|&(from, to)| self.validate_link(from, to))
    }

    pub(super) fn validate_arrows(&self, arm: usize) -> Result<(), JunctionError> {
        let entering = self.arms[arm].entering().count();
        match &self.arms[arm].arrows {
            Some(arrows) if arrows.len() != entering => {
                Err(JunctionError::ArrowCount { arm: self.arm_name(arm), entering, given: arrows.len() })
            }
            _ => Ok(()),
        }
    }

    /// Whether an explicit link may join these lanes.
    pub fn validate_link(&self, from: LaneRef, to: LaneRef) -> Result<(), JunctionError> {
        let direction = |at| self.lane(at).map(|lane| lane.direction);
        if direction(from) != Some(Direction::Forward) {
            return Err(JunctionError::NotEntering(self.lane_name(from)));
        }
        if direction(to) != Some(Direction::Backward) {
            return Err(JunctionError::NotLeaving(self.lane_name(to)));
        }
        Ok(())
    }
}
