//! Ready-made parts of a port. Each works as soon as a road joins it to the others.

use super::Builder;
use crate::edit::{Axis, Clip, Line, Refusal};
use crate::geom::{Cell, Frame, Heading, Turn};
use crate::lanes::{CrossSection, Hand};
use crate::level::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blueprint {
    Berth,
    RailTerminal,
    YardBlock,
    Gate,
    Roundabout,
    Cfi,
}

impl Blueprint {
    pub const ALL: [Blueprint; 6] = [
        Blueprint::Berth,
        Blueprint::RailTerminal,
        Blueprint::YardBlock,
        Blueprint::Gate,
        Blueprint::Roundabout,
        Blueprint::Cfi,
    ];

    pub fn label(self) -> &'static str {
        ["Berth", "Rail terminal", "Yard block", "Gate", "Roundabout", "CFI"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Blueprint::Berth => "A dock with its water, cranes, stacks, truck lane and depot, and a regular ship",
            Blueprint::RailTerminal => "A terminus with its crane, stacks, truck lane and depot, and a regular train",
            Blueprint::YardBlock => "Storage stacks with their crane and truck lane",
            Blueprint::Gate => "A road portal, and outside trucks that bring and fetch containers",
            Blueprint::Roundabout => "A one-way ring with four arms",
            Blueprint::Cfi => "A continuous-flow intersection, with its four crossovers",
        }
    }

    /// Its objects and timetable entries, for traffic that keeps to this side.
    pub fn level(self, hand: Hand) -> Level {
        let mut builder = Builder::new();
        let draw = [berth, rail_terminal, yard_block, gate, roundabout, cfi][self as usize];
        draw(&mut builder).expect("a blueprint's parts fit each other");
        let mut level = builder.finish();
        if hand == Hand::Left {
            level = Clip(level).mirrored(Axis::X, CrossSection::mirrored).0;
        }
        Level { settings: Settings { drive_on: hand, ..level.settings }, ..level }
    }
}

/// The length of a dock, station or crane path: enough for a feeder, or for twelve wagons.
const LENGTH: i32 = 64;
/// The channel or rail between a portal and its stop.
const APPROACH: i32 = 16;

pub(super) fn east(x: i32, y: i32) -> Frame {
    Frame::new(Cell::new(x, y), Heading::East)
}

pub(super) fn portal(frame: Frame, mode: Mode) -> Object {
    Object::new(frame, Kind::Portal(Portal { mode, lanes: CrossSection::two_way() }))
}

pub(super) fn street() -> Line {
    Line::road(CrossSection::two_way(), Road::YARD_SPEED)
}

fn berth(builder: &mut Builder) -> Result<(), Refusal> {
    let (width, outside) = (Mode::CHANNEL_WIDTH, APPROACH + Portal::LENGTH);
    let sea = Water { length: LENGTH + 2 * outside, width: 2 * width + 4 };
    builder.put("sea", Object::new(east(-outside, -sea.width), Kind::Water(sea)))?;
    let lane = east(0, -2 * width);
    builder.put("west approach", portal(lane.shifted(-outside, 0), Mode::Water))?;
    let exit = builder.lay(&Line::Channel, lane.shifted(-APPROACH, 0), &[Shape::Straight(LENGTH + 2 * APPROACH)])?;
    builder.put("east approach", portal(exit.shifted(Portal::LENGTH, 0).reversed(width), Mode::Water))?;
    builder.place("dock", Object::new(lane, Kind::Dock(Dock { length: LENGTH, side: Turn::Right })))?;
    builder.service("ship", Service::new(Mode::Water, "overseas"))?;
    block(builder, Block { name: "quay", cranes: 2, outreach: width + 1, rows: 4, depot: true })
}

fn rail_terminal(builder: &mut Builder) -> Result<(), Refusal> {
    builder.put("main line", portal(east(-APPROACH - Portal::LENGTH, 0), Mode::Rail))?;
    let platform = builder.lay(&Line::Rail, east(-APPROACH, 0), &[Shape::Straight(APPROACH)])?;
    builder.put("station", Object::new(platform, Kind::Station(Station { length: LENGTH, terminus: true })))?;
    builder.service("train", Service::new(Mode::Rail, "inland"))?;
    block(builder, Block { name: "rail", cranes: 1, outreach: 1, rows: 4, depot: true })
}

