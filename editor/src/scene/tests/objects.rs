use quayside_sim::geom::{Cell, Rect};
use quayside_sim::network::Network;

use super::*;
use crate::scene::{Layer, TooLarge, View};

#[test]
fn a_cross_section_is_painted_strip_by_strip() {
    let shot = Shot::of(&level(&[&road("0,0 east", 10, "bB|BFF")]));
    assert_close(shot.at(1.0, 0.5), theme().reserved_lane);
    assert_close(shot.at(1.0, 1.5), theme().asphalt);
    assert_close(shot.at(1.0, 2.5), theme().median);
    assert_close(shot.at(1.0, 6.22), theme().kerb);
    let white = theme().asphalt.mixed(theme().white_paint, 0.8);
    assert_eq!(shot.share(0.0..10.0, 4.0, theme().yellow_paint), 1.0, "solid against oncoming traffic");
    assert_eq!(shot.share(0.0..10.0, 6.0, white), 1.0, "solid at the edge");
    assert!((0.35..0.45).contains(&shot.share(0.0..10.0, 5.0, white)), "dashed between like lanes");
}

#[test]
fn a_junction_has_round_kerbs_and_no_asphalt_where_it_has_no_arm() {
    let shot = Shot::of(&tee());
    assert_close(shot.at(3.0, 3.0), theme().asphalt);
    assert_close(shot.at(1.8, 4.2), theme().asphalt);
    assert_close(shot.at(0.5, 5.5), theme().land);
    assert_close(shot.at(3.0, 0.8), theme().land);
}

#[test]
fn only_entering_lanes_have_a_stop_line() {
    let shot = Shot::of(&tee());
    assert_close(shot.at(-0.12, 3.5), theme().white_paint);
    assert_close(shot.at(-0.12, 2.5), theme().asphalt);
}

#[test]
fn roads_that_meet_leave_no_seam_at_any_scale() {
    let level = level(&[&road("0,0 east", 5, "BF"), &road("5,0 east", 5, "BF")]);
    let network = Network::new(&level);
    for scale in [7.3, 11.1, 20.5] {
        let cells = Rect::spanning(Cell::new(0, 0), Cell::new(9, 1));
        let picture = Picture::of(&Scene::of_level(&level, &network, theme()), cells, scale).unwrap();
        for x in 2..picture.width() - 2 {
            assert_eq!(picture.pixel(x, (scale / 2.0) as u32), Some(theme().asphalt), "{x} at {scale}");
        }
    }
}

