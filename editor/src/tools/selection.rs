//! Selecting, and the keys that act on the selection or on whatever is in hand.

use std::sync::Arc;

use quayside_sim::edit::{self, Axis, Clip, Site};
use quayside_sim::geom::{Heading, Rect, Turn};
use quayside_sim::level::{Kind, Name};
use quayside_sim::network::ObjectId;

use super::handles::Handle;
use super::proposals::{Proposal, label_for, replacing};
use super::{Gesture, Pointer, Tool, Tools};

fn is_water(site: Site, id: ObjectId) -> bool {
    matches!(site.network[id].object.kind, Kind::Water(_))
}

/// What the pointer is on. From afar, a thin object close by counts too.
pub(super) fn object_under(site: Site, pointer: Pointer) -> Option<ObjectId> {
    let within = |cells| {
        let near = site.network.objects_in(Rect::of(pointer.cell()).grown(cells)).into_iter();
        near.filter(|&id| !is_water(site, id)).min_by_key(|&id| &site.network[id].name)
    };
    (0..=(pointer.slack / 2.0) as i32).find_map(within).or_else(|| site.network.object_at(pointer.cell()))
}

impl Tools {
    pub(super) fn selected_clip(&self, site: Site) -> Option<Clip> {
        Some(Clip::of(site.level, &self.selection)).filter(|clip| !clip.0.objects.is_empty())
    }

    /// The name of the one selected object, and its handles.
    pub(super) fn handles(&self, site: Site) -> Option<(&Name, Vec<(Handle, quayside_sim::geom::Point)>)> {
        let name = self.selection.first().filter(|_| self.selection.len() == 1)?;
        Some((name, Handle::all_of(site.level.objects.get(name)?)))
    }

    /// The gesture of a press on a handle or an object. Unselected water is ground, on which a box can start.
    pub(super) fn grab(&mut self, site: Site, pointer: Pointer) -> Option<Gesture> {
        if pointer.shift || pointer.ctrl {
            return None;
        }
        if let Some((name, handles)) = self.handles(site) {
            let distance = |(_, at): &(Handle, _)| (pointer.at - *at).length();
            let nearest = handles.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let Some((handle, _)) = nearest.filter(|handle| distance(handle) <= pointer.slack.max(0.5)) {
                return Some(Gesture::Resizing { name: name.clone(), handle });
            }
        }
        let id = object_under(site, pointer)?;
        let name = &site.network[id].name;
        if !self.selection.contains(name) {
            self.select((!is_water(site, id)).then(|| name.clone()));
        }
        Some(Gesture::Moving { from: pointer, clip: self.selected_clip(site)? })
    }

    /// A click selects an object and a box all that it touches, but water only if all of it is inside. With Shift or
    /// Ctrl, a click toggles and a box adds.
    pub(super) fn select_between(&mut self, site: Site, from: Pointer, to: Pointer) {
        let name = |id: ObjectId| site.network[id].name.clone();
        if !(from.shift || from.ctrl) {
            self.select([]);
        }
        let selection = Arc::make_mut(&mut self.selection);
        if to.is_still_at(from) {
            let clicked = object_under(site, from).map(name).filter(|name| !selection.remove(name));
            selection.extend(clicked);
        } else {
            let cells = Rect::spanning(from.cell(), to.cell());
            let counts = |&id: &ObjectId| !is_water(site, id) || cells.union(site.network[id].bounds) == cells;
            selection.extend(site.network.objects_in(cells).into_iter().filter(counts).map(name));
        }
    }

    pub(super) fn rotate(&mut self, site: Site, turn: Turn) -> Option<Proposal> {
        match &mut self.gesture {
            Gesture::Dragging { choice, .. } if self.tool != Tool::Paste => *choice += 1,
            _ if self.kinds.contains_key(&self.tool) => self.heading = self.heading.turned(turn),
            _ => return self.transform(site, "Rotate", |clip| clip.rotated(turn)),
        }
        None
    }

    pub(super) fn flip(&mut self, site: Site, axis: Axis) -> Option<Proposal> {
        let Some(kind) = self.kinds.get_mut(&self.tool) else {
            return self.transform(site, "Flip", |clip| clip.flipped(axis));
        };
        kind.swap_sides();
        None
    }

    pub(super) fn nudge(&mut self, site: Site, heading: Heading) -> Option<Proposal> {
        let (east, south) = heading.delta();
        self.transform(site, "Move", |clip| clip.shifted(east, south))
    }

    /// Changes what is being carried, or else proposes that change to the selection.
    fn transform(&mut self, site: Site, verb: &str, change: impl FnOnce(Clip) -> Clip) -> Option<Proposal> {
        match (&mut self.gesture, &mut self.held, self.tool) {
            (Gesture::Moving { clip, .. }, ..) | (_, Some((_, clip)), Tool::Paste) => *clip = change(clip.clone()),
            (Gesture::Idle, _, Tool::Select) => return Some(replacing(site, verb, &change(self.selected_clip(site)?))),
            _ => {}
        }
        None
    }

    /// In the middle of a gesture it only ends the gesture.
    pub(super) fn delete(&mut self, site: Site) -> Option<Proposal> {
        let was_busy = self.is_busy();
        self.gesture = Gesture::Idle;
        let erase =
            || Proposal::new(label_for("Erase", self.selection.iter()), edit::erase(site, self.selection.iter()));
        (!was_busy && !self.selection.is_empty()).then(erase)
    }
}
