//! Which train or ship may go next. One is let in only if everyone inside can still leave.

use super::*;
use crate::traffic::trucks::Trucks;

/// What matters about a liner when asking whether it can leave.
#[derive(Clone, Copy)]
struct Occupant {
    way_out: PathId,
    length: Length,
    /// A train stands on the track, while a moored ship is out of the way.
    blocks_way: bool,
}

impl Liner {
    fn occupant(&self, berth: Berth) -> Occupant {
        Occupant { way_out: berth.way_out, length: self.length, blocks_way: !self.is_ship() }
    }

    fn fits(&self, network: &Network, stop: ObjectId) -> bool {
        let kind = &network[stop].object.kind;
        let is_long_enough = |path| network.way(path).path.length >= self.length;
        kind.is_stop()
            && kind.mode() == Some(self.consist.mode)
            && network.paths_of(stop).next().is_some_and(is_long_enough)
    }
}

impl Liners {
    /// Departures first, since they make room; then arrivals in their order.
    pub(super) fn give_ways(&mut self, network: &Network, trucks: &mut Trucks) {
        for id in self.admitted.clone() {
            let liner = &self.liners[id];
            if liner.phase != Phase::Released {
                continue;
            }
            let is_free = |object| self.blocks.get(&object).is_none_or(|&holder| holder == id);
            let leave =
                |is_open: &dyn Fn(ObjectId) -> bool| self.way_out(network, liner.occupant(liner.berth()), is_open);
            if let Some(route) =
                leave(&|object| is_free(object) && !self.closed.contains(&object)).or_else(|| leave(&is_free))
            {
                self.reserve(network, trucks, id, route, Phase::Cleared);
            }
        }
        for id in self.queue.clone() {
            let free = self.liners[id].choices.iter().filter(|stop| !self.stops.contains_key(stop));
            if let Some((route, berth)) =
                free.into_iter().find_map(|&stop| self.way_in(network, &self.liners[id], stop))
            {
                self.queue.retain(|&other| other != id);
                self.admit(id, berth);
                self.reserve(network, trucks, id, route, Phase::Admitted);
            }
        }
    }

    pub fn place(&mut self, scope: &mut Scope, consist: Consist, stop: ObjectId) -> Option<LinerId> {
        let id = self.make(consist, &[stop]);
        let liner = &self.liners[id];
        let is_free = !self.stops.contains_key(&stop) && !self.blocks.contains_key(&stop);
        let route = self.entry(scope.network, stop, liner.length, |object| !self.closed.contains(&object));
        let way_in =
            route.and_then(|route| route.last().copied()).filter(|_| is_free && liner.fits(scope.network, stop));
        let Some(berth) = way_in.and_then(|way_in| self.safe_berth(scope.network, liner, way_in)) else {
            self.liners.remove(id);
            return None;
        };
        self.admit(id, berth);
        let liner = &mut self.liners[id];
        liner.phase = Phase::AtStop;
        liner.set_out(scope.network, vec![berth.way_in]);
        if liner.is_ship() {
            liner.journey.freed = 1;
        } else {
            self.blocks.insert(stop, id);
        }
        scope.journal.enter(&self.observation(id, scope.now));
        Some(id)
    }

    fn admit(&mut self, id: LinerId, berth: Berth) {
        self.liners[id].berth = Some(berth);
        self.stops.insert(berth.way_in.object, id);
        self.admitted.push(id);
    }

    fn reserve(&mut self, network: &Network, trucks: &mut Trucks, id: LinerId, route: Vec<PathId>, phase: Phase) {
        for &path in &route {
            self.blocks.insert(path.object, id);
            crossing_zone(network, path).into_iter().for_each(|zone| trucks.claim_crossing(zone));
        }
        self.liners[id].phase = phase;
        self.liners[id].set_out(network, route);
        self.any_moving = true;
    }

    fn way_in(&self, network: &Network, liner: &Liner, stop: ObjectId) -> Option<(Vec<PathId>, Berth)> {
        if !liner.fits(network, stop) {
            return None;
        }
        let is_open = |object| !self.blocks.contains_key(&object) && !self.closed.contains(&object);
        let route = self.entry(network, stop, liner.length, is_open)?;
        let berth = self.safe_berth(network, liner, *route.last()?)?;
        Some((route, berth))
    }

