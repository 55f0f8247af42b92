//! The road templates. Each has a fleet that keeps making trips between depots.

use super::Builder;
use crate::edit::Refusal;
use crate::geom::{Cell, Frame, Heading, Turn};
use crate::lanes::CrossSection;
use crate::level::{Depot, Flow, Junction, Kind, Level, Load, Name, Object, Road, Shape};

const TOWN_SPEED: u32 = 50;
const APRON: i32 = Junction::APRON;

/// A one-way ring, `side` cells along each straight, with two depots. Its curves are wide enough for full speed.
pub(super) fn ring(side: u32, trucks: u32) -> Result<Level, Refusal> {
    let bend = Shape::Arc { turn: Turn::Left, radius: 26 };
    let mut roads = Roads::default();
    let mut frame = Frame::new(Cell::new(0, 0), Heading::East);
    for _ in 0..2 {
        frame = roads.side_depot(frame, 1, Turn::Right)?;
        frame = roads.lay(frame, "F", TOWN_SPEED, &[Shape::Straight(side as i32), bend, bend])?;
    }
    roads.finish(Flow { laps: 2, ..fleet(trucks) })
}

/// `size` junctions a side, with a depot for each block.
pub(super) fn grid(size: u32, trucks: u32) -> Result<Level, Refusal> {
    const PITCH: i32 = 67;
    const JUNCTION: i32 = 4 + 2 * APRON;
    let last = size as i32 - 1;
    let mut roads = Roads::default();
    for (column, row) in (0..=last).flat_map(|column| (0..=last).map(move |row| (column, row))) {
        let corner = Cell::new(column * PITCH, row * PITCH);
        roads.junction(Frame::new(corner, Heading::East), JUNCTION, JUNCTION)?;
        let east = Frame::new(corner, Heading::East).shifted(JUNCTION, APRON);
        let south = Frame::new(corner, Heading::South).shifted(JUNCTION, APRON + 1 - JUNCTION);
        // Each block's depot is on its north or its west street, in turn.
        for (frame, side, exists, parity) in [(east, Turn::Right, column < last, 0), (south, Turn::Left, row < last, 1)]
        {
            if column < last && row < last && (column + row) % 2 == parity {
                let middle = roads.straight(frame, "BBFF", 26)?;
                let beyond = roads.side_depot(middle, 4, side)?;
                roads.straight(beyond, "BBFF", PITCH - JUNCTION - 26 - SIDE_JUNCTION)?;
            } else if exists {
                roads.straight(frame, "BBFF", PITCH - JUNCTION)?;
            }
        }
    }
    if size == 2 {
        roads.depot(Frame::new(Cell::new(PITCH + JUNCTION, PITCH + 3), Heading::East), "BF")?;
    }
    roads.finish(fleet(trucks))
}

/// A continuous-flow intersection: far turns cross the oncoming lanes at a crossover before the main junction.
pub(super) fn cfi(_: u32, trucks: u32) -> Result<Level, Refusal> {
    let mut roads = Roads::default();
    // The arms sit off centre, like a pinwheel, so that the straight-on lanes line up.
    for outward in roads.crossroads(14, 4)? {
        let crossover = roads.straight(outward, "BBB[FFBB]F", 45)?;
        let beyond = roads.junction(crossover.shifted(0, -APRON), 14, 8 + 2 * APRON)?;
        let end = roads.straight(beyond.shifted(0, APRON), "BBBFF", 50)?;
        roads.depot(end, "BBBFF")?;
    }
    roads.finish(fleet(trucks))
}

/// Two one-way frontage roads, and a cross street whose outer lanes turn trucks from one into the other.
pub(super) fn turnaround(_: u32, trucks: u32) -> Result<Level, Refusal> {
    const GAP: i32 = 30;
    let (length, width) = (6 + 2 * APRON, 3 + 2 * APRON);
    let mut roads = Roads::default();
    let mut flow = fleet(trucks);
    let northbound = Frame::new(Cell::new(GAP, length - 1), Heading::North);
    for frame in [northbound, Frame::new(Cell::new(-1, 0), Heading::South)] {
        let beyond = roads.junction(frame, length, width)?;
        let upstream = roads.straight(frame.shifted(0, APRON).reversed(3), "BBB", 60)?;
        flow.from.push(roads.depot(upstream, "BBB")?);
        let downstream = roads.straight(beyond.shifted(0, APRON), "FFF", 60)?;
        flow.to.push(roads.depot(downstream, "FFF")?);
        let street = roads.straight(Frame::new(frame.cell(length / 2, width), frame.heading.right()), "BF", 40)?;
        let depot = roads.depot(street, "BF")?;
        flow.from.push(depot.clone());
        flow.to.push(depot);
    }
    roads.straight(Frame::new(Cell::new(0, APRON), Heading::East), "FBBFFB", GAP)?;
    roads.finish(flow)
}

/// Express lanes between service lanes, across three streets.
pub(super) fn boulevard(_: u32, trucks: u32) -> Result<Level, Refusal> {
    const LANES: &str = "B|BB|FF|F";
    const WIDTH: i32 = 9 + 2 * APRON;
    let mut roads = Roads::default();
    let start = Frame::new(Cell::new(0, 0), Heading::East);
    let mut frame = start;
    for street in 0..=3 {
        frame = roads.straight(frame, LANES, 55)?;
        if street < 3 {
            let beyond = roads.junction(frame.shifted(0, -APRON), 8, WIDTH)?;
            let south = Frame::new(frame.cell(4, WIDTH - APRON), Heading::South);
            for outward in [south, Frame::new(frame.cell(3, -APRON - 1), Heading::North)] {
                let end = roads.straight(outward, "BF", 30)?;
                roads.depot(end, "BF")?;
            }
            frame = beyond.shifted(0, APRON);
        }
    }
    for outward in [frame, start.reversed(9)] {
        let beyond = roads.junction(outward, 12, 9)?;
        let end = roads.straight(beyond.shifted(0, 2), "BB|FF", 30)?;
        roads.depot(end, "BB|FF")?;
    }
    roads.finish(fleet(trucks))
}

