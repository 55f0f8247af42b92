//! Where many trucks are at once, for a map on which each is only a speck.

use super::{TRUCK_LENGTH, TruckId, Trucks};
use crate::geom::{Pose, Rect};
use crate::network::Network;
use crate::observe::Entity;
use crate::traffic::Traffic;
use crate::units::{Length, Tick};

/// A truck seen from afar.
#[derive(Clone, Copy, Debug)]
pub struct Speck {
    pub entity: Entity,
    /// Half way along it, looking forward.
    pub middle: Pose,
}

impl Traffic {
    pub fn specks(&self, network: &Network, area: Rect, now: Tick, back: f64) -> Vec<Speck> {
        let shown = self.trucks.on_map().filter(|&id| self.trucks.may_be_in(id, now, area));
        self.trucks.specks(network, shown.collect(), now, back)
    }
}

impl Trucks {
    /// The time goes in waiting for memory. Short passes let the processor wait for many trucks at once.
    fn specks(&self, network: &Network, ids: Vec<TruckId>, now: Tick, back: f64) -> Vec<Speck> {
        let on_route = |&id: &TruckId| {
            let (trip, head) = (&self.trips[id], self.motions[id].odometer.between_ticks(now, back));
            (&trip.route[trip.tail..trip.granted], trip.tail_end - head + Length(TRUCK_LENGTH.0 / 2))
        };
        let mut on_routes: Vec<_> = ids.iter().map(on_route).collect();
        for (route, left) in &mut on_routes {
            while *left < Length::ZERO && route.len() > 1 {
                *route = &route[1..];
                *left += network.roads[route[0]].length;
            }
        }
        let segments: Vec<_> = on_routes.iter().map(|&(route, left)| (&network.roads[route[0]], left)).collect();
        let mut on_paths: Vec<_> = segments.iter().map(|&(it, left)| (&it.paths[..], it.length - left)).collect();
        let mut paths: Vec<_> = on_paths.iter().map(|(paths, _)| &network.way(paths[0]).path).collect();
        for (path, (rest, distance)) in paths.iter_mut().zip(&mut on_paths) {
            while *distance > path.length && rest.len() > 1 {
                (*distance, *rest) = (*distance - path.length, &rest[1..]);
                *path = &network.way(rest[0]).path;
            }
        }
        let poses = paths.iter().zip(&on_paths).map(|(path, (_, distance))| path.curve.pose_at(distance.as_cells()));
        ids.iter().zip(poses).map(|(&id, middle)| Speck { entity: self.trips[id].entity, middle }).collect()
    }
}
