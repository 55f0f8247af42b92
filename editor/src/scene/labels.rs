//! Words on the map, and which of them get room.

use quayside_sim::geom::Point;

use super::Colour;

/// Some words on a plate, centred on a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub at: Point,
    pub text: String,
    /// A dot before the words, such as a destination's colour.
    pub dot: Option<Colour>,
}

/// Where the parts of a label go, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plate {
    pub min: Point,
    pub max: Point,
    pub dot: Point,
    /// The left end of the text, half way up.
    pub text: Point,
}

impl Label {
    pub(crate) const TEXT_SIZE: f64 = 12.0;
    pub(crate) const DOT_RADIUS: f64 = 4.0;
    pub(crate) const PLATE_OPACITY: f64 = 0.86;
    const HEIGHT: f64 = 18.0;
    const PADDING: f64 = 7.0;
    const LONGEST: usize = 32;

    pub(super) fn new(at: Point, text: &str, dot: Option<Colour>) -> Label {
        let mut short: String =
            text.chars().take(Label::LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
        if text.chars().nth(Label::LONGEST).is_some() {
            short.push('…');
        }
        Label { at, text: short, dot }
    }
}

/// Gives out room to labels, first come first served, so that none covers another.
#[derive(Default)]
pub(crate) struct Plates(Vec<Plate>);

impl Plates {
    pub fn place(&mut self, label: &Label, centre: Point, text_width: f64) -> Option<Plate> {
        let indent = if label.dot.is_some() { 2.0 * Label::DOT_RADIUS + 3.0 } else { 0.0 };
        let half = Point::new((text_width + indent) / 2.0 + Label::PADDING, Label::HEIGHT / 2.0);
        let (min, max) = (centre - half, centre + half);
        let meets =
            |other: &Plate| min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
        if self.0.iter().any(meets) {
            return None;
        }
        let from_left = |distance| Point::new(min.x + distance, centre.y);
        let plate = Plate { min, max, dot: from_left(Label::HEIGHT / 2.0), text: from_left(Label::PADDING + indent) };
        self.0.push(plate);
        Some(plate)
    }
}
