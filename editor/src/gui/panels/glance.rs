//! The run at a glance: its main figures at the time cursor, the visitors that are due or here, and its bottleneck.

use egui::{RichText, Ui};
use quayside_sim::dispatch::VisitRecord;
use quayside_sim::observe::Metric;
use quayside_sim::replay::Reading;
use quayside_sim::units::Tick;

use crate::gui::action::{Actions, Run, Show};
use crate::gui::preferences::Drawer;
use crate::gui::theme::Colours;
use crate::gui::{View, icons, palette, widgets, words};
use crate::scene::Destinations;

const VISITS_SHOWN: usize = 5;

pub(super) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    use Metric::*;
    let (level, world) = (view.level(), view.document.world());
    let figures = match (level.timetable.is_empty(), level.traffic.is_empty()) {
        (true, true) => return,
        (true, false) => [TripsFinished, TravelTime, Delay],
        (false, _) => [Delivered, InPort, Missed],
    };
    widgets::section(ui, "So far");
    let metrics = world.metrics();
    ui.columns(figures.len(), |columns| {
        for (ui, metric) in columns.iter_mut().zip(figures) {
            figure(ui, metric, metrics.get(metric));
        }
    });
    visits(ui, view, actions);
    if let Some(bottleneck) = world.bottleneck() {
        let text = format!("Visitors wait most for {} ({} %).", bottleneck.resource().label(), bottleneck.share());
        widgets::remark(ui, icons::CLOCK, Colours::of(ui).warning, RichText::new(text).weak());
    }
}

fn figure(ui: &mut Ui, metric: Metric, value: f64) {
    let tile = widgets::card(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(Reading(metric, value).to_string()).size(20.0));
        ui.label(RichText::new(words::title(metric.name())).small().weak());
    });
    tile.response.on_hover_text(metric.about());
}

fn visits(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (world, destinations) = (view.document.world(), Destinations::of(view.level()));
    let mut visits = world.visits();
    visits.retain(|visit| visit.departed.is_none());
    visits.sort_by_key(|visit| (visit.arrived.is_none(), visit.due));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, visit) in visits.iter().take(VISITS_SHOWN).enumerate() {
            let standing = standing(visit, world.tick());
            let row = ui.push_id(index, |ui| {
                widgets::list_row(ui, &format!("{}: {standing}", visit.service), false, |ui| {
                    widgets::icon(ui, palette::mode_icon(visit.mode), destinations.colour(&visit.destination).into());
                    let sides = egui::Sides::new().shrink_left().truncate();
                    sides.show(ui, |ui| ui.label(&*visit.service), |ui| ui.weak(&standing));
                })
            });
            if visit.due > world.tick() {
                actions.on_click(row.inner.on_hover_text("Click to skip to then"), Run::Seek(visit.due));
            } else {
                actions.on_click(row.inner, Show::Drawer(Drawer::Berths));
            }
        }
    });
}

fn standing(visit: &VisitRecord, now: Tick) -> String {
    let minutes = |time: Tick| words::duration((time.as_seconds() / 60.0).ceil() * 60.0);
    match (visit.called, visit.arrived) {
        (_, Some(_)) => format!("{} off, {} on", visit.discharged, visit.loaded),
        (Some(_), None) => "arriving".into(),
        (None, None) if visit.due == now => "due now".into(),
        (None, None) if visit.due > now => format!("due in {}", minutes(visit.due.since(now))),
        (None, None) => format!("waiting {}", minutes(now.since(visit.due))),
    }
}
