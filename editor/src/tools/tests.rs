//! Gestures, played on a level with no window.

use quayside_sim::level::Object;
use quayside_sim::network::{Network, problems};
use quayside_sim::templates::Blueprint;

use super::*;

type At = (f64, f64);

#[derive(Default)]
struct Desk {
    tools: Tools,
    level: Level,
    network: Network,
    labels: Vec<String>,
    shift: bool,
}

impl Desk {
    /// Checks on the way that what is committed is what the ghost showed.
    fn input(&mut self, input: Input) -> &mut Desk {
        let shown = self.tools.preview().plan.clone();
        if let Some(done) = self.tools.handle(Site { level: &self.level, network: &self.network }, input) {
            if let (Input::Release(_), Some(shown)) = (input, shown) {
                assert_eq!(shown.unwrap().edit(), &done.edit);
            }
            self.level.apply(&done.edit);
            self.network.apply(&done.edit);
            self.labels.push(done.label);
            self.input(Input::Refresh);
        }
        self
    }

    fn pointer(&mut self, input: fn(Pointer) -> Input, (x, y): At) -> &mut Desk {
        self.input(input(Pointer { shift: self.shift, slack: 1.0, ..Pointer::at(x, y) }))
    }

    fn pull(&mut self, from: At, to: At) -> &mut Desk {
        self.pointer(Input::Move, from).pointer(Input::Press, from).pointer(Input::Move, to)
    }

    fn drag(&mut self, from: At, to: At) -> &mut Desk {
        self.pull(from, to).pointer(Input::Release, to)
    }

    fn click(&mut self, at: At) -> &mut Desk {
        self.drag(at, at)
    }

    fn with(&mut self, tool: Tool) -> &mut Desk {
        self.tools.choose(tool);
        self
    }

    fn stamp(&mut self, blueprint: Blueprint, at: At) -> &mut Desk {
        self.tools.hold(blueprint.label(), blueprint.level(Hand::Right));
        self.click(at)
    }

    fn only(&self, label: &str) -> &Object {
        let found: Vec<_> = self.level.objects.values().filter(|object| object.kind.label() == label).collect();
        assert_eq!(found.len(), 1, "{}", self.level.to_text());
        found[0]
    }

    fn problems(&self) -> Vec<String> {
        problems(&self.level, &self.network).iter().map(ToString::to_string).collect()
    }
}

#[test]
fn a_line_is_drawn_by_a_drag_or_by_two_clicks() {
    let (mut dragged, mut clicked) = (Desk::default(), Desk::default());
    dragged.with(Tool::Road).drag((0.0, 0.0), (30.0, 20.0));
    clicked.with(Tool::Road).click((0.0, 0.0)).click((30.0, 20.0));
    assert_eq!((&clicked.level, &clicked.labels[..]), (&dragged.level, &["Draw road".to_owned()][..]));
}

#[test]
fn rotating_mid_drag_bends_the_other_way() {
    let mut desk = Desk::default();
    desk.with(Tool::Road).pull((0.0, 0.0), (30.0, 20.0)).input(Input::Rotate(Turn::Right));
    desk.pointer(Input::Release, (30.0, 20.0));
    assert!(desk.network.object_at(Cell::new(0, 10)).is_some());
}

#[test]
fn escape_and_delete_end_a_drag_and_change_nothing() {
    for key in [Input::Cancel, Input::Delete] {
        let mut desk = Desk::default();
        desk.with(Tool::Depot).click((0.0, 0.0)).with(Tool::Select).pull((0.0, 0.0), (20.0, 0.0));
        desk.input(key).pointer(Input::Release, (20.0, 0.0));
        assert_eq!(desk.labels, ["Place depot"]);
    }
}

#[test]
fn a_blocked_ghost_names_its_blocker_and_is_not_built() {
    let mut desk = Desk::default();
    desk.with(Tool::HoldingArea).drag((0.5, 0.5), (31.5, 5.5)).with(Tool::Depot).click((9.0, 3.0));
    assert_eq!(desk.tools.preview().plan.clone().unwrap().unwrap_err().to_string(), "blocked by holding area 0,0");
    assert_eq!(desk.level.objects.len(), 1);
}

#[test]
fn a_selection_moves_turns_duplicates_and_goes_in_one_step_each() {
    let mut desk = Desk::default();
    desk.with(Tool::Depot).click((0.0, 0.0)).click((0.0, 10.0)).with(Tool::Select).drag((-9.0, -9.0), (9.0, 19.0));
    desk.drag((0.0, 0.0), (40.0, 0.0)).input(Input::Rotate(Turn::Left)).input(Input::Duplicate).click((90.0, 0.0));
    assert_eq!(desk.level.objects.len(), 4);
    desk.input(Input::Delete);
    assert_eq!(desk.labels[2..], ["Move 2 objects", "Rotate 2 objects", "Duplicate", "Erase 2 objects"]);
    assert!(desk.level.objects.values().all(|depot| depot.heading == Heading::North && (30..50).contains(&depot.at.x)));
}

#[test]
fn a_moved_object_snaps_to_a_loose_end() {
    let mut desk = Desk::default();
    desk.with(Tool::Road).drag((0.0, 0.0), (40.0, 0.0)).with(Tool::Depot).click((0.0, 30.0));
    assert_eq!(desk.problems().len(), 3);
    desk.with(Tool::Select).drag((0.0, 30.0), (-6.0, 2.0));
    assert_eq!(desk.problems().len(), 1);
}

