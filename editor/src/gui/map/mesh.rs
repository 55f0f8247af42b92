//! Turns a drawing's shapes into triangles, whose edges fade out over one pixel.

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Pos2};
use quayside_sim::geom::Point;

use crate::scene::drawing::{mitres, unit, winding};
use crate::scene::{Colour, Drawing, Form, Layer};

impl From<Colour> for Color32 {
    fn from(Colour([red, green, blue, opacity]): Colour) -> Color32 {
        Color32::from_rgba_unmultiplied(red, green, blue, opacity)
    }
}

/// The layers from `bottom` to `top`, in screen points, with the view's corner at `origin`.
pub(super) fn tessellate(drawing: &Drawing, [bottom, top]: [Layer; 2], origin: Pos2, pixels_per_point: f32) -> Mesh {
    let (view, origin) = (drawing.view, Point::new(origin.x.into(), origin.y.into()));
    let pixel = 1.0 / f64::from(pixels_per_point);
    let mut builder = Builder { mesh: Mesh::default(), pixel };
    let mut outline = Vec::new();
    for (shape, points) in drawing.shapes(bottom, top) {
        outline.clear();
        outline.extend(points.iter().map(|&point| origin + view.to_pixels(point)));
        let feather = (shape.blur * view.scale).max(pixel);
        match shape.form {
            Form::Convex => builder.polygon(&outline, shape.colour, feather, fan(outline.len())),
            Form::Concave => builder.polygon(&outline, shape.colour, feather, ears(&outline)),
            Form::Line(width) => builder.line(&outline, false, width * view.scale, shape.colour, feather),
            Form::Loop(width) => builder.line(&outline, true, width * view.scale, shape.colour, feather),
        }
    }
    builder.mesh
}

struct Builder {
    mesh: Mesh,
    pixel: f64,
}

impl Builder {
    const CLEAR: Color32 = Color32::TRANSPARENT;

    fn next_index(&self) -> u32 {
        self.mesh.vertices.len() as u32
    }

    fn vertex(&mut self, point: Point, colour: Color32) {
        self.mesh.vertices.push(Vertex::untextured(Pos2::new(point.x as f32, point.y as f32), colour));
    }

    /// The quadrilateral between the side from `a` to `a + 1` and the side from `b` to `b + 1`.
    fn quad(&mut self, a: u32, b: u32) {
        self.mesh.indices.extend_from_slice(&[a, a + 1, b, b, a + 1, b + 1]);
    }

    fn polygon(&mut self, outline: &[Point], colour: Colour, feather: f64, inside: impl IntoIterator<Item = [u32; 3]>) {
        let (first, count, colour) = (self.next_index(), outline.len() as u32, colour.into());
        let inwards = winding(outline) * feather / 2.0;
        for (&point, mitre) in outline.iter().zip(mitres(outline, true)) {
            self.vertex(point + mitre * inwards, colour);
            self.vertex(point - mitre * inwards, Builder::CLEAR);
        }
        for triangle in inside {
            self.mesh.indices.extend_from_slice(&triangle.map(|corner| first + 2 * corner));
        }
        for corner in 0..count {
            self.quad(first + 2 * corner, first + 2 * ((corner + 1) % count));
        }
    }

    fn line(&mut self, points: &[Point], closed: bool, width: f64, colour: Colour, feather: f64) {
        if width < 1.25 * self.pixel && feather <= self.pixel {
            self.hairline(points, closed, width, colour);
        } else {
            self.ribbon(points, closed, width, colour, feather.min(width));
        }
    }

    /// A ridge of colour. Below a pixel's width it grows fainter rather than thinner.
    fn hairline(&mut self, points: &[Point], closed: bool, width: f64, colour: Colour) {
        let (first, half) = (self.next_index(), width.max(self.pixel));
        let colour = colour.faded(width / half).into();
        for (&point, mitre) in points.iter().zip(mitres(points, closed)) {
            self.vertex(point - mitre * half, Builder::CLEAR);
            self.vertex(point, colour);
            self.vertex(point + mitre * half, Builder::CLEAR);
        }
        self.stitch(first, 3, closed);
    }

    fn ribbon(&mut self, points: &[Point], closed: bool, width: f64, colour: Colour, feather: f64) {
        let (first, last, colour) = (self.next_index(), points.len() - 1, colour.into());
        let (inner, outer) = ((width - feather) / 2.0, (width + feather) / 2.0);
        for (index, (&point, mitre)) in points.iter().zip(mitres(points, closed)).enumerate() {
            // An end fades too: the colour stops short of it, and the clear rim runs past it.
            let neighbour = if index == 0 { points[1] } else { points[index - 1] };
            let is_end = !closed && (index == 0 || index == last);
            let past = if is_end { unit(point - neighbour) * (feather / 2.0) } else { Point::default() };
            self.vertex(point + past - mitre * outer, Builder::CLEAR);
            self.vertex(point - past - mitre * inner, colour);
            self.vertex(point - past + mitre * inner, colour);
            self.vertex(point + past + mitre * outer, Builder::CLEAR);
        }
        self.stitch(first, 4, closed);
        for end in [first, first + 4 * last as u32].into_iter().filter(|_| !closed) {
            self.mesh.indices.extend_from_slice(&[end, end + 1, end + 2, end, end + 2, end + 3]);
        }
    }

    /// Joins each row of `across` vertices, from `first` on, to the next row.
    fn stitch(&mut self, first: u32, across: u32, closed: bool) {
        let rows = (self.next_index() - first) / across;
        for row in 0..if closed { rows } else { rows - 1 } {
            let (this, next) = (first + row * across, first + (row + 1) % rows * across);
            (0..across - 1).for_each(|column| self.quad(this + column, next + column));
        }
    }
}

fn fan(corners: usize) -> impl Iterator<Item = [u32; 3]> {
    (2..corners as u32).map(|corner| [0, corner - 1, corner])
}

/// Cuts a polygon into triangles, one corner at a time.
fn ears(outline: &[Point]) -> Vec<[u32; 3]> {
    let turn = winding(outline);
    let side = |a: u32, b: u32, c: u32| {
        let [a, b, c] = [a, b, c].map(|corner| outline[corner as usize]);
        (b - a).right().dot(c - a) * turn
    };
    let mut left: Vec<u32> = (0..outline.len() as u32).collect();
    let mut triangles = Vec::with_capacity(left.len());
    let mut start = 0;
    while left.len() > 2 {
        let count = left.len();
        let corner = |at: usize| [left[(at + count - 1) % count], left[at], left[(at + 1) % count]];
        let is_ear = |&at: &usize| {
            let [a, b, c] = corner(at);
            let covers = |&other: &u32| {
                ![a, b, c].contains(&other) && side(a, b, other).min(side(b, c, other)).min(side(c, a, other)) > -1e-9
            };
            side(a, b, c) >= 0.0 && !left.iter().any(covers)
        };
        // An outline that crosses itself may have no ear. Any corner will do then.
        start = (0..count).map(|step| (start + step) % count).find(is_ear).unwrap_or(0);
        triangles.push(corner(start));
        left.remove(start);
    }
    triangles
}
