//! The whole editor's time, up to the tessellated mesh: `cargo bench --bench window`.
//!
//! It makes gestures on a 1920x1080 screen with the usual panels. A frame's time is the CPU time of the window's thread.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use egui::{Context, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, Rect, vec2};
use quayside_editor::gui::Editor;
use quayside_sim::geom::Point;
use quayside_sim::templates::{Options, Template};
use tempfile::TempDir;

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1920.0, 1080.0) };
const MIDDLE: Pos2 = Pos2::new(920.0, 400.0);
const CTRL: Modifiers = Modifiers::COMMAND;
const PLAIN: Modifiers = Modifiers::NONE;
const REPEATS: usize = 5;
const PANELS: [&str; 10] =
    ["Timetable", "Problems", "History", "Properties", "Berths", "Commands", "Events", "Checks", "Compare", "Plots"];

fn main() {
    println!("{:<44} {:>9} {:>9} {:>9}", "A frame while the port plays, ms", "median", "99%", "worst");
    playing("terminal", Options { size: Some(4), trucks: None });
    playing("grid", Options { size: Some(30), trucks: Some(10_000) });

    let [small, large] = [30, 92].map(|size| operations(Options { size: Some(size), trucks: Some(100) }));
    println!("\n{:<44} {:>19} {:>19}", "An operation, median ms", "its longest frame", "until all is done");
    println!("{0:<44} {1:>9} {2:>9} {1:>9} {2:>9}", "objects", small.objects, large.objects);
    for ((name, small), (_, large)) in small.costs.iter().zip(&large.costs) {
        print!("  {name:<42}");
        for (column, costs) in [(0, small), (0, large), (1, small), (1, large)] {
            print!(" {:>9.1}", percentile(costs.iter().map(|cost| cost[column]).collect(), 50));
        }
        println!();
    }
}

fn playing(template: &str, options: Options) {
    let mut window = Window::on(template, options);
    println!("{template}, {} objects", window.objects);
    window.key(PLAIN, Key::PageDown);
    window.settle();
    // At the speed of life, so that the frame's time is not the simulation's.
    for key in [Key::OpenBracket, Key::OpenBracket, Key::OpenBracket, Key::Space] {
        window.key(PLAIN, key);
    }
    for overlays in ["", ", with the live overlays"] {
        for zoom in ["all in view", "8 times closer", "64 times closer"] {
            let frames: Vec<f64> = (0..300).map(|_| window.frame([])).collect();
            let [median, high, worst] = [50, 99, 100].map(|percent| percentile(frames.clone(), percent));
            println!("  {:<42} {median:>9.2} {high:>9.2} {worst:>9.2}", format!("{zoom}{overlays}"));
            window.frame([Event::PointerMoved(MIDDLE), Event::Zoom(8.0)]);
        }
        window.key(PLAIN, Key::Home);
        for overlay in ["Reservations", "Congestion", "Container flow"] {
            window.search(overlay);
            window.key(PLAIN, Key::Enter);
        }
    }
}

fn operations(options: Options) -> Window {
    let mut window = Window::on("grid", options);
    window.zoom_in(MIDDLE);
    window.key(PLAIN, Key::Num3);
    draw_a_road(&mut window, "before the start");
    window.time("simulate a minute", |window| window.key(PLAIN, Key::PageDown));
    draw_a_road(&mut window, "once it has run");
    window.key(PLAIN, Key::Space);
    draw_a_road(&mut window, "while it plays");
    window.key(PLAIN, Key::Space);
    change_a_selection(&mut window);
    look_around(&mut window);
    change_everything(&mut window);
    window
}

fn draw_a_road(window: &mut Window, when: &str) {
    let (from, to) = (MIDDLE + vec2(100.0, 100.0), MIDDLE + vec2(100.0, 220.0));
    for _ in 0..REPEATS {
        window.button(from, true);
        for step in 1..=4 {
            window.time(&format!("drag a road, {when}"), |it| it.point(from.lerp(to, step as f32 / 4.0)));
        }
        window.edit(&format!("build it, {when}"), |window| window.button(to, false));
        window.edit(&format!("undo it, {when}"), |window| window.key(CTRL, Key::Z));
    }
}

/// On the open ground west of the grid.
fn change_a_selection(window: &mut Window) {
    window.key(PLAIN, Key::Home);
    window.settle();
    let bounds = window.editor.document().world().network().bounds().expect("a grid");
    let place = window.editor.on_screen(Point::new(f64::from(bounds.min.x) - 200.0, bounds.centre().y));
    window.zoom_in(place);
    window.search("Roundabout");
    window.key(PLAIN, Key::Enter);
    window.edit("place a roundabout", |window| window.click(place));
    window.button(place - vec2(170.0, 170.0), true);
    window.time("select it with a box", |window| window.button(place + vec2(170.0, 170.0), false));
    for _ in 0..REPEATS {
        window.edit("move it by a cell", |window| window.key(PLAIN, Key::ArrowLeft));
    }
    for _ in 0..REPEATS {
        window.time("copy it", |window| window.frame([Event::Copy]));
        window.edit("erase it", |window| window.key(PLAIN, Key::Delete));
        window.edit("paste it", |window| {
            window.frame([Event::Paste(window.clipboard.clone())]);
            window.click(place)
        });
    }
    window.edit("undo that", |window| window.key(CTRL, Key::Z));
    window.edit("redo it", |window| window.key(CTRL, Key::Y));
    window.time("fit the map", |window| window.key(PLAIN, Key::Home));
    window.edit("undo it, all in view", |window| window.key(CTRL, Key::Z));
}

