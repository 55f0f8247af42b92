//! The tools, what they are called, what they make, and what the status line says of them.

use quayside_sim::geom::Turn;
use quayside_sim::lanes::CrossSection;
use quayside_sim::level::*;

use super::{Gesture, Tools};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Select,
    Erase,
    Road,
    Rail,
    Channel,
    Water,
    Land,
    Dock,
    Station,
    LoadingArea,
    HoldingArea,
    CranePath,
    Depot,
    TurningPlace,
    RoadPortal,
    RailPortal,
    ShipPortal,
    /// Changes a junction's arrows and links.
    Lanes,
    /// Shows the way between two places.
    Route,
    /// Puts down what [`Tools::hold`] took up.
    Paste,
}

impl Tool {
    pub const PALETTE: [Tool; 19] = {
        use Tool::*;
        [
            Select,
            Erase,
            Road,
            Rail,
            Channel,
            Water,
            Land,
            Dock,
            Station,
            LoadingArea,
            HoldingArea,
            CranePath,
            Depot,
            TurningPlace,
            RoadPortal,
            RailPortal,
            ShipPortal,
            Lanes,
            Route,
        ]
    };

    pub fn label(self) -> &'static str {
        self.words().0
    }

    /// What it is for, in a sentence.
    pub fn about(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Tool::Select => ("Select", "Select, move and resize objects."),
            Tool::Erase => ("Erase", "Remove an object, or everything in a box."),
            Tool::Road => ("Road", "Corners become arcs, and meetings become junctions and level crossings."),
            Tool::Rail => ("Rail", "Start or end on a track to make a switch."),
            Tool::Channel => ("Channel", "A way for ships. It brings its own water."),
            Tool::Water => ("Water", "Flood a rectangle."),
            Tool::Land => ("Land", "Turn a rectangle of water back into land."),
            Tool::Dock => {
                ("Dock", "Where ships moor. It snaps to channels, other docks and the shore, and brings its own quay.")
            }
            Tool::Station => ("Station", "Where trains stop. Drop it on straight rail, or at a rail's end."),
            Tool::LoadingArea => ("Loading area", "Where trucks stop under a crane. Drop it on a straight road."),
            Tool::HoldingArea => ("Holding area", "Stacks of containers. Every crane needs one within its reach."),
            Tool::CranePath => ("Crane path", "Its cranes move containers between vehicles and holding areas."),
            Tool::Depot => ("Depot", "Home of the trucks that carry containers between holding areas."),
            Tool::TurningPlace => ("Turning place", "Lets trucks turn round at the end of a road."),
            Tool::RoadPortal => ("Road portal", "Where outside trucks enter and leave the map."),
            Tool::RailPortal => ("Rail portal", "Where trains enter and leave the map."),
            Tool::ShipPortal => ("Ship portal", "Where ships enter and leave the map."),
            Tool::Lanes => ("Lanes", "Change the arrows and lane links of a junction."),
            Tool::Route => ("Route", "See the way between two stops, depots or portals, or where it breaks."),
            Tool::Paste => ("Paste", "Put down a copy or a blueprint."),
        }
    }

    /// What it makes until the author changes its options. Stops are long enough for a new timetable entry's visitor.
    pub(super) fn usual_kind(self) -> Option<Kind> {
        let (lanes, speed, shape) = (CrossSection::two_way(), Road::YARD_SPEED, Shape::Straight(1));
        Some(match self {
            Tool::Road => Kind::Road(Road { shape, lanes, speed }),
            Tool::Rail => Kind::Rail(Track { shape }),
            Tool::Channel => Kind::Channel(Track { shape }),
            Tool::Dock => Kind::Dock(Dock { length: 40, side: Turn::Right }),
            Tool::Station => Kind::Station(Station { length: 40, terminus: false }),
            Tool::LoadingArea => Kind::LoadingArea(LoadingArea { length: 24, lanes, side: Turn::Right, speed }),
            Tool::HoldingArea => Kind::HoldingArea(HoldingArea::new(8, 4, 3)),
            Tool::CranePath => Kind::CranePath(CranePath { length: 40, cranes: 1, reach_left: 10, reach_right: 10 }),
            Tool::Depot => Kind::Depot(Depot { lanes }),
            Tool::TurningPlace => Kind::Junction(Junction { length: 8, width: 6, ..Junction::default() }),
            Tool::RoadPortal => Kind::Portal(Portal { mode: Mode::Road, lanes }),
            Tool::RailPortal => Kind::Portal(Portal { mode: Mode::Rail, lanes }),
            Tool::ShipPortal => Kind::Portal(Portal { mode: Mode::Water, lanes }),
            Tool::Select | Tool::Erase | Tool::Water | Tool::Land | Tool::Lanes | Tool::Route | Tool::Paste => {
                return None;
            }
        })
    }

    /// The tool that makes such an object.
    pub(super) fn for_kind(kind: &Kind) -> Tool {
        match kind {
            Kind::Water(_) => Tool::Water,
            Kind::Road(_) | Kind::Junction(_) | Kind::LevelCrossing(_) => Tool::Road,
            Kind::Rail(_) | Kind::Switch(_) => Tool::Rail,
            Kind::Channel(_) | Kind::Fork(_) => Tool::Channel,
            Kind::Depot(_) => Tool::Depot,
            Kind::LoadingArea(_) => Tool::LoadingArea,
            Kind::Station(_) => Tool::Station,
            Kind::Dock(_) => Tool::Dock,
            Kind::CranePath(_) => Tool::CranePath,
            Kind::HoldingArea(_) => Tool::HoldingArea,
            Kind::Portal(Portal { mode: Mode::Road, .. }) => Tool::RoadPortal,
            Kind::Portal(Portal { mode: Mode::Rail, .. }) => Tool::RailPortal,
            Kind::Portal(Portal { mode: Mode::Water, .. }) => Tool::ShipPortal,
        }
    }
}

