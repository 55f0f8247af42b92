//! What the numbers of the observable state stand for, in words. The replay format fixes these codes.

use super::{Entity, EntityKind};
use crate::units::{Length, Speed, Tick};

impl EntityKind {
    /// A field's value as people would say it, unless the number speaks for itself.
    pub(crate) fn meaning(self, field: &str, value: i64) -> Option<String> {
        let one_of = |words: &[&str]| Some(words.get(usize::try_from(value).ok()?)?.to_string());
        match (self, field) {
            (_, "present") => one_of(&["not there", "there"]),
            (_, "speed") => Some(format!("{:.2} m/s", Speed(value.try_into().ok()?).as_metres_per_second())),
            (_, "travelled" | "position") => Some(format!("{:.3} m", Length(value).as_metres())),
            (EntityKind::Train | EntityKind::Ship, "activity") => {
                one_of(&["admitted", "arriving", "at its stop", "mooring", "unmooring", "leaving"])
            }
            (_, "activity") => one_of(&["waiting to leave", "driving", "at a stop"]),
            (_, "stage") => one_of(&["expected", "waiting off the map", "called", "at its stop", "overdue", "leaving"]),
            (_, "due") => Some(Tick(value.try_into().ok()?).to_string()),
            (_, "lifting") => Some(if value == 0 { "nothing".into() } else { format!("container {value}") }),
            (_, "place") => Some(match u64::try_from(value) {
                Ok(held) => {
                    format!("with {}", Entity { kind: *EntityKind::ALL.get((held % 10) as usize)?, number: held / 10 })
                }
                Err(_) => format!("area {}, stack {}", value / -1_000_000, -(value % 1_000_000)),
            }),
            _ => None,
        }
    }
}