fn yard_block(builder: &mut Builder) -> Result<(), Refusal> {
    block(builder, Block { name: "yard", cranes: 1, outreach: 0, rows: 8, depot: false })
}

struct Block {
    name: &'static str,
    cranes: u32,
    /// The cranes' reach to the north.
    outreach: i32,
    rows: i32,
    depot: bool,
}

/// From north to south: cranes, stacks, a one-way lane with a loading area, and the street that it leaves and rejoins.
fn block(builder: &mut Builder, Block { name, cranes, outreach, rows, depot }: Block) -> Result<(), Refusal> {
    let (lane_y, street_y) = (rows + 3, rows + 18);
    let path = CranePath { length: LENGTH, cranes, reach_left: outreach, reach_right: rows + 1 };
    builder.put(format!("{name} cranes"), Object::new(east(0, 1), Kind::CranePath(path)))?;
    let stacks = HoldingArea::new(LENGTH / HoldingArea::BAY_LENGTH - 2, rows, 3);
    builder.put(format!("{name} stacks"), Object::new(east(4, 2), Kind::HoldingArea(stacks)))?;

    let start = east(-8, street_y);
    builder.lay(&street(), start, &[Shape::Straight(LENGTH + 18)])?;
    if depot {
        let depot = Kind::Depot(Depot { lanes: CrossSection::two_way() });
        builder.put(format!("{name} depot"), Object::new(start.shifted(-Depot::LENGTH, 0), depot))?;
    }
    let (lanes, speed) = (CrossSection::one_way(), Road::YARD_SPEED);
    let (side, bend) = (Shape::Straight(street_y - lane_y - 5), Shape::Arc { turn: Turn::Right, radius: 4 });
    let turn_off = Frame::new(Cell::new(0, street_y - 1), Heading::North);
    builder.lay(
        &Line::road(lanes.clone(), speed),
        turn_off,
        &[side, bend, Shape::Straight(LENGTH - 10), bend, side],
    )?;
    let area = LoadingArea { length: 30, lanes, side: Turn::Left, speed };
    builder.place(format!("{name} loading"), Object::new(east(12, lane_y), Kind::LoadingArea(area)))
}

fn gate(builder: &mut Builder) -> Result<(), Refusal> {
    builder.put("gate", portal(east(-Portal::LENGTH, 0), Mode::Road))?;
    builder.lay(&street(), east(0, 0), &[Shape::Straight(24)])?;
    builder.service("outside trucks", Service::new(Mode::Road, "town"))
}

fn roundabout(builder: &mut Builder) -> Result<(), Refusal> {
    let (ring, side) = (Line::road(CrossSection::one_way(), Road::YARD_SPEED), 2 + 2 * Junction::APRON);
    let mut frame = east(0, 0);
    for _ in Heading::ALL {
        let arm = Frame::new(frame.cell(side / 2, 1), frame.heading.right());
        frame = builder.lay(&ring, frame, &[Shape::Straight(side), Shape::Arc { turn: Turn::Left, radius: 9 }])?;
        builder.lay(&street(), arm, &[Shape::Straight(16)])?;
    }
    Ok(())
}

fn cfi(builder: &mut Builder) -> Result<(), Refusal> {
    const INNER: i32 = 28;
    const CROSSOVER: i32 = 12;
    const OUTER: i32 = 24;
    let road = |lanes: &str| lanes.parse().map(|lanes| Line::road(lanes, 50)).map_err(Refusal::because);
    let (inner, outer) = (road("B[FFBB]FFF")?, road("BBFFF")?);
    let junction =
        |frame, length, width| Object::new(frame, Kind::Junction(Junction { length, width, ..Junction::default() }));
    let side = inner.width() + 2 * Junction::APRON;
    let mut corner = Frame::new(Cell::default(), Heading::North);
    builder.add(junction(corner, side, side))?;
    for _ in Heading::ALL {
        let arm = corner.shifted(-INNER, Junction::APRON);
        builder.add(inner.object(arm, Shape::Straight(INNER)))?;
        builder.add(junction(arm.shifted(-CROSSOVER, 0), CROSSOVER, inner.width()))?;
        builder.add(
            outer.object(arm.shifted(-CROSSOVER - OUTER, inner.width() - outer.width()), Shape::Straight(OUTER)),
        )?;
        corner = Frame::new(corner.cell(side - 1, 0), corner.heading.right());
    }
    Ok(())
}
