//! Square pieces of the map, kept as meshes until something in them changes.
//!
//! A tile holds everything that touches it and is clipped to its square, so tiles join without seams.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Mesh, Painter, Pos2, Rect};
use quayside_sim::geom::Point;
use quayside_sim::network::ObjectId;

use super::{BANDS, Camera, mesh};
use crate::scene::{Drawing, Label, Layer, Running, Scene, View};

/// A tile's side in screen points, at the zoom that it was drawn for.
const SIDE: f64 = 256.0;
/// Levels of detail for each doubling of the zoom.
const LEVELS_PER_OCTAVE: f64 = 2.0;
/// The levels by which the tiles on show may lag behind the zoom while better ones are made.
const MOST_LAG: i32 = 3;
/// The vertices that one frame may spend on work that could wait.
const BUDGET: usize = 60_000;
/// What it costs to look at a tile's terrain, in vertices.
const TILE_COST: usize = 1_500;
/// The tiles to keep, before those out of sight are dropped.
const KEPT: usize = 400;

#[derive(Default)]
pub(super) struct Tiles {
    tiles: HashMap<Key, Tile>,
    /// A hash of the theme, overlays and pixel density that the tiles were drawn with.
    look: u64,
    /// The tiles on show, all of one level.
    shown: Vec<Key>,
}

/// What tiles are drawn from.
pub(super) struct Source<'a> {
    scene: &'a Scene<'a>,
    running: Option<&'a Running<'a>>,
    /// A hash of the containers' colours.
    colours: u64,
    pixels_per_point: f32,
}

impl<'a> Source<'a> {
    pub fn new(scene: &'a Scene<'a>, running: Option<&'a Running<'a>>, pixels_per_point: f32) -> Source<'a> {
        Source { scene, running, colours: hash(running.map(Running::destinations)), pixels_per_point }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    UpToDate,
    /// Some work was left for the next frame.
    Behind,
}

impl Tiles {
    /// Makes sure that there are tiles to cover a view.
    pub fn update(&mut self, source: &Source, view: &View) -> Progress {
        let look = hash((source.scene.theme, source.scene.overlays, source.pixels_per_point.to_bits()));
        if self.look != look {
            *self = Tiles { look, ..Tiles::default() };
        }
        let wanted = (view.scale.log2() * LEVELS_PER_OCTAVE).round() as i32;
        let stand_in =
            self.shown.first().map(|key| key.level).filter(|level| level.abs_diff(wanted) <= MOST_LAG as u32);
        let mut spent = 0;
        let level = stand_in.filter(|&level| level != wanted).filter(|_| {
            !Key::covering(view, wanted).all(|key| {
                let affordable = spent < BUDGET;
                spent += if affordable { self.renew(key, source) } else { 0 };
                affordable
            })
        });
        self.shown = Key::covering(view, level.unwrap_or(wanted)).collect();
        for key in self.shown.clone() {
            self.renew(key, source);
        }
        if self.tiles.len() > KEPT + 2 * self.shown.len() {
            self.tiles.retain(|key, _| {
                key.level == wanted && key.view().meets(view.min, view.max, 0.0) || self.shown.contains(key)
            });
        }
        if level.is_some() { Progress::Behind } else { Progress::UpToDate }
    }

    /// Draws what is missing or out of date in a tile, and says what that cost.
    fn renew(&mut self, key: Key, source: &Source) -> usize {
        let tile = self.tiles.entry(key).or_default();
        tile.renew_fixed(key, source) + tile.stacks.renew(key, source)
    }

    pub fn paint(&mut self, painter: &Painter, screen: Rect, camera: &Camera, band: usize) {
        for key in &self.shown {
            let Some(tile) = self.tiles.get_mut(key) else { continue };
            let View { min, max, scale } = key.view();
            let square = Rect::from_min_max(camera.to_screen(min, screen), camera.to_screen(max, screen));
            let place = TSTransform::new(square.min.to_vec2(), (camera.zoom / scale) as f32);
            tile.fixed[band].paint(painter, square, place);
            if BANDS[band][1] == Layer::Stacks {
                tile.stacks.sheet.paint(painter, square, place);
            }
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.shown.iter().filter_map(|key| self.tiles.get(key)).flat_map(|tile| &tile.labels)
    }
}

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key {
    level: i32,
    column: i64,
    row: i64,
}

impl Key {
    fn scale(level: i32) -> f64 {
        (f64::from(level) / LEVELS_PER_OCTAVE).exp2()
    }

