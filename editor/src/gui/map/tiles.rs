//! Square pieces of the map, kept as meshes until something in them changes.
//!
//! A tile holds everything that touches it and is clipped to its square, so tiles join without seams.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Mesh, Painter, Pos2, Rect};
use quayside_sim::geom::Point;
use quayside_sim::network::ObjectId;

use super::{BANDS, Camera, mesh};
use crate::scene::{Drawing, Label, Layer, Running, Scene, View};

/// A tile's side in cells, at one screen point a cell.
const SIDE: f64 = 192.0;
/// Levels of detail for each doubling of the zoom.
const LEVELS_PER_OCTAVE: i32 = 2;
/// The levels that may stand in for a tile, counted from its own, the best first.
const STAND_INS: [i32; 6] = [0, 1, -1, -2, -3, LAST_RESORT];
/// The stand-in to draw if there is none. One such tile covers sixteen.
const LAST_RESORT: i32 = -2 * LEVELS_PER_OCTAVE;
/// The vertices that one frame may spend on work that could wait.
const BUDGET: usize = 35_000;
/// What it costs to look at a tile's terrain, in vertices.
const TILE_COST: usize = 1_000;
/// The tiles to keep besides those on show.
const KEPT: usize = 250;

#[derive(Default)]
pub(super) struct Tiles {
    tiles: HashMap<Key, Tile>,
    /// A hash of the theme, overlays and pixel density that the tiles were drawn with.
    look: u64,
    shown: Vec<Shown>,
    frame: u64,
}

/// A tile on the screen, and the square that it is clipped to.
struct Shown {
    key: Key,
    within: Key,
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
    /// Makes sure that there are tiles to cover a view. Where the right one would be over budget, others stand in.
    pub fn update(&mut self, source: &Source, view: &View) -> Progress {
        let look = hash((source.scene.theme, source.scene.overlays, source.pixels_per_point.to_bits()));
        if self.look != look {
            *self = Tiles { look, ..Tiles::default() };
        }
        let budget = if self.tiles.is_empty() { usize::MAX } else { BUDGET };
        let mut wanted: Vec<_> = Key::covering(view).map(|key| (key, self.best_kept(key, view))).collect();
        wanted.sort_by_key(|(square, kept)| kept.map(|level| level == square.level));
        let mut spent = 0;
        self.shown.clear();
        self.frame += 1;
        for (square, kept) in wanted {
            let level = if spent < budget { square.level } else { kept.unwrap_or(square.level + LAST_RESORT) };
            for key in square.at_level(level, view) {
                let tile = self.tiles.entry(key).or_default();
                tile.last_shown = self.frame;
                spent += tile.renew_fixed(key, source) + tile.stacks.renew(key, source);
                self.shown.push(Shown { key, within: if level > square.level { key } else { square } });
            }
        }
        self.forget_oldest();
        let is_behind = self.shown.iter().any(|shown| shown.key.level != Key::level_for(view));
        if is_behind { Progress::Behind } else { Progress::UpToDate }
    }

    fn forget_oldest(&mut self) {
        let surplus = self.tiles.len().saturating_sub(KEPT + self.shown.len());
        if surplus > 0 {
            let mut by_age: Vec<(u64, Key)> = self.tiles.iter().map(|(&key, tile)| (tile.last_shown, key)).collect();
            by_age.sort_unstable_by_key(|&(last_shown, _)| last_shown);
            by_age[..surplus].iter().for_each(|(_, key)| drop(self.tiles.remove(key)));
        }
    }

    /// The nearest level at which all that shows of a square has been drawn.
    fn best_kept(&self, square: Key, view: &View) -> Option<i32> {
        let mut levels = STAND_INS.into_iter().map(|step| square.level + step);
        levels.find(|&level| square.at_level(level, view).all(|key| self.tiles.contains_key(&key)))
    }

    pub fn paint(&mut self, painter: &Painter, screen: Rect, camera: &Camera, band: usize) {
        let on_screen =
            |view: View| Rect::from_min_max(camera.to_screen(view.min, screen), camera.to_screen(view.max, screen));
        for Shown { key, within } in &self.shown {
            let Some(tile) = self.tiles.get_mut(key) else { continue };
            let (view, clip) = (key.view(), on_screen(within.view()));
            let place = TSTransform::new(on_screen(view).min.to_vec2(), (camera.zoom / view.scale) as f32);
            tile.fixed[band].paint(painter, clip, place);
            if BANDS[band][1] == Layer::Stacks {
                tile.stacks.sheet.paint(painter, clip, place);
            }
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.shown.iter().flat_map(|Shown { key, within }| {
            let labels = self.tiles.get(key).into_iter().flat_map(|tile| &tile.labels);
            labels.filter(|label| within.view().meets(label.at, label.at, 0.0))
        })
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
    fn level_for(view: &View) -> i32 {
        (view.scale.log2() * f64::from(LEVELS_PER_OCTAVE)).round() as i32
    }

    fn octave(level: i32) -> i32 {
        level.div_euclid(LEVELS_PER_OCTAVE)
    }

    /// In cells. It halves with each octave, so that the squares of all levels nest.
    fn side(level: i32) -> f64 {
        SIDE / f64::from(Key::octave(level)).exp2()
    }

    fn covering(view: &View) -> impl Iterator<Item = Key> + use<> {
        let level = Key::level_for(view);
        let index = |coordinate: f64| (coordinate / Key::side(level)).floor() as i64;
        Key::block(level, index(view.min.x)..index(view.max.x) + 1, index(view.min.y)..index(view.max.y) + 1)
    }

    /// The tiles of a level that cover what shows of this one.
    fn at_level(self, level: i32, view: &View) -> impl Iterator<Item = Key> {
        let finer = Key::octave(level) - Key::octave(self.level);
        let span = |index: i64| match finer {
            0.. => index << finer..(index + 1) << finer,
            _ => index >> -finer..(index >> -finer) + 1,
        };
        let keys = Key::block(level, span(self.column), span(self.row));
        keys.filter(move |key| finer <= 0 || key.view().meets(view.min, view.max, 0.0))
    }

    fn block(level: i32, columns: Range<i64>, rows: Range<i64>) -> impl Iterator<Item = Key> {
        rows.flat_map(move |row| columns.clone().map(move |column| Key { level, column, row }))
    }

    fn view(self) -> View {
        let scale = (f64::from(self.level) / f64::from(LEVELS_PER_OCTAVE)).exp2();
        let corner =
            |step: i64| Point::new((self.column + step) as f64, (self.row + step) as f64) * Key::side(self.level);
        View { min: corner(0), max: corner(1), scale }
    }
}

#[derive(Default)]
struct Tile {
    last_shown: u64,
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
        // The same objects may have other ids after a restart.
        let stamp = |areas: &[ObjectId]| {
            areas.iter().fold(built.revision(), |before, &area| hash((before, built.get(area).map(|it| it.revision))))
        };
        if self.areas.1 != Some(stamp(&self.areas.0)) {
            self.areas.0 = running.holding_areas(&key.view());
            self.areas.1 = Some(stamp(&self.areas.0));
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

    fn paint(&mut self, painter: &Painter, clip: Rect, place: TSTransform) {
        if self.own.is_empty() {
            return;
        }
        if std::mem::replace(&mut self.place, place) != place {
            // egui has dropped the last frame's copy by now, so this moves the vertices where they are.
            for (vertex, &own) in Arc::make_mut(&mut self.placed).vertices.iter_mut().zip(&self.own) {
                vertex.pos = place * own;
            }
        }
        painter.with_clip_rect(clip).add(egui::Shape::Mesh(self.placed.clone()));
    }
}
