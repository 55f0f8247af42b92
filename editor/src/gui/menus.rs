//! The one table of what the user can do by name. The menu bar, the shortcuts and the command search all read it.

use egui::{Key, KeyboardShortcut, Modifiers};
use quayside_sim::geom::Turn;
use quayside_sim::templates::Blueprint;
use quayside_sim::units::Tick;

use super::View;
use super::action::{Action, Build, Errand, File, Next, Run, Show};
use super::dialogs::Dialog;
use super::palette::{self, NUMBERED};
use super::preferences::{Drawer, Look, Preferences, Side};
use crate::tools::{Axis, Input, Tool};

const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

pub(super) struct Menu {
    pub title: &'static str,
    pub groups: Vec<Group>,
}

/// Entries that stand together: between two lines, or in a submenu.
pub(super) struct Group {
    pub submenu: Option<&'static str>,
    pub entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub label: String,
    pub action: Action,
    /// Menus show the first.
    pub shortcuts: Vec<KeyboardShortcut>,
    pub enabled: bool,
    pub ticked: bool,
}

fn entry(label: impl Into<String>, action: impl Into<Action>) -> Entry {
    Entry { label: label.into(), action: action.into(), shortcuts: Vec::new(), enabled: true, ticked: false }
}

fn setting(label: &str, ticked: bool, change: fn(&mut Preferences)) -> Entry {
    entry(label, Show::Prefer(change)).ticked(ticked)
}

fn group(entries: impl IntoIterator<Item = Entry>) -> Group {
    Group { submenu: None, entries: entries.into_iter().collect() }
}

fn submenu(title: &'static str, entries: impl IntoIterator<Item = Entry>) -> Group {
    Group { submenu: Some(title), ..group(entries) }
}

impl Entry {
    fn key(self, key: Key) -> Entry {
        self.keys(Modifiers::NONE, key)
    }

    fn keys(mut self, modifiers: Modifiers, key: Key) -> Entry {
        self.shortcuts.push(KeyboardShortcut::new(modifiers, key));
        self
    }

    fn when(self, enabled: bool) -> Entry {
        Entry { enabled, ..self }
    }

    fn ticked(self, ticked: bool) -> Entry {
        Entry { ticked, ..self }
    }
}

pub(super) fn all(view: &View) -> [Menu; 6] {
    [
        Menu { title: "File", groups: file(view) },
        Menu { title: "Edit", groups: edit(view) },
        Menu { title: "Build", groups: build(view) },
        Menu { title: "Run", groups: run(view) },
        Menu { title: "View", groups: show(view) },
        Menu { title: "Help", groups: help() },
    ]
}

/// Every entry, with the title of the menu or submenu that it is in.
pub(super) fn entries(view: &View) -> impl Iterator<Item = (&'static str, Entry)> + use<> {
    let groups = all(view).into_iter().flat_map(|menu| menu.groups.into_iter().map(move |group| (menu.title, group)));
    groups
        .flat_map(|(title, group)| group.entries.into_iter().map(move |entry| (group.submenu.unwrap_or(title), entry)))
}

fn file(view: &View) -> Vec<Group> {
    let recent = view.preferences.recent.iter();
    vec![
        group([
            entry("New empty map", File::Leave(Next::EMPTY_MAP)).keys(CTRL, Key::N),
            entry("New from a template…", Show::Dialog(Dialog::gallery())).keys(CTRL_SHIFT, Key::N),
            entry("Open…", File::Ask(Errand::Open)).keys(CTRL, Key::O),
            entry("Open a typed path…", Show::Dialog(Dialog::path(Errand::Open, view))).keys(CTRL, Key::L),
        ]),
        submenu("Open recent", recent.map(|path| entry(path.to_string_lossy(), File::Leave(Next::Open(path.clone()))))),
        group([
            entry("Save", File::Save).keys(CTRL, Key::S),
            entry("Save as…", File::Ask(Errand::SaveLevel)).keys(CTRL_SHIFT, Key::S),
            entry("Save the run as a replay…", File::Ask(Errand::SaveReplay)).keys(CTRL, Key::E),
        ]),
        group([
            entry("Import a ConFlowGen export…", File::Ask(Errand::Import)),
            entry("Export a picture…", Show::Dialog(Dialog::picture())),
        ]),
        group([entry("Quit", File::Leave(Next::Quit)).keys(CTRL, Key::Q)]),
    ]
}

