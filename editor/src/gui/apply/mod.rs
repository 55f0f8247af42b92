//! The one place where actions change the editor.

mod build;
mod file;

use anyhow::{Context as _, Result};
use egui::Context;
use quayside_sim::geom::{Cell, Rect};
use quayside_sim::units::Tick;

use super::action::{Action, Actions, Run, Show};
use super::preferences::{Drawer, Side};
use super::{Dialog, Editor, Inspected, Notice, upkeep, words};
use crate::compare;
use crate::document::Job;
pub(super) use file::{Opened, Outcome};

/// What an empty map shows: room for a small port.
const EMPTY_VIEW: Rect = Rect { min: Cell::new(-110, -60), max: Cell::new(110, 60) };

impl Editor {
    pub(super) fn apply_all(&mut self, context: &Context, actions: Actions) {
        for action in actions.0 {
            let (is_file, branches) = (matches!(action, Action::File(_)), self.document.timeline().branches().len());
            match self.apply(context, action) {
                Ok(()) if self.document.timeline().branches().len() > branches => {
                    self.notify(context, "This starts a new branch of the run. The others are under Commands.", false);
                }
                Ok(()) => {}
                Err(error) if is_file => self.fail(&error),
                Err(refusal) => self.notify(context, format!("{refusal:#}"), true),
            }
            self.refresh(context);
            context.request_repaint();
        }
    }

    fn apply(&mut self, context: &Context, action: Action) -> Result<()> {
        match action {
            Action::Build(action) => self.build(context, action),
            Action::Run(action) => self.run(action),
            Action::File(action) => self.file(context, action),
            Action::Show(action) => {
                self.show(action);
                Ok(())
            }
        }
    }

    pub(super) fn notify(&mut self, context: &Context, text: impl AsRef<str>, is_refusal: bool) {
        let until = context.time() + if is_refusal { 8.0 } else { 4.0 };
        self.notice = Some(Notice { text: words::sentence(text.as_ref()), is_refusal, until });
    }

    /// Reports trouble with a file, which must not go unseen.
    fn fail(&mut self, error: &anyhow::Error) {
        self.after_save = None;
        self.dialog = Some(Dialog::Failure(format!("{error:#}")));
    }

    fn run(&mut self, action: Run) -> Result<()> {
        let document = &mut self.document;
        match action {
            Run::PlayOrPause => document.playback.playing ^= true,
            Run::Pace(pace) => document.playback.pace = pace,
            Run::Step(ticks) => {
                document.playback.playing = false;
                document.playback.seek(Tick(document.cursor().0.saturating_add_signed(ticks)));
            }
            Run::Seek(tick) => document.playback.seek(tick),
            Run::SkipToVisit => {
                let due = document.world().visits().into_iter().map(|visit| visit.due);
                let next = due.filter(|due| *due > document.cursor()).min();
                document.playback.seek(next.context("no ship or train is expected")?);
            }
            Run::CancelSeek => document.playback.cancel_seek(),
            Run::Restart { seed } => {
                document.restart(seed);
                self.inspected = None;
            }
            Run::Command(command) => document.command(command)?,
            Run::Revise(index, revised) => document.revise_command(index, revised),
            Run::Branch(index) => document.switch_branch(index),
            Run::Expect(expectations) => document.set_expectations(expectations),
            Run::DropRival(index) => drop(self.rivals.remove(index)),
            Run::Compare { levels, seeds, length } => self.jobs.push(Job::start("Comparing", move |progress| {
                Ok(Outcome::Compared(compare::compare(&levels, seeds, length, &|share| progress.report(share))))
            })),
        }
        Ok(())
    }

    fn show(&mut self, action: Show) {
        match action {
            Show::Fit => self.fit(),
            Show::Zoom(factor) => self.canvas.camera.zoom_at(factor, self.canvas.screen.center(), self.canvas.screen),
            Show::Place(cells) => self.canvas.bring_into_view(cells.grown(30)),
            Show::Inspect(entity) => {
                self.inspected = entity.map(|entity| Inspected { entity, followed: false });
                if entity.is_some() {
                    self.show(Show::Side(Side::Properties));
                }
            }
            Show::Follow(followed) => {
                self.inspected = self.inspected.map(|inspected| Inspected { followed, ..inspected })
            }
            Show::Side(side) => self.preferences.layout.side = side,
            Show::Drawer(drawer) => self.open_drawer(drawer),
            Show::Plots(names) => self.preferences.plots = names,
            Show::Prefer(change) => change(&mut self.preferences),
            Show::Dialog(dialog) => {
                self.cancel_gesture();
                self.dialog = Some(dialog);
            }
            Show::CloseDialog => (self.dialog, self.after_save) = (None, None),
            Show::CloseNotice => self.notice = None,
            Show::CancelJob(index) => {
                self.jobs.remove(index);
                self.after_save = None;
            }
            Show::RemoveUnderlay => self.canvas.painter.underlay = None,
        }
    }

    fn open_drawer(&mut self, drawer: Drawer) {
        (self.preferences.layout.drawer, self.preferences.layout.drawer_open) = (drawer, true);
    }

    fn fit(&mut self) {
        self.show(Show::Follow(false));
        let world = self.document.world();
        self.canvas.bring_into_view(upkeep::extent(world.level(), world.network()).unwrap_or(EMPTY_VIEW));
    }
}
