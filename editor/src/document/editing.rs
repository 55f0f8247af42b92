//! Changing a document: edits, undo, live commands, and changes to the past.

use anyhow::Result;
use quayside_sim::edit::{self, Plan};
use quayside_sim::level::{Edit, Level};
use quayside_sim::network::Network;
use quayside_sim::replay::{Expectation, Stamped};
use quayside_sim::units::Tick;
use quayside_sim::world::{Answer, Command, CommandRefusal};

use super::Document;

impl Document {
    /// What would become of a plan if it were made now.
    pub fn answer(&self, plan: &Plan) -> Result<Answer, CommandRefusal> {
        if self.is_unstarted() { Ok(Answer::Now) } else { self.world().answer(plan) }
    }

    /// Makes an edit at the time cursor, as one step of the history.
    pub fn edit(&mut self, label: &str, edit: Edit) -> Result<Answer> {
        let edit = edit.trimmed(self.world().level());
        if edit.is_empty() {
            return Ok(Answer::Now);
        }
        let seen = (self.is_rewound() || !self.left_out.is_empty()).then(|| self.world().level().clone());
        let (answer, in_step) = (self.build(&edit)?, seen.is_none());
        if let Some(seen) = seen.filter(|seen| !self.design_admits(&edit, seen)) {
            self.redesign("Leave out later edits", &seen);
        }
        self.history.record(label, edit.clone(), &mut self.design);
        self.catch_up(edit, in_step);
        Ok(answer)
    }

    /// Undoes or redoes steps until just the first `done` are in force. The run takes that as a command at its end.
    pub fn go_to_step(&mut self, done: usize) -> Result<()> {
        let edit = self.history.edit_to(done);
        if !edit.is_empty() && !edit.overlaps(&self.left_out) {
            self.build_at_end(&edit)?;
        }
        self.history.go_to(done, &mut self.design);
        self.catch_up(edit, self.left_out.is_empty());
        Ok(())
    }

    /// Puts another level in place of the design, as one step, and starts a new recording.
    pub fn replace_design(&mut self, label: &str, level: &Level) {
        self.redesign(label, level);
        self.restart(self.seed);
    }

    /// Whether the design has edits that the current branch of the run lacks.
    pub fn has_left_out_edits(&self) -> bool {
        !self.left_out.is_empty()
    }

    pub fn build_left_out_edits(&mut self) -> Result<()> {
        let edit = self.left_out.clone();
        self.build_at_end(&edit)?;
        self.catch_up(edit, false);
        Ok(())
    }

    pub fn discard_left_out_edits(&mut self) {
        self.redesign("Leave out later edits", &self.timeline.design());
        self.changed();
    }

    /// Gives a live command, such as closing a road, at the time cursor.
    pub fn command(&mut self, command: Command) -> Result<()> {
        self.finish_starting();
        self.timeline.apply(command)?;
        self.playback.cancel_seek();
        self.directed();
        Ok(())
    }

    /// Changes, moves or, with `None`, deletes a past command. What came after it is worked out again.
    pub fn revise_command(&mut self, index: usize, revised: Option<Stamped>) {
        if self.starting.is_pending() {
            return;
        }
        let (cursor, before) = (self.cursor(), self.timeline.design());
        match revised {
            Some(command) => self.timeline.replace(index, command),
            None => self.timeline.remove(index),
        }
        let consequence = Edit::between(&before, &self.timeline.design());
        self.history.record("Change a past command", consequence, &mut self.design);
        self.playback.seek(cursor);
        self.directed();
    }

    pub fn switch_branch(&mut self, index: usize) {
        let cursor = self.cursor();
        self.timeline.switch(index);
        self.playback.seek(cursor.min(self.timeline.end()));
        self.changed();
    }

    pub fn set_expectations(&mut self, expectations: Vec<Expectation>) {
        self.finish_starting();
        *self.timeline.expectations_mut() = expectations;
        self.revision += 1;
        self.directed_at = self.revision;
    }

    /// Until time has passed or a command was given, edits belong to the level that the recording starts from.
    fn is_unstarted(&self) -> bool {
        let timeline = &self.timeline;
        let is_blank = timeline.end() == Tick::ZERO && timeline.commands().is_empty() && timeline.branches().len() == 1;
        is_blank || self.starting.is_pending()
    }

    fn build(&mut self, edit: &Edit) -> Result<Answer> {
        if self.is_unstarted() {
            edit::plan(self.world().level(), self.world().network(), edit.clone())?;
            return Ok(Answer::Now);
        }
        self.playback.cancel_seek();
        Ok(self.timeline.apply(Command::Edit(edit.clone()))?)
    }

    /// An unstarted run needs no plan here: it starts again from the design, which may be an older one with faults.
    fn build_at_end(&mut self, edit: &Edit) -> Result<()> {
        if !self.is_unstarted() {
            self.timeline.seek(self.timeline.end());
            self.build(edit)?;
        }
        Ok(())
    }

    /// Follows an edit of the design. `in_step` says that the run had all of the design's edits before.
    fn catch_up(&mut self, edit: Edit, in_step: bool) {
        if self.is_unstarted() {
            if !(self.is_large() && self.timeline.apply(Command::Edit(edit)).is_ok()) {
                return self.restart(self.seed);
            }
            self.starting.order(self.new_recording());
        }
        if in_step { self.changed_in_step() } else { self.changed() }
    }

    /// Whether an edit made on the level `seen` at the cursor also fits the design, with its later edits.
    fn design_admits(&self, edit: &Edit, seen: &Level) -> bool {
        let later = Edit::between(seen, &self.design);
        let fits = || edit::plan(&self.design, &Network::new(&self.design), edit.clone()).is_ok();
        later.is_empty() || (!edit.overlaps(&later) && fits())
    }

    fn redesign(&mut self, label: &str, level: &Level) {
        self.history.record(label, Edit::between(&self.design, level), &mut self.design);
    }
}
