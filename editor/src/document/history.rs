//! The steps by which the design came about, each with the edit that takes it back.

use quayside_sim::level::{Edit, Level};

#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    done: usize,
}

struct Step {
    label: String,
    forward: Edit,
    back: Edit,
}

impl History {
    /// Every step's label, those that were undone included.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.label.as_str())
    }

    /// How many steps are in force.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Makes `edit` in `design`, as a step that replaces any that were undone.
    pub(super) fn record(&mut self, label: &str, edit: Edit, design: &mut Level) {
        let forward = edit.trimmed(design);
        if forward.is_empty() {
            return;
        }
        let back = forward.inverse(design);
        design.apply(&forward);
        self.steps.truncate(self.done);
        self.steps.push(Step { label: label.to_owned(), forward, back });
        self.done += 1;
    }

    /// The one edit that leaves just the first `done` steps in force.
    pub(super) fn edit_to(&self, done: usize) -> Edit {
        let undone = self.steps[..self.done].iter().skip(done).rev().map(|step| &step.back);
        let redone = self.steps.iter().take(done).skip(self.done).map(|step| &step.forward);
        undone.chain(redone).cloned().fold(Edit::default(), Edit::then)
    }

    pub(super) fn go_to(&mut self, done: usize, design: &mut Level) {
        design.apply(&self.edit_to(done));
        self.done = done.min(self.steps.len());
    }
}
