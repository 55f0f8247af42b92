//! The whole editor's CPU time in a frame, up to the tessellated mesh: `cargo bench --bench window`.
//!
//! It makes gestures on a 1920x1080 screen with the usual panels. An edit's time is that of the frame that commits it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use quayside_editor::gui::Editor;
use quayside_sim::templates::{Options, Template};
use tempfile::TempDir;

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1920.0, 1080.0) };
const MIDDLE: Pos2 = Pos2::new(920.0, 400.0);
const EDITS: usize = 7;

fn main() {
    println!("{:<36} {:>9} {:>9} {:>9}", "", "median ms", "99% ms", "worst ms");
    playing("terminal", Options { size: Some(4), trucks: None });
    playing("grid", Options { size: Some(30), trucks: Some(10_000) });
    editing(Options { size: Some(30), trucks: Some(100) });
    editing(Options { size: Some(92), trucks: Some(100) });
}

fn playing(template: &str, options: Options) {
    let mut window = Window::on(template, options);
    window.key(Modifiers::NONE, Key::PageDown);
    window.settle();
    // At the speed of life, so that the frame's time is not the simulation's.
    for key in [Key::OpenBracket, Key::OpenBracket, Key::OpenBracket, Key::Space] {
        window.key(Modifiers::NONE, key);
    }
    for name in ["playing, all in view", "playing, 8 times closer", "playing, 64 times closer"] {
        report(name, (0..300).map(|_| window.frame([])).collect());
        window.frame([Event::PointerMoved(MIDDLE), Event::Zoom(8.0)]);
    }
}

fn editing(options: Options) {
    let mut window = Window::on("grid", options);
    let scale =
        window.editor.on_screen(quayside_sim::geom::Point::new(1.0, 0.0)) - window.editor.on_screen(Default::default());
    window.frame([Event::PointerMoved(MIDDLE)]);
    window.frame([Event::Zoom(6.0 / scale.x)]);
    window.key(Modifiers::NONE, Key::Num3);
    for when in ["before the start", "once it has run"] {
        let (mut ghosts, mut commits, mut undos) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..EDITS {
            let (from, to) = (MIDDLE + vec2(100.0, 100.0), MIDDLE + vec2(100.0, 220.0));
            window.button(from, true);
            ghosts.extend((1..=20).map(|step| window.frame([Event::PointerMoved(from.lerp(to, step as f32 / 20.0))])));
            commits.push(window.button(to, false));
            assert_eq!(window.editor.document().history().done(), 1, "the road fits");
            window.settle();
            undos.push(window.key(Modifiers::COMMAND, Key::Z));
            window.settle();
        }
        report(&format!("dragging a road, {when}"), ghosts);
        report(&format!("building it, {when}"), commits);
        report(&format!("undoing it, {when}"), undos);
        window.key(Modifiers::NONE, Key::PageDown);
        window.settle();
    }
}

struct Window {
    context: Context,
    editor: Editor,
    _folder: TempDir,
}

impl Window {
    fn on(template: &str, options: Options) -> Window {
        let level = template.parse::<Template>().and_then(|template| template.build(options)).expect("a template");
        let (folder, context) = (TempDir::new().expect("a folder"), Context::default());
        let path = folder.path().join("port.json");
        std::fs::write(&path, level.to_text()).expect("a file");
        let start = Instant::now();
        let editor = Editor::new(folder.path().into(), Some(&path)).expect("a level").in_context(&context);
        println!("{template}: {} objects, opened in {:.0?}", level.objects.len(), start.elapsed());
        let mut window = Window { context, editor, _folder: folder };
        window.settle();
        window
    }

    /// The milliseconds of one frame.
    fn frame(&mut self, events: impl Into<Vec<Event>>) -> f64 {
        let start = Instant::now();
        let input = RawInput { screen_rect: Some(SCREEN), events: events.into(), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| {
            self.editor.work(ui);
            self.editor.present(ui);
        });
        output.textures_delta.clear();
        black_box(self.context.tessellate(output.shapes, 1.0));
        start.elapsed().as_secs_f64() * 1000.0
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        self.frame([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }))
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }])
    }

    fn settle(&mut self) {
        for _ in 0..5 {
            self.frame([]);
            while self.editor.is_working() {
                std::thread::sleep(Duration::from_millis(20));
                self.frame([]);
            }
        }
    }
}

fn report(name: &str, mut frames: Vec<f64>) {
    frames.sort_by(f64::total_cmp);
    let [median, high, worst] = [50, 99, 100].map(|percent| frames[(frames.len() * percent).div_ceil(100) - 1]);
    println!("  {name:<34} {median:>9.2} {high:>9.2} {worst:>9.2}");
}
