//! Carries out the actions that read or write files, and takes in what their background work brings back.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use egui::{Context, ViewportCommand};
use quayside_sim::geom::Rect;
use quayside_sim::level::Edit;
use quayside_sim::replay::Replay;
use quayside_sim::templates::{Options, Template};

use crate::compare::Comparison;
use crate::document::{self, Document, Job, Verified};
use crate::exchange::conflowgen::{self, Imported};
use crate::files;
use crate::gui::Editor;
use crate::gui::action::{Errand, File, Next, Show};
use crate::gui::dialogs::{self, Dialog};
use crate::gui::map::{MapPainter, Underlay};
use crate::gui::preferences::{Drawer, Side};
use crate::scene::{Picture, Scene, Theme};
use crate::tools::Tools;

/// Where the system has no file dialog, the answer is the same as for Cancel, but comes sooner than anyone could click.
const NO_DIALOG: Duration = Duration::from_millis(700);
/// Points a cell, at which a truck can be made out.
const CLOSE_UP: f64 = 5.0;
const RECORDING: &str = "Saving the replay";
const VERIFYING: &str = "Verifying the replay";

/// What background work brings back.
pub(in crate::gui) enum Outcome {
    Opened(Box<Opened>),
    Verified(Box<Verified>),
    ReplaySaved(u64, PathBuf),
    Exported(PathBuf),
    /// As an edit too, which keeps what the user built meanwhile.
    Imported(Edit, Box<Imported>),
    Compared(Option<Comparison>),
    Chosen(Errand, Option<PathBuf>),
    NoSystemDialog(Errand),
}

pub(in crate::gui) struct Opened {
    document: Document,
    replay: Option<Replay>,
    path: Option<PathBuf>,
}

impl Opened {
    pub fn file(path: &Path) -> Result<Opened> {
        let (document, replay) = Document::open(path)?;
        Ok(Opened { document, replay, path: Some(path.into()) })
    }

    pub fn template(name: &str, options: Options) -> Result<Opened> {
        let level = name.parse::<Template>()?.build(options)?;
        let name = if level.objects.is_empty() { "untitled" } else { name };
        Ok(Opened { document: Document::new(name, level), replay: None, path: None })
    }
}

impl Editor {
    pub(super) fn file(&mut self, context: &Context, action: File) -> Result<()> {
        self.cancel_gesture();
        self.dialog = None;
        match action {
            File::Leave(next) if self.jobs.iter().any(|job| job.title == RECORDING) => self.after_save = Some(next),
            File::Leave(next) if self.document.has_unsaved_design() || self.document.has_unsaved_run() => {
                self.dialog = Some(Dialog::Unsaved(next));
            }
            File::Leave(next) | File::LeaveUnsaved(next) => self.leave(context, next),
            File::SaveAndLeave(next) => {
                self.after_save = Some(next);
                let save = if self.document.has_unsaved_design() { File::Save } else { File::Ask(Errand::SaveReplay) };
                self.file(context, save)?;
            }
            File::Save if self.document.has_changed_on_disk() => self.dialog = Some(Dialog::ChangedOnDisk),
            File::Save => match self.document.path() {
                Some(path) => self.use_path(context, Errand::SaveLevel, path.to_owned())?,
                None => self.ask(Errand::SaveLevel),
            },
            File::Ask(errand) => self.ask(errand),
            File::Use(errand, path) => self.use_path(context, errand, path)?,
            File::Dropped(path) => {
                let suited = [Errand::Underlay, Errand::Import].into_iter().find(|errand| errand.accepts(&path));
                let errand = suited.unwrap_or(if path.is_dir() { Errand::Import } else { Errand::Open });
                self.use_path(context, errand, path)?;
            }
            File::Import(folder, options) => {
                let layout = self.document.design().clone();
                self.jobs.push(Job::start("Importing", move |_| {
                    let imported = conflowgen::import(&folder, &layout, options)?;
                    Ok(Outcome::Imported(Edit::between(&layout, &imported.level), Box::new(imported)))
                }));
            }
            File::Reload => {
                self.document.reload()?;
                self.upkeep.changed_on_disk = false;
            }
            File::KeepMine => {
                self.document.ignore_change_on_disk();
                self.upkeep.changed_on_disk = false;
            }
            File::Recover(index) => {
                let document = self.orphans[index].document()?;
                self.adopt(Opened { document, replay: None, path: None });
                self.recovery.adopt(self.orphans.remove(index));
                self.orphans.clear();
            }
            File::DiscardOrphan(index) => {
                self.orphans.remove(index).discard();
                self.dialog = (!self.orphans.is_empty()).then_some(Dialog::Recovery);
            }
        }
        Ok(())
    }

