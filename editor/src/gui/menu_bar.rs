//! The bar at the top of the window, and how a menu's entries look wherever they appear.

use egui::{Atom, Button, MenuBar, RichText, Ui, Vec2};

use super::action::{Actions, Build, Show};
use super::dialogs::Dialog;
use super::menus::{self, Entry, Group};
use super::theme::Colours;
use super::{View, icons, widgets, words};

pub(super) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    MenuBar::new().ui(ui, |ui| {
        widgets::icon(ui, icons::CRANE, Colours::of(ui).accent);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        for menu in menus::all(view) {
            ui.menu_button(menu.title, |ui| groups(ui, menu.groups, actions));
        }
        ui.separator();
        undo_and_redo(ui, view, actions);
        ui.separator();
        ui.add_space(6.0);
        ui.label(view.document.name());
        if view.document.has_unsaved_design() {
            ui.add_space(6.0);
            ui.label(RichText::new("unsaved").small().color(Colours::of(ui).warning));
        }
        widgets::trailing(ui, |ui| {
            let keys = ui.format_shortcut(&egui::KeyboardShortcut::new(egui::Modifiers::COMMAND, egui::Key::K));
            let search = Button::new(RichText::new("Search commands").weak()).shortcut_text(keys);
            let button = ui.add(search.fill(Colours::of(ui).well).min_size(egui::vec2(200.0, 22.0)));
            actions.on_click(button, Show::Dialog(Dialog::search()));
        });
    });
}

fn undo_and_redo(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let history = view.document.history();
    let done = history.done();
    for (icon, verb, step, target) in [
        (icons::UNDO, "Undo", done.checked_sub(1), done.saturating_sub(1)),
        (icons::REDO, "Redo", Some(done), done + 1),
    ] {
        let label = step.and_then(|step| history.labels().nth(step));
        let name = format!("{verb}: {}", label.unwrap_or("nothing"));
        let button = ui.add_enabled_ui(label.is_some(), |ui| widgets::icon_button(ui, icon, &name));
        actions.on_click(button.inner, Build::GoToStep(target));
    }
}

pub(super) fn groups(ui: &mut Ui, groups: Vec<Group>, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut after_submenu = false;
    for (index, group) in groups.into_iter().filter(|group| !group.entries.is_empty()).enumerate() {
        if index > 0 && !(after_submenu && group.submenu.is_some()) {
            ui.separator();
        }
        after_submenu = group.submenu.is_some();
        match group.submenu {
            Some(title) => drop(ui.menu_button((room_for_tick(), title), |ui| entries(ui, group.entries, actions))),
            None => entries(ui, group.entries, actions),
        }
    }
}

fn room_for_tick() -> Atom<'static> {
    Atom::custom(egui::IdSalt::new("tick"), Vec2::splat(14.0))
}

pub(super) fn entries(ui: &mut Ui, entries: Vec<Entry>, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.set_min_width(210.0);
    for entry in entries {
        let keys = entry.shortcuts.first().map(|keys| words::keys(ui, keys)).unwrap_or_default();
        let button = ui.add_enabled(entry.enabled, Button::new((room_for_tick(), &entry.label)).shortcut_text(keys));
        if entry.ticked {
            let square =
                egui::Rect::from_center_size(button.rect.left_center() + egui::vec2(10.0, 0.0), Vec2::splat(13.0));
            icons::paint(ui.painter(), icons::TICK, square, Colours::of(ui).accent);
        }
        actions.on_click(button.accessible_name(entry.label), entry.action);
    }
}