pub(super) fn edit(view: &View) -> Vec<Group> {
    let history = view.document.history();
    let done = history.done();
    let selected = !view.tools.selection().is_empty();
    let input = |label, input| entry(label, Build::Input(input));
    vec![
        group([
            // Undo in the middle of a drag cancels the drag.
            entry("Undo", Build::GoToStep(done.saturating_sub(1)))
                .keys(CTRL, Key::Z)
                .when(done > 0 || view.tools.is_busy()),
            entry("Redo", Build::GoToStep(done + 1))
                .keys(CTRL_SHIFT, Key::Z)
                .keys(CTRL, Key::Y)
                .when(done < history.labels().len()),
        ]),
        group([
            entry("Cut", Build::Cut).keys(CTRL, Key::X).when(selected),
            entry("Copy", Build::Copy).keys(CTRL, Key::C).when(selected),
            entry("Paste", Build::AskForClipboard).keys(CTRL, Key::V),
            input("Duplicate", Input::Duplicate).keys(CTRL, Key::D).when(selected),
            input("Delete", Input::Delete).key(Key::Delete).key(Key::Backspace).when(selected || view.tools.is_busy()),
        ]),
        group([
            input("Rotate right", Input::Rotate(Turn::Right)).key(Key::R),
            input("Rotate left", Input::Rotate(Turn::Left)).keys(SHIFT, Key::R),
            input("Flip left to right", Input::Flip(Axis::X)).key(Key::X),
            input("Flip top to bottom", Input::Flip(Axis::Y)).key(Key::Y),
        ]),
        group([
            input("Select all", Input::SelectAll).keys(CTRL, Key::A),
            input("Pick what is under the pointer", Input::Pick).key(Key::Q),
            input("Cancel", Input::Cancel).key(Key::Escape),
        ]),
        group([entry("Keep as a blueprint…", Show::Dialog(Dialog::blueprint())).keys(CTRL, Key::B).when(selected)]),
    ]
}

fn build(view: &View) -> Vec<Group> {
    let tool = |&tool| {
        let entry = entry(Tool::label(tool), Build::Tool(tool)).ticked(view.tools.tool() == tool);
        NUMBERED.iter().filter(|(numbered, _)| *numbered == tool).fold(entry, |entry, (_, key)| entry.key(*key))
    };
    let ready_made = Blueprint::ALL.into_iter().map(|blueprint| entry(blueprint.label(), Build::Blueprint(blueprint)));
    let own = view.shelf.names().iter().map(|name| entry(name, Build::OwnBlueprint(name.clone())));
    let avoiding = view.tools.avoid_obstacles;
    let mut groups = vec![submenu("Blueprints", ready_made.chain(own))];
    groups.extend(palette::SECTIONS.iter().map(|(_, tools)| group(tools.iter().map(tool))));
    groups.push(group([entry("Find a way round obstacles", Build::AvoidObstacles(!avoiding)).ticked(avoiding)]));
    groups
}

fn run(view: &View) -> Vec<Group> {
    let (playback, timeline) = (&view.document.playback, view.document.timeline());
    let minute = Tick::minutes(1).0 as i64;
    vec![
        group([
            entry(if playback.playing { "Pause" } else { "Play" }, Run::PlayOrPause).key(Key::Space),
            entry("Faster", Run::Pace(playback.pace.faster())).key(Key::CloseBracket),
            entry("Slower", Run::Pace(playback.pace.slower())).key(Key::OpenBracket),
        ]),
        group([
            entry("Step forward", Run::Step(1)).key(Key::Period),
            entry("Step back", Run::Step(-1)).key(Key::Comma),
            entry("A minute forward", Run::Step(minute)).key(Key::PageDown),
            entry("A minute back", Run::Step(-minute)).key(Key::PageUp),
            entry("Go to the start", Run::Seek(Tick::ZERO)).keys(CTRL, Key::Home),
            entry("Go to the end", Run::Seek(timeline.end())).key(Key::End),
            entry("Skip to the next ship or train", Run::SkipToVisit).key(Key::J),
            entry("Go to a time…", Show::Dialog(Dialog::time(timeline.tick()))).keys(CTRL, Key::G),
        ]),
        group([entry("Restart", Run::Restart { seed: view.document.seed() }).keys(CTRL, Key::R)]),
    ]
}

