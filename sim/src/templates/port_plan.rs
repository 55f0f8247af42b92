//! The ground plan that the sample ports share. From north to south: sea, quay, storage yard, rail terminal and gate.
//!
//! Avenues run south from the quay between the berths. Streets run along the quay, and carry the loading areas.

use std::ops::Range;

use super::Builder;
use super::blueprints::{east, portal, street};
use crate::edit::{Line, Refusal};
use crate::geom::{Cell, Frame, Heading, Turn};
use crate::lanes::CrossSection;
use crate::level::*;

/// Sizes are in cells.
pub(super) struct PortPlan {
    pub berths: i32,
    /// From one avenue to the next.
    pub berth_length: i32,
    pub quay_cranes: u32,
    /// Each has a block on either side, at every berth.
    pub yard_streets: i32,
    pub block: HoldingArea,
    /// The stacks under each truck crane, at the quay and at the rail terminal.
    pub apron: HoldingArea,
    pub tracks: i32,
    pub rail_cranes: u32,
}

/// A loading area that holds three trucks.
const LOADING: i32 = 29;
/// What an avenue and its junctions take of a berth's length.
const AVENUE: i32 = 2 + 2 * Junction::APRON;
/// How far the channel and the main line reach beyond the outer avenues.
const OUTSKIRTS: i32 = 24;
/// How far the sea reaches beyond that, so that its other shores are out of sight.
const HORIZON: i32 = 1000;
const SWITCH: Shape = Shape::SBend { length: 10, shift: -TRACK_PITCH };
const TRACK_PITCH: i32 = 2;

impl PortPlan {
    pub fn draw(&self) -> Result<Builder, Refusal> {
        let mut builder = Builder::new();
        self.sea(&mut builder)?;
        self.railway(&mut builder)?;
        self.roads(&mut builder)?;
        for berth in 0..self.berths {
            self.berth(&mut builder, berth)?;
            (0..self.yard_streets).try_for_each(|row| self.blocks(&mut builder, berth, row))?;
        }
        for berth in 0..self.rail_berths() {
            self.aprons(&mut builder, "rail", berth, self.rail_street(), Turn::Right)?;
        }
        Ok(builder)
    }

    /// The most wagons that its stations hold.
    pub fn wagons(&self) -> u32 {
        let room = crate::units::Length::cells(self.platforms().len() as i32);
        (1..).take_while(|&wagons| Vessel::Train { wagons }.length() <= room).last().unwrap_or(1)
    }

    fn width(&self) -> i32 {
        self.berths * self.berth_length
    }

    /// The berths that the rail terminal lies behind. Two are enough for the longest train.
    fn rail_berths(&self) -> i32 {
        self.berths.min(2)
    }

    fn platforms(&self) -> Range<i32> {
        AVENUE..self.rail_berths() * self.berth_length - AVENUE + 2
    }

    fn quay_street(&self) -> i32 {
        self.apron.rows + 4
    }

    fn yard_street(&self, row: i32) -> i32 {
        self.quay_street() + self.block.rows + 7 + row * (2 * self.block.rows + 9)
    }

    fn rail_street(&self) -> i32 {
        self.yard_street(self.yard_streets - 1) + self.block.rows + 7
    }

    fn rail_crane_path(&self) -> i32 {
        self.rail_street() + self.apron.rows + 4
    }

    fn main_line(&self) -> i32 {
        self.rail_crane_path() + self.tracks * TRACK_PITCH
    }

    /// The main line's west portal lies beyond the ladder of switches.
    fn west_edge(&self) -> i32 {
        (self.platforms().start - self.tracks * SWITCH.extent(1) - Portal::LENGTH).min(-OUTSKIRTS)
    }

