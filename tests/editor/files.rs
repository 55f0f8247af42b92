//! Opening and saving, and never losing work.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers, ViewportEvent, ViewportId};
use quayside_sim::geom::Heading;
use quayside_sim::level::Level;
use quayside_sim::units::Tick;

use crate::window::{LEVEL, Window, template};

fn with_unsaved_road() -> Window {
    let mut window = Window::empty();
    window.draw("Road", (0.0, 0.0), (40.0, 0.0));
    window
}

fn save_as(window: &mut Window, file: &str) {
    window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.enter(file);
}

fn recovery_text(window: &Window) -> Option<String> {
    fs::read_to_string(fs::read_dir(window.path("home/recovery")).ok()?.next()?.ok()?.path().join("work.json")).ok()
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(window: &mut Window, file: &str) {
    let file = Arc::new(Dropped(window.path(file)));
    window.harness.input_mut().dropped_files.push(file);
    window.settle();
}

#[test]
fn loading_and_saving_again_and_again_keeps_the_bytes() {
    let mut window = Window::harbour();
    let first = window.read(LEVEL);
    for _ in 0..5 {
        window.ctrl(Key::S);
        assert_eq!(window.read(LEVEL), first);
    }
    assert!(window.shows("Saved "));
}

#[test]
fn a_failed_save_is_shown_and_the_level_stays_unsaved() {
    let mut window = with_unsaved_road();
    save_as(&mut window, "no such folder/a");
    assert!(window.shows("a.port.json: can't be saved") && window.document().has_unsaved_design());
}

#[test]
fn a_typed_path_gets_its_extension_and_replaces_nothing_unasked() {
    let mut window = with_unsaved_road();
    fs::write(window.path("other.port.json"), "precious").unwrap();
    save_as(&mut window, "other");
    assert!(window.shows("That file exists") && window.read("other.port.json") == "precious");
    window.click("Replace");
    assert_eq!(window.read("other.port.json"), window.design().to_text());
}

#[test]
fn closing_asks_about_unsaved_work_and_saves_it() {
    let mut window = with_unsaved_road();
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.harness.step();
    assert!(
        window.harness.output().viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&egui::ViewportCommand::CancelClose)
    );
    window.settle();
    window.click("Save");
    assert_eq!(window.read(LEVEL), window.design().to_text());
    assert_eq!(recovery_text(&window), None);
}

#[test]
fn after_a_crash_the_level_and_the_recording_are_offered_and_the_file_is_untouched() {
    let mut window = with_unsaved_road();
    window.go_to("5m");
    window.draw("Rail", (0.0, 20.0), (40.0, 20.0));
    window.until(|window| recovery_text(window).is_some_and(|text| text.contains("rail")));
    let (design, recording) = (window.design().clone(), window.document().timeline().source());

    let mut window = window.restart_on(LEVEL);
    window.click("Recover");
    assert_eq!((window.design(), window.document().timeline().source()), (&design, recording));
    assert!(window.document().has_unsaved_design() && window.now() == Tick::minutes(5));
    assert_eq!(window.read(LEVEL), Level::default().to_text());
}

#[test]
fn the_work_of_a_living_window_is_not_offered_to_another() {
    let mut window = with_unsaved_road();
    window.until(|window| recovery_text(window).is_some());
    let second = Window::harness(&window.path(""), LEVEL);
    let first = std::mem::replace(&mut window.harness, second);
    window.settle();
    assert!(!window.shows("Recover"));
    drop(first);
    assert!(window.restart_on(LEVEL).shows("Recover"));
}

#[test]
fn a_file_changed_on_disk_is_noticed_not_overwritten_and_reloaded_as_a_step() {
    let mut window = with_unsaved_road();
    let (mine, theirs) = (window.design().clone(), template("loop"));
    fs::write(window.path(LEVEL), theirs.to_text()).unwrap();
    window.ctrl(Key::S);
    assert_eq!(window.read(LEVEL), theirs.to_text());
    window.click("Cancel");
    window.until(|window| window.shows("Keep mine"));
    window.click("Reload");
    assert_eq!(window.design(), &theirs);
    window.ctrl(Key::Z);
    assert_eq!(window.design(), &mine);
}

#[test]
fn a_level_with_overlapping_objects_opens_with_located_problems() {
    let mut level = with_unsaved_road().design().clone();
    let mut twin = (**level.objects.values().next().unwrap()).clone();
    twin.at = twin.at.step(Heading::East, 5);
    level.objects.insert("twin".into(), Arc::new(twin));
    let mut window = Window::on(&level);
    window.click("Problems");
    window.click_containing("overlap");
    assert!(window.harness.state().tools().selection().contains("twin"));
}

#[test]
fn dropped_and_recent_files_open_and_a_broken_one_loses_nothing() {
    let mut window = Window::empty();
    fs::write(window.path("ring.port.json"), template("loop").to_text()).unwrap();
    fs::write(window.path("broken.port.json"), "{ nonsense").unwrap();
    drop_file(&mut window, "ring.port.json");
    drop_file(&mut window, "broken.port.json");
    assert!(window.shows("broken.port.json") && window.design() == &template("loop"));
    window.key(Key::Escape);
    window.command("recent /port.port");
    assert_eq!(window.design(), &Level::default());
}

#[test]
fn a_picture_is_exported_and_can_be_laid_under_the_map() {
    let mut window = with_unsaved_road();
    window.key(Key::Escape);
    window.command("export a picture");
    window.key(Key::Enter);
    window.enter("plan");
    assert!(fs::read(window.path("plan.png")).unwrap().starts_with(b"\x89PNG"));
    drop_file(&mut window, "plan.png");
    assert!(window.shows("Remove the picture"));
}

#[test]
fn a_conflowgen_export_becomes_the_timetable_in_one_step() {
    let mut window = Window::harbour();
    let before = window.design().clone();
    window.command("import");
    window.enter(concat!(env!("CARGO_MANIFEST_DIR"), "/data/conflowgen-week/containers.csv"));
    window.fill("To", "soon");
    assert!(window.shows("neither a date") && window.steps() == 0);
    window.fill("To", " ");
    assert!(window.shows("2127 containers") && window.design().timetable.len() > 1000);
    window.key(Key::Escape);
    window.ctrl(Key::Z);
    assert_eq!(window.design(), &before);
}

#[test]
fn an_export_that_is_incomplete_is_reported_and_changes_nothing() {
    let mut window = Window::empty();
    fs::create_dir(window.path("export")).unwrap();
    drop_file(&mut window, "export");
    window.click("Import");
    assert!(window.shows("containers.csv") && window.steps() == 0);
}

#[test]
fn leaving_waits_for_a_replay_that_is_being_saved() {
    let mut window = Window::harbour();
    window.go_to("6h");
    window.ctrl(Key::E);
    window.harness.event(egui::Event::Text("run".into()));
    window.harness.key_press(Key::Enter);
    window.ctrl(Key::N);
    assert!(window.design().objects.is_empty() && window.path("run.replay").exists());
}
