//! A junction's arms, and the paths that its lane links take across it.

use std::f64::consts::PI;
use std::sync::Arc;

use crate::geom::{Curve, Heading, Pose, Rect, Turn};
use crate::ids::Lookup;
use crate::lanes::{self, Arm, CrossSection, Fleet, Hand, LaneRef, Link, Routing, Side};
use crate::level::{End, Junction, Kind, Object, Role, Way};
use crate::limits;
use crate::units::Speed;

/// How a junction is routed. Its first ways are `routing.links`; any after those are for outside trucks only.
#[derive(Clone, Debug)]
pub struct JunctionPlan {
    pub rules: Arc<lanes::Junction>,
    /// The ends that touch it, in the order of `rules.arms`.
    pub arms: Vec<End>,
    pub routing: Arc<Routing>,
    /// Arrows and explicit links that don't fit the arms, and so are ignored.
    pub(crate) errors: Vec<String>,
    /// Further roads touch it, past the limits, and lead nowhere.
    pub(crate) crowded: bool,
}

impl JunctionPlan {
    /// The middle of a lane where it touches the junction, looking in.
    pub fn mouth(&self, lane: LaneRef) -> Pose {
        self.arms[lane.arm].frame.pose(0.0, lane.cell as f64 + 0.5)
    }
}

/// The plan and paths of a junction, given the ends that touch it and their speed limits in km/h.
pub(crate) fn junction_ways(object: &Object, arms: &[(End, Option<u32>)], hand: Hand) -> (Arc<JunctionPlan>, Vec<Way>) {
    RuleCache::default().lay_out(object, arms.to_vec(), hand)
}

/// Whether an end opens wholly into a junction on these cells.
pub(super) fn takes(junction: Rect, end: &End) -> bool {
    let from_outside = !junction.contains(end.frame.cell(-1, 0));
    end.lanes.is_some() && from_outside && junction.intersection(end.doorstep()) == Some(end.doorstep())
}

/// Lane links, worked out once for all junctions with the same arms.
#[derive(Clone, Debug, Default)]
pub(super) struct RuleCache(Lookup<Arc<lanes::Junction>, Routed>);

#[derive(Clone, Debug)]
struct Routed {
    rules: Arc<lanes::Junction>,
    local: Arc<Routing>,
    outside: Arc<[Link]>,
}

impl RuleCache {
    pub fn lay_out(
        &mut self,
        object: &Object,
        mut arms: Vec<(End, Option<u32>)>,
        hand: Hand,
    ) -> (Arc<JunctionPlan>, Vec<Way>) {
        arms.sort_by_key(|(end, _)| {
            let leftmost = crate::geom::Frame::new(object.at, end.frame.heading).locate(end.frame.at).1;
            (side(object, end) as u8, leftmost)
        });
        let widths = arms.iter().scan(0, |total, (end, _)| {
            *total += end.width();
            Some(*total)
        });
        let room = widths.take(limits::JUNCTION_ARMS).take_while(|total| *total <= limits::JUNCTION_LANES).count();
        let crowded = arms.drain(room..).count() > 0;
        let (arms, speeds): (Vec<End>, Vec<Option<u32>>) = arms.into_iter().unzip();
        let (rules, errors) = rules(object, &arms, hand);
        let Routed { rules, local, outside } = self.route(rules);
        let plan = JunctionPlan { rules, arms, routing: local, errors, crowded };

        let includes = |links: &[Link], link: &Link| links.iter().any(|it| (it.from, it.to) == (link.from, link.to));
        let outside_only = outside.iter().filter(|link| !includes(&plan.routing.links, link));
        let bounds = object.bounds();
        let links: Vec<&Link> = plan.routing.links.iter().chain(outside_only).collect();
        let ways = links.into_iter().map(|link| {
            let limit = [link.from, link.to].iter().filter_map(|lane| speeds[lane.arm]).min();
            let curve = crossing(plan.mouth(link.from), plan.mouth(link.to).reversed(), bounds);
            let limit = Speed::km_per_hour(limit.unwrap_or(limits::SPEED_LIMIT));
            Way::new(curve, Role::Link { zone: 0, kind: link.kind }, limit, !includes(&outside, link))
        });
        let ways = ways.collect();
        (Arc::new(plan), ways)
    }

