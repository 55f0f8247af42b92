//! The Compare tab: the design against other levels, over the same seeds, with confidence intervals.

use egui::{Grid, RichText, ScrollArea, Sense, Stroke, Ui, vec2};
use quayside_sim::level::Level;
use quayside_sim::observe::Metric;
use quayside_sim::replay::Reading;
use quayside_sim::units::Tick;

use crate::compare::{Comparison, Estimate, Row};
use crate::gui::action::{Actions, Errand, File, Run};
use crate::gui::theme::Colours;
use crate::gui::{View, form, icons, widgets, words};

#[derive(Clone)]
struct Trial {
    seeds: u64,
    length: Tick,
}

impl Default for Trial {
    fn default() -> Trial {
        Trial { seeds: 8, length: Tick::hours(12) }
    }
}

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    widgets::with_state(ui, |ui, trial: &mut Trial| drop(ui.horizontal_wrapped(|ui| set_up(ui, view, trial, actions))));
    match view.comparison {
        Some(comparison) => drop(ScrollArea::both().auto_shrink(false).show(ui, |ui| table(ui, comparison))),
        None => widgets::empty_note(
            ui,
            "Runs your design, the level as it was last saved and any others that you add, over the same seeds.",
        ),
    }
}

fn set_up(ui: &mut Ui, view: &View, trial: &mut Trial, actions: &mut Actions) {
    if widgets::accent_button(ui, "Run the comparison").clicked() {
        actions.push(Run::Compare { levels: levels(view), seeds: trial.seeds, length: trial.length });
    }
    trial.seeds =
        ui.name_inputs("Seeds", |ui| form::number(2..=1000, " seeds")(ui, &trial.seeds)).unwrap_or(trial.seeds);
    ui.weak("of");
    trial.length =
        ui.name_inputs("Length of each run", |ui| form::parsed(50.0)(ui, &trial.length)).unwrap_or(trial.length);
    actions.on_click(ui.button("Add a level…"), File::Ask(Errand::CompareWith));
    for (index, (name, _)) in view.rivals.iter().enumerate() {
        ui.label(name);
        actions.on_click(widgets::icon_button(ui, icons::CLOSE, &format!("Leave out {name}")), Run::DropRival(index));
    }
    if view.comparison.is_some() {
        actions.on_click(ui.button("Export CSV…"), File::Ask(Errand::ExportComparison));
    }
}

/// The first is the one that the others are measured against.
fn levels(view: &View) -> Vec<(String, Level)> {
    let document = view.document;
    let saved =
        Some(document.saved_design()).filter(|saved| document.has_unsaved_design() && !saved.objects.is_empty());
    let own = saved.map(|saved| ("Before your edits", saved)).into_iter().chain([("Your design", document.design())]);
    own.map(|(name, level)| (name.to_owned(), level.clone())).chain(view.rivals.iter().cloned()).collect()
}

fn table(ui: &mut Ui, comparison: &Comparison) {
    for failure in &comparison.failures {
        widgets::remark(ui, icons::ERROR, Colours::of(ui).error, failure);
    }
    Grid::new("comparison").striped(true).spacing([18.0, 2.0]).min_row_height(18.0).show(ui, |ui| {
        ui.weak("Mean, 95 % interval");
        for (index, name) in comparison.names.iter().enumerate() {
            ui.label(name);
            if index > 0 {
                ui.weak("Paired difference");
            }
        }
        ui.end_row();
        for row in &comparison.rows {
            ui.label(words::title(row.metric.name())).on_hover_text(row.metric.about());
            cells(ui, row);
            ui.end_row();
        }
    });
}

fn cells(ui: &mut Ui, row: &Row) {
    for (index, mean) in row.means.iter().enumerate() {
        ui.label(spelled(row.metric, mean, ""));
        if let Some(difference) = index.checked_sub(1).and_then(|earlier| row.differences.get(earlier)) {
            ui.horizontal(|ui| {
                whisker(ui, difference);
                if difference.interval() == Some((0.0, 0.0)) {
                    ui.weak("the same");
                    return;
                }
                let text =
                    RichText::new(spelled(row.metric, difference, if difference.mean < 0.0 { "-" } else { "+" }));
                ui.label(if difference.is_significant() { text.color(Colours::of(ui).accent) } else { text.weak() });
            });
        }
    }
}

fn spelled(metric: Metric, estimate: &Estimate, sign: &str) -> String {
    let margin = estimate.interval().map(|_| format!(" ± {}", Reading(metric, estimate.margin))).unwrap_or_default();
    estimate.value().map_or("none".into(), |mean| format!("{sign}{}{margin}", Reading(metric, mean.abs())))
}

/// The interval against zero. One that clears zero is a real difference.
fn whisker(ui: &mut Ui, difference: &Estimate) {
    let (rect, _) = ui.allocate_exact_size(vec2(70.0, 14.0), Sense::hover());
    let colours = Colours::of(ui);
    ui.painter().vline(rect.center().x, rect.y_range(), Stroke::new(1.0, colours.hover));
    let Some((low, high)) = difference.interval() else { return };
    let x = |value: f64| rect.center().x + 32.0 * (value / low.abs().max(high.abs()).max(f64::MIN_POSITIVE)) as f32;
    let colour = if difference.is_significant() { colours.accent } else { colours.weak };
    ui.painter().hline(x(low)..=x(high), rect.center().y, Stroke::new(1.5, colour));
    ui.painter().circle_filled(egui::pos2(x(difference.mean), rect.center().y), 3.0, colour);
}
