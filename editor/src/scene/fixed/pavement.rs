//! The pavement round the port's works, which joins them into one terminal.

use quayside_sim::geom::{Heading, Rect};
use quayside_sim::level::{Kind, Object, Shape};
use quayside_sim::network::{Network, Placed};

use crate::scene::{Drawing, Layer, Theme};

/// How far pavement reaches from what stands on it, in cells.
pub(super) const APRON: i32 = 4;
/// How far it goes on to meet a road that passes the end of a yard.
pub(super) const LONGEST_GAP: i32 = 26;

/// The cells that the objects in `near` pave.
pub(super) fn cells(network: &Network, near: &[&Placed]) -> Vec<Rect> {
    let mut paved = Vec::new();
    for placed in near {
        match &placed.object.kind {
            Kind::HoldingArea(_) | Kind::CranePath(_) | Kind::LoadingArea(_) | Kind::Station(_) => {
                paved.push(placed.bounds.grown(APRON));
                paved.extend(gaps(network, placed));
            }
            Kind::Dock(_) => paved.push(placed.bounds.grown(APRON)),
            Kind::Depot(_) => paved.push(placed.bounds.grown(APRON / 2)),
            _ => {}
        }
    }
    paved
}

/// From each end of an object to the middle of the roads that cross its line nearby.
fn gaps(network: &Network, placed: &Placed) -> Vec<Rect> {
    let frame = placed.object.frame();
    let measure = |cells: Rect| {
        let ((along_a, across_a), (along_b, across_b)) = (frame.locate(cells.min), frame.locate(cells.max));
        (along_a.min(along_b)..along_a.max(along_b) + 1, across_a.min(across_b)..across_a.max(across_b) + 1)
    };
    let (own, width) = measure(placed.bounds);
    let line = frame.rect(own.start - LONGEST_GAP..own.end + LONGEST_GAP, width.start - APRON..width.end + APRON);
    let roads = network.objects_in(line).into_iter().map(|id| &network[id]);
    let gap = |road: &Placed| {
        let (along, across) = measure(road.bounds);
        let middle = along.start.midpoint(along.end);
        let between = if middle < own.start { middle..own.start } else { own.end..middle };
        // The extra width leaves no sliver of grass in a bend or behind a junction.
        let across = across.start - 3..across.end + 3;
        (!between.is_empty()).then(|| frame.rect(between, across).intersection(line))?
    };
    roads.filter(|road| crosses(&road.object, frame.heading)).filter_map(gap).collect()
}

fn crosses(object: &Object, heading: Heading) -> bool {
    match &object.kind {
        Kind::Junction(_) => true,
        Kind::Road(road) => {
            !matches!(road.shape, Shape::Straight(_)) || object.heading.vector().dot(heading.vector()) == 0.0
        }
        _ => false,
    }
}

/// Paints the part of `paved` that is on `land`, with a darker edge.
pub(super) fn draw(drawing: &mut Drawing, theme: &Theme, paved: &[Rect], land: &[Rect]) {
    let (seam, area) = (0.6 * drawing.view.pixel(), drawing.view.cells().grown(APRON));
    for (colour, margin) in [(theme.pavement.darker(0.1), 0.2 + seam), (theme.pavement, seam)] {
        let mut pen = drawing.pen(Layer::Pavement, colour);
        for piece in paved.iter().filter_map(|piece| piece.intersection(area)) {
            for part in land.iter().filter_map(|part| part.intersection(piece)) {
                pen.cells(part, margin);
            }
        }
    }
}
