//! Icons, drawn from a few marks on a square of 24 units, so that they are sharp at any scale and in any colour.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use Mark::{Block, Dot, Fill, Frame, Line, Ring};

pub(super) type Icon = &'static [Mark];

/// Points are given as x, y, x, y and so on.
pub(super) enum Mark {
    Line(&'static [u8]),
    /// A convex polygon.
    Fill(&'static [u8]),
    Frame(u8, u8, u8, u8),
    Block(u8, u8, u8, u8),
    Ring(u8, u8, u8),
    Dot(u8, u8, u8),
}

pub(super) fn paint(painter: &Painter, icon: Icon, square: Rect, colour: Color32) {
    let unit = square.width() / 24.0;
    let at = |x: u8, y: u8| square.min + vec2(x.into(), y.into()) * unit;
    let points = |numbers: &[u8]| numbers.chunks(2).map(|pair| at(pair[0], pair[1])).collect::<Vec<Pos2>>();
    let stroke = Stroke::new((1.5 * unit).max(1.3), colour);
    painter.extend(icon.iter().map(|mark| match *mark {
        Line(numbers) => Shape::line(points(numbers), stroke),
        Fill(numbers) => Shape::convex_polygon(points(numbers), colour, Stroke::NONE),
        Frame(x, y, x2, y2) => {
            Shape::rect_stroke(Rect::from_min_max(at(x, y), at(x2, y2)), 1.0, stroke, StrokeKind::Middle)
        }
        Block(x, y, x2, y2) => Shape::rect_filled(Rect::from_min_max(at(x, y), at(x2, y2)), 1.0, colour),
        Ring(x, y, radius) => Shape::circle_stroke(at(x, y), f32::from(radius) * unit, stroke),
        Dot(x, y, radius) => Shape::circle_filled(at(x, y), f32::from(radius) * unit, colour),
    }));
}

/// A stack of three containers, for the system's task bar.
pub(super) fn of_window() -> egui::IconData {
    const SIDE: u32 = 64;
    let containers = [(16, 8, [0xf0, 0xa8, 0x1c]), (0, 34, [0x14, 0x70, 0xb8]), (33, 34, [0xc8, 0x48, 0x1c])];
    let pixel = |x: u32, y: u32| {
        let hit =
            containers.iter().find(|(left, top, _)| (*left..left + 31).contains(&x) && (*top..top + 24).contains(&y));
        let Some(&(left, top, colour)) = hit else { return [0; 4] };
        let in_rib = (x - left) % 6 >= 4 && (4..20).contains(&(y - top));
        let [red, green, blue] = colour.map(|part: u8| if in_rib { part - part / 4 } else { part });
        [red, green, blue, u8::MAX]
    };
    let rgba = (0..SIDE * SIDE).flat_map(|index| pixel(index % SIDE, index / SIDE)).collect();
    egui::IconData { rgba, width: SIDE, height: SIDE }
}

pub(super) const PLAY: Icon = &[Fill(&[7, 4, 20, 12, 7, 20])];
pub(super) const PAUSE: Icon = &[Block(6, 5, 10, 19), Block(14, 5, 18, 19)];
pub(super) const STEP: Icon = &[Fill(&[6, 6, 15, 12, 6, 18]), Block(16, 6, 18, 18)];
pub(super) const STEP_BACK: Icon = &[Fill(&[18, 6, 18, 18, 9, 12]), Block(6, 6, 8, 18)];
pub(super) const RESTART: Icon =
    &[Line(&[6, 8, 9, 5, 13, 4, 17, 6, 20, 10, 20, 14, 17, 19, 12, 20, 7, 18, 5, 14]), Fill(&[3, 4, 10, 10, 3, 11])];
pub(super) const UNDO: Icon =
    &[Line(&[9, 5, 4, 10, 9, 15]), Line(&[4, 10, 15, 10, 19, 12, 20, 15, 19, 18, 15, 20, 11, 20])];
pub(super) const REDO: Icon =
    &[Line(&[15, 5, 20, 10, 15, 15]), Line(&[20, 10, 9, 10, 5, 12, 4, 15, 5, 18, 9, 20, 13, 20])];
pub(super) const CLOSE: Icon = &[Line(&[6, 6, 18, 18]), Line(&[18, 6, 6, 18])];
pub(super) const TICK: Icon = &[Line(&[4, 13, 10, 18, 20, 6])];
pub(super) const CIRCLE: Icon = &[Ring(12, 12, 7)];
pub(super) const CLOCK: Icon = &[Ring(12, 12, 9), Line(&[12, 6, 12, 12, 16, 15])];
pub(super) const UP: Icon = &[Line(&[6, 15, 12, 9, 18, 15])];
pub(super) const DOWN: Icon = &[Line(&[6, 9, 12, 15, 18, 9])];
pub(super) const BIN: Icon =
    &[Line(&[4, 7, 20, 7]), Line(&[6, 7, 7, 21, 17, 21, 18, 7]), Line(&[9, 7, 9, 3, 15, 3, 15, 7])];
pub(super) const PENCIL: Icon = &[Line(&[4, 20, 5, 15, 16, 4, 20, 8, 9, 19, 4, 20]), Line(&[13, 7, 17, 11])];
pub(super) const WARNING: Icon =
    &[Line(&[12, 21, 2, 21, 12, 3, 22, 21, 12, 21]), Line(&[12, 9, 12, 15]), Dot(12, 18, 1)];
pub(super) const ERROR: Icon = &[Ring(12, 12, 9), Line(&[8, 8, 16, 16]), Line(&[16, 8, 8, 16])];
pub(super) const FIT: Icon = &[
    Line(&[4, 9, 4, 4, 9, 4]),
    Line(&[15, 4, 20, 4, 20, 9]),
    Line(&[20, 15, 20, 20, 15, 20]),
    Line(&[9, 20, 4, 20, 4, 15]),
];
pub(super) const LAYERS: Icon = &[Line(&[12, 4, 21, 9, 12, 14, 3, 9, 12, 4]), Line(&[3, 14, 12, 20, 21, 14])];

pub(super) const SELECT: Icon = &[Line(&[6, 3, 19, 13, 13, 14, 16, 20, 13, 21, 10, 15, 6, 19, 6, 3])];
pub(super) const ERASE: Icon = &[Line(&[21, 20, 8, 20, 3, 15, 14, 4, 21, 11, 12, 20]), Line(&[8, 10, 15, 17])];
pub(super) const ROUTE: Icon =
    &[Ring(5, 19, 2), Dot(19, 5, 3), Line(&[7, 19, 16, 19, 18, 16, 16, 12, 8, 12, 6, 9, 8, 5, 16, 5])];
pub(super) const WATER: Icon = &[
    Line(&[2, 7, 7, 5, 12, 7, 17, 5, 22, 7]),
    Line(&[2, 13, 7, 11, 12, 13, 17, 11, 22, 13]),
    Line(&[2, 19, 7, 17, 12, 19, 17, 17, 22, 19]),
];
pub(super) const CHANNEL: Icon = &[
    Line(&[2, 12, 21, 12]),
    Line(&[17, 8, 21, 12, 17, 16]),
    Dot(4, 5, 2),
    Dot(12, 5, 2),
    Dot(4, 19, 2),
    Dot(12, 19, 2),
];
pub(super) const DOCK: Icon = &[
    Ring(12, 5, 2),
    Line(&[12, 7, 12, 21]),
    Line(&[8, 10, 16, 10]),
    Line(&[4, 13, 5, 17, 8, 20, 12, 21, 16, 20, 19, 17, 20, 13]),
];
pub(super) const SHIP: Icon =
    &[Fill(&[1, 14, 23, 14, 19, 20, 3, 20]), Block(3, 5, 7, 13), Block(9, 9, 14, 13), Block(15, 9, 20, 13)];
pub(super) const TRAIN: Icon = &[
    Frame(6, 3, 18, 17),
    Line(&[6, 10, 18, 10]),
    Dot(9, 14, 1),
    Dot(15, 14, 1),
    Line(&[9, 17, 6, 22]),
    Line(&[15, 17, 18, 22]),
];
pub(super) const TRUCK: Icon =
    &[Block(1, 6, 15, 16), Fill(&[16, 9, 20, 9, 23, 13, 23, 16, 16, 16]), Dot(6, 18, 2), Dot(19, 18, 2)];
pub(super) const ROAD: Icon = &[
    Line(&[7, 3, 3, 21]),
    Line(&[17, 3, 21, 21]),
    Line(&[12, 3, 12, 7]),
    Line(&[12, 10, 12, 14]),
    Line(&[12, 17, 12, 21]),
];
pub(super) const DEPOT: Icon =
    &[Line(&[3, 21, 3, 9, 12, 3, 21, 9, 21, 21]), Frame(7, 12, 17, 21), Line(&[7, 16, 17, 16])];
pub(super) const LOADING_AREA: Icon =
    &[Line(&[1, 20, 23, 20]), Line(&[1, 13, 3, 13, 6, 5, 18, 5, 21, 13, 23, 13]), Block(8, 8, 16, 12)];
pub(super) const PORTAL: Icon =
    &[Line(&[10, 4, 3, 4, 3, 20, 10, 20]), Line(&[8, 12, 21, 12]), Line(&[16, 7, 21, 12, 16, 17])];
pub(super) const RAIL: Icon = &[
    Line(&[8, 2, 8, 22]),
    Line(&[16, 2, 16, 22]),
    Line(&[4, 6, 20, 6]),
    Line(&[4, 12, 20, 12]),
    Line(&[4, 18, 20, 18]),
];
pub(super) const STATION: Icon = &[
    Block(3, 4, 21, 8),
    Line(&[1, 13, 23, 13]),
    Line(&[1, 19, 23, 19]),
    Line(&[6, 11, 6, 21]),
    Line(&[12, 11, 12, 21]),
    Line(&[18, 11, 18, 21]),
];
pub(super) const CRANE: Icon =
    &[Line(&[1, 5, 23, 5]), Line(&[5, 5, 5, 22]), Line(&[19, 5, 19, 22]), Line(&[12, 5, 12, 12]), Block(8, 12, 16, 17)];
pub(super) const STACKS: Icon = &[Frame(2, 14, 11, 20), Block(13, 13, 23, 21), Block(1, 4, 12, 12)];
pub(super) const JUNCTION: Icon = &[
    Line(&[2, 8, 8, 8, 8, 2]),
    Line(&[16, 2, 16, 8, 22, 8]),
    Line(&[22, 16, 16, 16, 16, 22]),
    Line(&[8, 22, 8, 16, 2, 16]),
];
pub(super) const ROUNDABOUT: Icon = &[
    Ring(12, 12, 6),
    Dot(12, 12, 2),
    Line(&[12, 1, 12, 6]),
    Line(&[12, 18, 12, 23]),
    Line(&[1, 12, 6, 12]),
    Line(&[18, 12, 23, 12]),
];
pub(super) const BLUEPRINT: Icon = &[Frame(3, 4, 21, 20), Line(&[3, 12, 13, 12, 13, 20]), Line(&[13, 4, 13, 8])];
pub(super) const LAND: Icon =
    &[Fill(&[2, 15, 9, 5, 16, 15]), Fill(&[11, 15, 17, 9, 22, 15]), Line(&[2, 21, 7, 19, 12, 21, 17, 19, 22, 21])];
pub(super) const FOLDER: Icon = &[Line(&[3, 19, 3, 5, 10, 5, 12, 8, 21, 8, 21, 19, 3, 19])];
pub(super) const SWATCH: Icon = &[Block(2, 7, 22, 17)];
pub(super) const DASHES: Icon = &[Block(1, 11, 7, 14), Block(9, 11, 15, 14), Block(17, 11, 23, 14)];
