//! Timetables, truck jobs and crane jobs: the only place where traffic and cargo meet.

mod views;

pub use views::*;
