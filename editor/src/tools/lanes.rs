//! The lanes tool: a click changes a lane's arrows, and a drag from lane to lane makes or removes an explicit link.

use quayside_sim::edit::Site;
use quayside_sim::geom::{Point, Rect};
use quayside_sim::lanes::{Arrow, Arrows, Direction, LaneRef};
use quayside_sim::level::{Edit, Junction, Kind, Object};
use quayside_sim::network::{JunctionPlan, ObjectId};

use super::Pointer;
use super::proposals::Proposal;

/// How far from a lane's mouth it can be grabbed, in cells. Its painted arrow lies within that.
const GRAB: i32 = 5;

/// A lane where it touches a junction.
#[derive(Clone, Copy)]
pub(super) struct Mouth<'a> {
    pub junction: ObjectId,
    plan: &'a JunctionPlan,
    lane: LaneRef,
}

impl<'a> Mouth<'a> {
    /// The entering lane that the pointer is on.
    pub fn entering(site: Site<'a>, pointer: Pointer) -> Option<Mouth<'a>> {
        let near = site.network.objects_in(Rect::of(pointer.cell()).grown(GRAB));
        nearest(near.into_iter().flat_map(|id| Mouth::all(site, id, Direction::Forward)), pointer)
    }

    /// The leaving lane of the same junction that the pointer is on.
    pub fn target(self, site: Site<'a>, pointer: Pointer) -> Option<Mouth<'a>> {
        nearest(Mouth::all(site, self.junction, Direction::Backward), pointer)
    }

    pub fn all(site: Site<'a>, junction: ObjectId, direction: Direction) -> impl Iterator<Item = Mouth<'a>> {
        site.network[junction].junction.iter().flat_map(move |plan| {
            let lanes = plan.rules.lanes().filter(move |(_, lane)| lane.direction == direction);
            lanes.map(move |(lane, _)| Mouth { junction, plan, lane })
        })
    }

    pub fn point(self) -> Point {
        self.plan.mouth(self.lane).point
    }

    pub fn name(self) -> String {
        self.plan.rules.lane_name(self.lane)
    }

    /// Its arm's arrows, with the next set for this lane among the directions that have a way out.
    fn next_arrows(self) -> Vec<Arrows> {
        use Arrow::{Left, Right, Straight};
        let (rules, arm) = (&self.plan.rules, self.lane.arm);
        let leads_out = |arrow: &Arrow| {
            let side = rules.arms[arm].side.turned(*arrow as usize + 1);
            rules
                .arms
                .iter()
                .any(|other| other.side == side && other.section.cells_running(Direction::Backward).next().is_some())
        };
        let all: [&[Arrow]; 7] =
            [&[Left], &[Left, Straight], &[Straight], &[Straight, Right], &[Right], &[Left, Right], &Arrow::ALL];
        let sets: Vec<Arrows> =
            all.iter().filter(|set| set.iter().all(leads_out)).map(|set| set.iter().copied().collect()).collect();
        let arrows = |cell| {
            let now = self.plan.routing.arrows.get(&LaneRef { arm, cell }).copied().unwrap_or_default();
            let next = sets.iter().skip_while(|set| **set != now).nth(1).or(sets.first());
            next.copied().filter(|_| cell == self.lane.cell).unwrap_or(now)
        };
        rules.arms[arm].entering().map(arrows).collect()
    }
}

fn nearest<'a>(mouths: impl Iterator<Item = Mouth<'a>>, pointer: Pointer) -> Option<Mouth<'a>> {
    let measured = mouths.filter_map(|mouth| {
        let pose = mouth.plan.mouth(mouth.lane);
        let offset = pointer.at - pose.point;
        let (inwards, aside) = (offset.dot(pose.direction), offset.dot(pose.direction.right()).abs());
        let on_it = (-f64::from(GRAB)..=1.5).contains(&inwards) && aside <= pointer.slack.clamp(0.5, 1.5);
        on_it.then_some((aside + inwards.abs() / 10.0, mouth))
    });
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mouth)| mouth)
}

pub(super) fn proposal(site: Site, from: Pointer, to: Pointer) -> Option<Proposal> {
    let source = Mouth::entering(site, from)?;
    let placed = &site.network[source.junction];
    let Kind::Junction(mut junction) = placed.object.kind.clone() else { return None };
    let arm = source.plan.rules.arm_name(source.lane.arm);
    let verb = if !to.is_still_at(from) {
        toggle_link(&mut junction, (source.name(), source.target(site, to)?.name()))
    } else if from.ctrl {
        junction.arrows.remove(&arm);
        junction.links.retain(|(lane, _)| *lane != source.name());
        "Reset"
    } else if source.plan.arms.len() > 2 {
        junction.arrows.insert(arm, source.next_arrows());
        "Change the arrows of"
    } else {
        return None;
    };
    let mut edit = Edit::default();
    edit.put(placed.name.clone(), Object::new(placed.object.frame(), Kind::Junction(junction)));
    Some(Proposal::new(format!("{verb} lane {}", source.name()), edit))
}

fn toggle_link(junction: &mut Junction, link: (String, String)) -> &'static str {
    if junction.links.contains(&link) {
        junction.links.retain(|other| *other != link);
        return "Unlink";
    }
    junction.links.push(link);
    junction.links.sort();
    "Link"
}
