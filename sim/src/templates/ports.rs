//! The sample ports: their sizes, starting stock and timetables.

use std::collections::BTreeMap;

use super::port_plan::PortPlan;
use crate::edit::Refusal;
use crate::level::*;
use crate::units::Tick;

const SHORT_PERCENT: u32 = 35;
/// Where outside trucks go.
const TOWN: &str = "Town";

pub(super) fn harbour(_size: u32, _trucks: u32) -> Result<Level, Refusal> {
    let stock = vec![lot("Rotterdam", 24), lot("Oslo", 12), lot("Prague", 14), lot("Munich", 12), lot(TOWN, 16)];
    let plan = PortPlan {
        berths: 2,
        berth_length: 72,
        quay_cranes: 2,
        yard_streets: 1,
        block: HoldingArea { stock, ..HoldingArea::new(14, 5, 3) },
        apron: HoldingArea::new(6, 3, 2),
        tracks: 2,
        rail_cranes: 2,
    };
    let mut builder = plan.draw()?;
    let imports = mix([("Prague", 4), ("Munich", 3), (TOWN, 4)]);
    let exports = mix([("Rotterdam", 3), ("Oslo", 2)]);
    let regular = |mode, to, hours, brings, mix: &BTreeMap<Name, u32>| Service {
        arrivals: Arrivals::Jittered { every: Tick::hours(hours), jitter: Tick::minutes(5 * hours) },
        brings,
        mix: mix.clone(),
        short_percent: SHORT_PERCENT,
        dwell: Tick::hours(14),
        starts_at_stop: true,
        ..Service::once(mode, to, Tick::ZERO)
    };
    let ship = |to, class, hours, brings| Service {
        class: Some(class),
        takes: Some(brings * 5 / 4),
        ..regular(Mode::Water, to, hours, brings, &imports)
    };
    let train = |to, wagons, hours, brings| Service {
        wagons: Some(wagons),
        ..regular(Mode::Rail, to, hours, brings, &exports)
    };
    let later = |minutes, service| Service { first: Tick::minutes(minutes), starts_at_stop: false, ..service };
    let trucks = Service {
        arrivals: Arrivals::Poisson(Tick::minutes(8)),
        starts_at_stop: false,
        ..regular(Mode::Road, TOWN, 0, 1, &exports)
    };
    builder.service("Rotterdam feeder", ship("Rotterdam", ShipClass::Feeder, 8, 84))?;
    builder.service("Oslo coaster", later(1, ship("Oslo", ShipClass::Coaster, 5, 36)))?;
    builder.service("Prague shuttle", train("Prague", 24, 3, 17))?;
    builder.service("Munich shuttle", later(4, train("Munich", 20, 3, 13)))?;
    builder.service("hauliers", trucks)?;
    Ok(builder.finish())
}

/// The terminal's berths each have a deep-sea line, a feeder line and a rail line of their own.
const DEEP_SEA: [&str; 6] = ["Shanghai", "Singapore", "New York", "Santos", "Busan", "Dubai"];
const FEEDER: [&str; 6] = ["Gdansk", "Oslo", "Helsinki", "Aarhus", "Riga", "Dublin"];
const INLAND: [&str; 6] = ["Prague", "Munich", "Vienna", "Leipzig", "Basel", "Budapest"];
pub(super) const MOST_BERTHS: u32 = DEEP_SEA.len() as u32;

/// Containers a week for each berth, in each direction.
const BY_DEEP_SEA: u32 = 1_800;
const BY_FEEDER: u32 = 1_200;
const BY_RAIL: u32 = 1_050;
const BY_ROAD: u32 = 1_950;
const WEEK: Tick = Tick::days(7);