    fn route(&mut self, rules: lanes::Junction) -> Routed {
        let rules = Arc::new(rules);
        let routed = self.0.entry(rules.clone()).or_insert_with(|| Routed {
            local: Arc::new(lanes::route(&rules, Fleet::Local)),
            outside: lanes::route(&rules, Fleet::Outside).links.into(),
            rules,
        });
        routed.clone()
    }
}

fn side(junction: &Object, arm: &End) -> Side {
    let quarters = (arm.frame.heading as usize + Heading::ALL.len() - junction.heading as usize) % 4;
    [Side::South, Side::West, Side::North, Side::East][quarters]
}

fn rules(object: &Object, ends: &[End], hand: Hand) -> (lanes::Junction, Vec<String>) {
    let arm = |end: &End| Arm::new(side(object, end), end.lanes.clone().unwrap_or_else(CrossSection::two_way));
    let mut rules = lanes::Junction { arms: ends.iter().map(arm).collect(), explicit: Vec::new(), hand };
    let Kind::Junction(Junction { arrows, links, .. }) = &object.kind else { return (rules, Vec::new()) };
    let mut errors = Vec::new();
    for (name, arrows) in arrows {
        let set = rules.find_arm(name).and_then(|arm| {
            rules.arms[arm].arrows = Some(arrows.clone());
            rules.validate().inspect_err(|_| rules.arms[arm].arrows = None)
        });
        errors.extend(set.err());
    }
    for (from, to) in links {
        let link = rules.find_lane(from).and_then(|from| Ok((from, rules.find_lane(to)?)));
        match link.and_then(|(from, to)| rules.validate_link(from, to).map(|()| (from, to))) {
            Ok(link) => rules.explicit.push(link),
            Err(error) => errors.push(error),
        }
    }
    (rules, errors.iter().map(ToString::to_string).collect())
}

/// The widest line-and-arc curve from one pose to another that stays inside the junction.
fn crossing(from: Pose, to: Pose, junction: Rect) -> Curve {
    let offset = to.point - from.point;
    let (ahead, across) = (offset.dot(from.direction), offset.dot(from.direction.right()));
    let turn = if across > 0.0 { Turn::Right } else { Turn::Left };
    let start = Curve::from(from);
    match from.direction.dot(to.direction) as i32 {
        1 if across.abs() <= ahead => start.s_bend(ahead, across),
        1 => start.quarter(ahead / 2.0, turn).line(across.abs() - ahead).quarter(ahead / 2.0, turn.opposite()),
        0 => {
            let radius = ahead.min(across.abs());
            start.line(ahead - radius).quarter(radius, turn).line(across.abs() - radius)
        }
        _ => u_turn(from, across.abs(), turn, junction),
    }
}

/// Between neighbouring lanes a half circle is too tight, so the path swings out like a keyhole if there is room.
fn u_turn(from: Pose, gap: f64, turn: Turn, junction: Rect) -> Curve {
    let sign = f64::from(turn.sign());
    let size = crate::geom::Point::new(junction.width().into(), junction.height().into());
    let depth = size.dot(from.direction).abs() - 0.5;
    let off_centre = (from.offset(0.0, sign * gap / 2.0) - junction.centre()).dot(from.direction.right()).abs();
    let side_room = size.dot(from.direction.right()).abs() / 2.0 - off_centre - 0.5;
    let swing = |radius: f64| libm::acos((gap + 2.0 * radius) / (4.0 * radius));
    let fits = |radius: &f64| {
        *radius > gap / 2.0 && *radius <= side_room && radius * (1.0 + 2.0 * libm::sin(swing(*radius))) <= depth
    };
    match [2.5, 2.0, 1.5, 1.0].into_iter().find(fits) {
        Some(radius) => {
            let out = -sign * swing(radius);
            Curve::from(from).arc(radius, out).arc(radius, sign * PI - 2.0 * out).arc(radius, out)
        }
        None => {
            let radius = depth.min(gap / 2.0);
            Curve::from(from).quarter(radius, turn).line(gap - 2.0 * radius).quarter(radius, turn)
        }
    }
}
