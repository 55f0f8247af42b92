//! The Commands tab: all that was done to this branch of the run, and the other branches.

use egui::{RichText, ScrollArea, Ui};
use quayside_sim::replay::Fate;

use crate::gui::action::{Actions, Run, Show};
use crate::gui::dialogs::Dialog;
use crate::gui::theme::Colours;
use crate::gui::{View, icons, widgets, words};

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (left, right) = widgets::split(ui, 230.0);
    widgets::within(ui, left, "commands", |ui| commands(ui, view, actions));
    widgets::within(ui, right, "branches", |ui| branches(ui, view, actions));
}

fn commands(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let timeline = view.document.timeline();
    let commands = timeline.commands();
    if commands.is_empty() {
        return widgets::empty_note(
            ui,
            "Whatever you build or command once the port runs is listed here, and can be changed later.",
        );
    }
    let given = commands.partition_point(|command| command.tick <= timeline.tick());
    widgets::long_list(
        ui,
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true),
        commands.len(),
        |ui, index| {
            let (stamped, number) = (&commands[index], index + 1);
            let text = words::sentence(&stamped.command.to_string());
            let row = widgets::list_row(ui, &format!("Command {number}: {text}"), number == given, |ui| {
                ui.monospace(words::clock(stamped.tick));
                let label = |ui: &mut Ui| match timeline.fate(index) {
                    Fate::Refused(reason) => {
                        ui.colored_label(Colours::of(ui).error, format!("{text} (refused: {reason})"))
                    }
                    _ if number > given => ui.label(RichText::new(&text).weak()),
                    _ => ui.label(&text),
                };
                egui::Sides::new().shrink_left().truncate().show(ui, label, |ui| {
                    actions.on_click(
                        widgets::icon_button(ui, icons::BIN, &format!("Delete command {number}")),
                        Run::Revise(index, None),
                    );
                    if widgets::icon_button(ui, icons::PENCIL, &format!("Change or move command {number}")).clicked() {
                        actions.push(Show::Dialog(Dialog::command(index, stamped)));
                    }
                });
            });
            actions.on_click(row, Run::Seek(stamped.tick));
        },
    );
}

fn branches(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let timeline = view.document.timeline();
    widgets::section(ui, "Branches");
    let branches = timeline.branches();
    widgets::long_list(ui, ScrollArea::vertical().min_scrolled_height(0.0), branches.len(), |ui, index| {
        let row =
            widgets::list_row(ui, &format!("Go to {}", branches[index].name()), index == timeline.branch(), |ui| {
                widgets::icon(ui, icons::SWATCH, Colours::of(ui).branch(index));
                ui.label(branches[index].name());
                widgets::trailing(ui, |ui| ui.weak(format!("from {}", words::clock(branches[index].forked_at()))));
            });
        actions.on_click(row, Run::Branch(index));
    });
    if branches.len() == 1 {
        ui.weak("Rewind and act to start another. The plots show them all.");
    }
}
