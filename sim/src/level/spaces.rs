//! The cells that each object takes, and the ends by which it joins its neighbours.

use super::{Depot, Dock, HoldingArea, Kind, LoadingArea, Mode, Object, Shape};
use crate::geom::{Cell, Frame, Rect, Turn};
use crate::lanes::CrossSection;

/// Some of an object's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Space {
    pub cells: Rect,
    pub ground: Ground,
}

/// How a space relates to the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    NeedsLand,
    NeedsWater,
    /// The water itself, which other spaces lie on.
    IsWater,
}

/// A side of an object that a road, rail or channel continues from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct End {
    /// The frame of something that would continue outwards.
    pub frame: Frame,
    pub(crate) mode: Mode,
    /// A road's cross-section, looking outwards.
    pub lanes: Option<CrossSection>,
}

impl End {
    pub fn width(&self) -> i32 {
        self.lanes.as_ref().map_or(self.mode.width(), CrossSection::width)
    }

    /// The cells just outside it.
    pub fn doorstep(&self) -> Rect {
        self.frame.rect(0..1, 0..self.width())
    }

    pub(crate) fn moved(self, by: Cell) -> End {
        End { frame: Frame { at: self.frame.at + by, ..self.frame }, ..self }
    }

    /// The end that would match this one exactly.
    pub(crate) fn reversed(&self) -> End {
        let lanes = self.lanes.as_ref().map(CrossSection::reversed);
        End { frame: self.frame.reversed(self.width()), mode: self.mode, lanes }
    }
}

impl Object {
    /// Its cells. No two spaces of one object overlap.
    pub fn spaces(&self) -> Vec<Space> {
        let (frame, width) = (self.frame(), self.width());
        let mut extra = None;
        let cells = match &self.kind {
            Kind::Switch(switch) | Kind::Fork(switch) => switch.branch.cells_with_stem(frame, width, true),
            Kind::Depot(_) => vec![frame.rect(0..Depot::LENGTH, -1..width + 1)],
            Kind::LoadingArea(area) => {
                vec![frame.rect(0..area.length, area.bay_cell().min(0)..width.max(area.bay_cell() + 1))]
            }
            Kind::Dock(dock) => {
                let quay = dock.quay_cell();
                extra = Some(Space { cells: frame.rect(0..dock.length, quay..quay + 1), ground: Ground::NeedsLand });
                vec![frame.rect(0..dock.length, (quay + 1).min(0)..quay.max(width))]
            }
            _ => self.shape().cells(frame, width),
        };
        let ground = match (&self.kind, self.kind.mode()) {
            (Kind::Water(_), _) => Ground::IsWater,
            (_, Some(Mode::Water)) => Ground::NeedsWater,
            _ => Ground::NeedsLand,
        };
        cells.into_iter().map(|cells| Space { cells, ground }).chain(extra).collect()
    }

    /// The smallest rectangle round its cells.
    pub fn bounds(&self) -> Rect {
        self.spaces().iter().fold(Rect::of(self.at), |bounds, space| bounds.union(space.cells))
    }

    /// Its course along the heading; for a switch, the straight one.
    pub fn shape(&self) -> Shape {
        Shape::Straight(match &self.kind {
            Kind::Road(road) => return road.shape,
            Kind::Rail(track) | Kind::Channel(track) => return track.shape,
            Kind::Switch(switch) | Kind::Fork(switch) => switch.branch.extent(self.width()),
            Kind::Water(water) => water.length,
            Kind::Junction(junction) => junction.length,
            Kind::Depot(_) | Kind::Portal(_) => Depot::LENGTH,
            Kind::LoadingArea(area) => area.length,
            Kind::LevelCrossing(_) => 1,
            Kind::Station(station) => station.length,
            Kind::Dock(dock) => dock.length,
            Kind::CranePath(path) => path.length,
            Kind::HoldingArea(area) => area.bays * HoldingArea::BAY_LENGTH,
        })
    }

    /// The width of that course, without a bay, a berth or a depot's walls.
    pub fn width(&self) -> i32 {
        match &self.kind {
            Kind::Water(water) => water.width,
            Kind::Junction(junction) => junction.width,
            Kind::HoldingArea(area) => area.rows,
            kind => kind.lanes().map_or(kind.mode().map_or(1, Mode::width), CrossSection::width),
        }
    }

    /// Where other objects continue it. A junction has none, since it takes arms anywhere along its sides.
    pub fn ends(&self) -> Vec<End> {
        let Some(mode) = self.kind.mode() else { return Vec::new() };
        let (frame, width) = (self.frame(), self.width());
        let end = |frame| End { frame, mode, lanes: self.kind.lanes().cloned() };
        let (back, front) = (end(frame).reversed(), end(self.shape().exit(frame, width)));
        match &self.kind {
            Kind::Junction(_) => Vec::new(),
            Kind::Depot(_) | Kind::Portal(_) => vec![front],
            Kind::Station(station) if station.terminus => vec![back],
            Kind::Switch(switch) | Kind::Fork(switch) => vec![back, front, end(switch.branch.exit(frame, width))],
            Kind::LevelCrossing(_) => {
                let across = Frame::new(frame.at, frame.heading.right());
                let rail = |frame| End { frame, mode: Mode::Rail, lanes: None };
                vec![back, front, rail(across.reversed(1)), rail(across.shifted(width, 0))]
            }
            _ => vec![back, front],
        }
    }

    /// The cells that a crane path's cranes reach.
    pub fn reach(&self) -> Option<Rect> {
        let Kind::CranePath(path) = &self.kind else { return None };
        Some(self.frame().rect(0..path.length, -path.reach_left..path.reach_right + 1))
    }
}

impl LoadingArea {
    /// The bay's place across the object.
    pub(crate) fn bay_cell(&self) -> i32 {
        match self.side {
            Turn::Left => -1,
            Turn::Right => self.lanes.width(),
        }
    }

    /// The place of the lane that leads to the bay.
    pub fn kerb_cell(&self) -> i32 {
        self.bay_cell() - self.side.sign()
    }
}

impl Dock {
    /// The quay edge's place across the object.
    pub(crate) fn quay_cell(&self) -> i32 {
        match self.side {
            Turn::Left => -Mode::CHANNEL_WIDTH - 1,
            Turn::Right => 2 * Mode::CHANNEL_WIDTH,
        }
    }
}
