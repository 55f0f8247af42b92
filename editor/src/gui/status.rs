//! The line at the foot of the window: what the mouse and keys do now, long work under way, and where the pointer is.

use egui::{Label, ProgressBar, Ui};
use quayside_sim::geom::Cell;
use quayside_sim::units::Tick;

use super::action::{Action, Actions, Run, Show};
use super::theme::Colours;
use super::{View, icons, palette, widgets, words};
use crate::tools::Tool;

pub(super) fn show(ui: &mut Ui, view: &View, cell: Option<Cell>, actions: &mut Actions) {
    widgets::trailing(ui, |ui| {
        ui.monospace(format!("{:>11}", cell.map(|cell| cell.to_string()).unwrap_or_default()));
        work(ui, view, actions);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let colours = Colours::of(ui);
            widgets::icon(ui, palette::tool_icon(view.tools.tool()), colours.accent);
            if view.document.is_rewound() && !matches!(view.tools.tool(), Tool::Select | Tool::Route) {
                ui.colored_label(colours.warning, "Rewound: building here starts a new branch.");
            }
            ui.add(Label::new(view.tools.hint()).truncate());
        });
    });
}

fn work(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let mut bar = |title: &str, share: f32, cancel: Action| {
        actions.on_click(widgets::icon_button(ui, icons::CLOSE, &format!("Cancel: {title}")), cancel);
        ui.add(ProgressBar::new(share).desired_width(120.0).desired_height(8.0).fill(Colours::of(ui).accent));
        ui.label(title);
    };
    for (index, job) in view.jobs.iter().enumerate() {
        bar(&job.title, job.share_done(), Show::CancelJob(index).into());
    }
    let now = view.document.timeline().tick();
    if let Some(target) = view.document.playback.seeking().filter(|target| target.since(now) > Tick::minutes(10)) {
        let share = now.as_seconds() / target.as_seconds();
        bar(&format!("Going to {}", words::clock(target)), share as f32, Run::CancelSeek.into());
    }
}
