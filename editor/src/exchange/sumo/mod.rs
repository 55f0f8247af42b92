//! A level's roads and a run's truck trips, in SUMO's plain XML.

mod roads;

use std::collections::BTreeMap;
use std::io;

use quayside_sim::observe::{Entity, EntityKind};
use quayside_sim::traffic::{TRUCK_DRIVE, TRUCK_GAP, TRUCK_LENGTH, Waypoint};
use quayside_sim::units::{Speed, Tick};
use quayside_sim::world::World;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, Event};

use roads::{Edge, Roads};

type Xml = Writer<Vec<u8>>;

/// SUMO's vehicle classes for our two fleets. Reserved lanes bar the second.
const LOCAL: (&str, &str) = ("local", "trailer");
const OUTSIDE: (&str, &str) = ("outside", "truck");

/// The files that `netconvert` and `sumo` read.
pub struct Export {
    /// Each file's name and content.
    pub files: [(&'static str, Vec<u8>); 4],
    pub edges: usize,
    pub trips: usize,
}

/// Exports the roads of a world, and the trips in `waypoints`, which come from that world's run.
pub fn export(world: &World, waypoints: &[Waypoint]) -> io::Result<Export> {
    let roads = Roads::of(world.built());
    let trips = trips(&roads, waypoints);
    let files = [
        ("net.nod.xml", document("nodes", |xml| nodes(xml, &roads))?),
        ("net.edg.xml", document("edges", |xml| roads.edges.iter().try_for_each(|it| edge(xml, it)))?),
        ("net.con.xml", document("connections", |xml| roads.edges.iter().try_for_each(|it| connections(xml, it)))?),
        ("trips.rou.xml", document("routes", |xml| routes(xml, &trips))?),
    ];
    Ok(Export { files, edges: roads.edges.len(), trips: trips.len() })
}

struct Trip {
    truck: Entity,
    depart: Tick,
    /// The first edge, those of the loading areas on the way, and the last.
    edges: Vec<String>,
}

/// In order of departure, since SUMO drops a trip that is out of order.
fn trips(roads: &Roads, waypoints: &[Waypoint]) -> Vec<Trip> {
    let mut trips: BTreeMap<Entity, Trip> = BTreeMap::new();
    for &Waypoint { truck, path, tick } in waypoints {
        let trip = trips.entry(truck).or_insert(Trip { truck, depart: tick.unwrap_or_default(), edges: Vec::new() });
        trip.edges.extend(roads.edge_beside(path).map(|edge| edge.id.clone()));
    }
    let mut trips: Vec<_> = trips.into_values().filter(|trip| trip.edges.len() > 1).collect();
    trips.sort_by_key(|trip| trip.depart);
    trips
}

fn document(root: &str, content: impl FnOnce(&mut Xml) -> io::Result<()>) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element(root).write_inner_content(content)?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

fn element(xml: &mut Xml, name: &str, attributes: &[(&str, String)]) -> io::Result<()> {
    let attributes = attributes.iter().map(|(key, value)| (*key, value.as_str()));
    xml.create_element(name).with_attributes(attributes).write_empty().map(drop)
}

fn number(value: f64) -> String {
    format!("{:.2}", value + 0.0)
}

fn nodes(xml: &mut Xml, roads: &Roads) -> io::Result<()> {
    let node = |(id, [x, y]): (&String, &[f64; 2])| {
        element(xml, "node", &[("id", id.clone()), ("x", number(*x)), ("y", number(*y))])
    };
    roads.nodes.iter().try_for_each(node)
}

fn edge(xml: &mut Xml, edge: &Edge) -> io::Result<()> {
    let shape: Vec<_> = edge.shape.iter().map(|[x, y]| format!("{},{}", number(*x), number(*y))).collect();
    let attributes = [
        ("id", edge.id.clone()),
        ("from", edge.from.clone()),
        ("to", edge.to.clone()),
        ("name", edge.name.to_string()),
        ("numLanes", edge.lanes.len().to_string()),
        ("speed", number(edge.speed.as_metres_per_second())),
        ("length", number(edge.length.as_metres())),
        ("width", "3".into()),
        ("spreadType", "center".into()),
        ("shape", shape.join(" ")),
    ];
    if edge.lanes.iter().all(|lane| !lane.reserved) {
        return element(xml, "edge", &attributes);
    }
    let opening = xml.create_element("edge").with_attributes(attributes.iter().map(|(key, value)| (*key, &**value)));
    let lanes = opening.write_inner_content(|xml| {
        let mut reserved = edge.lanes.iter().enumerate().filter(|(_, lane)| lane.reserved);
        reserved.try_for_each(|(index, _)| {
            element(xml, "lane", &[("index", index.to_string()), ("disallow", OUTSIDE.1.into())])
        })
    });
    lanes.map(drop)
}

fn connections(xml: &mut Xml, edge: &Edge) -> io::Result<()> {
    // With no entry at all, netconvert would guess some.
    if edge.lanes.iter().all(|lane| lane.links.is_empty()) {
        return element(xml, "connection", &[("from", edge.id.clone())]);
    }
    for (index, lane) in edge.lanes.iter().enumerate() {
        for (to, to_lane) in &lane.links {
            let lanes = [("fromLane", index.to_string()), ("toLane", to_lane.to_string())];
            element(xml, "connection", &[[("from", edge.id.clone()), ("to", to.clone())], lanes].concat())?;
        }
    }
    Ok(())
}

fn routes(xml: &mut Xml, trips: &[Trip]) -> io::Result<()> {
    let per_second = |change: Speed| number(change.as_metres_per_second() * Tick::PER_SECOND as f64);
    for (id, class) in [LOCAL, OUTSIDE] {
        let figures = [
            ("id", id.into()),
            ("vClass", class.into()),
            ("length", number(TRUCK_LENGTH.as_metres())),
            ("minGap", number(TRUCK_GAP.as_metres())),
            ("accel", per_second(TRUCK_DRIVE.accelerate)),
            ("decel", per_second(TRUCK_DRIVE.brake)),
            ("maxSpeed", number(TRUCK_DRIVE.top.as_metres_per_second())),
            ("sigma", "0".into()),
            ("speedDev", "0".into()),
        ];
        element(xml, "vType", &figures)?;
    }
    for Trip { truck, depart, edges } in trips {
        let [from, via @ .., to] = edges.as_slice() else { continue };
        let mut attributes = vec![
            ("id", format!("{}_{}", truck.kind.name(), truck.number)),
            ("type", if truck.kind == EntityKind::Truck { LOCAL.0 } else { OUTSIDE.0 }.into()),
            ("depart", number(depart.as_seconds())),
            ("departLane", "best".into()),
            ("from", from.clone()),
            ("to", to.clone()),
        ];
        attributes.extend((!via.is_empty()).then(|| ("via", via.join(" "))));
        element(xml, "trip", &attributes)?;
    }
    Ok(())
}
