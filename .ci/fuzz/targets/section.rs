//! Up to four cross-sections, a line each, as the arms of a junction with trucks between their depots.

#![no_main]

use std::sync::Arc;

use libfuzzer_sys::fuzz_target;
use quayside_sim::geom::{Cell, Frame, Heading};
use quayside_sim::lanes::{CrossSection, Hand};
use quayside_sim::level::{Depot, Flow, Junction, Kind, Level, Load, Object, Road, Shape};

const ARM: i32 = 20;

fuzz_target!(|text: &str| {
    let Ok(sections) = text.lines().take(4).map(str::parse).collect::<Result<Vec<CrossSection>, _>>() else { return };
    let half = sections.iter().map(CrossSection::width).max().unwrap_or(1) / 2 + Junction::APRON + 1;
    let junction = Junction { length: 2 * half + 1, width: 2 * half + 1, ..Junction::default() };
    let mut objects = vec![Object::new(Frame::new(Cell::new(-half, -half), Heading::East), Kind::Junction(junction))];
    for (lanes, heading) in sections.into_iter().zip(Heading::ALL) {
        assert_eq!(lanes.to_string().parse().as_ref(), Ok(&lanes));
        let start = Frame::new(Cell::default(), heading).shifted(-half - ARM, -lanes.width() / 2);
        objects.push(Object::new(start.shifted(-Depot::LENGTH, 0), Kind::Depot(Depot { lanes: lanes.clone() })));
        objects.push(Object::new(start, Kind::Road(Road { shape: Shape::Straight(ARM), lanes, speed: 50 })));
    }
    let mut level = Level::default();
    level.settings.drive_on = if text.len().is_multiple_of(2) { Hand::Right } else { Hand::Left };
    level.objects.extend(objects.into_iter().map(|object| (object.default_name(), Arc::new(object))));
    level.traffic.insert("trips".into(), Arc::new(Flow::new(Load::Fleet(8))));
    quayside_fuzz::exercise(level);
});
