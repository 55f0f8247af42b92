//! The arrows painted on a lane that enters a junction.

use std::fmt;
use std::str::FromStr;

/// A set of arrows, written like `LS`. The empty set, which closes a lane, is written `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arrows(u8);

stored_as_text!(Arrows, "The arrows of one lane: any of L (left), S (straight) and R (right), or - for none.");

/// A way through a junction as the driver sees it, whichever side traffic keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Arrow {
    Left,
    Straight,
    Right,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArrowsError {
    #[error("{0:?} is no arrow: use L, S and R, or - for none")]
    UnknownSign(char),
    #[error("a lane's arrows are missing: use L, S and R, or - for none")]
    Missing,
}

impl Arrow {
    pub const ALL: [Arrow; 3] = [Arrow::Left, Arrow::Straight, Arrow::Right];

    pub(crate) fn sign(self) -> char {
        match self {
            Arrow::Left => 'L',
            Arrow::Straight => 'S',
            Arrow::Right => 'R',
        }
    }

    pub fn mirrored(self) -> Self {
        match self {
            Arrow::Left => Arrow::Right,
            Arrow::Straight => Arrow::Straight,
            Arrow::Right => Arrow::Left,
        }
    }
}

impl Arrows {
    pub const NONE: Self = Self(0);
    pub const STRAIGHT: Self = Self::only(Arrow::Straight);

    pub(crate) const fn only(arrow: Arrow) -> Self {
        Self(1 << arrow as u8)
    }

    pub fn contains(self, arrow: Arrow) -> bool {
        self.0 & Self::only(arrow).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The arrows from left to right.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Arrow> + Clone {
        Arrow::ALL.into_iter().filter(move |&arrow| self.contains(arrow))
    }

    pub(crate) fn with(self, arrow: Arrow) -> Self {
        Self(self.0 | Self::only(arrow).0)
    }

    pub fn toggled(self, arrow: Arrow) -> Self {
        Self(self.0 ^ Self::only(arrow).0)
    }

    pub fn mirrored(self) -> Self {
        self.iter().map(Arrow::mirrored).collect()
    }
}

impl FromIterator<Arrow> for Arrows {
    fn from_iter<I: IntoIterator<Item = Arrow>>(arrows: I) -> Self {
        arrows.into_iter().fold(Self::NONE, Self::with)
    }
}

impl FromStr for Arrows {
    type Err = ArrowsError;

    fn from_str(text: &str) -> Result<Self, ArrowsError> {
        let arrow = |sign: char| {
            let found = Arrow::ALL.into_iter().find(|arrow| arrow.sign().eq_ignore_ascii_case(&sign));
            found.ok_or(ArrowsError::UnknownSign(sign))
        };
        match text.trim() {
            "" => Err(ArrowsError::Missing),
            "-" => Ok(Self::NONE),
            signs => signs.chars().filter(|sign| !sign.is_whitespace()).map(arrow).collect(),
        }
    }
}

impl fmt::Display for Arrows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let signs: String = self.iter().map(Arrow::sign).collect();
        f.pad(if self.is_empty() { "-" } else { &signs })
    }
}
