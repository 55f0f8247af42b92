//! The command search and the list of keys, both read from the menus.

use egui::{Key, Modifiers, ScrollArea, Ui};

use super::{Answer, OPEN, answer_if, close_button, heading, main_field};
use crate::gui::menus::{self, Entry};
use crate::gui::{View, widgets, words};

const SHOWN: usize = 12;
const COLUMNS: usize = 4;

const MOUSE: [(&str, &str); 7] = [
    ("Pan", "Middle or right drag"),
    ("Pan with keys", "W, A, S, D"),
    ("Pan on a touchpad", "Two fingers"),
    ("Zoom at the pointer", "Wheel or pinch"),
    ("Add to the selection", "Shift+click"),
    ("Move the selection", "Drag, or arrows"),
    ("Cancel, or the Edit menu", "Right click"),
];

#[derive(Default)]
pub(in crate::gui) struct Search {
    text: String,
    marked: usize,
}

impl Search {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &View) -> Answer {
        ui.set_width(460.0);
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = main_field(ui, &mut self.text, "Type a command, a tool or a blueprint");
        let found = self.matches(view);
        self.marked = if field.changed() {
            0
        } else {
            (self.marked + down).saturating_sub(up).min(found.len().saturating_sub(1))
        };
        if found.is_empty() {
            widgets::empty_note(ui, "Nothing has that name.");
        }
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, (menu, entry)) in found.into_iter().enumerate() {
            let row = widgets::list_row(ui, &format!("{menu}: {}", entry.label), index == self.marked, |ui| {
                widgets::column(ui, 84.0, |ui| ui.weak(menu));
                ui.label(&entry.label);
                widgets::trailing(ui, |ui| entry.shortcuts.first().map(|keys| ui.weak(words::keys(ui, keys))));
            });
            let entered = index == self.marked && ui.input(|input| input.key_pressed(Key::Enter));
            answer_if(row.clicked() || entered, entry.action)?;
        }
        OPEN
    }

    /// Entries that hold every word typed. Those that start with it come first, and of them the shortest.
    fn matches(&self, view: &View) -> Vec<(&'static str, Entry)> {
        let wanted = self.text.trim().to_lowercase();
        let holds_all = |(menu, entry): &(&str, Entry)| {
            let text = format!("{menu} {}", entry.label).to_lowercase();
            entry.enabled && wanted.split_whitespace().all(|word| text.contains(word))
        };
        let mut found: Vec<_> = menus::entries(view).filter(holds_all).collect();
        if !wanted.is_empty() {
            found.sort_by_key(|(_, entry)| (!entry.label.to_lowercase().starts_with(&wanted), entry.label.len()));
        }
        found.truncate(SHOWN);
        found
    }
}

pub(super) fn keys(ui: &mut Ui, view: &View) -> Answer {
    heading(ui, 1080.0, "Keys and mouse");
    let mouse = MOUSE.map(|(what, how)| ("Mouse", what.to_owned(), how.to_owned()));
    let keys = menus::all(view).into_iter().flat_map(|menu| {
        let entries = menu.groups.into_iter().flat_map(|group| group.entries);
        entries.map(move |entry| (menu.title, entry))
    });
    let keys = keys.filter_map(|(menu, entry)| Some((menu, entry.label, words::keys(ui, entry.shortcuts.first()?))));
    let rows: Vec<_> = mouse.into_iter().chain(keys).collect();
    ScrollArea::vertical().max_height(ui.content_rect().height() - 170.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(28.0, 1.0);
        ui.spacing_mut().interact_size.y = 17.0;
        ui.columns(COLUMNS, |columns| {
            let mut placed = 0;
            for group in rows.chunk_by(|a, b| a.0 == b.0) {
                let ui = &mut columns[(placed + group.len() / 2) * COLUMNS / rows.len()];
                placed += group.len();
                widgets::section(ui, group[0].0);
                for (_, what, how) in group {
                    egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(what), |ui| ui.weak(how));
                }
            }
        });
    });
    close_button(ui, "Close")
}
