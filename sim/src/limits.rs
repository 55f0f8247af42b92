//! Bounds on input. Within them nothing overflows; past them input is refused.

use crate::units::Tick;

/// The longest run, and the latest time in a level.
pub const RUN_LENGTH: Tick = Tick::days(3660);
/// Cells from the origin, in each direction.
pub const COORDINATE: i32 = 1_000_000;
/// Cells along one object. Water may span the whole map.
pub const OBJECT_LENGTH: i32 = 10_000;
/// Cells along a junction's side.
pub(crate) const JUNCTION_SIDE: i32 = 128;
/// The radius of an arc and the length of an S-bend, in cells.
pub const CURVE_SIZE: i32 = 500;
/// Roads that a junction takes as arms, and their cells across in all.
pub(crate) const JUNCTION_ARMS: usize = 16;
pub(crate) const JUNCTION_LANES: i32 = 128;
/// Explicit links in a junction.
pub(crate) const JUNCTION_LINKS: usize = 256;
pub(crate) const OBJECTS: usize = 500_000;
/// Paths of all objects together, estimated from their sizes.
pub(crate) const PATHS: u64 = 5_000_000;
/// Bays times rows, in all holding areas together.
pub(crate) const STACKS: u64 = 2_000_000;
/// Cranes on all paths together.
pub(crate) const CRANES: u64 = 20_000;
/// Containers in all holding areas' starting stock together.
pub(crate) const ALL_STOCK: u64 = 2_000_000;
/// Entries in a timetable.
pub(crate) const TIMETABLE: usize = 1_000_000;
/// Flows of plain traffic.
pub(crate) const FLOWS: usize = 10_000;
/// Laps in one trip.
pub(crate) const LAPS: u16 = 1_000;
/// Bytes of text in one object, timetable entry or flow.
pub(crate) const ENTRY_BYTES: usize = 8 << 20;
/// Trucks in all standing fleets together.
pub const TRUCKS: u32 = 1_000_000;
/// A road's speed limit in km/h.
pub const SPEED_LIMIT: u32 = 130;
/// Characters in a name.
pub(crate) const NAME_LENGTH: usize = 200;
/// Trips an hour, in all flows together.
pub const TRIPS_PER_HOUR: u32 = 1_000_000;
/// Cells that a crane reaches to one side.
pub const CRANE_REACH: i32 = 100;
/// Cells of crane path that each crane needs.
pub const CELLS_PER_CRANE: i32 = 5;
/// Bays along a holding area.
pub const BAYS: i32 = 500;
/// Rows across a holding area.
pub const ROWS: i32 = 100;
/// Containers in a stack.
pub const STACK_HEIGHT: u32 = 12;
/// Bytes in a file that is read, and in a replay once it is decompressed.
pub const FILE_BYTES: usize = 256 << 20;
/// Wagons in a train.
pub const WAGONS: u32 = 200;
/// Containers that one ship brings.
pub const CALL_SIZE: u64 = 20_000;
/// Ships or trains of one timetable entry that are in port, queue or are expected. More are turned away.
pub(crate) const QUEUED_CALLS: u32 = 500;
/// The same, for the containers that they bring.
pub(crate) const QUEUED_CONTAINERS: u64 = 200_000;
/// The same, for all the outside trucks that wait off the map.
pub(crate) const QUEUED_TRUCKS: u64 = 100_000;
/// Containers in one holding area's starting stock.
pub const STOCK: u64 = 100_000;
/// The longest run that a replay holds.
pub const REPLAY_LENGTH: Tick = Tick::days(92);
/// Commands in a replay.
pub(crate) const REPLAY_COMMANDS: usize = 200_000;
/// Expectations in a replay.
pub const EXPECTATIONS: usize = 1_000;
/// Events kept in a replay. Later ticks are still checked, and their differences are named from checkpoints.
pub(crate) const REPLAY_EVENTS: usize = 4_000_000;
/// Fields kept in each checkpoint of a replay, vehicles' and cranes' first. Its hash covers the rest.
pub(crate) const CHECKPOINT_FIELDS: usize = 25_000;
/// Rows in each file of an import.
pub const IMPORT_ROWS: usize = 1_000_000;
/// Bytes in one line of an imported file.
pub const IMPORT_LINE: usize = 100_000;
