//! The edit that letting go would make now.

use std::collections::BTreeSet;

use quayside_sim::edit::{self, Clip, Drag, Line, Site};
use quayside_sim::geom::{Frame, Heading, Rect};
use quayside_sim::level::{Edit, HoldingArea, Kind, Name, Object};

use super::handles::with_length;
use super::selection::object_under;
use super::{Gesture, Pointer, Tool, Tools, lanes};

/// An edit that may or may not fit.
pub(super) struct Proposal {
    pub label: String,
    pub edit: Edit,
    /// The selection once it is made, if that changes.
    pub selects: Option<BTreeSet<Name>>,
    /// Its size, to show by the pointer.
    pub note: Option<String>,
}

impl Proposal {
    pub fn new(label: impl Into<String>, edit: Edit) -> Proposal {
        Proposal { label: label.into(), edit, selects: None, note: None }
    }

    fn noting(self, note: String) -> Proposal {
        Proposal { note: Some(note), ..self }
    }
}

impl Tools {
    pub(super) fn proposal(&self, site: Site) -> Option<Proposal> {
        let to = self.pointer?;
        match &self.gesture {
            Gesture::Idle => self.drawing(site, to, to, 0),
            Gesture::Dragging { from, choice, .. } => self.drawing(site, *from, to, *choice),
            Gesture::Moving { from, clip } => moving(site, clip, *from, to),
            Gesture::Resizing { name, handle } => {
                let resized = handle.drag(site.level.objects.get(name)?, to.at);
                let note = size_of(&resized);
                Some(
                    Proposal::new(format!("Resize {name}"), edit::reshape(site, [(name.clone(), resized)]))
                        .noting(note),
                )
            }
            Gesture::ShowingRoute { .. } => None,
        }
    }

    /// What the tool in hand makes of a drag, or of a click if the pointer has not moved.
    fn drawing(&self, site: Site, from: Pointer, to: Pointer, choice: usize) -> Option<Proposal> {
        let (cells, is_click) = (Rect::spanning(from.cell(), to.cell()), to.is_still_at(from));
        let area = || format!("{} × {}", metres(cells.width()), metres(cells.height()));
        match self.tool {
            Tool::Erase if is_click => {
                let name = &site.network[object_under(site, to)?].name;
                Some(Proposal::new(format!("Erase {name}"), edit::erase(site, [name])))
            }
            Tool::Lanes if self.is_busy() => lanes::proposal(site, from, to),
            Tool::Select | Tool::Route | Tool::Lanes => None,
            Tool::Road | Tool::Rail | Tool::Channel | Tool::Water | Tool::Land if is_click => None,
            Tool::Erase => Some(Proposal::new("Erase a box", edit::erase_within(site, cells))),
            Tool::Water => Some(Proposal::new("Draw water", edit::flood(site, cells)).noting(area())),
            Tool::Land => Some(Proposal::new("Draw land", edit::reclaim(site, cells)).noting(area())),
            Tool::Road | Tool::Rail | Tool::Channel => self.laying(site, from, to, choice),
            Tool::Paste => self.pasting(site, to),
            _ => {
                let object = self.placing(site, from, to)?;
                let (label, note) = (format!("Place {}", self.tool.label().to_lowercase()), size_of(&object));
                Some(Proposal {
                    note: (!is_click).then_some(note),
                    ..Proposal::new(label, edit::place(site, None, object))
                })
            }
        }
    }

    fn laying(&self, site: Site, from: Pointer, to: Pointer, choice: usize) -> Option<Proposal> {
        let kind = self.kinds.get(&self.tool)?;
        let drag = Drag {
            from: from.at,
            to: to.at,
            slack: to.slack_cells(),
            straight: to.shift,
            avoid_obstacles: self.avoid_obstacles,
            choice,
        };
        let cells = Rect::spanning(from.cell(), to.cell());
        let proposal = Proposal::new(format!("Draw {}", kind.label()), edit::drag(site, &Line::through(kind)?, drag));
        Some(proposal.noting(metres(cells.width() + cells.height() - 1)))
    }

    /// A drag gives the object its size and heading, where its kind has a size.
    fn placing(&self, site: Site, from: Pointer, to: Pointer) -> Option<Object> {
        let kind = self.kinds.get(&self.tool)?;
        let snap = |kind, heading, at| Some(edit::snap(site, kind, heading, at, to.slack_cells()));
        let (cells, heading) = (Rect::spanning(from.cell(), to.cell()), Heading::nearest(to.at - from.at));
        let (long, short) = (cells.width().max(cells.height()), cells.width().min(cells.height()));
        if long < HoldingArea::BAY_LENGTH || to.is_still_at(from) {
            return snap(kind, self.heading, from.at);
        }
        match (kind, with_length(kind, long)) {
            (Kind::HoldingArea(_), Some(Kind::HoldingArea(area))) => {
                let frame = if cells.width() >= cells.height() {
                    Frame::new(cells.min, Heading::East)
                } else {
                    Frame::new(cells.min, Heading::South).shifted(0, 1 - short)
                };
                Some(Object::new(frame, Kind::HoldingArea(HoldingArea { rows: short, ..area })))
            }
            (Kind::Junction(_), _) | (_, None) => snap(kind, heading, from.at),
            (_, Some(sized)) => {
                snap(&sized, heading, from.cell().centre() + heading.vector() * (f64::from(long - 1) / 2.0))
            }
        }
    }

    fn pasting(&self, site: Site, pointer: Pointer) -> Option<Proposal> {
        let (label, clip) = self.held.as_ref()?;
        let (edit, names) = clip.clone().snapped(site, pointer.at, pointer.slack_cells()).paste(site);
        Some(Proposal { selects: Some(names), ..Proposal::new(label, edit) })
    }
}

fn moving(site: Site, clip: &Clip, from: Pointer, to: Pointer) -> Option<Proposal> {
    let offset = to.at - from.at;
    let by = (offset.x.round() as i32, offset.y.round() as i32);
    let moved = if to.is_still_at(from) { clip.clone() } else { clip.clone().dragged(site, by, to.slack_cells()) };
    let stays = moved.0.objects.iter().all(|(name, object)| site.level.objects.get(name) == Some(object));
    (!stays).then(|| replacing(site, "Move", &moved))
}

/// Puts a changed clip in place of the objects that it was taken from.
pub(super) fn replacing(site: Site, verb: &str, clip: &Clip) -> Proposal {
    Proposal::new(label_for(verb, clip.0.objects.keys()), clip.replace(site))
}

pub(super) fn label_for<'a>(verb: &str, mut names: impl ExactSizeIterator<Item = &'a Name>) -> String {
    match (names.len(), names.next()) {
        (1, Some(name)) => format!("{verb} {name}"),
        (count, _) => format!("{verb} {count} objects"),
    }
}

fn metres(cells: i32) -> String {
    format!("{} m", quayside_sim::units::Length::cells(cells).as_metres())
}

fn size_of(object: &Object) -> String {
    match &object.kind {
        Kind::HoldingArea(area) => format!("{} bays × {} rows", area.bays, area.rows),
        Kind::Water(_) | Kind::Junction(_) => format!("{} × {}", metres(object.length()), metres(object.width())),
        _ => metres(object.length()),
    }
}
