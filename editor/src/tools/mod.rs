//! What the pointer and keys do on the map: one state machine per gesture, with no egui in it.
//!
//! A gesture only ever proposes. The ghost shows the plan for its proposal, and letting go commits that same plan.

mod handles;
mod lanes;
mod palette;
mod preview;
mod proposals;
mod route;
mod selection;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use quayside_sim::edit::{self, Clip};
pub use quayside_sim::edit::{Axis, Site};
use quayside_sim::geom::{Cell, Heading, Point, Turn};
use quayside_sim::lanes::Hand;
use quayside_sim::level::{Edit, Kind, Level, Name};
use quayside_sim::limits;

use handles::Handle;
pub use palette::Tool;
pub use preview::Preview;

/// The tool in hand, its options, the selection and the gesture under way.
#[derive(Debug)]
pub struct Tools {
    /// Whether a dragged line looks for a way round what blocks it.
    pub avoid_obstacles: bool,
    tool: Tool,
    kinds: BTreeMap<Tool, Kind>,
    /// The side of the road that `kinds` are set up for.
    hand: Hand,
    /// The way that a placed object faces when it snaps to nothing.
    heading: Heading,
    /// Shared, so that a reader can tell at a glance whether it has changed.
    selection: Arc<BTreeSet<Name>>,
    /// What [`Tool::Paste`] puts down, and its label.
    held: Option<(String, Clip)>,
    gesture: Gesture,
    pointer: Option<Pointer>,
    preview: Preview,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Move(Pointer),
    Press(Pointer),
    Release(Pointer),
    /// The pointer left the map.
    Leave,
    Rotate(Turn),
    Flip(Axis),
    Nudge(Heading),
    /// Takes up the tool and options of the object under the pointer.
    Pick,
    Delete,
    Duplicate,
    SelectAll,
    /// Ends the gesture; with none, puts the tool down; with none, clears the selection.
    Cancel,
    /// The level or the options changed.
    Refresh,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    pub at: Point,
    /// How far it may be off what it means, in cells. That depends on the zoom.
    pub slack: f64,
    pub shift: bool,
    pub ctrl: bool,
}

/// One gesture's edit, which is one step to undo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finished {
    pub label: String,
    pub edit: Edit,
}

#[derive(Clone, Debug, Default)]
enum Gesture {
    #[default]
    Idle,
    /// Drawing with the tool in hand, or a selection box. `choice` counts through a line's courses.
    Dragging {
        from: Pointer,
        choice: usize,
        by_clicks: bool,
    },
    Moving {
        from: Pointer,
        clip: Clip,
    },
    Resizing {
        name: Name,
        handle: Handle,
    },
    /// The route tool's answer stays until the next press.
    ShowingRoute {
        from: Pointer,
        to: Pointer,
    },
}

impl Pointer {
    pub fn at(x: f64, y: f64) -> Pointer {
        Pointer { at: Point::new(x, y), ..Pointer::default() }
    }

    fn cell(self) -> Cell {
        Cell::containing(self.at)
    }

    fn slack_cells(self) -> i32 {
        self.slack.round().max(1.0) as i32
    }

    /// Whether it has not left the place where it was pressed.
    fn is_still_at(self, pressed: Pointer) -> bool {
        (self.at - pressed.at).length() <= (self.slack / 2.0).max(0.5)
    }

    fn on_the_map(self) -> Pointer {
        const MOST_SLACK: f64 = 20.0;
        let edge = f64::from(limits::COORDINATE);
        let at = Point::new(self.at.x.clamp(-edge, edge), self.at.y.clamp(-edge, edge));
        Pointer { at, slack: self.slack.clamp(0.0, MOST_SLACK), ..self }
    }
}

impl Default for Tools {
    fn default() -> Tools {
        Tools {
            avoid_obstacles: true,
            tool: Tool::Select,
            kinds: Tool::PALETTE.iter().filter_map(|tool| Some((*tool, tool.usual_kind()?))).collect(),
            hand: Hand::Right,
            heading: Heading::East,
            selection: Arc::default(),
            held: None,
            gesture: Gesture::Idle,
            pointer: None,
            preview: Preview::default(),
        }
    }
}

