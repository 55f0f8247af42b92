use quayside_sim::lanes::Group;

use super::*;
use crate::scene::Destinations;

/// What normal vision, protanopia and deuteranopia make of linear red, green and blue (Viénot, Brettel and Mollon).
const VISIONS: [[[f64; 3]; 3]; 3] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.112, 0.888, 0.0], [0.112, 0.888, 0.0], [0.004, -0.004, 1.0]],
    [[0.293, 0.707, 0.0], [0.293, 0.707, 0.0], [-0.022, 0.022, 1.0]],
];

fn seen(colour: Colour, vision: [[f64; 3]; 3]) -> Colour {
    let linear = |channel: usize| (f64::from(colour.0[channel]) / 255.0).powf(2.2);
    let [red, green, blue] = vision.map(|row| {
        let mixed: f64 = (0..3).map(|channel| row[channel] * linear(channel)).sum();
        (mixed.max(0.0).powf(1.0 / 2.2) * 255.0) as u8
    });
    Colour([red, green, blue, 255])
}

/// The distance between the two most alike, for whoever finds them most alike.
fn least_distance(colours: &[Colour]) -> u8 {
    let pairs = (0..colours.len()).flat_map(|a| (0..a).map(move |b| (colours[a], colours[b])));
    pairs.flat_map(|(a, b)| VISIONS.map(|vision| distance(seen(a, vision), seen(b, vision)))).min().unwrap()
}

#[test]
fn destinations_and_lane_groups_stay_apart_without_red_or_green_vision() {
    assert!(least_distance(&[Colour([200, 110, 40, 255]), Colour([110, 150, 40, 255])]) < 30, "a pair that fails");
    let destinations: Vec<Colour> =
        (0..19).map(|index| theme().series(index)).chain([Destinations::default().colour("")]).collect();
    assert!(least_distance(&destinations) >= 30, "{}", least_distance(&destinations));
    assert!(least_distance(&Group::ALL.map(|group| theme().lane_group(group))) >= 30);
}

#[test]
fn thirty_eight_destinations_each_have_their_own_colour() {
    let colours: std::collections::HashSet<Colour> = (0..38).map(|index| theme().series(index)).collect();
    assert_eq!(colours.len(), 38);
}
