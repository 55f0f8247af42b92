//! Cells, grid edges, lines and arcs. `x` grows to the east and `y` to the south, as on the screen.

mod curve;
mod grid;
mod path;

pub use curve::{Curve, Piece, Point, Pose};
pub use grid::{Cell, Frame, Heading, Joint, Rect, Turn};
pub use path::Path;
