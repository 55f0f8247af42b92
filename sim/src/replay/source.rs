//! What a replay runs, and its text. Nothing here depends on the rules, so it outlives every change to them.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::bounded::at_most;
use super::file::FORMAT;
use super::{Expectation, ReplayError};
use crate::level::{Level, text};
use crate::limits;
use crate::units::Tick;
use crate::world::Command;

/// Everything that decides a run, and what is expected of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The level as it stands at tick 0, before any command.
    pub level: Level,
    /// Decides every random choice.
    pub seed: u64,
    /// In the order of their ticks.
    /// What is done.
    pub commands: Vec<Stamped>,
    /// How long the run lasts.
    pub length: Tick,
    /// What the run must reach.
    pub expectations: Vec<Expectation>,
}

/// A command and the tick at which it is given. The state at that tick shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stamped {
    /// When it is given.
    #[serde(rename = "at")]
    pub tick: Tick,
    pub command: Command,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a replay's source")]
struct Text<'a> {
    #[serde(rename = "format")]
    _format: u32,
    seed: u64,
    length: Tick,
    #[serde(default, deserialize_with = "at_most::<{ limits::EXPECTATIONS }, _, _>")]
    expectations: Vec<Expectation>,
    #[serde(default, deserialize_with = "at_most::<{ limits::REPLAY_COMMANDS }, _, _>")]
    commands: Vec<Stamped>,
    #[serde(borrow)]
    level: &'a RawValue,
}

impl Source {
    /// A run with no commands and no expectations.
    pub fn new(level: Level, seed: u64, length: Tick) -> Source {
        Source { level, seed, commands: Vec::new(), length, expectations: Vec::new() }
    }

    /// JSON with one expectation, command or object a line.
    pub fn to_text(&self) -> String {
        let parts = [
            format!("\"format\": {FORMAT}"),
            format!("\"seed\": {}", self.seed),
            format!("\"length\": \"{}\"", self.length),
            list("expectations", &self.expectations),
            list("commands", &self.commands),
            format!("\"level\": {}", self.level.to_text().trim_end().replace('\n', "\n  ")),
        ];
        format!("{{\n  {}\n}}\n", parts.join(",\n  "))
    }

    /// Reads any layout of that JSON. Commands may come in any order; those of one tick keep theirs.
    pub fn from_text(text: &str) -> Result<Source, ReplayError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a replay's source")]
        struct Head {
            format: u32,
        }
        let whole = text::Source(text);
        let Head { format } = whole.parse(text)?;
        if format > FORMAT {
            return Err(ReplayError::Newer(format));
        }
        let Text { seed, length, expectations, mut commands, level, .. } = whole.parse(text)?;
        commands.sort_by_key(|stamped| stamped.tick);
        let source = Source { level: whole.level(level.get())?, seed, commands, length, expectations };
        source.check()?;
        Ok(source)
    }

    /// Refuses what would be skipped in silence, or could not be read back.
    pub(super) fn check(&self) -> Result<(), ReplayError> {
        let end = self.length;
        let cause = if self.commands.len() > limits::REPLAY_COMMANDS {
            format!("a run has at most {} commands", limits::REPLAY_COMMANDS)
        } else if self.expectations.len() > limits::EXPECTATIONS {
            format!("a run has at most {} expectations", limits::EXPECTATIONS)
        } else if !self.commands.is_sorted_by_key(|stamped| stamped.tick) {
            "the commands are not in the order of their times".into()
        } else if let Some(Stamped { tick, command }) = self.commands.iter().find(|stamped| stamped.tick > end) {
            format!("the run ends at {end}, before the command at {tick} ({command})")
        } else if let Some(late) = self.expectations.iter().find(|expectation| expectation.due(end) > end) {
            format!("the run ends at {end}, too early to judge `{late}`")
        } else {
            return Ok(());
        };
        Err(ReplayError::Source(cause))
    }

    /// Ends the run at `length`, and drops what would come later.
    pub(super) fn cut(&mut self, length: Tick) {
        self.length = length;
        self.commands.retain(|stamped| stamped.tick <= length);
        self.expectations.retain(|expectation| expectation.due(length) <= length);
    }
}

fn list<T: Serialize>(key: &str, items: &[T]) -> String {
    let json = |item| serde_json::to_string(item).expect("a source's maps have only text as keys");
    let lines: Vec<_> = items.iter().map(|item| format!("\n    {}", json(item))).collect();
    format!("\"{key}\": [{}\n  ]", lines.join(","))
}
