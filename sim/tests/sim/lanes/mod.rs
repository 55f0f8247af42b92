//! The lane rules. A junction is written `south: BBFF LS,SR; north: BF; south.3>north.1; left-hand`.

mod default_arrows;
mod links;
mod notation;
mod random;

use quayside_sim::lanes::{Arm, Fleet, Hand, Junction, LinkKind, Side, route};

fn junction(text: &str) -> Junction {
    let mut junction = Junction::default();
    for part in text.split("; ") {
        if let Some((from, to)) = part.split_once('>') {
            junction.explicit.push((junction.find_lane(from).unwrap(), junction.find_lane(to).unwrap()));
        } else if let Some((sides, road)) = part.split_once(": ") {
            let (section, arrows) = road.split_once(' ').map_or((road, None), |(road, arrows)| (road, Some(arrows)));
            let arrows = arrows.map(|arrows| arrows.split(',').map(|lane| lane.parse().unwrap()).collect());
            for side in Side::ALL.into_iter().filter(|side| sides == "all" || sides.contains(&side.to_string())) {
                junction.arms.push(Arm { side, section: section.parse().unwrap(), arrows: arrows.clone() });
            }
        } else {
            assert_eq!(part, "left-hand");
            junction.hand = Hand::Left;
        }
    }
    junction
}

/// Checks the links from the south side, in any order. `+` marks secondary, `*` repair and `!` explicit links.
#[track_caller]
fn check_for(fleet: Fleet, text: &str, expected: &str) {
    let junction = junction(text);
    let links = route(&junction, fleet).links;
    let from_south = links.iter().filter(|link| junction.arms[link.from.arm].side == Side::South);
    let mut actual: Vec<_> = from_south
        .map(|link| {
            let mark = match link.kind {
                LinkKind::Primary => "",
                LinkKind::Secondary => "+",
                LinkKind::Repair => "*",
                LinkKind::Explicit => "!",
            };
            let from = junction.lane_name(link.from);
            format!("{}>{}{mark}", from.trim_start_matches("south."), junction.lane_name(link.to))
        })
        .collect();
    let mut expected: Vec<_> = expected.split_whitespace().collect();
    actual.sort();
    expected.sort();
    assert_eq!(actual, expected, "{text}");
}

#[track_caller]
fn check(text: &str, expected: &str) {
    check_for(Fleet::Local, text, expected);
}
