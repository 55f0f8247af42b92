//! Bounds on input. Within them nothing overflows; past them input is refused.

use crate::units::Tick;

/// The longest run, and the latest time in a level.
pub const RUN_LENGTH: Tick = Tick::days(3660);
/// Cells from the origin, in each direction.
pub const COORDINATE: i32 = 1_000_000;
/// Cells along one object. Water may span the whole map.
pub const OBJECT_LENGTH: i32 = 10_000;
/// Cells along a junction's side.
pub const JUNCTION_SIDE: i32 = 128;
/// The radius of an arc and the length of an S-bend, in cells.
pub const CURVE_SIZE: i32 = 500;
pub const OBJECTS: usize = 500_000;
/// Trucks in all standing fleets together.
pub const TRUCKS: u32 = 1_000_000;
/// A road's speed limit in km/h.
pub const SPEED_LIMIT: u32 = 130;
/// Characters in a name.
pub const NAME_LENGTH: usize = 200;
