//! What the map's kept meshes are drawn from, and how they tell that it has changed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::document::Job;
use crate::scene::{Overlays, Running, Scene};

/// With more objects than this, drawing them all would hold up the window.
const QUICK_TO_DRAW: usize = 2000;

pub(super) struct Source<'a> {
    pub scene: &'a Scene<'a>,
    pub running: Option<Running<'a>>,
    pub look: Look,
    /// A hash of the containers' colours.
    pub colours: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub pixels_per_point: f32,
    /// Of that, the theme, and the overlays on what is built.
    pub hash: u64,
}

impl<'a> Source<'a> {
    pub fn new(scene: &'a Scene<'a>, pixels_per_point: f32) -> Source<'a> {
        let fixed = Overlays { reservations: false, congestion: false, flow: false, ..scene.overlays };
        let look = Look { pixels_per_point, hash: hash((scene.theme, fixed, pixels_per_point.to_bits())) };
        let running = scene.running();
        Source { scene, look, colours: hash(running.as_ref().map(Running::destinations)), running }
    }
}

pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

pub(super) fn is_large(scene: &Scene) -> bool {
    scene.level.objects.len() > QUICK_TO_DRAW
}

/// Draws from a scene's design on another thread.
pub(super) fn draw_aside<T: Send + 'static>(scene: &Scene, draw: impl FnOnce(&Scene) -> T + Send + 'static) -> Job<T> {
    let (level, network, theme, overlays) = (scene.level.clone(), scene.network.clone(), scene.theme, scene.overlays);
    Job::start("Drawing the map", move |_| Ok(draw(&Scene { overlays, ..Scene::of_level(&level, &network, theme) })))
}
