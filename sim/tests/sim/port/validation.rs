//! Results from queueing theory and yard studies, reproduced by whole levels. `QUAYSIDE_SAMPLES=20` multiplies the
//! samples by 20, and `--nocapture` prints the table of `docs/terminal.md`.

use quayside_sim::dispatch::VisitRecord;
use quayside_sim::lanes::Hand;
use quayside_sim::templates::Blueprint;

use super::layout::*;
use super::*;

fn samples(quick: u64) -> u64 {
    quick * setting("QUAYSIDE_SAMPLES", 1)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre) * (value - centre)).sum::<f64>() / (values.len() - 1) as f64
}

/// Requires `expected`, give or take its rounding, within the 99 % confidence interval of 20 batch means.
#[track_caller]
fn check(case: &str, values: &[f64], expected: f64, rounding: f64) {
    const STUDENT: f64 = 2.861;
    let batches: Vec<_> = values.chunks_exact(values.len() / 20).take(20).map(mean).collect();
    let (found, margin) = (mean(&batches), STUDENT * (variance(&batches) / 20.0).sqrt());
    println!("{case}: {found:.3} ± {margin:.3} from {} samples, expected {expected:.3}", values.len());
    assert!((found - expected).abs() <= margin + rounding && margin < expected);
}

/// The visits to one berth of Poisson ships, each of which exchanges one of these numbers of containers.
fn berth_visits(exchanges: &[u32], gap: Tick, count: u64) -> Vec<VisitRecord> {
    let mut level = Level { timetable: Default::default(), ..Blueprint::Berth.level(Hand::Right) };
    areas(&mut level).for_each(|area| area.stock = vec![Lot::new("overseas", 40, 0)]);
    for &brings in exchanges {
        let ship = Service {
            arrivals: Arrivals::Poisson(gap * exchanges.len() as u64),
            brings,
            takes: Some(brings),
            ..Service::once(Mode::Water, "overseas", Tick::ZERO)
        };
        add_service(&mut level, &format!("ships with {brings}"), ship);
    }
    let (mut world, mut visits) = (World::new(level, 1), BTreeMap::new());
    while (visits.len() as u64) < count {
        world.run_until(world.tick() + gap * 100);
        visits.extend(world.visits().into_iter().filter(|visit| visit.departed.is_some()).map(|it| (it.called, it)));
    }
    visits.into_values().collect()
}

/// The seconds for which each ship denies the berth to the next: its stay, and the time that it takes to get clear.
fn service_times(visits: &[VisitRecord]) -> Vec<f64> {
    let back_to_back = visits.windows(2).filter(|pair| Some(pair[1].due) < pair[0].departed);
    let clearing: Vec<_> =
        back_to_back.map(|pair| (pair[1].called.unwrap() - pair[0].departed.unwrap()).as_seconds()).collect();
    let clearing = mean(&clearing);
    visits.iter().map(|visit| (visit.departed.unwrap() - visit.called.unwrap()).as_seconds() + clearing).collect()
}

#[test]
fn ships_wait_for_one_berth_as_pollaczek_and_khinchine_say() {
    for (exchanges, count) in [(&[0][..], samples(3_000)), (&[0, 10], samples(2_000))] {
        let pilot = mean(&service_times(&berth_visits(exchanges, Tick::minutes(30), 200)));
        let gap = Tick::seconds((pilot / 0.7) as u64);
        let visits = berth_visits(exchanges, gap, count);
        let services = service_times(&visits);
        let (service, occupancy) = (mean(&services), mean(&services) / gap.as_seconds());
        let squared_cv = variance(&services) / (service * service);
        let waits: Vec<_> = visits.iter().map(|it| (it.called.unwrap() - it.due).as_seconds() / service).collect();
        let case = format!("berth wait / service at occupancy {occupancy:.3} and cv² {squared_cv:.3}");
        check(&case, &waits, occupancy * (1.0 + squared_cv) / (2.0 * (1.0 - occupancy)), 0.0);

        // An ideal queue with the very same arrivals and services leaves no room for chance.
        let (mut free_at, mut ideal) = (0.0, Vec::new());
        for (due, its_service) in visits.iter().map(|visit| visit.due.as_seconds()).zip(&services) {
            ideal.push((f64::max(free_at, due) - due) / service);
            free_at = f64::max(free_at, due) + its_service;
        }
        assert!((mean(&waits) / mean(&ideal) - 1.0).abs() < 0.01, "{} against {}", mean(&waits), mean(&ideal));
    }
}

/// Trucks clear the stacks of a quay into a block. Both are small and high, so that every crane move is much the same.
fn shuttle(trucks: u32) -> World {
    let mut layout = Layout::streets(1);
    layout.main_line(Mode::Water, 1, false);
    layout.stop("dock", Mode::Water, 8, 70);
    layout.cranes("quay crane", QUAY, (8, 70), [2, OUTER, OUTER + 16], 1);
    let stock = vec![Lot::new("inland", 0, 48)];
    for (name, kerb, rows, stock) in [("quay", QUAY, 3, stock), ("block", YARD_NORTH, 4, Vec::new())] {
        layout.loading(&format!("{name} loading"), kerb, 8, 74);
        layout.area(name, kerb, 14, 2, HoldingArea { stock, ..HoldingArea::new(1, rows, 12) });
        layout.cranes(&format!("{name} truck crane"), kerb, (8, 20), [0, 1, 10], 1);
    }
    let mut level = layout.finish();
    level.settings.fleet_cap = Some(trucks);
    World::new(level, 1)
}

