//! Time, length, speed and typed ids. All running state is made of these whole numbers.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::limits;

/// A moment of a run, or a span of time, in steps of 200 ms. As text it reads `90s`, `15m` or `1d12h`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Tick(pub u64);

impl Tick {
    /// The start of a run.
    pub const ZERO: Tick = Tick(0);
    /// Later than any run lasts.
    pub const NEVER: Tick = Tick(u64::MAX);
    /// Ticks in a second.
    pub const PER_SECOND: u64 = 5;

    /// So many seconds.
    pub const fn seconds(seconds: u64) -> Tick {
        Tick(seconds * Tick::PER_SECOND)
    }

    /// So many minutes.
    pub const fn minutes(minutes: u64) -> Tick {
        Tick::seconds(minutes * 60)
    }

    /// So many hours.
    pub const fn hours(hours: u64) -> Tick {
        Tick::minutes(hours * 60)
    }

    /// So many days.
    pub const fn days(days: u64) -> Tick {
        Tick::hours(days * 24)
    }

    /// The same time in seconds.
    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / Tick::PER_SECOND as f64
    }

    /// The first multiple of `period` that is later than this.
    pub fn next_beat(self, period: Tick) -> Tick {
        period * (self.0 / period.0 + 1)
    }

    /// The time since `earlier`, or zero if that is later.
    pub fn since(self, earlier: Tick) -> Tick {
        Tick(self.0.saturating_sub(earlier.0))
    }
}

const TIME_UNITS: [(char, Tick); 4] =
    [('d', Tick::days(1)), ('h', Tick::hours(1)), ('m', Tick::minutes(1)), ('s', Tick::seconds(1))];

impl fmt::Display for Tick {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        let mut left = self.0;
        for (letter, unit) in &TIME_UNITS[..3] {
            if left >= unit.0 {
                text += &format!("{}{letter}", left / unit.0);
                left %= unit.0;
            }
        }
        if left > 0 || text.is_empty() {
            text += &format!("{}s", Tick(left).as_seconds());
        }
        out.pad(&text)
    }
}

/// Why some text is not a time.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeError {
    #[error("`{0}` is not a time; write it like 90s, 15m, 36h, 7d or 1h30m")]
    Unreadable(String),
    #[error("`{0}` is longer than the limit of {limit}", limit = limits::RUN_LENGTH)]
    TooLong(String),
}

impl FromStr for Tick {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Tick, TimeError> {
        let part_in_ticks = |part: &str| {
            let (letter, unit) = TIME_UNITS.iter().find(|(letter, _)| part.ends_with(*letter))?;
            let count: f64 = part.strip_suffix(*letter)?.trim().parse().ok()?;
            (count >= 0.0).then_some(count * unit.0 as f64)
        };
        let lower = text.trim().to_lowercase();
        let ticks: Option<f64> = match lower.as_str() {
            "" => None,
            "0" => Some(0.0),
            _ => lower.split_inclusive(char::is_alphabetic).map(part_in_ticks).sum(),
        };
        match ticks.map(f64::round) {
            None => Err(TimeError::Unreadable(text.into())),
            Some(ticks) if ticks > limits::RUN_LENGTH.0 as f64 => Err(TimeError::TooLong(text.into())),
            Some(ticks) => Ok(Tick(ticks as u64)),
        }
    }
}

impl TryFrom<String> for Tick {
    type Error = TimeError;

    fn try_from(text: String) -> Result<Tick, TimeError> {
        text.parse()
    }
}

impl From<Tick> for String {
    fn from(tick: Tick) -> String {
        tick.to_string()
    }
}

impl JsonSchema for Tick {
    fn schema_name() -> Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "description": "A time such as 90s, 15m, 36h, 7d or 1h30m."})
    }
}

/// A distance in whole millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub i64);

impl Length {
    pub(crate) const ZERO: Length = Length(0);
    /// The side of a grid cell.
    pub const CELL: Length = Length(3000);
    /// Further than any vehicle goes, yet safe to add to.
    pub const FAR: Length = Length(i64::MAX / 4);

    pub(crate) const fn metres(metres: i64) -> Length {
        Length(metres * 1000)
    }

    pub const fn cells(cells: i32) -> Length {
        Length(cells as i64 * Length::CELL.0)
    }

    /// The one place where geometry is rounded into running state.
    pub fn from_cells(cells: f64) -> Length {
        Length((cells * Length::CELL.0 as f64).round() as i64)
    }

    pub fn as_cells(self) -> f64 {
        self.0 as f64 / Length::CELL.0 as f64
    }

    pub fn as_metres(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

/// A speed in whole millimetres a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Speed(pub u32);

impl Speed {
    pub(crate) const ZERO: Speed = Speed(0);

    pub const fn km_per_hour(km: u32) -> Speed {
        Speed((km * 1000 + 9) / 18)
    }

    pub(crate) fn from_metres_per_second(metres: f64) -> Speed {
        Speed((metres * 1000.0 / Tick::PER_SECOND as f64).round() as u32)
    }

    pub fn as_metres_per_second(self) -> f64 {
        f64::from(self.0) * Tick::PER_SECOND as f64 / 1000.0
    }

    /// How far this speed goes in `time`.
    pub(crate) fn over(self, time: Tick) -> Length {
        Length(i64::from(self.0) * time.0 as i64)
    }
}

/// Overflow panics in every build, as a program that uses this library may well be built without overflow checks.
macro_rules! arithmetic {
    ($($unit:ident($number:ty)),*) => {$(
        impl Add for $unit {
            type Output = $unit;
            fn add(self, other: $unit) -> $unit {
                $unit(self.0.strict_add(other.0))
            }
        }
        impl Sub for $unit {
            type Output = $unit;
            fn sub(self, other: $unit) -> $unit {
                $unit(self.0.strict_sub(other.0))
            }
        }
        impl Mul<$number> for $unit {
            type Output = $unit;
            fn mul(self, times: $number) -> $unit {
                $unit(self.0.strict_mul(times))
            }
        }
        impl AddAssign for $unit {
            fn add_assign(&mut self, other: $unit) {
                *self = *self + other;
            }
        }
        impl SubAssign for $unit {
            fn sub_assign(&mut self, other: $unit) {
                *self = *self - other;
            }
        }
        impl std::iter::Sum for $unit {
            fn sum<I: Iterator<Item = $unit>>(parts: I) -> $unit {
                parts.fold($unit(0), Add::add)
            }
        }
    )*};
}
arithmetic!(Tick(u64), Length(i64), Speed(u32));
