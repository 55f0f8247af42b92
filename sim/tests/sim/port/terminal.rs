//! The `terminal` template under its own demand and far past it. `QUAYSIDE_BERTHS=4` runs it at full size.

use quayside_sim::dispatch::Resource;
use quayside_sim::network::{Network, problems};

use super::*;

fn terminal() -> (Level, f64) {
    let berths = setting("QUAYSIDE_BERTHS", 1);
    (template("terminal", Some(berths as u32)), berths as f64)
}

fn run_to_day(world: &mut World, day: u64) {
    run_audited(world, Tick::days(day), Tick::hours(3));
}

#[test]
fn every_size_is_free_of_problems_and_has_its_yard() {
    for berths in 1..=6 {
        let mut level = template("terminal", Some(berths));
        let found: Vec<_> = problems(&level, &Network::new(&level)).into_iter().map(|it| it.message).collect();
        assert_eq!(found, [""; 0], "{berths} berths");
        let storage = areas(&mut level).filter(|area| !area.stock.is_empty());
        let teu: u32 = storage.map(|area| 2 * (area.bays * area.rows) as u32 * area.height).sum();
        assert_eq!(teu / berths / 100, 100);
    }
}

#[test]
fn four_weeks_keep_the_yard_stable_the_cranes_at_their_rate_and_the_connections() {
    let (level, berths) = terminal();
    let mut world = World::new(level, 1);
    let fills = [7, 14, 21, 28].map(|day| {
        run_to_day(&mut world, day);
        read(&world, Metric::YardFill)
    });
    let [delivered, rate, missed] =
        [Metric::Delivered, Metric::QuayCraneRate, Metric::MissedShare].map(|it| read(&world, it));
    println!("{delivered} delivered; yard {fills:.1?} % full; {rate:.1} moves an hour; {missed:.2} % missed");
    assert!(fills[1..].iter().all(|fill| (fill - fills[1]).abs() < 5.0 && *fill < 70.0));
    assert!(delivered > 5_600.0 * 4.0 * berths);
    assert!((22.0..=32.0).contains(&rate));
    assert!(missed < 2.0);
}

#[test]
fn at_three_times_its_demand_it_queues_keeps_delivering_and_names_its_bottleneck() {
    let (mut level, berths) = terminal();
    for service in services(&mut level) {
        service.arrivals = match service.arrivals {
            Arrivals::Jittered { every, jitter } => Arrivals::Jittered { every: Tick(every.0 / 3), jitter },
            Arrivals::Poisson(gap) => Arrivals::Poisson(Tick(gap.0 / 3)),
            other => other,
        };
    }
    let mut world = World::new(level, 1);
    for week in 1..=berths as u64 {
        let before = read(&world, Metric::Delivered);
        run_to_day(&mut world, 7 * week);
        let (delivered, waiting) = (read(&world, Metric::Delivered) - before, read(&world, Metric::WaitingVisitors));
        println!("week {week}: {delivered} delivered, {waiting} wait; {}", world.bottleneck().unwrap());
        assert!(delivered > 3_000.0 * berths && waiting > 100.0);
    }
    assert_eq!(world.bottleneck().unwrap().resource(), Resource::YardRoom);
}

#[test]
fn the_bottleneck_is_what_was_cut() {
    let bottleneck = |cut: &dyn Fn(&mut Level)| {
        let mut level = template("terminal", Some(1));
        level.timetable = level.timetable.clone().into_iter().filter(|(_, it)| it.mode == Mode::Water).collect();
        areas(&mut level).for_each(|area| area.stock.clear());
        cut(&mut level);
        let mut world = World::new(level, 1);
        // The aprons take the first few hours' containers, whatever lies behind them.
        world.run_until(Tick::hours(20));
        world.bottleneck().unwrap().resource()
    };
    assert_eq!(bottleneck(&|_| {}), Resource::QuayCranes);
    assert_eq!(bottleneck(&|level| level.settings.fleet_cap = Some(2)), Resource::Trucks);
    assert_eq!(bottleneck(&|level| drop(level.objects.remove("berth 1 cranes"))), Resource::Layout);
    let is_cut = |name: &Name| name.starts_with("block") && name.ends_with("crane") && !name.contains("1A");
    let cut =
        |level: &mut Level| level.objects = level.objects.clone().into_iter().filter(|it| !is_cut(&it.0)).collect();
    assert_eq!(bottleneck(&cut), Resource::YardCranes);
}
