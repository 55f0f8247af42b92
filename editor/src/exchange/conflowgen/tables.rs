//! An export's six tables, read and joined: its vehicles, and for each container the two that carry it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use jiff::civil::{DateTime, Time};
use quayside_sim::level::{Name, Size, check_name};
use unicode_normalization::UnicodeNormalization;

use super::DateOrder;
use super::sheet::{Cell, Row, Sheet};
use crate::files::FileError;

/// The files of an export.
pub const FILES: [&str; 6] =
    ["containers.csv", "trucks.csv", "deep_sea_vessels.csv", "feeders.csv", "barges.csv", "trains.csv"];

const ID: &str = "id";
const LENGTH: &str = "length";
const DESTINATION: &str = "destination_name";
const DESTINATION_NUMBER: &str = "destination_sequence_id";
const CAPACITY: &str = "capacity_in_teu";
const ARRIVAL: &str = "realized_arrival";

/// The columns for one end of a container's stay.
struct Leg {
    vehicle: &'static str,
    truck: &'static str,
    /// In the trucks' file.
    time: &'static str,
}

const LEGS: [Leg; 2] = [
    Leg { vehicle: "delivered_by_vehicle", truck: "delivered_by_truck", time: "realized_container_delivery_time" },
    Leg { vehicle: "picked_up_by_vehicle", truck: "picked_up_by_truck", time: "realized_container_pickup_time" },
];
const CONTAINER_COLUMNS: [&str; 8] =
    [ID, LENGTH, LEGS[0].vehicle, LEGS[0].truck, LEGS[1].vehicle, LEGS[1].truck, DESTINATION, DESTINATION_NUMBER];
const TRUCK_COLUMNS: [&str; 3] = [ID, LEGS[0].time, LEGS[1].time];
const SCHEDULE_COLUMNS: [&str; 3] = [ID, CAPACITY, ARRIVAL];

/// A whole export, with every reference resolved.
pub struct Export<'a> {
    pub(super) folder: &'a Path,
    pub(super) vehicles: Vec<Vehicle<'a>>,
    /// In order of id.
    pub(super) containers: Vec<Container>,
    pub(super) notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Carrier {
    Truck,
    DeepSea,
    Feeder,
    Barge,
    Train,
}

pub(super) struct Vehicle<'a> {
    pub name: Name,
    pub carrier: Carrier,
    pub teu: u32,
    pub arrival: DateTime,
    pub file: &'a Path,
    pub line: usize,
}

pub(super) struct Container {
    pub size: Size,
    pub destination: Option<Name>,
    /// Indices of vehicles.
    pub brought_by: usize,
    pub taken_by: usize,
}

impl<'a> Export<'a> {
    /// Reads the path and text of each of [`FILES`]. A missing file of vehicles counts as an empty one.
    pub fn parse(
        folder: &'a Path,
        files: [Option<(&'a Path, &str)>; FILES.len()],
        order: Option<DateOrder>,
    ) -> Result<Export<'a>, FileError> {
        let Some((path, text)) = files[0] else {
            return Err(FileError::new(folder, "has no containers.csv; give the folder of an export in CSV format"));
        };
        let containers = Sheet::parse(path, text, &CONTAINER_COLUMNS)?;
        if containers.rows().next().is_none() {
            return Err(FileError::new(path, "lists no containers"));
        }
        let (mut sheets, mut fleet) = (Vec::new(), Fleet::default());
        let carriers = [Carrier::Truck, Carrier::DeepSea, Carrier::Feeder, Carrier::Barge, Carrier::Train];
        for ((carrier, file), name) in carriers.into_iter().zip(&files[1..]).zip(&FILES[1..]) {
            match *file {
                Some((path, text)) => sheets.push((carrier, path, Sheet::parse(path, text, carrier.columns())?)),
                None => fleet.notes.push(format!("there is no {name}, so no such vehicles call")),
            }
        }
        let times = sheets.iter().flat_map(|(carrier, _, sheet)| {
            sheet.rows().flat_map(|row| carrier.time_columns().iter().map(move |column| row.cell(column)))
        });
        let order = order.map_or_else(|| DateOrder::of(times), Ok)?;
        for (carrier, path, sheet) in &sheets {
            fleet.read(*carrier, path, sheet, order)?;
        }
        let containers = fleet.load(&containers)?;
        Ok(Export { folder, vehicles: fleet.vehicles, containers, notes: fleet.notes })
    }
}

impl Carrier {
    fn label(self) -> &'static str {
        ["truck", "deep-sea vessel", "feeder", "barge", "train"][self as usize]
    }

