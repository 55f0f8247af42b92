//! Makes the views of containers, cranes and visits, and says in words what each is doing.

use super::calls::Stage;
use super::grid::off_centre;
use super::lifts::{End, Step};
use super::runway::Runway;
use super::site::Part;
use super::trips::Work;
use super::{ContainerView, CraneView, Dispatch, LoadView, StackView, VisitRecord};
use crate::cargo::ContainerId;
use crate::geom::Pose;
use crate::level::{Name, Service, Settings, Vessel};
use crate::network::ObjectId;
use crate::observe::Entity;
use crate::traffic::VehicleId;
use crate::units::Tick;

impl VisitRecord {
    pub(super) fn new(name: Name, service: &Service, due: Tick) -> VisitRecord {
        VisitRecord {
            service: name,
            mode: service.mode,
            destination: service.destination.clone(),
            stop: None,
            due,
            called: None,
            arrived: None,
            departed: None,
            discharged: 0,
            loaded: 0,
            missed: 0,
        }
    }
}

impl Dispatch {
    fn container(&self, id: ContainerId) -> ContainerView {
        let container = &self.ledger[id];
        let destination = self.timetable.destinations[container.destination].name.clone();
        ContainerView { entity: container.entity(), size: container.size, destination }
    }

    fn area_of(&self, object: ObjectId) -> Option<&super::site::Area> {
        if let Part::Area(id) = self.site.parts.get(&object)? { Some(&self.site.areas[*id]) } else { None }
    }

    pub(crate) fn stacks(&self, object: ObjectId) -> Vec<StackView> {
        let Some(area) = self.area_of(object) else { return Vec::new() };
        let view = |pile: crate::cargo::Pile| StackView {
            pose: area.grid.pose(pile.spot, pile.size),
            height: pile.height,
            top: self.container(area.stacks.top(pile.spot).0),
        };
        area.stacks.piles().map(view).collect()
    }

    pub(crate) fn stacks_revision(&self, object: ObjectId) -> u64 {
        self.area_of(object).map_or(0, |area| area.stacks.fingerprint() ^ self.seed)
    }

    pub(crate) fn load_of(&self, vehicle: VehicleId) -> Vec<LoadView> {
        match vehicle {
            VehicleId::Truck(truck) => {
                let (car, ahead, right) = Vessel::Truck.slot(0, 0);
                let load = self.trips.get(&truck).and_then(|trip| trip.load);
                load.map(|id| LoadView { car, ahead, right, height: 1, top: self.container(id) }).into_iter().collect()
            }
            VehicleId::Liner(liner) => {
                let Some(call) = self.liners.get(&liner).map(|&id| &self.calls[id]) else { return Vec::new() };
                let piles = [&call.inbound, &call.outbound]
                    .into_iter()
                    .flat_map(|deck| deck.piles().map(move |pile| (deck, pile)));
                let views = piles.map(|(deck, pile)| {
                    let (car, ahead, right) = call.service.vessel().slot(pile.spot.bay.into(), pile.spot.row.into());
                    let (ahead, top) =
                        (ahead - off_centre(pile.spot, pile.size), self.container(deck.top(pile.spot).0));
                    LoadView { car, ahead, right, height: pile.height, top }
                });
                views.collect()
            }
        }
    }

    pub(crate) fn destination_of(&self, vehicle: VehicleId) -> Option<Name> {
        let service = match vehicle {
            VehicleId::Truck(truck) => {
                &self.timetable.lines[self.errands[self.trips.get(&truck)?.errand?].line].service
            }
            VehicleId::Liner(liner) => &self.calls[*self.liners.get(&liner)?].service,
        };
        Some(service.destination.clone())
    }

    pub(crate) fn flows(&self) -> Vec<(ObjectId, ObjectId, u64)> {
        self.tally.flows.iter().map(|(&(from, to), &count)| (from, to, count)).collect()
    }

    fn each_crane(&self) -> impl Iterator<Item = (&Runway, usize)> {
        self.site.runways.iter().flat_map(|(_, runway)| (0..runway.cranes.len()).map(move |index| (runway, index)))
    }

    pub(crate) fn cranes(&self, now: Tick, back: f64) -> Vec<CraneView> {
        self.each_crane().map(|(runway, index)| self.crane(runway, index, now, back)).collect()
    }

