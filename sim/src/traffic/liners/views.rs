//! Read-only answers about trains and ships, and their audit.

use super::*;
use crate::geom::Point;
use crate::level::Kind;
use crate::observe::Violation;
use crate::traffic::VehicleId;
use crate::traffic::cars::{self, VehicleView};
use crate::traffic::trucks::Trucks;
use crate::traffic::waits::Status;

impl Liners {
    pub fn view(&self, network: &Network, id: LinerId, now: Tick, back: f64) -> VehicleView {
        let liner = &self.liners[id];
        let Journey { route, .. } = &liner.journey;
        let reading = liner.odometer.between_ticks(now, back);
        let sideways = liner.sideways(network, reading);
        // What the tail has left may have been rebuilt since, so the walk starts at the first path that is held.
        let held = &route[liner.journey.freed.min(route.len() - 1)..];
        let length = |path: &PathId| network.way(*path).path.length;
        let first_end =
            if liner.journey.freed < route.len() { liner.journey.tail_end } else { liner.stop_end(network) };
        let point_at = |distance: Length| {
            let (mut index, mut end) = (0, first_end);
            while distance > end && index + 1 < held.len() {
                index += 1;
                end += length(&held[index]);
            }
            network.way(held[index]).path.pose_at(end - distance).point + sideways
        };
        let (head, route_length) = (liner.head(reading), first_end + held[1..].iter().map(length).sum());
        let lengths = liner.consist.cars.iter().copied();
        let cars = if liner.phase >= Phase::Cleared && liner.reverses() {
            let tail_first = cars::lay_out(head, lengths.rev(), route_length, point_at).into_iter().rev();
            tail_first.map(|car| cars::Car { front: car.back, back: car.front, ..car }).collect()
        } else {
            cars::lay_out(head, lengths, route_length, point_at)
        };
        let (speed, beam) = (liner.odometer.speed(now), liner.consist.beam.as_cells());
        VehicleView { id: VehicleId::Liner(id), entity: liner.entity, speed, beam, cars }
    }

    pub fn route(&self, id: LinerId) -> Vec<PathId> {
        let journey = &self.liners[id].journey;
        journey.route[journey.freed..].to_vec()
    }

    pub(in crate::traffic) fn status(&self, network: &Network, id: LinerId, trucks: &Trucks) -> Status {
        let liner = &self.liners[id];
        match liner.phase {
            Phase::Queued => Status::Waiting { reason: "a free stop and a clear way to it", on: None },
            Phase::Admitted | Phase::Cleared => {
                Status::Waiting { reason: "a level crossing to clear", on: self.truck_in_the_way(network, id, trucks) }
            }
            Phase::Arriving | Phase::Mooring => Status::Bound(Some(liner.stop())),
            Phase::AtStop => Status::AtStop(liner.stop()),
            Phase::Released => {
                Status::Waiting { reason: "a clear way out", on: self.in_the_way(network, id).map(VehicleId::Liner) }
            }
            Phase::Unmooring | Phase::Leaving => Status::Bound(liner.journey.route.last().map(|path| path.object)),
        }
    }

    pub fn audit(&self, network: &Network, now: Tick, trucks: &Trucks) -> Result<(), Violation> {
        for id in self.on_map() {
            let liner = &self.liners[id];
            let (journey, who) = (&liner.journey, || liner.entity.to_string());
            let held = &journey.route[journey.freed..];
            let has_own_way = held.iter().all(|path| self.blocks.get(&path.object) == Some(&id));
            let has_own_stop = liner.phase == Phase::Leaving || self.stops.get(&liner.stop()) == Some(&id);
            Violation::unless(has_own_way && has_own_stop, now, "vehicles never overlap", who)?;
            let is_joined = held.windows(2).all(|pair| network.onward(pair[0]).any(|next| next == pair[1]));
            Violation::unless(is_joined, now, "a vehicle follows joined paths", who)?;
            let tail = liner.head(liner.odometer.at(now)) - liner.length;
            let covers_tail = |&first: &PathId| journey.tail_end - network.way(first).path.length <= tail;
            let holds_tail = journey.freed == 0 || held.first().is_none_or(covers_tail);
            Violation::unless(holds_tail, now, "a vehicle holds what is under it", who)?;
            let drive = liner.drive();
            let stops_in_time = drive.stopping(drive.slowest(liner.odometer.speed(now))) <= liner.way_left(now);
            Violation::unless(
                stops_in_time || liner.phase == Phase::Leaving,
                now,
                "a vehicle can stop within its grant",
                who,
            )?;
            let is_clear = liner.phase == Phase::Cleared || self.truck_in_the_way(network, id, trucks).is_none();
            Violation::unless(is_clear, now, "no truck is on a level crossing when a train comes", who)?;
        }
        Ok(())
    }
}

impl Liner {
    /// Where its stop ends along its way in.
    fn stop_end(&self, network: &Network) -> Length {
        self.journey.to + Length((network.way(self.berth().way_in).path.length - self.length).0 / 2)
    }

    /// How far a ship is off its path, towards the quay.
    fn sideways(&self, network: &Network, reading: Length) -> Point {
        if !self.is_ship() || matches!(self.phase, Phase::Arriving | Phase::Leaving) {
            return Point::default();
        }
        let distance = match self.phase {
            Phase::Mooring => reading - self.journey.start,
            Phase::Unmooring => self.mooring_distance() - (reading - self.journey.start),
            _ => self.mooring_distance(),
        };
        let dock = &network[self.stop()].object;
        let Kind::Dock(crate::level::Dock { side, .. }) = dock.kind else { return Point::default() };
        dock.heading.turned(side).vector() * distance.as_cells()
    }
}
