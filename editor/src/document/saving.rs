//! A document's files: opening and saving the level, and the replay that it was opened from or is saved as.

use std::path::Path;

use anyhow::{Context, Result};
use quayside_sim::level::Level;
use quayside_sim::replay::{Replay, Timeline};
use quayside_sim::units::Tick;

use super::{Check, Document, LevelFile, Progress};
use crate::files::{self, Opened};

/// A replay that has been checked, with its whole run worked out so that any seek is quick.
pub struct Verified {
    check: Check,
    timeline: Timeline,
}

impl Verified {
    pub fn of(replay: Replay, progress: &Progress) -> Result<Verified> {
        let report = replay.verify(&mut |share| progress.report(share / 2.0))?;
        let length = replay.source.length;
        let mut timeline = Timeline::open(replay.source);
        while !timeline.approach(length, Tick::minutes(1)) {
            let share = timeline.tick().as_seconds() / length.as_seconds();
            anyhow::ensure!(progress.report(0.5 + share / 2.0), "cancelled");
        }
        Ok(Verified { check: Check { report, recorded: replay.evidence.series }, timeline })
    }
}

impl Document {
    /// Opens a level or a replay. A replay comes back too, to be verified.
    pub fn open(path: &Path) -> Result<(Document, Option<Replay>)> {
        let (file, name) = (LevelFile::at(path), Document::name_of(path));
        Ok(match files::open(path)? {
            Opened::Level(level) => (Document { file: Some(file), ..Document::new(&name, level) }, None),
            Opened::Replay(replay) => {
                let mut document = Document::of_run(&name, Timeline::open(replay.source.clone()));
                document.playback.pause_at = Some(replay.source.length);
                (document, Some(*replay))
            }
        })
    }

    /// A file's name without the extensions of levels and replays.
    pub fn name_of(path: &Path) -> String {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        [".port.json", ".json", ".replay"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name).to_owned()
    }

    /// Takes the verdict on the replay that was opened, and goes to where it diverged.
    pub fn take_verdict(&mut self, verified: Verified) {
        if self.revision == 0 && self.timeline.end() <= verified.timeline.end() {
            let diverged = verified.check.report.divergence.as_ref().map(|divergence| divergence.tick);
            self.playback.playing &= diverged.is_none();
            self.playback.seek(diverged.unwrap_or(self.cursor()));
            self.replace_timeline(verified.timeline);
            self.judgements = verified.check.report.outcome.judgements.clone();
        }
        self.check = Some(verified.check);
    }

    /// Writes the design. If that fails, it still counts as unsaved.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        files::save(path, self.design.to_text())?;
        (self.saved, self.unsaved) = (self.design.clone(), false);
        self.name = Document::name_of(path);
        self.file = Some(LevelFile::at(path));
        Ok(())
    }

    /// The work of saving the current branch as a replay. It gives the revision for [`Document::replay_saved`].
    pub fn save_replay(&mut self, path: &Path) -> impl FnOnce(&Progress) -> Result<u64> + use<> {
        self.finish_starting();
        let (source, revision, path) = (self.timeline.source(), self.revision, path.to_owned());
        move |progress| {
            files::save_replay(&path, &Replay::record(source, &mut |share| progress.report(share))?)?;
            Ok(revision)
        }
    }

    pub fn replay_saved(&mut self, revision: u64) {
        self.recorded_at = revision;
    }

    pub fn saved_design(&self) -> &Level {
        &self.saved
    }

    pub fn has_unsaved_design(&self) -> bool {
        self.unsaved
    }

    /// Whether the recording has live commands, expectations or a changed past that no replay file holds.
    pub fn has_unsaved_run(&self) -> bool {
        self.directed_at > self.recorded_at
    }

    pub fn has_changed_on_disk(&self) -> bool {
        self.file.as_ref().is_some_and(LevelFile::has_changed)
    }

    /// Takes the file's level in place of the design, as a step that can be undone.
    pub fn reload(&mut self) -> Result<()> {
        let file = LevelFile::at(self.path().context("the level has no file")?);
        self.saved = files::read_level(&file.path)?;
        self.file = Some(file);
        self.replace_design("Reload from disk", &self.saved.clone());
        Ok(())
    }

    /// Lets the next save replace whatever the file now holds.
    pub fn ignore_change_on_disk(&mut self) {
        if let Some(file) = &mut self.file {
            *file = LevelFile::at(&file.path);
            self.saved = files::read_level(&file.path).unwrap_or_default();
            self.unsaved = self.design != self.saved;
        }
    }
}
