//! Long work on a thread of its own, which reports its progress and can be cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::{self, JoinHandle};

/// Work that will give a `T`. Dropping it asks the work to stop.
pub struct Job<T> {
    pub title: String,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<anyhow::Result<T>>>,
}

/// What the work and its owner tell each other.
#[derive(Default)]
pub struct Progress {
    share: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Reports the share that is done, and returns whether to go on.
    pub fn report(&self, share: f64) -> bool {
        self.share.store((share as f32).to_bits(), Ordering::Relaxed);
        !self.cancelled.load(Ordering::Relaxed)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(title: impl Into<String>, work: impl FnOnce(&Progress) -> anyhow::Result<T> + Send + 'static) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Job { title: title.into(), progress, thread: Some(thread::spawn(move || work(&shared))) }
    }

    pub fn share_done(&self) -> f32 {
        f32::from_bits(self.progress.share.load(Ordering::Relaxed))
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Blocks until the work has ended.
    pub fn wait(mut self) -> anyhow::Result<T> {
        self.join()
    }

    /// The result, when the work has ended. The job is then spent.
    pub fn finish(&mut self) -> Option<anyhow::Result<T>> {
        self.is_finished().then(|| self.join())
    }

    /// Empties a slot once its work has ended, and gives the result unless that failed.
    pub fn take_finished(slot: &mut Option<Job<T>>) -> Option<T> {
        slot.take_if(|job| job.is_finished())?.wait().ok()
    }

    fn join(&mut self) -> anyhow::Result<T> {
        let ended = self.thread.take().and_then(|thread| thread.join().ok());
        ended.unwrap_or_else(|| Err(anyhow::anyhow!("{} stopped on an internal error", self.title)))
    }
}

/// Frees something on another thread. A large run takes longer than a frame to free.
pub fn discard(value: impl Send + 'static) {
    thread::spawn(move || drop(value));
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Ordering::Relaxed);
    }
}
