//! The search for the quickest way by road.

use std::collections::BTreeSet;
use std::hint::select_unpredictable;

use super::hops::{Hops, Node, NodeId};
use super::open_list::OpenList;
use super::roads::{Relinked, SegmentId};
use super::{Network, ObjectId};
use crate::geom::Cell;
use crate::ids::fetch;
use crate::lanes::Fleet;
use crate::level::Role;
use crate::units::{Length, Tick};

/// Route costs are in sixteenths of a tick.
pub(crate) const SECOND: u32 = 16 * Tick::PER_SECOND as u32;
/// What a closed segment costs a truck that has no other way.
const CLOSED_COST: u32 = 3600 * SECOND;

/// What a full lane adds. It grows with the estimate, so that a search in a hurry still goes round one.
const FULL_COST: u32 = 20 * SECOND;
/// Each time that a search has left this many more lanes, its estimate doubles.
const LANES_PER_DOUBLING: u32 = 24;
/// A search that has left this many looks whether its goal can be reached at all.
const LANES_BEFORE_DOUBT: u32 = 512;

/// Where a road route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// In a loading area's bay, a depot or a portal.
    Place(ObjectId),
    /// In the nearest depot, or for outside trucks the nearest portal.
    Home,
    /// On this lane.
    Lane(SegmentId),
    /// Never met, so that the search finds the cost of everything that it can reach.
    Everywhere,
}

/// The state of the roads, as a search sees it.
pub(crate) trait Conditions {
    /// How many of these segments are closed.
    fn closed_among(&self, segments: impl Iterator<Item = SegmentId>) -> u32;
    /// Whether closed segments are a last resort rather than barred.
    fn may_trespass(&self) -> bool;
    /// What traffic adds to a lane's cost, with `if_full` if it has no free slot.
    fn toll(&self, lane: SegmentId, if_full: u32) -> u32;
}

/// Roads that are all open and empty.
pub(super) struct Empty;

impl Conditions for Empty {
    fn closed_among(&self, _: impl Iterator<Item = SegmentId>) -> u32 {
        0
    }

    fn may_trespass(&self) -> bool {
        false
    }

    fn toll(&self, _: SegmentId, _: u32) -> u32 {
        0
    }
}

/// A best-first search for one fleet.
#[derive(Debug)]
pub(crate) struct RoadSearch {
    hops: Hops,
    /// The segments in which this search may end, if its goal is a place.
    ends: Vec<SegmentId>,
    arrivals: Vec<Arrival>,
    /// The estimated whole cost, and then the arrival, latest first.
    open: OpenList,
    search: u32,
}

impl Clone for RoadSearch {
    fn clone(&self) -> RoadSearch {
        RoadSearch::new(self.hops.fleet)
    }
}

/// One way in which this search has come to a node.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    node: NodeId,
    cost: u32,
    /// The arrival before and the hop from there, unless the search starts here.
    by: Option<(u32, u32)>,
}

impl RoadSearch {
    pub fn new(fleet: Fleet) -> RoadSearch {
        RoadSearch {
            hops: Hops::new(fleet),
            ends: Vec::new(),
            arrivals: Vec::new(),
            open: OpenList::default(),
            search: 0,
        }
    }

    pub fn catch_up(&mut self, network: &Network, relinked: &Relinked) {
        self.hops.catch_up(network, relinked);
    }

    /// The way from the end of one of `starts` to the goal, both included.
    pub fn find(
        &mut self,
        network: &Network,
        starts: &[SegmentId],
        goal: Goal,
        conditions: &impl Conditions,
    ) -> Option<Vec<SegmentId>> {
        self.begin(network, starts, goal);
        let (mut estimate, mut left) = (Estimate::new(network, goal), 0);
        (0..starts.len() as u32).for_each(|start| self.leave(network, start, &estimate, conditions));
        while let Some(entry) = self.open.pop() {
            let index = !(entry as u32);
            let Arrival { node, cost, .. } = self.arrivals[index as usize];
            let node = &mut self.hops.nodes[node];
            if cost != node.cost {
                continue;
            }
            if goal.is_met(network, node, self.hops.fleet) {
                return Some(self.way_to(index));
            }
            // A bay is only for the trucks that stop in it.
            if !matches!(node.role, Role::Bay | Role::Sink) {
                node.cost = 0;
                self.leave(network, index, &estimate, conditions);
                left += 1;
                if left % LANES_PER_DOUBLING == 0 && estimate.double() {
                    self.rank_again(&estimate);
                }
                let is_in_doubt = left >= LANES_BEFORE_DOUBT && left.is_power_of_two();
                if is_in_doubt && self.is_cut_off(network, starts, conditions, left as usize / 8) {
                    return None;
                }
            }
        }
        None
    }

    /// Whether every way back from the goal ends within `effort` segments, without meeting a start. That spares a
    /// search of the whole map for a depot on a closed road.
    #[cold]
    fn is_cut_off(&self, network: &Network, starts: &[SegmentId], conditions: &impl Conditions, effort: usize) -> bool {
        if self.ends.is_empty() {
            return false;
        }
        let is_barred = |segment| !conditions.may_trespass() && conditions.closed_among([segment].into_iter()) > 0;
        let mut behind = self.ends.clone();
        let mut seen = BTreeSet::new();
        while let Some(segment) = behind.pop() {
            if starts.contains(&segment) || seen.len() > effort {
                return false;
            }
            if network.roads[segment].is_open_to(self.hops.fleet) && !is_barred(segment) && seen.insert(segment) {
                behind.extend(network.segments_before(segment));
            }
        }
        true
    }

