//! A road's cross-section, and its text form.

use std::fmt::{self, Write};
use std::str::FromStr;
use std::sync::Arc;

const HIGHWAY: &str = "highway:";

/// The lanes and medians of a road, one cell each, from left to right looking forward. Written like `B[FFBB]|FF`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CrossSection {
    strips: Arc<[Strip]>,
    highway: bool,
}

stored_as_text!(
    CrossSection,
    "A road from left to right, looking forward, a sign a cell: F and B are lanes running forward and backward, \
     f and b are the same reserved for local trucks, and | is a median. Through-only lanes stand in [ ], and a \
     highway starts with 'highway:'."
);

/// One cell of a cross-section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Strip {
    Median,
    Lane(Lane),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lane {
    pub direction: Direction,
    /// Closed to outside trucks.
    pub reserved: bool,
    /// Gives no access to what stands beside the road.
    pub through_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Forward,
    Backward,
}

/// Why something is no cross-section. Positions count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SectionError {
    #[error(
        "unexpected {sign:?} at position {position}: a cross-section is made of F, B, f, b, | and [ ], \
         after an optional \"highway:\""
    )]
    UnknownSign { sign: char, position: usize },
    #[error("the [ at position {0} is inside another [ ]")]
    NestedBracket(usize),
    #[error("the [ at position {0} is never closed")]
    UnclosedBracket(usize),
    #[error("the ] at position {0} has no [ before it")]
    UnopenedBracket(usize),
    #[error("a cross-section needs at least one lane (F, B, f or b)")]
    NoLane,
    #[error("a cross-section is at most {max} cells wide, and this one has {0}", max = CrossSection::MAX_WIDTH)]
    TooWide(usize),
}

impl CrossSection {
    pub(crate) const MAX_WIDTH: usize = 32;

    pub fn new(strips: impl IntoIterator<Item = Strip>, highway: bool) -> Result<Self, SectionError> {
        let strips: Arc<[Strip]> = strips.into_iter().collect();
        if strips.len() > Self::MAX_WIDTH {
            return Err(SectionError::TooWide(strips.len()));
        }
        if strips.iter().all(|strip| *strip == Strip::Median) {
            return Err(SectionError::NoLane);
        }
        Ok(Self { strips, highway })
    }

    /// `BF`
    pub fn two_way() -> Self {
        Self::plain(&[Direction::Backward, Direction::Forward])
    }

    /// `F`
    pub fn one_way() -> Self {
        Self::plain(&[Direction::Forward])
    }

    fn plain(directions: &[Direction]) -> Self {
        let lane = |&direction| Strip::Lane(Lane { direction, reserved: false, through_only: false });
        Self { strips: directions.iter().map(lane).collect(), highway: false }
    }

    /// The width in cells.
    pub fn width(&self) -> i32 {
        self.strips.len() as i32
    }

    pub fn strips(&self) -> &[Strip] {
        &self.strips
    }

    pub fn is_highway(&self) -> bool {
        self.highway
    }

    /// The lane in a cell: none in a median, or beyond the road.
    pub fn lane(&self, cell: usize) -> Option<Lane> {
        self.strips.get(cell)?.lane()
    }

    /// Each lane with its cell, from left to right.
    pub fn lanes(&self) -> impl DoubleEndedIterator<Item = (usize, Lane)> + '_ {
        self.strips.iter().enumerate().filter_map(|(cell, strip)| Some((cell, strip.lane()?)))
    }

    /// The cells of the lanes that run one way, from left to right.
    pub fn cells_running(&self, direction: Direction) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.lanes().filter(move |(_, lane)| lane.direction == direction).map(|(cell, _)| cell)
    }

    /// The number of the lane in a cell. Lanes count from 1 on the left, without medians.
    pub(crate) fn lane_number(&self, cell: usize) -> Option<usize> {
        self.lanes().position(|(at, _)| at == cell).map(|index| index + 1)
    }

    pub(crate) fn cell_of_lane(&self, number: usize) -> Option<usize> {
        self.lanes().nth(number.checked_sub(1)?).map(|(cell, _)| cell)
    }

    /// The same road, seen from its other end.
    pub fn reversed(&self) -> Self {
        let turned = |strip: &Strip| match *strip {
            Strip::Median => Strip::Median,
            Strip::Lane(lane) => Strip::Lane(Lane { direction: lane.direction.opposite(), ..lane }),
        };
        Self { strips: self.strips.iter().rev().map(turned).collect(), highway: self.highway }
    }

    /// Left and right swapped, with every lane keeping its direction.
    pub fn mirrored(&self) -> Self {
        Self { strips: self.strips.iter().rev().copied().collect(), highway: self.highway }
    }
}

impl Strip {
    pub fn lane(self) -> Option<Lane> {
        match self {
            Strip::Median => None,
            Strip::Lane(lane) => Some(lane),
        }
    }
}

impl Lane {
    fn from_sign(sign: char, through_only: bool) -> Option<Self> {
        let direction = match sign {
            'F' | 'f' => Direction::Forward,
            'B' | 'b' => Direction::Backward,
            _ => return None,
        };
        Some(Self { direction, reserved: sign.is_lowercase(), through_only })
    }

    /// The lane's letter in a cross-section.
    pub(crate) fn sign(self) -> char {
        match (self.direction, self.reserved) {
            (Direction::Forward, false) => 'F',
            (Direction::Forward, true) => 'f',
            (Direction::Backward, false) => 'B',
            (Direction::Backward, true) => 'b',
        }
    }
}

impl Direction {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Direction::Forward => Direction::Backward,
            Direction::Backward => Direction::Forward,
        }
    }
}

impl FromStr for CrossSection {
    type Err = SectionError;

    fn from_str(text: &str) -> Result<Self, SectionError> {
        let signs = text.chars().zip(1..).filter(|(sign, _)| !sign.is_whitespace());
        let highway = signs.clone().map(|(sign, _)| sign).take(HIGHWAY.len()).eq(HIGHWAY.chars());
        let mut strips = Vec::new();
        let mut open = None;
        for (sign, position) in signs.skip(if highway { HIGHWAY.len() } else { 0 }) {
            match (sign, open) {
                ('[', None) => open = Some(position),
                ('[', Some(_)) => return Err(SectionError::NestedBracket(position)),
                (']', Some(_)) => open = None,
                (']', None) => return Err(SectionError::UnopenedBracket(position)),
                ('|', _) => strips.push(Strip::Median),
                _ => {
                    let lane = Lane::from_sign(sign, open.is_some());
                    strips.push(Strip::Lane(lane.ok_or(SectionError::UnknownSign { sign, position })?));
                }
            }
        }
        match open {
            Some(position) => Err(SectionError::UnclosedBracket(position)),
            None => Self::new(strips, highway),
        }
    }
}

impl fmt::Display for CrossSection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.highway {
            f.write_str(HIGHWAY)?;
        }
        let mut open = false;
        for (cell, strip) in self.strips.iter().enumerate() {
            let Strip::Lane(lane) = strip else {
                f.write_char('|')?;
                continue;
            };
            if lane.through_only && !open {
                f.write_char('[')?;
            }
            f.write_char(lane.sign())?;
            let next = self.strips[cell + 1..].iter().find_map(|strip| strip.lane());
            open = lane.through_only && next.is_some_and(|next| next.through_only);
            if lane.through_only && !open {
                f.write_char(']')?;
            }
        }
        Ok(())
    }
}