#[test]
fn touching_waters_have_one_shore() {
    let water = |at: &str| format!(r#"water {at} east "length": 40, "width": 40"#);
    let shot = Shot::of(&level(&[&water("-35,-33"), &water("5,-33")]));
    assert_close(shot.at(5.0, -3.5), theme().water);
    assert_close(shot.at(5.0, 6.85), theme().shore);
    assert_close(shot.at(5.0, 7.2), theme().land);
}

#[test]
fn a_channel_is_one_colour_across_its_joints_and_stops_at_the_shore() {
    let channel = |x: i32| format!(r#"channel {x},-8 east "shape": {{"straight": 30}}"#);
    let shot = Shot::of(&level(&[r#"water -99,-99 east "length": 200, "width": 200"#, &channel(-25), &channel(5)]));
    assert_eq!([3.0, 4.5, 5.0, 5.5].map(|x| shot.at(x, 3.1)), [theme().deep_water; 4]);
    let canal = Shot::of(&level(&[r#"water -25,-8 east "length": 30, "width": 15"#, &channel(-25)]));
    assert_eq!([canal.at(5.1, 0.0), canal.at(0.0, 7.1)], [theme().land; 2]);
}

#[test]
fn pavement_goes_on_to_a_road_that_passes_the_end_of_a_yard() {
    let yard = r#"holding_area -8,0 east "bays": 2, "rows": 2, "height": 3"#;
    let ground = |road: &str| {
        let shot = Shot::of(&level(&[yard, road]));
        [8.0, 14.0].map(|x| shot.at(x, 1.0) == theme().pavement)
    };
    assert_eq!(ground(&road("12,-20 south", 40, "BF")), [true, false]);
    assert_eq!(ground(&road("40,-20 south", 40, "BF")), [false, false]);
}

#[test]
fn track_has_two_rails_on_sleepers_and_a_terminus_ends_in_a_buffer() {
    let rail = r#"rail 0,0 east "shape": {"straight": 4}"#;
    let shot = Shot::of(&level(&[rail, r#"station 4,0 east "length": 10, "terminus": true"#]));
    assert_eq!([0.26, 0.74].map(|y| shot.share(0.0..13.0, y, theme().rail)), [1.0, 1.0]);
    assert!((0.25..0.5).contains(&shot.share(0.0..4.0, 0.5, theme().sleeper)));
    assert_close(shot.at(13.75, 0.1), theme().red_paint);
}

#[test]
fn the_shapes_of_a_long_track_follow_the_view_and_not_its_length() {
    let shapes = |length: i32, scale: f64| {
        let level = level(&[&format!(r#"rail {},0 east "shape": {{"straight": {length}}}"#, -length / 2)]);
        let network = Network::new(&level);
        let view = View::of(Rect::spanning(Cell::new(-10, -2), Cell::new(10, 2)), scale);
        Scene::of_level(&level, &network, theme()).draw(view).shapes(Layer::Bed, Layer::Steel).count()
    };
    assert!(shapes(100, 30.0) > 60, "sleepers show close up");
    assert!(shapes(10_000, 30.0).abs_diff(shapes(100, 30.0)) <= 2);
    assert_eq!(shapes(10_000, 0.5), 1, "from afar it is one line");
}

#[test]
fn a_far_corner_of_the_map_looks_the_same_as_the_origin() {
    let asphalt = |corner: i32| {
        let level = level(&[&road(&format!("{corner},{corner} east"), 10, "BFF")]);
        let network = Network::new(&level);
        let cells = Rect::spanning(Cell::new(corner + 1, corner), Cell::new(corner + 8, corner + 2));
        Shot::of_scene(&Scene::of_level(&level, &network, theme()), cells).picture
    };
    let (near, far) = (asphalt(0), asphalt(999_000));
    assert!(near.rgba().iter().zip(far.rgba()).all(|(a, b)| a.abs_diff(*b) <= 2));
}

#[test]
fn only_names_that_an_author_gave_become_labels() {
    let mut level = level(&[r#"depot 0,0 east "lanes": "BF""#, r#"depot 0,6 east "lanes": "BF""#]);
    let unnamed = level.objects.remove("1").unwrap();
    level.objects.insert(unnamed.default_name(), unnamed);
    let network = Network::new(&level);
    let scene = Scene { overlays: Overlays::default(), ..Scene::of_level(&level, &network, theme()) };
    let labels = scene.draw(View::of(scene.extent(), 20.0)).labels;
    assert_eq!(labels.iter().map(|label| &label.text[..]).collect::<Vec<_>>(), ["0"]);
}

#[test]
fn a_png_holds_the_picture_and_a_huge_one_is_refused() {
    let (level, cells) = (tee(), Rect::spanning(Cell::new(0, 0), Cell::new(9, 4)));
    let network = Network::new(&level);
    let scene = Scene::of_level(&level, &network, theme());
    let picture = Picture::of(&scene, cells, 12.0).unwrap();
    let decoded = image::load_from_memory(&picture.png()).unwrap().into_rgba8();
    assert_eq!((decoded.dimensions(), &decoded.as_raw()[..]), ((120, 60), picture.rgba()));
    assert_eq!(Picture::of(&scene, cells, 2000.0).err(), Some(TooLarge { width: 20_000.0, height: 10_000.0 }));
}
