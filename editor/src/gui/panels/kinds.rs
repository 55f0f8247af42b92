//! The properties of every kind of object, as rows of a form.

use quayside_sim::geom::Turn;
use quayside_sim::level::{
    CranePath, Depot, Dock, Junction, Kind, LevelCrossing, LoadingArea, Mode, Portal, Road, Shape, Stacking, Station,
    Water,
};
use quayside_sim::limits;

use super::{cross_section, lots};
use crate::gui::View;
use crate::gui::form::{Form, cells, choice, field, number, switch};

const SIDES: [(Turn, &str); 2] = [(Turn::Left, "Left"), (Turn::Right, "Right")];

fn shape(kind: &mut Kind) -> Option<&mut Shape> {
    match kind {
        Kind::Road(road) => Some(&mut road.shape),
        Kind::Rail(track) | Kind::Channel(track) => Some(&mut track.shape),
        Kind::Switch(switch) | Kind::Fork(switch) => Some(&mut switch.branch),
        _ => None,
    }
}

fn length(kind: &mut Kind) -> Option<&mut i32> {
    match kind {
        Kind::Water(Water { length, .. })
        | Kind::Junction(Junction { length, .. })
        | Kind::LoadingArea(LoadingArea { length, .. })
        | Kind::Station(Station { length, .. })
        | Kind::Dock(Dock { length, .. })
        | Kind::CranePath(CranePath { length, .. }) => Some(length),
        other => match shape(other)? {
            Shape::Straight(length) | Shape::SBend { length, .. } => Some(length),
            Shape::Arc { .. } => None,
        },
    }
}

/// The ranges are wide: the planner refuses what is past a kind's own limit, and says what that is.
pub(super) fn sizes(form: &mut Form<Kind>) {
    let any = || cells(1..=2 * limits::COORDINATE);
    form.row(("Length", "Along its heading"), length, any());
    form.row(
        ("Width", "Across its heading"),
        field!(Kind::Water(Water { width, .. }) | Kind::Junction(Junction { width, .. }) => width),
        any(),
    );
    form.row(
        ("Radius", "Of the inner edge"),
        |kind| if let Shape::Arc { radius, .. } = shape(kind)? { Some(radius) } else { None },
        cells(1..=limits::CURVE_SIZE),
    );
    let shift = cells(-limits::CURVE_SIZE..=limits::CURVE_SIZE);
    form.row(
        ("Shift", "To the right, or if negative to the left"),
        |kind| if let Shape::SBend { shift, .. } = shape(kind)? { Some(shift) } else { None },
        shift,
    );
    let bays = ("Bays", "Along the area. A bay takes one long stack or two short ones.");
    form.row(bays, field!(Kind::HoldingArea(area) => &mut area.bays), number(1..=limits::BAYS, ""));
    form.row(
        ("Rows", "Across the area"),
        field!(Kind::HoldingArea(area) => &mut area.rows),
        number(1..=limits::ROWS, ""),
    );
}

pub(super) fn options(form: &mut Form<Kind>, view: &View) {
    stops(form);
    yards(form);
    let speed = field!(
        Kind::Road(Road { speed, .. }) | Kind::LoadingArea(LoadingArea { speed, .. }) | Kind::LevelCrossing(LevelCrossing { speed, .. }) => speed
    );
    form.row(("Speed limit", "Trucks also slow for curves"), speed, number(1..=limits::SPEED_LIMIT, " km/h"));
    let lanes = field!(
        Kind::Road(Road { lanes, .. })
        | Kind::Depot(Depot { lanes })
        | Kind::LoadingArea(LoadingArea { lanes, .. })
        | Kind::LevelCrossing(LevelCrossing { lanes, .. })
        | Kind::Portal(Portal { mode: Mode::Road, lanes }) => lanes
    );
    form.block("Lanes", lanes, |ui, lanes, mixed| cross_section::edit(ui, lanes, mixed, view.network().hand()));
}

fn stops(form: &mut Form<Kind>) {
    form.row(
        ("Bay on the", "Looking along the road"),
        field!(Kind::LoadingArea(area) => &mut area.side),
        choice(&SIDES),
    );
    form.row(("Quay on the", "Looking along the channel"), field!(Kind::Dock(dock) => &mut dock.side), choice(&SIDES));
    let terminus = ("Far end", "A train reverses out of a terminus");
    form.row(terminus, field!(Kind::Station(station) => &mut station.terminus), switch("Terminus"));
}

fn yards(form: &mut Form<Kind>) {
    let most = (limits::OBJECT_LENGTH / limits::CELLS_PER_CRANE) as u32;
    form.row(
        ("Cranes", "They never pass each other"),
        field!(Kind::CranePath(path) => &mut path.cranes),
        number(1..=most, ""),
    );
    let (reach, about) = (|| cells(0..=limits::CRANE_REACH), "Cranes work every stop and holding area within reach");
    form.row(("Reach left", about), field!(Kind::CranePath(path) => &mut path.reach_left), reach());
    form.row(("Reach right", about), field!(Kind::CranePath(path) => &mut path.reach_right), reach());
    let height = ("Stack height", "The most containers in a stack");
    form.row(height, field!(Kind::HoldingArea(area) => &mut area.height), number(1..=limits::STACK_HEIGHT, " high"));
    let rules = choice(&[(Stacking::ByDeparture, "By departure"), (Stacking::Lowest, "Lowest")]);
    let stacking = ("Stacking", "On containers that leave later, so that little is buried, or on the lowest stack");
    form.row(stacking, field!(Kind::HoldingArea(area) => &mut area.stacking), rules);
}

pub(super) fn stock(form: &mut Form<Kind>, view: &View) {
    let stock = field!(Kind::HoldingArea(area) => &mut area.stock);
    form.block("Stock", stock, |ui, stock, _| lots::edit(ui, "Stock at the start", stock, view.level()));
}
