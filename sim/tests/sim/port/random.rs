//! Seeded random ports, many of them far too small for their flow. `QUAYSIDE_PORTS=500` runs the full set.

use std::ops::RangeInclusive;

use quayside_sim::edit::{Axis, Clip};
use quayside_sim::geom::Turn;

use super::layout::*;
use super::*;

const BUSY_FOR: Tick = Tick::hours(6);
const DESTINATIONS: [(Mode, &str); 5] =
    [(Mode::Water, "Oslo"), (Mode::Rail, "Prague"), (Mode::Road, "Town"), (Mode::Water, "Riga"), (Mode::Rail, "Basel")];

#[test]
fn random_ports_deliver_everything_through_live_commands_and_edits() {
    let fails = |&seed: &u64| std::panic::catch_unwind(|| run(seed)).is_err();
    let failures: Vec<_> = (0..setting("QUAYSIDE_PORTS", 60)).filter(fails).collect();
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");
}

fn run(seed: u64) {
    let mut level = Dice(Stream::new(seed, "port")).port();
    let (mut world, random) = (World::new(level.clone(), seed), &mut Stream::new(seed, "commands"));
    while world.tick() < BUSY_FOR {
        let next = world.tick() + Tick(random.below(Tick::minutes(20).0));
        run_audited(&mut world, next, Tick::seconds(30));
        chaos::meddle(&mut world, &level, random);
    }
    add_sweepers(&mut level, world.tick());
    chaos::mend(&mut world, &level);
    run_until_empty(&mut world);
    assert!(read(&world, Metric::Delivered) > 0.0, "seed {seed} had nothing to do");
    world.audit_network().unwrap();
}

struct Dice(Stream);

impl Dice {
    fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.0.below((range.end() - range.start() + 1) as u64) as i32
    }

    fn count(&mut self, range: RangeInclusive<i32>) -> u32 {
        self.roll(range) as u32
    }

    fn one_in(&mut self, cases: u64) -> bool {
        self.0.below(cases) == 0
    }

    fn minutes(&mut self, range: RangeInclusive<i32>) -> Tick {
        Tick::minutes(self.count(range).into())
    }

    /// Every container in it has a way to its visitor.
    fn port(&mut self) -> Level {
        let columns = self.roll(1..=3);
        let mut layout = Layout::streets(columns);
        for (mode, kerb) in [(Mode::Water, QUAY), (Mode::Rail, RAIL)] {
            layout.main_line(mode, columns, self.one_in(2));
            for column in 0..self.roll(1..=columns) {
                self.stop(&mut layout, mode, kerb, column);
            }
        }
        for column in 0..columns {
            for (kerb, x) in [(YARD_NORTH, column * PITCH + 8), (YARD_SOUTH, column * PITCH + 48)] {
                if self.one_in(2) {
                    self.block(&mut layout, kerb, x);
                }
            }
        }
        let mut level = layout.finish();
        self.timetable(&mut level);
        level.settings.fleet_cap = self.one_in(4).then(|| self.count(1..=6));
        let mut clip = (0..self.roll(0..=3)).fold(Clip(level.clone()), |clip, _| clip.rotated(Turn::Left));
        if self.one_in(2) {
            clip = clip.flipped(Axis::X);
        }
        Level { objects: clip.0.objects, ..level }
    }

    fn area(&mut self, rows: RangeInclusive<i32>) -> HoldingArea {
        let stacking = if self.one_in(4) { Stacking::Lowest } else { Stacking::ByDeparture };
        HoldingArea { stacking, ..HoldingArea::new(self.roll(2..=8), self.roll(rows), self.count(1..=4)) }
    }

    /// One crane path does everything, or a second serves the trucks, or a third joins two rows of stacks.
    fn stop(&mut self, layout: &mut Layout, mode: Mode, kerb: Kerb, column: i32) {
        let (name, x) = (format!("{mode:?} {column}"), column * PITCH + 8);
        let (paths, length, stacks_x) = (self.roll(1..=3), self.roll(62..=76), x + self.roll(0..=20));
        layout.stop(&name, mode, x, length);
        layout.loading(&format!("{name} loading"), kerb, x + self.roll(0..=20), self.roll(23..=40));
        layout.area(&format!("{name} stacks"), kerb, stacks_x, 2, self.area(1..=4));
        let (inmost, outmost) = ([0, 2, 7][paths as usize - 1], OUTER + if mode == Mode::Water { 16 } else { 2 });
        let span = (x, length - self.roll(0..=25));
        layout.cranes(&format!("{name} cranes"), kerb, span, [inmost, OUTER, outmost], self.count(1..=3));
        if paths > 1 {
            layout.cranes(&format!("{name} truck cranes"), kerb, (x, 60), [0, 1, 5], self.count(1..=2));
        }
        if paths > 2 {
            layout.area(&format!("{name} outer stacks"), kerb, x + self.roll(0..=20), 7, self.area(1..=4));
            layout.cranes(&format!("{name} shuttle"), kerb, (x, 60), [2, 6, 10], self.count(1..=2));
        }
    }

    fn block(&mut self, layout: &mut Layout, kerb: Kerb, x: i32) {
        let name = format!("block {x}");
        layout.loading(&format!("{name} loading"), kerb, x, self.roll(23..=34));
        layout.area(&name, kerb, x, 2, self.area(2..=6));
        layout.cranes(&format!("{name} cranes"), kerb, (x, 34), [0, 1, 7], self.count(1..=2));
    }

    fn timetable(&mut self, level: &mut Level) {
        let lines = &DESTINATIONS[..self.count(2..=5) as usize];
        for &(mode, to) in lines {
            let (gap, brings) = match mode {
                Mode::Water => (self.minutes(60..=240), self.count(1..=40)),
                Mode::Rail => (self.minutes(40..=180), self.count(0..=6)),
                Mode::Road => (self.minutes(3..=30), self.count(0..=1)),
            };
            let jittered = Arrivals::Jittered { every: gap, jitter: Tick(gap.0 / 2) };
            let service = Service {
                arrivals: *self
                    .0
                    .pick(&[Arrivals::Once, Arrivals::Every(gap), jittered, Arrivals::Poisson(gap)])
                    .unwrap(),
                until: Some(BUSY_FOR),
                class: (mode == Mode::Water).then(|| ShipClass::ALL[self.count(0..=2) as usize]),
                wagons: (mode == Mode::Rail).then(|| self.count(8..=12)),
                brings,
                mix: lines.iter().map(|&(_, to)| (to.into(), self.count(1..=4))).collect(),
                short_percent: self.count(0..=2) * 50,
                dwell: self.minutes(0..=120),
                cargo: if mode == Mode::Road { Vec::new() } else { vec![self.lot(lines)] },
                takes: self.one_in(4).then(|| self.count(0..=8)),
                stay: self.one_in(3).then(|| self.minutes(20..=120)),
                starts_at_stop: self.one_in(2),
                ..Service::once(mode, to, self.minutes(0..=1) * 40)
            };
            add_service(level, to, service);
        }
        for area in areas(level) {
            area.stock = (0..self.roll(0..=4)).map(|_| self.lot(lines)).collect();
            while area.check_stock().is_err() {
                area.stock.pop();
            }
        }
    }

    fn lot(&mut self, lines: &[(Mode, &str)]) -> Lot {
        let to = self.0.pick(lines).unwrap().1;
        Lot { on: self.one_in(2).then(|| to.into()), ..Lot::new(to, self.count(0..=1), self.count(0..=2)) }
    }
}