/// A three-lane ring highway, with an off-ramp, a depot and an on-ramp on each side.
pub(super) fn highway(_: u32, trucks: u32) -> Result<Level, Refusal> {
    const MAIN: (&str, u32) = ("highway:FFF", 80);
    const RAMP: (&str, u32) = ("highway:F", TOWN_SPEED);
    const FORK: i32 = 10;
    let (swerve, level) = (|shift| Shape::SBend { length: 20, shift }, Shape::Straight(10));
    let mut roads = Roads::default();
    let mut frame = Frame::new(Cell::new(0, 0), Heading::East);
    for _ in 0..4 {
        frame = roads.lay(frame, MAIN.0, MAIN.1, &[Shape::Straight(40)])?;
        frame = roads.junction(frame, FORK, 4)?;
        let ramp = roads.lay(frame.shifted(0, 3), RAMP.0, RAMP.1, &[swerve(6), level])?;
        let ramp = roads.side_depot(ramp, 1, Turn::Right)?;
        roads.lay(ramp, RAMP.0, RAMP.1, &[level, swerve(-6)])?;
        frame = roads.lay(frame, MAIN.0, MAIN.1, &[Shape::Straight(60 + SIDE_JUNCTION)])?;
        frame = roads.junction(frame, FORK, 4)?;
        let bend = Shape::Arc { turn: Turn::Left, radius: 40 };
        frame = roads.lay(frame, MAIN.0, MAIN.1, &[Shape::Straight(40), bend])?;
    }
    roads.finish(fleet(trucks))
}

fn fleet(trucks: u32) -> Flow {
    Flow::new(Load::Fleet(trucks))
}

/// The length of the junction by which a depot joins a road.
const SIDE_JUNCTION: i32 = 2 + 2 * APRON;

/// Lays roads piece by piece. Most steps return the frame that continues what they laid.
#[derive(Default)]
struct Roads(Builder);

impl Roads {
    fn lay(&mut self, start: Frame, lanes: &str, speed: u32, shapes: &[Shape]) -> Result<Frame, Refusal> {
        let lanes = section(lanes)?;
        shapes.iter().try_fold(start, |frame, &shape| {
            self.0.add(Object::new(frame, Kind::Road(Road { shape, lanes: lanes.clone(), speed })))?;
            Ok(shape.exit(frame, lanes.width()))
        })
    }

    fn straight(&mut self, start: Frame, lanes: &str, length: i32) -> Result<Frame, Refusal> {
        self.lay(start, lanes, TOWN_SPEED, &[Shape::Straight(length)])
    }

    /// It is stored heading north, so that its arms are named by the compass.
    fn junction(&mut self, frame: Frame, length: i32, width: i32) -> Result<Frame, Refusal> {
        let cells = frame.rect(0..length, 0..width);
        let junction = Junction { length: cells.height(), width: cells.width(), ..Junction::default() };
        self.0.add(Object::new(
            Frame::new(Cell::new(cells.min.x, cells.max.y), Heading::North),
            Kind::Junction(junction),
        ))?;
        Ok(frame.shifted(length, 0))
    }

    /// A square junction, and the frames that lead out of it, each `indent` cells from the corner on its left.
    fn crossroads(&mut self, side: i32, indent: i32) -> Result<[Frame; 4], Refusal> {
        self.junction(Frame::new(Cell::new(0, 0), Heading::East), side, side)?;
        let corners = [(0, side - 1), (0, 0), (side - 1, 0), (side - 1, side - 1)];
        Ok(std::array::from_fn(|index| {
            Frame::new(Cell::new(corners[index].0, corners[index].1), Heading::ALL[index]).shifted(side, indent)
        }))
    }

    /// Ends a road in a depot. `lanes` are the road's, looking at the depot.
    fn depot(&mut self, road_end: Frame, lanes: &str) -> Result<Name, Refusal> {
        let lanes = section(lanes)?.reversed();
        let frame = road_end.shifted(Depot::LENGTH, 0).reversed(lanes.width());
        self.0.add(Object::new(frame, Kind::Depot(Depot { lanes })))
    }

    /// Continues a road `width` cells wide with a junction that has a depot on one side.
    fn side_depot(&mut self, frame: Frame, width: i32, side: Turn) -> Result<Frame, Refusal> {
        self.junction(frame.shifted(0, -APRON), SIDE_JUNCTION, width + 2 * APRON)?;
        let door = match side {
            Turn::Right => frame.cell(APRON + 1, width + APRON),
            Turn::Left => frame.cell(APRON, -APRON - 1),
        };
        self.depot(Frame::new(door, frame.heading.turned(side)), "BF")?;
        Ok(frame.shifted(SIDE_JUNCTION, 0))
    }

    fn finish(mut self, flow: Flow) -> Result<Level, Refusal> {
        self.0.flow("fleet", flow)?;
        Ok(self.0.finish())
    }
}

fn section(lanes: &str) -> Result<CrossSection, Refusal> {
    lanes.parse().map_err(Refusal::because)
}
