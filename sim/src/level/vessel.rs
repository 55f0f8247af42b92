//! The build of ships, trains and trucks: how long they are, and where containers ride on them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Mode;
use crate::units::Length;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShipClass {
    Barge,
    Coaster,
    Feeder,
    Panamax,
    DeepSea,
}

impl ShipClass {
    /// From short to long.
    pub const ALL: [ShipClass; 5] =
        [ShipClass::Barge, ShipClass::Coaster, ShipClass::Feeder, ShipClass::Panamax, ShipClass::DeepSea];

    pub fn label(self) -> &'static str {
        ["barge", "coaster", "feeder", "panamax", "deep-sea"][self as usize]
    }

    /// Length and beam, in cells.
    fn hull(self) -> (i32, i32) {
        [(22, 4), (30, 6), (60, 9), (96, 11), (112, 14)][self as usize]
    }

    fn deck(self) -> Deck {
        let (bays, rows, tiers) = [(4, 3, 4), (5, 5, 4), (12, 8, 9), (20, 10, 12), (24, 13, 14)][self as usize];
        Deck { bays, rows, tiers }
    }
}

/// A kind of vehicle that carries containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vessel {
    Truck,
    Train { wagons: u32 },
    Ship(ShipClass),
}

/// A vehicle's room for containers. In each row, a bay takes one long stack or two short ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck {
    pub bays: u32,
    pub rows: u32,
    pub(crate) tiers: u32,
}

impl Vessel {
    const LOCOMOTIVE: Length = Length::metres(18);
    const WAGON: Length = Length(13_600);

    pub(crate) fn mode(self) -> Mode {
        match self {
            Vessel::Truck => Mode::Road,
            Vessel::Train { .. } => Mode::Rail,
            Vessel::Ship(_) => Mode::Water,
        }
    }

    /// The length of each car, front first.
    pub(crate) fn cars(self) -> Vec<Length> {
        match self {
            Vessel::Truck => vec![Length::metres(4), Length(12_500)],
            Vessel::Train { wagons } => {
                [Vessel::LOCOMOTIVE].into_iter().chain((0..wagons).map(|_| Vessel::WAGON)).collect()
            }
            Vessel::Ship(class) => vec![Length::cells(class.hull().0)],
        }
    }

    pub fn length(self) -> Length {
        self.cars().into_iter().sum()
    }

    pub(crate) fn beam(self) -> Length {
        Length::cells(if let Vessel::Ship(class) = self { class.hull().1 } else { 1 })
    }

    pub fn deck(self) -> Deck {
        match self {
            Vessel::Truck => Deck { bays: 1, rows: 1, tiers: 1 },
            Vessel::Train { wagons } => Deck { bays: wagons, rows: 1, tiers: 1 },
            Vessel::Ship(class) => class.deck(),
        }
    }

    /// The car that holds a slot, and the cells from that car's middle to the slot's: ahead, and to the right.
    /// A ship's bays are centred on its hull, which leaves the bow and the stern clear.
    pub(crate) fn slot(self, bay: u32, row: u32) -> (usize, f64, f64) {
        let Deck { bays, rows, .. } = self.deck();
        let from_middle = |index: u32, count: u32| f64::from(index) - f64::from(count - 1) / 2.0;
        match self {
            Vessel::Ship(_) => (0, -4.0 * from_middle(bay, bays), from_middle(row, rows)),
            _ => (bay as usize + 1, 0.0, 0.0),
        }
    }
}
