//! Tests that look at the pixels and shapes that a scene gives.

mod colours;
mod marks;
mod objects;
pub(crate) mod running;

use quayside_sim::geom::{Cell, Point, Rect};
use quayside_sim::level::Level;
use quayside_sim::network::Network;

use super::{Colour, Mark, Overlays, Picture, Scene, Theme};

/// Pixels a cell, at which the thinnest painted line is still a whole pixel.
const SCALE: f64 = 40.0;

pub(crate) fn theme() -> &'static Theme {
    Theme::of(false)
}

/// A level of objects written `KIND X,Y HEADING PROPERTIES`, and named by their index.
pub(crate) fn level(objects: &[&str]) -> Level {
    let entry = |(index, text): (usize, &&str)| {
        let [kind, at, heading, properties] = text.splitn(4, ' ').collect::<Vec<_>>()[..] else { panic!("{text}") };
        format!(r#""{index}": {{"kind": "{kind}", "at": [{at}], "heading": "{heading}", {properties}}}"#)
    };
    let entries: Vec<String> = objects.iter().enumerate().map(entry).collect();
    Level::from_text(&format!(r#"{{"format": 1, "objects": {{{}}}}}"#, entries.join(","))).unwrap()
}

pub(crate) fn road(at: &str, length: i32, lanes: &str) -> String {
    format!(r#"road {at} "shape": {{"straight": {length}}}, "lanes": "{lanes}", "speed": 25"#)
}

/// A junction on the cells from 0,0 to 5,5, with two-way roads to the west, east and south.
pub(crate) fn tee() -> Level {
    let arms = [road("-8,2 east", 8, "BF"), road("6,2 east", 8, "BF"), road("3,6 south", 8, "BF")];
    level(&[r#"junction 0,0 east "length": 6, "width": 6"#, &arms[0], &arms[1], &arms[2]])
}

/// A picture that is read by place on the map.
struct Shot {
    picture: Picture,
    cells: Rect,
}

impl Shot {
    fn of(level: &Level) -> Shot {
        Shot::marked(level, Overlays::NONE, |_| Vec::new())
    }

    fn marked(level: &Level, overlays: Overlays, marks: impl Fn(&Network) -> Vec<Mark>) -> Shot {
        let network = Network::new(level);
        let scene = Scene { overlays, marks: &marks(&network), ..Scene::of_level(level, &network, theme()) };
        Shot::of_scene(&scene, Rect::spanning(Cell::new(-4, -4), Cell::new(15, 9)))
    }

    fn of_scene(scene: &Scene, cells: Rect) -> Shot {
        Shot { picture: Picture::of(scene, cells, SCALE).unwrap(), cells }
    }

    fn at(&self, x: f64, y: f64) -> Colour {
        let pixel = super::View::of(self.cells, SCALE).to_pixels(Point::new(x, y));
        self.picture.pixel(pixel.x as u32, pixel.y as u32).unwrap()
    }

    /// The share of the pixels on a line across the map that are close to a colour.
    fn share(&self, x: std::ops::Range<f64>, y: f64, colour: Colour) -> f64 {
        let steps = ((x.end - x.start) * SCALE) as u32;
        let close = (0..steps).filter(|&step| distance(self.at(x.start + f64::from(step) / SCALE, y), colour) < 40);
        close.count() as f64 / f64::from(steps)
    }
}

/// The largest difference in red, green or blue.
fn distance(a: Colour, b: Colour) -> u8 {
    (0..3).map(|channel| a.0[channel].abs_diff(b.0[channel])).max().unwrap()
}

#[track_caller]
fn assert_close(found: Colour, expected: Colour) {
    assert!(distance(found, expected) <= 12, "{found:?} is not {expected:?}");
}