    fn sea(&self, builder: &mut Builder) -> Result<(), Refusal> {
        let (width, west) = (Mode::CHANNEL_WIDTH, self.west_edge());
        let (start, length) = (east(west, -2 * width), self.width() + OUTSKIRTS - west);
        let sea = Water { length: length + 2 * HORIZON, width: HORIZON };
        builder.put("sea", Object::new(east(west - HORIZON, -HORIZON), Kind::Water(sea)))?;
        builder.put("west approach", portal(start, Mode::Water))?;
        builder.put("east approach", portal(start.shifted(length, 0).reversed(width), Mode::Water))?;
        let fairway = Shape::Straight(length - 2 * Portal::LENGTH);
        builder.lay(&Line::Channel, start.shifted(Portal::LENGTH, 0), &[fairway]).map(drop)
    }

    /// A through station on the main line, and a ladder of switches to the termini beside it.
    fn railway(&self, builder: &mut Builder) -> Result<(), Refusal> {
        let (platforms, west) = (self.platforms(), self.west_edge());
        let (start, length) = (east(west, self.main_line()), self.width() + OUTSKIRTS - west);
        builder.put("west line", portal(start, Mode::Rail))?;
        builder.put("east line", portal(start.shifted(length, 0).reversed(1), Mode::Rail))?;
        builder.lay(&Line::Rail, start.shifted(Portal::LENGTH, 0), &[Shape::Straight(length - 2 * Portal::LENGTH)])?;
        let mut lead = east(platforms.start - (self.tracks - 1) * SWITCH.extent(1) - 2, self.main_line());
        for track in 0..self.tracks {
            if track > 0 {
                let rest = Shape::Straight(platforms.start - lead.at.x - SWITCH.extent(1));
                builder.lay(&Line::Rail, lead, &[SWITCH, rest])?;
                lead = SWITCH.exit(lead, 1);
            }
            let station = Kind::Station(Station { length: platforms.len() as i32, terminus: track > 0 });
            builder.place(format!("track {}", track + 1), Object::new(east(platforms.start, lead.at.y), station))?;
        }
        let (length, cranes) = (platforms.len() as i32, self.rail_cranes);
        let path = CranePath { length, cranes, reach_left: self.apron.rows, reach_right: self.tracks * TRACK_PITCH };
        builder.put("rail cranes", Object::new(east(platforms.start, self.rail_crane_path()), Kind::CranePath(path)))
    }

    fn roads(&self, builder: &mut Builder) -> Result<(), Refusal> {
        const DRIVEWAY: i32 = 8;
        const RADIUS: i32 = 4;
        let (quay, rail, width) = (self.quay_street(), self.rail_street(), self.width());
        let south = |x, y| Frame::new(Cell::new(x + 1, y), Heading::South);
        let depot = |frame| Object::new(frame, Kind::Depot(Depot { lanes: CrossSection::two_way() }));
        let end = builder.lay(&street(), east(-DRIVEWAY, quay), &[Shape::Straight(width + 2 + 2 * DRIVEWAY)])?;
        builder.put("west depot", depot(east(-DRIVEWAY - Depot::LENGTH, quay)))?;
        builder.put("east depot", depot(end.shifted(Depot::LENGTH, 0).reversed(2)))?;
        let (side, corner) =
            (Shape::Straight(rail - quay - 2 - RADIUS), Shape::Arc { turn: Turn::Left, radius: RADIUS });
        let back = Shape::Straight(width - 2 - 2 * RADIUS);
        builder.lay(&street(), south(0, quay + 2), &[side, corner, back, corner, side])?;
        for row in 0..self.yard_streets {
            builder.lay(&street(), east(2, self.yard_street(row)), &[Shape::Straight(width - 2)])?;
        }
        for berth in 1..self.berths {
            builder.lay(&street(), south(berth * self.berth_length, quay + 2), &[Shape::Straight(rail - quay - 2)])?;
        }
        let access = Shape::Straight(self.main_line() + DRIVEWAY - rail);
        let gate = builder.lay(&street(), south(self.rail_berths() * self.berth_length, rail), &[access])?;
        builder.put("gate", portal(gate.shifted(Portal::LENGTH, 0).reversed(2), Mode::Road))
    }

