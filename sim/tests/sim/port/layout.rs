//! Short ways to write ports: three streets joined by avenues, between the sea in the north and a railway in the south.

use quayside_sim::edit::Line;
use quayside_sim::geom::{Cell, Frame, Heading, Turn};
use quayside_sim::lanes::CrossSection;
use quayside_sim::templates::Builder;

use super::*;

/// A side of a street, by the street's row. Depths count outwards from the bays of its loading areas.
#[derive(Clone, Copy)]
pub struct Kerb(i32, Turn);

pub const QUAY: Kerb = Kerb(14, Turn::Left);
pub const YARD_NORTH: Kerb = Kerb(34, Turn::Left);
pub const YARD_SOUTH: Kerb = Kerb(34, Turn::Right);
pub const RAIL: Kerb = Kerb(54, Turn::Right);

/// The depth of the cranes that work ships and trains.
pub const OUTER: i32 = 12;
/// From one avenue to the next.
pub const PITCH: i32 = 90;

impl Kerb {
    fn row(self, depth: i32) -> i32 {
        if self.1 == Turn::Left { self.0 - 1 - depth } else { self.0 + 2 + depth }
    }
}

pub fn east(x: i32, y: i32) -> Frame {
    Frame::new(Cell::new(x, y), Heading::East)
}

pub fn south(x: i32, y: i32) -> Frame {
    Frame::new(Cell::new(x, y), Heading::South)
}

pub fn street() -> Line {
    Line::road(CrossSection::two_way(), Road::YARD_SPEED)
}

pub fn portal(mode: Mode) -> Kind {
    Kind::Portal(Portal { mode, lanes: CrossSection::two_way() })
}

pub fn loading_area(length: i32, side: Turn) -> Kind {
    Kind::LoadingArea(LoadingArea { length, lanes: CrossSection::two_way(), side, speed: Road::YARD_SPEED })
}

#[derive(Default)]
pub struct Layout(pub Builder);

impl Layout {
    /// With a depot and a gate.
    pub fn streets(columns: i32) -> Layout {
        let (mut layout, width) = (Layout::default(), columns * PITCH);
        for Kerb(row, _) in [QUAY, YARD_NORTH, RAIL] {
            layout.lay(&street(), east(-8, row), width + 18);
        }
        for column in 0..=columns {
            layout.lay(&street(), south(column * PITCH + 1, QUAY.0 + 2), RAIL.0 - QUAY.0 - 2);
        }
        layout.add("depot", east(-8 - Depot::LENGTH, QUAY.0), Kind::Depot(Depot { lanes: CrossSection::two_way() }));
        layout.add("gate", east(-8 - Portal::LENGTH, RAIL.0), portal(Mode::Road));
        layout
    }

    #[track_caller]
    pub fn add(&mut self, name: &str, frame: Frame, kind: Kind) {
        self.0.place(name, Object::new(frame, kind)).unwrap();
    }

    #[track_caller]
    pub fn lay(&mut self, line: &Line, start: Frame, length: i32) -> Frame {
        self.0.lay(line, start, &[Shape::Straight(length)]).unwrap()
    }

    /// A channel or railway past so many columns, from a portal and perhaps to another.
    pub fn main_line(&mut self, mode: Mode, columns: i32, goes_through: bool) {
        let (line, start) = (if mode == Mode::Water { Line::Channel } else { Line::Rail }, east(-30, row_of(mode)));
        self.add(&format!("west {mode:?}"), start.shifted(-Portal::LENGTH, 0), portal(mode));
        let end = self.lay(&line, start, columns * PITCH + 50);
        if goes_through {
            self.add(&format!("east {mode:?}"), end.shifted(Portal::LENGTH, 0).reversed(mode.width()), portal(mode));
        }
    }

    /// A dock or station on its main line.
    pub fn stop(&mut self, name: &str, mode: Mode, x: i32, length: i32) {
        let kind = match mode {
            Mode::Water => Kind::Dock(Dock { length, side: Turn::Right }),
            _ => Kind::Station(Station { length, terminus: false }),
        };
        self.add(name, east(x, row_of(mode)), kind);
    }

    pub fn loading(&mut self, name: &str, kerb: Kerb, x: i32, length: i32) {
        self.add(name, east(x, kerb.0), loading_area(length, kerb.1));
    }

    pub fn area(&mut self, name: &str, kerb: Kerb, x: i32, depth: i32, area: HoldingArea) {
        self.add(name, east(x, kerb.row(depth).min(kerb.row(depth + area.rows - 1))), Kind::HoldingArea(area));
    }

    /// `depths` are the least that the cranes reach, their own, and the greatest.
    pub fn cranes(&mut self, name: &str, kerb: Kerb, (x, length): (i32, i32), depths: [i32; 3], cranes: u32) {
        let (inward, outward) = (depths[1] - depths[0], depths[2] - depths[1]);
        let (reach_left, reach_right) = if kerb.1 == Turn::Left { (outward, inward) } else { (inward, outward) };
        let path = CranePath { length, cranes, reach_left, reach_right };
        self.add(name, east(x, kerb.row(depths[1])), Kind::CranePath(path));
    }

    pub fn finish(self) -> Level {
        self.0.finish()
    }
}

fn row_of(mode: Mode) -> i32 {
    if mode == Mode::Water { -2 * Mode::CHANNEL_WIDTH } else { RAIL.row(OUTER + 2) }
}
