//! `quayside export sumo`.

use crate::sandbox::{Sandbox, assert_has};

/// Every value of one attribute.
fn values<'a>(xml: &'a str, attribute: &str) -> Vec<&'a str> {
    xml.split(&format!(" {attribute}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn the_export_has_the_trips_of_the_run_in_order_on_edges_that_exist() {
    let sandbox = Sandbox::new();
    sandbox.run("new grid --size 3 --trucks 40 -o grid.port.json");
    let run = sandbox.json(0, "run grid.port.json --for 10m");
    sandbox.run("export sumo grid.port.json --for 10m -o out");
    let [nodes, edges, links, trips] =
        ["net.nod.xml", "net.edg.xml", "net.con.xml", "trips.rou.xml"].map(|name| sandbox.read(&format!("out/{name}")));

    let departures: Vec<f64> = values(&trips, "depart").iter().map(|time| time.parse().unwrap()).collect();
    assert_eq!(run["road"]["trips_started"], departures.len());
    assert!(departures.len() > 100 && departures.is_sorted());
    for (referrer, known) in [(&edges, &nodes), (&links, &edges), (&trips, &edges)] {
        let ids = values(known, "id");
        assert!([values(referrer, "from"), values(referrer, "to")].concat().iter().all(|id| ids.contains(id)));
    }
    assert_has(&edges, r#"numLanes="2" speed="13.89" length="177.00""#);
    assert!(values(&edges, "speed").iter().all(|speed| ["6.95", "13.89"].contains(speed)), "{edges}");
    assert_has(&trips, r#"length="16.50" minGap="2.50" accel="1.10" decel="4.00""#);
}

#[test]
fn a_name_with_markup_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.run("new loop -o loop.port.json");
    sandbox.write("loop.port.json", sandbox.read("loop.port.json").replace("road 6,0", "<a&b>"));
    sandbox.run("export sumo loop.port.json --for 1m -o out");
    assert_has(&sandbox.read("out/net.edg.xml"), r#"name="&lt;a&amp;b&gt;""#);
}
