//! The Events tab: the latest decisions up to the time cursor, and every ship's and train's coming and going.

use egui::{ScrollArea, TextEdit, Ui};
use quayside_sim::observe::{EntityKind, Event};

use crate::gui::action::{Actions, Run, Show};
use crate::gui::{View, widgets, words};

#[derive(Clone, Default)]
struct Filter {
    text: String,
    every_field: bool,
}

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let timeline = view.document.timeline();
    let (left, right) = widgets::split(ui, (ui.available_width() * 0.33).max(230.0));
    widgets::within(ui, left, "decisions", |ui| {
        widgets::with_state(ui, |ui, filter: &mut Filter| {
            ui.horizontal(|ui| widgets::trailing(ui, |ui| filter.edit(ui)));
            list(ui, timeline.events().iter().filter(|event| filter.passes(event)).collect(), actions);
        });
    });
    widgets::within(ui, right, "landmarks", |ui| {
        widgets::section(ui, "Ships and trains");
        list(ui, timeline.landmarks().iter().collect(), actions);
    });
}

impl Filter {
    fn edit(&mut self, ui: &mut Ui) {
        let about = "Every decision, in the words and numbers that a replay records and a divergence names";
        ui.checkbox(&mut self.every_field, "Every field").on_hover_text(about);
        let field = TextEdit::singleline(&mut self.text).hint_text("Filter the latest events, such as crane 2");
        ui.add(field.desired_width(f32::INFINITY));
    }

    fn passes(&self, event: &Event) -> bool {
        let wanted = self.text.trim().to_lowercase();
        (self.every_field || deed(event).is_some())
            && (wanted.is_empty() || text(event).to_lowercase().contains(&wanted))
    }
}

/// What an event means to someone who watches the port, if anything.
fn deed(event: &Event) -> Option<String> {
    let words = match (event.entity.kind, event.field.name(), event.value) {
        (EntityKind::Visit | EntityKind::Port, ..) => return None,
        (EntityKind::Truck, "present", 0) => "returns to a depot",
        (EntityKind::Truck, "present", _) => "sets out",
        (EntityKind::Crane, "present", 0) => "is removed",
        (EntityKind::Crane, "present", _) => "is built",
        (_, "present", 0) => "leaves",
        (_, "present", _) => "arrives",
        (_, "halted", 0) => "resumes",
        (_, "halted", _) => "halts",
        (_, "lifting", container @ 1..) => return Some(format!("goes for container {container}")),
        _ => return None,
    };
    Some(words.to_owned())
}

fn text(event: &Event) -> String {
    let entity = words::title(&event.entity.to_string());
    match deed(event) {
        Some(deed) => format!("{entity} {deed}"),
        None => format!("{entity}: {} = {}", event.field.name(), event.value),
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
