//! The tools and blueprints, down the left of the window.

use egui::{Color32, Key, Response, ScrollArea, Ui, vec2};
use quayside_sim::level::{Kind, Mode};
use quayside_sim::templates::Blueprint;

use super::action::{Actions, Build};
use super::icons::{self, Icon};
use super::theme::Colours;
use super::{View, widgets};
use crate::tools::Tool;

const TILE_WIDTH: f32 = 72.0;
pub(super) const WIDTH: f32 = 3.0 * TILE_WIDTH + 12.0;

pub(super) const SECTIONS: [(&str, &[Tool]); 5] = [
    ("Edit", &[Tool::Select, Tool::Erase, Tool::Route]),
    ("Road", &[Tool::Road, Tool::LoadingArea, Tool::Depot, Tool::RoadPortal, Tool::TurningPlace, Tool::Lanes]),
    ("Rail", &[Tool::Rail, Tool::Station, Tool::RailPortal]),
    ("Water", &[Tool::Channel, Tool::Dock, Tool::ShipPortal, Tool::Water, Tool::Land]),
    ("Containers", &[Tool::HoldingArea, Tool::CranePath]),
];

pub(super) const NUMBERED: [(Tool, Key); 9] = [
    (Tool::Select, Key::Num1),
    (Tool::Erase, Key::Num2),
    (Tool::Road, Key::Num3),
    (Tool::LoadingArea, Key::Num4),
    (Tool::Depot, Key::Num5),
    (Tool::Rail, Key::Num6),
    (Tool::Channel, Key::Num7),
    (Tool::HoldingArea, Key::Num8),
    (Tool::CranePath, Key::Num9),
];

pub(super) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        for (index, (title, tools)) in SECTIONS.into_iter().enumerate() {
            heading(ui, title);
            let colours = Colours::of(ui);
            let colour = [colours.text, colours.warning, colours.violet, colours.accent, colours.error][index];
            ui.horizontal_wrapped(|ui| {
                for &tool in tools {
                    actions.on_click(tool_tile(ui, view, tool, colour), Build::Tool(tool));
                }
            });
            if index == 0 {
                heading(ui, "Blueprints");
                ui.horizontal_wrapped(|ui| blueprints(ui, view, actions));
            }
        }
    });
}

fn heading(ui: &mut Ui, title: &str) {
    egui::Frame::new().inner_margin(egui::Margin::symmetric(4, 1)).show(ui, |ui| widgets::section(ui, title));
}

fn tool_tile(ui: &mut Ui, view: &View, tool: Tool, colour: Color32) -> Response {
    let key = NUMBERED.iter().find(|(numbered, _)| *numbered == tool).map_or("", |(_, key)| key.name());
    let tile = widgets::tile(ui, TILE_WIDTH, (tool_icon(tool), colour), tool.label(), key, view.tools.tool() == tool);
    tile.on_hover_text(tool.about())
}

fn blueprints(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let colour = Colours::of(ui).good;
    let is_held = |name: &str| view.tools.tool() == Tool::Paste && view.held == name;
    for blueprint in Blueprint::ALL {
        let name = blueprint.label();
        let tile = widgets::tile(ui, TILE_WIDTH, (blueprint_icon(blueprint), colour), name, "", is_held(name));
        actions.on_click(tile.on_hover_text(blueprint.about()), Build::Blueprint(blueprint));
    }
    for name in view.shelf.names() {
        let tile = widgets::tile(ui, TILE_WIDTH, (icons::BLUEPRINT, colour), name, "", is_held(name));
        tile.context_menu(|ui| {
            actions.on_click(ui.button("Delete this blueprint"), Build::ForgetBlueprint(name.clone()))
        });
        let tile = tile.on_hover_text(format!("Your blueprint \"{name}\". Right-click to delete it."));
        actions.on_click(tile, Build::OwnBlueprint(name.clone()));
    }
}

/// The ready-made blueprint of this name, if it is one.
pub(super) fn held_blueprint(name: &str) -> Option<Blueprint> {
    Blueprint::ALL.into_iter().find(|blueprint| blueprint.label() == name)
}

pub(super) fn blueprint_icon(blueprint: Blueprint) -> Icon {
    match blueprint {
        Blueprint::Berth => icons::SHIP,
        Blueprint::RailTerminal => icons::TRAIN,
        Blueprint::YardBlock => icons::STACKS,
        Blueprint::Gate => icons::TRUCK,
        Blueprint::Roundabout => icons::ROUNDABOUT,
        Blueprint::Cfi => icons::JUNCTION,
    }
}

pub(super) fn tool_icon(tool: Tool) -> Icon {
    match tool {
        Tool::Select => icons::SELECT,
        Tool::Erase => icons::ERASE,
        Tool::Route => icons::ROUTE,
        Tool::Road => icons::ROAD,
        Tool::Rail => icons::RAIL,
        Tool::Channel => icons::CHANNEL,
        Tool::Water => icons::WATER,
        Tool::Land => icons::LAND,
        Tool::Dock => icons::DOCK,
        Tool::Station => icons::STATION,
        Tool::LoadingArea => icons::LOADING_AREA,
        Tool::HoldingArea => icons::STACKS,
        Tool::CranePath => icons::CRANE,
        Tool::Depot => icons::DEPOT,
        Tool::RoadPortal | Tool::RailPortal | Tool::ShipPortal => icons::PORTAL,
        Tool::TurningPlace => icons::RESTART,
        Tool::Lanes => icons::JUNCTION,
        Tool::Paste => icons::BLUEPRINT,
    }
}

pub(super) fn kind_icon(kind: &Kind) -> Icon {
    match kind {
        Kind::Water(_) => icons::WATER,
        Kind::Road(_) => icons::ROAD,
        Kind::Junction(_) | Kind::LevelCrossing(_) => icons::JUNCTION,
        Kind::Depot(_) => icons::DEPOT,
        Kind::LoadingArea(_) => icons::LOADING_AREA,
        Kind::Rail(_) | Kind::Switch(_) => icons::RAIL,
        Kind::Station(_) => icons::STATION,
        Kind::Channel(_) | Kind::Fork(_) => icons::CHANNEL,
        Kind::Dock(_) => icons::DOCK,
        Kind::CranePath(_) => icons::CRANE,
        Kind::HoldingArea(_) => icons::STACKS,
        Kind::Portal(_) => icons::PORTAL,
    }
}

pub(super) fn mode_icon(mode: Mode) -> Icon {
    match mode {
        Mode::Road => icons::TRUCK,
        Mode::Rail => icons::TRAIN,
        Mode::Water => icons::SHIP,
    }
}
