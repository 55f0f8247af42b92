//! Tests of the camera, and of the triangles that reach the screen.

use egui::epaint::{ClippedPrimitive, Primitive};
use egui::{Color32, Context, Pos2, RawInput, Rect, Vec2};
use quayside_sim::geom::{Cell, Point};
use quayside_sim::level::Level;
use quayside_sim::network::Network;
use quayside_sim::templates::{Blueprint, Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::World;

use super::{Camera, MapPainter, Underlay};
use crate::scene::tests::{level, road, running, tee, theme};
use crate::scene::{Colour, Overlays, Picture, Scene, Theme};

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(640.0, 480.0) };

#[derive(Default)]
struct Window {
    context: Context,
    map: MapPainter,
}

/// What one frame sends to the graphics card.
struct Frame(Vec<ClippedPrimitive>);

impl Window {
    fn run(&mut self, paint: impl FnMut(&mut MapPainter, &egui::Painter)) -> Frame {
        self.run_on(SCREEN, paint)
    }

    fn run_on(&mut self, screen: Rect, mut paint: impl FnMut(&mut MapPainter, &egui::Painter)) -> Frame {
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| paint(&mut self.map, ui.painter()));
        output.textures_delta.clear();
        Frame(self.context.tessellate(output.shapes, 1.0))
    }

    fn show(&mut self, level: &Level, theme: &'static Theme, camera: Camera) -> Frame {
        let network = Network::new(level);
        self.run(|map, painter| map.paint(painter, SCREEN, &camera, &Scene::of_level(level, &network, theme)))
    }
}

impl Frame {
    fn meshes(&self) -> impl Iterator<Item = (Rect, &egui::Mesh)> {
        self.0
            .iter()
            .filter_map(|it| if let Primitive::Mesh(mesh) = &it.primitive { Some((it.clip_rect, mesh)) } else { None })
    }

    /// Blends every triangle that covers a point, as the card would.
    fn colour_at(&self, at: Pos2) -> Color32 {
        let mut colour = [0.0; 4];
        for (_, mesh) in self.meshes().filter(|(clip, _)| clip.contains(at)) {
            for corners in mesh.triangles().map(|triangle| triangle.map(|index| mesh.vertices[index as usize])) {
                let area = |a: usize, b: usize| (corners[a].pos - at).rot90().dot(corners[b].pos - at);
                let areas = [area(1, 2), area(2, 0), area(0, 1)];
                let weights = areas.map(|area| area / areas.iter().sum::<f32>());
                if weights.iter().all(|weight| *weight >= 0.0) {
                    let over =
                        |channel| (0..3).map(|at| weights[at] * f32::from(corners[at].color[channel])).sum::<f32>();
                    colour = std::array::from_fn(|channel| over(channel) + colour[channel] * (1.0 - over(3) / 255.0));
                }
            }
        }
        Color32::from_rgb(colour[0].round() as u8, colour[1].round() as u8, colour[2].round() as u8)
    }

    fn vertices(&self) -> usize {
        self.meshes().map(|(_, mesh)| mesh.vertices.len()).sum()
    }
}

fn looking_at(x: f64, y: f64, zoom: f64) -> Camera {
    Camera { centre: Point::new(x, y), zoom }
}

#[test]
fn zooming_keeps_the_place_under_the_cursor_even_at_the_edge_of_the_map() {
    let (mut camera, cursor) = (looking_at(999_000.25, -999_000.5, 30.0), Pos2::new(100.0, 400.0));
    let held = camera.to_map(cursor, SCREEN);
    for factor in [1.1, 1.7, 100.0, 0.01] {
        camera.zoom_at(factor, cursor, SCREEN);
        assert!(camera.to_screen(held, SCREEN).distance(cursor) < 0.01);
    }
    assert_eq!(camera.zoom, Camera::MOST_ZOOM * 0.01);
    camera.pan(Vec2::new(0.25, 0.0));
    assert!(camera.to_screen(held, SCREEN).distance(cursor + Vec2::new(0.25, 0.0)) < 0.01);
}

#[test]
fn fitting_fills_the_screen_one_way() {
    let mut camera = Camera::default();
    camera.fit(quayside_sim::geom::Rect::spanning(Cell::new(-100, 0), Cell::new(219, 9)), SCREEN);
    assert_eq!(camera.to_screen(Point::new(-100.0, 5.0), SCREEN), SCREEN.left_center());
    assert_eq!(camera.to_screen(Point::new(220.0, 5.0), SCREEN), SCREEN.right_center());
}