fn look_around(window: &mut Window) {
    for panel in PANELS {
        window.time("search for a command", |window| window.search(panel));
        window.time(&format!("open the {panel} panel"), |window| window.key(PLAIN, Key::Enter));
    }
    for _ in 0..REPEATS {
        window.time("seek a minute back", |window| window.key(PLAIN, Key::PageUp));
        window.time("seek to the end", |window| window.key(PLAIN, Key::End));
        window.time("hide or show the grid", |window| window.key(PLAIN, Key::G));
    }
}

fn change_everything(window: &mut Window) {
    window.time("restart", |window| window.key(CTRL, Key::R));
    window.time("save", |window| window.key(CTRL, Key::S));
    let path = window.path.to_string_lossy().into_owned();
    window.type_into(Key::L, &path);
    window.time("open", |window| window.key(PLAIN, Key::Enter));
    assert_eq!(window.editor.document().history().done(), 0, "it is opened anew");
    window.time("select all", |window| window.key(CTRL, Key::A));
    for step in 0..REPEATS {
        window.time("point, with all selected", |window| window.point(MIDDLE + vec2(step as f32, 0.0)));
    }
    window.time("copy all", |window| window.frame([Event::Copy]));
    window.edit("move all by a cell", |window| window.key(PLAIN, Key::ArrowLeft));
    window.edit("erase all", |window| window.key(PLAIN, Key::Delete));
    window.edit("undo erasing all", |window| window.key(CTRL, Key::Z));
}

struct Window {
    context: Context,
    editor: Editor,
    objects: usize,
    path: PathBuf,
    clipboard: String,
    longest_frame: f64,
    /// For each time that an operation was made: its longest frame, and the time by the clock until it was done.
    costs: Vec<(String, Vec<[f64; 2]>)>,
    _folder: TempDir,
}

impl Window {
    fn on(template: &str, options: Options) -> Window {
        let level = template.parse::<Template>().and_then(|template| template.build(options)).expect("a template");
        let (folder, context) = (TempDir::new().expect("a folder"), Context::default());
        let path = folder.path().join("port.json");
        std::fs::write(&path, level.to_text()).expect("a file");
        let editor = Editor::new(folder.path().into(), Some(&path)).expect("a level").in_context(&context);
        let (objects, clipboard, costs) = (level.objects.len(), String::new(), Vec::new());
        let mut window =
            Window { context, editor, objects, path, clipboard, longest_frame: 0.0, costs, _folder: folder };
        window.settle();
        window
    }

    /// Times a gesture, with the frames and the background work that follow from it.
    fn time(&mut self, name: &str, gesture: impl FnOnce(&mut Window) -> f64) {
        let start = Instant::now();
        self.longest_frame = 0.0;
        gesture(self);
        self.settle();
        let cost = [self.longest_frame, start.elapsed().as_secs_f64() * 1000.0];
        match self.costs.iter_mut().find(|(known, _)| known == name) {
            Some((_, costs)) => costs.push(cost),
            None => self.costs.push((name.to_owned(), vec![cost])),
        }
    }

    /// The same for a gesture that must change the design.
    fn edit(&mut self, name: &str, gesture: impl FnOnce(&mut Window) -> f64) {
        let before = self.editor.document().history().done();
        self.time(name, gesture);
        assert_ne!(self.editor.document().history().done(), before, "{name}");
    }

    /// The milliseconds of one frame.
    fn frame(&mut self, events: impl Into<Vec<Event>>) -> f64 {
        let start = ThreadTime::now();
        let input = RawInput { screen_rect: Some(SCREEN), events: events.into(), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| {
            self.editor.work(ui);
            self.editor.present(ui);
        });
        output.textures_delta.clear();
        black_box(self.context.tessellate(output.shapes, 1.0));
        if let Some(OutputCommand::CopyText(text)) = output.platform_output.commands.pop() {
            self.clipboard = text;
        }
        let spent = start.elapsed().as_secs_f64() * 1000.0;
        self.longest_frame = self.longest_frame.max(spent);
        spent
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame([true, false].map(event))
    }

    fn point(&mut self, pos: Pos2) -> f64 {
        self.frame([Event::PointerMoved(pos)])
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        self.point(pos);
        self.frame([Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: PLAIN }])
    }

    fn click(&mut self, pos: Pos2) -> f64 {
        self.button(pos, true);
        self.button(pos, false)
    }

    /// Opens a dialog with Ctrl and a key, and replaces its text.
    fn type_into(&mut self, key: Key, text: &str) -> f64 {
        self.key(CTRL, key);
        self.settle();
        self.key(CTRL, Key::A);
        self.frame([Event::Text(text.to_owned())])
    }

    fn search(&mut self, command: &str) -> f64 {
        self.type_into(Key::K, command)
    }

    /// To six points a cell.
    fn zoom_in(&mut self, pos: Pos2) {
        let scale = self.editor.on_screen(Point::new(1.0, 0.0)) - self.editor.on_screen(Point::default());
        self.point(pos);
        self.frame([Event::Zoom(6.0 / scale.x)]);
        (0..REPEATS).for_each(|_| self.settle());
    }

    fn settle(&mut self) {
        for _ in 0..3 {
            self.frame([]);
            while self.editor.is_working() {
                std::thread::sleep(Duration::from_millis(5));
                self.frame([]);
            }
        }
    }
}

fn percentile(mut times: Vec<f64>, percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() * percent).div_ceil(100) - 1]
}
