//! Works out the start of a large design's run on another thread: one at a time, however fast the edits come.

use quayside_sim::replay::{Source, Timeline};

use super::Job;
use super::job::discard;

#[derive(Default)]
pub(super) struct Starting {
    /// The recording that is wanted.
    wanted: Option<Source>,
    job: Option<Job<Timeline>>,
    /// Whether the job was given that one.
    is_current: bool,
}

impl Starting {
    pub fn order(&mut self, recording: Source) {
        (self.wanted, self.is_current) = (Some(recording), false);
    }

    pub fn cancel(&mut self) {
        discard(std::mem::take(self));
    }

    pub fn is_pending(&self) -> bool {
        self.wanted.is_some()
    }

    /// Keeps the work going, and returns whether [`Starting::finish`] would have to wait.
    pub fn is_under_way(&mut self) -> bool {
        let is_busy = self.job.as_ref().is_some_and(|job| !job.is_finished());
        let Some(recording) = self.wanted.as_ref().filter(|_| !is_busy && !self.is_current).cloned() else {
            return is_busy;
        };
        let outdated = self.job.take();
        self.is_current = true;
        self.job = Some(Job::start("Starting the run", |_| {
            drop(outdated);
            Ok(Timeline::open(recording))
        }));
        true
    }

    /// The run that was ordered last, if any was.
    pub fn finish(&mut self) -> Option<Timeline> {
        let Starting { wanted, job, is_current } = std::mem::take(self);
        let ready = job.filter(|_| is_current).and_then(|job| job.wait().ok());
        ready.or_else(|| wanted.map(Timeline::open))
    }
}
