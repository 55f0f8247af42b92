//! Turns a window of an export into timetable entries: one for each vehicle, with its containers booked by name.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use jiff::SignedDuration;
use jiff::civil::DateTime;
use quayside_sim::level::{Entries, Kind, Level, Lot, Mode, Name, Service, ShipClass, Size, Vessel};
use quayside_sim::limits;
use quayside_sim::units::{Length, Tick};

use super::tables::{Carrier, Container, Export, Vehicle};
use super::{Imported, Moment, Options, stock};
use crate::files::FileError;

/// The destination of every container that leaves by truck.
const ROAD: &str = "road";
/// The destination of containers whose vehicle isn't due in the window. No visitor goes there.
const LATER: &str = "later";

/// Containers gathered by destination and booking.
#[derive(Clone, Default)]
pub(super) struct Lots(BTreeMap<(Name, Option<Name>), [u32; 2]>);

/// One container, as a level knows it.
pub(super) struct Parcel {
    pub to: Name,
    pub on: Option<Name>,
    pub size: Size,
}

impl Lots {
    pub fn add(&mut self, parcel: &Parcel) {
        self.0.entry((parcel.to.clone(), parcel.on.clone())).or_default()[parcel.size as usize] += 1;
    }

    pub fn into_vec(self) -> Vec<Lot> {
        self.0.into_iter().map(|((to, on), [short, long])| Lot { to, on, long, short }).collect()
    }
}

impl Export<'_> {
    /// Replaces the timetable and the starting stock of `level`.
    pub fn into_level(mut self, level: &Level, options: Options) -> Result<Imported, FileError> {
        let window = self.window(options)?;
        let mut loads = vec![<[Lots; 2]>::default(); self.vehicles.len()];
        let (mut stock, mut brought, mut staying) = (Vec::new(), 0, 0);
        for container in &self.containers {
            let [comes, leaves] = [container.brought_by, container.taken_by].map(|index| self.vehicles[index].arrival);
            if comes >= window.end || comes.max(leaves) < window.start {
                continue;
            }
            let parcel = self.parcel(container, window.contains(&leaves));
            match parcel.on {
                Some(_) => loads[container.taken_by][1].add(&parcel),
                None => staying += 1,
            }
            if comes < window.start {
                stock.push((leaves, parcel));
            } else {
                loads[container.brought_by][0].add(&parcel);
                brought += 1;
            }
        }
        let mut level = Level { timetable: self.timetable(level, loads, &window)?, ..level.clone() };
        stock.sort_by_key(|(leaves, _)| *leaves);
        stock::lay_in(&mut level, stock.iter().map(|(_, parcel)| parcel)).map_err(|room| {
            let (count, start) = (stock.len(), spelt(window.start));
            let cause = format!("{count} containers are in port at {start}, but the level's holding areas take {room}");
            FileError::new(self.folder, cause)
        })?;
        let too_much = |cause| FileError::new(self.folder, format!("{cause}; take a part with --from and --to"));
        level.check_totals().map_err(too_much)?;
        let count = |mode| level.timetable.values().filter(|service| service.mode == mode).count();
        let [ships, trains, trucks] = [Mode::Water, Mode::Rail, Mode::Road].map(count);
        let (start, stock, notes) = (window.start, stock.len(), self.notes);
        Ok(Imported { level, start, ships, trains, trucks, brought, stock, staying, notes })
    }

    /// A whole export starts at midnight, so that the run's hours are the hours of the day.
    fn window(&self, options: Options) -> Result<Range<DateTime>, FileError> {
        let arrivals = || self.vehicles.iter().map(|vehicle| vehicle.arrival);
        let (first, last) = (arrivals().min().unwrap_or_default(), arrivals().max().unwrap_or_default());
        let date = |moment| match moment {
            Moment::Date(date) => date,
            Moment::Elapsed(time) => {
                first.start_of_day().saturating_add(SignedDuration::from_secs(time.as_seconds() as i64))
            }
        };
        let window = options.from.map_or(first.start_of_day(), date)..options.to.map_or(DateTime::MAX, date);
        if !arrivals().any(|arrival| window.contains(&arrival)) {
            let span = format!("the export runs from {} to {}", spelt(first), spelt(last));
            return Err(FileError::new(self.folder, format!("no vehicle is due between --from and --to; {span}")));
        }
        Ok(window)
    }

    /// Without a destination of its own, a container has its vehicle's name as one, so that no other takes it.
    fn parcel(&self, container: &Container, is_fetched: bool) -> Parcel {
        let vehicle = &self.vehicles[container.taken_by];
        let to = match vehicle.carrier {
            _ if !is_fetched => LATER.into(),
            Carrier::Truck => ROAD.into(),
            _ => container.destination.as_ref().unwrap_or(&vehicle.name).clone(),
        };
        Parcel { to, on: is_fetched.then(|| vehicle.name.clone()), size: container.size }
    }

    fn timetable(
        &mut self,
        level: &Level,
        loads: Vec<[Lots; 2]>,
        window: &Range<DateTime>,
    ) -> Result<Entries<Service>, FileError> {
        let (mut timetable, mut fitting) = (Entries::new(), Fitting::to(level));
        for (vehicle, loads) in self.vehicles.iter().zip(loads).filter(|(it, _)| window.contains(&it.arrival)) {
            let refuse =
                |cause| FileError::new(vehicle.file, format!("line {}: {}: {cause}", vehicle.line, vehicle.name));
            let due = Tick::seconds(vehicle.arrival.duration_since(window.start).as_secs() as u64);
            if due > limits::RUN_LENGTH {
                let (limit, start) = (limits::RUN_LENGTH, spelt(window.start));
                return Err(refuse(format!("it is due more than {limit} after the start, {start}")));
            }
            let [brings, takes] = loads.map(Lots::into_vec);
            let service = fitting.service(vehicle, due, brings, &takes);
            service.check().map_err(refuse)?;
            timetable.insert(vehicle.name.clone(), Arc::new(service));
        }
        self.notes.extend(fitting.notes());
        Ok(timetable)
    }
}

