//! The figures that a run reports, and how they are read over the whole run or over a part of it.

use std::fmt;
use std::str::FromStr;

use crate::units::Tick;

/// What a metric's value is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    PerHour,
    Percent,
    Seconds,
    Kilometres,
    Ratio,
}

impl Unit {
    /// Turns a quotient of raw counts, ticks or millimetres into this unit.
    fn scale(self) -> f64 {
        match self {
            Unit::Count | Unit::Ratio => 1.0,
            Unit::PerHour => Tick::hours(1).0 as f64,
            Unit::Percent => 100.0,
            Unit::Seconds => Tick(1).as_seconds(),
            Unit::Kilometres => 1e-6,
        }
    }
}

macro_rules! metrics {
    ($($topic:literal { $($metric:ident $name:literal $unit:ident $average:literal $about:literal;)* })*) => {
        /// A figure that a run reports. Its name is the one used in CSV columns, plots and expectations.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Metric {
            $($(#[doc = $about] $metric,)*)*
        }

        impl Metric {
            /// Topic by topic.
            pub const ALL: &[Metric] = &[$($(Metric::$metric,)*)*];

            /// The heading that it is listed under.
            #[doc(hidden)]
            pub fn topic(self) -> &'static str {
                match self {
                    $($(Metric::$metric)|* => $topic,)*
                }
            }

            /// Such as `ship_wait`. It parses back.
            pub fn name(self) -> &'static str {
                [$($($name,)*)*][self as usize]
            }

            /// What its value is measured in.
            pub fn unit(self) -> Unit {
                [$($(Unit::$unit,)*)*][self as usize]
            }

            /// Whether the value is an average over a span of time, rather than a reading at a moment.
            pub fn is_average(self) -> bool {
                [$($($average,)*)*][self as usize]
            }

            /// One line on what it means.
            pub fn about(self) -> &'static str {
                [$($($about,)*)*][self as usize]
            }
        }
    };
}

metrics! {
    "Containers" {
        Arrived "arrived" Count false "Containers that have been on the map";
        Delivered "delivered" Count false "Containers that left for their destination";
        InPort "in_port" Count false "Containers on the map";
        Throughput "throughput" PerHour true "Containers delivered an hour";
        Dwell "dwell" Seconds true "Mean time that a delivered container was in port";
        YardFill "yard_fill" Percent false "Share of the holding areas' room that is taken";
        Rehandles "rehandles" Ratio true "Moves that only dig, for each container delivered";
        Missed "missed" Count false "Times that a container missed the visitor that it was booked on";
        MissedShare "missed_share" Percent true "Share of the bookings that were missed";
    }
    "Visitors" {
        WaitingVisitors "waiting_visitors" Count false "Visitors that wait off the map";
        TurnedAway "turned_away" Count false "Visitors that did not come, because the queue off the map was at its limit";
        ShipVisits "ship_visits" Count false "Ships that have left";
        ShipWait "ship_wait" Seconds true "Mean time that a ship waits off the map";
        ShipTurnaround "ship_turnaround" Seconds true "Mean time from when a ship is due until it has left";
        BerthOccupancy "berth_occupancy" Percent true "Share of the time that docks are given to a ship";
        TrainVisits "train_visits" Count false "Trains that have left";
        TrainWait "train_wait" Seconds true "Mean time that a train waits off the map";
        TrainTurnaround "train_turnaround" Seconds true "Mean time from when a train is due until it has left";
        OutsideTruckVisits "outside_truck_visits" Count false "Outside trucks that have left";
        GateWait "gate_wait" Seconds true "Mean time that an outside truck waits off the map";
        TruckTurnaround "truck_turnaround" Seconds true "Mean time that an outside truck spends on the map";
    }
    "Cranes" {
        CraneMoves "crane_moves" PerHour true "Moves an hour, by all cranes together";
        QuayCraneRate "quay_crane_rate" PerHour true "Ship moves for each hour that a quay crane works";
        CraneUse "crane_use" Percent true "Share of the time that cranes work";
        CraneWaiting "crane_waiting" Percent true "Share of the time that cranes stand by a ship or train with nothing to lift";
        CraneEmpty "crane_empty" Percent true "Share of the time that cranes run empty to a container";
    }
    "Trucks" {
        TrucksOnRoad "trucks_on_road" Count false "Trucks on the map, moving or not";
        TripsStarted "trips_started" Count false "Truck trips that have left a depot or portal";
        TripsFinished "trips_finished" Count false "Truck trips that have ended at a depot or portal";
        Flow "flow" PerHour true "Truck trips finished an hour";
        TravelTime "travel_time" Seconds true "Mean time of a finished truck trip";
        Delay "delay" Seconds true "Mean time that a finished trip took beyond its drive at the speed limits, stops for cranes aside";
        QueueLength "queue_length" Count false "Trucks that stand in traffic";
        WaitingTrucks "waiting_trucks" Count false "Trucks that wait to leave a depot or portal";
        VehicleSeconds "vehicle_seconds" Seconds false "Time on the map, summed over trucks";
        VehicleKm "vehicle_km" Kilometres false "Distance driven, summed over trucks";
        TruckLaden "truck_laden" Percent true "Share of local trucks' time spent driving with a container";
        TruckWaiting "truck_waiting" Percent true "Share of local trucks' time spent under a crane";
        TruckEmpty "truck_empty" Percent true "Share of local trucks' time spent driving empty";
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Metric {
    type Err = String;

    fn from_str(name: &str) -> Result<Metric, String> {
        Metric::ALL.iter().copied().find(|metric| metric.name() == name).ok_or_else(|| {
            let names: Vec<_> = Metric::ALL.iter().map(|metric| metric.name()).collect();
            match names.iter().find(|known| strsim::osa_distance(known, &name.to_lowercase()) <= 1) {
                Some(meant) => format!("there is no metric `{name}`; did you mean `{meant}`?"),
                None => format!("there is no metric `{name}`; the metrics are {}", names.join(", ")),
            }
        })
    }
}

/// Every metric at one moment, each kept as a quotient of whole numbers so that spans can be subtracted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metrics([(u64, u64); Metric::ALL.len()]);

impl Default for Metrics {
    fn default() -> Metrics {
        Metrics([(0, 0); Metric::ALL.len()])
    }
}

impl Metrics {
    /// The value in the metric's unit; an average is over the whole run, and zero while there is nothing to average.
    pub fn get(&self, metric: Metric) -> f64 {
        match self.0[metric as usize] {
            (_, 0) => 0.0,
            (amount, per) => amount as f64 * metric.unit().scale() / per as f64,
        }
    }

    /// Whether there was anything to measure: a mean wait says nothing until someone has waited.
    pub fn has(&self, metric: Metric) -> bool {
        self.0[metric as usize].1 > 0
    }

    /// The same readings, with averages taken only over the time since `earlier`.
    pub fn since(&self, earlier: &Metrics) -> Metrics {
        let mut span = self.clone();
        for metric in Metric::ALL.iter().filter(|metric| metric.is_average()) {
            let ((amount, per), before) = (&mut span.0[*metric as usize], earlier.0[*metric as usize]);
            (*amount, *per) = (amount.saturating_sub(before.0), per.saturating_sub(before.1));
        }
        span
    }

    /// Sets a count, a time in ticks or a distance in millimetres.
    pub(crate) fn set(&mut self, metric: Metric, amount: u64) {
        self.set_quotient(metric, amount, 1);
    }

    /// Sets `amount / per`. Times are in ticks.
    pub(crate) fn set_quotient(&mut self, metric: Metric, amount: u64, per: u64) {
        self.0[metric as usize] = (amount, per);
    }
}