    fn columns(self) -> &'static [&'static str] {
        if self == Carrier::Truck { &TRUCK_COLUMNS } else { &SCHEDULE_COLUMNS }
    }

    fn time_columns(self) -> &'static [&'static str] {
        if self == Carrier::Truck { &TRUCK_COLUMNS[1..] } else { &[ARRIVAL] }
    }
}

/// The vehicles so far, and how containers refer to them.
#[derive(Default)]
struct Fleet<'a> {
    vehicles: Vec<Vehicle<'a>>,
    /// Ships, barges and trains share their ids.
    scheduled: HashMap<i64, usize>,
    trucks: HashMap<i64, Truck>,
    notes: Vec<String>,
}

struct Truck {
    line: usize,
    /// For each leg, its visit, and the line of the container that it carries then.
    visits: [Option<(usize, Option<usize>)>; 2],
}

impl<'a> Fleet<'a> {
    fn read(&mut self, carrier: Carrier, file: &'a Path, sheet: &Sheet, order: DateOrder) -> Result<(), FileError> {
        // ConFlowGen leaves out a column of truck times that would be empty.
        sheet.require(if carrier == Carrier::Truck { &[ID] } else { &SCHEDULE_COLUMNS })?;
        let before = self.vehicles.len();
        for row in sheet.rows() {
            let id = row.cell(ID).whole()?;
            let vehicle = |column| {
                let (name, arrival) = (format!("{} {id}", carrier.label()).into(), order.read(row.cell(column))?);
                Ok(Vehicle { name, carrier, teu: 0, arrival, file, line: row.line })
            };
            match carrier {
                Carrier::Truck => self.add_truck(id, row, sheet, vehicle)?,
                _ => self.add_scheduled(id, row, vehicle(ARRIVAL)?)?,
            }
        }
        let added = &self.vehicles[before..];
        if added.len() > 1 && added.iter().all(|vehicle| vehicle.arrival.time() == Time::midnight()) {
            self.notes.push(format!("every arrival in {} is at midnight; have its times been lost?", file.display()));
        }
        Ok(())
    }

    fn add_scheduled(&mut self, id: i64, row: Row, vehicle: Vehicle<'a>) -> Result<(), FileError> {
        if let Some(other) = self.scheduled.insert(id, self.vehicles.len()) {
            let Vehicle { file, line, .. } = self.vehicles[other];
            return Err(row.cell(ID).refuse(format_args!("is already the id on line {line} of {}", file.display())));
        }
        let capacity = row.cell(CAPACITY);
        let teu = capacity.whole()?.try_into().map_err(|_| capacity.refuse("is not a capacity"))?;
        self.vehicles.push(Vehicle { teu, ..vehicle });
        Ok(())
    }