    fn covering(view: &View, level: i32) -> impl Iterator<Item = Key> + use<> {
        let index = |coordinate: f64| (coordinate * Key::scale(level) / SIDE).floor() as i64;
        let (columns, rows) = (index(view.min.x)..=index(view.max.x), index(view.min.y)..=index(view.max.y));
        rows.flat_map(move |row| columns.clone().map(move |column| Key { level, column, row }))
    }

    fn view(self) -> View {
        let scale = Key::scale(self.level);
        let corner = |step: i64| Point::new((self.column + step) as f64, (self.row + step) as f64) * (SIDE / scale);
        View { min: corner(0), max: corner(1), scale }
    }
}

#[derive(Default)]
struct Tile {
    /// The revision of the whole network when this tile was last checked.
    network: Option<u64>,
    /// The sum of the revisions of the objects near it.
    content: Option<u64>,
    fixed: [Sheet; BANDS.len()],
    stacks: Stacks,
    labels: Vec<Label>,
}

impl Tile {
    fn renew_fixed(&mut self, key: Key, &Source { scene, pixels_per_point, .. }: &Source) -> usize {
        if self.network.replace(scene.network.revision()) == Some(scene.network.revision()) {
            return 0;
        }
        let near = scene.near(&key.view());
        let content = near.iter().fold(0, |sum: u64, placed| sum.wrapping_add(placed.revision));
        if self.content.replace(content) == Some(content) {
            return near.len();
        }
        let mut drawing = Drawing::new(key.view());
        scene.draw_fixed(&mut drawing, &near);
        self.fixed = BANDS.map(|layers| Sheet::new(mesh::tessellate(&drawing, layers, Pos2::ZERO, pixels_per_point)));
        self.labels = drawing.labels;
        TILE_COST + near.len() + self.fixed.iter().map(Sheet::vertices).sum::<usize>()
    }
}

/// A tile's containers, which change far more often than what is built.
#[derive(Default)]
struct Stacks {
    /// The holding areas in sight, and the revision of what was built when they were looked up.
    areas: (Vec<ObjectId>, Option<u64>),
    /// A hash of what the sheet shows.
    content: u64,
    sheet: Sheet,
}

impl Stacks {
    fn renew(&mut self, key: Key, &Source { running, colours, pixels_per_point, .. }: &Source) -> usize {
        let Some(running) = running else {
            *self = Stacks::default();
            return 0;
        };
        let built = running.world().built();
        if self.areas.1 != Some(built.revision()) {
            self.areas = (running.holding_areas(&key.view()), Some(built.revision()));
        }
        let revisions = self.areas.0.iter().map(|&area| (built[area].revision, running.world().stacks_revision(area)));
        let content = revisions.fold(colours, |before, revision| hash((before, revision)));
        if std::mem::replace(&mut self.content, content) == content {
            return 0;
        }
        let mut drawing = Drawing::new(key.view());
        running.draw_stacks(&mut drawing, &self.areas.0);
        let layers = [Layer::StackShadow, Layer::Stacks];
        self.sheet = Sheet::new(mesh::tessellate(&drawing, layers, Pos2::ZERO, pixels_per_point));
        self.sheet.vertices()
    }
}

/// A mesh in its tile's own points, and its copy for where the tile last was on the screen.
#[derive(Default)]
struct Sheet {
    own: Vec<Pos2>,
    placed: Arc<Mesh>,
    place: TSTransform,
}

impl Sheet {
    fn new(mesh: Mesh) -> Sheet {
        let own = mesh.vertices.iter().map(|vertex| vertex.pos).collect();
        Sheet { own, placed: Arc::new(mesh), place: TSTransform::IDENTITY }
    }

    fn vertices(&self) -> usize {
        self.own.len()
    }

    fn paint(&mut self, painter: &Painter, square: Rect, place: TSTransform) {
        if self.own.is_empty() {
            return;
        }
        if std::mem::replace(&mut self.place, place) != place {
            // egui has dropped the last frame's copy by now, so this moves the vertices where they are.
            for (vertex, &own) in Arc::make_mut(&mut self.placed).vertices.iter_mut().zip(&self.own) {
                vertex.pos = place * own;
            }
        }
        painter.with_clip_rect(square).add(egui::Shape::Mesh(self.placed.clone()));
    }
}
