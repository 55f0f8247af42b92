//! Lists of containers by destination: a holding area's stock, or a visitor's exact cargo.

use egui::{ScrollArea, Ui};
use quayside_sim::level::{Level, Lot, Name};
use quayside_sim::limits;

use crate::gui::{form, icons, widgets};
use crate::scene::Destinations;

pub(super) fn edit(ui: &mut Ui, title: &str, lots: &[Lot], level: &Level) -> Option<Vec<Lot>> {
    widgets::section(ui, title);
    let destinations = Destinations::of(level);
    let mut edited = lots.to_vec();
    let list = ScrollArea::vertical().id_salt(title).max_height(170.0).min_scrolled_height(0.0);
    list.show_rows(ui, 22.0, lots.len(), |ui, shown| {
        for index in shown {
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    ui.name_inputs(format!("Lot {}", index + 1), |ui| row(ui, &mut edited, index, &destinations))
                })
            });
        }
    });
    let first = destinations.iter().next();
    let add = ui.add_enabled(first.is_some(), egui::Button::new("Add containers"));
    if add.on_disabled_hover_text("Containers need a destination: add a visitor to the timetable first.").clicked() {
        edited.extend(first.map(|destination| Lot::new(destination.clone(), 1, 0)));
    }
    (edited != lots).then_some(edited)
}

fn row(ui: &mut Ui, lots: &mut Vec<Lot>, index: usize, destinations: &Destinations) {
    let Some(lot) = lots.get_mut(index) else { return };
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 5.0;
    ui.spacing_mut().combo_width = 90.0;
    let pick = form::pick(destinations.iter().cloned(), Name::to_string);
    if let Some(to) = widgets::column(ui, 96.0, |ui| pick(ui, &lot.to)) {
        (lot.to, lot.on) = (to, None);
    }
    for (count, size) in [(&mut lot.long, " long"), (&mut lot.short, " short")] {
        *count = form::number(0..=limits::STOCK as u32, size)(ui, count).unwrap_or(*count);
    }
    if widgets::trailing(ui, |ui| widgets::icon_button(ui, icons::BIN, "Remove these containers")).clicked() {
        lots.remove(index);
    }
}
