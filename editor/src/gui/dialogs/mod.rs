//! The dialogs, of which at most one is open. Escape closes any of them, and Enter takes the accented button.

mod gallery;
mod import;
mod path;
mod questions;
mod search;

use std::ops::ControlFlow;
use std::path::Path;

use egui::{Frame, Id, Key, Modal, Response, TextEdit, Ui};
use quayside_sim::replay::Stamped;
use quayside_sim::units::Tick;

use super::action::{Action, Actions, Errand, Next, Show};
use super::canvas::Canvas;
use super::theme::Colours;
use super::{View, widgets};
use crate::exchange::conflowgen::Imported;
pub(super) use path::suggested_path;

pub(super) enum Dialog {
    Search(search::Search),
    Keys,
    Gallery(gallery::Gallery),
    Path(path::PathDialog),
    Import(import::Import),
    Imported(Box<Imported>),
    Unsaved(Next),
    ChangedOnDisk,
    Recovery,
    Failure(String),
    Time(String),
    Blueprint(String),
    Picture { whole_map: bool, pixels_per_cell: f64 },
    Command { index: usize, time: String, text: String },
}

/// A dialog stays open, or ends with an action or with none.
type Answer = ControlFlow<Option<Action>>;
const OPEN: Answer = ControlFlow::Continue(());

fn answer_if(chosen: bool, action: impl Into<Action>) -> Answer {
    if chosen { ControlFlow::Break(Some(action.into())) } else { OPEN }
}

impl Dialog {
    pub fn search() -> Dialog {
        Dialog::Search(search::Search::default())
    }

    pub fn gallery() -> Dialog {
        Dialog::Gallery(gallery::Gallery::default())
    }

    pub fn path(errand: Errand, view: &View) -> Dialog {
        Dialog::Path(path::PathDialog::new(errand, view))
    }

    pub fn import(folder: &Path) -> Dialog {
        Dialog::Import(import::Import::of(folder))
    }

    pub fn time(tick: Tick) -> Dialog {
        Dialog::Time(tick.to_string())
    }

    pub fn blueprint() -> Dialog {
        Dialog::Blueprint(String::new())
    }

    pub fn picture() -> Dialog {
        Dialog::Picture { whole_map: true, pixels_per_cell: 8.0 }
    }

    pub fn command(index: usize, stamped: &Stamped) -> Dialog {
        let text = serde_json::to_string_pretty(&stamped.command).unwrap_or_default();
        Dialog::Command { index, time: stamped.tick.to_string(), text }
    }

    pub fn show(&mut self, ui: &Ui, view: &View, canvas: &Canvas, actions: &mut Actions) {
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        let area = match self {
            Dialog::Search(_) => Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]),
            _ => Modal::default_area(id),
        };
        let modal = Modal::new(id).area(area).frame(Frame::window(ui.style()));
        let modal = modal.show(ui, |ui| self.contents(ui, view, canvas));
        let dismissed = modal.should_close();
        match modal.inner {
            // A file action closes the dialog itself, and may be one step of leaving the document.
            ControlFlow::Break(Some(action @ Action::File(_))) => actions.push(action),
            ControlFlow::Break(action) => actions.0.extend([Show::CloseDialog.into()].into_iter().chain(action)),
            ControlFlow::Continue(()) if dismissed => actions.push(Show::CloseDialog),
            ControlFlow::Continue(()) => {}
        }
    }

    fn contents(&mut self, ui: &mut Ui, view: &View, canvas: &Canvas) -> Answer {
        match self {
            Dialog::Search(search) => search.show(ui, view),
            Dialog::Keys => search::keys(ui, view),
            Dialog::Gallery(gallery) => gallery.show(ui),
            Dialog::Path(path) => path.show(ui),
            Dialog::Import(import) => import.show(ui),
            Dialog::Imported(imported) => import::report(ui, imported),
            Dialog::Unsaved(next) => questions::unsaved(ui, view, next),
            Dialog::ChangedOnDisk => questions::changed_on_disk(ui, view),
            Dialog::Recovery => questions::recovery(ui, view),
            Dialog::Failure(message) => questions::failure(ui, message),
            Dialog::Time(text) => questions::time(ui, text),
            Dialog::Blueprint(name) => questions::blueprint(ui, view, name),
            Dialog::Picture { whole_map, pixels_per_cell } => {
                questions::picture(ui, view, canvas, whole_map, pixels_per_cell)
            }
            Dialog::Command { index, time, text } => questions::command(ui, *index, time, text),
        }
    }
}

fn heading(ui: &mut Ui, width: f32, title: &str) {
    ui.set_width(width.min(ui.content_rect().width() - 60.0));
    ui.heading(title);
    ui.add_space(6.0);
}

/// The row of buttons at the foot: the accented one, which needs an `action`, then any `others`, then Cancel.
fn buttons(
    ui: &mut Ui,
    text: &str,
    action: Option<impl Into<Action>>,
    others: impl FnOnce(&mut Ui) -> Answer,
) -> Answer {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        let accented = ui.add_enabled_ui(action.is_some(), |ui| widgets::accent_button(ui, text)).inner;
        others(ui)?;
        if ui.button("Cancel").clicked() {
            return ControlFlow::Break(None);
        }
        action.map_or(OPEN, |action| answer_if(accented.clicked() || entered(ui), action))
    };
    ui.horizontal(|ui| widgets::trailing(ui, row)).inner
}

fn close_button(ui: &mut Ui, text: &str) -> Answer {
    ui.add_space(10.0);
    let clicked = ui.horizontal(|ui| widgets::trailing(ui, |ui| ui.button(text).clicked())).inner;
    if clicked { ControlFlow::Break(None) } else { OPEN }
}

/// Shows why a field can't be used, and gives its value if it can.
fn checked<V>(ui: &mut Ui, read: Result<V, impl ToString>) -> Option<V> {
    read.map_err(|error| ui.colored_label(Colours::of(ui).error, error.to_string())).ok()
}

/// Enter, unless it is meant for a field of several lines or a button that has the focus.
fn entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter)) && !ui.egui_wants_keyboard_input()
}

/// A dialog's main field, which has the keyboard whenever nothing else does. Typing replaces what it starts with.
fn main_field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let id = ui.scope_id().with("main field");
    if !ui.egui_wants_keyboard_input() && !ui.input(|input| input.pointer.any_down() || input.key_pressed(Key::Escape))
    {
        ui.memory_mut(|memory| memory.request_focus(id));
        select_from(ui, id, text, 0);
    }
    ui.add(TextEdit::singleline(text).id(id).hint_text(hint.to_owned()).desired_width(f32::INFINITY).margin(6))
}

/// Selects a field's text from a character to its end.
fn select_from(ui: &Ui, field: Id, text: &str, start: usize) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = TextEdit::load_state(ui, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(text.chars().count()))));
    state.store(ui, field);
}
