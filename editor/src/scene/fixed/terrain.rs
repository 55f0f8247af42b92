//! Land and water, the shore between them, and trees where nothing is built.

use quayside_sim::geom::{Cell, Point, Rect};
use quayside_sim::level::Kind;
use quayside_sim::network::{Network, Placed};

use super::pavement::{self, APRON};
use crate::scene::{Colour, Drawing, Layer, Theme};

/// How far the shallows reach from the shore, in cells.
const SHALLOWS: f64 = 9.0;

/// `near` holds every object within [`super::MARGIN`] of the view.
pub(super) fn draw(drawing: &mut Drawing, theme: &Theme, network: &Network, near: &[&Placed]) {
    let area = drawing.view.cells().grown(super::MARGIN);
    let mut land = vec![area];
    for water in near.iter().filter(|placed| matches!(placed.object.kind, Kind::Water(_))) {
        land = land.into_iter().flat_map(|part| part.without(water.bounds)).collect();
    }
    if land != [area] {
        sea(drawing, theme, area, &land);
    }
    if !drawing.shows(0.4) {
        return;
    }
    let paved = pavement::cells(network, near);
    pavement::draw(drawing, theme, &paved, &land);
    if drawing.shows(10.0) {
        grass(drawing, theme, &land);
    }
    if drawing.shows(1.9) {
        woods(drawing, theme, network, &paved);
    }
}

/// Floods the view and puts the land back, so that waters which touch or overlap have one shore.
fn sea(drawing: &mut Drawing, theme: &Theme, area: Rect, land: &[Rect]) {
    let seam = 0.6 * drawing.view.pixel();
    drawing.pen(Layer::Water, theme.water).cells(area, seam);
    if drawing.shows(3.5) {
        ripples(drawing, theme);
    }
    let strips = [
        (theme.shallows.faded(0.55), 0.0, 2.0 * SHALLOWS),
        (theme.foam.faded(0.35), 0.5, 0.8),
        (theme.shore, 0.3, 0.0),
    ];
    for (colour, margin, blur) in strips {
        for &part in land {
            // A thin part of the land would be all edge, and too faint.
            let thin = (blur - f64::from(part.width().min(part.height()))).max(0.0) / 2.0;
            drawing.pen(Layer::Terrain, colour).blurred(blur - 2.0 * thin).cells(part, margin);
        }
    }
    for &part in land {
        drawing.pen(Layer::Terrain, theme.land).cells(part, seam);
    }
}

fn ripples(drawing: &mut Drawing, theme: &Theme) {
    let width = drawing.view.pixel().max(0.09);
    for (point, chance) in scattered(drawing.view.cells().grown(3), 7, 1) {
        let half = Point::new(0.5 + chance * 1.3, 0.0);
        let mut pen = drawing.pen(Layer::Terrain, theme.foam.faded(0.04 + 0.09 * chance));
        pen.line(point - half, point + half, width);
        pen.line(point + Point::new(0.0, 0.5), point + half * 1.4 + Point::new(0.0, 0.5), width);
    }
}

fn grass(drawing: &mut Drawing, theme: &Theme, land: &[Rect]) {
    let (area, width) = (drawing.view.cells().grown(1), drawing.view.pixel().max(0.06));
    for (root, chance) in scattered(area, 4, 4) {
        let tuft = Rect::of(Cell::containing(root)).grown(1);
        if land.iter().any(|part| part.intersection(tuft) == Some(tuft)) {
            let mut pen = drawing.pen(Layer::Terrain, theme.tree.faded(0.15 + 0.35 * chance));
            for lean in [-0.16, 0.0, 0.16] {
                pen.line(root + Point::new(lean, 0.0), root + Point::new(2.0 * lean, lean.abs() - 0.42), width);
            }
        }
    }
}

