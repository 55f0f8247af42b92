//! What the editor points at: the ghost of an edit, selections, routes and problems.

use std::sync::Arc;

use quayside_sim::geom::{Curve, Heading, Point, Pose, Rect};
use quayside_sim::level::{Kind, Object, Shape};
use quayside_sim::network::{Network, ObjectId, PathId, Placed};
use quayside_sim::observe::Entity;

use super::drawing::Form;
use super::{Colour, Drawing, Layer, Scene, ghost, plan};

/// Something to point out. Objects and paths are those of the design.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Objects that an edit would add, with their paths, the ends that would join and their cranes' reach.
    Ghost {
        objects: Vec<Arc<Object>>,
        fit: Fit,
    },
    /// Cells that are in an edit's way.
    Blocked(Vec<Rect>),
    /// An object that an edit would remove.
    Removal(ObjectId),
    Hover(ObjectId),
    Selected(ObjectId),
    Handle(Point),
    Marquee(Rect),
    Route(Vec<PathId>),
    /// A vehicle, crane or container of the world, and a vehicle's route.
    Entity(Entity),
    /// An arrow that is being dragged.
    Pointer {
        from: Point,
        to: Point,
    },
    Problem {
        cells: Rect,
        error: bool,
    },
}

/// When an edit could be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Now,
    AfterDraining,
    Refused,
}

impl Scene<'_> {
    pub(super) fn draw_mark(&self, drawing: &mut Drawing, mark: &Mark) {
        let (theme, pixel) = (self.theme, drawing.view.pixel());
        match mark {
            Mark::Ghost { objects, fit } => ghost::draw(drawing, theme, self.network, objects, *fit),
            Mark::Blocked(blocked) => {
                for &cells in blocked {
                    drawing.pen(Layer::Marks, theme.bad.faded(0.6)).cells(cells, 0.0);
                    drawing.pen(Layer::Marks, theme.bad).frame(cells, 0.0, 2.0 * pixel);
                }
            }
            Mark::Removal(id) => {
                self.network.get(*id).into_iter().for_each(|it| highlight(drawing, it, theme.bad, 0.4))
            }
            Mark::Hover(id) => self.point_at(drawing, *id, theme.accent.faded(0.6), 0.14),
            Mark::Selected(id) => self.point_at(drawing, *id, theme.accent, 0.2),
            Mark::Handle(at) => {
                drawing.pen(Layer::Marks, theme.accent).disc(*at, 6.5 * pixel);
                drawing.pen(Layer::Marks, Colour::WHITE).disc(*at, 4.2 * pixel);
            }
            Mark::Marquee(cells) => {
                drawing.pen(Layer::Marks, theme.accent.faded(0.12)).cells(*cells, 0.0);
                drawing.pen(Layer::Marks, theme.accent).frame(*cells, 0.0, 1.2 * pixel);
            }
            Mark::Route(paths) => self.draw_route(drawing, &curves(self.network, paths).collect::<Vec<_>>()),
            Mark::Entity(entity) => {
                self.world.into_iter().for_each(|world| self.draw_entity_mark(drawing, world, *entity))
            }
            Mark::Pointer { from, to } => {
                drawing.pen(Layer::Marks, theme.accent).disc(*from, 4.0 * pixel);
                drawing.pen(Layer::Marks, theme.accent).arrow(*from, *to, 3.0 * pixel);
            }
            Mark::Problem { cells, error } => self.draw_problem(drawing, *cells, *error),
        }
    }

    fn point_at(&self, drawing: &mut Drawing, id: ObjectId, colour: Colour, tint: f64) {
        let Some(placed) = self.network.get(id) else { return };
        // A full tint would wash out the containers on these.
        let is_wide = matches!(placed.object.kind, Kind::Water(_) | Kind::Dock(_) | Kind::HoldingArea(_));
        highlight(drawing, placed, colour, if is_wide { tint / 4.0 } else { tint });
        plan::reach(drawing, self.theme, placed);
        if let Some(junction) = placed.junction.as_ref().filter(|_| drawing.shows(3.0)) {
            let curves = placed.ways.iter().map(|way| &way.path.curve);
            plan::links(drawing, self.theme, junction, junction.routing.links.iter().zip(curves));
        }
    }

    /// A bright ribbon with chevrons, and a dot where it ends.
    pub(super) fn draw_route(&self, drawing: &mut Drawing, curves: &[&Curve]) {
        let view = drawing.view;
        let width = (0.5 * view.scale).clamp(3.5, 12.0) * view.pixel();
        for (colour, width) in [(Colour::WHITE, width + 2.0 * view.pixel()), (self.theme.accent, width)] {
            let mut pen = drawing.pen(Layer::Routes, colour);
            curves.iter().for_each(|curve| pen.curve(curve, width));
            curves.last().into_iter().for_each(|last| pen.disc(last.end().point, width));
        }
        let spacing = width * 6.0;
        let mut pen = drawing.pen(Layer::Routes, Colour::WHITE);
        for curve in curves.iter().filter(|curve| curve.length() > spacing / 2.0) {
            view.poses(curve, spacing).for_each(|pose| pen.chevron(pose, width * 0.32, width * 0.2));
        }
    }

    /// A frame, and a sign whose shape tells an error from a warning without the help of its colour.
    fn draw_problem(&self, drawing: &mut Drawing, cells: Rect, error: bool) {
        let (colour, pixel) = (if error { self.theme.bad } else { self.theme.caution }, drawing.view.pixel());
        drawing.pen(Layer::Marks, colour.faded(0.9)).frame(cells, pixel, 1.5 * pixel);
        let above =
            if f64::from(cells.height()) < 40.0 * pixel { f64::from(cells.height()) / 2.0 + 11.0 * pixel } else { 0.0 };
        let up = Pose { point: cells.centre() - Point::new(0.0, above), direction: Heading::North.vector() * pixel };
        for (colour, size) in [(Colour::WHITE, 9.5), (colour, 8.0)] {
            let mut pen = drawing.pen(Layer::Marks, colour);
            if error {
                pen.disc(up.point, size * pixel);
            } else {
                let size = size * 1.7 - 5.0;
                pen.polygon([
                    up.offset(size * 1.2, 0.0),
                    up.offset(-size * 0.75, size * 1.1),
                    up.offset(-size * 0.75, -size * 1.1),
                ]);
            }
        }
        let mut pen = drawing.pen(Layer::Marks, if error { Colour::WHITE } else { Colour::BLACK });
        pen.line(up.offset(5.0, 0.0), up.offset(-1.2, 0.0), 2.0 * pixel);
        pen.disc(up.offset(-3.9, 0.0), 1.3 * pixel);
    }
}

