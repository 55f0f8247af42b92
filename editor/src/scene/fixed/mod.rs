//! What is built: it changes only with an edit, so the window keeps it as meshes.

mod junctions;
mod pavement;
mod roads;
mod terrain;
mod tracks;
mod waterways;
mod yards;

use quayside_sim::geom::Point;
use quayside_sim::level::{Kind, Mode};
use quayside_sim::limits;
use quayside_sim::network::{Network, Placed};

use super::drawing::corners;
use super::{Drawing, Label, Layer, Scene, Theme, View, plan};

/// How far an object's looks reach beyond its cells: pavement, shallows, and the trees that it clears.
const MARGIN: i32 = pavement::LONGEST_GAP + 6;

impl<'a> Scene<'a> {
    /// The objects that have a say in how a view looks.
    pub(crate) fn near(&self, view: &View) -> Vec<&'a Placed> {
        let margin = if self.overlays.reach { limits::CRANE_REACH } else { MARGIN };
        self.network.objects_in(view.cells().grown(margin)).into_iter().map(|id| &self.network[id]).collect()
    }

    /// Draws the terrain, the objects in `near`, and the overlays that depend on them alone.
    pub(crate) fn draw_fixed(&self, drawing: &mut Drawing, near: &[&Placed]) {
        terrain::draw(drawing, self.theme, self.network, near);
        if self.overlays.grid {
            grid(drawing, self.theme);
        }
        for placed in near {
            if !matches!(placed.object.kind, Kind::Water(_)) {
                object(drawing, self.theme, self.network, placed);
            }
            plan::overlays(drawing, self.theme, self.overlays, placed);
            if self.overlays.labels {
                name(drawing, placed);
            }
        }
    }
}

pub(super) fn object(drawing: &mut Drawing, theme: &Theme, network: &Network, placed: &Placed) {
    let (min, max) = corners(placed.bounds);
    if !drawing.view.meets(min, max, 4.0) {
        return;
    }
    let object = &*placed.object;
    let (frame, width) = (object.frame(), object.width());
    let centre = object.shape().centre_line(frame, width);
    match &object.kind {
        Kind::Water(_) => drawing.pen(Layer::Water, theme.water).cells(placed.bounds, 0.0),
        Kind::Road(road) => {
            roads::carriageway(drawing, theme, &centre, &road.lanes, None);
            roads::direction_arrows(drawing, theme, &centre, &road.lanes);
        }
        Kind::Junction(_) => junctions::draw(drawing, theme, network, placed),
        Kind::Depot(_) => {
            roads::asphalt(drawing, theme, &centre, width.into());
            yards::depot(drawing, theme, centre.start(), width.into());
        }
        Kind::LoadingArea(area) => roads::loading_area(drawing, theme, object, area, &placed.ways),
        Kind::LevelCrossing(crossing) => {
            roads::crossing(drawing, theme, &centre, &crossing.lanes);
            tracks::across_road(drawing, theme, frame, width);
        }
        Kind::Rail(_) => tracks::track(drawing, theme, &centre),
        Kind::Switch(switch) => tracks::switch(drawing, theme, &centre, &switch.branch.centre_line(frame, width)),
        Kind::Station(station) => tracks::station(drawing, theme, &centre, station),
        Kind::Channel(_) => waterways::channel(drawing, theme, &centre, &[-1.0, 1.0]),
        Kind::Fork(fork) => {
            waterways::channel(drawing, theme, &centre, &[]);
            waterways::channel(drawing, theme, &fork.branch.centre_line(frame, width), &[]);
        }
        Kind::Dock(dock) => waterways::dock(drawing, theme, &centre, dock),
        Kind::CranePath(_) => yards::crane_rails(drawing, theme, &centre),
        Kind::HoldingArea(area) => yards::holding_area(drawing, theme, object, area, placed.bounds),
        Kind::Portal(portal) if portal.mode == Mode::Water => waterways::sea_gate(drawing, theme, &centre),
        Kind::Portal(portal) => {
            match portal.mode {
                Mode::Road => roads::asphalt(drawing, theme, &centre, width.into()),
                _ => tracks::track(drawing, theme, &centre),
            }
            yards::gate(drawing, theme, centre.start(), width.into());
        }
    }
}

/// Lines every cell, every ten and every hundred. Each set fades out as its lines draw together.
fn grid(drawing: &mut Drawing, theme: &Theme) {
    let view = drawing.view;
    for spacing in [1.0, 10.0, 100.0] {
        let gap = spacing * view.scale;
        let strength = ((gap - 7.0) / 24.0).min(1.0) * 0.8;
        if strength <= 0.0 {
            continue;
        }
        let lines = |from: f64, to: f64| {
            ((from / spacing).floor() as i64..=(to / spacing).ceil() as i64).map(move |line| line as f64 * spacing)
        };
        let (min, max) = (view.min - Point::new(spacing, spacing), view.max + Point::new(spacing, spacing));
        let mut pen = drawing.pen(Layer::Grid, theme.grid.faded(strength));
        lines(view.min.x, view.max.x).for_each(|x| pen.line(Point::new(x, min.y), Point::new(x, max.y), view.pixel()));
        lines(view.min.y, view.max.y).for_each(|y| pen.line(Point::new(min.x, y), Point::new(max.x, y), view.pixel()));
    }
}

/// Labels the places that their author has named, once they are large enough to be told apart.
fn name(drawing: &mut Drawing, placed: &Placed) {
    let (View { min, max, scale }, bounds) = (drawing.view, placed.bounds);
    let at = match &placed.object.kind {
        Kind::Dock(_) | Kind::Station(_) | Kind::HoldingArea(_) => bounds.centre(),
        Kind::Depot(_) | Kind::Portal(_) => {
            bounds.centre() - Point::new(0.0, f64::from(bounds.height()) / 2.0 + 12.0 / scale)
        }
        _ => return,
    };
    let in_view = (min.x..max.x).contains(&at.x) && (min.y..max.y).contains(&at.y);
    let size = f64::from(bounds.width().max(bounds.height())) * scale;
    let has_room = match placed.object.kind {
        Kind::Depot(_) | Kind::Portal(_) => size >= 48.0,
        Kind::Dock(_) => size >= 130.0,
        // These labels lie on containers and wagons, so they wait until they hide little.
        _ => size >= 130.0 && scale >= 13.0,
    };
    if in_view && has_room && !placed.name.starts_with(&*placed.object.default_name()) {
        drawing.labels.push(Label::new(at, &placed.name, None));
    }
}
