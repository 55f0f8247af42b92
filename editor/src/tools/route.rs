//! The route tool: the way between two places, or how far a vehicle would get.

use quayside_sim::edit::Site;
use quayside_sim::lanes::Fleet;
use quayside_sim::level::Kind;
use quayside_sim::network::ObjectId;
use quayside_sim::units::Tick;

use super::selection::object_under;
use super::{Pointer, Preview};

/// The stop, depot or portal under the pointer.
pub(super) fn place_under(site: Site, pointer: Pointer) -> Option<ObjectId> {
    let is_place = |kind: &Kind| kind.is_stop() || matches!(kind, Kind::Depot(_) | Kind::Portal(_));
    object_under(site, pointer).filter(|&id| is_place(&site.network[id].object.kind))
}

pub(super) fn preview(site: Site, from: Pointer, to: Pointer) -> Preview {
    let network = site.network;
    let Some(start) = place_under(site, from) else {
        return Preview { note: Some("Start on a stop, depot or portal".into()), ..Preview::default() };
    };
    let Some(goal) = place_under(site, to).filter(|goal| *goal != start) else {
        return Preview { hover: Some(start), arrow: Some((from.at, to.at)), ..Preview::default() };
    };
    let is_portal = |id: ObjectId| matches!(network[id].object.kind, Kind::Portal(_));
    let fleet = if is_portal(start) || is_portal(goal) { Fleet::Outside } else { Fleet::Local };
    if let Some(route) = network.route(start, goal, fleet) {
        let time = Tick::seconds(route.time.as_seconds().round() as u64);
        let note = format!("{:.0} m, {time} at the speed limits", route.length.as_metres());
        return Preview { hover: Some(goal), route: route.paths, note: Some(note), ..Preview::default() };
    }
    let reachable = network.reachable_from(&[start], fleet);
    let distance = |id: &ObjectId| (network[*id].bounds.centre() - network[goal].bounds.centre()).length();
    let closest = reachable.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(start);
    Preview {
        hover: Some(closest),
        route: reachable.iter().flat_map(|&id| network.paths_of(id)).collect(),
        note: Some(format!("No route: it gets no closer than {}", network[closest].name)),
        ..Preview::default()
    }
}
