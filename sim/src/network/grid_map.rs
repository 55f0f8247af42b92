//! From cells to objects. Rectangles in a tree, so memory follows the number of objects and not the map's area.

use std::collections::BTreeMap;
use std::sync::Arc;

use rstar::{AABB, RTree, RTreeObject};

use super::ObjectId;
use crate::geom::{Cell, Rect};
use crate::level::Space;

/// In districts that clones share, so that an edit copies only those that it touches.
#[derive(Clone, Debug, Default)]
pub(super) struct GridMap(RTree<District>);

/// The spaces whose least corner lies in a square.
#[derive(Clone, Debug)]
struct District {
    square: Rect,
    entries: Arc<RTree<Entry>>,
    envelope: AABB<[i64; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry(ObjectId, Space);

impl RTreeObject for Entry {
    type Envelope = AABB<[i64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        envelope(self.1.cells)
    }
}

impl RTreeObject for District {
    type Envelope = AABB<[i64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        self.envelope
    }
}

impl PartialEq for District {
    fn eq(&self, other: &District) -> bool {
        self.square == other.square
    }
}

fn envelope(Rect { min, max }: Rect) -> AABB<[i64; 2]> {
    AABB::from_corners([min.x.into(), min.y.into()], [max.x.into(), max.y.into()])
}

fn square(space: Space) -> Rect {
    const WITHIN: i32 = 511;
    let Cell { x, y } = space.cells.min;
    Rect { min: Cell::new(x & !WITHIN, y & !WITHIN), max: Cell::new(x | WITHIN, y | WITHIN) }
}

impl GridMap {
    pub fn extend(&mut self, spaces: impl Iterator<Item = (ObjectId, Space)>) {
        let mut by_square = BTreeMap::<_, Vec<_>>::new();
        spaces.for_each(|(id, space)| by_square.entry(square(space)).or_default().push(Entry(id, space)));
        for (square, added) in by_square {
            self.change(square, |entries| match entries.size() {
                0 => *entries = RTree::bulk_load(added),
                _ => added.into_iter().for_each(|entry| entries.insert(entry)),
            });
        }
    }

    pub fn remove(&mut self, id: ObjectId, space: Space) {
        self.change(square(space), |entries| _ = entries.remove(&Entry(id, space)));
    }

    fn change(&mut self, square: Rect, change: impl FnOnce(&mut RTree<Entry>)) {
        let old = self.0.locate_in_envelope_intersecting(&envelope(square)).find(|it| it.square == square).cloned();
        let mut entries = old.and_then(|old| self.0.remove(&old)).map(|old| old.entries).unwrap_or_default();
        change(Arc::make_mut(&mut entries));
        if entries.size() > 0 {
            self.0.insert(District { square, envelope: entries.root().envelope(), entries });
        }
    }

    /// In no particular order.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = (ObjectId, Space)> {
        let districts = self.0.locate_in_envelope_intersecting(&envelope(area));
        let entries = districts.flat_map(move |it| it.entries.locate_in_envelope_intersecting(&envelope(area)));
        entries.map(|entry| (entry.0, entry.1))
    }

    /// Sorted, since the tree's own order depends on its history.
    pub fn within(&self, area: Rect) -> Vec<(ObjectId, Space)> {
        let mut found: Vec<_> = self.touching(area).collect();
        found.sort_unstable_by_key(|(id, space)| (*id, space.cells));
        found
    }

    pub fn bounds(&self) -> Option<Rect> {
        let all = self.0.root().envelope();
        let cell = |[x, y]: [i64; 2]| Cell::new(x as i32, y as i32);
        (self.0.size() > 0).then(|| Rect { min: cell(all.lower()), max: cell(all.upper()) })
    }
}
