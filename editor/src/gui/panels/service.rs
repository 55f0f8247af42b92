//! The properties of one entry of the timetable.

use std::collections::BTreeMap;

use egui::Ui;
use quayside_sim::level::{Arrivals, Level, Mode, Name, Service, ShipClass, Vessel};
use quayside_sim::limits;
use quayside_sim::units::Tick;

use super::lots;
use crate::gui::form::{self, Form, names, number, optional, parsed, pick, switch};
use crate::gui::{widgets, words};
use crate::scene::Destinations;

const TIME_WIDTH: f32 = 72.0;
/// More destinations than this are mixed in the level's file.
const MIXED: usize = 12;

pub(super) fn edit(form: &mut Form<Service>, mode: Mode, level: &Level) {
    let destinations = Destinations::of(level);
    form.row(("Destination", "Only containers for this place leave on it"), |it| Some(&mut it.destination), form::name);
    vessel(form, mode);
    times(form, mode);
    widgets::section(form.ui, "Cargo");
    form.row(
        ("Brings", "Containers on each visitor"),
        |it| Some(&mut it.brings),
        number(0..=limits::CALL_SIZE as u32, ""),
    );
    let takes = optional("As many as fit", 10, number(0..=limits::CALL_SIZE as u32, ""));
    form.row(("Takes at most", "Besides those booked on it by name"), |it| Some(&mut it.takes), takes);
    form.row(("Short ones", "The share of 20 ft containers"), |it| Some(&mut it.short_percent), number(0..=100, " %"));
    let dwell = ("Dwell", "How long its containers stay in port before a visitor may take them");
    form.row(dwell, |it| Some(&mut it.dwell), parsed(TIME_WIDTH));
    form.block("Mix", |it| Some(&mut it.mix), |ui, weights, _| mix(ui, weights, &destinations));
    form.block("Cargo", |it| Some(&mut it.cargo), |ui, cargo, _| lots::edit(ui, "Exact cargo besides", cargo, level));
    widgets::section(form.ui, "Where");
    let stops = level.objects.iter().filter(|(_, object)| object.kind.is_stop() && object.kind.mode() == Some(mode));
    form.row(
        ("Stops", "The stops that it may use"),
        |it| Some(&mut it.stops),
        names(stops.map(|(name, _)| name), "Any"),
    );
    let also = ("Also goes to", "Other destinations whose containers it takes");
    form.row(also, |it| Some(&mut it.also_to), names(destinations.iter(), "Nowhere else"));
}

fn vessel(form: &mut Form<Service>, mode: Mode) {
    let class = |class: &Option<ShipClass>| {
        let class = class.unwrap_or(ShipClass::Coaster);
        format!("{}, {} m", words::sentence(class.label()), Vessel::Ship(class).length().as_metres())
    };
    let wagons = |ui: &mut Ui, wagons: &Option<u32>| {
        let wagons = wagons.unwrap_or(Service::USUAL_WAGONS);
        let new = number(1..=limits::WAGONS, "")(ui, &wagons);
        ui.weak(format!("{:.0} m", Vessel::Train { wagons }.length().as_metres()));
        new.map(Some)
    };
    match mode {
        Mode::Water => form.row(
            ("Class", "Its dock must be as long"),
            |it| Some(&mut it.class),
            pick(ShipClass::ALL.map(Some), class),
        ),
        Mode::Rail => {
            form.row(("Wagons", "Each takes one long container or two short"), |it| Some(&mut it.wagons), wagons)
        }
        Mode::Road => {}
    }
}

fn times(form: &mut Form<Service>, mode: Mode) {
    widgets::section(form.ui, "When");
    form.row(("First due", "Such as 90s, 15m or 1d12h"), |it| Some(&mut it.first), parsed(TIME_WIDTH));
    form.row(("Arrivals", "When the later visitors are due"), |it| Some(&mut it.arrivals), pattern);
    let gap = |it: &mut Service| -> bool { it.arrivals != Arrivals::Once };
    form.row(
        ("Every", "The mean time from one visitor to the next"),
        |it| match &mut it.arrivals {
            Arrivals::Every(gap) | Arrivals::Jittered { every: gap, .. } | Arrivals::Poisson(gap) => Some(gap),
            Arrivals::Once => None,
        },
        parsed(TIME_WIDTH),
    );
    let jitter = form::field!(Service { arrivals: Arrivals::Jittered { jitter, .. }, .. } => jitter);
    form.row(("Give or take", "Each is up to this early or late"), jitter, parsed(TIME_WIDTH));
    let until = optional("For ever", Tick::days(7), parsed(TIME_WIDTH));
    form.row(("Until", "No visitor is due from then on"), |it| gap(it).then_some(&mut it.until), until);
    if mode != Mode::Road {
        let stay = optional("6h + 3m a move", Tick::hours(6), parsed(TIME_WIDTH));
        form.row(("Longest stay", "Its latest departure, after it reaches its stop"), |it| Some(&mut it.stay), stay);
        let start = ("At the start", "If the first is due at 0s, it is already at its stop");
        form.row(start, |it| Some(&mut it.starts_at_stop), switch("At its stop"));
    }
}

fn pattern(ui: &mut Ui, arrivals: &Arrivals) -> Option<Arrivals> {
    let every = arrivals.gap().unwrap_or(Tick::hours(1));
    let jittered = if let Arrivals::Jittered { .. } = arrivals {
        *arrivals
    } else {
        Arrivals::Jittered { every, jitter: Tick(every.0 / 4) }
    };
    let name = |arrivals: &Arrivals| match arrivals {
        Arrivals::Once => "Just once".into(),
        Arrivals::Every(_) => "On the dot".into(),
        Arrivals::Jittered { .. } => "Early or late".into(),
        Arrivals::Poisson(_) => "At random".into(),
    };
    pick([Arrivals::Once, Arrivals::Every(every), jittered, Arrivals::Poisson(every)], name)(ui, arrivals)
}

fn mix(ui: &mut Ui, weights: &BTreeMap<Name, u32>, destinations: &Destinations) -> Option<BTreeMap<Name, u32>> {
    let about = "Where the containers that it brings are going";
    let even = form::labelled(ui, "Going to", about, |ui| switch("The other modes")(ui, &weights.is_empty()));
    if let Some(even) = even {
        return Some(destinations.iter().take(if even { 0 } else { MIXED }).map(|name| (name.clone(), 1)).collect());
    }
    let mut edited = weights.clone();
    for name in destinations.iter().take(if weights.is_empty() { 0 } else { MIXED }) {
        let weight = weights.get(name).copied().unwrap_or(0);
        let new = form::labelled(ui, name, "Its weight in the mix", |ui| number(0..=1000, " parts")(ui, &weight));
        edited.extend(new.map(|weight| (name.clone(), weight)));
    }
    (edited != *weights).then_some(edited)
}
