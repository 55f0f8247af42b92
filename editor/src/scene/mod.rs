//! The map as plain shapes and colours. The window and the picture writer both paint these, and nothing here knows egui.

pub(crate) mod drawing;
mod fixed;
mod ghost;
mod junction_diagram;
pub(crate) mod labels;
mod marks;
mod moving;
mod pen;
mod picture;
mod plan;
#[cfg(test)]
pub(crate) mod tests;
mod theme;

use quayside_sim::geom::{Cell, Rect};
use quayside_sim::level::{Kind, Level};
use quayside_sim::network::Network;
use quayside_sim::world::World;
use serde::{Deserialize, Serialize};

pub use drawing::{Drawing, Form, Layer, Shape, View};
pub use labels::Label;
pub use marks::{Fit, Mark};
#[cfg(feature = "gui")]
pub(crate) use moving::Running;
pub use moving::{entity_at, place_of};
pub use picture::{Film, FilmError, Lettering, Picture, TooLarge};
pub use theme::{Colour, Destinations, Theme};

/// Everything that the map shows at one moment.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The design.
    pub level: &'a Level,
    pub network: &'a Network,
    /// What runs on it.
    pub world: Option<&'a World>,
    /// How far the picture lags behind the world, from 0 to 1 tick, which makes motion smooth.
    pub back: f64,
    pub theme: &'static Theme,
    pub overlays: Overlays,
    pub marks: &'a [Mark],
}

/// What is drawn besides the port itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub grid: bool,
    /// Names of places, and destinations of ships and trains.
    pub labels: bool,
    pub paths: bool,
    pub cells: bool,
    pub reach: bool,
    pub reservations: bool,
    pub congestion: bool,
    pub flow: bool,
}

impl Overlays {
    pub const NONE: Overlays = Overlays {
        grid: false,
        labels: false,
        paths: false,
        cells: false,
        reach: false,
        reservations: false,
        congestion: false,
        flow: false,
    };
}

impl Default for Overlays {
    fn default() -> Overlays {
        Overlays { grid: true, labels: true, ..Overlays::NONE }
    }
}

impl<'a> Scene<'a> {
    /// A design with nothing running on it.
    pub fn of_level(level: &'a Level, network: &'a Network, theme: &'static Theme) -> Scene<'a> {
        Scene { level, network, world: None, back: 0.0, theme, overlays: Overlays::NONE, marks: &[] }
    }

    pub fn of_world(world: &'a World, theme: &'static Theme) -> Scene<'a> {
        Scene { world: Some(world), ..Scene::of_level(world.level(), world.network(), theme) }
    }

    /// What is built, with a margin. Water counts only if there is nothing else, since a sea may be vast.
    pub fn extent(&self) -> Rect {
        let built = self.network.objects().filter(|(_, placed)| !matches!(placed.object.kind, Kind::Water(_)));
        let bounds = built.map(|(_, placed)| placed.bounds).reduce(Rect::union).or(self.network.bounds());
        let bounds = bounds.unwrap_or(Rect::spanning(Cell::new(0, 0), Cell::new(119, 69)));
        bounds.grown(4 + bounds.width().max(bounds.height()) / 50)
    }

    /// Everything in a view.
    pub fn draw(&self, view: View) -> Drawing {
        let mut drawing = Drawing::new(view);
        self.draw_fixed(&mut drawing, &self.near(&view));
        self.draw_changing(&mut drawing);
        drawing
    }

    /// Draws all that isn't fixed. Its labels go first, so that they get room first.
    fn draw_changing(&self, drawing: &mut Drawing) {
        let names = std::mem::take(&mut drawing.labels);
        if let Some(running) = self.running() {
            running.draw_stacks(drawing, &running.holding_areas(&drawing.view));
            if self.overlays.congestion {
                running.draw_congestion(drawing);
            }
            if self.overlays.reservations {
                running.draw_reservations(drawing);
            }
            running.draw_moving(drawing);
        }
        self.draw_marks(drawing);
        drawing.labels.extend(names);
    }

    pub(crate) fn draw_marks(&self, drawing: &mut Drawing) {
        self.marks.iter().for_each(|mark| self.draw_mark(drawing, mark));
    }
}
