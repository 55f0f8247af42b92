//! Default arrows: examples, and a comparison with every other way to paint an arm.

use std::collections::BTreeSet;

use quayside_sim::lanes::{Arrow, Arrows, Fleet, Group, Hand, Junction, LaneRef, Link, LinkKind, Problem, route};

use super::junction;
use super::random::{ARROW_SETS, random_junction};

/// Checks the default arrows of the first arm.
#[track_caller]
fn check_arrows(text: &str, expected: &str) {
    let arrows = route(&junction(text), Fleet::Local).arrows;
    let first_arm = arrows.iter().filter(|(lane, _)| lane.arm == 0).map(|(_, arrows)| arrows.to_string());
    assert_eq!(first_arm.collect::<Vec<_>>().join(","), expected, "{text}");
}

#[test]
fn a_single_lane_goes_every_way_that_has_an_exit() {
    check_arrows("all: BF", "LSR");
    check_arrows("south west east: BF", "LR");
    check_arrows("south north east: BF; west: F", "SR");
    check_arrows("south west east: F", "S");
}

#[test]
fn directions_get_lanes_in_proportion_and_straight_wins_a_tie() {
    check_arrows("all: BBFF", "LS,SR");
    check_arrows("all: BBBFFF", "L,S,R");
    check_arrows("south: FFFFFF; west: BBB; north: BB; east: B", "L,L,L,S,S,R");
    check_arrows("south: FFF; west: FBBFFB; north: BBB; east: BF", "L,S,SR");
    check_arrows(
        &format!("all: {}{}", "B".repeat(2), "F".repeat(30)),
        &["L,", "S,", "R,"].map(|a| a.repeat(10)).concat()[..59],
    );
}

#[test]
fn displaced_lanes_turn_far() {
    check_arrows("all: B[FFBB]FFF", "L,L,S,S,R");
    check_arrows("south: FBBFFB; west: B; north: BBBB", "L,LS,S");
}

#[test]
fn express_lanes_do_not_turn_near_nor_service_lanes_far() {
    check_arrows("south: FFF|F; west: B; east: BBB", "L,L,L,R");
    check_arrows("south: F|FFF; west: BBB; east: B", "L,R,R,R");
}

#[test]
fn outside_trucks_get_every_direction_before_lanes_are_kept_apart() {
    check_arrows("south: fFf; west north east: B", "L,LSR,R");
    check_arrows("south: F|f; west north east: B", "LSR,R");
}

#[test]
fn arrows_keep_clear_of_explicit_links() {
    check_arrows("south: FFF; west north east: BB; south.2>west.1", "L,L,SR");
    check_arrows("south: BFF; west north east: BF; south.2>south.1", "L,LSR");
}

#[test]
fn two_groups_do_not_both_go_straight_into_a_fork_where_they_would_cross() {
    check_arrows("south: F|F; north: B|B; north: B|B; east: B", "S,R");
}

/// Judges ways to paint one arm by the links that they give.
struct Judge {
    junction: Junction,
    arm: usize,
    /// The entering lanes without explicit links.
    free: Vec<LaneRef>,
    exit_lanes: [f64; 3],
}

impl Judge {
    fn new(junction: Junction, arm: usize) -> Self {
        let entering: Vec<_> = junction.arms[arm].entering().map(|cell| LaneRef { arm, cell }).collect();
        let free = entering.iter().copied().filter(|&at| junction.explicit.iter().all(|link| link.0 != at)).collect();
        let mut judge = Self { junction, arm, free, exit_lanes: [0.0; 3] };
        let mut everywhere = Junction { explicit: Vec::new(), ..judge.junction.clone() };
        everywhere.arms[arm].arrows = Some(vec!["LSR".parse().unwrap(); entering.len()]);
        let links = route(&everywhere, Fleet::Local).links;
        judge.exit_lanes = Arrow::ALL.map(|arrow| {
            let valid = links.iter().filter(|link| link.kind != LinkKind::Repair && judge.way(link) == Some(arrow));
            valid.map(|link| link.to).collect::<BTreeSet<_>>().len() as f64
        });
        judge
    }

    /// The direction of a link from the judged arm.
    fn way(&self, link: &Link) -> Option<Arrow> {
        let side = |at: LaneRef| self.junction.arms[at.arm].side;
        let leads = |&arrow: &Arrow| side(link.from).turned(arrow as usize + 1) == side(link.to);
        Arrow::ALL.into_iter().find(leads).filter(|_| link.from.arm == self.arm)
    }

    /// How badly each property fails, the most important first.
    fn faults(&self, junction: &Junction) -> [i64; 7] {
        let (routing, outside) = (route(junction, Fleet::Local), route(junction, Fleet::Outside));
        let unserved = |links: &[Link]| {
            Arrow::ALL.iter().filter(|&&arrow| links.iter().all(|link| self.way(link) != Some(arrow))).count()
        };
        let stranded = self.free.iter().filter(|&&lane| routing.problems.contains(&Problem::NoWayOut(lane))).count();
        let crosses = |problem: &&Problem| matches!(problem, Problem::Crossing(link, _) if link.from.arm == self.arm);
        let ways = |cell| {
            let links = routing.links.iter().filter(|link| link.from.cell == cell);
            (cell, links.filter_map(|link| self.way(link)).collect())
        };
        let lanes: Vec<(usize, Arrows)> = junction.arms[self.arm].entering().map(ways).collect();
        let [displaced, boulevard] = self.group_faults(&lanes);
        let crossings = routing.problems.iter().filter(crosses).count();
        let counts = [stranded + unserved(&routing.links), crossings, unserved(&outside.links), displaced, boulevard];
        let [first, second, third, fourth, fifth] = counts.map(|count| count as i64);
        let [disproportion, straight] = self.shares(&lanes).map(|value| (value * 1e6).round() as i64);
        [first, second, third, fourth, fifth, disproportion, -straight]
    }

