//! Seeded random junctions, and what holds for all of them.

use std::collections::BTreeSet;

use quayside_sim::lanes::{
    Arm, Arrows, CrossSection, Direction, Fleet, Hand, Junction, LaneRef, Link, LinkKind, Problem, Side, Strip, route,
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

pub const ARROW_SETS: [&str; 7] = ["L", "S", "R", "LS", "SR", "LR", "LSR"];

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// A junction of up to seven arms. Some have arrows and explicit links, and one in eight is a highway junction.
pub fn random_junction(seed: u64) -> Junction {
    let dice = &mut Dice(Pcg32::seed_from_u64(seed));
    let highway = dice.below(8) == 0;
    let arms = (0..=dice.below(7)).map(|_| random_arm(dice, highway)).collect();
    let mut junction = Junction { arms, explicit: Vec::new(), hand: dice.pick(&[Hand::Right, Hand::Left]) };
    let lanes: Vec<_> = junction.lanes().map(|(at, _)| at).collect();
    for _ in 0..dice.pick(&[0, 0, 4, 12]) {
        let (from, to) = (dice.pick(&lanes), dice.pick(&lanes));
        if junction.validate_link(from, to).is_ok() {
            junction.explicit.push((from, to));
        }
    }
    junction
}

fn random_arm(dice: &mut Dice, highway: bool) -> Arm {
    let text: String = if highway {
        format!("highway:{}", dice.pick(&["F", "FF", "Ff", "FFF", "B", "BB", "bB", "BBB"]))
    } else {
        let pieces = ["F", "B", "FF", "BB", "f", "b", "|F", "|B", "F|F", "B|B", "[F]", "[B]", "[FB]", "[BF]"];
        (0..=dice.below(5)).map(|_| dice.pick(&pieces)).collect()
    };
    let mut arm = Arm::new(dice.pick(&Side::ALL), text.parse().unwrap());
    if dice.below(4) == 0 {
        arm.arrows = Some(arm.entering().map(|_| dice.pick(&ARROW_SETS).parse().unwrap()).collect());
    }
    arm
}

/// The mirror image of a junction, and where each lane ends up.
fn mirrored(junction: &Junction) -> (Junction, impl Fn(LaneRef) -> LaneRef) {
    let image = |at: LaneRef| LaneRef {
        arm: junction.arms.len() - 1 - at.arm,
        cell: junction.arms[at.arm].section.strips().len() - 1 - at.cell,
    };
    let arm = |arm: &Arm| Arm {
        side: if matches!(arm.side, Side::West | Side::East) { arm.side.turned(2) } else { arm.side },
        section: arm.section.mirrored(),
        arrows: arm.arrows.as_ref().map(|arrows| arrows.iter().rev().map(|lane| lane.mirrored()).collect()),
    };
    let mirrored = Junction {
        arms: junction.arms.iter().rev().map(arm).collect(),
        explicit: junction.explicit.iter().map(|&(from, to)| (image(from), image(to))).collect(),
        hand: if junction.hand == Hand::Right { Hand::Left } else { Hand::Right },
    };
    (mirrored, image)
}

fn every_case() -> impl Iterator<Item = (Junction, Fleet)> {
    (0..1000).flat_map(|seed| [Fleet::Local, Fleet::Outside].map(|fleet| (random_junction(seed), fleet)))
}

#[test]
fn rotating_a_junction_rotates_its_arrows_and_links() {
    for (mut junction, fleet) in every_case() {
        let routing = route(&junction, fleet);
        for _ in 1..4 {
            junction.arms.iter_mut().for_each(|arm| arm.side = arm.side.turned(1));
            assert_eq!(route(&junction, fleet), routing, "{junction:?}");
        }
    }
}

#[test]
fn mirroring_a_junction_mirrors_its_arrows_and_links() {
    for (junction, fleet) in every_case() {
        let (mirrored, image) = mirrored(&junction);
        let (routing, other) = (route(&junction, fleet), route(&mirrored, fleet));
        let links = routing.links.iter().map(|link| Link { from: image(link.from), to: image(link.to), ..*link });
        assert_eq!(links.collect::<BTreeSet<_>>(), other.links.into_iter().collect(), "{junction:?}");
        let arrows = routing.arrows.iter().map(|(&lane, arrows)| (image(lane), Arrows::mirrored(*arrows)));
        assert_eq!(other.arrows, arrows.collect(), "{junction:?}");
        assert_eq!(other.problems.len(), routing.problems.len(), "{junction:?}");
    }
}

#[test]
fn links_join_open_lanes_once_and_every_other_lane_is_a_problem() {
    for (junction, fleet) in every_case() {
        let routing = route(&junction, fleet);
        assert!(routing.links.is_sorted_by(|a, b| (a.from, a.to) < (b.from, b.to)), "{junction:?}");
        for link in &routing.links {
            assert_eq!(junction.validate_link(link.from, link.to), Ok(()));
            let pinned = junction.explicit.iter().any(|&(from, _)| from == link.from);
            assert_eq!(link.kind == LinkKind::Explicit, pinned, "{junction:?}");
        }
        for (at, lane) in junction.lanes() {
            let linked = routing.links.iter().any(|link| link.from == at || link.to == at);
            let problem =
                if lane.direction == Direction::Forward { Problem::NoWayOut(at) } else { Problem::NoWayIn(at) };
            let open = fleet == Fleet::Local || !lane.reserved;
            assert_eq!(usize::from(linked) + usize::from(routing.problems.contains(&problem)), usize::from(open));
        }
    }
}

#[test]
fn a_cross_section_reads_back_and_has_the_same_groups_from_either_end() {
    for arm in (0..300).flat_map(|seed| random_junction(seed).arms) {
        assert_eq!(arm.section.to_string().parse::<CrossSection>().as_ref(), Ok(&arm.section));
        let mut groups = arm.section.reversed().groups(Hand::Right);
        groups.reverse();
        assert_eq!(groups, arm.section.groups(Hand::Right));
        assert!(
            groups.iter().zip(arm.section.strips()).all(|(group, strip)| group.is_none() == (*strip == Strip::Median))
        );
    }
}
