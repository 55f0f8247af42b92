//! The roads as a search sees them: hops from lane to lane, worked out when they are first needed. They are only a
//! cache, and no result depends on which it has.

use std::ops::Range;

use super::Network;
use super::road_search::SECOND;
use super::roads::{Relinked, SegmentId};
use crate::geom::Cell;
use crate::ids::{Lookup, Table, id};
use crate::lanes::Fleet;
use crate::level::Role;

/// What a secondary link or a change of lane adds.
const SECONDARY_COST: u32 = 3 * SECOND;
/// The most links in a hop, such as a junction's and a change point's.
const LINKS: usize = 2;
const UNKNOWN: Range<u32> = u32::MAX..u32::MAX;

id!(pub(super) NodeId);

#[derive(Debug)]
pub(super) struct Hops {
    pub fleet: Fleet,
    pub node_of: Lookup<SegmentId, NodeId>,
    pub nodes: Table<NodeId, Node>,
    pub all: Vec<Hop>,
    /// How many of those no node has any more.
    dropped: usize,
}

/// A segment at which hops start and end.
#[derive(Debug)]
#[repr(align(32))]
pub(super) struct Node {
    pub segment: SegmentId,
    pub end: Cell,
    pub role: Role,
    /// `UNKNOWN` until they are needed.
    pub hops: Range<u32>,
    /// The last search that reached it, and the least cost then. Zero once it has been left.
    pub search: u32,
    pub cost: u32,
}

/// Some links, and the segment after them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub to: NodeId,
    pub segment: SegmentId,
    pub cost: u32,
    links: [SegmentId; LINKS],
    link_count: u8,
    /// It ends in a bay, depot or portal, which is only for the trucks that stop there.
    pub is_last: bool,
}

impl Hops {
    pub fn new(fleet: Fleet) -> Hops {
        Hops { fleet, node_of: Lookup::default(), nodes: Table::default(), all: Vec::new(), dropped: 0 }
    }

    /// Drops the hops that an edit may have changed: those from a segment with a new `next`, or through one.
    pub fn catch_up(&mut self, network: &Network, relinked: &Relinked) {
        let mut segments = [&relinked.made[..], &relinked.neighbours].concat();
        if self.dropped + segments.len() > self.all.len() / 2 {
            *self = Hops::new(self.fleet);
            return;
        }
        for _ in 0..LINKS {
            let links = segments.iter().filter(|&&segment| network.roads[segment].slots() == 0);
            let before: Vec<_> = links.flat_map(|&link| network.segments_before(link)).collect();
            segments.extend(before);
        }
        for segment in segments {
            if let Some(&node) = self.node_of.get(&segment) {
                self.dropped += std::mem::replace(&mut self.nodes[node], Node::new(network, segment)).hops.len();
            }
        }
    }

    pub fn node(&mut self, network: &Network, segment: SegmentId) -> NodeId {
        *self.node_of.entry(segment).or_insert_with(|| self.nodes.push(Node::new(network, segment)))
    }

    pub fn out_of(&mut self, network: &Network, node: NodeId) -> Range<u32> {
        if self.nodes[node].hops == UNKNOWN {
            let (first, segment) = (self.all.len() as u32, self.nodes[node].segment);
            self.add_hops(
                network,
                segment,
                Hop { to: node, segment, cost: 0, links: [segment; LINKS], link_count: 0, is_last: false },
            );
            self.nodes[node].hops = first..self.all.len() as u32;
        }
        self.nodes[node].hops.clone()
    }

    fn add_hops(&mut self, network: &Network, from: SegmentId, so_far: Hop) {
        let fleet = self.fleet;
        for &next in network.roads[from].next.iter().filter(|&&next| network.roads[next].is_open_to(fleet)) {
            let segment = &network.roads[next];
            let cost =
                network.roads.digest(next).fine_ticks.max(1) + u32::from(segment.is_secondary()) * SECONDARY_COST;
            let mut hop =
                Hop { cost: so_far.cost + cost, is_last: matches!(segment.role, Role::Bay | Role::Sink), ..so_far };
            let passes = segment.slots() == 0 && !hop.is_last;
            if let Some(link) = hop.links.get_mut(usize::from(hop.link_count)).filter(|_| passes) {
                *link = next;
                self.add_hops(network, next, Hop { link_count: hop.link_count + 1, ..hop });
            } else {
                (hop.to, hop.segment) = (self.node(network, next), next);
                self.all.push(hop);
            }
        }
    }
}

impl Node {
    fn new(network: &Network, segment: SegmentId) -> Node {
        let digest = network.roads.digest(segment);
        Node { segment, end: digest.end, role: digest.role, hops: UNKNOWN, search: 0, cost: 0 }
    }
}

impl Hop {
    pub fn links(&self) -> &[SegmentId] {
        &self.links[..self.link_count.into()]
    }
}
