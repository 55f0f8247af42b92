//! The map's CPU time in a frame, up to the tessellated mesh: `cargo bench --bench frame`.
//!
//! Each case runs on a 1920x1080 screen with the minimap, the grid and labels. The world moves a tick between frames,
//! outside the timing.

use std::hint::black_box;
use std::time::Instant;

use egui::{Context, Pos2, RawInput, Rect, Vec2};
use quayside_editor::gui::map::{Camera, MapPainter};
use quayside_editor::scene::{Overlays, Scene, Theme};
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::World;

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1920.0, 1080.0) };
const MINIMAP: Rect = Rect { min: Pos2::new(1700.0, 920.0), max: Pos2::new(1910.0, 1070.0) };
const FRAMES_AT_EACH_ZOOM: usize = 200;
/// The zoom of one frame while the wheel turns: a doubling in a quarter of a second.
const ZOOM_STEP: f64 = 1.047;

fn main() {
    println!("{:<44} {:>9} {:>9} {:>9} {:>10}", "", "median ms", "99% ms", "worst ms", "vertices");
    measure("grid", Options { size: Some(30), trucks: Some(10_000) }, Tick::minutes(10));
    measure("grid", Options { size: Some(100), trucks: Some(0) }, Tick::ZERO);
}

fn measure(template: &str, options: Options, warm_up: Tick) {
    let level = template.parse::<Template>().and_then(|template| template.build(options)).expect("a template");
    let mut world = World::new(level, 1);
    world.run_until(warm_up);
    println!("{template}: {} objects, {} vehicles", world.level().objects.len(), world.vehicles(None, 0.0).len());
    let mut camera = Camera::default();
    camera.fit(Scene::of_world(&world, Theme::of(false)).extent(), SCREEN);
    let mut window = Window { context: Context::default(), map: MapPainter::default(), world };
    report("first frame", vec![window.frame(&camera)]);

    let zooms = std::iter::successors(Some(camera.zoom / 2.0), |zoom| Some(zoom * 2.0));
    for zoom in zooms.take_while(|&zoom| zoom < Camera::MOST_ZOOM) {
        let mut camera = Camera { zoom, ..camera };
        let panning = (0..FRAMES_AT_EACH_ZOOM).map(|frame| {
            camera.pan(Vec2::angled(frame as f32 / 30.0) * 8.0);
            window.frame(&camera)
        });
        report(&format!("panning at {zoom:.2} pixels a cell"), panning.collect());
    }

    window.map = MapPainter::default();
    let zooms = std::iter::successors(Some(camera.zoom), |zoom| Some(zoom * ZOOM_STEP));
    let inwards: Vec<f64> = zooms.take_while(|&zoom| zoom < Camera::MOST_ZOOM).collect();
    let sweep = inwards.iter().chain(inwards.iter().rev()).map(|&zoom| window.frame(&Camera { zoom, ..camera }));
    report("zooming all the way in and out", sweep.skip(1).collect());
}

struct Window {
    context: Context,
    map: MapPainter,
    world: World,
}

impl Window {
    /// The milliseconds and the vertices of one frame.
    fn frame(&mut self, camera: &Camera) -> (f64, usize) {
        self.world.step();
        let start = Instant::now();
        let scene =
            Scene { back: 0.5, overlays: Overlays::default(), ..Scene::of_world(&self.world, Theme::of(false)) };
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
