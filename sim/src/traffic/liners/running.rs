//! A train's or ship's journey: in to its stop, sideways to the quay and back, and out again.

use super::*;
use crate::traffic::VehicleId;
use crate::traffic::trucks::Trucks;

/// The water between a moored ship and the quay.
const FENDER: Length = Length(900);

impl Liner {
    /// Lays out a journey along `route`: out from the stop if it has been cleared to leave, and otherwise in.
    pub(super) fn set_out(&mut self, network: &Network, route: Vec<PathId>) {
        let (mut limits, mut end) = (SpeedLimits::default(), Length::ZERO);
        for way in route.iter().map(|&path| network.way(path)) {
            limits.push(end, end + way.path.length + self.length, way.speed);
            end += way.path.length;
        }
        let stop_length = network.way(self.berth().way_in).path.length;
        let ahead = Length((stop_length - self.length).0 / 2);
        let (from, to) = match self.phase {
            Phase::Cleared if self.reverses() => (ahead + self.length, end + self.length),
            Phase::Cleared => (stop_length - ahead, end + self.length),
            _ => (Length::ZERO, end - ahead),
        };
        let tail_end = network.way(route[0]).path.length;
        self.journey = Journey { route, freed: 0, tail_end, from, to, start: Length::ZERO, limits };
    }

    pub(super) fn reverses(&self) -> bool {
        self.berth().way_in != self.berth().way_out
    }

    /// How far a ship moves from the through lane to the quay.
    pub(super) fn mooring_distance(&self) -> Length {
        Length((Length::cells(3 * Mode::CHANNEL_WIDTH) - self.consist.beam).0 / 2) - FENDER
    }

    /// Where its head is along its route, given the odometer's reading.
    pub(super) fn head(&self, reading: Length) -> Length {
        match self.phase {
            Phase::Arriving | Phase::Leaving => self.journey.from + reading - self.journey.start,
            Phase::Mooring | Phase::AtStop | Phase::Released => self.journey.to,
            _ => self.journey.from,
        }
    }

    pub(super) fn drive(&self) -> Drive {
        match self.phase {
            Phase::Mooring | Phase::Unmooring => MOORING,
            _ if self.is_ship() => SHIP,
            _ => TRAIN,
        }
    }

    /// The way that is left in this phase.
    pub(super) fn way_left(&self, now: Tick) -> Length {
        let reading = self.odometer.at(now);
        match self.phase {
            Phase::Mooring | Phase::Unmooring => self.mooring_distance() - (reading - self.journey.start),
            _ => self.journey.to - self.head(reading),
        }
    }

    fn choose_speed(&mut self, now: Tick, entering: bool) -> Speed {
        let (drive, speed, left) = (self.drive(), self.odometer.speed(now), self.way_left(now));
        if matches!(self.phase, Phase::Mooring | Phase::Unmooring) {
            return drive.next_speed(speed, drive.top, left);
        }
        let head = self.head(self.odometer.at(now));
        let outlook = self.journey.limits.outlook(head, drive);
        let room = (outlook.aim - head).min(if self.phase == Phase::Leaving { Length::FAR } else { left });
        if entering {
            outlook.limit.min(drive.fastest(room, Tick::ZERO))
        } else {
            drive.next_speed(speed, outlook.limit, room)
        }
    }
}

impl Liners {
    pub fn step(&mut self, scope: &mut Scope, trucks: &mut Trucks) {
        while let Some(id) = self.gone.pop() {
            self.liners.remove(id);
        }
        if std::mem::take(&mut self.reconsider) {
            self.give_ways(scope.network, trucks);
        }
        if std::mem::take(&mut self.any_moving) {
            for index in 0..self.admitted.len() {
                self.run(scope, trucks, self.admitted[index]);
            }
            self.admitted.retain(|id| !self.gone.contains(id));
        }
    }

    fn run(&mut self, scope: &mut Scope, trucks: &mut Trucks, id: LinerId) {
        let (now, phase) = (scope.now, self.liners[id].phase);
        match phase {
            Phase::Queued | Phase::AtStop | Phase::Released => return,
            Phase::Admitted | Phase::Cleared => {
                if self.truck_in_the_way(scope.network, id, trucks).is_none() {
                    self.next_phase(scope, trucks, id);
                }
            }
            _ => {
                self.free_behind(scope, trucks, id);
                if self.liners[id].way_left(now) <= Length::ZERO {
                    self.next_phase(scope, trucks, id);
                } else {
                    let speed = self.liners[id].choose_speed(now, false);
                    self.liners[id].odometer.set_speed(now, speed, scope.journal);
                }
            }
        }
        self.any_moving = true;
    }

    pub(super) fn truck_in_the_way(&self, network: &Network, id: LinerId, trucks: &Trucks) -> Option<VehicleId> {
        let journey = &self.liners[id].journey;
        let mut crossings = journey.route[journey.freed..].iter().filter_map(|&path| crossing_zone(network, path));
        crossings.find_map(|zone| trucks.truck_on_crossing(zone)).map(VehicleId::Truck)
    }

    fn next_phase(&mut self, scope: &mut Scope, trucks: &mut Trucks, id: LinerId) {
        let (now, vehicle, liner) = (scope.now, VehicleId::Liner(id), &mut self.liners[id]);
        let (before, stop, is_ship) = (liner.phase, liner.stop(), liner.is_ship());
        liner.odometer.set_speed(now, Speed::ZERO, scope.journal);
        liner.phase = match before {
            Phase::Admitted => Phase::Arriving,
            Phase::Arriving if is_ship => Phase::Mooring,
            Phase::Arriving | Phase::Mooring => Phase::AtStop,
            Phase::Cleared if is_ship => Phase::Unmooring,
            Phase::Cleared | Phase::Unmooring => Phase::Leaving,
            _ => {
                scope.journal.leave(&self.observation(id, now));
                self.notices.push(Notice::Gone(vehicle));
                return self.gone.push(id);
            }
        };
        liner.journey.start = liner.odometer.at(now);
        if before != Phase::Admitted {
            scope.journal.change(liner.entity, ACTIVITY, before.code(), liner.phase.code());
        }
        match liner.phase {
            Phase::Arriving => {
                scope.journal.enter(&self.observation(id, now));
                let speed = self.liners[id].choose_speed(now, true);
                self.liners[id].odometer.set_speed(now, speed, scope.journal);
                self.notices.push(Notice::Entered(vehicle));
            }
            Phase::AtStop => {
                self.notices.push(Notice::Arrived(vehicle, stop));
                if is_ship {
                    self.free_path(scope, trucks, id);
                }
            }
            Phase::Leaving => {
                self.stops.remove(&stop);
            }
            _ => {}
        }
    }

    fn free_behind(&mut self, scope: &Scope, trucks: &mut Trucks, id: LinerId) {
        let liner = &self.liners[id];
        let tail = liner.head(liner.odometer.at(scope.now)) - liner.length;
        while self.liners[id].journey.tail_end <= tail {
            self.free_path(scope, trucks, id);
        }
    }

    fn free_path(&mut self, scope: &Scope, trucks: &mut Trucks, id: LinerId) {
        let journey = &mut self.liners[id].journey;
        let path = journey.route[journey.freed];
        journey.freed += 1;
        let ahead = &journey.route[journey.freed..];
        journey.tail_end += ahead.first().map_or(Length::FAR, |&next| scope.network.way(next).path.length);
        if ahead.iter().all(|later| later.object != path.object) {
            self.blocks.remove(&path.object);
        }
        crossing_zone(scope.network, path).into_iter().for_each(|zone| trucks.open_crossing(zone, scope.now));
        self.reconsider = true;
    }
}
