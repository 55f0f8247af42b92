//! The editor's window. Panels read a [`View`] and return actions, and `apply` alone changes the editor.

mod action;
mod apply;
mod canvas;
mod dialogs;
mod form;
mod icons;
mod keys;
mod layout;
pub mod map;
mod marks;
mod menu_bar;
mod menus;
mod pacing;
mod palette;
mod panels;
mod preferences;
mod selected;
mod signs;
mod status;
mod theme;
mod transport;
mod upkeep;
mod widgets;
mod words;

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::{Context, Ui};
use quayside_sim::geom::{Point, Rect};
use quayside_sim::level::{Kind, Level};
use quayside_sim::network::{Network, Problem};
use quayside_sim::observe::Entity;
use quayside_sim::templates::Options;

use crate::compare::Comparison;
use crate::document::{Document, Job, Orphan, Recovery, Shelf};
use crate::tools::Tools;
use action::{Actions, Next};
use apply::Outcome;
use canvas::Canvas;
use dialogs::Dialog;
use pacing::Pacing;
use preferences::Preferences;
use selected::Selected;
use signs::Notice;
use upkeep::Upkeep;

/// Opens the window on a level or a replay, or without one on the sample harbour.
pub fn open(file: Option<PathBuf>) -> Result<()> {
    let editor = Editor { on_desktop: true, ..Editor::new(preferences::usual_home(), file.as_deref())? };
    let layout = &editor.preferences.layout;
    let viewport = egui::ViewportBuilder::default()
        .with_title("Quayside")
        .with_app_id("quayside")
        .with_icon(icons::of_window())
        .with_inner_size(layout.window)
        .with_maximized(layout.maximised)
        .with_min_inner_size([960.0, 560.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext| Ok(Box::new(editor.in_context(&creation.egui_ctx)) as _);
    eframe::run_native("Quayside", options, Box::new(create)).map_err(|error| NoWindow(error.to_string()).into())
}

/// Why the system gave no window, as where there is no display.
#[derive(Debug, thiserror::Error)]
#[error("no window can be opened: {0}")]
pub struct NoWindow(String);

/// All that the window holds.
pub struct Editor {
    document: Document,
    tools: Tools,
    /// The name of the blueprint that was last picked up.
    held: String,
    /// Whether the document was empty when it was opened, so that its author is shown the steps to a first port.
    guided: bool,
    canvas: Canvas,
    inspected: Option<Inspected>,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    jobs: Vec<Job<Outcome>>,
    /// Where the user is going once the save that they asked for has succeeded.
    after_save: Option<Next>,
    /// Levels from files that are to be compared with the design.
    rivals: Vec<(String, Level)>,
    comparison: Option<Comparison>,
    home: PathBuf,
    preferences: Preferences,
    shelf: Shelf,
    recovery: Recovery,
    orphans: Vec<Orphan>,
    upkeep: Upkeep,
    pacing: Pacing,
    /// Whether a field or menu had the keyboard when the last frame ended. Escape then only leaves it.
    typing: bool,
    quitting: bool,
    /// Only a real window asks the system for its file dialogs.
    on_desktop: bool,
}

/// The vehicle, crane or container that the user picked.
#[derive(Clone, Copy)]
struct Inspected {
    entity: Entity,
    followed: bool,
}

/// What panels may read.
struct View<'a> {
    document: &'a Document,
    tools: &'a Tools,
    /// What the current tool builds.
    tool_options: Option<Kind>,
    selected: &'a Selected,
    held: &'a str,
    guided: bool,
    inspected: Option<Inspected>,
    notice: Option<&'a Notice>,
    jobs: &'a [Job<Outcome>],
    rivals: &'a [(String, Level)],
    comparison: Option<&'a Comparison>,
    preferences: &'a Preferences,
    shelf: &'a Shelf,
    orphans: &'a [Orphan],
    problems: &'a [Problem],
    /// What is built, if anything is.
    extent: Option<Rect>,
    changed_on_disk: bool,
}

impl View<'_> {
    /// The level at the time cursor.
    fn level(&self) -> &Level {
        self.document.world().level()
    }

    fn network(&self) -> &Network {
        self.document.world().network()
    }
}

