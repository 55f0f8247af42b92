//! Moves the time cursor, by playing or seeking, in slices short enough to keep the window alive.

use std::fmt;
use std::time::{Duration, Instant};

use quayside_sim::limits;
use quayside_sim::replay::Timeline;
use quayside_sim::units::Tick;

/// The most of one frame that goes to playing or seeking.
const BUDGET: Duration = Duration::from_millis(30);

/// Simulated seconds for each real one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pace(u32);

impl Pace {
    pub const FLAT_OUT: Pace = Pace(u32::MAX);
    pub const ALL: [Pace; 8] = [Pace(1), Pace(3), Pace(10), Pace(30), Pace(100), Pace(300), Pace(1000), Pace::FLAT_OUT];

    pub fn faster(self) -> Pace {
        Pace::ALL.into_iter().find(|pace| *pace > self).unwrap_or(self)
    }

    pub fn slower(self) -> Pace {
        Pace::ALL.into_iter().rfind(|pace| *pace < self).unwrap_or(self)
    }
}

impl Default for Pace {
    fn default() -> Pace {
        Pace(30)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if *self == Pace::FLAT_OUT { out.write_str("Flat out") } else { write!(out, "{}×", self.0) }
    }
}

#[derive(Default)]
pub struct Playback {
    pub playing: bool,
    pub pace: Pace,
    /// Playing pauses here, as at the end of a replay.
    pub(super) pause_at: Option<Tick>,
    seeking: Option<Tick>,
    back: f64,
}

impl Playback {
    pub fn seek(&mut self, tick: Tick) {
        self.seeking = Some(tick.min(limits::RUN_LENGTH));
    }

    /// Where a seek that is under way will end.
    pub fn seeking(&self) -> Option<Tick> {
        self.seeking
    }

    pub fn cancel_seek(&mut self) {
        self.seeking = None;
    }

    /// How much of a tick ago the moment to draw lies.
    pub fn back(&self) -> f64 {
        if self.playing && self.seeking.is_none() { self.back } else { 0.0 }
    }

    /// Does the work of one frame, `seconds` after the last. Playing ends the frame at `waypoint` if it gets there.
    pub(super) fn advance(&mut self, timeline: &mut Timeline, seconds: f64, waypoint: Option<Tick>) {
        if let Some(target) = self.seeking {
            self.seeking = (!approach(timeline, target)).then_some(target);
        } else if self.playing {
            self.play(timeline, seconds, waypoint.unwrap_or(Tick::NEVER));
        }
    }

    fn play(&mut self, timeline: &mut Timeline, seconds: f64, waypoint: Tick) {
        let due = seconds * f64::from(self.pace.0) * Tick::PER_SECOND as f64 - self.back;
        let last = self.pause_at.filter(|last| *last > timeline.tick()).unwrap_or(limits::RUN_LENGTH);
        let kept_up = approach(timeline, last.min(waypoint).min(timeline.tick() + Tick(due.ceil() as u64)));
        self.back = if kept_up { due.ceil().max(0.0) - due } else { 0.0 };
        self.playing = timeline.tick() < last;
    }
}

/// Goes as far towards `target` as the budget allows, and says whether it got there.
fn approach(timeline: &mut Timeline, target: Tick) -> bool {
    let start = Instant::now();
    let mut slice = Tick(8);
    while !timeline.approach(target, slice) {
        match start.elapsed() {
            spent if spent > BUDGET => return false,
            spent if spent < BUDGET / 8 => slice = (slice * 2).min(Tick::minutes(10)),
            _ => {}
        }
    }
    true
}
