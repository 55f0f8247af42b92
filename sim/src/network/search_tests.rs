//! The road search's shortcuts change no route.

use std::collections::BTreeSet;

use super::road_search::{Conditions, Empty, Goal, RoadSearch};
use super::roads::SegmentId;
use super::{Network, ObjectId};
use crate::edit::{self, Drag, Line, Site};
use crate::geom::Point;
use crate::lanes::{CrossSection, Fleet};
use crate::level::{Kind, Level};
use crate::templates::{Options, Template};

fn grid(size: u32) -> (Level, Network) {
    let level = "grid".parse::<Template>().unwrap().build(Options { size: Some(size), trucks: Some(1) }).unwrap();
    let network = Network::new(&level);
    (level, network)
}

fn depots(network: &Network) -> Vec<ObjectId> {
    network.objects().filter(|(_, placed)| matches!(placed.object.kind, Kind::Depot(_))).map(|(id, _)| id).collect()
}

fn starts(network: &Network, depot: ObjectId) -> Vec<SegmentId> {
    network.departures(depot).filter_map(|path| network.roads.segment_of(path)).collect()
}

fn routes(search: &mut RoadSearch, network: &Network) -> Vec<Option<Vec<SegmentId>>> {
    let depots = depots(network);
    let pairs = depots.iter().step_by(5).flat_map(|&from| depots.iter().map(move |&to| (from, to)));
    pairs.map(|(from, to)| search.find(network, &starts(network, from), Goal::Place(to), &Empty)).collect()
}

#[test]
fn a_search_that_kept_its_hops_through_edits_finds_what_a_new_one_does() {
    let ((mut level, mut network), mut search) = (grid(8), RoadSearch::new(Fleet::Local));
    let mut before = routes(&mut search, &network);
    for (x, y) in [(230.0, 255.0), (250.0, 230.0), (330.0, 100.0), (90.0, 400.0)] {
        let drag = Drag::new(Point::new(x, y), Point::new(x + 80.0, y));
        let street =
            edit::drag(Site { level: &level, network: &network }, &Line::road(CrossSection::two_way(), 50), drag);
        for edit in [street.clone(), street.inverse(&level), street] {
            level.apply(&edit);
            let change = network.apply(&edit);
            search.catch_up(&network, &change.segments);
            let fresh = routes(&mut RoadSearch::new(Fleet::Local), &network);
            assert!(fresh != before, "the street at {x},{y} changes no route");
            assert!(routes(&mut search, &network) == fresh, "after the street at {x},{y}");
            before = fresh;
        }
    }
}

struct Closed {
    segments: BTreeSet<SegmentId>,
    may_trespass: bool,
    asked: std::cell::Cell<usize>,
}

impl Conditions for Closed {
    fn closed_among(&self, segments: impl Iterator<Item = SegmentId>) -> u32 {
        self.asked.set(self.asked.get() + 1);
        segments.filter(|segment| self.segments.contains(segment)).count() as u32
    }

    fn may_trespass(&self) -> bool {
        self.may_trespass
    }

    fn toll(&self, _: SegmentId, _: u32) -> u32 {
        0
    }
}

#[test]
fn a_depot_behind_a_closure_is_given_up_without_searching_the_whole_map() {
    let (_, network) = grid(30);
    let [from, .., to] = depots(&network)[..] else { panic!("a grid has depots") };
    let ends = network.arrivals(to).filter_map(|path| network.roads.segment_of(path));
    let segments: BTreeSet<_> = ends.flat_map(|end| network.segments_before(end)).collect();
    let [barred, allowed] = [false, true].map(|may_trespass| {
        let closed = Closed { segments: segments.clone(), may_trespass, asked: 0.into() };
        let route = RoadSearch::new(Fleet::Local).find(&network, &starts(&network, from), Goal::Place(to), &closed);
        (route.is_some(), closed.asked.get())
    });
    assert_eq!((barred.0, allowed.0), (false, true));
    assert!(barred.1 * 10 < network.roads.segments.count(), "it looked at {} hops", barred.1);
}
