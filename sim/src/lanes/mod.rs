//! Cross-sections, lane groups and the links through a junction, as pure functions. Knows nothing of maps or vehicles.
//!
//! The rules are set out in `docs/lanes.md`.

/// Gives a type that has `Display` and `FromStr` that same text in files and in the JSON Schema.
macro_rules! stored_as_text {
    ($name:ident, $description:literal) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "description": $description })
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

mod arrows;
mod default_arrows;
mod exits;
mod groups;
mod highway;
mod junction;
mod matching;
mod repair;
mod ring;
mod routing;
mod section;

pub use arrows::{Arrow, Arrows, ArrowsError};
pub use groups::{Group, Hand};
pub use junction::{Arm, Junction, JunctionError, LaneRef, Side};
pub use routing::{Fleet, Link, LinkKind, Problem, Routing, route};
pub use section::{CrossSection, Direction, Lane, SectionError, Strip};
