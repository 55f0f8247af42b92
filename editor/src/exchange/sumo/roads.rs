//! The roads as SUMO sees them: nodes, and edges of lanes between which trucks may change.

use std::collections::{BTreeMap, HashMap};

use quayside_sim::geom::{Curve, Joint, Point};
use quayside_sim::lanes::{CrossSection, Direction};
use quayside_sim::level::{Mode, Name, Object, Role};
use quayside_sim::network::{Id, Network, ObjectId, PathId};
use quayside_sim::units::{Length, Speed};

pub struct Roads<'a> {
    network: &'a Network,
    /// In metres, with y up.
    pub nodes: BTreeMap<String, [f64; 2]>,
    pub edges: Vec<Edge>,
    /// The edge and lane that start at each joint.
    starts: HashMap<Joint, (usize, usize)>,
}

/// Neighbouring lanes of one group, along one object.
pub struct Edge {
    pub id: String,
    pub name: Name,
    pub from: String,
    pub to: String,
    pub speed: Speed,
    pub length: Length,
    pub shape: Vec<[f64; 2]>,
    /// From the right.
    pub lanes: Vec<Lane>,
}

pub struct Lane {
    pub reserved: bool,
    /// The edges and lanes that it leads to.
    pub links: Vec<(String, usize)>,
    start: Joint,
    end: Joint,
}

impl<'a> Roads<'a> {
    pub fn of(network: &'a Network) -> Roads<'a> {
        let mut roads = Roads { network, nodes: BTreeMap::new(), edges: Vec::new(), starts: HashMap::new() };
        for (id, placed) in network.objects().filter(|(_, placed)| !placed.overlapped) {
            for (centre, section) in carriageways(&placed.object) {
                roads.add_edges(id, &centre, &section);
            }
        }
        for edge in 0..roads.edges.len() {
            for lane in 0..roads.edges[edge].lanes.len() {
                roads.edges[edge].lanes[lane].links = roads.links(&roads.edges[edge], lane);
            }
        }
        roads
    }

    /// The edge of a depot's or portal's lane, or the one that a bay lies beside.
    pub fn edge_beside(&self, path: PathId) -> Option<&Edge> {
        let is_bay = self.network.way(path).role == Role::Bay;
        let first = if is_bay { self.network.backward(path).next()? } else { path };
        self.starts.get(&self.network.way(first).path.start).map(|&(edge, _)| &self.edges[edge])
    }

    fn add_edges(&mut self, object: ObjectId, centre: &Curve, section: &CrossSection) {
        let groups = section.groups(self.network.hand());
        let cells: Vec<_> = section.cells_running(Direction::Forward).rev().collect();
        let across = |cell: usize| cell as f64 + 0.5 - f64::from(section.width()) / 2.0;
        for run in cells.chunk_by(|right, left| right - left == 1 && groups[*right] == groups[*left]) {
            let lane = |&cell: &usize| {
                let curve = centre.offset(across(cell));
                let reserved = section.lane(cell).is_some_and(|lane| lane.reserved);
                Lane { reserved, links: Vec::new(), start: Joint::at(curve.start()), end: Joint::at(curve.end()) }
            };
            let lanes: Vec<_> = run.iter().map(lane).collect();
            let middle = centre.offset((across(run[0]) + across(run[run.len() - 1])) / 2.0);
            let starts_here = |&path: &PathId| self.network.way(path).path.start == lanes[0].start;
            let first: Vec<_> = self.network.paths_of(object).filter(starts_here).collect();
            let last = self.network.paths_to(Mode::Road, lanes[0].end);
            let before = first.iter().flat_map(|&path| self.network.backward(path)).next();
            let after = last.iter().flat_map(|&path| self.network.onward(path)).next();
            let edge = Edge {
                id: format!("e{}", self.edges.len()),
                name: self.network[object].name.clone(),
                from: self.node(object, before, centre.start().point),
                to: self.node(object, after, centre.end().point),
                speed: first.iter().map(|&path| self.network.way(path).speed).max().unwrap_or_default(),
                length: Length::from_cells(middle.length()),
                shape: middle.flatten(0.05).map(|pose| metres(pose.point)).collect(),
                lanes,
            };
            self.starts
                .extend(edge.lanes.iter().enumerate().map(|(index, lane)| (lane.start, (self.edges.len(), index))));
            self.edges.push(edge);
        }
    }

    /// The node at one end of an object: a junction, the seam with its neighbour, or a loose end.
    fn node(&mut self, object: ObjectId, neighbour: Option<PathId>, at: Point) -> String {
        let (id, at) = match neighbour.map(|path| path.object) {
            Some(other) if self.network[other].junction.is_some() => {
                (format!("j{}", other.index()), self.network[other].bounds.centre())
            }
            Some(other) => (format!("s{}_{}", object.min(other).index(), object.max(other).index()), at),
            None => (format!("x{}_{:.0}_{:.0}", object.index(), at.x * 2.0, at.y * 2.0), at),
        };
        self.nodes.entry(id.clone()).or_insert(metres(at));
        id
    }

    fn links(&self, edge: &Edge, lane: usize) -> Vec<(String, usize)> {
        let network = self.network;
        let last = network.paths_to(Mode::Road, edge.lanes[lane].end).first();
        let next_start = |path: PathId| match network[path.object].junction {
            Some(_) => network.way(path).path.end,
            None => network.way(path).path.start,
        };
        let targets = last
            .into_iter()
            .flat_map(|&last| network.onward(last))
            .filter_map(|path| self.starts.get(&next_start(path)));
        let joined = targets.filter(|&&(target, _)| self.edges[target].from == edge.to);
        let mut links: Vec<_> = joined.map(|&(target, lane)| (self.edges[target].id.clone(), lane)).collect();
        links.dedup();
        links
    }
}

/// An object's centre line and cross-section, looking each way.
fn carriageways(object: &Object) -> Vec<(Curve, CrossSection)> {
    let Some(section) = object.kind.lanes() else { return Vec::new() };
    let centre = object.shape().centre_line(object.frame(), section.width());
    vec![(centre.clone(), section.clone()), (centre.reversed(), section.reversed())]
}

fn metres(point: Point) -> [f64; 2] {
    [point.x * Length::CELL.as_metres(), -point.y * Length::CELL.as_metres()]
}
