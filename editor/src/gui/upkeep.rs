//! What the editor does unasked: it finds problems, keeps the recovery file and the preferences, and watches the disk.
//! It asks for another frame only while something is under way, so an idle window costs nothing.

use std::time::Duration;

use egui::{Context, ViewportCommand};
use quayside_sim::geom::Rect;
use quayside_sim::level::Level;
use quayside_sim::network::{self, Network, Problem};

use super::action::{Actions, File, Next};
use super::selected::Selected;
use super::{Editor, Preferences};
use crate::document::Job;
use crate::scene::{Scene, Theme};
use crate::tools::Input;

const POLL: Duration = Duration::from_millis(60);
/// Seconds between looks at the level's file.
const DISK_PAUSE: f64 = 1.0;

pub(super) struct Upkeep {
    pub problems: Vec<Problem>,
    pub extent: Option<Rect>,
    pub selected: Selected,
    pub changed_on_disk: bool,
    /// The state of the level that the tools' preview was made for.
    previewed: Option<(u64, usize)>,
    /// The same, for the problems.
    checked: Option<(u64, usize)>,
    checking: Option<Job<(Vec<Problem>, Option<Rect>)>>,
    looked_at_disk: f64,
    recovering: bool,
    saved_preferences: Preferences,
    title: String,
}

impl Upkeep {
    pub fn new(preferences: &Preferences) -> Upkeep {
        Upkeep {
            problems: Vec::new(),
            extent: None,
            selected: Selected::default(),
            changed_on_disk: false,
            previewed: None,
            checked: None,
            checking: None,
            looked_at_disk: 0.0,
            recovering: false,
            saved_preferences: preferences.clone(),
            title: String::new(),
        }
    }

    pub fn forget_document(&mut self) {
        *self = Upkeep::new(&self.saved_preferences);
    }

    pub fn is_working(&self) -> bool {
        self.checking.is_some() || self.checked != self.previewed
    }
}

/// What is built, with a margin, unless the map is empty.
pub(super) fn extent(level: &Level, network: &Network) -> Option<Rect> {
    (!level.objects.is_empty()).then(|| Scene::of_level(level, network, Theme::of(false)).extent())
}

impl Editor {
    /// Takes in dropped files and the window's close button.
    pub(super) fn hear_from_system(&mut self, context: &Context) {
        let mut actions = Actions::default();
        if let Some(file) = context.input(|input| input.raw.dropped_files.first().cloned()) {
            actions.push(File::Dropped(file.path().to_owned()));
        }
        if context.input(|input| input.viewport().close_requested()) && !self.quitting {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            actions.push(File::Leave(Next::Quit));
        }
        self.apply_all(context, actions);
    }

    /// Brings what is derived from the level up to date with it.
    pub(super) fn refresh(&mut self, context: &Context) {
        let stamp = Some(self.document.level_stamp());
        if std::mem::replace(&mut self.upkeep.previewed, stamp) != stamp {
            self.tell_tools(Input::Refresh);
        }
        let (upkeep, world) = (&mut self.upkeep, self.document.world());
        upkeep.selected.follow(self.tools.selection(), world.network());
        if let Some(found) = Job::take_finished(&mut upkeep.checking) {
            (upkeep.problems, upkeep.extent) = found;
            context.request_repaint();
        }
        if upkeep.checking.is_none() && std::mem::replace(&mut upkeep.checked, stamp) != stamp {
            let (level, network) = (world.level().clone(), world.network().clone());
            let check = move |_: &_| Ok((network::problems(&level, &network), extent(&level, &network)));
            upkeep.checking = Some(Job::start("Checking", check));
        }
    }

    pub(super) fn keep_safe(&mut self, context: &Context) {
        let now = context.time();
        if now - self.upkeep.looked_at_disk >= DISK_PAUSE {
            (self.upkeep.changed_on_disk, self.upkeep.looked_at_disk) = (self.document.has_changed_on_disk(), now);
        }
        if !self.quitting {
            self.upkeep.recovering = self.recovery.follow(&self.document).unwrap_or_else(|error| {
                self.notify(context, format!("There is no recovery file, so save often: {error:#}"), true);
                false
            });
        }
        self.notice.take_if(|notice| notice.until <= now);
        self.keep_preferences(context);
        self.keep_title(context);
        self.ask_for_next_frame(context);
    }

    fn keep_preferences(&mut self, context: &Context) {
        context.set_theme(self.preferences.look);
        context.set_zoom_factor(self.preferences.scale);
        let layout = &mut self.preferences.layout;
        layout.maximised = context.input(|input| input.viewport().maximized).unwrap_or(false);
        if !layout.maximised {
            layout.window = (context.viewport_rect().size() * context.zoom_factor()).round().into();
        }
        if self.preferences != self.upkeep.saved_preferences && !context.input(|input| input.pointer.any_down()) {
            self.upkeep.saved_preferences = self.preferences.clone();
            // The editor works as well without them, and an unwritable folder is reported with the recovery file.
            self.preferences.save(&self.home).ok();
        }
    }

    fn keep_title(&mut self, context: &Context) {
        let unsaved = if self.document.has_unsaved_design() { "*" } else { "" };
        let title = format!("{}{unsaved} - Quayside", self.document.name());
        if title != self.upkeep.title {
            self.upkeep.title = title.clone();
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    fn ask_for_next_frame(&self, context: &Context) {
        let playback = &self.document.playback;
        if playback.playing || playback.seeking().is_some() || self.pacing.is_behind() {
            context.request_repaint();
        } else if self.is_working() || self.upkeep.recovering {
            context.request_repaint_after(POLL);
        } else if let Some(notice) = &self.notice {
            context.request_repaint_after_secs((notice.until - context.time()) as f32);
        }
    }
}