#[test]
fn the_window_shows_what_the_picture_does() {
    let (level, camera) = (tee(), looking_at(2.0, 3.5, 32.0));
    let frame = Window::default().show(&level, theme(), camera);
    let cells = quayside_sim::geom::Rect::spanning(Cell::new(-8, -4), Cell::new(11, 10));
    let picture = Picture::of(&Scene::of_level(&level, &Network::new(&level), theme()), cells, 32.0).unwrap();
    let pixels: Vec<(u32, u32)> =
        (200..460).step_by(9).flat_map(|x| (130..400).step_by(11).map(move |y| (x, y))).collect();
    let differs = |&&(x, y): &&(u32, u32)| {
        let (shown, Colour(drawn)) =
            (frame.colour_at(Pos2::new(x as f32 + 0.51, y as f32 + 0.503)), picture.pixel(x, y).unwrap());
        (0..3).any(|channel| shown[channel].abs_diff(drawn[channel]) > 40)
    };
    assert_eq!(pixels.iter().filter(differs).collect::<Vec<_>>(), Vec::<&(u32, u32)>::new());
}

#[test]
fn kept_meshes_follow_an_edit_a_new_theme_and_the_camera() {
    let (mut window, camera) = (Window::default(), looking_at(5.0, 0.5, 30.0));
    let middle = SCREEN.center() + Vec2::new(0.3, 0.1);
    let paved = level(&[&road("0,0 east", 10, "BF")]);
    assert_eq!(window.show(&paved, theme(), camera).colour_at(middle), theme().asphalt.into());
    let reserved = level(&[&road("0,0 east", 10, "bF")]);
    assert_eq!(window.show(&reserved, theme(), camera).colour_at(middle), theme().reserved_lane.into());
    let dark = Theme::of(true);
    assert_eq!(window.show(&reserved, dark, camera).colour_at(middle), dark.reserved_lane.into());
    assert_eq!(window.show(&reserved, dark, looking_at(5.0, 1.5, 41.0)).colour_at(middle), dark.asphalt.into());
}

