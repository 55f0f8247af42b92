//! Short ways to write road layouts.

use std::sync::Arc;

use quayside_sim::geom::{Cell, Frame, Heading};
use quayside_sim::lanes::CrossSection;
use quayside_sim::level::*;
use quayside_sim::units::Tick;

/// A level written without the planner.
#[derive(Default)]
pub struct Sketch(pub Level);

pub fn east(x: i32, y: i32) -> Frame {
    Frame::new(Cell::new(x, y), Heading::East)
}

impl Sketch {
    pub fn add(&mut self, frame: Frame, kind: Kind) -> Name {
        let object = Object::new(frame, kind);
        let name = object.default_name();
        self.0.objects.insert(name.clone(), Arc::new(object));
        name
    }

    /// Returns the frame that continues it.
    pub fn lay(&mut self, frame: Frame, lanes: &str, shape: Shape) -> Frame {
        let lanes: CrossSection = lanes.parse().unwrap();
        let exit = shape.exit(frame, lanes.width());
        self.add(frame, Kind::Road(Road { shape, lanes, speed: 50 }));
        exit
    }

    pub fn road(&mut self, frame: Frame, lanes: &str, length: i32) -> Frame {
        self.lay(frame, lanes, Shape::Straight(length))
    }

    /// Continues a road with a square junction; returns its ways out to the left, ahead and to the right.
    pub fn junction(&mut self, frame: Frame, road_width: i32) -> [Frame; 3] {
        let side = road_width + 2 * Junction::APRON;
        self.add(frame.shifted(0, -2), Kind::Junction(Junction { length: side, width: side, ..Junction::default() }));
        let left = Frame::new(frame.cell(2, -3), frame.heading.left());
        let right = Frame::new(frame.cell(side - 3, side - 2), frame.heading.right());
        [left, frame.shifted(side, 0), right]
    }

    /// Ends a road in a portal; `lanes` are the road's, looking at it.
    pub fn portal(&mut self, frame: Frame, lanes: &str) -> Name {
        self.cap(frame, lanes, |lanes| Kind::Portal(Portal { mode: Mode::Road, lanes }))
    }

    pub fn depot(&mut self, frame: Frame, lanes: &str) -> Name {
        self.cap(frame, lanes, |lanes| Kind::Depot(Depot { lanes }))
    }

    fn cap(&mut self, frame: Frame, lanes: &str, kind: impl Fn(CrossSection) -> Kind) -> Name {
        let lanes = lanes.parse::<CrossSection>().unwrap().reversed();
        self.add(frame.shifted(Depot::LENGTH, 0).reversed(lanes.width()), kind(lanes))
    }

    pub fn flow(&mut self, from: &[&Name], to: &[&Name], load: Load, until: Option<Tick>) -> &mut Flow {
        let names = |names: &[&Name]| names.iter().map(|&name| name.clone()).collect();
        let flow = Flow { from: names(from), to: names(to), until, ..Flow::new(load) };
        let name = format!("flow {}", self.0.traffic.len());
        Arc::make_mut(self.0.traffic.entry(name.into()).or_insert(Arc::new(flow)))
    }
}