    /// A truck with a time for both legs comes twice.
    fn add_truck(
        &mut self,
        id: i64,
        row: Row,
        sheet: &Sheet,
        visit: impl Fn(&'static str) -> Result<Vehicle<'a>, FileError>,
    ) -> Result<(), FileError> {
        let mut visits = [None; 2];
        for (index, leg) in LEGS.iter().enumerate().filter(|(_, leg)| row.cell(leg.time).is_filled()) {
            let mut vehicle = visit(leg.time)?;
            if visits[0].is_some() {
                vehicle.name = format!("{} again", vehicle.name).into();
            }
            visits[index] = Some((self.vehicles.len(), None));
            self.vehicles.push(vehicle);
        }
        if visits == [None; 2] {
            sheet.require(&TRUCK_COLUMNS)?;
            return Err(row.cell(LEGS[1].time).error("the truck has neither a pickup time nor a delivery time"));
        }
        match self.trucks.insert(id, Truck { line: row.line, visits }) {
            Some(other) => Err(row.cell(ID).refuse(format_args!("is already the id on line {}", other.line))),
            None => Ok(()),
        }
    }

    fn load(&mut self, sheet: &Sheet) -> Result<Vec<Container>, FileError> {
        // With no destinations at all, ConFlowGen leaves out both their columns.
        sheet.require(&CONTAINER_COLUMNS[..if sheet.has(DESTINATION_NUMBER) { 7 } else { 6 }])?;
        let mut containers = BTreeMap::new();
        for row in sheet.rows() {
            let id = row.cell(ID).whole()?;
            if let Some((line, _)) = containers.get(&id) {
                return Err(row.cell(ID).refuse(format_args!("is already the id on line {line}")));
            }
            let (size, destination) = (size(row.cell(LENGTH))?, destination(row.cell(DESTINATION))?);
            let (brought_by, taken_by) = (self.carrier(row, 0)?, self.carrier(row, 1)?);
            containers.insert(id, (row.line, Container { size, destination, brought_by, taken_by }));
        }
        Ok(containers.into_values().map(|(_, container)| container).collect())
    }

    /// The vehicle of one leg of a container.
    fn carrier(&mut self, row: Row, leg: usize) -> Result<usize, FileError> {
        let (vehicle, truck) = (row.cell(LEGS[leg].vehicle), row.cell(LEGS[leg].truck));
        match (vehicle.is_filled(), truck.is_filled()) {
            (true, false) => self.scheduled.get(&vehicle.whole()?).copied().ok_or_else(|| {
                vehicle.refuse(format_args!("is the id of no vehicle in {} or {}", FILES[2..5].join(", "), FILES[5]))
            }),
            (false, true) => self.book_truck(truck, row.line, leg),
            (true, true) => Err(truck.error(format_args!("only one of this and {} may be given", LEGS[leg].vehicle))),
            (false, false) => Err(vehicle.error(format_args!("either this or {} must be given", LEGS[leg].truck))),
        }
    }

    fn book_truck(&mut self, cell: Cell, line: usize, leg: usize) -> Result<usize, FileError> {
        let unknown = || cell.refuse("is the id of no truck in trucks.csv");
        let truck = self.trucks.get_mut(&cell.whole()?).ok_or_else(unknown)?;
        let Some((visit, load)) = &mut truck.visits[leg] else {
            let (time, line) = (LEGS[leg].time, truck.line);
            return Err(cell.refuse(format_args!("is a truck with no {time}, on line {line} of trucks.csv")));
        };
        match load.replace(line) {
            Some(other) => Err(cell.refuse(format_args!("already carries the container on line {other}"))),
            None => Ok(*visit),
        }
    }
}

fn size(cell: Cell) -> Result<Size, FileError> {
    match cell.whole()? {
        20 => Ok(Size::Short),
        40 | 45 | -1 => Ok(Size::Long),
        _ => Err(cell.refuse("is not a length; those are 20, 40, 45 and -1")),
    }
}

/// An accented letter may be saved as one character or as two, and both must name one place.
fn destination(cell: Cell) -> Result<Option<Name>, FileError> {
    let name = (!cell.text.is_empty()).then(|| Name::from(cell.text.nfc().collect::<String>()));
    name.as_deref().map_or(Ok(()), check_name).map_err(|cause| cell.error(cause))?;
    Ok(name)
}
