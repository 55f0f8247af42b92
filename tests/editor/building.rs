//! Drawing, changing and undoing.

use egui::{Event, Key, Modifiers, OutputCommand};
use quayside_editor::tools::Tool;
use quayside_sim::geom::Heading;
use quayside_sim::level::{Arrivals, Kind, Level, Load};
use quayside_sim::observe::Metric;
use quayside_sim::units::Tick;

use crate::window::{LEVEL, Window};

fn with_road() -> Window {
    let mut window = Window::empty();
    window.draw("Road", (-40.0, 0.0), (40.0, 0.0));
    window
}

fn with_selected_road() -> Window {
    let mut window = with_road();
    window.draw("Select", (-20.0, 0.0), (-20.0, 0.0));
    window
}

#[test]
fn a_working_ship_to_train_port_takes_at_most_fifteen_gestures() {
    let mut window = Window::empty();
    window.build_port();
    window.go_to("4h");
    assert!(window.gestures <= 15, "{} gestures", window.gestures);
    let metrics = window.document().world().metrics();
    assert!(metrics.get(Metric::Delivered) >= 12.0 && metrics.get(Metric::ShipVisits) >= 1.0, "{metrics:?}");
    assert!(window.shows("Your port delivers"));
}

#[test]
fn crossing_lines_make_junctions_and_level_crossings_each_in_one_step() {
    let mut window = with_road();
    window.drag((0.0, -30.0), (0.0, 30.0));
    window.draw("Rail", (25.0, -30.0), (25.0, 30.0));
    assert_eq!((window.all("junction").len(), window.all("level crossing").len(), window.steps()), (1, 1, 3));
}

#[test]
fn undoing_everything_gives_the_first_bytes_and_the_history_leads_back() {
    let mut window = Window::empty();
    window.build_port();
    let built = window.design().clone();
    (0..3).for_each(|_| window.ctrl(Key::Z));
    assert_eq!(window.design().to_text(), window.read(LEVEL));
    window.click("History");
    window.click_containing("Step 3");
    assert_eq!((window.design(), window.document().world().level()), (&built, &built));
}

#[test]
fn what_does_not_fit_names_its_blocker_and_builds_nothing() {
    let mut window = with_road();
    window.draw("Holding area", (-10.0, -5.0), (10.0, 5.0));
    assert_eq!(window.steps(), 1);
    let road = window.design().objects.keys().next().unwrap().clone();
    window.hover((0.0, 40.0));
    assert!(window.shows("Nothing was built") && window.shows(&road), "the blocker is named");
}

#[test]
fn undo_delete_save_and_escape_cancel_a_drag() {
    for (modifiers, key) in [
        (Modifiers::COMMAND, Key::Z),
        (Modifiers::NONE, Key::Delete),
        (Modifiers::COMMAND, Key::S),
        (Modifiers::NONE, Key::Escape),
    ] {
        let mut window = with_road();
        let before = window.design().clone();
        window.press((0.0, 20.0));
        window.hover((30.0, 20.0));
        assert!(window.harness.state().tools().is_busy());
        window.keys(modifiers, key);
        window.release((30.0, 20.0));
        assert_eq!(window.design(), &before, "after {key:?}");
    }
}

#[test]
fn the_selection_is_moved_nudged_turned_and_deleted() {
    let mut window = with_selected_road();
    let start = window.all("road")[0].at;
    window.drag((-20.0, 0.0), (-20.0, 10.0));
    window.key(Key::ArrowDown);
    assert_eq!(window.all("road")[0].at, start.step(Heading::South, 11));
    window.key(Key::R);
    assert_eq!(window.all("road")[0].heading, Heading::South);
    window.keys(Modifiers::SHIFT, Key::R);
    assert_eq!(window.all("road")[0].heading, Heading::East);
    window.key(Key::Delete);
    assert!(window.design().objects.is_empty());
}

#[test]
fn the_clipboard_is_level_text_that_pastes_into_another_window() {
    let mut source = with_selected_road();
    source.harness.event(Event::Copy);
    source.harness.step();
    let [OutputCommand::CopyText(text)] = &source.harness.output().platform_output.commands[..] else {
        panic!("no copy")
    };
    assert_eq!(Level::from_text(text).unwrap().objects, source.design().objects);

    let mut other = Window::empty();
    other.send(Event::Paste("a shopping list".into()));
    assert!(other.shows("The clipboard holds no part of a port"));
    other.send(Event::Paste(text.clone()));
    other.click_at((0.0, 30.0));
    assert_eq!(other.all("road")[0].kind, source.all("road")[0].kind);
}

