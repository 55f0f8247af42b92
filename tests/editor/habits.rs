//! Keys, the camera, and what the window remembers.

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, Vec2, vec2};
use quayside_editor::tools::Tool;

use crate::window::{LEVEL, Window, template};

fn scroll(unit: MouseWheelUnit, delta: Vec2) -> Event {
    Event::MouseWheel {
        unit,
        delta,
        phase: TouchPhase::Move,
        source: MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    }
}

fn scale(window: &Window) -> f32 {
    window.on_screen((1.0, 0.0)).x - window.on_screen((0.0, 0.0)).x
}

#[test]
fn a_touchpad_pans_with_two_fingers_and_zooms_by_pinching() {
    let mut window = Window::empty();
    window.hover((20.0, 10.0));
    let (place, before) = (window.on_screen((20.0, 10.0)), scale(&window));
    window.send(Event::Zoom(2.0));
    assert!((scale(&window) / before - 2.0).abs() < 0.01 && window.on_screen((20.0, 10.0)).distance(place) < 0.1);
    window.send(scroll(MouseWheelUnit::Point, vec2(0.0, 30.0)));
    assert!(window.on_screen((20.0, 10.0)).distance(place + vec2(0.0, 30.0)) < 0.1);
}

#[test]
fn the_wheel_zooms_the_middle_button_and_keys_pan_and_home_fits() {
    let mut window = Window::empty();
    let (origin, before) = (window.on_screen((0.0, 0.0)), scale(&window));
    window.hover((0.0, 0.0));
    window.send(scroll(MouseWheelUnit::Line, vec2(0.0, 1.0)));
    assert!(scale(&window) > before);
    window.button(origin, PointerButton::Middle, true);
    window.button(origin + vec2(50.0, 0.0), PointerButton::Middle, false);
    assert!(window.on_screen((0.0, 0.0)).x > origin.x + 49.0);
    window.key(Key::W);
    assert!(window.on_screen((0.0, 0.0)).y > origin.y + 1.0);
    window.key(Key::Home);
    assert_eq!((window.on_screen((0.0, 0.0)), scale(&window)), (origin, before));
}

#[test]
fn typing_in_a_field_fires_no_shortcut() {
    let mut window = Window::empty();
    window.draw("Holding area", (0.0, 0.0), (20.0, 6.0));
    window.draw("Select", (10.0, 3.0), (10.0, 3.0));
    let (area, origin) = (window.all("holding area")[0].clone(), window.on_screen((0.0, 0.0)));
    window.click("Name");
    window.ctrl(Key::A);
    for (key, text) in [(Key::R, "R"), (Key::Num3, "3"), (Key::Space, " "), (Key::W, "w")] {
        window.harness.event(Event::Text(text.into()));
        window.key(key);
    }
    window.key(Key::Enter);
    assert_eq!(*window.design().objects["R3 w"], area);
    assert_eq!((window.harness.state().tools().tool(), window.on_screen((0.0, 0.0))), (Tool::Select, origin));
    assert!(!window.document().playback.playing);
}

#[test]
fn tools_are_chosen_by_number_by_search_and_by_pipette() {
    let mut window = Window::empty();
    let tool = |window: &Window| window.harness.state().tools().tool();
    window.key(Key::Num6);
    window.drag((0.0, 0.0), (40.0, 0.0));
    assert_eq!(tool(&window), Tool::Rail);
    window.command("crane pa");
    assert_eq!(tool(&window), Tool::CranePath);
    window.hover((20.0, 0.5));
    window.key(Key::Q);
    assert_eq!(tool(&window), Tool::Rail);
    window.key(Key::Escape);
    assert_eq!(tool(&window), Tool::Select);
}

#[test]
fn the_theme_and_the_layout_are_remembered() {
    let mut window = Window::empty();
    window.command("light theme");
    window.click("Events");
    window.click("History");
    let window = window.restart_on(LEVEL);
    assert_eq!(window.harness.ctx.theme(), egui::Theme::Light);
    assert!(window.shows("As it was opened") && window.shows("SHIPS AND TRAINS"));
}

#[test]
fn an_idle_window_asks_for_no_frames() {
    let mut window = Window::harbour();
    window.click("Road");
    window.hover((0.0, 0.0));
    window.harness.run_steps(30);
    window.harness.step();
    assert!(!window.harness.ctx.has_requested_repaint(), "{:?}", window.harness.ctx.repaint_causes());
}

#[test]
fn the_gallery_opens_a_template() {
    let mut window = Window::empty();
    window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    window.click("Boulevard");
    window.click("Create");
    assert_eq!(window.design(), &template("boulevard"));
}

#[test]
fn every_tab_and_menu_can_be_shown_and_has_named_inputs() {
    let mut window = Window::harbour();
    window.go_to("20m");
    for (name, sight) in [
        ("Timetable", "First due"),
        ("Problems", "No problems found"),
        ("Berths", "Berth-time chart"),
        ("Commands", "Branch 1"),
        ("Events", "Go to: "),
        ("Checks", "A replay fails"),
        ("Compare", "Run the comparison"),
        ("Plots", "Plot of throughput"),
        ("File", "Save as"),
        ("Run", "Step back"),
        ("View", "Fit the map"),
    ] {
        window.click(name);
        assert!(window.shows(sight), "{name} lacks {sight}");
        window.key(Key::Escape);
    }
    window.key(Key::F1);
    assert!(window.shows("Shift+R"));
    window.key(Key::Escape);
    window.ctrl(Key::A);
    window.click("Properties");
    assert!(window.shows("Stack height") && window.shows("Reach left"));
}
