//! One square of the map as meshes, which are drawn again only when something in it has changed.

use quayside_sim::network::ObjectId;

use super::key::Key;
use super::sheets::Sheets;
use super::source::{Look, Source, hash};
use crate::scene::{Drawing, Label, Scene};

/// What it costs to look at a tile's terrain, in vertices.
const TERRAIN_COST: usize = 1_000;

#[derive(Default)]
pub(super) struct Tile {
    pub last_shown: u64,
    pub fixed: Sheets,
    pub labels: Vec<Label>,
    pub stacks: Stacks,
    /// The revision of the whole network and the look, when this tile was last checked.
    checked: Option<(u64, u64)>,
    /// The sum of the look and the revisions of the objects near it.
    pub content: Option<u64>,
}

/// What brings a tile's fixed part up to date.
pub(super) struct Renewal {
    checked: (u64, u64),
    content: u64,
    drawn: Option<(Sheets, Vec<Label>)>,
    /// In vertices.
    cost: usize,
}

impl Renewal {
    /// Draws nothing if the tile's content is still what it `had`.
    pub fn of(key: Key, had: Option<u64>, scene: &Scene, look: Look) -> Renewal {
        let near = scene.near(&key.view());
        let content = near.iter().fold(look.hash, |sum, placed| sum.wrapping_add(placed.revision));
        let drawn = (had != Some(content)).then(|| {
            let mut drawing = Drawing::new(key.view());
            scene.draw_fixed(&mut drawing, &near);
            (Sheets::of(&drawing, look.pixels_per_point), drawing.labels)
        });
        let cost = near.len() + drawn.as_ref().map_or(0, |(sheets, _)| TERRAIN_COST + sheets.vertices());
        Renewal { checked: (scene.network.revision(), look.hash), content, drawn, cost }
    }
}

impl Tile {
    pub fn is_current(&self, source: &Source) -> bool {
        self.checked == Some((source.scene.network.revision(), source.look.hash))
    }

    /// Returns what the renewal cost.
    pub fn renew(&mut self, renewal: Renewal) -> usize {
        if let Some(drawn) = renewal.drawn {
            ((self.fixed, self.labels), self.content) = (drawn, Some(renewal.content));
        }
        self.checked = Some(renewal.checked).filter(|_| self.content == Some(renewal.content));
        renewal.cost
    }
}

/// A tile's containers, which change far more often than what is built.
#[derive(Default)]
pub(super) struct Stacks {
    pub sheets: Sheets,
    /// The holding areas in sight, and the revision of what was built when they were looked up.
    areas: (Vec<ObjectId>, Option<u64>),
    /// A hash of what the sheets show.
    content: u64,
}

impl Stacks {
    /// Returns the vertices that it drew.
    pub fn renew(&mut self, key: Key, source: &Source) -> usize {
        let Some(running) = &source.running else {
            *self = Stacks::default();
            return 0;
        };
        let built = running.world().built();
        // The same objects may have other ids after a restart.
        let stamp = |areas: &[ObjectId]| {
            areas.iter().fold(built.revision(), |before, &area| hash((before, built.get(area).map(|it| it.revision))))
        };
        if self.areas.1 != Some(stamp(&self.areas.0)) {
            self.areas.0 = running.holding_areas(&key.view());
            self.areas.1 = Some(stamp(&self.areas.0));
        }
        let revisions = self.areas.0.iter().map(|&area| (built[area].revision, running.world().stacks_revision(area)));
        let content = revisions.fold(source.colours ^ source.look.hash, |before, revision| hash((before, revision)));
        if std::mem::replace(&mut self.content, content) == content {
            return 0;
        }
        let mut drawing = Drawing::new(key.view());
        running.draw_stacks(&mut drawing, &self.areas.0);
        self.sheets = Sheets::of(&drawing, source.look.pixels_per_point);
        self.sheets.vertices()
    }
}