impl Tools {
    /// What the mouse and keys do now.
    pub fn hint(&self) -> String {
        let dragging = matches!(self.gesture, Gesture::Dragging { .. });
        let hint = match (&self.gesture, self.tool) {
            (Gesture::Moving { .. }, _) => "Let go to put it down. R rotates, X and Y flip, Esc cancels.",
            (Gesture::Resizing { .. }, _) => "Let go to resize. Esc cancels.",
            (_, Tool::Select) if self.selection.is_empty() => "Click an object, or drag a box round several.",
            (_, Tool::Select) => "Drag to move, or drag a handle to resize. Shift+click adds, R rotates, X and Y flip.",
            (_, Tool::Erase) => "Click an object, or drag a box. A box takes only its own stretch of a straight.",
            (_, Tool::Road | Tool::Rail | Tool::Channel) if dragging => {
                "R takes another course, Shift keeps it straight, Esc cancels."
            }
            (_, Tool::Road | Tool::Rail | Tool::Channel) => {
                "Drag from start to end, or click both. It snaps to loose ends."
            }
            (_, Tool::Water | Tool::Land) => "Drag a rectangle.",
            (_, Tool::Dock | Tool::LoadingArea) => "Click to place, or drag its length. R rotates, X changes its side.",
            (_, Tool::Station | Tool::CranePath) => "Click to place, or drag its length. R rotates.",
            (_, Tool::HoldingArea) => "Click to place, or drag a rectangle. R rotates.",
            (_, Tool::Depot | Tool::RoadPortal) => "Click at a road's end or beside a road. R rotates.",
            (_, Tool::TurningPlace | Tool::RailPortal | Tool::ShipPortal) => "Click at a loose end. R rotates.",
            (_, Tool::Lanes) => {
                "Click an entering lane for other arrows, or drag it to a leaving lane. Ctrl+click resets."
            }
            (_, Tool::Route) if dragging => "Click where the route ends.",
            (_, Tool::Route) => "Click a stop, depot or portal, and then another.",
            (_, Tool::Paste) => "Click to put it down, Shift+click for several. R rotates, X and Y flip, Esc cancels.",
        };
        hint.to_owned()
    }
}