pub(super) fn overlays(view: &View) -> Vec<Entry> {
    let on = view.preferences.overlays;
    vec![
        setting("Grid", on.grid, |all| all.overlays.grid ^= true).key(Key::G),
        setting("Names", on.labels, |all| all.overlays.labels ^= true).key(Key::N),
        setting("Paths", on.paths, |all| all.overlays.paths ^= true).key(Key::P),
        setting("Occupied cells", on.cells, |all| all.overlays.cells ^= true),
        setting("Crane reach", on.reach, |all| all.overlays.reach ^= true),
        setting("Reservations", on.reservations, |all| all.overlays.reservations ^= true),
        setting("Congestion", on.congestion, |all| all.overlays.congestion ^= true),
        setting("Container flow", on.flow, |all| all.overlays.flow ^= true),
        setting("Minimap", view.preferences.minimap, |all| all.minimap ^= true).key(Key::M),
    ]
}

fn show(view: &View) -> Vec<Group> {
    let preferences = view.preferences;
    let sides = Side::ALL.map(|side| entry(side.label(), Show::Side(side)));
    let drawers = Drawer::ALL.map(|drawer| entry(drawer.label(), Show::Drawer(drawer)));
    let following = view.inspected.is_some_and(|inspected| inspected.followed);
    vec![
        group([
            entry("Fit the map", Show::Fit).key(Key::Home),
            entry("Zoom in", Show::Zoom(1.5)).key(Key::Plus).key(Key::Equals),
            entry("Zoom out", Show::Zoom(1.0 / 1.5)).key(Key::Minus),
            entry("Follow what is inspected", Show::Follow(!following))
                .key(Key::F)
                .ticked(following)
                .when(view.inspected.is_some()),
        ]),
        submenu("Overlays", overlays(view)),
        submenu("Panels", sides.into_iter().chain(drawers)),
        submenu(
            "Theme",
            [
                setting("Light theme", preferences.look == Look::Light, |all| all.look = Look::Light),
                setting("Dark theme", preferences.look == Look::Dark, |all| all.look = Look::Dark),
                setting("The system's theme", preferences.look == Look::System, |all| all.look = Look::System),
            ],
        ),
        submenu(
            "Settings",
            [
                setting("Larger text", false, |all| all.scale = (all.scale + 0.1).min(3.0))
                    .keys(CTRL, Key::Plus)
                    .keys(CTRL, Key::Equals),
                setting("Smaller text", false, |all| all.scale = (all.scale - 0.1).max(0.5)).keys(CTRL, Key::Minus),
                setting("Usual text size", false, |all| all.scale = 1.0).keys(CTRL, Key::Num0),
                setting("Scrolling pans the map", preferences.scrolling_pans, |all| all.scrolling_pans ^= true),
                setting("Use the system's file dialogs", preferences.system_dialogs, |all| all.system_dialogs ^= true),
            ],
        ),
        group([
            setting("Bottom panel", preferences.layout.drawer_open, |all| all.layout.drawer_open ^= true).key(Key::B),
            entry("Lay a picture under the map…", File::Ask(Errand::Underlay)),
        ]),
    ]
}

fn help() -> Vec<Group> {
    vec![group([
        entry("Search commands…", Show::Dialog(Dialog::search())).keys(CTRL, Key::K).keys(CTRL_SHIFT, Key::P),
        entry("Keys and mouse", Show::Dialog(Dialog::Keys)).key(Key::F1),
    ])]
}