    fn entry(
        &self,
        network: &Network,
        stop: ObjectId,
        length: Length,
        is_open: impl Fn(ObjectId) -> bool,
    ) -> Option<Vec<PathId>> {
        let starts = self.portals.iter().flat_map(|&portal| network.departures(portal));
        let starts = starts.filter(|&path| network.way(path).mode() != Some(Mode::Road));
        network
            .track_route(starts, |path| path.object == stop, is_open)
            .filter(|route| clears_own_tail(network, route, length))
    }

    /// It will leave forwards if the track goes on to a portal, and otherwise the way it came.
    fn safe_berth(&self, network: &Network, liner: &Liner, way_in: PathId) -> Option<Berth> {
        let at = network[way_in.object].object.at;
        let mut berths = [way_in, way_in.reversed()].into_iter().map(|way_out| Berth { way_in, way_out, at });
        let is_open = |object| !self.closed.contains(&object);
        let berth = berths.find(|&berth| self.way_out(network, liner.occupant(berth), &is_open).is_some())?;
        self.all_can_leave(network, Some(liner.occupant(berth)), &BTreeSet::new()).then_some(berth)
    }

    fn way_out(
        &self,
        network: &Network,
        occupant: Occupant,
        is_open: &dyn Fn(ObjectId) -> bool,
    ) -> Option<Vec<PathId>> {
        let route =
            network.track_route([occupant.way_out].into_iter(), |path| network.is_portal(path.object), is_open)?;
        clears_own_tail(network, &route, occupant.length).then_some(route)
    }

    /// Whether there is an order in which everyone who has no way out yet can get one, keeping off `barred`.
    fn all_can_leave(&self, network: &Network, newcomer: Option<Occupant>, barred: &BTreeSet<ObjectId>) -> bool {
        let staying = self.admitted.iter().map(|&id| &self.liners[id]).filter(|liner| liner.phase < Phase::Cleared);
        let mut left: Vec<_> = staying.map(|liner| liner.occupant(liner.berth())).chain(newcomer).collect();
        loop {
            let can_leave = |occupant: &Occupant| {
                let stands_on = |object| left.iter().any(|other| other.blocks_way && other.way_out.object == object);
                let is_open =
                    |object| !barred.contains(&object) && (object == occupant.way_out.object || !stands_on(object));
                self.way_out(network, *occupant, &is_open).is_some()
            };
            match left.iter().position(can_leave) {
                Some(index) => left.swap_remove(index),
                None => return left.is_empty(),
            };
        }
    }

    pub fn can_serve(&self, network: &Network, stop: ObjectId) -> bool {
        self.entry(network, stop, Length::ZERO, |object| !self.closed.contains(&object)).is_some()
    }

    pub fn need(&self, network: &Network, objects: &BTreeSet<ObjectId>) -> bool {
        let has_track = |&object: &ObjectId| network[object].ways.iter().any(|way| way.mode() > Some(Mode::Road));
        objects.iter().any(|object| self.blocks.contains_key(object) || self.stops.contains_key(object))
            || (objects.iter().any(has_track) && !self.all_can_leave(network, None, objects))
    }

    /// Whoever holds the first block on a released liner's shortest way out.
    pub(super) fn in_the_way(&self, network: &Network, id: LinerId) -> Option<LinerId> {
        let liner = &self.liners[id];
        let holder = |object| self.blocks.get(&object).copied().filter(|&holder| holder != id);
        let is_moving = |holder: LinerId| self.liners[holder].phase != Phase::Released;
        let occupant = liner.occupant(liner.berth());
        // A way that only liners with other business are on will clear by itself, so it comes first.
        let route = self.way_out(network, occupant, &|object| holder(object).is_none_or(is_moving));
        let route = route.or_else(|| self.way_out(network, occupant, &|_| true))?;
        route.iter().find_map(|path| holder(path.object))
    }
}

/// A route round a loop can cross itself, which a long train must not do before its tail has passed.
fn clears_own_tail(network: &Network, route: &[PathId], length: Length) -> bool {
    let (mut left_at, mut distance) = (BTreeMap::new(), Length::ZERO);
    route.iter().all(|&path| {
        let start = distance;
        distance += network.way(path).path.length;
        left_at.insert(path.object, distance).is_none_or(|left| left + length <= start)
    })
}