impl Tools {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Takes up a tool, which ends any gesture.
    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.gesture, self.preview) = (tool, Gesture::Idle, Preview::default());
    }

    /// Takes up a piece of level, which follows the pointer until a click puts a copy down.
    pub fn hold(&mut self, label: &str, clip: Level) {
        self.held = Some((label.to_owned(), Clip(clip)));
        self.choose(Tool::Paste);
    }

    /// What the tool in hand lays or places. A line's shape comes from the drag.
    pub fn kind_mut(&mut self) -> Option<&mut Kind> {
        self.kinds.get_mut(&self.tool).filter(|kind| !matches!(kind, Kind::Rail(_) | Kind::Channel(_)))
    }

    pub fn selection(&self) -> &Arc<BTreeSet<Name>> {
        &self.selection
    }

    pub fn select(&mut self, names: impl IntoIterator<Item = Name>) {
        self.selection = Arc::new(names.into_iter().collect());
    }

    /// The selection as level text.
    pub fn copy(&self, site: Site) -> Option<String> {
        self.selected_clip(site).map(|clip| clip.0.to_text())
    }

    /// Whether a gesture is under way.
    pub fn is_busy(&self) -> bool {
        !matches!(self.gesture, Gesture::Idle | Gesture::ShowingRoute { .. })
    }

    pub fn preview(&self) -> &Preview {
        &self.preview
    }

    /// Renews the preview, and returns the edit of a gesture that this input finishes, if it fits. Once that edit is
    /// applied, [`Input::Refresh`] brings the ghost back.
    pub fn handle(&mut self, site: Site, input: Input) -> Option<Finished> {
        if matches!(input, Input::Refresh) {
            self.follow(site.level);
        }
        if let Input::Move(pointer) | Input::Press(pointer) | Input::Release(pointer) = input {
            self.pointer = Some(pointer.on_the_map());
        }
        let Some(proposal) = self.react(site, input) else {
            self.preview = self.look(site);
            return None;
        };
        match edit::plan(site.level, site.network, proposal.edit.clone()) {
            Ok(plan) => {
                self.preview = Preview::default();
                self.after(proposal.selects);
                Some(Finished { label: proposal.label, edit: plan.into_edit() }).filter(|done| !done.edit.is_empty())
            }
            Err(_) => {
                self.preview = Preview::of(site, proposal.edit);
                None
            }
        }
    }

    /// Changes state, and returns what the input asks to commit.
    fn react(&mut self, site: Site, input: Input) -> Option<proposals::Proposal> {
        match input {
            Input::Press(_) => self.press(site, self.pointer?),
            Input::Release(_) => return self.release(site, self.pointer?),
            Input::Rotate(turn) => return self.rotate(site, turn),
            Input::Flip(axis) => return self.flip(site, axis),
            Input::Nudge(heading) => return self.nudge(site, heading),
            Input::Delete => return self.delete(site),
            Input::Duplicate => self.hold("Duplicate", self.selected_clip(site)?.0),
            Input::SelectAll => self.select(site.level.objects.keys().cloned()),
            Input::Pick => self.pick(site, self.pointer?),
            Input::Cancel => self.cancel(),
            Input::Leave if !self.is_busy() => self.pointer = None,
            Input::Leave | Input::Move(_) | Input::Refresh => {}
        }
        None
    }

    fn press(&mut self, site: Site, pointer: Pointer) {
        if !matches!(self.gesture, Gesture::Dragging { by_clicks: true, .. }) {
            let grab = if self.tool == Tool::Select { self.grab(site, pointer) } else { None };
            self.gesture = grab.unwrap_or(Gesture::Dragging { from: pointer, choice: 0, by_clicks: false });
        }
    }

    fn release(&mut self, site: Site, pointer: Pointer) -> Option<proposals::Proposal> {
        let proposal = if self.is_busy() { self.proposal(site) } else { return None };
        match (std::mem::take(&mut self.gesture), self.tool) {
            (
                Gesture::Dragging { from, by_clicks: false, .. },
                Tool::Road | Tool::Rail | Tool::Channel | Tool::Route,
            ) if pointer.is_still_at(from) => {
                self.gesture = Gesture::Dragging { from, choice: 0, by_clicks: true };
            }
            (Gesture::Dragging { from, .. }, Tool::Route) => self.gesture = Gesture::ShowingRoute { from, to: pointer },
            (Gesture::Dragging { from, .. }, Tool::Select) => self.select_between(site, from, pointer),
            (Gesture::Moving { from, .. }, _) if proposal.is_none() => self.select_between(site, from, from),
            _ => {}
        }
        proposal
    }

    /// What follows a commit: it may leave something selected, and a paste is over unless Shift asks for another.
    fn after(&mut self, selects: Option<BTreeSet<Name>>) {
        if let Some(names) = selects {
            self.selection = Arc::new(names);
        }
        if self.tool == Tool::Paste && !self.pointer.is_some_and(|pointer| pointer.shift) {
            self.choose(Tool::Select);
        }
    }

    fn cancel(&mut self) {
        match (std::mem::take(&mut self.gesture), self.tool) {
            (Gesture::Idle, Tool::Select) => self.select([]),
            (Gesture::Idle, _) => self.choose(Tool::Select),
            _ => {}
        }
    }

    fn pick(&mut self, site: Site, pointer: Pointer) {
        if let Some((tool, object)) = selection::object_under(site, pointer)
            .map(|id| &site.network[id].object)
            .map(|object| (Tool::for_kind(&object.kind), object))
        {
            if self.kinds.get(&tool).is_some_and(|kind| kind.label() == object.kind.label())
                && tool != Tool::TurningPlace
            {
                self.kinds.insert(tool, object.kind.clone());
            }
            self.heading = object.heading;
            self.choose(tool);
        }
    }

    /// Keeps up with a level that changes under the tools, as by undo.
    fn follow(&mut self, level: &Level) {
        if !self.selection.iter().all(|name| level.objects.contains_key(name)) {
            Arc::make_mut(&mut self.selection).retain(|name| level.objects.contains_key(name));
        }
        if std::mem::replace(&mut self.hand, level.settings.drive_on) != self.hand {
            self.kinds.values_mut().filter_map(Kind::lanes_mut).for_each(|lanes| *lanes = lanes.mirrored());
        }
        if matches!(&self.gesture, Gesture::Moving { clip, .. } if !clip.0.objects.keys().all(|name| level.objects.contains_key(name)))
        {
            self.gesture = Gesture::Idle;
        }
    }
}