    fn group_faults(&self, lanes: &[(usize, Arrows)]) -> [usize; 2] {
        let section = &self.junction.arms[self.arm].section;
        let groups = section.groups(self.junction.hand);
        let far = if self.junction.hand == Hand::Right { Arrow::Left } else { Arrow::Right };
        let of = |group| lanes.iter().filter(|lane| groups[lane.0] == Some(group)).collect::<Vec<_>>();
        let turning = |group, arrow| of(group).iter().filter(|lane| lane.1.contains(arrow)).count();
        let straying = |group| of(group).iter().filter(|lane| lane.1.iter().any(|arrow| arrow != far)).count();
        let inner = of(Group::DisplacedInner);
        let exclusive = inner.iter().filter_map(|lane| section.lane(lane.0)).all(|l| l.through_only && !l.reserved);
        let ordinary_far = turning(Group::Standard, far) + turning(Group::Express, far);
        let displaced = straying(Group::DisplacedOuter)
            + usize::from(exclusive) * straying(Group::DisplacedInner)
            + usize::from(!of(Group::DisplacedOuter).is_empty() && ordinary_far == 0);
        let boulevard = turning(Group::Express, far.mirrored()) + turning(Group::Standard, far);
        [
            usize::from(self.exit_lanes[far as usize] > 0.0) * displaced,
            usize::from(!of(Group::Express).is_empty()) * boulevard,
        ]
    }

    /// The squared distance from fair shares, and straight's share.
    fn shares(&self, lanes: &[(usize, Arrows)]) -> [f64; 2] {
        let share =
            |arrow| lanes.iter().filter(|lane| lane.1.contains(arrow)).map(|lane| 1.0 / lane.1.len() as f64).sum();
        let shares: [f64; 3] = Arrow::ALL.map(share);
        let per_exit = shares.iter().sum::<f64>() / self.exit_lanes.iter().sum::<f64>().max(1.0);
        let errors = shares.iter().zip(self.exit_lanes).map(|(share, exits)| share - exits * per_exit);
        [errors.map(|error| error * error).sum(), shares[1]]
    }

    fn paintings(&self) -> impl Iterator<Item = Junction> {
        (0..ARROW_SETS.len().pow(self.free.len() as u32)).map(|mut code| {
            let mut painted = self.junction.clone();
            let next_arrows = |cell| {
                let arrows = ARROW_SETS[code % ARROW_SETS.len()].parse().unwrap();
                if self.free.contains(&LaneRef { arm: self.arm, cell }) {
                    code /= ARROW_SETS.len();
                }
                arrows
            };
            painted.arms[self.arm].arrows = Some(self.junction.arms[self.arm].entering().map(next_arrows).collect());
            painted
        })
    }
}

/// Sets the arrows of every arm but the first to what they are, so that they stay put while the first is repainted.
fn with_only_the_first_arm_unpainted(mut junction: Junction) -> Junction {
    let arrows = route(&junction, Fleet::Local).arrows;
    for (index, arm) in junction.arms.iter_mut().enumerate() {
        arm.arrows = (index > 0).then(|| arm.entering().map(|cell| arrows[&LaneRef { arm: index, cell }]).collect());
    }
    junction
}

fn uses_arrows(junction: &Junction) -> bool {
    junction.arms.len() > 2 && !junction.arms[0].section.is_highway()
}

#[test]
fn no_other_arrows_meet_the_properties_better() {
    let junctions = (0..).map(random_junction).filter(uses_arrows).map(with_only_the_first_arm_unpainted);
    let judges = junctions.map(|junction| Judge::new(junction, 0));
    for judge in judges.filter(|judge| (1..=3).contains(&judge.free.len())).take(300) {
        let chosen = judge.faults(&judge.junction);
        for painted in judge.paintings() {
            let other = judge.faults(&painted);
            // Even where explicit links force a crossing, default arrows stay in order of direction.
            let both_cross = chosen[0] == other[0] && chosen[1] > 0 && other[1] > 0;
            assert!(chosen <= other || both_cross, "{chosen:?} loses to {other:?} in {painted:?}");
        }
    }
}

#[test]
fn on_arms_of_any_width_default_arrows_serve_every_direction_without_crossing() {
    for mut junction in (0..1000).map(random_junction).filter(uses_arrows) {
        junction.explicit.clear();
        junction.arms.iter_mut().for_each(|arm| arm.arrows = None);
        for arm in 0..junction.arms.len() {
            let judge = Judge::new(junction.clone(), arm);
            let [unserved, crossings, ..] = judge.faults(&junction);
            match judge.exit_lanes.map(|lanes| lanes > 0.0) {
                [false, false, false] => {}
                // With straight on as the only way there is nothing to choose, and a fork may force a crossing.
                [false, true, false] => assert_eq!(unserved, 2, "{junction:?}"),
                ways => {
                    let missing = ways.iter().filter(|way| !**way).count() as i64;
                    assert_eq!((unserved, crossings), (missing, 0), "{junction:?}");
                }
            }
        }
    }
}