pub(super) fn terminal(berths: u32, _trucks: u32) -> Result<Level, Refusal> {
    const BLOCKS_A_BERTH: u32 = 8;
    let each = |names: [&'static str; 6], amount| names.into_iter().take(berths as usize).map(move |to| (to, amount));
    let exports = || each(DEEP_SEA, BY_DEEP_SEA).chain(each(FEEDER, BY_FEEDER));
    let imports = || each(INLAND, BY_RAIL).chain([(TOWN, BY_ROAD * berths)]);
    let stock_for = |days: u32| move |(to, weekly): (&str, u32)| lot(to, weekly * days / (7 * BLOCKS_A_BERTH * berths));
    let stock = exports().map(stock_for(5)).chain(imports().map(stock_for(3))).collect();
    let plan = PortPlan {
        berths: berths as i32,
        berth_length: 132,
        quay_cranes: 3,
        yard_streets: BLOCKS_A_BERTH as i32 / 2,
        block: HoldingArea { stock, ..HoldingArea::new(21, 6, 5) },
        apron: HoldingArea::new(7, 4, 3),
        tracks: berths as i32 + 2,
        rail_cranes: 2 * berths,
    };
    let (mut builder, wagons) = (plan.draw()?, plan.wagons().min(48));
    let export = |service| Service { mix: mix(exports()), dwell: Tick::days(4), ..service };
    let ship = |class, stay, service: Service| Service {
        class: Some(class),
        mix: mix(imports()),
        dwell: Tick::days(3),
        takes: Some(service.brings * 11 / 10),
        stay: Some(Tick::hours(stay)),
        starts_at_stop: service.first == Tick::ZERO,
        ..service
    };
    for (berth, index) in (0..berths).zip(0..) {
        let (sea, coast, inland) = (DEEP_SEA[index], FEEDER[index], INLAND[index]);
        let phase = |offset| (2 * berth + offset, 2 * berths);
        let deep_sea = weekly(Mode::Water, sea, BY_DEEP_SEA, 900, phase(0));
        builder.service(format!("{sea} line"), ship(ShipClass::DeepSea, 36, deep_sea))?;
        let feeder = weekly(Mode::Water, coast, BY_FEEDER, 300, phase(1));
        builder.service(format!("{coast} feeder"), ship(ShipClass::Feeder, 16, feeder))?;
        let train = weekly(Mode::Rail, inland, BY_RAIL, wagons * 11 / 12, phase(0));
        let train = Service { wagons: Some(wagons), stay: Some(Tick::hours(8)), ..train };
        builder.service(format!("{inland} shuttle"), export(train))?;
    }
    let trucks = |brings, a_week: u32| Service {
        arrivals: Arrivals::Poisson(Tick(WEEK.0 / u64::from(a_week))),
        brings,
        short_percent: SHORT_PERCENT,
        ..Service::once(Mode::Road, TOWN, Tick::ZERO)
    };
    builder.service("hauliers", export(trucks(1, BY_ROAD * berths)))?;
    builder.service("empty hauliers", trucks(0, BY_ROAD * berths / 5))?;
    Ok(builder.finish())
}

/// A line that brings so many containers a week. `phase` is the fraction of its period at which it starts.
fn weekly(mode: Mode, to: &str, a_week: u32, brings: u32, phase: (u32, u32)) -> Service {
    let minutes = 7 * 24 * 60 * u64::from(brings) / u64::from(a_week);
    Service {
        arrivals: Arrivals::Jittered { every: Tick::minutes(minutes), jitter: Tick::minutes(minutes / 20) },
        brings,
        short_percent: SHORT_PERCENT,
        ..Service::once(mode, to, Tick::minutes(minutes * u64::from(phase.0) / u64::from(phase.1)))
    }
}

fn lot(to: &str, count: u32) -> Lot {
    let short = count * SHORT_PERCENT / 100;
    Lot::new(to, count - short, short)
}

fn mix<'a>(weights: impl IntoIterator<Item = (&'a str, u32)>) -> BTreeMap<Name, u32> {
    weights.into_iter().map(|(to, weight)| (to.into(), weight)).collect()
}
