//! An object together with what is derived from it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::JunctionPlan;
use crate::geom::Rect;
use crate::level::{Mode, Name, Object, Space, Way};

/// An object on the map.
#[derive(Clone, Debug)]
pub struct Placed {
    pub name: Name,
    pub object: Arc<Object>,
    pub spaces: Vec<Space>,
    pub bounds: Rect,
    /// Its paths, which for a junction are its links.
    pub ways: Vec<Way>,
    pub junction: Option<Arc<JunctionPlan>>,
    /// It shares a cell with another object, as after a bad merge, so nothing runs on it.
    pub overlapped: bool,
    /// A hash of the object and its paths, for caches.
    pub revision: u64,
}

impl Placed {
    /// With its spaces, but no paths yet: those depend on its neighbours.
    pub(super) fn new(name: Name, object: Arc<Object>) -> Placed {
        let spaces = object.spaces();
        let bounds = spaces.iter().fold(Rect::of(object.at), |bounds, space| bounds.union(space.cells));
        Placed { name, object, spaces, bounds, ways: Vec::new(), junction: None, overlapped: false, revision: 0 }
    }

    pub(super) fn content_hash(&self, hand: crate::lanes::Hand) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        let arms = self.junction.as_ref().map(|junction| &junction.arms);
        // A change of hand lays only the roads again.
        let hand = (self.object.kind.mode() == Some(Mode::Road)).then_some(hand);
        (&self.name, &self.object, arms, hand, self.overlapped).hash(&mut hasher);
        hasher.finish()
    }
}
