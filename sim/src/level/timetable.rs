//! Who calls at the port, when, and with what cargo.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Lot, Mode, Name, ShipClass, Vessel};
use crate::limits;
use crate::units::Tick;

/// One entry of the timetable: a ship, train or outside truck that calls once or again and again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Service {
    pub mode: Mode,
    /// Only containers with this destination, or one of `also_to`, leave on its visitors.
    pub destination: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub also_to: Vec<Name>,
    /// A ship's class; a coaster unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<ShipClass>,
    /// A train's wagons, each for one long container or two short ones; six unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wagons: Option<u32>,
    /// When the first visitor is due.
    pub first: Tick,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrivals: Arrivals,
    /// No visitor is due from this time on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<Tick>,
    /// The containers that each visitor brings, drawn from `mix`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brings: u32,
    /// Their destinations, by weight. Empty means the destinations of the other modes, evenly.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mix: BTreeMap<Name, u32>,
    /// The share of them that is short.
    #[serde(default, skip_serializing_if = "is_default")]
    pub short_percent: u32,
    /// How long they stay in port before a visitor may take them: from half to one and a half times this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dwell: Tick,
    /// Containers that each visitor brings besides, listed exactly.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cargo: Vec<Lot>,
    /// The most containers that a visitor takes besides those booked on it by name. Without it, as many as fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takes: Option<u32>,
    /// The latest departure of a ship or train, after it reaches its stop; 6 h and 3 min a move unless given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stay: Option<Tick>,
    /// The docks, stations or loading areas that it may use. Empty means any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stops: Vec<Name>,
    /// The first ship or train is at its stop when the run starts, if it is due then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub starts_at_stop: bool,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// When the visitors after the first are due.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Arrivals {
    #[default]
    Once,
    Every(Tick),
    /// Each is up to `jitter` early or late.
    Jittered {
        every: Tick,
        jitter: Tick,
    },
    /// At random moments, with this mean gap.
    Poisson(Tick),
}

impl Arrivals {
    /// The mean time from one visitor to the next.
    pub fn gap(self) -> Option<Tick> {
        match self {
            Arrivals::Once => None,
            Arrivals::Every(gap) | Arrivals::Jittered { every: gap, .. } | Arrivals::Poisson(gap) => Some(gap),
        }
    }
}

impl Service {
    pub const USUAL_WAGONS: u32 = 6;

    /// A regular service that suits a small port. Any two of different modes exchange containers.
    pub fn new(mode: Mode, destination: impl Into<Name>) -> Service {
        let (arrivals, brings) = match mode {
            Mode::Water => (Arrivals::Every(Tick::hours(3)), 12),
            Mode::Rail => (Arrivals::Every(Tick::hours(1)), 4),
            Mode::Road => (Arrivals::Poisson(Tick::minutes(20)), 1),
        };
        Service { arrivals, brings, short_percent: 30, ..Service::once(mode, destination, Tick::ZERO) }
    }

    /// One visitor that brings nothing.
    pub fn once(mode: Mode, destination: impl Into<Name>, due: Tick) -> Service {
        Service {
            mode,
            destination: destination.into(),
            also_to: Vec::new(),
            class: None,
            wagons: None,
            first: due,
            arrivals: Arrivals::Once,
            until: None,
            brings: 0,
            mix: BTreeMap::new(),
            short_percent: 0,
            dwell: Tick::ZERO,
            cargo: Vec::new(),
            takes: None,
            stay: None,
            stops: Vec::new(),
            starts_at_stop: false,
        }
    }

    pub(crate) fn vessel(&self) -> Vessel {
        match self.mode {
            Mode::Road => Vessel::Truck,
            Mode::Rail => Vessel::Train { wagons: self.wagons.unwrap_or(Service::USUAL_WAGONS) },
            Mode::Water => Vessel::Ship(self.class.unwrap_or(ShipClass::Coaster)),
        }
    }

    /// Everywhere that its visitors take containers.
    pub fn destinations(&self) -> impl Iterator<Item = &Name> {
        [&self.destination].into_iter().chain(&self.also_to)
    }

    /// Whether it has visitors for ever.
    pub fn is_endless(&self) -> bool {
        self.arrivals != Arrivals::Once && self.until.is_none()
    }

    /// The containers that each visitor brings in all.
    pub(crate) fn load(&self) -> u64 {
        u64::from(self.brings) + self.cargo.iter().map(Lot::count).sum::<u64>()
    }

    /// Says what is out of bounds, if anything. The simulation relies on this having passed.
    pub fn check(&self) -> Result<(), String> {
        let require = |holds: bool, rule: &str| if holds { Ok(()) } else { Err(rule.to_owned()) };
        self.destinations().chain(self.mix.keys()).chain(&self.stops).try_for_each(super::lot::check_name)?;
        self.cargo.iter().try_for_each(Lot::check)?;
        let least_gap = if self.mode == Mode::Road { Tick::seconds(1) } else { Tick::minutes(1) };
        let too_often = format!("arrivals must be at least {least_gap} apart");
        require(self.arrivals.gap().is_none_or(|gap| gap >= least_gap), &too_often)?;
        if let Arrivals::Jittered { every, jitter } = self.arrivals {
            require(jitter <= every, "the jitter must not be longer than the time between arrivals")?;
        }
        let wagons = format!("a train has 1 to {} wagons", limits::WAGONS);
        require(self.wagons.is_none_or(|count| (1..=limits::WAGONS).contains(&count)), &wagons)?;
        require(self.short_percent <= 100, "short_percent is at most 100")?;
        require(self.mix.is_empty() || self.mix.values().any(|weight| *weight > 0), "the mix needs a weight above 0")?;
        self.check_load()
    }

    fn check_load(&self) -> Result<(), String> {
        let (long, short) = Lot::totals(&self.cargo);
        let (load, most, what) = match self.vessel() {
            Vessel::Truck => (self.load(), 1, "containers on a truck"),
            Vessel::Ship(_) => (self.load(), limits::CALL_SIZE, "containers on a ship"),
            Vessel::Train { wagons } => {
                // Drawn containers may all turn out long, unless every one is short.
                let (drawn_long, drawn_short) =
                    if self.short_percent == 100 { (0, self.brings.into()) } else { (self.brings.into(), 0) };
                let needed = long + drawn_long + u64::div_ceil(short + drawn_short, 2);
                (needed, wagons.into(), "wagon loads on this train")
            }
        };
        if load <= most { Ok(()) } else { Err(format!("it brings {load}, but the limit is {most} {what}")) }
    }
}