#[test]
fn a_refused_ghost_leaves_out_the_roads_that_it_would_only_cut() {
    let mut desk = Desk::default();
    desk.with(Tool::Road).drag((-90.0, 0.0), (90.0, 0.0)).with(Tool::HoldingArea).click((0.0, 30.0));
    desk.tools.avoid_obstacles = false;
    let preview = desk.with(Tool::Road).pull((0.0, -20.0), (0.0, 30.0)).tools.preview();
    assert!(matches!(preview.plan, Some(Err(_))) && !preview.added.is_empty());
    assert!(preview.added.iter().all(|object| object.bounds().width() < 10));
}

#[test]
fn shift_click_adds_to_the_selection_and_takes_out_of_it() {
    let mut desk = Desk::default();
    desk.with(Tool::Depot).click((0.0, 0.0)).click((0.0, 10.0)).with(Tool::Select).click((0.0, 0.0)).shift = true;
    assert_eq!(desk.click((0.0, 10.0)).tools.selection().len(), 2);
    assert_eq!(desk.click((0.0, 0.0)).tools.selection().len(), 1);
}

#[test]
fn a_handle_moves_one_side_only() {
    let mut desk = Desk::default();
    desk.with(Tool::HoldingArea).drag((0.5, 0.5), (31.5, 5.5)).with(Tool::Select).click((9.0, 3.0));
    let bounds = desk.drag((0.0, 3.0), (-8.0, 3.0)).drag((12.0, 6.0), (12.0, 9.0)).only("holding area").bounds();
    assert_eq!((bounds.min, bounds.max), (Cell::new(-8, 0), Cell::new(31, 8)));
}

#[test]
fn the_pipette_takes_the_tool_and_its_options() {
    let mut desk = Desk::default();
    desk.stamp(Blueprint::Cfi, (0.0, 0.0)).pointer(Input::Move, (0.0, 20.0)).input(Input::Pick);
    assert_eq!(desk.tools.tool(), Tool::Road);
    assert_eq!(desk.tools.kind_mut().unwrap().lanes().unwrap().to_string(), "B[FFBB]FFF");
}

#[test]
fn the_lanes_tool_changes_arrows_and_toggles_links() {
    let mut desk = Desk::default();
    desk.with(Tool::Road).drag((-20.0, 0.0), (20.0, 0.0)).drag((0.0, -20.0), (0.0, 20.0));
    let settings = |desk: &mut Desk| match &desk.only("junction").kind {
        Kind::Junction(junction) => format!("{:?} {:?}", junction.arrows, junction.links),
        _ => unreachable!(),
    };
    let (from_south, to_east) = ((0.5, 4.0), (4.0, 0.5));
    assert_eq!(settings(desk.with(Tool::Lanes).click(from_south).click(from_south)), r#"{"south": [LS]} []"#);
    assert_eq!(settings(desk.drag(from_south, to_east)), r#"{"south": [LS]} [("south.2", "east.1")]"#);
    assert_eq!(settings(desk.drag(from_south, to_east)), r#"{"south": [LS]} []"#);
    assert_eq!(settings(desk.with(Tool::Erase).click((0.0, 15.0))), "{} []");
}

#[test]
fn the_route_tool_gives_the_length_or_where_the_way_breaks() {
    let mut desk = Desk::default();
    desk.with(Tool::Road).drag((0.0, 0.0), (48.0, 0.0)).with(Tool::Depot).click((-5.0, 0.0)).click((53.0, 0.0));
    let note =
        |desk: &mut Desk| desk.with(Tool::Route).click((-5.0, 0.0)).click((53.0, 0.0)).tools.preview().note.clone();
    assert_eq!(note(&mut desk).unwrap(), "192 m, 28s at the speed limits");
    desk.with(Tool::Erase).drag((20.0, -5.0), (25.0, 5.0));
    assert_eq!(note(&mut desk).unwrap(), "No route: it gets no closer than road -1,-1");
}

#[test]
fn two_blueprints_and_a_road_make_a_working_port() {
    let mut desk = Desk::default();
    desk.stamp(Blueprint::Berth, (0.0, 0.0)).stamp(Blueprint::RailTerminal, (-8.0, 65.0));
    desk.with(Tool::Road).drag((42.0, 28.0), (40.0, 76.0));
    assert_eq!((desk.labels.len(), desk.problems()), (3, Vec::new()));
}

#[test]
fn every_tool_in_turn_makes_a_working_port() {
    let mut desk = Desk::default();
    desk.with(Tool::Channel).drag((-40.0, -22.5), (80.0, -22.5)).with(Tool::Dock).click((20.0, -20.0));
    desk.with(Tool::ShipPortal).click((-50.0, -22.0)).click((90.0, -22.0));
    desk.with(Tool::CranePath).drag((0.5, 1.5), (39.5, 1.5)).drag((0.5, 44.5), (39.5, 44.5));
    desk.with(Tool::HoldingArea).drag((0.5, 2.5), (39.5, 5.5)).drag((0.5, 40.5), (39.5, 43.5));
    desk.with(Tool::Road)
        .drag((-20.0, 8.0), (60.0, 8.0))
        .drag((61.0, 8.0), (60.0, 37.0))
        .drag((60.0, 38.0), (-20.0, 37.0));
    desk.drag((-21.0, 37.0), (-21.0, 8.0)).with(Tool::LoadingArea).click((20.0, 7.2)).click((20.0, 37.8));
    desk.with(Tool::Depot).click((-10.0, 14.0));
    desk.with(Tool::Rail).drag((-30.0, 46.5), (50.0, 46.5)).with(Tool::Station).click((20.0, 46.5));
    desk.with(Tool::RailPortal).click((-33.0, 46.5)).click((54.0, 46.5));
    desk.level
        .timetable
        .extend([Blueprint::Berth, Blueprint::RailTerminal].iter().flat_map(|it| it.level(Hand::Right).timetable));
    assert_eq!((desk.labels.len(), desk.problems()), (19, Vec::new()));
}
