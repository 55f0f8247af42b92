//! What the map shows of the gesture under way.

use std::sync::Arc;

use quayside_sim::edit::{self, Plan, Refusal, Site};
use quayside_sim::geom::{Point, Rect};
use quayside_sim::lanes::Direction;
use quayside_sim::level::{Edit, Object};
use quayside_sim::network::{ObjectId, PathId, Placed};

use super::lanes::Mouth;
use super::selection::object_under;
use super::{Gesture, Pointer, Tool, Tools, route};

#[derive(Clone, Debug, Default)]
pub struct Preview {
    /// Whether the proposed edit fits, if there is one.
    pub plan: Option<Result<Plan, Refusal>>,
    /// The ghost: the objects that the edit would add or change.
    pub added: Vec<Arc<Object>>,
    pub removed: Vec<ObjectId>,
    pub hover: Option<ObjectId>,
    pub marquee: Option<Rect>,
    /// Points that can be grabbed or snapped to.
    pub handles: Vec<Point>,
    pub route: Vec<PathId>,
    pub arrow: Option<(Point, Point)>,
    /// A few words to show by the pointer.
    pub note: Option<String>,
}

impl Preview {
    pub(super) fn of(site: Site, edit: Edit) -> Preview {
        let removals = edit.objects.iter().filter(|(_, object)| object.is_none());
        let removed = removals.filter_map(|(name, _)| site.network.find(name)).collect();
        let mut added: Vec<_> =
            edit.objects.values().flatten().filter(|object| object.check().is_ok()).cloned().collect();
        let plan = (!edit.is_empty()).then(|| edit::plan(site.level, site.network, edit));
        if let Some(Err(_)) = plan {
            added.retain(|object| !is_remnant(site, object));
        }
        Preview { added, removed, plan, ..Preview::default() }
    }
}

/// Whether it is what an edit leaves of a line that it cuts. In a refused ghost, that would look like part of the fault.
fn is_remnant(site: Site, object: &Object) -> bool {
    let holds = |old: &Placed| {
        let is_longer = old.bounds != object.bounds() && old.bounds.union(object.bounds()) == old.bounds;
        is_longer && old.object.heading == object.heading && old.object.straight() == object.straight()
    };
    object.straight().is_some() && site.network.object_at(object.at).is_some_and(|id| holds(&site.network[id]))
}

impl Tools {
    pub(super) fn look(&self, site: Site) -> Preview {
        let proposal = self.proposal(site);
        let mut preview =
            proposal.map(|it| Preview { note: it.note, ..Preview::of(site, it.edit) }).unwrap_or_default();
        match (&self.gesture, self.tool, self.pointer) {
            (Gesture::ShowingRoute { from, to }, ..) => return route::preview(site, *from, *to),
            (Gesture::Dragging { from, .. }, Tool::Route, Some(to)) => return route::preview(site, *from, to),
            (Gesture::Dragging { from, .. }, Tool::Lanes, Some(to)) => show_link(&mut preview, site, *from, to),
            (Gesture::Dragging { from, .. }, Tool::Select | Tool::Erase | Tool::Land, Some(to)) => {
                preview.marquee = (!to.is_still_at(*from)).then(|| Rect::spanning(from.cell(), to.cell()));
            }
            (Gesture::Idle, Tool::Select, pointer) => {
                preview.hover = pointer.and_then(|pointer| object_under(site, pointer));
                preview.handles =
                    self.handles(site).into_iter().flat_map(|(_, handles)| handles).map(|(_, at)| at).collect();
            }
            (Gesture::Idle, Tool::Route, Some(pointer)) => preview.hover = route::place_under(site, pointer),
            (Gesture::Idle, Tool::Lanes, Some(pointer)) => show_entering_lanes(&mut preview, site, pointer),
            (_, Tool::Road | Tool::Rail | Tool::Channel, Some(pointer)) if preview.plan.is_none() => {
                let line = self.kinds.get(&self.tool).and_then(edit::Line::through);
                preview.marquee = line.map(|line| edit::foothold(site, &line, pointer.at, pointer.slack_cells()));
            }
            _ => {}
        }
        preview
    }
}

fn show_entering_lanes(preview: &mut Preview, site: Site, pointer: Pointer) {
    let mouth = Mouth::entering(site, pointer);
    let junction = object_under(site, pointer).filter(|&id| site.network[id].junction.is_some());
    preview.hover = mouth.map(|mouth| mouth.junction).or(junction);
    preview.handles =
        preview.hover.into_iter().flat_map(|id| Mouth::all(site, id, Direction::Forward)).map(Mouth::point).collect();
    preview.note = mouth.map(Mouth::name);
}

fn show_link(preview: &mut Preview, site: Site, from: Pointer, to: Pointer) {
    let Some(source) = Mouth::entering(site, from) else { return };
    let target = source.target(site, to);
    preview.hover = Some(source.junction);
    preview.handles = Mouth::all(site, source.junction, Direction::Backward).map(Mouth::point).collect();
    preview.arrow = Some((source.point(), target.map_or(to.at, Mouth::point)));
    preview.note = target.map(|target| format!("{} to {}", source.name(), target.name()));
}
