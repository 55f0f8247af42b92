//! Removes objects, and simplifies the junctions, switches and level crossings that were there for their sake.

use super::draft::{Draft, Part};
use super::{Line, Site};
use crate::geom::{Frame, Rect};
use crate::level::{Edit, End, Kind, Name};

/// Removes whole objects. A line that ran through a stop, switch or level crossing stays whole.
pub fn erase<'a>(site: Site, names: impl IntoIterator<Item = &'a Name>) -> Edit {
    let mut draft = Draft::new(site);
    draft.erase(names);
    draft.finish()
}

/// Removes what is built on these cells. Straights lose only that stretch, and water goes only if all of it lies inside.
pub fn erase_within(site: Site, cells: Rect) -> Edit {
    let mut draft = Draft::new(site);
    let parts = draft.parts_in(cells);
    let neighbours = draft.neighbours_of_all(&parts);
    for part in &parts {
        match part.straight() {
            Some(_) => draft.cut(part, cells),
            None => draft.remove(&part.name),
        }
    }
    for (name, lake) in draft.water_in(cells) {
        if cells.union(lake) == cells {
            draft.remove(&name);
        }
    }
    draft.heal(neighbours);
    draft.finish()
}

impl Draft<'_> {
    pub fn erase<'a>(&mut self, names: impl IntoIterator<Item = &'a Name>) {
        let parts: Vec<Part> = names.into_iter().filter_map(|name| self.get(name)).collect();
        let neighbours = self.neighbours_of_all(&parts);
        parts.iter().for_each(|part| self.remove(&part.name));
        for part in parts.iter().filter(|part| !part.is_line()) {
            if let ([back, front, ..], Some(line)) = (&part.ends()[..], Line::through(&part.kind))
                && self.is_joined(back)
                && self.is_joined(front)
            {
                self.fill(&line, part.frame(), part.length());
            }
        }
        self.heal(neighbours);
    }

    fn is_joined(&self, end: &End) -> bool {
        self.joined(end).is_some()
    }

    /// Each neighbour's name, with the number of neighbours that it has itself.
    fn neighbours_of_all(&self, parts: &[Part]) -> Vec<(Name, usize)> {
        let neighbours = parts.iter().flat_map(|part| self.neighbours(part));
        neighbours.map(|(part, _)| (part.name.clone(), self.neighbours(&part).len())).collect()
    }

    fn heal(&mut self, neighbours: Vec<(Name, usize)>) {
        for (name, had) in neighbours {
            let Some(part) = self.get(&name).filter(|part| self.neighbours(part).len() < had) else { continue };
            let joined: Vec<bool> = part.ends().iter().map(|end| self.is_joined(end)).collect();
            let (frame, length) = (part.frame(), part.length());
            match (&part.kind, Line::through(&part.kind), &joined[..]) {
                (Kind::Junction(_), ..) => self.refit_junction(&part),
                (Kind::Switch(_) | Kind::Fork(_), Some(line), [_, _, false])
                | (Kind::LevelCrossing(_), Some(line), [_, _, false, false]) => {
                    self.remove(&name);
                    self.fill(&line, frame, length);
                }
                (Kind::Switch(switch) | Kind::Fork(switch), Some(line), [_, false, true]) => {
                    self.remove(&name);
                    self.add(line.object(frame, switch.branch));
                }
                (Kind::LevelCrossing(_), _, [false, false, ..]) => {
                    self.remove(&name);
                    self.fill(&Line::Rail, Frame::new(part.at, part.heading.right()), part.width());
                }
                _ => {}
            }
        }
    }
}
