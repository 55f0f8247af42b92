//! Covers the screen with tiles, and decides which to draw now, which later and which on another thread.
//!
//! A tile holds everything that touches it and is clipped to its square, so tiles join without seams.

use std::collections::{BTreeMap, HashMap};

use egui::{Painter, Rect};
use quayside_sim::geom::Point;

use super::Camera;
use super::key::{Key, LEVELS_PER_OCTAVE};
use super::source::{self, Source};
use super::tile::{Renewal, Tile};
use crate::document::Job;
use crate::scene::{Label, View};

/// The levels that may stand in for a tile, counted from its own, the best first.
const STAND_INS: [i32; 6] = [0, 1, -1, -2, -3, LAST_RESORT];
/// The stand-in to draw if there is none. One such tile covers sixteen.
const LAST_RESORT: i32 = -2 * LEVELS_PER_OCTAVE;
/// The vertices that one frame may spend on work that could wait.
const BUDGET: usize = 20_000;
/// The screen points round the view that another thread draws ahead of a pan.
const AHEAD: f64 = 150.0;
/// The tiles to keep besides those on show.
const KEPT: usize = 250;

#[derive(Default)]
pub(super) struct Tiles {
    tiles: HashMap<Key, Tile>,
    /// The tiles on the screen, each with the squares that it is clipped to.
    shown: BTreeMap<Key, Vec<View>>,
    aside: Option<Job<Vec<(Key, Renewal)>>>,
    frame: u64,
}

/// From afar, one tile of a large level can hold thousands of objects.
fn is_slow(source: &Source, level: i32) -> bool {
    level < 0 && source::is_large(source.scene)
}

impl Tiles {
    /// Finds tiles to cover a view, and returns whether they are the right ones. If not, others stand in for now.
    pub fn update(&mut self, source: &Source, view: &View) -> bool {
        self.frame += 1;
        self.work_aside(source, view);
        let budget = if self.tiles.is_empty() && !source::is_large(source.scene) { usize::MAX } else { BUDGET };
        let mut wanted: Vec<_> = Key::covering(view).map(|key| (key, self.best_kept(key, view))).collect();
        wanted.sort_by_key(|(square, kept)| kept.map(|level| level == square.level));
        let (mut spent, mut is_right) = (0, self.aside.is_none());
        self.shown.clear();
        for (square, kept) in wanted {
            let level = if is_slow(source, square.level) {
                kept.or_else(|| self.partly_kept(square, view)).unwrap_or(square.level)
            } else if spent < budget {
                square.level
            } else {
                kept.unwrap_or(square.level + LAST_RESORT)
            };
            is_right &= level == square.level;
            spent += square.at_level(level, view).map(|key| self.show(key, square, source)).sum::<usize>();
        }
        self.shown.values_mut().for_each(join);
        self.forget_oldest();
        is_right
    }

    pub fn is_working(&self) -> bool {
        self.aside.as_ref().is_some_and(|job| !job.is_finished())
    }

    /// Takes in what the other thread has drawn, and gives it the slow tiles that are missing or out of date.
    fn work_aside(&mut self, source: &Source, view: &View) {
        for (key, renewal) in Job::take_finished(&mut self.aside).into_iter().flatten() {
            let tile = self.tiles.entry(key).or_default();
            tile.renew(renewal);
            tile.last_shown = self.frame;
        }
        if self.aside.is_some() || !is_slow(source, Key::level_for(view)) {
            return;
        }
        let ahead = Point::new(AHEAD, AHEAD) * view.pixel();
        let keys = Key::covering(&View { min: view.min - ahead, max: view.max + ahead, ..*view });
        let stale = keys.filter(|key| !self.tiles.get(key).is_some_and(|tile| tile.is_current(source)));
        let stale: Vec<_> = stale.map(|key| (key, self.tiles.get(&key).and_then(|tile| tile.content))).collect();
        let look = source.look;
        self.aside = (!stale.is_empty()).then(|| {
            source::draw_aside(source.scene, move |scene| {
                stale.into_iter().map(|(key, had)| (key, Renewal::of(key, had, scene, look))).collect()
            })
        });
    }

    /// Puts a tile on the screen for a square, and returns what that cost. A slow one is shown as it is, if at all.
    fn show(&mut self, key: Key, square: Key, source: &Source) -> usize {
        let is_slow = is_slow(source, key.level);
        if is_slow && !self.tiles.contains_key(&key) {
            return 0;
        }
        self.shown.entry(key).or_default().push(if key.level > square.level { key } else { square }.view());
        let tile = self.tiles.entry(key).or_default();
        tile.last_shown = self.frame;
        let is_due = !is_slow && !tile.is_current(source);
        let renewal = is_due.then(|| Renewal::of(key, tile.content, source.scene, source.look));
        renewal.map_or(0, |renewal| tile.renew(renewal)) + tile.stacks.renew(key, source)
    }

    fn forget_oldest(&mut self) {
        let surplus = self.tiles.len().saturating_sub(KEPT + 2 * self.shown.len());
        if surplus > 0 {
            let mut by_age: Vec<(u64, Key)> = self.tiles.iter().map(|(&key, tile)| (tile.last_shown, key)).collect();
            by_age.sort_unstable();
            by_age[..surplus].iter().for_each(|(_, key)| drop(self.tiles.remove(key)));
        }
    }

    /// The nearest level at which all that shows of a square has been drawn.
    fn best_kept(&self, square: Key, view: &View) -> Option<i32> {
        let mut levels = STAND_INS.into_iter().map(|step| square.level + step);
        levels.find(|&level| square.at_level(level, view).all(|key| self.tiles.contains_key(&key)))
    }

    /// The nearest finer level at which any of it has been, as after zooming out.
    fn partly_kept(&self, square: Key, view: &View) -> Option<i32> {
        let mut levels = square.level + 1..=square.level - LAST_RESORT;
        levels.find(|&level| square.at_level(level, view).any(|key| self.tiles.contains_key(&key)))
    }

    pub fn paint(&mut self, painter: &Painter, screen: Rect, camera: &Camera, band: usize) {
        for (key, squares) in &self.shown {
            let Some(tile) = self.tiles.get_mut(key) else { continue };
            for square in squares {
                let clip =
                    Rect::from_min_max(camera.to_screen(square.min, screen), camera.to_screen(square.max, screen));
                let painter = painter.with_clip_rect(clip);
                tile.fixed.paint(&painter, screen, camera, band);
                tile.stacks.sheets.paint(&painter, screen, camera, band);
            }
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.shown.iter().flat_map(|(key, squares)| {
            let labels = self.tiles.get(key).into_iter().flat_map(|tile| &tile.labels);
            labels.filter(|label| squares.iter().any(|square| square.meets(label.at, label.at, 0.0)))
        })
    }
}

/// Makes one of squares that fill a rectangle, since a tile's whole mesh is copied for each.
fn join(squares: &mut Vec<View>) {
    let area = |view: &View| (view.max.x - view.min.x) * (view.max.y - view.min.y);
    let whole = squares.iter().copied().reduce(|a, b| View {
        min: Point::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
        max: Point::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        ..a
    });
    if let Some(whole) = whole.filter(|whole| area(whole) == squares.iter().map(area).sum::<f64>()) {
        *squares = vec![whole];
    }
}
