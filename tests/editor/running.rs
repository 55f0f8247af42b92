//! Time: playing, building while the port runs, rewinding, and replays.

use egui::{Key, PointerButton};
use quayside_editor::document::Document;
use quayside_editor::files;
use quayside_editor::tools::Tool;
use quayside_sim::level::{Edit, Kind};
use quayside_sim::observe::Metric;
use quayside_sim::replay::{Replay, Verdict};
use quayside_sim::templates::{Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::World;

use crate::window::{LEVEL, Place, Window, template};

/// Open land beside the port that `Window::build_port` makes.
const CLEAR: [(Place, Place); 2] = [((-105.0, 0.0), (-75.0, 0.0)), ((-105.0, 15.0), (-75.0, 15.0))];

fn running_port() -> Window {
    let mut window = Window::empty();
    window.build_port();
    window.go_to("20m");
    window
}

fn saved_replay(window: &mut Window) -> Replay {
    window.save_replay("run");
    files::read_replay(&window.path("run.replay")).unwrap()
}

fn run_for(document: &mut Document, time: Tick) {
    document.playback.seek(document.cursor() + time);
    while document.is_working() {
        document.advance(0.0);
    }
}

fn commands(window: &Window) -> usize {
    window.document().timeline().commands().len()
}

#[test]
fn space_plays_and_comma_and_full_stop_step() {
    let mut window = Window::harbour();
    window.key(Key::Space);
    window.until(|window| window.now() > Tick::seconds(5));
    window.key(Key::Space);
    let paused = window.now();
    window.key(Key::Period);
    assert_eq!(window.now(), paused + Tick(1));
    window.key(Key::Comma);
    window.key(Key::Comma);
    assert_eq!(window.now(), paused - Tick(1));
    window.key(Key::J);
    assert!(window.now() > paused && window.document().world().visits().iter().any(|visit| visit.due == window.now()));
}

#[test]
fn hovering_every_tool_over_a_running_port_changes_no_hash() {
    let mut window = Window::harbour();
    window.key(Key::Space);
    let places: Vec<_> = window.design().objects.keys().map(|name| window.middle_of(name)).collect();
    for (index, tool) in Tool::PALETTE.into_iter().enumerate() {
        window.widget(tool.label()).click();
        places.iter().skip(index).step_by(places.len() / 3).for_each(|place| window.hover(*place));
    }
    let mut untouched = World::new(window.design().clone(), window.document().world().seed());
    untouched.run_until(window.now());
    assert_eq!((window.document().world().hash(), commands(&window)), (untouched.hash(), 0));
}

#[test]
fn building_and_undoing_while_it_runs_are_commands_in_a_replay_that_verifies() {
    let mut window = running_port();
    window.draw("Road", CLEAR[0].0, CLEAR[0].1);
    window.go_to("30m");
    window.ctrl(Key::Z);
    let replay = saved_replay(&mut window);
    assert_eq!(
        replay.source.commands.iter().map(|command| command.tick).collect::<Vec<_>>(),
        [20, 30].map(Tick::minutes)
    );
    assert_eq!(&replay.source.level, window.design());
    window.ctrl(Key::S);
    assert!(window.restart_on("run.replay").shows("The replay matches"));
}

#[test]
fn rewinding_and_acting_starts_a_branch_and_loses_no_design_work() {
    let mut window = running_port();
    window.draw("Rail", CLEAR[0].0, CLEAR[0].1);
    window.go_to("10m");
    window.ctrl(Key::S);
    let with_rail = window.design().clone();
    assert!(window.read(LEVEL) == with_rail.to_text() && window.document().world().level() != &with_rail);

    window.draw("Road", CLEAR[1].0, CLEAR[1].1);
    assert!(window.shows("starts a new branch"));
    assert_eq!(
        (window.document().timeline().branches().len(), window.design().objects.len()),
        (2, with_rail.objects.len() + 1)
    );
    let replay = saved_replay(&mut window);
    assert_eq!((replay.source.commands.len(), replay.verify(&mut |_| true).unwrap().verdict), (1, Verdict::Match));
    window.click("Build them");
    assert_eq!(window.document().world().level(), window.design());
}

#[test]
fn later_edits_that_a_new_branch_builds_over_come_back_with_undo() {
    let mut window = running_port();
    window.draw("Rail", CLEAR[0].0, CLEAR[0].1);
    let with_rail = window.design().clone();
    window.go_to("10m");
    window.draw("Holding area", (-100.0, -3.0), (-80.0, 3.0));
    assert_eq!(window.document().world().level(), window.design());
    window.ctrl(Key::Z);
    window.ctrl(Key::Z);
    assert_eq!((window.design(), window.document().world().level()), (&with_rail, &with_rail));
}

#[test]
fn restart_keeps_every_edit_and_starts_a_new_recording() {
    let mut window = running_port();
    window.draw("Road", CLEAR[0].0, CLEAR[0].1);
    let design = window.design().clone();
    window.go_to("5m");
    window.ctrl(Key::R);
    assert_eq!((window.document().world().level(), window.now(), commands(&window)), (&design, Tick::ZERO, 0));
}

#[test]
fn the_map_survives_a_restart_that_numbers_the_same_objects_anew() {
    let mut window = Window::empty();
    window.go_to("1m");
    window.draw("Road", CLEAR[0].0, CLEAR[0].1);
    window.draw("Holding area", (0.0, 0.0), (20.0, 6.0));
    window.draw("Erase", (-90.0, 0.0), (-90.0, 0.0));
    window.ctrl(Key::R);
    assert_eq!((window.design().objects.len(), window.all("holding area").len()), (1, 1));
}

#[test]
fn changing_the_side_of_the_road_in_a_run_keeps_the_network_equal_to_a_rebuild() {
    let mut window = Window::empty();
    window.draw("Rail", CLEAR[0].0, CLEAR[0].1);
    window.go_to("1m");
    window.key(Key::Escape);
    window.click("Left");
    assert_eq!(commands(&window), 1);
    window.document().world().audit_network().unwrap();
}

#[test]
fn a_past_command_is_moved_and_deleted_and_the_future_follows() {
    let mut window = running_port();
    let ships = |window: &Window| {
        let visits = window.document().world().visits();
        visits.iter().filter(|visit| visit.service.contains("ship") && visit.due <= window.now()).count()
    };
    window.click("Timetable");
    window.click_containing("ship, ");
    window.click("Call");
    window.go_to("30m");
    assert_eq!(ships(&window), 2);
    window.click("Commands");
    window.click("Change or move command 1");
    window.enter("40m");
    assert_eq!((ships(&window), window.now()), (1, Tick::minutes(30)));
    window.key(Key::End);
    window.click("Delete command 1");
    assert_eq!((ships(&window), commands(&window)), (1, 0));
}

#[test]
fn the_timeline_and_the_plots_seek_and_a_plot_gives_an_expectation() {
    let mut window = running_port();
    window.click("Timeline");
    assert!((Tick::minutes(9)..Tick::minutes(11)).contains(&window.now()), "{}", window.now());
    let plot = window.widget("Plot of yard_fill").rect();
    let late = plot.lerp_inside([0.85, 0.4]);
    for button in [PointerButton::Primary, PointerButton::Secondary] {
        window.button(late, button, true);
        window.button(late, button, false);
        window.settle();
        assert!(window.now() > Tick::minutes(14));
    }
    window.click_containing("yard_fill >=");
    assert!(window.shows("holds"));
    assert_eq!(saved_replay(&mut window).source.expectations[0].metric, Metric::YardFill);
}

#[test]
fn a_diverged_replay_opens_at_its_tick_with_the_entity_marked_and_both_curves() {
    let mut window = running_port();
    let mut replay = saved_replay(&mut window);
    for (_, object) in replay.source.level.objects.iter_mut() {
        if let Kind::Road(road) = &mut std::sync::Arc::make_mut(object).kind {
            road.speed = 10;
        }
    }
    let divergence = replay.verify(&mut |_| true).unwrap().divergence.unwrap();
    files::save_replay(&window.path("run.replay"), &replay).unwrap();
    window.ctrl(Key::S);
    let window = window.restart_on("run.replay");
    assert_eq!(
        (window.now(), window.harness.state().inspected()),
        (divergence.tick, Some(divergence.entity().unwrap()))
    );
    assert!(window.shows("The replay diverges") && window.shows("Recorded") && window.shows("Replayed"));
}

#[test]
fn a_clicked_vehicle_tells_its_job_and_is_followed() {
    let mut window = Window::on(&template("loop"));
    window.go_to("2m");
    let truck = window.document().world().vehicles(None, 0.0).remove(0);
    let place =
        |window: &Window| quayside_editor::scene::place_of(window.document().world(), truck.entity, 0.0).unwrap();
    let start = place(&window);
    window.click_at((start.x, start.y));
    assert_eq!(window.harness.state().inspected(), Some(truck.entity));
    assert!(window.shows(&window.document().world().describe(truck.entity).unwrap()[1..]));
    window.key(Key::F);
    window.go_to("2m5s");
    let end = place(&window);
    assert!(end != start && window.on_screen((end.x, end.y)).distance(window.widget("Map").rect().center()) < 1.0);
}

#[test]
fn removing_any_kind_of_object_in_use_drains_or_is_refused_and_keeps_every_container() {
    let mut document = Document::new("harbour", template("harbour"));
    let objects = document.design().objects.clone();
    let of_each_kind: std::collections::BTreeMap<_, _> =
        objects.iter().map(|(name, object)| (object.kind.label(), name)).collect();
    for name in of_each_kind.into_values() {
        run_for(&mut document, Tick::minutes(5));
        let mut removal = Edit::default();
        removal.remove(name.clone());
        let accepted = document.edit("Erase", removal).is_ok();
        assert_eq!(document.design().objects.contains_key(name), !accepted);
        run_for(&mut document, Tick::minutes(10));
        document.world().audit().unwrap();
        let count = |metric| document.world().metrics().get(metric);
        assert_eq!(count(Metric::Arrived), count(Metric::Delivered) + count(Metric::InPort), "without {name}");
        document.go_to_step(0).unwrap();
    }
    assert_eq!(document.design().objects, objects);
}

#[test]
fn the_design_is_compared_with_what_was_saved() {
    let mut window = running_port();
    window.ctrl(Key::S);
    window.key(Key::Escape);
    window.key(Key::Escape);
    window.click("Change from: No cap");
    window.fill("Fleet cap", "1");
    window.click("Compare");
    window.fill("Length of each run", "2h");
    window.click("Run the comparison");
    assert!(window.shows("Before your edits") && window.shows("Paired difference"));
    window.click("Export CSV…");
    window.enter("both");
    assert!(window.read("both.csv").contains("Your design"));
}

#[test]
fn edits_before_the_start_of_a_large_level_are_no_commands() {
    let options = Options { size: Some(20), trucks: Some(50) };
    let level = "grid".parse::<Template>().unwrap().build(options).unwrap();
    let mut document = Document::new("grid", level.clone());
    let roads = level.objects.iter().filter(|(_, object)| object.kind.label() == "road");
    for (name, _) in roads.take(3) {
        let mut removal = Edit::default();
        removal.remove(name.clone());
        document.edit("Erase", removal).unwrap();
        assert!(document.is_working() && document.world().level() == document.design());
    }
    document.go_to_step(2).unwrap();
    run_for(&mut document, Tick::minutes(1));
    let mut fresh = World::new(document.design().clone(), document.world().seed());
    fresh.run_until(Tick::minutes(1));
    assert_eq!((document.world().hash(), document.timeline().commands().len()), (fresh.hash(), 0));
    assert_eq!(document.design().objects.len(), level.objects.len() - 2);
}

#[test]
fn a_large_level_restarts_with_its_live_edits_and_a_new_seed() {
    let options = Options { size: Some(20), trucks: Some(50) };
    let mut document = Document::new("grid", "grid".parse::<Template>().unwrap().build(options).unwrap());
    run_for(&mut document, Tick::minutes(1));
    let mut removal = Edit::default();
    removal.remove(document.design().objects.iter().find(|(_, it)| it.kind.label() == "road").unwrap().0.clone());
    document.edit("Erase", removal).unwrap();
    for seed in [1, 1, 7] {
        document.restart(seed);
        run_for(&mut document, Tick::minutes(1));
        let mut fresh = World::new(document.design().clone(), seed);
        fresh.run_until(Tick::minutes(1));
        assert_eq!((document.world().hash(), document.timeline().commands().len()), (fresh.hash(), 0));
    }
}

#[test]
fn cranes_are_halted_roads_closed_and_visitors_delayed_from_their_panels() {
    let mut window = running_port();
    window.key(Key::Escape);
    let path = window.design().objects["rail cranes"].bounds();
    window.click_at((f64::from(path.max.x) - 0.5, path.centre().y));
    window.click("Halt");
    assert_eq!(window.document().world().cranes(0.0).iter().filter(|crane| crane.halted).count(), 1);
    window.click("Resume");
    window.key(Key::Escape);
    window.draw("Road", CLEAR[0].0, CLEAR[0].1);
    window.draw("Select", (-90.0, 0.0), (-90.0, 0.0));
    window.click("Close the road");
    assert_eq!(window.document().world().closed_roads().len(), 1);
    window.click("Reopen the road");
    window.click("Timetable");
    window.click("Delay by");
    let given = saved_replay(&mut window).source.commands;
    let verbs: Vec<_> = given.iter().map(|it| it.command.to_string().split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(verbs, ["halt", "resume", "build", "close", "open", "delay"]);
}