    fn berth(&self, builder: &mut Builder, berth: i32) -> Result<(), Refusal> {
        let (x, length, number) = (berth * self.berth_length + 1, self.berth_length, berth + 1);
        let dock = Kind::Dock(Dock { length, side: Turn::Right });
        builder.place(format!("berth {number}"), Object::new(east(x, -2 * Mode::CHANNEL_WIDTH), dock))?;
        let (reach_left, reach_right) = (Mode::CHANNEL_WIDTH + 1, self.apron.rows);
        let path = CranePath { length, cranes: self.quay_cranes, reach_left, reach_right };
        builder.put(format!("berth {number} cranes"), Object::new(east(x, 1), Kind::CranePath(path)))?;
        self.aprons(builder, "quay", berth, self.quay_street(), Turn::Left)
    }

    /// As many aprons as fit along one side of a street, each with a crane and a loading area of its own.
    fn aprons(&self, builder: &mut Builder, name: &str, berth: i32, street: i32, side: Turn) -> Result<(), Refusal> {
        let count = (self.berth_length - AVENUE) / LOADING;
        let first = berth * self.berth_length + 1 + (self.berth_length - count * LOADING) / 2;
        for index in 0..count {
            let (name, x) = (format!("{name} {}{}", berth + 1, letter(index)), first + index * LOADING);
            let (rows, inset) = (self.apron.rows, (LOADING - self.apron.bays * HoldingArea::BAY_LENGTH) / 2);
            let (path_y, stacks_y, reach_left, reach_right) = match side {
                Turn::Left => (street - 2, street - 2 - rows, rows, 1),
                Turn::Right => (street + 3, street + 4, 1, rows),
            };
            let path = CranePath { length: LOADING, cranes: 1, reach_left, reach_right };
            builder.put(&*name, Object::new(east(x + inset, stacks_y), Kind::HoldingArea(self.apron.clone())))?;
            builder.put(format!("{name} crane"), Object::new(east(x, path_y), Kind::CranePath(path)))?;
            loading_area(builder, &name, east(x, street), side)?;
        }
        Ok(())
    }

    /// A block on each side of a street. Trucks stop at the far end of a bay, which is near the middle of its block.
    fn blocks(&self, builder: &mut Builder, berth: i32, row: i32) -> Result<(), Refusal> {
        let (street, middle) = (self.yard_street(row), berth * self.berth_length + 1 + self.berth_length / 2);
        let (rows, length) = (self.block.rows, self.block.bays * HoldingArea::BAY_LENGTH);
        let x = middle - length / 2;
        for (index, side) in [Turn::Left, Turn::Right].into_iter().enumerate() {
            let name = format!("block {}{}", berth + 1, letter(2 * row + index as i32));
            let (path_y, stacks_y, bay_x, reach_left, reach_right) = match side {
                Turn::Left => (street - 2 - rows, street - 1 - rows, middle, 0, rows + 1),
                Turn::Right => (street + 3 + rows, street + 3, middle - LOADING, rows + 1, 0),
            };
            let path = CranePath { length, cranes: 1, reach_left, reach_right };
            builder.put(&*name, Object::new(east(x, stacks_y), Kind::HoldingArea(self.block.clone())))?;
            builder.put(format!("{name} crane"), Object::new(east(x, path_y), Kind::CranePath(path)))?;
            loading_area(builder, &name, east(bay_x, street), side)?;
        }
        Ok(())
    }
}

fn loading_area(builder: &mut Builder, name: &str, frame: Frame, side: Turn) -> Result<(), Refusal> {
    let area = LoadingArea { length: LOADING, lanes: CrossSection::two_way(), side, speed: Road::YARD_SPEED };
    builder.place(format!("{name} loading"), Object::new(frame, Kind::LoadingArea(area)))
}

fn letter(index: i32) -> char {
    char::from(b'A' + index as u8)
}
