//! The Problems tab: what keeps the port from working, where it is, and how to fix it.

use egui::{Role, Sense, Ui, UiBuilder, WidgetInfo};
use quayside_sim::network::{Problem, Severity};

use crate::gui::action::{Actions, Build, Show};
use crate::gui::preferences::Side;
use crate::gui::theme::Colours;
use crate::gui::{View, icons, widgets, words};
use crate::tools::Tool;

const SHOWN: usize = 100;

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let colours = Colours::of(ui);
    if let Some(deadlock) = view.document.world().deadlock() {
        widgets::card(ui, |ui| {
            widgets::remark(ui, icons::ERROR, colours.error, words::sentence(&deadlock.to_string()))
        });
    } else if view.problems.is_empty() {
        widgets::card(ui, |ui| widgets::remark(ui, icons::TICK, colours.good, "No problems found."));
    }
    for problem in view.problems.iter().take(SHOWN) {
        if entry(ui, problem) {
            match problem.place {
                Some(place) => actions.push(Show::Place(place)),
                None => actions.push(Show::Side(Side::Timetable)),
            }
            if view.tools.tool() == Tool::Select {
                actions.push(Build::Select(
                    problem.names.iter().filter(|name| view.network().find(name).is_some()).cloned().collect(),
                ));
            }
        }
    }
    if view.problems.len() > SHOWN {
        widgets::empty_note(ui, &format!("And {} more.", view.problems.len() - SHOWN));
    }
}

/// Returns whether it was clicked.
fn entry(ui: &mut Ui, problem: &Problem) -> bool {
    let colours = Colours::of(ui);
    let (icon, colour) = match problem.severity {
        Severity::Error => (icons::ERROR, colours.error),
        Severity::Warning => (icons::WARNING, colours.warning),
    };
    let contents = |ui: &mut Ui| {
        widgets::remark(ui, icon, colour, words::sentence(&problem.message));
        ui.horizontal_top(|ui| {
            ui.add_space(24.0);
            ui.add(egui::Label::new(egui::RichText::new(words::sentence(&problem.fix)).weak()).wrap());
        });
    };
    let response = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| widgets::card(ui, contents)).response;
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Go to: {}", problem.message)));
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
