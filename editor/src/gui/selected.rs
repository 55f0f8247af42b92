//! What every frame asks about the selection, worked out once, since it may hold the whole of a large level.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use quayside_sim::geom::Rect;
use quayside_sim::level::{Kind, Name};
use quayside_sim::network::Network;

#[derive(Default)]
pub(super) struct Selected {
    /// The selection and the network's revision that this was made from.
    of: (Arc<BTreeSet<Name>>, u64),
    /// Each object with its bounds.
    pub places: Vec<(Name, Rect)>,
    /// Their properties, with those that are alike listed once.
    pub kinds: Vec<Kind>,
    /// How many there are under each label.
    pub counts: BTreeMap<&'static str, usize>,
}

impl Selected {
    pub fn follow(&mut self, names: &Arc<BTreeSet<Name>>, network: &Network) {
        if Arc::ptr_eq(&self.of.0, names) && self.of.1 == network.revision() {
            return;
        }
        *self = Selected { of: (names.clone(), network.revision()), ..Selected::default() };
        let mut seen = HashSet::new();
        for placed in names.iter().filter_map(|name| network.get(network.find(name)?)) {
            let kind = &placed.object.kind;
            self.places.push((placed.name.clone(), placed.bounds));
            self.kinds.extend(seen.insert(kind).then(|| kind.clone()));
            *self.counts.entry(kind.label()).or_default() += 1;
        }
    }
}
