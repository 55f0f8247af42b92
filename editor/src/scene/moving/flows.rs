//! The overlay of container flow: an arrow for each way that containers have gone, as wide as its share.

use std::cmp::Reverse;

use quayside_sim::geom::{Point, Pose};

use super::Running;
use crate::scene::drawing::{Form, unit};
use crate::scene::{Colour, Drawing, Label, Layer};

/// More arrows than this would hide each other.
const MOST: usize = 150;
/// The pixels of the widest arrow.
const WIDEST: f64 = 9.0;

impl Running<'_> {
    pub(super) fn draw_flows(&self, drawing: &mut Drawing) {
        let (built, mut flows) = (self.world.built(), self.world.flows());
        flows.sort_by_key(|&(.., count)| Reverse(count));
        let busiest = flows.first().map_or(1, |&(.., count)| count) as f64;
        let labelled = drawing.labels.len();
        for &(from, to, count) in flows.iter().take(MOST).rev() {
            let Some((from, to)) = built.get(from).zip(built.get(to)) else { continue };
            let width = (WIDEST * (count as f64 / busiest).sqrt()).max(1.5);
            let bow = Bow::between(from.bounds.centre(), to.bounds.centre(), drawing.view.pixel());
            bow.draw(drawing, self.theme.flow, width * drawing.view.pixel());
            if self.overlays.labels && drawing.shows(1.5) {
                drawing.labels.push(Label::new(bow.at(0.5), &count.to_string(), None));
            }
        }
        // The busiest arrow is drawn last, but its label gets room first.
        drawing.labels[labelled..].reverse();
    }
}

/// A curve that keeps to the right, so that the two ways between two places lie apart.
struct Bow([Point; 3]);

impl Bow {
    const STEPS: u32 = 16;

    fn between(from: Point, to: Point, pixel: f64) -> Bow {
        let (right, length) = (unit(to - from).right(), (to - from).length());
        let (apart, bulge) = (right * (10.0 * pixel), right * (length * 0.2).max(30.0 * pixel));
        Bow([from + apart, (from + to) * 0.5 + apart + bulge, to + apart])
    }

    fn at(&self, share: f64) -> Point {
        let ([from, pull, to], rest) = (self.0, 1.0 - share);
        from * (rest * rest) + pull * (2.0 * rest * share) + to * (share * share)
    }

    fn draw(&self, drawing: &mut Drawing, colour: Colour, width: f64) {
        let ([from, pull, to], pixel) = (self.0, drawing.view.pixel());
        let head = 1.6 * width + 6.0 * pixel;
        let shaft = 1.0 - (0.8 * head / (2.0 * (to - pull).length())).min(0.5);
        let direction = unit(to - self.at(shaft));
        for (colour, rim) in [(Colour::WHITE, pixel), (colour, 0.0)] {
            let mut pen = drawing.pen(Layer::Overlay, colour);
            let points = (0..=Bow::STEPS).map(|step| self.at(shaft * f64::from(step) / f64::from(Bow::STEPS)));
            pen.shape(Form::Line(width + 2.0 * rim), points);
            pen.disc(from, width / 2.0 + rim);
            pen.arrowhead(Pose { point: to + direction * (2.0 * rim), direction }, head + 3.0 * rim, head + 3.0 * rim);
        }
    }
}
