//! The History tab: every step of the design. A click undoes or redoes up to it.

use egui::{RichText, ScrollArea, Ui};

use crate::gui::action::{Actions, Build};
use crate::gui::{View, widgets, words};

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let history = view.document.history();
    let labels: Vec<&str> = ["As it was opened"].into_iter().chain(history.labels()).collect();
    ui.weak("Click a step to go back or forward to it.");
    widgets::long_list(
        ui,
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true),
        labels.len(),
        |ui, step| {
            let label = words::sentence(labels[step]);
            let row = widgets::list_row(ui, &format!("Step {step}: {label}"), step == history.done(), |ui| {
                widgets::column(ui, 26.0, |ui| ui.weak(step.to_string()));
                ui.label(if step > history.done() {
                    RichText::new(&label).weak().strikethrough()
                } else {
                    RichText::new(&label)
                });
            });
            actions.on_click(row, Build::GoToStep(step));
        },
    );
}