fn woods(drawing: &mut Drawing, theme: &Theme, network: &Network, paved: &[Rect]) {
    let trees: Vec<(Point, f64)> = scattered(drawing.view.cells().grown(3), 3, 2)
        .filter(|&(point, chance)| chance < (smooth_noise(point * (1.0 / 27.0)) - 0.6) * 3.5 || chance < 0.02)
        .filter(|&(point, _)| network.spaces_in(Rect::of(Cell::containing(point)).grown(APRON + 2)).is_empty())
        .filter(|&(point, _)| !paved.iter().any(|cells| cells.grown(2).contains(Cell::containing(point))))
        .map(|(point, _)| (point, noise(Cell::containing(point), 3)))
        .collect();
    let radius = |size: f64| 0.9 + size * 0.9;
    if drawing.shows(3.5) {
        for &(point, size) in &trees {
            drawing.pen(Layer::Pavement, theme.shadow.faded(0.55)).cast_from(1.6).polygon(crown(point, radius(size)));
        }
    }
    for &(point, size) in &trees {
        tree(drawing, theme.tree.mixed(theme.land, (size * 7.0).fract() * 0.4), point, radius(size));
    }
}

/// Six corners are round enough from afar, and woods hold thousands.
fn crown(trunk: Point, radius: f64) -> [Point; 6] {
    let (sin, cos) = (radius * 9.0).sin_cos();
    let first = Point::new(cos, sin) * (1.08 * radius);
    let (half, aside) = (first * 0.5, first.right() * 0.866);
    [
        trunk + first,
        trunk + half + aside,
        trunk - half + aside,
        trunk - first,
        trunk - half - aside,
        trunk + half - aside,
    ]
}

/// One shape from afar, and boughs close up.
fn tree(drawing: &mut Drawing, leaves: Colour, trunk: Point, radius: f64) {
    if !drawing.shows(7.0) {
        return foliage(drawing, leaves, trunk, radius);
    }
    let towards_sun = Point::new(-0.64, -0.77);
    for bough in 0..6 {
        let (sin, cos) = (radius * 9.0 + f64::from(bough) * std::f64::consts::TAU / 6.0).sin_cos();
        let outwards = Point::new(cos, sin);
        let shade = leaves.darker(0.06 - 0.06 * outwards.dot(towards_sun));
        foliage(drawing, shade, trunk + outwards * (radius * 0.55), radius * (0.46 + 0.04 * f64::from(bough % 3)));
    }
    foliage(drawing, leaves.lighter(0.04), trunk + towards_sun * (radius * 0.14), radius * 0.56);
}

fn foliage(drawing: &mut Drawing, colour: Colour, centre: Point, radius: f64) {
    let is_close = drawing.shows(14.0);
    let mut pen = drawing.pen(Layer::Pavement, colour);
    if is_close { pen.disc(centre, radius) } else { pen.polygon(crown(centre, radius)) }
}

/// A point in each square of side `spacing`, with a number from 0 to 1. The same squares always give the same ones.
fn scattered(cells: Rect, spacing: i32, salt: u64) -> impl Iterator<Item = (Point, f64)> {
    let square = |cell: Cell| Cell::new(cell.x.div_euclid(spacing), cell.y.div_euclid(spacing));
    Rect::spanning(square(cells.min), square(cells.max)).cells().map(move |square| {
        let [x, y, chance] = [0, 1, 2].map(|part| noise(square, salt * 16 + part));
        (Point::new(f64::from(square.x) + x, f64::from(square.y) + y) * f64::from(spacing), chance)
    })
}

/// A number from 0 to 1 that looks random.
fn noise(cell: Cell, salt: u64) -> f64 {
    let seed = (cell.x as u64) << 32 ^ u64::from(cell.y as u32) ^ salt << 24;
    let stir = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (stir(stir(stir(seed))) >> 40) as f64 / f64::from(1 << 24)
}

/// The same, changing gradually from one whole point to the next.
fn smooth_noise(point: Point) -> f64 {
    let cell = Cell::containing(point);
    let (x, y) = (point.x - point.x.floor(), point.y - point.y.floor());
    let row = |down| {
        let [left, right] = [0, 1].map(|across| noise(Cell::new(cell.x + across, cell.y + down), 0));
        left + (right - left) * x
    };
    row(0) * (1.0 - y) + row(1) * y
}
