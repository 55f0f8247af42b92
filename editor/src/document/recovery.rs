//! Recovery files: a copy of unsaved work that follows it within a second, and outlives a crash.
//!
//! Each window has a folder, and holds a lock in it while it lives. A folder whose lock is free was left by a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use quayside_sim::level::Level;
use quayside_sim::replay::{Source, Timeline};
use quayside_sim::units::Tick;
use serde::{Deserialize, Serialize};

use super::{Document, Job, LevelFile};
use crate::files;

const WORK: &str = "work.json";
const LOCK: &str = "lock";
/// Between writes for a run that only grows longer. A change is written at once.
const PAUSE: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
struct Work {
    name: String,
    file: Option<LevelFile>,
    design: String,
    recording: String,
    cursor: Tick,
}

/// This window's recovery file.
pub struct Recovery {
    root: PathBuf,
    place: Option<Place>,
    /// The revision and the length of run that the file holds.
    kept: Option<(u64, Tick)>,
    last_write: Option<Instant>,
    writing: Option<Job<()>>,
}

struct Place {
    folder: PathBuf,
    _lock: File,
}

impl Place {
    fn claim(folder: PathBuf) -> Result<Place> {
        let lock = File::create(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Place { folder, _lock: lock })
    }

    fn new(root: &Path) -> Result<Place> {
        fs::create_dir_all(root)?;
        Place::claim(tempfile::Builder::new().prefix("window-").tempdir_in(root)?.keep())
    }

    fn remove(self) {
        // At worst the work is offered once more.
        fs::remove_dir_all(&self.folder).ok();
    }
}

impl Recovery {
    pub fn new(root: PathBuf) -> Recovery {
        Recovery { root, place: None, kept: None, last_write: None, writing: None }
    }

    /// Brings the file up to date, or removes it once all is saved. Returns whether to call again soon.
    pub fn follow(&mut self, document: &Document) -> Result<bool> {
        if let Some(writing) = &mut self.writing {
            let Some(outcome) = writing.finish() else { return Ok(true) };
            self.writing = None;
            outcome?;
        }
        let unrecorded = document.revision > document.recorded_at && !document.timeline.commands().is_empty();
        if !(unrecorded || document.has_unsaved_run() || document.has_unsaved_design()) {
            self.clear();
            return Ok(false);
        }
        let state = Some((document.revision, document.timeline.end()));
        if state == self.kept {
            return Ok(false);
        }
        let only_time_passed = self.kept.is_some_and(|(revision, _)| revision == document.revision);
        if !only_time_passed || self.last_write.is_none_or(|last| last.elapsed() >= PAUSE) {
            (self.kept, self.last_write) = (state, Some(Instant::now()));
            self.write(document).with_context(|| format!("{} can't be written", self.root.display()))?;
        }
        Ok(true)
    }

    /// Removes the file, when the user has saved or given up the work.
    pub fn clear(&mut self) {
        if let Some(writing) = self.writing.take() {
            writing.wait().ok();
        }
        self.kept = None;
        if let Some(place) = self.place.take() {
            place.remove();
        }
    }

    /// Takes over an orphan's file, so that its work is never without one.
    pub fn adopt(&mut self, orphan: Orphan) {
        self.clear();
        self.place = Some(orphan.place);
    }

    /// The work that crashed windows left, newest first.
    pub fn orphans(&self) -> Vec<Orphan> {
        let folders = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let mut orphans: Vec<Orphan> = folders.filter_map(|folder| Orphan::read(folder.path()).ok()).collect();
        orphans.sort_by_key(|orphan| orphan.age);
        orphans
    }

    fn write(&mut self, document: &Document) -> Result<()> {
        let place = self.place.take().map_or_else(|| Place::new(&self.root), Ok)?;
        let path = self.place.insert(place).folder.join(WORK);
        let (name, file, cursor) = (document.name.clone(), document.file.clone(), document.cursor());
        let (design, recording) = (document.design.clone(), document.timeline.source());
        self.writing = Some(Job::start("Writing the recovery file", move |_| {
            let work = Work { name, file, design: design.to_text(), recording: recording.to_text(), cursor };
            Ok(files::save(&path, serde_json::to_vec(&work)?)?)
        }));
        Ok(())
    }
}

/// Work that a crashed window left. No other window is offered it while this exists.
pub struct Orphan {
    pub age: Duration,
    place: Place,
    work: Work,
}

impl Orphan {
    fn read(folder: PathBuf) -> Result<Orphan> {
        let path = folder.join(WORK);
        let age = SystemTime::now().duration_since(fs::metadata(&path)?.modified()?).unwrap_or_default();
        Ok(Orphan { age, place: Place::claim(folder)?, work: serde_json::from_slice(&fs::read(path)?)? })
    }

    pub fn name(&self) -> &str {
        &self.work.name
    }

    /// The document as it was, unsaved. Its level's file is only read.
    pub fn document(&self) -> Result<Document> {
        let work = &self.work;
        let unreadable = || format!("{} can't be read", self.place.folder.join(WORK).display());
        let recording = Source::from_text(&work.recording).with_context(unreadable)?;
        let mut document = Document::of_run(&work.name, Timeline::open(recording));
        document.design = Level::from_text(&work.design).with_context(unreadable)?;
        document.saved = work.file.as_ref().and_then(|file| files::read_level(&file.path).ok()).unwrap_or_default();
        document.file = work.file.clone();
        document.playback.seek(work.cursor);
        document.changed();
        Ok(document)
    }

    pub fn discard(self) {
        self.place.remove();
    }
}
