//! From cells to objects. Rectangles in a tree, so memory follows the number of objects and not the map's area.

use rstar::{AABB, RTree, RTreeObject};

use super::ObjectId;
use crate::geom::{Cell, Rect};
use crate::level::Space;

#[derive(Clone, Debug, Default)]
pub(super) struct GridMap(RTree<Entry>);

#[derive(Clone, Debug, PartialEq)]
struct Entry(ObjectId, Space);

impl RTreeObject for Entry {
    type Envelope = AABB<[i64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        envelope(self.1.cells)
    }
}

fn envelope(Rect { min, max }: Rect) -> AABB<[i64; 2]> {
    AABB::from_corners([min.x.into(), min.y.into()], [max.x.into(), max.y.into()])
}

impl GridMap {
    pub fn extend(&mut self, spaces: impl Iterator<Item = (ObjectId, Space)>) {
        let entries = spaces.map(|(id, space)| Entry(id, space));
        if self.0.size() == 0 {
            self.0 = RTree::bulk_load(entries.collect());
        } else {
            entries.for_each(|entry| self.0.insert(entry));
        }
    }

    pub fn remove(&mut self, id: ObjectId, space: Space) {
        self.0.remove(&Entry(id, space));
    }

    /// In no particular order.
    pub fn touching(&self, area: Rect) -> impl Iterator<Item = (ObjectId, Space)> {
        self.0.locate_in_envelope_intersecting(&envelope(area)).map(|entry| (entry.0, entry.1))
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