/// The curves of those paths that `network` still has.
pub(super) fn curves<'a>(network: &'a Network, paths: &'a [PathId]) -> impl Iterator<Item = &'a Curve> {
    paths.iter().filter_map(|path| Some(&network.get(path.object)?.ways.get(path.index as usize)?.path.curve))
}

/// Tints an object and draws a line round it, following its curve if it has one.
pub(super) fn highlight(drawing: &mut Drawing, placed: &Placed, colour: Colour, tint: f64) {
    let (view, object) = (drawing.view, &placed.object);
    if placed.bounds.intersection(view.cells().grown(2)).is_none() {
        return;
    }
    let line = 2.0 * view.pixel();
    if matches!(object.shape(), Shape::Straight(_)) {
        drawing.pen(Layer::Overlay, colour.faded(tint)).cells(placed.bounds, 0.0);
        if view.scale >= 1.0 {
            drawing.pen(Layer::Overlay, colour).frame(placed.bounds, line / 2.0, line);
        }
        return;
    }
    let (centre, half) = (object.shape().centre_line(object.frame(), object.width()), f64::from(object.width()) / 2.0);
    drawing.pen(Layer::Overlay, colour.faded(tint)).curve(&centre, 2.0 * half);
    let (left, right) = (centre.offset(-half), centre.offset(half).reversed());
    drawing.pen(Layer::Overlay, colour).shape(Form::Loop(line), view.trace(&left).chain(view.trace(&right)));
}
