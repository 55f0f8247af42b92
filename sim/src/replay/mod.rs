//! Recording runs, and playing them again: to verify, to compare, to shrink, and to move about in time.
//!
//! A [`Replay`] is a [`Source`], which says what to run, and the [`Evidence`] of what happened. To verify one is to
//! record its source again and compare the evidence. The [crate] page has examples.

mod bounded;
mod divergence;
mod evidence;
mod expectation;
mod file;
mod fingerprints;
mod outcome;
mod playback;
mod reading;
mod recorder;
mod run;
mod series;
mod shrink;
mod source;
mod timeline;
mod verify;

pub use divergence::{Difference, Divergence};
pub use evidence::Evidence;
pub use expectation::{Comparison, Expectation, Judgement};
pub use fingerprints::Fingerprints;
pub use outcome::{Outcome, Refused, Verdict};
pub use reading::{MetricChange, Reading};
pub use run::{Run, Watch};
pub use series::{Gauge, Series};
pub use source::{Source, Stamped};
pub use timeline::{Branch, Fate, Timeline};
pub use verify::{Diff, Report, Scrutiny};

use crate::level::TextError;
use crate::limits;
use crate::units::Tick;

/// A run that can be played again, and what happened in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// What to run.
    pub source: Source,
    /// What happened when it was recorded.
    pub evidence: Evidence,
}

/// Hears how far long work has come, from 0 to 1, and says whether to go on.
pub type Progress<'a> = &'a mut dyn FnMut(f64) -> bool;

/// Why a replay can't be read, made or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The bytes do not start like a replay.
    #[error("this is not a Quayside replay")]
    NotAReplay,
    /// The file has this later format.
    #[error("this replay has format {0}, from a newer Quayside; this one reads format {current}", current = file::FORMAT)]
    Newer(u32),
    /// The file is cut short or altered.
    #[error("this replay is damaged: {0}")]
    Damaged(String),
    /// It is past the limit on size.
    #[error("a replay is at most {} MiB once decompressed", limits::FILE_BYTES >> 20)]
    TooLarge,
    /// The run is past the limit on length.
    #[error("a replay lasts at most {limit}, and this run lasts {0}", limit = limits::REPLAY_LENGTH)]
    TooLong(Tick),
    /// The text of the source is at fault.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The source asks for what no run can do, such as a command after the end.
    #[error("{0}")]
    Source(String),
    /// Only a replay that fails can be shrunk.
    #[error("this replay does not fail, so there is nothing to shrink")]
    NothingToShrink,
    /// The [`Progress`] function said to stop.
    #[error("cancelled")]
    Cancelled,
}