    fn crane(&self, runway: &Runway, index: usize, now: Tick, back: f64) -> CraneView {
        let crane = &runway.cranes[index];
        let along = runway.gantries.position(index, now, back).as_cells();
        let (mut across, mut lowered, mut stretch) = (crane.trolley.as_cells(), 0.0, 0.0);
        if let Some(lift) = &crane.lift {
            let done =
                ((now.since(lift.since).0 as f64 - back) / (lift.until - lift.since).0.max(1) as f64).clamp(0.0, 1.0);
            match lift.step {
                Step::Travel => across += (lift.stands[lift.end].1.as_cells() - across) * done,
                Step::Lower => lowered = done,
                Step::Raise => lowered = 1.0 - done,
            }
            stretch = (lift.task.points[lift.end].x - along) * lowered;
        }
        CraneView {
            entity: runway.entity(index),
            path: runway.origin.name.clone(),
            index: index as u32,
            pose: Pose { point: runway.pose.offset(along, 0.0), ..runway.pose },
            speed: runway.gantries.cranes()[index].speed.as_metres_per_second(),
            reach_left: runway.plan.reach_left,
            reach_right: runway.plan.reach_right,
            quay: runway.build.is_quay,
            spreader: runway.pose.offset(along + stretch, across),
            lowered,
            load: crane.lift.as_ref().filter(|lift| lift.is_laden()).map(|lift| self.container(lift.task.container)),
            halted: crane.halted,
        }
    }

    /// The latest visits that are over, and then those that aren't.
    pub(crate) fn visits(&self) -> Vec<VisitRecord> {
        let mut current: Vec<_> = self.calls.iter().map(|(_, call)| call).collect();
        current.sort_by_key(|call| (call.due, call.entity));
        self.records.iter().map(|record| &**record).chain(current.iter().map(|call| &call.record)).cloned().collect()
    }

    pub(crate) fn describe_crane(&self, settings: &Settings, entity: Entity) -> Option<String> {
        let (runway, index) = self.each_crane().find(|(runway, index)| runway.entity(*index) == entity)?;
        let Some(lift) = &runway.cranes[index].lift else {
            return Some(if runway.cranes[index].halted {
                "halted".into()
            } else {
                format!("waits for {}", self.idle_because(settings, runway))
            });
        };
        if lift.end == 1 && lift.step == Step::Raise {
            return Some(format!("has set down container {}", lift.number));
        }
        let name = |end| match end {
            End::Area(area, _) => {
                self.site.areas.get(area).map_or("a holding area".into(), |area| area.origin.name.to_string())
            }
            End::Deck(call, _) => {
                self.calls.get(call).map_or("a visitor".into(), |call| call.record.service.to_string())
            }
            End::Truck(_) => "a truck".into(),
        };
        let (from, to) = (name(lift.task.from), name(lift.task.to));
        let way = if lift.task.digs {
            format!("aside in {from}, to dig out another")
        } else {
            format!("from {from} to {to}")
        };
        Some(format!("moves container {} {way}", lift.number))
    }

    /// A vehicle's job, if it has one from dispatch.
    pub(crate) fn job_of(&self, vehicle: VehicleId) -> Option<String> {
        match vehicle {
            VehicleId::Truck(truck) => {
                let trip = self.trips.get(&truck)?;
                let cargo = trip
                    .load
                    .map(|id| self.container(id))
                    .map(|load| format!("{} for {}", load.entity, load.destination));
                let Some(leg) = trip.legs.first() else {
                    return Some(cargo.map_or("has done its job".into(), |cargo| format!("leaves with {cargo}")));
                };
                let area = &self.site.areas[leg.area].origin.name;
                Some(match leg.work {
                    Work::Fetch(container) => format!("fetches {} from {area}", self.ledger[container].entity()),
                    Work::Drop(_) => format!("takes {} to {area}", cargo?),
                })
            }
            VehicleId::Liner(liner) => {
                let call = &self.calls[*self.liners.get(&liner)?];
                let (name, record) = (format!("{} to {}", call.record.service, call.record.destination), &call.record);
                let work = format!("{} to land and {} to load", call.inbound.everything().count(), call.booked.len());
                Some(match call.stage {
                    Stage::Leaving => format!("{name}: landed {} and loaded {}", record.discharged, record.loaded),
                    Stage::AtStop => format!("{name}: {work}, leaves by {}", call.latest),
                    _ => format!("{name}: {work}"),
                })
            }
        }
    }
}