#[test]
fn one_change_goes_to_every_selected_object_as_one_step() {
    let mut window = with_road();
    window.drag((-40.0, 20.0), (40.0, 20.0));
    window.draw("Select", (-60.0, -10.0), (60.0, 30.0));
    window.fill("Speed limit", "40");
    assert_eq!(window.all("road").iter().map(|road| road.kind.speed()).collect::<Vec<_>>(), [Some(40); 2]);
    assert_eq!(window.steps(), 3);
}

#[test]
fn a_cross_section_is_set_by_preset_by_strip_and_by_text() {
    let mut window = with_selected_road();
    let lanes = |window: &Window| window.all("road")[0].kind.lanes().unwrap().to_string();
    window.click("Preset");
    window.click("Boulevard");
    assert_eq!(lanes(&window), "B|BB|FF|F");
    window.click("Strip 1");
    window.click("Reserved for local trucks");
    assert_eq!(lanes(&window), "b|BB|FF|F");
    window.fill("As text", "BXF");
    assert_eq!(lanes(&window), "b|BB|FF|F");
    window.fill("As text", "BFF");
    assert_eq!(lanes(&window), "BFF");
    window.click("Reverse");
    assert_eq!(lanes(&window), "BBF");
}

#[test]
fn a_junctions_arrows_are_changed_in_its_properties() {
    let mut window = with_road();
    window.drag((0.0, -30.0), (0.0, 30.0));
    window.draw("Select", (0.0, 0.0), (0.0, 0.0));
    window.click("south.2 Left");
    let Kind::Junction(junction) = &window.all("junction")[0].kind else { unreachable!() };
    assert_eq!(junction.arrows["south"][0].to_string(), "SR");
}

#[test]
fn a_blueprint_of_ones_own_is_there_after_a_restart() {
    let mut window = with_selected_road();
    window.ctrl(Key::B);
    window.enter("My street");
    window.ctrl(Key::S);
    let mut window = window.restart_on(LEVEL);
    window.click("My street");
    assert_eq!(window.harness.state().tools().tool(), Tool::Paste);
    window.click_at((0.0, 12.0));
    assert_eq!(window.all("road").len(), 2);
}

#[test]
fn the_timetable_and_the_traffic_are_edited_in_their_tab() {
    let mut window = Window::empty();
    window.click("Timetable");
    window.click("Add ship");
    window.click("Add train");
    window.fill("Every", "45m");
    window.fill("Name", "ship 1");
    assert_eq!(window.design().timetable.len(), 2, "a name that is taken is refused");
    window.click_containing("train 1, every");
    window.fill("Name", "shuttle");
    assert_eq!(window.design().timetable["shuttle"].arrivals, Arrivals::Every(Tick::minutes(45)));
    window.click("Truck traffic");
    window.click("Add traffic");
    window.click("A fleet");
    assert_eq!(window.design().traffic["traffic 1"].load, Load::Fleet(60));
}

#[test]
fn a_click_on_a_problem_selects_its_object_and_shows_it() {
    let mut window = with_road();
    window.key(Key::Escape);
    window.click("Problems");
    let before = window.on_screen((0.0, 0.0));
    window.click_containing("Go to: ");
    assert_eq!(window.harness.state().tools().selection().len(), 1);
    assert_ne!(window.on_screen((0.0, 0.0)), before);
}

#[test]
fn a_drag_from_lane_to_lane_adds_a_link_that_the_properties_remove() {
    let mut window = with_road();
    window.drag((0.0, -30.0), (0.0, 30.0));
    let network = window.document().world().network();
    let plan = network.objects().find_map(|(_, placed)| placed.junction.clone()).unwrap();
    let link = &plan.routing.links[0];
    let [from, to] = [link.from, link.to].map(|lane| plan.mouth(lane).point).map(|point| (point.x, point.y));
    let links = |window: &Window| match &window.all("junction")[0].kind {
        Kind::Junction(junction) => junction.links.len(),
        _ => unreachable!(),
    };
    window.draw("Lanes", from, to);
    assert_eq!(links(&window), 1);
    window.draw("Select", (0.0, 0.0), (0.0, 0.0));
    window.click_containing("Remove the link");
    assert_eq!(links(&window), 0);
}

#[test]
fn the_route_tool_gives_length_and_time_or_says_where_the_way_breaks() {
    let mut window = Window::empty();
    window.build_port();
    let [quay, rail] = ["quay loading", "rail loading"].map(|name| window.middle_of(name));
    window.draw("Route", quay, rail);
    assert!(window.shows("at the speed limits"));
    window.ctrl(Key::Z);
    window.drag(quay, rail);
    assert!(window.shows("No route"));
}
