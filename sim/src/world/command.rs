//! Commands: the only way to change a running world.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Answer, World};
use crate::dispatch::{Context, Dispatch};
use crate::edit::{self, Refusal};
use crate::level::{Edit, Mode, Name};
use crate::units::Tick;

/// Something that a user does to a world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Builds, removes or changes objects, the timetable, traffic or settings.
    Edit(Edit),
    /// New trips keep off this road. A truck under way goes round it if it can, and otherwise still drives through.
    CloseRoad(Name),
    /// Ends a closure.
    OpenRoad(Name),
    /// An extra visitor of this timetable entry is due now.
    CallVisitor(Name),
    /// This entry's next visitor that has no stop yet comes so much later.
    DelayVisitor(Name, Tick),
    /// On this crane path, the crane with this number from 0 finishes its lift and takes no other.
    HaltCrane(Name, u32),
    /// Ends a halt.
    ResumeCrane(Name, u32),
}

/// Why a command changed nothing.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CommandRefusal {
    /// The edit does not fit. The refusal names what is in the way.
    #[error(transparent)]
    Edit(#[from] Refusal),
    /// Any other reason, as a sentence.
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
            Command::CallVisitor(name) => self.tell_dispatch(|dispatch, cx| dispatch.call_visitor(cx, name)),
            Command::DelayVisitor(name, by) => self.tell_dispatch(|dispatch, cx| dispatch.delay_visitor(cx, name, *by)),
            Command::HaltCrane(path, crane) => {
                self.tell_dispatch(|dispatch, cx| dispatch.set_halted(cx, path, *crane, true))
            }
            Command::ResumeCrane(path, crane) => {
                self.tell_dispatch(|dispatch, cx| dispatch.set_halted(cx, path, *crane, false))
            }
        }
    }

    fn tell_dispatch(
        &mut self,
        act: impl FnOnce(&mut Dispatch, &mut Context) -> Result<(), String>,
    ) -> Result<Answer, CommandRefusal> {
        self.with_dispatch(act).map(|()| Answer::Now).map_err(CommandRefusal::Impossible)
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
            Command::CallVisitor(name) => write!(out, "call {name}"),
            Command::DelayVisitor(name, by) => write!(out, "delay {name} by {by}"),
            Command::HaltCrane(path, crane) => write!(out, "halt crane {crane} of {path}"),
            Command::ResumeCrane(path, crane) => write!(out, "resume crane {crane} of {path}"),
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
