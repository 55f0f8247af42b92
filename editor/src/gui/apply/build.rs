//! Carries out the actions that change the design or the tools.

use anyhow::{Context as _, Result, bail};
use egui::{Context, ViewportCommand};
use quayside_sim::edit::{self, Site};
use quayside_sim::level::{Edit, Kind, Level, Name, Object};
use quayside_sim::world::Answer;

use crate::gui::Editor;
use crate::gui::action::Build;
use crate::gui::palette::held_blueprint;
use crate::gui::preferences::Side;
use crate::tools::{Finished, Input, Tool};

impl Editor {
    pub(super) fn build(&mut self, context: &Context, action: Build) -> Result<()> {
        match action {
            Build::Edit(label, edit) => self.edit(context, &label, edit)?,
            Build::Reshape(label, kinds) => self.edit(context, &label, self.reshaping(kinds))?,
            Build::Rename(renaming, old, new) => {
                let was_selected = self.tools.selection().contains(&old);
                self.edit(context, &format!("Rename {old}"), renaming(self.site().level, &old, &new)?)?;
                if was_selected {
                    self.tools.select([new]);
                }
            }
            Build::GoToStep(_) if self.tools.is_busy() => self.cancel_gesture(),
            Build::GoToStep(done) => self.document.go_to_step(done)?,
            Build::Tool(tool) => self.choose(tool),
            Build::ToolOptions(new) => self.tools.kind_mut().into_iter().for_each(|kind| *kind = new.clone()),
            Build::AvoidObstacles(avoid) => self.tools.avoid_obstacles = avoid,
            Build::Input(input) => self.input(context, input)?,
            Build::Select(names) => self.tools.select(names),
            Build::Copy => self.copy(context),
            Build::Cut => {
                self.copy(context);
                self.input(context, Input::Delete)?;
            }
            Build::AskForClipboard => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Build::Paste(text) => {
                self.hold("Paste", Level::from_text(&text).context("the clipboard holds no part of a port")?)
            }
            Build::Blueprint(blueprint) => self.hold(blueprint.label(), blueprint.level(self.site().network.hand())),
            Build::OwnBlueprint(name) => self.hold(&name, self.shelf.read(&name)?),
            Build::KeepBlueprint(name) => {
                self.shelf.keep(&name, &self.tools.copy(self.site()).context("nothing is selected")?)?;
                self.notify(context, format!("\"{name}\" is now among the blueprints"), false);
            }
            Build::ForgetBlueprint(name) => self.shelf.forget(&name)?,
            Build::CatchUpLeftOut => self.document.build_left_out_edits()?,
            Build::DiscardLeftOut => self.document.discard_left_out_edits(),
        }
        Ok(())
    }

    pub(in crate::gui) fn tell_tools(&mut self, input: Input) -> Option<Finished> {
        let world = self.document.world();
        self.tools.handle(Site { level: world.level(), network: world.network() }, input)
    }

    pub(super) fn cancel_gesture(&mut self) {
        if self.tools.is_busy() {
            self.tell_tools(Input::Cancel);
        }
    }

    pub(super) fn edit(&mut self, context: &Context, label: &str, edit: Edit) -> Result<()> {
        if self.document.edit(label, edit)? == Answer::AfterDraining {
            self.notify(context, "It is in use, so this happens once it has drained. Undo cancels the wait.", false);
        }
        Ok(())
    }

    fn site(&self) -> Site<'_> {
        Site { level: self.document.world().level(), network: self.document.world().network() }
    }

    fn input(&mut self, context: &Context, input: Input) -> Result<()> {
        if matches!(input, Input::Cancel) {
            self.inspected = None;
        }
        let was_selected = matches!(input, Input::Press(_) | Input::Release(_)).then(|| self.tools.selection().clone());
        let places_blueprint = self.tools.tool() == Tool::Paste && held_blueprint(&self.held).is_some();
        let finished = self.tell_tools(input);
        if let (Input::Release(_), Some(Err(refusal))) = (input, &self.tools.preview().plan) {
            // The note by the pointer goes with its next move.
            bail!("nothing was built: {refusal}");
        }
        if places_blueprint {
            // The next step is to join it up, not to change its parts.
            self.tools.select([]);
        }
        let selection = self.tools.selection();
        if was_selected.is_some_and(|before| before != *selection && !selection.is_empty()) {
            self.preferences.layout.side = Side::Properties;
        }
        finished.map_or(Ok(()), |Finished { label, edit }| self.edit(context, &label, edit))
    }

    fn choose(&mut self, tool: Tool) {
        self.tools.choose(tool);
        if tool != Tool::Select {
            self.tools.select([]);
        }
        if self.tools.kind_mut().is_some() && self.preferences.layout.side != Side::Problems {
            self.preferences.layout.side = Side::Properties;
        }
        self.inspected = None;
        self.tell_tools(Input::Refresh);
    }

    fn hold(&mut self, label: &str, clip: Level) {
        self.tools.hold(label, clip);
        self.held = label.to_owned();
        self.tell_tools(Input::Refresh);
    }

    fn copy(&self, context: &Context) {
        if let Some(text) = self.tools.copy(self.site()) {
            context.copy_text(text);
        }
    }

    fn reshaping(&self, kinds: Vec<(Name, Kind)>) -> Edit {
        let site = self.site();
        let placed = |(name, kind): (Name, Kind)| {
            Some((name.clone(), Object::new(site.level.objects.get(&name)?.frame(), kind)))
        };
        edit::reshape(site, kinds.into_iter().filter_map(placed))
    }
}
