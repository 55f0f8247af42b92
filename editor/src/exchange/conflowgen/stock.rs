//! Spreads the containers that are in port at the start of a window over a level's holding areas.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use quayside_sim::level::{HoldingArea, Kind, Level, Name, Size};
use quayside_sim::limits;
use quayside_sim::network::Network;

use super::timetable::{Lots, Parcel};

/// Replaces all starting stock. The storage yard fills evenly, and only then the areas at quays and stations.
/// If the parcels don't fit, the error says how many do.
pub(super) fn lay_in<'a>(level: &mut Level, parcels: impl Iterator<Item = &'a Parcel>) -> Result<(), usize> {
    let mut stores = stores(level);
    let queue: BinaryHeap<_> = stores.iter().enumerate().map(|(index, store)| store.rank(index)).collect();
    // An area that is full for one size may still have room for the other.
    let mut queues = Size::ALL.map(|_| queue.clone());
    for (placed, parcel) in parcels.enumerate() {
        let queue = &mut queues[parcel.size as usize];
        let mut emptiest = std::iter::from_fn(|| queue.pop()).map(|Reverse((.., index))| index);
        let index = emptiest.find(|&index| stores[index].takes(parcel.size)).ok_or(placed)?;
        stores[index].held[parcel.size as usize] += 1;
        stores[index].lots.add(parcel);
        queue.push(stores[index].rank(index));
    }
    let mut stock: BTreeMap<_, _> = stores.into_iter().map(|store| (store.name, store.lots.into_vec())).collect();
    for (name, object) in level.objects.iter_mut().filter(|(_, object)| matches!(object.kind, Kind::HoldingArea(_))) {
        if let Kind::HoldingArea(area) = &mut Arc::make_mut(object).kind {
            area.stock = stock.remove(name).unwrap_or_default();
        }
    }
    Ok(())
}

/// A holding area that a crane reaches.
struct Store {
    name: Name,
    area: HoldingArea,
    /// Its crane also works ships or trains, which need the room.
    is_apron: bool,
    /// By size.
    held: [u64; 2],
    lots: Lots,
}

impl Store {
    fn takes(&self, size: Size) -> bool {
        let [short, long] = Size::ALL.map(|other| self.held[other as usize] + u64::from(other == size));
        self.area.holds(long, short) && long + short <= limits::STOCK
    }

    fn rank(&self, index: usize) -> Reverse<(bool, u64, usize)> {
        let room = (self.area.bays * self.area.rows) as u64 * u64::from(self.area.height);
        Reverse((self.is_apron, ((self.held[0] + 2 * self.held[1]) << 20) / room, index))
    }
}

fn stores(level: &Level) -> Vec<Store> {
    let network = Network::new(level);
    let mut stores: BTreeMap<&Name, Store> = BTreeMap::new();
    for reach in level.objects.values().filter_map(|object| object.reach()) {
        let under: Vec<_> = network.objects_in(reach).into_iter().map(|id| &network[id]).collect();
        let is_apron = under.iter().any(|placed| matches!(placed.object.kind, Kind::Dock(_) | Kind::Station(_)));
        for placed in under {
            let Kind::HoldingArea(area) = &placed.object.kind else { continue };
            let (name, area) = (placed.name.clone(), HoldingArea::new(area.bays, area.rows, area.height));
            let store = Store { name, area, is_apron, held: [0; 2], lots: Lots::default() };
            stores.entry(&placed.name).or_insert(store).is_apron |= is_apron;
        }
    }
    stores.into_values().collect()
}