impl Editor {
    /// `home` is the folder for preferences, the user's blueprints and recovery files.
    pub fn new(home: PathBuf, file: Option<&Path>) -> Result<Editor> {
        let preferences = Preferences::load(&home);
        let recovery = Recovery::new(home.join("recovery"));
        let mut editor = Editor {
            document: Document::new("", Level::default()),
            tools: Tools::default(),
            held: String::new(),
            guided: false,
            canvas: Canvas::default(),
            inspected: None,
            dialog: None,
            notice: None,
            jobs: Vec::new(),
            after_save: None,
            rivals: Vec::new(),
            comparison: None,
            upkeep: Upkeep::new(&preferences),
            preferences,
            shelf: Shelf::new(home.join("blueprints")),
            orphans: recovery.orphans(),
            recovery,
            home,
            pacing: Pacing::default(),
            typing: false,
            quitting: false,
            on_desktop: false,
        };
        editor.adopt(match file {
            Some(path) => apply::Opened::file(path)?,
            None => apply::Opened::template("harbour", Options::default())?,
        });
        editor.dialog = (!editor.orphans.is_empty()).then_some(Dialog::Recovery);
        Ok(editor)
    }

    /// Readies `context` to show this editor.
    pub fn in_context(self, context: &Context) -> Editor {
        theme::install(context);
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
            // A field gives up its value before the same press changes the selection.
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        self
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn tools(&self) -> &Tools {
        &self.tools
    }

    pub fn inspected(&self) -> Option<Entity> {
        self.inspected.map(|inspected| inspected.entity)
    }

    /// Where a point of the map is in the window.
    pub fn on_screen(&self, point: Point) -> egui::Pos2 {
        self.canvas.camera.to_screen(point, self.canvas.screen)
    }

    /// Whether a seek or some work in the background has yet to end.
    pub fn is_working(&self) -> bool {
        !self.jobs.is_empty()
            || self.document.is_working()
            || self.upkeep.is_working()
            || self.canvas.painter.is_working()
    }

    /// The first part of a frame, which also runs while the window is hidden.
    pub fn work(&mut self, context: &Context) {
        self.hear_from_system(context);
        self.collect_jobs(context);
        self.document.advance(context.input(|input| input.stable_dt.min(0.25)).into());
        self.refresh(context);
    }

    /// The rest of a frame.
    pub fn present(&mut self, ui: &mut Ui) {
        let dialog = self.dialog.as_ref().map(std::mem::discriminant);
        let actions = self.ask_the_user(ui);
        self.apply_all(ui, actions);
        let actions = self.paint_map(ui);
        self.apply_all(ui, actions);
        if self.dialog.as_ref().map(std::mem::discriminant) != dialog {
            self.pacing.wait_for_dialog();
        }
        self.typing = ui.egui_wants_keyboard_input() || ui.any_popup_open();
        self.keep_safe(ui);
    }

    /// What panels read, and the two parts that keep state of their own.
    fn parts(&mut self) -> (View<'_>, &mut Canvas, &mut Option<Dialog>) {
        let view = View {
            tool_options: self.tools.kind_mut().cloned(),
            document: &self.document,
            tools: &self.tools,
            selected: &self.upkeep.selected,
            held: &self.held,
            guided: self.guided,
            inspected: self.inspected,
            notice: self.notice.as_ref(),
            jobs: &self.jobs,
            rivals: &self.rivals,
            comparison: self.comparison.as_ref(),
            preferences: &self.preferences,
            shelf: &self.shelf,
            orphans: &self.orphans,
            problems: &self.upkeep.problems,
            extent: self.upkeep.extent,
            changed_on_disk: self.upkeep.changed_on_disk,
        };
        (view, &mut self.canvas, &mut self.dialog)
    }

    fn ask_the_user(&mut self, ui: &mut Ui) -> Actions {
        let typing = self.typing || ui.egui_wants_keyboard_input();
        let (view, canvas, dialog) = self.parts();
        let by_keys = if dialog.is_none() { keys::read(ui, &view, typing) } else { Actions::default() };
        let mut actions = Actions::default();
        let sizes = layout::panels(ui, &view, canvas, &mut actions);
        canvas.interact(ui, &view, !typing && dialog.is_none(), &mut actions);
        if let Some(dialog) = dialog {
            dialog.show(ui, &view, canvas, &mut actions);
        }
        self.preferences.layout = sizes;
        // A field gives up its value before a shortcut saves it. Otherwise keys come first, as a click ends its frame.
        let (first, last) = if typing { (actions, by_keys) } else { (by_keys, actions) };
        Actions(first.0.into_iter().chain(last.0).collect())
    }

    /// After the actions, so that the ghost is never a frame behind the pointer.
    fn paint_map(&mut self, ui: &mut Ui) -> Actions {
        let (view, canvas, _) = self.parts();
        let mut actions = Actions::default();
        canvas.paint(ui, &view);
        signs::show(ui, canvas.screen, &view, &mut actions);
        actions
    }
}

impl eframe::App for Editor {
    fn raw_input_hook(&mut self, _: &Context, input: &mut egui::RawInput) {
        self.pacing.pace(&mut input.events);
    }

    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.work(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.present(ui);
    }
}
