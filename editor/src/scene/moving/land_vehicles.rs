//! Tractors and trailers, locomotives and wagons.

use super::Body;
use crate::scene::{Colour, Drawing, Layer, Theme};

/// The pixels a cell from which a car is more than a bar.
const DETAIL_SCALE: f64 = 4.5;
const HALF_WIDTH: f64 = 0.41;

impl Body {
    /// Draws its shadow, and from afar the whole car as a bar. Says whether it still needs its details.
    fn begin(&self, drawing: &mut Drawing, theme: &Theme, colour: Colour) -> bool {
        let along = -self.half + 0.05..self.half - 0.05;
        if !drawing.shows(DETAIL_SCALE) {
            let half_width = HALF_WIDTH.max(0.6 * drawing.view.pixel());
            self.pen(drawing, colour).slab(self.pose, along, -half_width..half_width);
            return false;
        }
        let mut shadow = drawing.pen(Layer::VehicleShadow, theme.shadow.faded(self.opacity)).cast_from(0.6);
        shadow.slab(self.pose, along, -HALF_WIDTH..HALF_WIDTH);
        true
    }

    fn axles(&self, drawing: &mut Drawing, theme: &Theme, places: &[f64]) {
        let mut pen = self.pen(drawing, theme.glass.darker(0.6));
        places.iter().for_each(|along| pen.slab(self.pose, along - 0.15..along + 0.15, -0.44..0.44));
    }
}

pub(super) fn tractor(drawing: &mut Drawing, theme: &Theme, body: &Body, colour: Colour) {
    if !body.begin(drawing, theme, colour) {
        return;
    }
    let Body { pose, half, .. } = *body;
    body.axles(drawing, theme, &[-half + 0.2]);
    body.pen(drawing, theme.chassis).slab(pose, -half - 0.3..0.0, -0.2..0.2);
    body.pen(drawing, colour).rounded(pose, -half + 0.34..half, -HALF_WIDTH..HALF_WIDTH, 0.14);
    body.pen(drawing, theme.glass).slab(pose, half - 0.34..half - 0.14, -0.33..0.33);
    if drawing.shows(4.0 * DETAIL_SCALE) {
        body.pen(drawing, colour.lighter(0.35)).slab(pose, -half + 0.46..half - 0.42, -0.27..0.27);
        for side in [-1.0, 1.0] {
            body.pen(drawing, theme.chassis).slab(pose, half - 0.3..half - 0.24, side * HALF_WIDTH..side * 0.52);
        }
    }
}

pub(super) fn trailer(drawing: &mut Drawing, theme: &Theme, body: &Body) {
    if body.begin(drawing, theme, theme.trailer) {
        body.axles(drawing, theme, &[-body.half + 0.5, -body.half + 0.9]);
        flatbed(drawing, body, theme.trailer, 0.37);
    }
}

pub(super) fn wagon(drawing: &mut Drawing, theme: &Theme, body: &Body) {
    if body.begin(drawing, theme, theme.wagon) {
        body.pen(drawing, theme.chassis).slab(body.pose, -body.half..body.half, -0.1..0.1);
        flatbed(drawing, &Body { half: body.half - 0.1, ..*body }, theme.wagon, 0.46);
    }
}

/// A deck with two wells in it.
fn flatbed(drawing: &mut Drawing, body: &Body, colour: Colour, half_width: f64) {
    let end = body.half - 0.04;
    body.pen(drawing, colour).slab(body.pose, -end..end, -half_width..half_width);
    if drawing.shows(2.0 * DETAIL_SCALE) {
        for side in [-1.0, 1.0] {
            body.pen(drawing, colour.darker(0.3)).slab(body.pose, side * 0.12..side * (end - 0.25), -0.2..0.2);
        }
    }
}

/// With a cab at each end, since it leaves a terminus backwards.
pub(super) fn locomotive(drawing: &mut Drawing, theme: &Theme, body: &Body) {
    if !body.begin(drawing, theme, theme.locomotive) {
        return;
    }
    let (pose, end) = (body.pose, body.half - 0.06);
    body.pen(drawing, theme.yellow_paint).rounded(pose, -end..end, -0.47..0.47, 0.22);
    body.pen(drawing, theme.locomotive).slab(pose, -end + 0.26..end - 0.26, -0.48..0.48);
    body.pen(drawing, theme.trailer).rounded(pose, -end + 1.1..end - 1.1, -0.3..0.3, 0.1);
    for side in [-1.0, 1.0] {
        body.pen(drawing, theme.glass).slab(pose, side * (end - 0.55)..side * (end - 0.33), -0.38..0.38);
    }
    for along in [-1.2, -0.6, 1.0] {
        body.pen(drawing, theme.glass).disc(pose.offset(along, 0.0), 0.2);
    }
}
