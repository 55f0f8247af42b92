//! What holds when edits are made in a port that runs.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quayside_sim::observe::{Entity, EntityKind};
use quayside_sim::templates::Template;
use quayside_sim::units::{Length, Tick};
use quayside_sim::world::{Command, World};

use super::random::{edit_for, steps};
use super::*;

/// Each car's length when it was first seen.
#[derive(Default)]
struct Lengths(BTreeMap<(Entity, usize), Length>);

impl Lengths {
    /// `begin + length = end` holds for each car, on the map too, and it touches the next.
    fn check(&mut self, world: &World) {
        for vehicle in world.vehicles(None, 0.0) {
            for (number, car) in vehicle.cars.iter().enumerate() {
                let length = *self.0.entry((vehicle.entity, number)).or_insert(car.end - car.begin);
                assert_eq!(car.begin + length, car.end, "{}", vehicle.entity);
                // The chord is shorter than the path only by what the path bends.
                let chord = (car.front - car.back).length() / length.as_cells();
                assert!((0.2..1.001).contains(&chord), "{} spans {chord} of its length", vehicle.entity);
            }
            assert!(vehicle.cars.windows(2).all(|pair| pair[0].begin == pair[1].end || pair[0].end == pair[1].begin));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 100, ..ProptestConfig::default() })]

    #[test]
    fn previews_come_true_refusals_leave_no_trace_and_cars_keep_their_length(steps in steps(), seed in 0..1000u64) {
        let level = "harbour".parse::<Template>().unwrap().build(Default::default()).unwrap();
        let mut world = World::new(level.clone(), seed);
        // It is shown no preview, and is given only the edits that were accepted.
        let mut twin = world.clone();
        let (mut undos, mut refused, mut lengths) = (Vec::new(), 0, Lengths::default());
        for (action, variant, (x, y), to) in steps {
            let site = Site { level: world.level(), network: world.network() };
            let edit = edit_for(site, (action, variant, (x + 70, y), (to.0 + 20, to.1)));
            let (before, undo) = (site.level.to_text(), edit.inverse(site.level));
            let preview = edit::plan(site.level, site.network, edit.clone()).ok().and_then(|plan| world.answer(&plan).ok());
            prop_assert_eq!(world.apply(&Command::Edit(edit.clone())).ok(), preview);
            if preview.is_some() {
                twin.apply(&Command::Edit(edit)).unwrap();
                undos.push(undo);
            } else {
                prop_assert_eq!(world.level().to_text(), before);
                refused += 1;
            }
            for _ in 0..8 {
                world.run_until(world.tick() + Tick::seconds(7));
                lengths.check(&world);
            }
            twin.run_until(world.tick());
            prop_assert_eq!(world.hash(), twin.hash());
            world.audit().and(world.audit_network()).unwrap();
        }
        let kinds: BTreeSet<_> = lengths.0.keys().map(|(entity, _)| entity.kind).collect();
        prop_assert!(refused > 2 && undos.len() > 2 && kinds.contains(&EntityKind::Ship) && kinds.contains(&EntityKind::Train));
        for undo in undos.into_iter().rev() {
            world.apply(&Command::Edit(undo)).unwrap();
        }
        prop_assert_eq!(world.level().to_text(), level.to_text());
    }
}