fn spelt(time: DateTime) -> impl std::fmt::Display {
    time.strftime("%F %T")
}

/// Chooses vehicles that suit a level's longest dock and station.
struct Fitting {
    dock: Length,
    station: Length,
    smaller_ships: usize,
    shorter_trains: usize,
}

impl Fitting {
    fn to(level: &Level) -> Fitting {
        let longest = |length: fn(&Kind) -> Option<i32>| {
            level.objects.values().filter_map(|object| length(&object.kind)).max().map_or(Length::FAR, Length::cells)
        };
        Fitting {
            dock: longest(|kind| if let Kind::Dock(dock) = kind { Some(dock.length) } else { None }),
            station: longest(|kind| if let Kind::Station(station) = kind { Some(station.length) } else { None }),
            smaller_ships: 0,
            shorter_trains: 0,
        }
    }

    fn service(&mut self, vehicle: &Vehicle, due: Tick, cargo: Vec<Lot>, takes: &[Lot]) -> Service {
        if vehicle.carrier == Carrier::Truck {
            return Service { cargo, takes: Some(0), ..Service::once(Mode::Road, ROAD, due) };
        }
        let mut destinations = takes.iter().map(|lot| lot.to.clone()).collect::<BTreeSet<_>>().into_iter();
        let destination = destinations.next().unwrap_or_else(|| vehicle.name.clone());
        let (mode, class, wagons) = match vehicle.carrier {
            Carrier::Train => (Mode::Rail, None, Some(self.wagons(vehicle, [&cargo, takes]))),
            _ => (Mode::Water, Some(self.class(vehicle)), None),
        };
        Service { also_to: destinations.collect(), class, wagons, cargo, ..Service::once(mode, destination, due) }
    }

    /// A ship of any class carries its whole call, so one that is too long can come as a smaller one.
    fn class(&mut self, ship: &Vehicle) -> ShipClass {
        let real = match ship.teu {
            _ if ship.carrier == Carrier::Barge => ShipClass::Barge,
            0..=500 => ShipClass::Coaster,
            501..=2_500 => ShipClass::Feeder,
            2_501..=5_500 => ShipClass::Panamax,
            _ => ShipClass::DeepSea,
        };
        let fits = |class: &ShipClass| *class <= real && Vessel::Ship(*class).length() <= self.dock;
        let class = ShipClass::ALL.into_iter().rfind(fits).unwrap_or(real);
        self.smaller_ships += usize::from(class != real);
        class
    }

    /// A train that is too long leaves behind only wagons that it doesn't need.
    fn wagons(&mut self, train: &Vehicle, loads: [&[Lot]; 2]) -> u32 {
        let needed = loads.map(Lot::totals).map(|(long, short)| long + short.div_ceil(2));
        let needed = needed[0].max(needed[1]).clamp(1, limits::WAGONS.into()) as u32;
        let real = train.teu.div_ceil(2).clamp(needed, limits::WAGONS);
        let wagons = (needed..=real).rfind(|&wagons| Vessel::Train { wagons }.length() <= self.station);
        self.shorter_trains += usize::from(wagons.is_some_and(|wagons| wagons < real));
        wagons.unwrap_or(needed)
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let changes = [
            (self.smaller_ships, "ships that come in a smaller class, to fit the longest dock"),
            (self.shorter_trains, "trains that come with fewer empty wagons, to fit the longest station"),
        ];
        changes.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{what}: {count}"))
    }
}
