//! The `cfi` template against plain crossroads, when many trucks turn across the oncoming lanes.

use quayside_sim::geom::Heading;
use quayside_sim::level::{Kind, Load};

use super::sketch::{Sketch, east};
use super::*;

/// Crossroads with arms as long as the template's. `lanes` look outwards.
fn plain(lanes: &str) -> Level {
    let (mut sketch, width) = (Sketch::default(), lanes.len() as i32);
    let [left, ahead, right] = sketch.junction(east(0, 0), width);
    for arm in [left, ahead, right, east(0, 0).reversed(width)] {
        let end = sketch.road(arm, lanes, 109);
        sketch.depot(end, lanes);
    }
    sketch.0
}

/// Offers each arm this many trucks an hour, of which half turn far and half go straight on. Returns the trips in the
/// second hour, and the mean delay in seconds.
fn carry(level: &Level, per_arm: u32) -> (f64, f64) {
    let depot = |heading: Heading| {
        let mut objects = level.objects.iter();
        objects.find(|(_, it)| matches!(it.kind, Kind::Depot(_)) && it.heading == heading).unwrap().0
    };
    let mut sketch = Sketch(Level { traffic: Default::default(), ..level.clone() });
    for inward in Heading::ALL {
        sketch.flow(&[depot(inward)], &[depot(inward.right()), depot(inward.opposite())], Load::PerHour(per_arm), None);
    }
    let mut world = World::new(sketch.0, 1);
    world.run_until(Tick::hours(1));
    (gain(&mut world, Metric::TripsFinished, Tick::hours(2)), world.metrics().get(Metric::Delay))
}

#[test]
fn a_cfi_carries_more_far_turns_than_plain_crossroads() {
    let layouts =
        [("cfi", template("cfi", None, 0)), ("2 + 2 lanes", plain("BBFF")), ("4 + 4 lanes", plain("BBBBFFFF"))];
    let [cfi, narrow, wide] = layouts.map(|(name, level)| {
        let results = [200, 400, 2000].map(|per_arm| carry(&level, per_arm));
        println!("{name}: trips and delay at 800, 1,600 and 8,000 trucks an hour: {results:.0?}");
        results[2].0
    });
    assert!(cfi > narrow.max(wide), "{cfi} against {narrow} and {wide}");
    assert!(narrow > 1200.0, "queues cross in platoons, and not one truck at a time: {narrow}");
}
