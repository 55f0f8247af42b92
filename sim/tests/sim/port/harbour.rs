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

/// One day with a random command each hour, and all mended every six.
fn eventful_day(world: &mut World, intact: &Level, random: &mut Stream) {
    for hour in 1..=24 {
        run_audited(world, world.tick() + Tick::hours(1), Tick::minutes(10));
        if hour % 6 == 0 {
            chaos::mend(world, intact);
        } else {
            chaos::meddle(world, intact, random);
        }
    }
}

/// The heap bytes that `work` takes and does not give back. Only this thread counts, so other tests don't disturb it.
fn bytes_kept_by(work: impl FnOnce()) -> i64 {
    allocation_counter::measure(work).bytes_current
}

#[test]
fn a_long_run_with_random_commands_accounts_for_every_container_and_stops_growing() {
    let (days, mut level) = (setting("QUAYSIDE_SOAK_DAYS", 12), harbour());
    let (mut world, random) = (None, &mut Stream::new(1, "commands"));
    let mut heap = bytes_kept_by(|| world = Some(World::new(level.clone(), 1)));
    let mut world = world.unwrap();
    // An edit that waits holds a second network for a while, so each quarter is judged by its least.
    let mut least = [i64::MAX; 4];
    for day in 0..days {
        heap += bytes_kept_by(|| eventful_day(&mut world, &level, random));
        let quarter = &mut least[(4 * day / days) as usize];
        *quarter = heap.min(*quarter);
    }
    let delivered = read(&world, Metric::Delivered);
    println!("{delivered} containers delivered in {days} days; the world's heap bytes in each quarter: {least:?}");
    assert!(delivered > 600.0 * days as f64);
    assert!(least[3] < least[1] * 11 / 10);

    services(&mut level).for_each(|service| service.until = Some(world.tick()));
    add_sweepers(&mut level, world.tick());
    chaos::mend(&mut world, &level);
    run_until_empty(&mut world);
}
