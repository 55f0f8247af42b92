//! Which square of the map a tile shows, and in how much detail.

use std::ops::Range;

use quayside_sim::geom::Point;

use crate::scene::View;

/// A tile's side in cells, at one screen point a cell. That is level 0.
const SIDE: f64 = 192.0;
/// Levels of detail for each doubling of the zoom.
pub(super) const LEVELS_PER_OCTAVE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub level: i32,
    column: i64,
    row: i64,
}

impl Key {
    pub fn level_for(view: &View) -> i32 {
        (view.scale.log2() * f64::from(LEVELS_PER_OCTAVE)).round() as i32
    }

    fn octave(level: i32) -> i32 {
        level.div_euclid(LEVELS_PER_OCTAVE)
    }

    /// In cells. It halves with each octave, so that the squares of all levels nest.
    fn side(level: i32) -> f64 {
        SIDE / f64::from(Key::octave(level)).exp2()
    }

    pub fn covering(view: &View) -> impl Iterator<Item = Key> + use<> {
        let level = Key::level_for(view);
        let index = |coordinate: f64| (coordinate / Key::side(level)).floor() as i64;
        Key::block(level, index(view.min.x)..index(view.max.x) + 1, index(view.min.y)..index(view.max.y) + 1)
    }

    /// The tiles of a level that cover what shows of this one.
    pub fn at_level(self, level: i32, view: &View) -> impl Iterator<Item = Key> {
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

    pub fn view(self) -> View {
        let scale = (f64::from(self.level) / f64::from(LEVELS_PER_OCTAVE)).exp2();
        let corner =
            |step: i64| Point::new((self.column + step) as f64, (self.row + step) as f64) * Key::side(self.level);
        View { min: corner(0), max: corner(1), scale }
    }
}
