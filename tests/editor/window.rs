//! An editor in a window of its own, with a folder of its own, and the gestures that tests make in it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use quayside_editor::document::Document;
use quayside_editor::gui::Editor;
use quayside_sim::geom::Point;
use quayside_sim::level::{Level, Object};
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use tempfile::TempDir;

pub const LEVEL: &str = "port.port.json";

/// A place on the map, in cells.
pub type Place = (f64, f64);

pub struct Window {
    pub harness: Harness<'static, Editor>,
    /// The clicks, drags and key presses so far.
    pub gestures: usize,
    folder: TempDir,
}

pub fn template(name: &str) -> Level {
    name.parse::<Template>().unwrap().build(Options::default()).unwrap()
}

impl Window {
    pub fn empty() -> Window {
        Window::on(&Level::default())
    }

    pub fn harbour() -> Window {
        Window::on(&template("harbour"))
    }

    /// A window on a file that holds `level`.
    pub fn on(level: &Level) -> Window {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join(LEVEL), level.to_text()).unwrap();
        Window::start(folder, LEVEL)
    }

    /// Ends the editor with no chance to tidy up, and starts another on a file of the same folder.
    pub fn restart_on(self, file: &str) -> Window {
        drop(self.harness);
        Window::start(self.folder, file)
    }

    fn start(folder: TempDir, file: &str) -> Window {
        let harness = Window::harness(folder.path(), file);
        let mut window = Window { harness, gestures: 0, folder };
        window.settle();
        window
    }

    pub fn harness(folder: &Path, file: &str) -> Harness<'static, Editor> {
        let editor = Editor::new(folder.join("home"), Some(&folder.join(file))).unwrap();
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
        builder.build_eframe(|creation| editor.in_context(&creation.egui_ctx))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn document(&self) -> &Document {
        self.harness.state().document()
    }

    pub fn design(&self) -> &Level {
        self.document().design()
    }

    pub fn now(&self) -> Tick {
        self.document().timeline().tick()
    }

    /// The design's objects of one kind, such as `road`.
    pub fn all(&self, kind: &str) -> Vec<&Object> {
        self.design().objects.values().map(|object| &**object).filter(|object| object.kind.label() == kind).collect()
    }

    pub fn steps(&self) -> usize {
        self.document().history().done()
    }

    /// Shows frames until `done`.
    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&Window) -> bool) {
        let start = Instant::now();
        self.harness.step();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "the window never got there");
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    /// Shows frames until seeks and background work are over, and checks that every input has a name.
    pub fn settle(&mut self) {
        self.until(|window| !window.harness.state().is_working());
        self.harness.run_steps(2);
        self.harness.check_accessibility();
    }

    fn made_gesture(&mut self) {
        self.gestures += 1;
        self.settle();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The last widget of that name, which is the one in front.
    #[track_caller]
    pub fn widget(&self, name: &'static str) -> Node<'_> {
        let is_input = |node: &Node| egui_kittest::kittest::NodeT::accesskit_node(node).role() != Role::Label;
        self.harness.get_all_by_label(name).rfind(is_input).expect(name)
    }

    #[track_caller]
    pub fn click(&mut self, name: &'static str) {
        self.widget(name).click();
        self.made_gesture();
    }

    #[track_caller]
    pub fn click_containing(&mut self, text: &str) {
        self.harness.get_all_by_label_contains(text).next().unwrap().click();
        self.made_gesture();
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub fn fill(&mut self, name: &'static str, text: &str) {
        self.click(name);
        self.ctrl(Key::A);
        self.enter(text);
    }

    pub fn key(&mut self, key: Key) {
        self.keys(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.keys(Modifiers::COMMAND, key);
    }

    pub fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.made_gesture();
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// Types into whatever has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.harness.event(Event::Text(text.into()));
        self.key(Key::Enter);
    }

    /// Runs a command through the search.
    pub fn command(&mut self, name: &str) {
        self.ctrl(Key::K);
        self.enter(name);
    }

    pub fn go_to(&mut self, time: &str) {
        self.ctrl(Key::G);
        self.enter(time);
    }

    pub fn save_replay(&mut self, file: &str) {
        self.ctrl(Key::E);
        self.enter(file);
    }

    pub fn on_screen(&self, (x, y): Place) -> Pos2 {
        self.harness.state().on_screen(Point::new(x, y))
    }

    pub fn middle_of(&self, name: &str) -> Place {
        let middle = self.design().objects[name].bounds().centre();
        (middle.x, middle.y)
    }

    pub fn hover(&mut self, place: Place) {
        self.harness.hover_at(self.on_screen(place));
        self.harness.step();
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.hover_at(pos);
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        self.harness.step();
    }

    pub fn press(&mut self, place: Place) {
        self.button(self.on_screen(place), PointerButton::Primary, true);
    }

    pub fn release(&mut self, place: Place) {
        self.button(self.on_screen(place), PointerButton::Primary, false);
        self.made_gesture();
    }

    pub fn drag(&mut self, from: Place, to: Place) {
        self.press(from);
        self.release(to);
    }

    pub fn click_at(&mut self, place: Place) {
        self.drag(place, place);
    }

    /// Takes up a tool from the palette, and drags with it.
    pub fn draw(&mut self, tool: &'static str, from: Place, to: Place) {
        self.click(tool);
        self.drag(from, to);
    }

    /// The smallest port that works, from the empty map.
    pub fn build_port(&mut self) {
        self.draw("Berth", (0.0, -30.0), (0.0, -30.0));
        self.draw("Rail terminal", (0.0, 35.0), (0.0, 35.0));
        let [quay, rail] = self.open_road_ends()[..] else { panic!("each blueprint has one open road end") };
        self.draw("Road", quay, rail);
    }

    pub fn open_road_ends(&self) -> Vec<Place> {
        let network = self.document().world().network();
        let open = self.all("road").into_iter().flat_map(Object::ends).filter(|end| network.joined(end).is_none());
        open.map(|end| end.doorstep().centre()).map(|point| (point.x, point.y)).collect()
    }
}
