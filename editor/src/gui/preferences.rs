//! What the editor remembers between starts, and the folder that it is kept in.

use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::ThemePreference;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::scene::Overlays;

const FILE: &str = "preferences.json";
const RECENT_FILES: usize = 10;

/// The folder for preferences, the user's blueprints and recovery files.
pub(super) fn usual_home() -> PathBuf {
    let own = || Some(directories::ProjectDirs::from("", "", "Quayside")?.data_local_dir().to_owned());
    std::env::var_os("QUAYSIDE_HOME").map(PathBuf::from).or_else(own).unwrap_or_else(|| ".quayside".into())
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    pub look: Look,
    /// Of the whole window, on top of the screen's own.
    pub scale: f32,
    pub overlays: Overlays,
    pub minimap: bool,
    /// For touchpads that the system reports as a wheel.
    pub scrolling_pans: bool,
    pub system_dialogs: bool,
    pub recent: Vec<PathBuf>,
    /// The names of the metrics that are plotted, once the user has chosen any.
    pub plots: Option<Vec<String>>,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Look {
    System,
    Light,
    Dark,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Layout {
    pub window: [f32; 2],
    pub maximised: bool,
    pub side: Side,
    pub side_width: f32,
    pub drawer: Drawer,
    pub drawer_open: bool,
    /// Until the first window has shown it, it is a share of the window's.
    pub drawer_height: Option<f32>,
}

/// The tabs of the panel on the right.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Side {
    Properties,
    Timetable,
    Problems,
    History,
}

/// The tabs of the panel under the map.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Drawer {
    Plots,
    Berths,
    Commands,
    Events,
    Checks,
    Compare,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Properties, Side::Timetable, Side::Problems, Side::History];

    pub fn label(self) -> &'static str {
        ["Properties", "Timetable", "Problems", "History"][self as usize]
    }
}

impl Drawer {
    pub const ALL: [Drawer; 6] =
        [Drawer::Plots, Drawer::Berths, Drawer::Commands, Drawer::Events, Drawer::Checks, Drawer::Compare];

    pub fn label(self) -> &'static str {
        ["Plots", "Berths", "Commands", "Events", "Checks", "Compare"][self as usize]
    }
}

impl From<Look> for ThemePreference {
    fn from(look: Look) -> ThemePreference {
        [ThemePreference::System, ThemePreference::Light, ThemePreference::Dark][look as usize]
    }
}

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences {
            look: Look::System,
            scale: 1.0,
            overlays: Overlays { grid: true, labels: true, ..Overlays::default() },
            minimap: true,
            scrolling_pans: false,
            system_dialogs: true,
            recent: Vec::new(),
            plots: None,
            layout: Layout::default(),
        }
    }
}

impl Default for Layout {
    fn default() -> Layout {
        Layout {
            window: [1440.0, 900.0],
            maximised: false,
            side: Side::Properties,
            side_width: 304.0,
            drawer: Drawer::Plots,
            drawer_open: true,
            drawer_height: None,
        }
    }
}

impl Preferences {
    /// The defaults, unless the file is there and can be read.
    pub fn load(home: &Path) -> Preferences {
        let text = files::read_text(&home.join(FILE)).unwrap_or_default();
        let mut preferences: Preferences = serde_json::from_str(&text).unwrap_or_default();
        preferences.scale = preferences.scale.clamp(0.5, 3.0);
        preferences
    }

    pub fn save(&self, home: &Path) -> Result<()> {
        std::fs::create_dir_all(home)?;
        Ok(files::save(&home.join(FILE), serde_json::to_vec_pretty(self)?)?)
    }

    pub fn remember_file(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(RECENT_FILES);
    }
}
