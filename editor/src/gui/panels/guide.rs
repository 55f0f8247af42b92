//! The steps to a first working port, ticked off as the level gets them.

use egui::{RichText, Ui};
use quayside_sim::lanes::Fleet;
use quayside_sim::level::Kind;
use quayside_sim::observe::Metric;
use quayside_sim::templates::Blueprint;

use crate::gui::action::{Action, Actions, Build, File, Next, Run};
use crate::gui::theme::Colours;
use crate::gui::{View, icons, widgets};
use crate::tools::Tool;

struct Step {
    title: &'static str,
    how: &'static str,
    done: bool,
    action: Action,
}

pub(super) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    if !view.guided {
        let is_sample = view.document.path().is_none() && view.document.check().is_none();
        if view.tools.tool() == Tool::Select && is_sample && view.document.history().done() == 0 {
            welcome(ui, actions);
        }
        return;
    }
    widgets::section(ui, "Your first port");
    let steps = steps(view);
    let next = steps.iter().position(|step| !step.done);
    let colours = Colours::of(ui);
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, step) in steps.into_iter().enumerate() {
            let row = widgets::list_row(ui, step.title, next == Some(index), |ui| {
                let (icon, colour) =
                    if step.done { (icons::TICK, colours.good) } else { (icons::CIRCLE, colours.weak) };
                widgets::icon(ui, icon, colour);
                ui.label(step.title);
            });
            actions.on_click(row, step.action);
            if next == Some(index) {
                egui::Frame::new().inner_margin(6).show(ui, |ui| ui.weak(step.how));
            }
        }
        if next.is_none() {
            ui.label(
                RichText::new("Your port delivers. Ctrl+S saves it, and Ctrl+E saves this run as a replay.")
                    .color(colours.good),
            );
        }
    });
}

fn welcome(ui: &mut Ui, actions: &mut Actions) {
    widgets::card(ui, |ui| {
        for (icon, text) in [
            (icons::PLAY, "Space runs the port. Drag the timeline to go back."),
            (icons::SELECT, "Click an object to edit it, or a vehicle to see its job."),
            (icons::ROAD, "Build at any time, also while it runs."),
        ] {
            widgets::remark(ui, icon, Colours::of(ui).accent, text);
        }
        ui.add_space(2.0);
        actions.on_click(ui.button("Build your own port"), File::Leave(Next::EMPTY_MAP));
    });
}

fn steps(view: &View) -> [Step; 4] {
    let (level, world) = (view.level(), view.document.world());
    let has = |wanted: fn(&Kind) -> bool| level.objects.values().any(|object| wanted(&object.kind));
    let step = |title, how, done, action| Step { title, how, done, action };
    let has_stops = has(|kind| matches!(kind, Kind::Dock(_))) && has(|kind| matches!(kind, Kind::Station(_)));
    [
        step(
            "Place a berth",
            "Click here, then on the map. It comes with water, cranes, trucks and a regular ship. R turns it.",
            has(|kind| matches!(kind, Kind::Dock(_))),
            Build::Blueprint(Blueprint::Berth).into(),
        ),
        step(
            "Place a rail terminal",
            "Put it on land, a little way from the berth.",
            has(|kind| matches!(kind, Kind::Station(_))),
            Build::Blueprint(Blueprint::RailTerminal).into(),
        ),
        step(
            "Join them with a road",
            "Drag from the open end of one road to the other's. Corners and junctions make themselves.",
            has_stops && stops_are_joined(view),
            Build::Tool(Tool::Road).into(),
        ),
        step(
            "Run it until it delivers",
            "Space plays, and ] goes faster. If nothing moves, look under Problems.",
            world.metrics().get(Metric::Delivered) > 0.0,
            Run::PlayOrPause.into(),
        ),
    ]
}

/// Whether a road leads from the first loading area to the last. Any fault beyond that is in the problem list.
fn stops_are_joined(view: &View) -> bool {
    let network = view.network();
    let mut areas = network.objects().filter(|(_, placed)| matches!(placed.object.kind, Kind::LoadingArea(_)));
    let (Some((first, _)), Some((last, _))) = (areas.next(), areas.last()) else { return false };
    network.reachable_from(&[first], Fleet::Local).contains(&last)
}
