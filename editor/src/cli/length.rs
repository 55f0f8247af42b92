//! How long a run lasts when nobody says: until the timetable is done, or 24 h if it never is.

use quayside_sim::level::Level;
use quayside_sim::limits;
use quayside_sim::units::Tick;
use quayside_sim::world::World;

const DAY: Tick = Tick::days(1);

/// A length that needs no run to find: 24 h, counted from the last arrival if the timetable has one.
pub fn usual_length(level: &Level) -> Tick {
    if level.timetable.values().any(|service| service.is_endless()) {
        return DAY;
    }
    let visitors =
        level.timetable.values().map(|service| service.arrivals.gap().and(service.until).unwrap_or(service.first));
    let traffic = level.traffic.values().filter_map(|flow| flow.until);
    (visitors.chain(traffic).max().unwrap_or_default() + DAY).min(limits::RUN_LENGTH)
}

/// Watches for the end of a level that has one.
pub struct Ending {
    usual: Tick,
    /// Traffic that never ends is only a background to the timetable.
    has_endless_traffic: bool,
    /// The hash at the last look, and when it was first seen.
    unchanged: (u64, Tick),
}

impl Ending {
    pub fn of(level: &Level) -> Option<Ending> {
        let has_endless_traffic = level.traffic.values().any(|flow| flow.until.is_none());
        let is_endless = level.timetable.values().any(|service| service.is_endless())
            || (level.timetable.is_empty() && has_endless_traffic);
        (!is_endless).then(|| Ending { usual: usual_length(level), has_endless_traffic, unchanged: (0, Tick::ZERO) })
    }

    /// When the run ends even if the port is still at work.
    pub fn latest(&self) -> Tick {
        (self.usual + Tick::days(30)).min(limits::RUN_LENGTH)
    }

    /// Whether all is done, or what is left has long stood still, like a ship with no dock to go to.
    pub fn has_come(&mut self, world: &World) -> bool {
        if world.hash() != self.unchanged.0 {
            self.unchanged = (world.hash(), world.tick());
        }
        let is_done = if self.has_endless_traffic { world.is_timetable_done() } else { world.is_done() };
        is_done || (world.tick() >= self.usual && world.tick().since(self.unchanged.1) >= Tick::hours(12))
    }
}