    pub(in crate::gui) fn collect_jobs(&mut self, context: &Context) {
        let mut outcomes = Vec::new();
        self.jobs.retain_mut(|job| job.finish().map(|outcome| outcomes.push(outcome)).is_none());
        for outcome in outcomes {
            if let Err(error) = outcome.and_then(|outcome| self.take_outcome(context, outcome)) {
                self.fail(&error);
            }
        }
    }

    /// Puts another document in the window.
    pub(in crate::gui) fn adopt(&mut self, Opened { document, replay, path }: Opened) {
        self.guided = document.design().objects.is_empty();
        document::discard(std::mem::replace(&mut self.document, document));
        (self.tools, self.inspected, self.notice) = (Tools::default(), None, None);
        self.canvas.painter = MapPainter::default();
        self.upkeep.forget_document();
        self.jobs.retain(|job| job.title != VERIFYING);
        self.fit();
        if let Some(path) = path {
            self.preferences.remember_file(&path);
        }
        if let Some(replay) = replay {
            let verify = |progress: &_| Ok(Outcome::Verified(Box::new(Verified::of(replay, progress)?)));
            self.jobs.push(Job::start(VERIFYING, verify));
        }
    }

    fn take_outcome(&mut self, context: &Context, outcome: Outcome) -> Result<()> {
        match outcome {
            Outcome::Opened(opened) => self.adopt(*opened),
            Outcome::Verified(verified) => {
                self.document.take_verdict(*verified);
                if let Some(divergence) = self.document.check().and_then(|check| check.report.divergence.as_ref()) {
                    self.show(Show::Inspect(divergence.entity()));
                    self.show(Show::Follow(true));
                    self.canvas.camera.zoom = self.canvas.camera.zoom.max(CLOSE_UP);
                    self.open_drawer(Drawer::Plots);
                }
            }
            Outcome::ReplaySaved(revision, path) => {
                self.document.replay_saved(revision);
                self.saved(context, &path)?;
            }
            Outcome::Exported(path) => self.notify(context, format!("Exported {}", path.display()), false),
            Outcome::Imported(edit, imported) => {
                let mut level = self.document.design().clone();
                level.apply(&edit);
                self.document.replace_design("Import a ConFlowGen export", &level);
                self.show(Show::Side(Side::Timetable));
                self.show(Show::Dialog(Dialog::Imported(imported)));
            }
            Outcome::Compared(comparison) => self.comparison = comparison,
            Outcome::Chosen(errand, Some(path)) => self.use_path(context, errand, path)?,
            Outcome::Chosen(_, None) => self.after_save = None,
            Outcome::NoSystemDialog(errand) => self.ask_in_window(errand),
        }
        Ok(())
    }

