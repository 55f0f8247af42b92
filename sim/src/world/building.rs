//! Building while the port runs. An edit that touches something in use closes it, and waits until it has drained.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{CommandRefusal, Site, World};
use crate::edit::Plan;
use crate::level::{Edit, Level};
use crate::network::{Change, Network, ObjectId};
use crate::traffic::Works;
use crate::units::Tick;

/// How often waiting edits are looked at.
const CHECK_EVERY: Tick = Tick::seconds(1);

/// When an accepted edit is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It took effect at once.
    Now,
    /// Once everything that it touches is out of use.
    AfterDraining,
}

/// The edits that are accepted but not built.
#[derive(Clone, Debug, Default)]
pub(super) struct Waiting {
    /// Each can be built without the others.
    edits: Vec<(Edit, Works)>,
    /// All their works together.
    works: Works,
    /// What is built, with these edits applied. Only kept while there are any.
    design: Option<Site>,
}

impl Waiting {
    pub fn count(&self) -> usize {
        self.edits.len()
    }

    pub fn design(&self) -> Option<&Site> {
        self.design.as_ref()
    }

    /// All of them as one.
    fn together(&self) -> Edit {
        self.edits.iter().fold(Edit::default(), |all, (edit, _)| all.then(edit.clone()))
    }

    pub fn next_check(&self, now: Tick) -> Tick {
        if self.edits.is_empty() { Tick::NEVER } else { Tick(now.0.next_multiple_of(CHECK_EVERY.0)) }
    }
}

impl Site {
    fn apply(&mut self, edit: &Edit) -> Change {
        Arc::make_mut(&mut self.level).apply(edit);
        let changes_map = !edit.objects.is_empty() || self.level.settings.drive_on != self.network.hand();
        if changes_map { Arc::make_mut(&mut self.network).apply(edit) } else { Change::default() }
    }

    fn works(&self, edit: &Edit) -> Works {
        let replaced: BTreeSet<_> = self.network.replaced_by(edit).into_iter().collect();
        let touched = replaced.iter().copied().chain(self.network.reshaped_by(edit)).collect();
        Works { replaced, touched }
    }
}

impl World {
    /// The design: the level with every accepted edit.
    pub fn level(&self) -> &Level {
        &self.waiting.design().unwrap_or(&self.built).level
    }

    /// The design's network, to plan edits against.
    #[doc(hidden)]
    pub fn network(&self) -> &Network {
        &self.waiting.design().unwrap_or(&self.built).network
    }

    /// The network that vehicles run on now, which lacks the edits that still wait.
    #[doc(hidden)]
    pub fn built(&self) -> &Network {
        &self.built.network
    }

    /// The objects of [`World::built`] that take no new work, so that an edit can be built.
    #[doc(hidden)]
    pub fn draining(&self) -> &BTreeSet<ObjectId> {
        &self.waiting.works.touched
    }

    /// What [`World::apply`] would answer to this plan.
    #[doc(hidden)]
    pub fn answer(&self, plan: &Plan) -> Result<Answer, CommandRefusal> {
        let (merged, works, _) = self.merged_with_waiting(plan.edit());
        let closing = works.touched.union(self.draining()).copied().collect();
        if let Some(reason) =
            self.dispatch.refuses(&works.touched, &closing, &self.waiting.together().then(merged.clone()))
        {
            return Err(CommandRefusal::Impossible(reason));
        }
        Ok(if self.is_in_use(&merged, &works) { Answer::AfterDraining } else { Answer::Now })
    }

    fn is_in_use(&self, edit: &Edit, works: &Works) -> bool {
        self.dispatch.needs(&works.touched, edit) || self.traffic.needs(&self.built.network, works)
    }

    /// An edit together with the waiting ones that it depends on, their works, and their places in the list.
    /// An undo merges with its edit into nothing, which is how it cancels the wait.
    fn merged_with_waiting(&self, edit: &Edit) -> (Edit, Works, BTreeSet<usize>) {
        let (mut merged, mut taken) = (edit.clone(), BTreeSet::new());
        loop {
            let works = self.built.works(&merged);
            let depends = |(index, (earlier, theirs)): &(usize, &(Edit, Works))| {
                !taken.contains(index) && (earlier.overlaps(&merged) || !theirs.replaced.is_disjoint(&works.touched))
            };
            let Some((index, (earlier, _))) = self.waiting.edits.iter().enumerate().find(depends) else { break };
            merged = earlier.clone().then(merged);
            taken.insert(index);
        }
        let merged = merged.trimmed(&self.built.level);
        let works = self.built.works(&merged);
        (merged, works, taken)
    }

    pub(super) fn accept(&mut self, edit: &Edit) -> Answer {
        let before = self.port();
        let (merged, works, taken) = self.merged_with_waiting(edit);
        for &index in taken.iter().rev() {
            self.waiting.edits.remove(index);
        }
        let answer = if self.is_in_use(&merged, &works) { Answer::AfterDraining } else { Answer::Now };
        if answer == Answer::AfterDraining || !self.waiting.edits.is_empty() {
            self.waiting.design.get_or_insert_with(|| self.built.clone()).apply(edit);
        }
        match answer {
            Answer::Now => self.build(&merged),
            Answer::AfterDraining => {
                self.waiting.edits.push((merged, works));
                self.catch_up(&Change::default());
            }
        }
        self.journal.update(&before, &self.port());
        answer
    }

    pub(super) fn build_what_has_drained(&mut self) {
        if self.waiting.next_check(self.tick) > self.tick {
            return;
        }
        let before = self.port();
        while let Some(index) = self.waiting.edits.iter().position(|(edit, works)| !self.is_in_use(edit, works)) {
            let (edit, _) = self.waiting.edits.remove(index);
            self.build(&edit);
        }
        self.journal.update(&before, &self.port());
    }

    fn build(&mut self, edit: &Edit) {
        let change = self.built.apply(edit);
        self.closed_roads.retain(|name| self.built.level.objects.contains_key(name));
        for (edit, works) in &mut self.waiting.edits {
            *works = self.built.works(edit);
        }
        if self.waiting.edits.is_empty() {
            self.waiting.design = None;
        }
        self.catch_up(&change);
    }

    /// Tells everything that runs what was built, and what is closed from now on.
    pub(super) fn catch_up(&mut self, change: &Change) {
        let all = || self.waiting.edits.iter().map(|(_, works)| works);
        self.waiting.works = Works {
            replaced: all().flat_map(|works| &works.replaced).copied().collect(),
            touched: all().flat_map(|works| &works.touched).copied().collect(),
        };
        let closed_roads = self.closed_roads();
        let scope = &mut self.built.scope(self.tick, &mut self.journal);
        self.traffic.rebuild(scope, change, &self.waiting.works, &closed_roads);
        let (closing, waiting) = (self.draining().clone(), self.waiting.together());
        self.with_dispatch(|dispatch, cx| dispatch.rebuild(cx, &closing, &waiting));
    }

    /// The objects of [`World::built`] that commands have closed.
    #[doc(hidden)]
    pub fn closed_roads(&self) -> BTreeSet<ObjectId> {
        self.closed_roads.iter().filter_map(|name| self.built.network.find(name)).collect()
    }
}
