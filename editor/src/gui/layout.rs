//! Where the bars and panels stand around the map.

use egui::{Frame, Margin, Panel, ScrollArea, Ui};
use quayside_sim::network::Severity;

use super::action::{Actions, Show};
use super::canvas::Canvas;
use super::preferences::{Drawer, Layout, Side};
use super::theme::Colours;
use super::{View, icons, menu_bar, palette, panels, status, transport, widgets};

/// Shows them all, and returns the layout as the user has dragged it.
pub(super) fn panels(ui: &mut Ui, view: &View, canvas: &mut Canvas, actions: &mut Actions) -> Layout {
    let mut layout = view.preferences.layout.clone();
    let bar = Frame::new().fill(Colours::of(ui).bar).inner_margin(Margin::symmetric(8, 4));
    let panel = Frame::new().fill(Colours::of(ui).panel).inner_margin(Margin::symmetric(8, 2));
    let room = ui.available_size();
    Panel::top("menus").frame(bar).show(ui, |ui| menu_bar::show(ui, view, actions));
    let status = Panel::bottom("status").frame(bar.inner_margin(Margin::symmetric(8, 1))).exact_size(26.0);
    status.show(ui, |ui| status::show(ui, view, canvas.cell_under_pointer(), actions));
    let tools = Panel::left("palette")
        .frame(panel.inner_margin(Margin::symmetric(5, 2)))
        .resizable(false)
        .exact_size(palette::WIDTH);
    tools.show(ui, |ui| palette::show(ui, view, actions));
    let side =
        Panel::right("side").frame(panel).default_size(layout.side_width).size_range(304.0..=(room.x / 2.5).max(304.0));
    layout.side_width = side.show(ui, |ui| side_panel(ui, view, canvas, actions)).response.rect.width().round();
    if layout.drawer_open && layout.drawer == Drawer::Compare && view.comparison.is_some() {
        let table = Panel::bottom("comparison").frame(panel).resizable(true).default_size(room.y * 0.5);
        table.size_range(110.0..=(room.y * 0.7).max(110.0)).show(ui, |ui| drawer_panel(ui, view, actions));
    } else if layout.drawer_open {
        let usual_height = layout.drawer_height.unwrap_or((room.y * 0.23).round());
        let drawer = Panel::bottom("drawer").frame(panel).resizable(true).default_size(usual_height);
        let shown = drawer.size_range(110.0..=(room.y * 0.6).max(110.0)).show(ui, |ui| drawer_panel(ui, view, actions));
        layout.drawer_height = Some(shown.response.rect.height().round());
    } else {
        Panel::bottom("shut drawer").frame(panel).show(ui, |ui| drawer_tabs(ui, view, actions));
    }
    Panel::bottom("transport")
        .frame(bar.inner_margin(Margin::symmetric(8, 2)))
        .show(ui, |ui| transport::show(ui, view, actions));
    layout
}

fn side_panel(ui: &mut Ui, view: &View, canvas: &mut Canvas, actions: &mut Actions) {
    let (current, colours) = (view.preferences.layout.side, Colours::of(ui));
    let has_errors = view.problems.iter().any(|problem| problem.severity == Severity::Error);
    let problems = (view.problems.len(), if has_errors { colours.error } else { colours.warning });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for side in Side::ALL {
            let badge = (side == Side::Problems && problems.0 > 0).then_some(problems);
            actions.on_click(widgets::tab(ui, side.label(), badge, side == current), Show::Side(side));
        }
    });
    ui.add_space(4.0);
    let scrolled = ScrollArea::vertical().id_salt(current.label()).auto_shrink(false);
    widgets::confined(ui, |ui| match current {
        Side::Properties => drop(scrolled.show(ui, |ui| panels::properties::show(ui, view, canvas, actions))),
        Side::Timetable => drop(scrolled.show(ui, |ui| panels::timetable::show(ui, view, actions))),
        Side::Problems => drop(scrolled.show(ui, |ui| panels::problems::show(ui, view, actions))),
        Side::History => panels::history::show(ui, view, actions),
    });
}

fn drawer_tabs(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let layout = &view.preferences.layout;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for drawer in Drawer::ALL {
            let tab = widgets::tab(ui, drawer.label(), None, layout.drawer_open && drawer == layout.drawer);
            actions.on_click(tab, Show::Drawer(drawer));
        }
        widgets::trailing(ui, |ui| {
            let (icon, name) = if layout.drawer_open {
                (icons::DOWN, "Hide this panel (B)")
            } else {
                (icons::UP, "Show this panel (B)")
            };
            actions.on_click(widgets::icon_button(ui, icon, name), Show::Prefer(|all| all.layout.drawer_open ^= true));
            if layout.drawer_open && layout.drawer == Drawer::Plots {
                panels::plots::choose_metrics(ui, view, actions);
            }
        });
    });
}

fn drawer_panel(ui: &mut Ui, view: &View, actions: &mut Actions) {
    drawer_tabs(ui, view, actions);
    widgets::confined(ui, |ui| match view.preferences.layout.drawer {
        Drawer::Plots => panels::plots::show(ui, view, actions),
        Drawer::Berths => panels::berths::show(ui, view, actions),
        Drawer::Commands => panels::commands::show(ui, view, actions),
        Drawer::Events => panels::events::show(ui, view, actions),
        Drawer::Checks => panels::checks::show(ui, view, actions),
        Drawer::Compare => panels::compare::show(ui, view, actions),
    });
}
