//! Adds water and takes it away.

use super::Site;
use super::draft::{Draft, Part};
use crate::geom::{Frame, Heading, Rect};
use crate::level::{Edit, Ground, Kind, Object, Water};
use crate::network::clash::uncovered;

/// In cells: how far a quay is built out from the shore, and how deep it is where there is none.
const FARTHEST_SHORE: i32 = 100;
const ISLAND: i32 = 20;

/// Turns these cells into water.
pub fn flood(site: Site, cells: Rect) -> Edit {
    let mut draft = Draft::new(site);
    draft.flood(cells);
    draft.finish()
}

/// Turns these cells into land.
pub fn reclaim(site: Site, cells: Rect) -> Edit {
    let mut draft = Draft::new(site);
    draft.reclaim(cells);
    draft.finish()
}

/// The row of cells so far inland from a dock's quay.
fn behind_quay(object: &Object, depth: i32) -> Option<Rect> {
    let Kind::Dock(dock) = &object.kind else { return None };
    let across = dock.quay_cell() + dock.side.sign() * depth;
    Some(object.frame().rect(0..dock.length, across..across + 1))
}

fn water(cells: Rect) -> Object {
    Object::new(
        Frame::new(cells.min, Heading::East),
        Kind::Water(Water { length: cells.width(), width: cells.height() }),
    )
}

impl Draft<'_> {
    fn reclaim(&mut self, cells: Rect) {
        for (name, lake) in self.water_in(cells) {
            let mut left = lake.without(cells).into_iter().map(water);
            self.remove(&name);
            if let Some(first) = left.next() {
                self.put(name, first);
            }
            left.for_each(|rest| drop(self.add(rest)));
        }
    }

    /// Gives a dock whose quay would stand in water its land: back to the shore, or else as an island.
    pub fn add_land_under(&mut self, dock: &Object) {
        let depth = self.cells_to_shore(dock).unwrap_or(ISLAND);
        if let Some(cells) = behind_quay(dock, 0).zip(behind_quay(dock, depth - 1)).filter(|_| depth > 0) {
            self.reclaim(cells.0.union(cells.1));
        }
    }

    /// How many rows of water lie from a dock's quay to the shore behind it, if that is near.
    pub fn cells_to_shore(&self, dock: &Object) -> Option<i32> {
        (0..=FARTHEST_SHORE).find(|&depth| behind_quay(dock, depth).is_none_or(|row| self.water_in(row).is_empty()))
    }

    fn is_flooded(&self, cells: Rect) -> bool {
        uncovered(cells, self.water_in(cells).into_iter().map(|(_, lake)| lake)).is_empty()
    }

    /// Adds water, as one with any that makes a rectangle together with it.
    fn flood(&mut self, cells: Rect) {
        if self.is_flooded(cells) {
            return;
        }
        let makes_a_rectangle = |lake: Rect| uncovered(lake.union(cells), [lake, cells]).is_empty();
        match self.water_in(cells.grown(1)).into_iter().find(|(_, lake)| makes_a_rectangle(*lake)) {
            Some((name, lake)) => self.put(name, water(lake.union(cells))),
            None => self.add(water(cells)),
        };
    }

    /// Gives channels, docks and ship portals the water that they lack: one rectangle each, where nothing would drown.
    pub fn add_water_under(&mut self, parts: &[Part]) {
        for part in parts {
            let spaces = part.spaces().into_iter().filter(|space| space.ground == Ground::NeedsWater);
            self.flood_under(&spaces.map(|space| space.cells).collect::<Vec<_>>());
        }
    }

    fn flood_under(&mut self, spaces: &[Rect]) {
        let dry = spaces.iter().copied().filter(|cells| !self.is_flooded(*cells));
        let Some(bounds) = dry.reduce(Rect::union) else { return };
        if self.spaces_in(bounds).iter().all(|(_, space)| space.ground != Ground::NeedsLand) {
            self.flood(bounds);
        } else if spaces.len() > 1 {
            let (first, second) = spaces.split_at(spaces.len() / 2);
            self.flood_under(first);
            self.flood_under(second);
        }
    }
}
