//! `quayside render`, and the picture of `quayside lanes`.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};
use quayside_editor::scene::{Colour, Theme};
use quayside_sim::lanes::Group;

use crate::sandbox::{Sandbox, assert_has};

/// The first straight of the `loop` template, and a little to each side.
const STRAIGHT: &str = "--area 0,-4,59,5 --scale 8";

fn ring_road() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("new loop -o loop.port.json");
    sandbox
}

fn picture(sandbox: &Sandbox, name: &str) -> RgbaImage {
    image::open(sandbox.path(name)).unwrap().into_rgba8()
}

fn count(picture: &RgbaImage, colour: Colour) -> usize {
    picture.pixels().filter(|pixel| pixel.0 == colour.0).count()
}

#[test]
fn a_level_is_drawn_at_the_size_and_in_the_theme_asked_for() {
    let sandbox = ring_road();
    sandbox.run("render loop.port.json -o light.png --width 400");
    let written = sandbox.json(0, &format!("render loop.port.json -o dark.png --dark {STRAIGHT}"));
    assert_eq!(written, serde_json::json!({"path": "dark.png", "width": 480, "height": 80, "frames": 1}));
    let (light, dark) = (picture(&sandbox, "light.png"), picture(&sandbox, "dark.png"));
    assert_eq!((light.width(), dark.dimensions()), (400, (480, 80)));
    assert!(count(&light, Theme::of(false).land) > 10_000);
    assert_eq!(dark.get_pixel(200, 36).0, Theme::of(true).asphalt.0);
}

#[test]
fn a_replay_is_drawn_as_its_level_was_at_that_time() {
    let sandbox = ring_road();
    sandbox.run("run loop.port.json --for 3m --seed 5 --record loop.replay");
    for (name, input) in
        [("start", "loop.replay --at 0s"), ("end", "loop.replay"), ("level", "loop.port.json --at 3m --seed 5")]
    {
        sandbox.run(&format!("render {input} -o {name}.png --scale 7"));
    }
    let trucks = |name| count(&picture(&sandbox, name), Theme::of(false).trailer);
    assert!(trucks("end.png") > trucks("start.png") + 500);
    assert!(picture(&sandbox, "end.png") == picture(&sandbox, "level.png"));
}

#[test]
fn each_frame_of_a_gif_looks_like_the_still_of_its_moment() {
    let sandbox = ring_road();
    sandbox.run(&format!("render loop.port.json -o run.gif --at 20s --for 8s --frames 5 {STRAIGHT}"));
    let decoder = GifDecoder::new(Cursor::new(std::fs::read(sandbox.path("run.gif")).unwrap())).unwrap();
    let frames = decoder.into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 5);
    sandbox.run(&format!("render loop.port.json -o last.png --at 28s {STRAIGHT}"));
    let last = picture(&sandbox, "last.png");
    let misses =
        |frame: usize| last.iter().zip(frames[frame].buffer().iter()).filter(|(a, b)| a.abs_diff(**b) > 48).count();
    assert!(misses(4) < 50 && misses(0) > 500, "{} and {}", misses(4), misses(0));
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let sandbox = ring_road();
    sandbox.run("run loop.port.json --for 1m --record loop.replay");
    for (arguments, message) in [
        ("loop.port.json -o x.png --scale 900", "the limit is 32000 a side and 100 million in all"),
        ("loop.port.json -o x.gif --scale 900", "the limit is 32000 a side"),
        ("loop.port.json -o x.png --scale nan", "a number from 0.0001 to 1000"),
        ("loop.port.json -o x.png --scale 1e-9", "a number from 0.0001 to 1000"),
        ("loop.port.json -o x.png --area 1,2,3", "four whole numbers"),
        ("loop.port.json -o x.png --frames 3", "ends in .gif"),
        ("loop.port.json -o x.jpg", "must end in .png or .gif"),
        ("loop.replay -o x.png --at 2m", "past the end of loop.replay, at 1m"),
        ("missing.port.json -o x.png", "missing.port.json"),
    ] {
        assert_has(&sandbox.exits(2, &format!("render {arguments}")).err, message);
    }
    assert!(!["x.png", "x.gif", "x.jpg"].iter().any(|name| sandbox.path(name).exists()));
}

#[test]
fn a_junction_is_drawn_in_the_colours_of_the_groups_that_it_has() {
    let sandbox = Sandbox::new();
    sandbox.run("lanes --south 'B|BB|FF|F' --north BBFF -o junction.png");
    let junction = picture(&sandbox, "junction.png");
    let shown = Group::ALL.map(|group| count(&junction, Theme::of(false).lane_group(group)) > 500);
    assert_eq!(shown, [true, true, false, false]);
}
