//! The window's own file dialog: a path to type, over a list of what is in its folder.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{Response, ScrollArea, Ui};

use super::{Answer, OPEN, answer_if, buttons, heading, main_field, select_from};
use crate::gui::action::{Errand, File};
use crate::gui::theme::Colours;
use crate::gui::{View, icons, widgets};

/// A file to write, or a folder to look in.
pub(in crate::gui) fn suggested_path(errand: Errand, view: &View) -> PathBuf {
    let near = view.document.path().or(view.preferences.recent.first().map(PathBuf::as_path));
    let folder =
        near.and_then(Path::parent).map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned);
    folder.join(if errand.writes() {
        format!("{}.{}", view.document.name(), errand.endings()[0])
    } else {
        String::new()
    })
}

pub(in crate::gui) struct PathDialog {
    errand: Errand,
    text: String,
    /// What a relative path starts from.
    base: PathBuf,
    /// The folder that is listed, and its entries. A folder's name ends in a separator.
    listed: Option<(PathBuf, Vec<String>)>,
    /// The path that the user was asked about replacing.
    warned: Option<PathBuf>,
}

impl PathDialog {
    pub(super) fn new(errand: Errand, view: &View) -> PathDialog {
        let suggestion = suggested_path(errand, view);
        let base = suggestion.parent().filter(|_| errand.writes()).unwrap_or(&suggestion).to_owned();
        PathDialog { errand, text: suggestion.to_string_lossy().into(), base, listed: None, warned: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Answer {
        heading(ui, 560.0, self.errand.title());
        let field = main_field(ui, &mut self.text, "Path");
        let row = self.listing(ui);
        if row.is_some() {
            field.request_focus();
            select_from(ui, field.id, &self.text, self.text.chars().count());
        }
        let path = self.path();
        if let Some(path) = path.clone().filter(|_| !self.errand.writes()) {
            answer_if(row.is_some_and(|row| row.double_clicked()), File::Use(self.errand, path))?;
        }
        let replaces = self.errand.writes() && path.as_ref().is_some_and(|path| path.exists());
        let confirming = replaces && self.warned == path;
        if confirming {
            widgets::remark(ui, icons::WARNING, Colours::of(ui).warning, "That file exists. Replace it?");
        }
        let verb = if confirming {
            "Replace"
        } else if self.errand.writes() {
            "Save"
        } else {
            "Open"
        };
        match buttons(ui, verb, path.clone().map(|path| File::Use(self.errand, path)), |_| OPEN) {
            Answer::Break(Some(_)) if replaces && !confirming => self.warned = path,
            answer => return answer,
        }
        OPEN
    }

    fn typed(&self) -> PathBuf {
        let text = self.text.trim();
        let home = text.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        home.unwrap_or_else(|| self.base.join(text))
    }

    /// The file that is meant. A new one without an extension gets the usual one.
    fn path(&self) -> Option<PathBuf> {
        let typed = Some(self.typed()).filter(|typed| !typed.is_dir() && !self.text.ends_with(MAIN_SEPARATOR))?;
        let is_bare = self.errand.writes() && typed.extension().is_none() && !typed.exists();
        Some(if is_bare { typed.with_extension(self.errand.endings()[0]) } else { typed })
    }

    /// Returns the row whose click changed the path.
    fn listing(&mut self, ui: &mut Ui) -> Option<Response> {
        let typed = self.typed();
        let folder = if typed.is_dir() { &typed } else { typed.parent().unwrap_or(&typed) };
        self.listed.take_if(|(listed, _)| listed != folder);
        let (_, names) = self.listed.get_or_insert_with(|| (folder.to_owned(), list(folder, self.errand)));
        let mut clicked = None;
        widgets::card(ui, |ui| {
            ui.set_height(220.0);
            widgets::long_list(ui, ScrollArea::vertical().auto_shrink(false), names.len(), |ui, index| {
                let name = &names[index];
                let row = widgets::list_row(ui, name, folder.join(name) == typed, |ui| {
                    let icon = if name.ends_with(MAIN_SEPARATOR) { icons::FOLDER } else { icons::BLUEPRINT };
                    widgets::icon(ui, icon, Colours::of(ui).weak);
                    ui.label(name);
                });
                if row.clicked() {
                    clicked = Some((name, row));
                }
            });
        });
        let (name, row) = clicked?;
        let mut path =
            if name.starts_with("..") { folder.parent().unwrap_or(folder).join("") } else { folder.join(name) };
        if path.is_dir() && self.errand.writes() && !typed.is_dir() {
            path.extend(typed.file_name());
        }
        self.text = path.to_string_lossy().into();
        Some(row)
    }
}

/// Folders, and then the files that suit the errand.
fn list(folder: &Path, errand: Errand) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        let path = entry.path();
        if path.is_dir() { Some(format!("{name}{MAIN_SEPARATOR}")) } else { errand.accepts(&path).then_some(name) }
    });
    let mut names: Vec<_> = named.chain([format!("..{MAIN_SEPARATOR}")]).collect();
    names.sort_by_cached_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
    names
}
