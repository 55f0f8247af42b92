//! The dialogs that ask one thing.

use egui::{ScrollArea, TextEdit, Ui};
use quayside_sim::replay::Stamped;
use quayside_sim::units::Tick;

use super::{Answer, OPEN, answer_if, buttons, checked, close_button, entered, heading, main_field};
use crate::gui::action::{Build, Errand, File, Next, Run, Show};
use crate::gui::canvas::Canvas;
use crate::gui::theme::Colours;
use crate::gui::{View, form, icons, widgets, words};
use crate::scene::{Scene, Theme};

const WIDTH: f32 = 420.0;

pub(super) fn unsaved(ui: &mut Ui, view: &View, next: &Next) -> Answer {
    let (title, loss, save) = if view.document.has_unsaved_design() {
        (format!("Save the changes to {}?", view.document.name()), "The level has changes that no file holds.", "Save")
    } else {
        (
            "Save this run as a replay?".into(),
            "Its live commands and expectations are kept only in a replay.",
            "Save replay",
        )
    };
    heading(ui, WIDTH, &title);
    ui.label(loss);
    let discard = |ui: &mut Ui| answer_if(ui.button("Don't save").clicked(), File::LeaveUnsaved(next.clone()));
    buttons(ui, save, Some(File::SaveAndLeave(next.clone())), discard)
}

pub(super) fn changed_on_disk(ui: &mut Ui, view: &View) -> Answer {
    heading(ui, WIDTH, "The file has changed on disk");
    let path = view.document.path().map(std::path::Path::to_owned).unwrap_or_default();
    ui.label(format!("Something else has written to {} since you opened it.", path.display()));
    let replace = |ui: &mut Ui| answer_if(ui.button("Replace it").clicked(), File::Use(Errand::SaveLevel, path));
    buttons(ui, "Save as…", Some(File::Ask(Errand::SaveLevel)), replace)
}

pub(super) fn recovery(ui: &mut Ui, view: &View) -> Answer {
    heading(ui, WIDTH, "Recover unsaved work?");
    ui.label("Quayside did not close properly. Recovering changes no file until you save.");
    for (index, orphan) in view.orphans.iter().enumerate().take(5) {
        let row = |ui: &mut Ui| {
            ui.label(orphan.name());
            ui.weak(format!("{} ago", words::duration(orphan.age.as_secs_f64())));
            widgets::trailing(ui, |ui| {
                let recover = widgets::accent_button(ui, "Recover").clicked() || (index == 0 && entered(ui));
                answer_if(recover, File::Recover(index))?;
                answer_if(ui.button("Discard").clicked(), File::DiscardOrphan(index))
            })
        };
        widgets::card(ui, |ui| ui.horizontal(row).inner).inner?;
    }
    close_button(ui, "Ask me next time")
}

pub(super) fn failure(ui: &mut Ui, message: &str) -> Answer {
    heading(ui, WIDTH + 80.0, "That didn't work");
    widgets::remark(ui, icons::ERROR, Colours::of(ui).error, message);
    answer_if(entered(ui), Show::CloseDialog)?;
    close_button(ui, "Close")
}

pub(super) fn time(ui: &mut Ui, text: &mut String) -> Answer {
    heading(ui, WIDTH, "Go to a time");
    ui.weak("Such as 90s, 15m or 1d12h. A time past the end runs the port until then.");
    main_field(ui, text, "Time");
    let tick = checked(ui, text.parse());
    buttons(ui, "Go", tick.map(Run::Seek), |_| OPEN)
}

pub(super) fn blueprint(ui: &mut Ui, view: &View, name: &mut String) -> Answer {
    heading(ui, WIDTH, "Keep as a blueprint");
    ui.weak(format!(
        "{} will be in the palette, in every level.",
        words::count(view.tools.selection().len(), "object")
    ));
    main_field(ui, name, "Name");
    let name = name.trim();
    let is_fine = !name.is_empty() && checked(ui, view.shelf.check_name(name)).is_some();
    buttons(ui, "Keep", is_fine.then(|| Build::KeepBlueprint(name.to_owned())), |_| OPEN)
}

pub(super) fn picture(ui: &mut Ui, view: &View, canvas: &Canvas, whole_map: &mut bool, scale: &mut f64) -> Answer {
    heading(ui, WIDTH, "Export a picture");
    let areas = form::choice(&[(true, "The whole map"), (false, "What is in view")]);
    *whole_map = form::labelled(ui, "Area", "What the picture shows", |ui| areas(ui, whole_map)).unwrap_or(*whole_map);
    form::labelled(ui, "Scale", "A cell is 3 m", |ui| {
        ui.add(egui::Slider::new(scale, 0.1..=64.0).logarithmic(true).max_decimals(1).suffix(" pixels a cell"))
    });
    let extent = Scene::of_world(view.document.world(), Theme::of(false)).extent();
    let cells = if *whole_map { extent } else { canvas.cells_in_view() };
    let [width, height] = [cells.width(), cells.height()].map(|side| (f64::from(side) * *scale).ceil());
    ui.weak(format!("{width} × {height} pixels, with the overlays that are on."));
    buttons(ui, "Export…", Some(File::Ask(Errand::ExportPicture { cells, pixels_per_cell: *scale })), |_| OPEN)
}

pub(super) fn command(ui: &mut Ui, index: usize, time: &mut String, text: &mut String) -> Answer {
    heading(ui, WIDTH + 80.0, "Change a past command");
    ui.weak("Everything after it is worked out again.");
    form::labelled(ui, "Given at", "Such as 90s, 15m or 1d12h", |ui| main_field(ui, time, "Time"));
    let tick = checked(ui, time.parse::<Tick>());
    ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        ui.add(TextEdit::multiline(text).code_editor().desired_width(f32::INFINITY)).accessible_name("Command")
    });
    let command = checked(ui, serde_json::from_str(text));
    let revised = tick.zip(command).map(|(tick, command)| Run::Revise(index, Some(Stamped { tick, command })));
    buttons(ui, "Change", revised, |_| OPEN)
}
