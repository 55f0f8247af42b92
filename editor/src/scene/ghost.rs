//! The ghost of an edit: its objects as they would look, their paths, and which of their ends would join.

use std::collections::BTreeSet;
use std::sync::Arc;

use quayside_sim::geom::Point;
use quayside_sim::level::{End, Ground, Kind, Level, Name, Object, Settings};
use quayside_sim::network::{Network, Placed};

use super::drawing::Form;
use super::marks::highlight;
use super::{Colour, Drawing, Fit, Layer, Theme, fixed, plan};

/// More objects in view than this are drawn as plain cells, which keeps a huge paste quick to move.
const DETAILED: usize = 300;

pub(super) fn draw(drawing: &mut Drawing, theme: &Theme, network: &Network, objects: &[Arc<Object>], fit: Fit) {
    let colour = match fit {
        Fit::Now => theme.good,
        Fit::AfterDraining => theme.caution,
        Fit::Refused => theme.bad,
    };
    let area = drawing.view.cells().grown(quayside_sim::limits::CRANE_REACH);
    let shown: Vec<&Arc<Object>> = objects.iter().filter(|it| it.bounds().intersection(area).is_some()).collect();
    if shown.len() > DETAILED {
        let mut pen = drawing.pen(Layer::Overlay, colour.faded(0.5));
        return shown.iter().flat_map(|object| object.spaces()).for_each(|space| pen.cells(space.cells, 0.0));
    }
    let site = site(network, &shown);
    let ghosts: Vec<&Placed> =
        (0..shown.len()).filter_map(|index| Some(&site[site.find(&ghost_name(index))?])).collect();

    let mut solid = Drawing::new(drawing.view);
    ghosts.iter().for_each(|placed| fixed::object(&mut solid, theme, &site, placed));
    drawing.absorb(&solid, Layer::Overlay, |own| own.mixed(colour, 0.22).faded(0.8));
    for placed in &ghosts {
        highlight(drawing, placed, colour, 0.2);
        plan::reach(drawing, theme, placed);
        plan::paths(drawing, &placed.ways, Colour::WHITE);
    }
    for end in ghosts.iter().flat_map(|placed| placed.object.ends()) {
        match site.joined(&end) {
            Some(other) if site[other].name.starts_with(GHOST) => {}
            other => end_marker(drawing, theme, &end, other.is_some()),
        }
    }
}

const GHOST: &str = "ghost ";

fn ghost_name(index: usize) -> Name {
    format!("{GHOST}{index}").into()
}

/// A small network of the ghosts and the neighbours that they leave standing, so that the real rules join them up.
fn site(network: &Network, ghosts: &[&Arc<Object>]) -> Network {
    let (mut touched, mut covered) = (BTreeSet::new(), BTreeSet::new());
    for space in ghosts.iter().flat_map(|ghost| ghost.spaces()).filter(|space| space.ground != Ground::IsWater) {
        touched.extend(network.objects_in(space.cells.grown(1)));
        covered.extend(network.objects_in(space.cells));
    }
    let neighbours = touched.difference(&covered).map(|&id| &network[id].object);
    let neighbours = neighbours.filter(|object| !matches!(object.kind, Kind::Water(_))).zip(0..);
    let mut level =
        Level { settings: Settings { drive_on: network.hand(), ..Settings::default() }, ..Level::default() };
    level.objects.extend(neighbours.map(|(object, number): (_, u32)| (number.to_string(), object.clone())));
    level.objects.extend(ghosts.iter().enumerate().map(|(index, &ghost)| (ghost_name(index), ghost.clone())));
    Network::new(&level)
}

/// A tick on an end that would join, and an empty ring on a loose one.
fn end_marker(drawing: &mut Drawing, theme: &Theme, end: &End, joins: bool) {
    let (at, pixel) = (end.frame.point(0.0, f64::from(end.width()) / 2.0), drawing.view.pixel());
    if !joins {
        drawing.pen(Layer::Marks, Colour::BLACK.faded(0.4)).ring(at, 4.0 * pixel, 3.2 * pixel);
        return drawing.pen(Layer::Marks, Colour::WHITE).ring(at, 4.0 * pixel, 1.6 * pixel);
    }
    drawing.pen(Layer::Marks, Colour::WHITE).disc(at, 8.5 * pixel);
    drawing.pen(Layer::Marks, theme.good).disc(at, 7.0 * pixel);
    let tick = [(-3.6, 0.0), (-1.1, 2.6), (3.6, -2.6)].map(|(x, y)| at + Point::new(x, y) * pixel);
    drawing.pen(Layer::Marks, Colour::WHITE).shape(Form::Line(1.8 * pixel), tick);
}
