//! What the editor has the scene draw over the port: the ghost, the selection, routes and problems.

use quayside_sim::geom::Rect;
use quayside_sim::limits;
use quayside_sim::network::Severity;
use quayside_sim::world::Answer;

use super::View;
use super::preferences::Side;
use crate::scene::{Fit, Mark};
use crate::tools::Tool;

/// More selected objects in sight than this get one box round them all.
const MOST_OUTLINED: usize = 1500;

pub(super) fn of(view: &View, in_sight: Rect) -> Vec<Mark> {
    let preview = view.tools.preview();
    let mut marks = Vec::new();
    if view.preferences.layout.side == Side::Problems {
        let placed = view.problems.iter().filter_map(|problem| Some((problem.place?, problem.severity)));
        marks.extend(placed.map(|(cells, severity)| Mark::Problem { cells, error: severity == Severity::Error }));
    }
    marks.extend(selection(view, in_sight.grown(limits::CRANE_REACH)));
    let hover = preview.hover.filter(|id| !marks.contains(&Mark::Selected(*id)));
    marks.extend(hover.map(if view.tools.tool() == Tool::Lanes { Mark::Selected } else { Mark::Hover }));
    marks.extend(preview.removed.iter().copied().map(Mark::Removal));
    if !preview.added.is_empty() {
        marks.push(Mark::Ghost { objects: preview.added.clone(), fit: ghost(view).0 });
    }
    if let Some(Err(refusal)) = &preview.plan {
        marks.push(Mark::Blocked(refusal.cells.clone()));
    }
    marks.push(Mark::Route(preview.route.clone()));
    marks.extend(preview.marquee.map(Mark::Marquee));
    marks.extend(preview.handles.iter().copied().map(Mark::Handle));
    marks.extend(preview.arrow.map(|(from, to)| Mark::Pointer { from, to }));
    marks.extend(view.inspected.map(|inspected| Mark::Entity(inspected.entity)));
    marks
}

fn selection(view: &View, in_sight: Rect) -> Vec<Mark> {
    let shown = view.selected.places.iter().filter(|(_, bounds)| bounds.intersection(in_sight).is_some());
    if shown.clone().nth(MOST_OUTLINED).is_some() {
        return shown.map(|(_, bounds)| *bounds).reduce(Rect::union).map(Mark::Marquee).into_iter().collect();
    }
    shown.filter_map(|(name, _)| view.network().find(name)).map(Mark::Selected).collect()
}

/// Whether the gesture under way would be built, and if not at once, why.
pub(super) fn ghost(view: &View) -> (Fit, Option<String>) {
    match &view.tools.preview().plan {
        None => (Fit::Now, None),
        Some(Err(refusal)) => (Fit::Refused, Some(refusal.to_string())),
        Some(Ok(plan)) => match view.document.answer(plan) {
            Ok(Answer::Now) => (Fit::Now, None),
            Ok(Answer::AfterDraining) => (Fit::AfterDraining, Some("in use: this happens once it has drained".into())),
            Err(refusal) => (Fit::Refused, Some(refusal.to_string())),
        },
    }
}
