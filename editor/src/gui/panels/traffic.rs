//! The properties of one flow of plain truck traffic.

use quayside_sim::level::{Flow, Kind, Level, Load, Mode, Portal};
use quayside_sim::limits;
use quayside_sim::units::Tick;

use crate::gui::form::{Form, choice, field, names, number, optional, parsed, switch};

pub(super) fn edit(form: &mut Form<Flow>, flow: &Flow, level: &Level) {
    let (Load::PerHour(amount) | Load::Fleet(amount)) = flow.load;
    let loads = [(Load::PerHour(amount), "By rate"), (Load::Fleet(amount), "A fleet")];
    let about = "Trips at random moments, or trucks that each start a new trip when they end one";
    form.row(("Made", about), |flow| Some(&mut flow.load), choice(&loads));
    let rate = field!(Flow { load: Load::PerHour(trips), .. } => trips);
    form.row(("Trips", "Started in an hour"), rate, number(0..=limits::TRIPS_PER_HOUR, " an hour"));
    form.row(
        ("Trucks", "In the fleet"),
        field!(Flow { load: Load::Fleet(trucks), .. } => trucks),
        number(0..=limits::TRUCKS, ""),
    );
    let is_end = |kind: &Kind| matches!(kind, Kind::Depot(_) | Kind::Portal(Portal { mode: Mode::Road, .. }));
    let ends = || level.objects.iter().filter(|(_, object)| is_end(&object.kind)).map(|(name, _)| name);
    let all = if flow.outside { "Every road portal" } else { "Every depot" };
    form.row(("From", "Where trips start"), |flow| Some(&mut flow.from), names(ends(), all));
    form.row(("To", "Where trips end"), |flow| Some(&mut flow.to), names(ends(), all));
    form.row(
        ("Fleet", "Outside trucks keep off reserved lanes"),
        |flow| Some(&mut flow.outside),
        switch("Outside trucks"),
    );
    form.row(
        ("Laps", "Times that a trip goes round the nearest loop first"),
        |flow| Some(&mut flow.laps),
        number(0..=u16::MAX, ""),
    );
    form.row(
        ("Until", "No trip starts from then on"),
        |flow| Some(&mut flow.until),
        optional("For ever", Tick::hours(3), parsed(72.0)),
    );
}
