//! A ship from above: wake, hull, hatches, forecastle and bridge.

use quayside_sim::geom::{Point, Pose};
use quayside_sim::level::{HoldingArea, ShipClass, Vessel};

use super::Body;
use crate::scene::drawing::Form;
use crate::scene::{Colour, Drawing, Layer, Theme};

const DETAIL_SCALE: f64 = 2.0;
/// From a moored ship's side, in cells.
const TO_BOLLARDS: f64 = 0.8;

/// A ship's measures in cells, from its middle.
pub(super) struct Hull {
    body: Body,
    half_beam: f64,
    bays: u32,
    rows: u32,
}

impl Hull {
    pub fn new(body: Body, beam: f64) -> Hull {
        let misfit = |vessel: &Vessel| (vessel.length().as_cells() - 2.0 * body.half).abs();
        let classes = ShipClass::ALL.map(Vessel::Ship).into_iter();
        let deck = classes.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).expect("there are ship classes").deck();
        Hull { body, half_beam: beam / 2.0, bays: deck.bays, rows: deck.rows }
    }

    /// To each end of the holds.
    fn half_hold(&self) -> f64 {
        f64::from(self.bays) * f64::from(HoldingArea::BAY_LENGTH) / 2.0
    }

    /// The clear deck at each end.
    fn end_room(&self) -> f64 {
        self.body.half - self.half_hold()
    }

    /// Its outline, `inset` cells inside the plating.
    fn outline(&self, inset: f64) -> Vec<Point> {
        let (stem, stern, side) = (self.body.half - inset * 1.8, -self.body.half + inset, self.half_beam - inset);
        let (shoulder, quarter) = (self.half_hold() - self.end_room() * 0.3, self.end_room() * 0.4);
        let shares = |steps: u32| (0..=steps).map(move |step| f64::from(step) / f64::from(steps));
        let aft =
            shares(4).map(|share| (stern + quarter * share * share, side * (0.72 + 0.28 * share * (2.0 - share))));
        let fore = shares(9)
            .map(|share| (shoulder + (stem - shoulder) * share, side * (1.0 - share.powf(2.4)).max(0.0).powf(0.8)));
        let starboard: Vec<(f64, f64)> = aft.chain(fore).collect();
        let port = starboard.iter().rev().skip(1).map(|&(along, across)| (along, -across));
        starboard.iter().copied().chain(port).map(|(along, across)| self.body.pose.offset(along, across)).collect()
    }

    /// Everything that lies under the containers. `speed` is in m/s.
    pub fn draw_deck(&self, drawing: &mut Drawing, theme: &Theme, speed: f64) {
        let body = &self.body;
        if speed > 0.2 {
            self.wake(drawing, theme.foam.faded(body.opacity * (speed / 3.5).min(1.0)));
        }
        drawing.pen(Layer::VehicleShadow, theme.shadow.faded(body.opacity)).cast_from(2.2).polygon(self.outline(0.0));
        body.pen(drawing, theme.hull).polygon(self.outline(0.0));
        body.pen(drawing, theme.deck).polygon(self.outline(0.24));
        if !drawing.shows(DETAIL_SCALE) {
            return;
        }
        body.pen(drawing, theme.white_paint.faded(0.7)).shape(Form::Loop(0.07), self.outline(0.24));
        let across = f64::from(self.rows) / 2.0 - 0.08;
        for bay in 0..self.bays {
            let aft = f64::from(bay) * f64::from(HoldingArea::BAY_LENGTH) - self.half_hold();
            body.pen(drawing, theme.hatch.darker(0.3)).slab(body.pose, aft + 0.08..aft + 3.92, -across..across);
            for side in [-1.0, 1.0] {
                body.pen(drawing, theme.hatch).slab(
                    body.pose,
                    aft + 0.17..aft + 3.83,
                    side * 0.04..side * (across - 0.09),
                );
            }
        }
        self.forecastle(drawing, theme);
    }

    /// Where the quay is if it is moored, to port for -1 and to starboard for 1.
    pub fn alongside(&self, side: f64) -> Point {
        self.body.pose.offset(0.0, side * (self.half_beam + TO_BOLLARDS))
    }

    /// Ropes from the bow and the stern to a quay on that side.
    pub fn draw_moorings(&self, drawing: &mut Drawing, theme: &Theme, side: f64) {
        let (Body { pose, half, .. }, quay) = (self.body, side * (self.half_beam + TO_BOLLARDS));
        let bow = pose.offset(half - self.end_room() * 0.45, side * self.half_beam * 0.45);
        let stern = pose.offset(0.5 - half, side * self.half_beam * 0.6);
        let mut pen = self.body.pen(drawing, theme.white_paint.faded(0.85));
        for (cleat, along) in [(bow, half + 1.0), (bow, half - 1.5), (stern, -half - 2.5), (stern, -half - 1.0)] {
            pen.line(cleat, pose.offset(along, quay), 0.07);
        }
    }

    fn wake(&self, drawing: &mut Drawing, foam: Colour) {
        let (Body { pose, half, .. }, beam) = (self.body, self.half_beam);
        for (length, spread) in [(2.0, 0.7), (4.5, 0.9), (8.0, 1.15)] {
            let corners = [(0.0, -0.6), (0.0, 0.6), (-length, spread), (-length, -spread)];
            let mut pen = drawing.pen(Layer::Routes, foam.faded(0.1)).blurred(beam * 0.6);
            pen.polygon(corners.map(|(along, across)| pose.offset(-half + 1.0 + along * beam, across * beam)));
        }
        for side in [-beam, beam] {
            let wave = [(0.2, 0.0), (-1.2, 0.95), (-3.0, 1.4), (-5.5, 1.75)];
            let mut pen = drawing.pen(Layer::Routes, foam.faded(0.4)).blurred(0.4);
            pen.shape(Form::Line(0.45), wave.map(|(along, across)| pose.offset(half + along * beam, across * side)));
        }
    }

    fn forecastle(&self, drawing: &mut Drawing, theme: &Theme) {
        let (body, room, beam) = (&self.body, self.end_room(), self.half_beam);
        let at = |share: f64, across: f64| body.pose.offset(self.half_hold() + room * share, across * beam);
        body.pen(drawing, theme.white_paint).shape(Form::Line(0.14), [at(0.06, -0.68), at(0.2, 0.0), at(0.06, 0.68)]);
        for across in [-0.26, 0.26] {
            body.pen(drawing, theme.glass).line(at(0.36, across), at(0.62, across * 0.9), 0.07);
            body.pen(drawing, theme.trailer).disc(at(0.36, across), beam * 0.1);
        }
        body.pen(drawing, theme.white_paint).disc(at(0.7, 0.0), 0.16);
    }

    /// The accommodation block, its bridge wings, the funnel and a lifeboat.
    pub fn draw_house(&self, drawing: &mut Drawing, theme: &Theme) {
        let (body, room, beam) = (&self.body, self.end_room(), self.half_beam);
        let front = Pose { point: body.pose.offset(-self.half_hold() - 0.25, 0.0), ..body.pose };
        let (block, house) = (-room * 0.52..0.0, theme.outside_truck);
        if drawing.shows(DETAIL_SCALE) {
            let mut shadow = drawing.pen(Layer::Vehicles, theme.shadow.faded(body.opacity)).cast_from(1.8);
            shadow.slab(front, block.clone(), -beam * 0.75..beam * 0.75);
        }
        body.pen(drawing, house.darker(0.14)).rounded(front, block, -beam * 0.72..beam * 0.72, 0.2);
        body.pen(drawing, house).slab(front, -room * 0.2..-room * 0.05, -beam..beam);
        if !drawing.shows(DETAIL_SCALE) {
            return;
        }
        body.pen(drawing, theme.glass).rounded(front, -room * 0.2..0.0, -beam * 0.5..beam * 0.5, 0.2);
        body.pen(drawing, house).rounded(front, -room * 0.33..-0.16, -beam * 0.5..beam * 0.5, 0.15);
        body.pen(drawing, theme.chassis).line(
            front.offset(-room * 0.17, -beam * 0.2),
            front.offset(-room * 0.17, beam * 0.2),
            0.1,
        );
        let funnel = -room * 0.72..-room * 0.44;
        body.pen(drawing, theme.locomotive).rounded(front, funnel, -beam * 0.24..beam * 0.24, 0.4);
        body.pen(drawing, theme.glass.darker(0.5)).disc(front.offset(-room * 0.58, 0.0), beam * 0.13);
        body.pen(drawing, theme.series(0)).rounded(front, -room * 0.8..-room * 0.58, beam * 0.42..beam * 0.6, 0.3);
    }
}
