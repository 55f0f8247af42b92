//! The Checks tab: the run's expectations, and the verdict on the replay that was opened.

use egui::{Key, TextEdit, Ui};
use quayside_sim::replay::{Expectation, Verdict};

use crate::gui::action::{Actions, Errand, File, Run, Show};
use crate::gui::theme::Colours;
use crate::gui::{View, icons, widgets, words};

#[derive(Clone, Default)]
struct Draft {
    text: String,
    error: Option<String>,
}

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (left, right) = widgets::split(ui, ui.available_width() / 2.0);
    widgets::scrolled_within(ui, left, "expectations", |ui| expectations(ui, view, actions));
    widgets::scrolled_within(ui, right, "verdict", |ui| verdict(ui, view, actions));
}

fn expectations(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (timeline, colours) = (view.document.timeline(), Colours::of(ui));
    let all = timeline.expectations();
    widgets::with_state(ui, |ui, draft: &mut Draft| {
        let field =
            TextEdit::singleline(&mut draft.text).hint_text("Add an expectation, such as delivered >= 100 by 6h");
        if ui.add(field.desired_width(f32::INFINITY)).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            match draft.text.parse::<Expectation>() {
                Ok(new) => {
                    actions.push(Run::Expect([all, &[new]].concat()));
                    *draft = Draft::default();
                }
                Err(error) => draft.error = (!draft.text.is_empty()).then(|| words::sentence(&error.to_string())),
            }
        }
        draft.error.as_ref().map(|error| ui.colored_label(colours.error, error));
    });
    if all.is_empty() {
        ui.weak("A replay fails when one of its expectations does. Right-click a plot to add one from there.");
    }
    for (index, expectation) in all.iter().enumerate() {
        let due = expectation.due(timeline.end());
        let row = widgets::list_row(ui, &format!("Go to where {expectation} is judged"), false, |ui| {
            let (icon, colour, standing) = match view.document.judgement(expectation) {
                Some(judgement) if judgement.holds() => (icons::TICK, colours.good, "holds"),
                Some(_) => (icons::ERROR, colours.error, "fails"),
                None => (icons::CIRCLE, colours.weak, "click to judge"),
            };
            widgets::icon(ui, icon, colour);
            egui::Sides::new().shrink_left().truncate().show(
                ui,
                |ui| ui.label(expectation.to_string()),
                |ui| {
                    let remove = widgets::icon_button(ui, icons::BIN, &format!("Remove {expectation}"));
                    actions.on_click(remove, Run::Expect([&all[..index], &all[index + 1..]].concat()));
                    ui.colored_label(colour, standing);
                },
            );
        });
        actions.on_click(row, Run::Seek(due));
    }
}

fn verdict(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let Some(report) = view.document.check().map(|check| &check.report) else {
        ui.weak("A replay is a test: opening or verifying it runs it again, and compares every tick.");
        return actions.on_click(ui.button("Save the run as a replay…"), File::Ask(Errand::SaveReplay));
    };
    let colours = Colours::of(ui);
    let (icon, colour) =
        if report.verdict == Verdict::Match { (icons::TICK, colours.good) } else { (icons::ERROR, colours.error) };
    ui.horizontal(|ui| {
        widgets::icon(ui, icon, colour);
        ui.label(format!("{}, over {}", words::title(report.verdict.name()), report.renewed.source.length));
        if let Some(divergence) = &report.divergence
            && ui.button("Go to the divergence").clicked()
        {
            actions.push(Run::Seek(divergence.tick));
            actions.push(Show::Inspect(divergence.entity()));
            actions.push(Show::Follow(true));
        }
    });
    for finding in report.findings() {
        ui.add(egui::Label::new(words::sentence(&finding)).selectable(true));
    }
}
