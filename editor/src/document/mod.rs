//! What is open in the editor: the design with its history, the run with its time cursor, and how both are kept safe.
//! Knows nothing of the window.
//!
//! The design is what Save writes. Every edit goes into it, and into the run as a command. A branch of the run can lack
//! edits that were made after the moment it started from; the design keeps them.

mod disk;
mod editing;
mod history;
mod job;
mod playback;
mod recovery;
mod saving;
mod shelf;
mod starting;

use std::path::Path;

use quayside_sim::level::{Edit, Level};
use quayside_sim::replay::{Expectation, Judgement, Report, Series, Source, Timeline};
use quayside_sim::units::Tick;
use quayside_sim::world::{Command, World};

use disk::LevelFile;
pub use history::History;
pub use job::{Job, Progress, discard};
pub use playback::{Pace, Playback};
pub use recovery::{Orphan, Recovery};
pub use saving::Verified;
pub use shelf::Shelf;
use starting::Starting;

/// With more objects than this, starting the run anew would hold up the window.
const QUICK_TO_START: usize = 1000;

pub struct Document {
    pub playback: Playback,
    /// Without the file's extension.
    name: String,
    file: Option<LevelFile>,
    design: Level,
    /// The design as it was opened or last saved.
    saved: Level,
    /// Whether the two differ, which every frame asks and a large level is slow to tell.
    unsaved: bool,
    history: History,
    timeline: Timeline,
    /// The start of a large design's run, while it is worked out anew. Until then, `timeline` has the edits as commands.
    starting: Starting,
    seed: u64,
    /// What the design has and the current branch lacks.
    left_out: Edit,
    check: Option<Check>,
    /// Of the expectations whose time the cursor has stood at, on this branch as it now is.
    judgements: Vec<Judgement>,
    /// Counts changes to the design and the recording.
    revision: u64,
    /// The last revision that put into the recording something that no level file holds.
    directed_at: u64,
    /// The last revision that was saved as a replay.
    recorded_at: u64,
}

/// How the replay that was opened compares with its run today.
pub struct Check {
    pub report: Report,
    pub recorded: Series,
}

impl Document {
    const USUAL_SEED: u64 = 1;

    /// A level that has no file yet.
    pub fn new(name: &str, level: Level) -> Document {
        Document::of_run(name, Timeline::new(level, Document::USUAL_SEED))
    }

    fn of_run(name: &str, timeline: Timeline) -> Document {
        let design = timeline.design();
        Document {
            playback: Playback::default(),
            name: name.to_owned(),
            file: None,
            saved: design.clone(),
            unsaved: false,
            design,
            history: History::default(),
            seed: timeline.world().seed(),
            timeline,
            starting: Starting::default(),
            left_out: Edit::default(),
            check: None,
            judgements: Vec::new(),
            revision: 0,
            directed_at: 0,
            recorded_at: 0,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn design(&self) -> &Level {
        &self.design
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The port at the time cursor.
    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn check(&self) -> Option<&Check> {
        self.check.as_ref()
    }

    /// Changes whenever the level at the time cursor may have.
    pub fn level_stamp(&self) -> (u64, usize) {
        (self.revision, self.timeline.commands().partition_point(|command| command.tick <= self.timeline.tick()))
    }

    /// The time cursor, or where it is on its way to.
    pub fn cursor(&self) -> Tick {
        self.playback.seeking().unwrap_or(self.timeline.tick())
    }

    pub fn is_rewound(&self) -> bool {
        self.timeline.tick() < self.timeline.end()
    }

    /// Plays or seeks for one frame, `seconds` after the last.
    pub fn advance(&mut self, seconds: f64) {
        if self.starting.is_under_way() {
            return;
        }
        self.finish_starting();
        let (now, expectations) = (self.timeline.tick(), self.timeline.expectations());
        let next_due = expectations.iter().filter_map(|expectation| expectation.by).filter(|by| *by > now).min();
        self.playback.advance(&mut self.timeline, seconds, next_due);
        self.judge();
    }

    /// How an expectation stands, if that is known.
    pub fn judgement(&self, expectation: &Expectation) -> Option<&Judgement> {
        self.judgements.iter().find(|judgement| judgement.expectation == *expectation)
    }

    fn judge(&mut self) {
        let timeline = &self.timeline;
        for expectation in timeline.expectations().iter().filter(|it| it.due(timeline.end()) == timeline.tick()) {
            self.judgements.retain(|judgement| judgement.expectation != *expectation);
            self.judgements.push(expectation.judge(&timeline.world().metrics()));
        }
    }

    /// Starts a new recording from the design.
    pub fn restart(&mut self, seed: u64) {
        self.seed = seed;
        self.starting.cancel();
        let timeline = self.quick_start().unwrap_or_else(|| Timeline::open(self.new_recording()));
        self.replace_timeline(timeline);
        if self.timeline.expectations().is_empty() {
            self.directed_at = 0;
        }
        self.check = None;
        self.playback.pause_at = None;
        self.playback.cancel_seek();
        self.changed();
    }

    /// Whether a seek, or the start of the run, has yet to be worked out.
    pub fn is_working(&self) -> bool {
        self.playback.seeking().is_some() || self.starting.is_pending()
    }

    fn is_large(&self) -> bool {
        self.design.objects.len() > QUICK_TO_START
    }

    fn new_recording(&self) -> Source {
        let expectations = self.timeline.expectations().to_vec();
        Source { expectations, ..Source::new(self.design.clone(), self.seed, Tick::ZERO) }
    }

    /// A large design's run from the start that the last one had. If that is out of date, it only stands in.
    fn quick_start(&mut self) -> Option<Timeline> {
        let mut timeline = self.is_large().then(|| self.timeline.restarted())?;
        let edit = Edit::between(timeline.world().level(), &self.design);
        let is_current = edit.is_empty() && timeline.world().seed() == self.seed;
        if !is_current {
            timeline.apply(Command::Edit(edit)).ok()?;
            self.starting.order(self.new_recording());
        }
        Some(timeline)
    }

    /// Comes before anything that records, so that no recording has a stand-in for its start.
    fn finish_starting(&mut self) {
        if let Some(timeline) = self.starting.finish() {
            self.replace_timeline(timeline);
            self.revision += 1;
        }
    }

    fn replace_timeline(&mut self, timeline: Timeline) {
        discard(std::mem::replace(&mut self.timeline, timeline));
    }

    fn changed(&mut self) {
        self.changed_in_step();
        self.left_out = Edit::between(&self.timeline.design(), &self.design);
    }

    /// The same, where the design and the run are known to have changed alike.
    fn changed_in_step(&mut self) {
        self.revision += 1;
        self.judgements.clear();
        self.unsaved = self.design != self.saved;
    }

    /// The same, for a change that only a replay can keep.
    fn directed(&mut self) {
        self.changed();
        self.directed_at = self.revision;
    }
}
