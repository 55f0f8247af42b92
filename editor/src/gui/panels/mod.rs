//! The tabs beside and under the map, and the editors inside them.

pub(super) mod berths;
pub(super) mod checks;
pub(super) mod commands;
pub(super) mod compare;
mod cross_section;
pub(super) mod events;
mod glance;
mod guide;
pub(super) mod history;
mod inspector;
mod junction;
mod kinds;
mod lots;
pub(super) mod plots;
pub(super) mod problems;
pub(super) mod properties;
mod service;
pub(super) mod timetable;
mod traffic;
