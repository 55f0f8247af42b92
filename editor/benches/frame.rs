//! The map's CPU time in a frame, up to the tessellated mesh: `cargo bench --bench frame`.
//!
//! Each case runs on a 1920x1080 screen with the minimap, the grid and labels. The time is that of the window's thread.
//! The world moves on between frames, outside the timing. A word after `--` picks the cases whose names hold it.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use egui::{Context, Pos2, RawInput, Rect, Vec2};
use quayside_editor::gui::map::{Camera, MapPainter};
use quayside_editor::scene::{Overlays, Scene, Theme};
use quayside_sim::level::{Kind, Level, Lot};
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::World;

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1920.0, 1080.0) };
const MINIMAP: Rect = Rect { min: Pos2::new(1700.0, 920.0), max: Pos2::new(1910.0, 1070.0) };
const FRAMES_AT_EACH_ZOOM: usize = 200;
/// The zoom of one frame while the wheel turns: a doubling in a quarter of a second.
const ZOOM_STEP: f64 = 1.047;

/// A name, and what makes its world.
type Case = (&'static str, fn() -> World);

fn main() {
    let cases: [Case; 3] = [
        ("terminal --size 4, with a full yard", || warm(filled(template("terminal", 4, None)))),
        ("grid --size 30 --trucks 10000", || warm(template("grid", 30, Some(10_000)))),
        ("grid --size 100 --trucks 0", || warm(template("grid", 100, Some(0)))),
    ];
    let word = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{:<44} {:>9} {:>9} {:>9} {:>10}", "", "median ms", "99% ms", "worst ms", "vertices");
    for (name, world) in cases.into_iter().filter(|(name, _)| name.contains(&word)) {
        measure(name, world());
    }
}

fn template(name: &str, size: u32, trucks: Option<u32>) -> Level {
    let options = Options { size: Some(size), trucks };
    name.parse::<Template>().and_then(|template| template.build(options)).expect("a template")
}

/// Adds to each lot of stock in turn, until its holding area takes no more.
fn filled(mut level: Level) -> Level {
    for (_, object) in level.objects.iter_mut() {
        let Kind::HoldingArea(area) = &mut Arc::make_mut(object).kind else { continue };
        for lot in (0..area.stock.len()).cycle() {
            let (long, short) = Lot::totals(&area.stock);
            if !area.holds(long + 2, short + 1) {
                break;
            }
            area.stock[lot].long += 2;
            area.stock[lot].short += 1;
        }
    }
    level
}

fn warm(level: Level) -> World {
    let mut world = World::new(level, 1);
    world.run_until(Tick::minutes(45));
    world
}

fn measure(name: &str, world: World) {
    let (objects, vehicles) = (world.level().objects.len(), world.vehicles(None, 0.0).len());
    let containers: u32 = world.built().objects().flat_map(|(id, _)| world.stacks(id)).map(|it| it.height).sum();
    println!("{name}: {objects} objects, {vehicles} vehicles, {containers} stacked containers");
    let mut camera = Camera::default();
    camera.fit(Scene::of_world(&world, Theme::of(false)).extent(), SCREEN);
    let mut window =
        Window { context: Context::default(), map: MapPainter::default(), overlays: Overlays::default(), world };
    report("first frame", vec![window.frame(&camera, Tick(1))]);

    let zooms = std::iter::successors(Some(camera.zoom / 2.0), |zoom| Some(zoom * 2_f64.sqrt()));
    for zoom in zooms.take_while(|&zoom| zoom < Camera::MOST_ZOOM) {
        let mut camera = Camera { zoom, ..camera };
        let panning = (0..FRAMES_AT_EACH_ZOOM).map(|frame| {
            camera.pan(Vec2::angled(frame as f32 / 30.0) * 8.0);
            window.frame(&camera, Tick(1))
        });
        report(&format!("panning at {zoom:.2} pixels a cell"), panning.collect());
    }

    window.map = MapPainter::default();
    let zooms = std::iter::successors(Some(camera.zoom), |zoom| Some(zoom * ZOOM_STEP));
    let inwards: Vec<f64> = zooms.take_while(|&zoom| zoom < Camera::MOST_ZOOM).collect();
    let sweep = inwards.iter().chain(inwards.iter().rev());
    let sweep = sweep.map(|&zoom| window.frame(&Camera { zoom, ..camera }, Tick(1)));
    report("zooming all the way in and out", sweep.skip(1).collect());

    let racing = (0..FRAMES_AT_EACH_ZOOM).map(|_| window.frame(&camera, Tick(50)));
    report("all in view, at 10 s a frame", racing.collect());

    window.overlays = Overlays { reservations: true, congestion: true, flow: true, ..window.overlays };
    for (name, zoom) in [("all in view", camera.zoom), ("at 2.1 pixels a cell", 2.1), ("close up", 12.0)] {
        let frames = (0..FRAMES_AT_EACH_ZOOM).map(|_| window.frame(&Camera { zoom, ..camera }, Tick(1)));
        report(&format!("{name}, with the live overlays"), frames.skip(1).collect());
    }
}

struct Window {
    context: Context,
    map: MapPainter,
    overlays: Overlays,
    world: World,
}

impl Window {
    /// The milliseconds and the vertices of the frame after some more of the run.
    fn frame(&mut self, camera: &Camera, after: Tick) -> (f64, usize) {
        self.world.run_until(self.world.tick() + after);
        if self.map.is_working() {
            // As a screen would, so that the other thread falls no further behind than it does in use.
            std::thread::sleep(Duration::from_millis(16));
        }
        let start = ThreadTime::now();
        let scene = Scene { back: 0.5, overlays: self.overlays, ..Scene::of_world(&self.world, Theme::of(false)) };
        let mut output = self.context.run_ui(RawInput { screen_rect: Some(SCREEN), ..RawInput::default() }, |ui| {
            self.map.paint(ui.painter(), SCREEN, camera, &scene);
            self.map.minimap(ui.painter(), MINIMAP, &scene, camera, SCREEN);
        });
        output.textures_delta.clear();
        let primitives = black_box(self.context.tessellate(output.shapes, 1.0));
        let vertices = primitives.into_iter().map(|clipped| match clipped.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.vertices.len(),
            _ => 0,
        });
        let vertices = vertices.sum();
        (start.elapsed().as_secs_f64() * 1000.0, vertices)
    }
}

fn report(name: &str, mut frames: Vec<(f64, usize)>) {
    frames.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [median, high, worst] = [50, 99, 100].map(|percent| frames[(frames.len() * percent).div_ceil(100) - 1].0);
    let vertices = frames.iter().map(|frame| frame.1).max().unwrap_or_default();
    println!("  {name:<42} {median:>9.2} {high:>9.2} {worst:>9.2} {vertices:>10}");
}
