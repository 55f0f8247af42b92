//! Every colour of the map, by day and by night.

use std::collections::BTreeSet;

use quayside_sim::lanes::Group;
use quayside_sim::level::{Level, Name};

/// Red, green, blue and opacity, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const BLACK: Colour = hex(0x000000);
    pub const WHITE: Colour = hex(0xffffff);

    /// With its opacity multiplied by `share`.
    pub const fn faded(self, share: f64) -> Colour {
        let [red, green, blue, opacity] = self.0;
        Colour([red, green, blue, (opacity as f64 * share + 0.5) as u8])
    }

    /// Moved `share` of the way to another colour. The opacity stays.
    pub fn mixed(self, other: Colour, share: f64) -> Colour {
        let mix = |channel: usize| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        };
        Colour([mix(0), mix(1), mix(2), self.0[3]])
    }

    pub fn darker(self, share: f64) -> Colour {
        self.mixed(Colour::BLACK, share)
    }

    pub fn lighter(self, share: f64) -> Colour {
        self.mixed(Colour::WHITE, share)
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == u8::MAX
    }
}

const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour([red, green, blue, u8::MAX])
}

/// The colours of one look.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Theme {
    /// Selections and routes.
    pub accent: Colour,
    pub good: Colour,
    pub caution: Colour,
    pub bad: Colour,
    /// Text, and what it stands on.
    pub ink: Colour,
    pub paper: Colour,

    pub land: Colour,
    pub tree: Colour,
    pub water: Colour,
    pub deep_water: Colour,
    pub shallows: Colour,
    pub foam: Colour,
    pub shore: Colour,
    pub pavement: Colour,
    pub concrete: Colour,
    pub asphalt: Colour,
    /// A road too far away for its kerbs to show.
    pub distant_road: Colour,
    pub kerb: Colour,
    pub median: Colour,
    pub reserved_lane: Colour,
    pub white_paint: Colour,
    pub yellow_paint: Colour,
    pub red_paint: Colour,
    pub green_paint: Colour,
    pub ballast: Colour,
    pub sleeper: Colour,
    pub rail: Colour,
    pub depot_roof: Colour,
    pub portal_roof: Colour,
    pub glass: Colour,
    pub chassis: Colour,
    pub local_truck: Colour,
    pub outside_truck: Colour,
    pub trailer: Colour,
    pub locomotive: Colour,
    pub wagon: Colour,
    pub hull: Colour,
    pub deck: Colour,
    pub hatch: Colour,
    pub quay_crane: Colour,
    pub yard_crane: Colour,
    pub halted_crane: Colour,
    pub trolley: Colour,
    pub spreader: Colour,
    pub shadow: Colour,
    pub grid: Colour,
    /// The overlays of paths, of crane reach and reservations, and of container flow.
    pub path: Colour,
    pub reach: Colour,
    pub flow: Colour,
}

static LIGHT: Theme = Theme {
    accent: hex(0x1a6dff),
    good: hex(0x00a878),
    caution: hex(0xf0a000),
    bad: hex(0xe02d3c),
    ink: hex(0x1d2530),
    paper: hex(0xfcfcfa),
    land: hex(0xb9cb9c),
    tree: hex(0x739c60),
    water: hex(0x35799b),
    deep_water: hex(0x2f7094),
    shallows: hex(0x6fc0c8),
    foam: hex(0xe9f6f8),
    shore: hex(0xa9a595),
    pavement: hex(0xd8d5cc),
    concrete: hex(0xbdbbb4),
    asphalt: hex(0x585d66),
    distant_road: hex(0x62676f),
    kerb: hex(0xe6e3da),
    median: hex(0x93b378),
    reserved_lane: hex(0x8f5a52),
    white_paint: hex(0xf6f5f0),
    yellow_paint: hex(0xf5c842),
    red_paint: hex(0xd9402f),
    green_paint: hex(0x3fd08a),
    ballast: hex(0xa59c8e),
    sleeper: hex(0x74624f),
    rail: hex(0x383b42),
    depot_roof: hex(0x7f9bb3),
    portal_roof: hex(0x3f6f73),
    glass: hex(0x24384a),
    chassis: hex(0x2a2d33),
    local_truck: hex(0xffc933),
    outside_truck: hex(0xf7f7f5),
    trailer: hex(0xaab1ba),
    locomotive: hex(0xc8362b),
    wagon: hex(0x5e4038),
    hull: hex(0x1b2a3f),
    deck: hex(0x8c4a3c),
    hatch: hex(0x6f7b80),
    quay_crane: hex(0xdc3c2c),
    yard_crane: hex(0xf8f6ef),
    halted_crane: hex(0x8b9097),
    trolley: hex(0x33507a),
    spreader: hex(0x23272e),
    shadow: hex(0x101828).faded(0.3),
    grid: hex(0x14202c).faded(0.1),
    path: hex(0x45f0ff),
    reach: hex(0x8a4fe0),
    flow: hex(0xd81b7a),
};

