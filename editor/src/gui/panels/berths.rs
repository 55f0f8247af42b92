//! The Berths tab: which visitor had which dock or station when, and what the waiting was spent on.

use std::collections::BTreeSet;

use egui::{Align2, Color32, FontId, ProgressBar, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use quayside_sim::dispatch::VisitRecord;
use quayside_sim::level::Name;
use quayside_sim::units::Tick;

use crate::gui::action::{Actions, Run};
use crate::gui::theme::Colours;
use crate::gui::transport::TimeScale;
use crate::gui::{View, widgets, words};
use crate::scene::Destinations;

const NAME_WIDTH: f32 = 104.0;
const ROW: f32 = 26.0;

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (left, right) = widgets::split(ui, 250.0);
    widgets::scrolled_within(ui, left, "chart", |ui| chart(ui, view, actions));
    widgets::scrolled_within(ui, right, "bottleneck", |ui| bottleneck(ui, view));
}

fn chart(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (timeline, colours) = (view.document.timeline(), Colours::of(ui));
    let visits = timeline.world().visits();
    let stops: BTreeSet<&Name> = visits.iter().filter_map(|visit| visit.stop.as_ref()).collect();
    if stops.is_empty() {
        return widgets::empty_note(
            ui,
            "Each ship and train gets a bar here, from its arrival at its stop until it leaves.",
        );
    }
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW * stops.len() as f32 + 16.0), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Berth-time chart"));
    let scale =
        TimeScale { rect: area.with_min_x(area.left() + NAME_WIDTH), length: timeline.end().max(Tick::minutes(10)) };
    let destinations = Destinations::of(view.level());
    let mut pointed = None;
    for (index, stop) in stops.into_iter().enumerate() {
        let row =
            Rect::from_min_size(scale.rect.min + vec2(0.0, ROW * index as f32), vec2(scale.rect.width(), ROW - 3.0));
        let names = ui.painter_at(area.with_max_x(row.left() - 4.0));
        names.text(
            row.left_center() - vec2(NAME_WIDTH, 0.0),
            Align2::LEFT_CENTER,
            stop,
            FontId::proportional(12.0),
            colours.weak,
        );
        ui.painter().rect_filled(row, 3.0, colours.well);
        for visit in visits.iter().filter(|visit| visit.stop.as_ref() == Some(stop)) {
            let bar =
                paint_visit(ui, visit, &scale, row, timeline.tick(), destinations.colour(&visit.destination).into());
            pointed =
                pointed.or(response.hover_pos().filter(|pointer| bar.expand(2.0).contains(*pointer)).map(|_| visit));
        }
    }
    scale.paint_ruler(ui);
    ui.painter().vline(scale.x(timeline.tick()), area.y_range(), Stroke::new(1.0, colours.weak));
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        actions.push(Run::Seek(scale.tick(pointer.x).min(timeline.end())));
    }
    if let Some(visit) = pointed {
        response.on_hover_text_at_pointer(story(visit, timeline.tick()));
    }
}

/// A bar for its time at the stop, after a line for its wait.
fn paint_visit(ui: &Ui, visit: &VisitRecord, scale: &TimeScale, row: Rect, now: Tick, colour: Color32) -> Rect {
    let [due, arrived, departed] =
        [visit.due, visit.arrived.unwrap_or(now), visit.departed.unwrap_or(now)].map(|tick| scale.x(tick));
    ui.painter().hline(due..=arrived, row.bottom() - 2.0, Stroke::new(2.0, Colours::of(ui).warning));
    let bar = Rect::from_x_y_ranges(arrived..=departed.max(arrived + 1.0), row.top() + 2.0..=row.bottom() - 5.0);
    ui.painter().rect_filled(bar, 2.0, colour);
    let ink = if colour.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
    if bar.width() > 40.0 {
        ui.painter_at(bar).text(
            bar.left_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            &visit.service,
            FontId::proportional(11.0),
            ink,
        );
    }
    bar
}

fn story(visit: &VisitRecord, now: Tick) -> String {
    let arrived = visit.arrived.unwrap_or(now);
    let [wait, stay] = [arrived.since(visit.due), visit.departed.unwrap_or(now).since(arrived)]
        .map(|time| words::duration(time.as_seconds()));
    let VisitRecord { service, destination, discharged, loaded, missed, .. } = visit;
    format!(
        "{service}, for {destination}\n{wait} to reach its stop, {stay} there\n{discharged} discharged, {loaded} loaded, {missed} missed"
    )
}

fn bottleneck(ui: &mut Ui, view: &View) {
    widgets::section(ui, "Bottleneck: what visitors waited for");
    let Some(bottleneck) = view.document.world().bottleneck() else {
        ui.weak("Nobody has had to wait yet.");
        return;
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    for (rank, (resource, time)) in bottleneck.waits.iter().enumerate() {
        let (share, colours) = (bottleneck.share_of(*time), Colours::of(ui));
        egui::Sides::new().height(17.0).shrink_left().truncate().show(
            ui,
            |ui| ui.small(words::sentence(resource.label())),
            |ui| ui.small(format!("{share} %")),
        );
        ui.add(ProgressBar::new(share as f32 / 100.0).desired_height(5.0).fill(if rank == 0 {
            colours.warning
        } else {
            colours.weak
        }));
    }
}
