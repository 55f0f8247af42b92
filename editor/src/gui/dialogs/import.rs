//! Asks which part of a ConFlowGen export to take, and reports what came of it.

use std::path::{Path, PathBuf};

use egui::{TextEdit, Ui};

use super::{Answer, OPEN, answer_if, buttons, checked, close_button, entered, heading};
use crate::exchange::conflowgen::{DateOrder, Imported, Moment, Options};
use crate::gui::action::{File, Show};
use crate::gui::theme::Colours;
use crate::gui::{form, icons, widgets, words};

const WIDTH: f32 = 480.0;

pub(in crate::gui) struct Import {
    folder: PathBuf,
    from: String,
    to: String,
    dates: Option<DateOrder>,
}

impl Import {
    pub(super) fn of(folder: &Path) -> Import {
        Import { folder: folder.to_owned(), from: String::new(), to: String::new(), dates: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Answer {
        heading(ui, WIDTH, "Import a ConFlowGen export");
        ui.label(self.folder.display().to_string());
        ui.weak(
            "Its vehicles and containers replace this level's timetable and starting stock. Undo brings those back.",
        );
        ui.add_space(4.0);
        let from =
            moment(ui, ("From", "Containers that are in port by then become stock"), "Its start", &mut self.from);
        let to = moment(ui, ("To", "Vehicles that are due from then on are left out"), "Its end", &mut self.to);
        let orders = form::choice(&[
            (None, "Work it out"),
            (Some(DateOrder::DayFirst), "Day first"),
            (Some(DateOrder::MonthFirst), "Month first"),
        ]);
        let about = "How to read a date like 03/04/2025, which a spreadsheet may have written";
        self.dates = form::labelled(ui, "Dates", about, |ui| orders(ui, &self.dates)).unwrap_or(self.dates);
        let options = from.zip(to).map(|(from, to)| Options { from, to, dates: self.dates });
        buttons(ui, "Import", options.map(|options| File::Import(self.folder.clone(), options)), |_| OPEN)
    }
}

/// A field that may be left empty. Gives `None` while it can't be read.
fn moment(ui: &mut Ui, (label, about): (&str, &str), usual: &str, text: &mut String) -> Option<Option<Moment>> {
    let field = TextEdit::singleline(text).hint_text(format!("{usual}, or a moment such as 2025-03-05T06:00 or 9d6h"));
    form::labelled(ui, label, about, |ui| ui.add(field.desired_width(f32::INFINITY)).accessible_name(label));
    checked(ui, Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose())
}

pub(super) fn report(ui: &mut Ui, imported: &Imported) -> Answer {
    heading(ui, WIDTH, "The export is now the timetable");
    let Imported { ships, trains, trucks, brought, stock, .. } = *imported;
    let visitors = [(ships, "ship"), (trains, "train"), (trucks, "truck")].map(|(many, noun)| words::count(many, noun));
    for (label, about, text) in [
        ("Start", "The date and time of 00:00:00 on the timeline", imported.start.strftime("%F %T").to_string()),
        ("Visitors", "Each is an entry of the timetable", visitors.join(", ")),
        ("They bring", "Each is booked on the vehicle that picks it up", words::count(brought, "container")),
        ("In port", "The starting stock", words::count(stock, "container")),
    ] {
        form::labelled(ui, label, about, |ui| ui.label(text));
    }
    for note in &imported.notes {
        widgets::remark(ui, icons::WARNING, Colours::of(ui).warning, words::sentence(note));
    }
    answer_if(entered(ui), Show::CloseDialog)?;
    close_button(ui, "Close")
}
