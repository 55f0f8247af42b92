//! A container flow from ConFlowGen's CSV export, as the timetable and starting stock of a level.

mod dates;
mod sheet;
mod stock;
mod tables;
mod timetable;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use jiff::civil::DateTime;
use quayside_sim::level::Level;
use quayside_sim::units::{Tick, TimeError};

pub use dates::DateOrder;
pub use tables::{Export, FILES};

use crate::files::{self, FileError};

/// Which part of an export to take, and how to read it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The run starts here, with the containers that are in port as its stock.
    pub from: Option<Moment>,
    /// No vehicle is due from here on.
    pub to: Option<Moment>,
    /// Needed only if every date could be read both ways.
    pub dates: Option<DateOrder>,
}

/// A point in an export: `2025-03-05 06:00`, or `9d6h` into the run that the whole export would give.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    Date(DateTime),
    Elapsed(Tick),
}

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Moment, String> {
        match (text.parse(), text.trim().parse()) {
            (Ok(elapsed), _) => Ok(Moment::Elapsed(elapsed)),
            (_, Ok(date)) => Ok(Moment::Date(date)),
            (Err(error @ TimeError::TooLong(_)), _) => Err(error.to_string()),
            _ => Err(format!("`{text}` is neither a date like 2025-03-05 or 2025-03-05T06:00, nor a time like 9d6h")),
        }
    }
}

/// A level with an export as its timetable.
#[derive(Clone, Debug)]
pub struct Imported {
    pub level: Level,
    /// The date and time at which its run starts.
    pub start: DateTime,
    pub ships: usize,
    pub trains: usize,
    pub trucks: usize,
    /// The containers that those vehicles bring.
    pub brought: usize,
    /// The containers that are in port at the start.
    pub stock: usize,
    /// The containers of either sort whose vehicle isn't due in the window.
    pub staying: usize,
    /// What was changed or assumed, for the user to read.
    pub notes: Vec<String>,
}

/// Replaces the timetable and the starting stock of `level` with the export in `folder`.
pub fn import(folder: &Path, level: &Level, options: Options) -> Result<Imported, FileError> {
    let paths = find_files(folder)?;
    let texts = paths.iter().map(|path| path.as_deref().map(files::read_text).transpose());
    let texts = texts.collect::<Result<Vec<_>, _>>()?;
    let file = |index: usize| Some((paths[index].as_deref()?, texts[index].as_deref()?));
    Export::parse(folder, std::array::from_fn(file), options.dates)?.into_level(level, options)
}

/// The path of each of [`FILES`] that is in `folder`, in any letter case.
pub fn find_files(folder: &Path) -> Result<[Option<PathBuf>; FILES.len()], FileError> {
    let unreadable = |error| FileError::new(folder, format!("can't be read as the folder of an export: {error}"));
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(unreadable)?;
    Ok(FILES.map(|name| {
        let matching = entries.iter().filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
        // Of several spellings, the one in lower case sorts last.
        matching.map(|entry| entry.path()).max()
    }))
}
