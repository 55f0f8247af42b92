//! Which spaces can't share cells. The planner and the problem list both judge by this.

use crate::geom::Rect;
use crate::level::{Ground, Space};

/// What is wrong with some cells of a space. `K` names the other object.
pub(crate) enum Clash<K> {
    Overlap(K),
    /// The space needs land.
    OnWater(K),
    /// The space is water, and the other needs land.
    Floods(K),
    /// The space needs water.
    Dry,
}

impl<K> Clash<K> {
    pub fn other(&self) -> Option<&K> {
        match self {
            Clash::Overlap(other) | Clash::OnWater(other) | Clash::Floods(other) => Some(other),
            Clash::Dry => None,
        }
    }
}

/// How a space conflicts with the spaces of other objects, and where.
pub(crate) fn clashes<K: Clone>(space: Space, others: &[(K, Space)]) -> Vec<(Clash<K>, Rect)> {
    let with_other = |(key, other): &(K, Space)| {
        let clash = match (space.ground, other.ground) {
            (Ground::NeedsLand, Ground::IsWater) => Clash::OnWater,
            (Ground::IsWater, Ground::NeedsLand) => Clash::Floods,
            (Ground::IsWater, _) | (_, Ground::IsWater) => return None,
            _ => Clash::Overlap,
        };
        Some((clash(key.clone()), space.cells.intersection(other.cells)?))
    };
    let mut found: Vec<_> = others.iter().filter_map(with_other).collect();
    if space.ground == Ground::NeedsWater {
        let water = others.iter().filter(|(_, other)| other.ground == Ground::IsWater).map(|(_, other)| other.cells);
        found.extend(uncovered(space.cells, water).into_iter().map(|cells| (Clash::Dry, cells)));
    }
    found
}

/// What is left of `cells` outside all the covers.
pub(crate) fn uncovered(cells: Rect, covers: impl IntoIterator<Item = Rect>) -> Vec<Rect> {
    covers.into_iter().fold(vec![cells], |left, cover| left.into_iter().flat_map(|part| part.without(cover)).collect())
}