    fn leave(&mut self, context: &Context, next: Next) {
        let mut open = |work: Box<dyn FnOnce() -> Result<Opened> + Send>| {
            self.jobs.push(Job::start("Opening", |_| Ok(Outcome::Opened(Box::new(work()?)))));
        };
        match next {
            Next::Template(template, options) => open(Box::new(move || Opened::template(template, options))),
            Next::Open(path) => open(Box::new(move || Opened::file(&path))),
            Next::Quit => {
                self.recovery.clear();
                self.quitting = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn ask(&mut self, errand: Errand) {
        if !(self.on_desktop && self.preferences.system_dialogs) {
            return self.ask_in_window(errand);
        }
        let suggestion = dialogs::suggested_path(errand, &self.parts().0);
        self.jobs.push(Job::start("Choosing a file", move |_| {
            let start = Instant::now();
            Ok(match system_dialog(errand, &suggestion) {
                None if start.elapsed() < NO_DIALOG => Outcome::NoSystemDialog(errand),
                chosen => Outcome::Chosen(errand, chosen),
            })
        }));
    }

    fn ask_in_window(&mut self, errand: Errand) {
        self.dialog = Some(Dialog::path(errand, &self.parts().0));
    }

    fn use_path(&mut self, context: &Context, errand: Errand, path: PathBuf) -> Result<()> {
        match errand {
            Errand::Open => self.file(context, File::Leave(Next::Open(path)))?,
            Errand::SaveLevel => {
                self.document.save(&path)?;
                self.upkeep.changed_on_disk = false;
                self.saved(context, &path)?;
            }
            Errand::SaveReplay => {
                let save = self.document.save_replay(&path);
                self.jobs.push(Job::start(RECORDING, |progress| Ok(Outcome::ReplaySaved(save(progress)?, path))));
            }
            Errand::ExportPicture { cells, pixels_per_cell } => {
                self.export_picture(context, cells, pixels_per_cell, path)
            }
            Errand::ExportComparison => {
                files::save(&path, self.comparison.as_ref().context("nothing has been compared")?.to_csv())?;
                self.take_outcome(context, Outcome::Exported(path))?;
            }
            Errand::Underlay => {
                let (mut underlay, view) = (Underlay::load(context, &path)?, self.canvas.cells_in_view());
                (underlay.corner, underlay.width) = (view.min.centre(), view.width().into());
                self.canvas.painter.underlay = Some(underlay);
                self.tools.select([]);
                self.show(Show::Side(Side::Properties));
            }
            Errand::Import => {
                let folder = path.parent().filter(|_| !path.is_dir()).unwrap_or(&path);
                self.dialog = Some(Dialog::import(folder));
            }
            Errand::CompareWith => self.rivals.push((Document::name_of(&path), files::read_level(&path)?)),
        }
        Ok(())
    }

    fn saved(&mut self, context: &Context, path: &Path) -> Result<()> {
        self.preferences.remember_file(path);
        self.notify(context, format!("Saved {}", path.display()), false);
        self.after_save.take().map_or(Ok(()), |next| self.file(context, File::Leave(next)))
    }

    fn export_picture(&mut self, context: &Context, cells: Rect, pixels_per_cell: f64, path: PathBuf) {
        let (world, overlays) = (self.document.world().clone(), self.preferences.overlays);
        let theme = Theme::of(context.theme() == egui::Theme::Dark);
        self.jobs.push(Job::start("Drawing the picture", move |progress| {
            let picture = Picture::of(&Scene { overlays, ..Scene::of_world(&world, theme) }, cells, pixels_per_cell)?;
            anyhow::ensure!(progress.report(0.7), "cancelled");
            files::save(&path, picture.png())?;
            Ok(Outcome::Exported(path))
        }));
    }
}

fn system_dialog(errand: Errand, suggestion: &Path) -> Option<PathBuf> {
    let endings: Vec<_> = errand.endings().iter().filter(|ending| !ending.contains('.')).collect();
    let dialog = rfd::FileDialog::new().set_title(errand.title()).add_filter(errand.endings().join(", "), &endings);
    match suggestion.parent().zip(suggestion.file_name()).filter(|_| errand.writes()) {
        Some((folder, name)) => dialog.set_directory(folder).set_file_name(name.to_string_lossy()).save_file(),
        None => dialog.set_directory(suggestion).pick_file(),
    }
}
