//! Commands: the only way to change a running world.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Answer, World};
use crate::edit::{self, Refusal};
use crate::level::{Edit, Mode, Name};

/// Something that a user does to a world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Builds, removes or changes objects, the timetable, traffic or settings.
    Edit(Edit),
    /// New trips keep off this road. A truck under way goes round it if it can, and otherwise still drives through.
    CloseRoad(Name),
    OpenRoad(Name),
}

/// Why a command changed nothing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CommandRefusal {
    #[error(transparent)]
    Edit(#[from] Refusal),
    #[error("{0}")]
    Impossible(String),
}

impl World {
    /// Carries out a command at the current tick. A refused command changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<Answer, CommandRefusal> {
        match command {
            Command::Edit(edit) => {
                let plan = edit::plan(self.level(), self.network(), edit.clone())?;
                self.answer(&plan)?;
                Ok(self.accept(plan.edit()))
            }
            Command::CloseRoad(name) => self.set_closed(name, true),
            Command::OpenRoad(name) => self.set_closed(name, false),
        }
    }

    fn set_closed(&mut self, name: &Name, closed: bool) -> Result<Answer, CommandRefusal> {
        if self.built.level.objects.get(name).is_none_or(|object| object.kind.mode() != Some(Mode::Road)) {
            return Err(CommandRefusal::Impossible(format!("there is no road named `{name}`")));
        }
        let before = self.port();
        if closed {
            self.closed_roads.insert(name.clone());
        } else {
            self.closed_roads.remove(name);
        }
        self.journal.update(&before, &self.port());
        self.catch_up(&Default::default());
        Ok(Answer::Now)
    }
}

impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Command::Edit(edit) => out.write_str(&summary(edit)),
            Command::CloseRoad(name) => write!(out, "close {name}"),
            Command::OpenRoad(name) => write!(out, "open {name}"),
        }
    }
}

/// The first thing that an edit builds, or else removes or sets, and how many more there are.
fn summary(edit: &Edit) -> String {
    let objects =
        |built: bool| edit.objects.iter().filter(move |(_, object)| object.is_some() == built).map(|(name, _)| name);
    let mut changes = (objects(true).map(|name| format!("build {name}")))
        .chain(objects(false).map(|name| format!("remove {name}")))
        .chain(edit.timetable.keys().map(|name| format!("change the timetable entry {name}")))
        .chain(edit.traffic.keys().map(|name| format!("change the traffic {name}")))
        .chain(edit.settings.iter().map(|_| "change the settings".to_string()));
    match (changes.next(), changes.count()) {
        (None, _) => "change nothing".into(),
        (Some(first), 0) => first,
        (Some(first), more) => format!("{first}, and {more} more"),
    }
}