static DARK: Theme = Theme {
    accent: hex(0x5cb0ff),
    good: hex(0x2fd6a3),
    caution: hex(0xffb829),
    bad: hex(0xff5563),
    ink: hex(0xe9edf2),
    paper: hex(0x14181e),
    land: hex(0x202e28),
    tree: hex(0x2f4b39),
    water: hex(0x153d5c),
    deep_water: hex(0x113553),
    shallows: hex(0x226078),
    foam: hex(0x8fb9cf),
    shore: hex(0x565b5f),
    pavement: hex(0x4d535c),
    concrete: hex(0x5e656f),
    asphalt: hex(0x32363e),
    distant_road: hex(0x6d747e),
    kerb: hex(0x747a83),
    median: hex(0x3a5643),
    reserved_lane: hex(0x553431),
    white_paint: hex(0xd3d7dc),
    yellow_paint: hex(0xd9b040),
    red_paint: hex(0xe25040),
    green_paint: hex(0x3fd08a),
    ballast: hex(0x524d47),
    sleeper: hex(0x2f2924),
    rail: hex(0xaab1bb),
    depot_roof: hex(0x526b84),
    portal_roof: hex(0x35666b),
    glass: hex(0x17232f),
    chassis: hex(0x14161a),
    local_truck: hex(0xffc933),
    outside_truck: hex(0xe6e9ed),
    trailer: hex(0x98a0ab),
    locomotive: hex(0xd4463a),
    wagon: hex(0x3f2a25),
    hull: hex(0x6b7f99),
    deck: hex(0x5f3730),
    hatch: hex(0x465158),
    quay_crane: hex(0xe5503f),
    yard_crane: hex(0xdfe2e6),
    halted_crane: hex(0x7a8089),
    trolley: hex(0x4a72ab),
    spreader: hex(0x15181d),
    shadow: hex(0x000308).faded(0.42),
    grid: hex(0xdfeaff).faded(0.07),
    path: hex(0x45f0ff),
    reach: hex(0xb48cff),
    flow: hex(0xf0449a),
};

/// All stay apart without red or green vision. The first eight follow Okabe and Ito's, with their lightness spread
/// further and a pale grey for their black.
const SERIES: [Colour; 19] = [
    hex(0xf0a81c),
    hex(0x1470b8),
    hex(0xc8481c),
    hex(0x62bdf0),
    hex(0x0a8a64),
    hex(0xf7ec5a),
    hex(0xd985b0),
    hex(0xeceae4),
    hex(0x22306e),
    hex(0x89be54),
    hex(0xe0ab80),
    hex(0x74201e),
    hex(0x8579eb),
    hex(0x6fdcc4),
    hex(0x0e4d4c),
    hex(0xf2e8a0),
    hex(0x768c35),
    hex(0x5e2eb8),
    hex(0x6c4a70),
];

impl Theme {
    pub fn of(dark: bool) -> &'static Theme {
        if dark { &DARK } else { &LIGHT }
    }

    /// The colour of the `index`th of several things. When they run out they come again, greyer.
    pub fn series(&self, index: usize) -> Colour {
        series(index)
    }

    pub fn lane_group(&self, group: Group) -> Colour {
        match group {
            Group::Standard => SERIES[3],
            Group::Express => SERIES[0],
            Group::DisplacedInner => SERIES[6],
            Group::DisplacedOuter => SERIES[5],
        }
    }

    /// From good at 0, through caution, to bad at 1.
    pub fn heat(&self, share: f64) -> Colour {
        let share = share.clamp(0.0, 1.0) * 2.0;
        if share < 1.0 { self.good.mixed(self.caution, share) } else { self.caution.mixed(self.bad, share - 1.0) }
    }
}

fn series(index: usize) -> Colour {
    let colour = SERIES[index % SERIES.len()];
    if (index / SERIES.len()).is_multiple_of(2) { colour } else { colour.mixed(hex(0x606060), 0.4) }
}

/// The colour of each of a level's destinations, given out in the order of their names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Destinations(Vec<Name>);

impl Destinations {
    /// For a destination that the timetable doesn't name.
    const UNSERVED: Colour = hex(0x8a8a8a);

    pub fn of(level: &Level) -> Destinations {
        let names: BTreeSet<&Name> = level.timetable.values().flat_map(|service| service.destinations()).collect();
        Destinations(names.into_iter().cloned().collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Name> {
        self.0.iter()
    }

    pub fn colour(&self, destination: &str) -> Colour {
        self.0.binary_search_by(|name| (**name).cmp(destination)).map_or(Destinations::UNSERVED, series)
    }
}
