//! The `harbour` sample, for a day and for a year. `QUAYSIDE_SOAK_DAYS=365` runs the full year.

use super::*;

#[test]
fn a_day_serves_every_mode_on_ten_seeds() {
    for seed in 1..=10 {
        let mut world = World::new(harbour(), seed);
        run_audited(&mut world, Tick::days(1), Tick::minutes(2));
        assert!(read(&world, Metric::Delivered) >= 200.0, "seed {seed}");
        for visits in [Metric::ShipVisits, Metric::TrainVisits, Metric::OutsideTruckVisits] {
            assert!(read(&world, visits) >= 5.0, "seed {seed}: {visits}");
        }
    }
}

#[test]
fn a_crane_has_lifted_a_container_within_the_first_minute() {
    let mut world = World::new(harbour(), 1);
    world.run_until(Tick::minutes(1));
    assert!(world.cranes(0.0).iter().any(|crane| crane.load.is_some()));
}

#[test]
fn containers_go_between_all_modes_and_always_by_way_of_a_holding_area() {
    let mut journeys = BTreeMap::<_, Vec<_>>::new();
    for step in moves_until(&mut World::new(harbour(), 1), Tick::days(1)) {
        assert!(step.from.kind == HolderKind::Area || step.to.kind == HolderKind::Area, "{step:?}");
        let journey = journeys.entry(step.container).or_insert_with(|| vec![step.from.clone()]);
        assert_eq!(journey.last(), Some(&step.from));
        if step.to != step.from {
            journey.push(step.to);
        }
    }
    let spell = |journey: Vec<quayside_sim::observe::Holder>| {
        journey.iter().map(|it| it.kind.name()).collect::<Vec<_>>().join(" ")
    };
    let journeys: Vec<_> = journeys.into_values().map(spell).collect();
    for wanted in [
        "ship area truck area truck area train",
        "train area truck area truck area ship",
        "ship area truck area outside_truck",
        "outside_truck area truck area ship",
    ] {
        assert!(journeys.iter().any(|journey| journey == wanted), "no container went {wanted}");
    }
}

#[test]
fn leaping_stepping_and_resuming_a_snapshot_give_one_hash_and_another_seed_another() {
    let [mut leaping, mut stepping, mut other] = [1, 1, 2].map(|seed| World::new(harbour(), seed));
    while stepping.tick() < Tick::hours(2) {
        stepping.step();
    }
    let mut resumed = stepping.clone();
    for world in [&mut leaping, &mut resumed, &mut other] {
        world.run_until(Tick::hours(6));
    }
    assert_eq!((leaping.hash(), leaping.metrics()), (resumed.hash(), resumed.metrics()));
    assert_ne!(leaping.hash(), other.hash());
}

/// A world's debug text names all that it holds. The record of visits grows until it is full, so it is left out.
fn size_of(world: &World) -> usize {
    format!("{world:?}").len() - format!("{:?}", world.visits()).len()
}

#[test]
fn a_long_run_with_random_commands_accounts_for_every_container_and_stops_growing() {
    let (days, mut level) = (setting("QUAYSIDE_SOAK_DAYS", 12), harbour());
    let (mut world, random) = (World::new(level.clone(), 1), &mut Stream::new(1, "commands"));
    let mut sizes = Vec::new();
    for hour in 1..=24 * days {
        run_audited(&mut world, Tick::hours(hour), Tick::minutes(10));
        if hour % 6 == 0 {
            chaos::mend(&mut world, &level);
        } else {
            chaos::meddle(&mut world, &level, random);
        }
        // An edit that waits holds a second copy of the level.
        if hour >= 6 * days * sizes.len() as u64 + 3 * days && world.draining().is_empty() {
            sizes.push(size_of(&world));
        }
    }
    let delivered = read(&world, Metric::Delivered);
    println!("{delivered} containers delivered in {days} days; the world's size in each quarter: {sizes:?}");
    assert!(delivered > 600.0 * days as f64);
    assert!(sizes[3] < sizes[1] * 11 / 10);

    services(&mut level).for_each(|service| service.until = Some(world.tick()));
    add_sweepers(&mut level, world.tick());
    chaos::mend(&mut world, &level);
    run_until_empty(&mut world);
}
