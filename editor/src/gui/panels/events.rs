//! The Events tab: the latest decisions up to the time cursor, and every ship's and train's coming and going.

use egui::{ScrollArea, TextEdit, Ui};
use quayside_sim::observe::{Event, Field};

use crate::gui::action::{Actions, Run, Show};
use crate::gui::{View, widgets, words};

#[derive(Clone, Default)]
struct Filter(String);

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let timeline = view.document.timeline();
    let (left, right) = widgets::split(ui, 300.0);
    widgets::within(ui, left, "decisions", |ui| {
        widgets::with_state(ui, |ui, Filter(filter)| {
            ui.add(
                TextEdit::singleline(filter)
                    .hint_text("Filter the latest events, such as crane 2")
                    .desired_width(f32::INFINITY),
            );
            let wanted = filter.trim().to_lowercase();
            let events = timeline
                .events()
                .iter()
                .filter(|event| wanted.is_empty() || text(event).to_lowercase().contains(&wanted));
            list(ui, events.collect(), actions);
        });
    });
    widgets::within(ui, right, "landmarks", |ui| {
        widgets::section(ui, "Ships and trains");
        list(ui, timeline.landmarks().iter().collect(), actions);
    });
}

fn text(event: &Event) -> String {
    let entity = words::title(&event.entity.to_string());
    match (event.field, event.value) {
        (Field::PRESENT, 0) => format!("{entity} leaves"),
        (Field::PRESENT, _) => format!("{entity} appears"),
        (field, value) => format!("{entity}: {} = {value}", field.name()),
    }
}

fn list(ui: &mut Ui, events: Vec<&Event>, actions: &mut Actions) {
    if events.is_empty() {
        return widgets::empty_note(ui, "None yet.");
    }
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
    widgets::long_list(ui, area, events.len(), |ui, index| {
        let (event, text) = (events[index], text(events[index]));
        let row = widgets::list_row(ui, &format!("Go to: {text}"), false, |ui| {
            ui.monospace(words::clock(event.tick));
            ui.label(&text);
        });
        if row.clicked() {
            actions.push(Run::Seek(event.tick));
            actions.push(Show::Inspect(Some(event.entity)));
        }
    });
}