#[test]
fn stand_ins_leave_no_hole_while_zooming_and_then_give_way() {
    let level = level(&[r#"water -5000,-5000 east "length": 10000, "width": 10000"#]);
    let (mut window, network) = (Window::default(), Network::new(&level));
    let (scene, screen) =
        (Scene::of_level(&level, &network, theme()), Rect::from_min_size(Pos2::ZERO, Vec2::new(2560.0, 1440.0)));
    let show = |window: &mut Window, zoom: f64| {
        window.run_on(screen, |map, painter| map.paint(painter, screen, &looking_at(3.3, -7.7, zoom), &scene))
    };
    for zoom in [40.0, 30.0, 20.0, 9.0, 3.0, 4.0, 7.0, 100.0, 10.0] {
        let frame = show(&mut window, zoom);
        let squares = frame.meshes().map(|(clip, _)| clip).filter(|&clip| clip != screen);
        assert!((squares.map(|clip| clip.area()).sum::<f32>() / screen.area() - 1.0).abs() < 1e-4, "at {zoom}");
    }
    let fresh = show(&mut Window::default(), 14.0).vertices();
    let frames: Vec<usize> = (0..20).map(|_| show(&mut window, 14.0).vertices()).collect();
    assert!(frames[0] != fresh && frames[19] == fresh, "{frames:?} and {fresh}");
}

#[test]
fn a_large_level_from_afar_is_drawn_aside_and_follows_an_edit() {
    let roads: Vec<String> = (0..2100).map(|row| road(&format!("0,{} east", row * 100), 200, "BBBBFFFF")).collect();
    let [without, with] = [1, 0].map(|first| {
        let level = level(&roads[first..].iter().map(String::as_str).collect::<Vec<_>>());
        let network = Network::new(&level);
        move |window: &mut Window| {
            let (scene, camera) = (Scene::of_level(&level, &network, theme()), looking_at(100.0, 4.0, 0.5));
            let frame = window.run(|map, painter| map.paint(painter, SCREEN, &camera, &scene));
            while window.map.is_working() {
                std::thread::yield_now();
            }
            frame.colour_at(SCREEN.center() + Vec2::new(0.3, 0.1))
        }
    });
    let (window, [land, paved]) = (&mut Window::default(), [theme().land, theme().distant_road].map(Color32::from));
    assert_eq!([with(window), with(window), without(window), without(window)], [land, paved, paved, land]);
}

#[test]
fn the_overlays_of_traffic_take_turns_and_follow_the_run() {
    let grid = "grid".parse::<Template>().unwrap().build(Options { size: Some(2), trucks: Some(20) }).unwrap();
    let (mut world, mut window) = (World::new(grid, 1), Window::default());
    let overlays = Overlays { congestion: true, reservations: true, ..Overlays::NONE };
    let show = |window: &mut Window, world: &World| {
        let (scene, mut camera) = (Scene { overlays, ..Scene::of_world(world, theme()) }, Camera::default());
        camera.fit(scene.extent(), SCREEN);
        [(); 3].map(|()| window.run(|map, painter| map.paint(painter, SCREEN, &camera, &scene)).vertices())
    };
    show(&mut window, &world);
    world.run_until(Tick::minutes(1));
    let fresh = show(&mut Window::default(), &world);
    assert!(fresh[0] < fresh[1] && fresh[1] == fresh[2], "{fresh:?}");
    assert_eq!(show(&mut window, &world)[1], fresh[1]);
}

#[test]
fn kept_stacks_follow_the_cranes_and_a_rewind() {
    let (start, mut window) = (running::port(Blueprint::Berth, 0), Window::default());
    let mut later = start.clone();
    later.run_until(Tick::minutes(30));
    let at = running::stacks(&later)[0].pose.point;
    let camera = looking_at(at.x, at.y, 8.0);
    let show = |window: &mut Window, world: &World| {
        window.run(|map, painter| map.paint(painter, SCREEN, &camera, &Scene::of_world(world, theme()))).vertices()
    };
    for world in [&start, &later, &start] {
        assert_eq!(show(&mut window, world), show(&mut Window::default(), world));
    }
}

#[test]
fn what_is_out_of_view_costs_nothing() {
    let roads: Vec<String> = (0..300).map(|row| road(&format!("0,{} east", row * 4), 10, "BF")).collect();
    let vertices = |count: usize| {
        let level = level(&roads[..count].iter().map(String::as_str).collect::<Vec<_>>());
        Window::default().show(&level, theme(), looking_at(5.0, 5.0, 30.0)).vertices()
    };
    assert!(vertices(0) != vertices(20));
    assert_eq!(vertices(20), vertices(300));
}

#[test]
fn the_minimap_leads_to_the_place_that_is_clicked() {
    let level = level(&[&road("1000,500 east", 400, "BF")]);
    let (network, panel) =
        (Network::new(&level), Rect::from_min_size(Pos2::new(400.0, 300.0), Vec2::new(200.0, 120.0)));
    let mut own = Camera::default();
    let scene = Scene::of_level(&level, &network, theme());
    Window::default()
        .run(|map, painter| own = map.minimap(painter, panel, &scene, &Camera::default(), SCREEN).unwrap());
    assert_eq!(own.to_map(panel.center(), panel), Point::new(1200.0, 501.0));
    assert!((970.0..1000.0).contains(&own.to_map(panel.left_center(), panel).x));
}

#[test]
fn an_underlay_lies_at_its_place_and_a_bad_file_is_named() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::default());
    let path = folder.path().join("plan.png");
    image::RgbImage::new(60, 30).save(&path).unwrap();
    window.map.underlay = Some(Underlay::load(&window.context, &path).unwrap());
    let frame = window.show(&Level::default(), theme(), looking_at(0.0, 0.0, 10.0));
    let (_, picture) = frame.meshes().find(|(_, mesh)| mesh.texture_id != egui::TextureId::default()).unwrap();
    assert_eq!(picture.calc_bounds(), Rect::from_min_size(SCREEN.center(), Vec2::new(200.0, 100.0)));

    std::fs::write(&path, "no picture").unwrap();
    let error = Underlay::load(&window.context, &path).err().unwrap().to_string();
    assert!(error.contains("plan.png: not a picture"), "{error}");
}