    /// What it cost to get to the end of a bay, depot or portal in the last search.
    pub fn cost(&self, place: SegmentId) -> Option<u32> {
        let node = &self.hops.nodes[*self.hops.node_of.get(&place)?];
        (node.search == self.search).then_some(node.cost)
    }

    fn begin(&mut self, network: &Network, starts: &[SegmentId], goal: Goal) {
        if self.search == u32::MAX {
            *self = RoadSearch::new(self.hops.fleet);
        }
        self.search += 1;
        self.open.clear();
        self.arrivals.clear();
        self.ends.clear();
        if let Goal::Place(place) = goal {
            self.ends.extend(network.arrivals(place).filter_map(|path| network.roads.segment_of(path)));
        }
        for &start in starts {
            let node = self.hops.node(network, start);
            self.arrivals.push(Arrival { node, cost: 0, by: None });
        }
    }

    /// Tries every hop onward from an arrival.
    fn leave(&mut self, network: &Network, arrival: u32, estimate: &Estimate, conditions: &impl Conditions) {
        let Arrival { node, cost: so_far, .. } = self.arrivals[arrival as usize];
        let hops = self.hops.out_of(network, node);
        let (first, search) = (self.arrivals.len(), self.search);
        // Most places have one way in, and then no other bay or depot is worth ranking.
        let only_end = if let [end] = self.ends[..] { Some(end) } else { None };
        // With no branch on what a hop finds, the processor waits for the memory of all of them at once.
        for (index, hop) in hops.clone().zip(&self.hops.all[hops.start as usize..hops.end as usize]) {
            let closed = conditions.closed_among(hop.links().iter().copied().chain([hop.segment]));
            let toll = conditions.toll(hop.segment, estimate.full_cost);
            let cost = so_far.saturating_add(hop.cost + closed * CLOSED_COST).saturating_add(toll);
            let may_end = only_end.is_none() | (only_end == Some(hop.segment));
            let is_allowed = (!hop.is_last | may_end) & ((closed == 0) | conditions.may_trespass());
            let next = &mut self.hops.nodes[hop.to];
            let is_better = is_allowed & ((next.search != search) | (cost < next.cost));
            next.search = select_unpredictable(is_better, search, next.search);
            next.cost = select_unpredictable(is_better, cost, next.cost);
            self.arrivals.push(Arrival { node: hop.to, cost, by: Some((arrival, index)) });
            self.arrivals.truncate(self.arrivals.len() - usize::from(!is_better));
        }
        for (index, arrival) in (first as u32..).zip(&self.arrivals[first..]) {
            let next = &self.hops.nodes[arrival.node];
            if let Some([one, _, _, other, ..]) = self.hops.all.get(next.hops.start as usize..) {
                fetch(&one.cost);
                fetch(&other.cost);
            }
            self.open.push(estimate.rank(next, index));
        }
    }

    fn rank_again(&mut self, estimate: &Estimate) {
        self.open.rework(|entry| {
            let index = !(*entry as u32);
            let Arrival { node, cost, .. } = self.arrivals[index as usize];
            *entry = estimate.rank(&self.hops.nodes[node], index);
            cost == self.hops.nodes[node].cost
        });
    }

    fn way_to(&self, arrival: u32) -> Vec<SegmentId> {
        let before = |arrival: &&Arrival| Some(&self.arrivals[arrival.by?.0 as usize]);
        let backwards = std::iter::successors(Some(&self.arrivals[arrival as usize]), before);
        let mut way = Vec::with_capacity(backwards.clone().count() * 3);
        for arrival in backwards {
            way.push(self.hops.nodes[arrival.node].segment);
            if let Some(hop) = arrival.by.map(|(_, hop)| &self.hops.all[hop as usize]) {
                way.extend(hop.links().iter().rev());
            }
        }
        way.reverse();
        way
    }
}

impl Goal {
    fn is_met(self, network: &Network, node: &Node, fleet: Fleet) -> bool {
        let object = || network.roads[node.segment].object();
        match self {
            Goal::Place(place) => matches!(node.role, Role::Bay | Role::Sink) && object() == place,
            Goal::Home => node.role == Role::Sink && network.is_portal(object()) == (fleet == Fleet::Outside),
            Goal::Lane(lane) => node.segment == lane,
            Goal::Everywhere => false,
        }
    }
}

/// A guess at the cost that is left. It leans high, and higher the longer a search lasts, so that on a large network
/// the search heads for its goal instead of trying every route of about equal cost. The route may not be the very best.
struct Estimate {
    goal: Cell,
    per_cell: u32,
    full_cost: u32,
}

impl Estimate {
    fn new(network: &Network, goal: Goal) -> Estimate {
        let at_top_speed = Length::CELL.0 as u32 * 16 / network.roads.top_speed().0.max(1);
        let (goal, per_cell) = match goal {
            Goal::Place(place) => (network[place].object.at, at_top_speed * 5 / 4),
            _ => (Cell::default(), 0),
        };
        Estimate { goal, per_cell, full_cost: FULL_COST }
    }

    /// False if there is nothing to head for, or it could hardly lean more.
    fn double(&mut self) -> bool {
        let doubles = self.per_cell > 0 && self.full_cost < 32 * FULL_COST;
        if doubles {
            (self.per_cell, self.full_cost) = (2 * self.per_cell, 2 * self.full_cost);
        }
        doubles
    }

    /// An arrival's entry in the open list.
    fn rank(&self, node: &Node, arrival: u32) -> u64 {
        let cells = node.end.x.abs_diff(self.goal.x) + node.end.y.abs_diff(self.goal.y);
        let whole = node.cost.saturating_add(cells.saturating_mul(self.per_cell));
        u64::from(whole) << 32 | u64::from(!arrival)
    }
}