/// The containers an hour that a shuttle moves, once it is in its stride.
fn shuttle_rate(trucks: u32) -> f64 {
    let moves = moves_until(&mut shuttle(trucks), Tick::hours(8));
    let landed: Vec<_> = moves.iter().filter(|step| step.to.name == "block").map(|step| step.tick).collect();
    assert_eq!(landed.len(), 48);
    36.0 * 3600.0 / (landed[42] - landed[6]).as_seconds()
}

/// The seconds that the slower of a shuttle's cranes works on each container.
fn crane_time() -> f64 {
    let (mut world, mut work) = (shuttle(1), BTreeMap::new());
    while !world.is_done() {
        world.run_until(world.tick() + Tick::seconds(1));
        for crane in world.cranes(0.0).iter().filter(|it| !world.describe(it.entity).unwrap().starts_with("waits")) {
            *work.entry(crane.entity).or_insert(0.0) += 1.0 / 48.0;
        }
    }
    work.into_values().fold(0.0, f64::max)
}

#[test]
fn trucks_add_moves_until_the_crane_is_saturated() {
    let (cycle, crane) = (3600.0 / shuttle_rate(1), crane_time());
    assert!(cycle > 2.0 * crane && cycle < 6.0 * crane, "both regimes are tried");
    let results = [2, 3, 4, 5, 6, 7]
        .map(|trucks| (trucks, shuttle_rate(trucks), f64::min(f64::from(trucks) / cycle, 1.0 / crane) * 3600.0));
    println!("with s = {crane:.1} s and s + T = {cycle:.1} s, trucks, moves an hour and expected: {results:.1?}");
    for (trucks, found, expected) in results {
        // Moves differ by a few seconds from stack to stack, which rounds off the corner of the curve.
        let tolerance = if (f64::from(trucks) - cycle / crane).abs() < 1.0 { 0.07 } else { 0.02 };
        assert!((found / expected - 1.0).abs() < tolerance, "{trucks} trucks");
    }
}

#[test]
fn a_bay_emptied_in_random_order_needs_the_known_rehandles() {
    let random = &mut Stream::new(1, "order");
    let mut layout = Layout::streets(1);
    layout.loading("loading", YARD_SOUTH, 8, 23);
    layout.area("bay", YARD_SOUTH, 22, 2, HoldingArea { stacking: Stacking::Lowest, ..HoldingArea::new(1, 6, 12) });
    layout.cranes("crane", YARD_SOUTH, (8, 23), [0, 1, 7], 1);
    let empty = layout.finish();
    for (height, expected) in [(3, 0.56), (4, 0.82), (5, 1.09)] {
        let trial = |_| {
            let (mut level, mut turns, mut stock) = (empty.clone(), Vec::from_iter(0..6 * height), Vec::new());
            while !turns.is_empty() {
                let turn = turns.swap_remove(random.below(turns.len() as u64) as usize);
                let truck = format!("truck {turn}");
                add_service(&mut level, &truck, Service::once(Mode::Road, "town", Tick::minutes(20 * turn)));
                stock.push(Lot { on: Some(truck.into()), ..Lot::new("town", 1, 0) });
            }
            areas(&mut level).for_each(|area| area.stock = stock.clone());
            let mut world = World::new(level, 1);
            world.run_until(Tick::days(1));
            assert_eq!(read(&world, Metric::Delivered), 6.0 * height as f64);
            read(&world, Metric::Rehandles)
        };
        let trials: Vec<_> = (0..samples(100)).map(trial).collect();
        check(&format!("rehandles a box at {height} high"), &trials, expected, 0.005);
    }
}

#[test]
fn mean_stock_is_throughput_times_dwell() {
    let mut level = harbour();
    areas(&mut level).for_each(|area| area.stock.clear());
    services(&mut level).for_each(|service| service.until = Some(Tick::days(1)));
    add_sweepers(&mut level, Tick::days(1));
    let (mut world, mut stocks) = (World::new(level, 1), Vec::new());
    while world.tick() < Tick::days(1) || read(&world, Metric::InPort) > 0.0 {
        assert!(world.tick() < Tick::days(9), "{}", portrait(&world));
        world.run_until(world.tick() + Tick::seconds(10));
        stocks.push(read(&world, Metric::InPort));
    }
    let (stock, product) = (mean(&stocks), read(&world, Metric::Throughput) * read(&world, Metric::Dwell) / 3600.0);
    println!("mean stock {stock:.2}; throughput times dwell {product:.2}");
    assert!((stock / product - 1.0).abs() < 0.001);
}
