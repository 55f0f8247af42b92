//! Everything that the user can ask for. Panels, menus and keys only return these; `apply` carries them out.

use std::path::{Path, PathBuf};

use quayside_sim::edit::Refusal;
use quayside_sim::geom::Rect;
use quayside_sim::level::{Edit, Kind, Level, Name};
use quayside_sim::observe::Entity;
use quayside_sim::replay::{Expectation, Stamped};
use quayside_sim::templates::{Blueprint, Options};
use quayside_sim::units::Tick;
use quayside_sim::world::Command;

use super::dialogs::Dialog;
use super::preferences::{Drawer, Preferences, Side};
use crate::document::Pace;
use crate::exchange::conflowgen;
use crate::tools::{Input, Tool};

pub(super) enum Action {
    Build(Build),
    Run(Run),
    Show(Show),
    File(File),
}

/// Changes to the design, and to the tools that make them.
pub(super) enum Build {
    Edit(String, Edit),
    /// New properties for objects, with whatever must change around them.
    Reshape(String, Vec<(Name, Kind)>),
    Rename(Renaming, Name, Name),
    GoToStep(usize),
    Tool(Tool),
    ToolOptions(Kind),
    AvoidObstacles(bool),
    Input(Input),
    Select(Vec<Name>),
    Copy,
    Cut,
    AskForClipboard,
    Paste(String),
    Blueprint(Blueprint),
    OwnBlueprint(String),
    KeepBlueprint(String),
    ForgetBlueprint(String),
    CatchUpLeftOut,
    DiscardLeftOut,
}

/// One of the planner's ways to rename: for an object, a timetable entry or a flow.
pub(super) type Renaming = fn(&Level, &Name, &Name) -> Result<Edit, Refusal>;

/// Time, and what happens in it.
pub(super) enum Run {
    PlayOrPause,
    Pace(Pace),
    Step(i64),
    Seek(Tick),
    /// Goes to when the next ship or train is due.
    SkipToVisit,
    CancelSeek,
    Restart {
        seed: u64,
    },
    Command(Command),
    Revise(usize, Option<Stamped>),
    Branch(usize),
    Expect(Vec<Expectation>),
    DropRival(usize),
    Compare {
        levels: Vec<(String, Level)>,
        seeds: u64,
        length: Tick,
    },
}

/// What the window shows.
pub(super) enum Show {
    Fit,
    Zoom(f64),
    Place(Rect),
    Inspect(Option<Entity>),
    Follow(bool),
    Side(Side),
    Drawer(Drawer),
    Plots(Option<Vec<String>>),
    Prefer(fn(&mut Preferences)),
    Dialog(Dialog),
    CloseDialog,
    CloseNotice,
    CancelJob(usize),
    RemoveUnderlay,
}

pub(super) enum File {
    /// Asks about unsaved work first.
    Leave(Next),
    LeaveUnsaved(Next),
    SaveAndLeave(Next),
    Save,
    /// Asks for a path, in the system's dialog if there is one.
    Ask(Errand),
    Use(Errand, PathBuf),
    Dropped(PathBuf),
    /// Makes the ConFlowGen export in this folder the timetable.
    Import(PathBuf, conflowgen::Options),
    Reload,
    KeepMine,
    Recover(usize),
    DiscardOrphan(usize),
}

/// What takes the place of the open document.
#[derive(Clone)]
pub(super) enum Next {
    Template(&'static str, Options),
    Open(PathBuf),
    Quit,
}

impl Next {
    pub const EMPTY_MAP: Next = Next::Template("empty", Options { size: None, trucks: None });
}

/// What a path is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Errand {
    Open,
    SaveLevel,
    SaveReplay,
    ExportPicture { cells: Rect, pixels_per_cell: f64 },
    ExportComparison,
    Underlay,
    Import,
    CompareWith,
}

impl Errand {
    pub fn title(self) -> &'static str {
        match self {
            Errand::Open => "Open a level or replay",
            Errand::SaveLevel => "Save the level",
            Errand::SaveReplay => "Save the run as a replay",
            Errand::ExportPicture { .. } => "Export a picture",
            Errand::ExportComparison => "Export the comparison",
            Errand::Underlay => "Lay a picture under the map",
            Errand::Import => "Choose any file of the ConFlowGen export",
            Errand::CompareWith => "Add a level to the comparison",
        }
    }

    /// How the names of its files end. A new file gets the first.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Errand::Open => &["json", "replay"],
            Errand::SaveLevel | Errand::CompareWith => &["port.json", "json"],
            Errand::SaveReplay => &["replay"],
            Errand::ExportPicture { .. } => &["png"],
            Errand::ExportComparison | Errand::Import => &["csv"],
            Errand::Underlay => &["png", "jpg", "jpeg"],
        }
    }

    pub fn accepts(self, path: &Path) -> bool {
        path.extension().is_some_and(|found| self.endings().iter().any(|ending| found.eq_ignore_ascii_case(ending)))
    }

    pub fn writes(self) -> bool {
        !matches!(self, Errand::Open | Errand::Underlay | Errand::Import | Errand::CompareWith)
    }
}

macro_rules! actions {
    ($($part:ident),*) => {$(
        impl From<$part> for Action {
            fn from(part: $part) -> Action {
                Action::$part(part)
            }
        }
    )*};
}
actions!(Build, Run, Show, File);

/// What the user asked for in one frame.
#[derive(Default)]
pub(super) struct Actions(pub Vec<Action>);

impl Actions {
    pub fn push(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    pub fn on_click(&mut self, button: egui::Response, action: impl Into<Action>) {
        if button.clicked() {
            self.push(action);
        }
    }
}
