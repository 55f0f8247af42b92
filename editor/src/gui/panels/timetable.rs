//! The Timetable tab: the visitors that call at the port, and the plain truck traffic on its roads.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{ScrollArea, TextEdit, Ui};
use quayside_sim::edit;
use quayside_sim::level::{Arrivals, Edit, Entries, Flow, Load, Mode, Name, Service};
use quayside_sim::units::Tick;
use quayside_sim::world::Command;

use super::{service, traffic};
use crate::gui::action::{Actions, Build, Renaming, Run};
use crate::gui::form::{self, Form};
use crate::gui::icons::{self, Icon};
use crate::gui::theme::Colours;
use crate::gui::{View, palette, widgets, words};
use crate::scene::Destinations;

const NEW_VISITORS: [(Mode, &str, &str); 3] =
    [(Mode::Water, "ship", "overseas"), (Mode::Rail, "train", "inland"), (Mode::Road, "truck", "town")];

#[derive(Clone, Default)]
struct State {
    shows_traffic: bool,
    chosen: Option<Name>,
    filter: String,
    delay: Option<Tick>,
}

/// One of the level's lists of named entries, and how an edit changes it.
struct List<'a, T> {
    noun: &'static str,
    entries: &'a Entries<T>,
    changes: fn(&mut Edit) -> &mut BTreeMap<Name, Option<Arc<T>>>,
    renaming: Renaming,
    /// Entries are listed in this order.
    first_due: fn(&T) -> Tick,
}

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    widgets::with_state(ui, |ui, state: &mut State| {
        let lists = form::choice(&[(false, "Visitors"), (true, "Truck traffic")]);
        state.shows_traffic = ui.horizontal(|ui| lists(ui, &state.shows_traffic)).inner.unwrap_or(state.shows_traffic);
        if state.shows_traffic { flows(ui, view, state, actions) } else { visitors(ui, view, state, actions) }
    });
}

fn visitors(ui: &mut Ui, view: &View, state: &mut State, actions: &mut Actions) {
    let list = List {
        noun: "visitor",
        entries: &view.level().timetable,
        changes: |edit| &mut edit.timetable,
        renaming: edit::rename_service,
        first_due: |service| service.first,
    };
    let destinations = Destinations::of(view.level());
    let none = "Nobody calls at this port yet. A ship and a train bring containers for each other.";
    list.rows(ui, state, none, |service| {
        let when = match service.arrivals {
            Arrivals::Once => format!("at {}", words::duration(service.first.as_seconds())),
            Arrivals::Every(gap) => format!("every {gap}"),
            Arrivals::Jittered { every: gap, .. } | Arrivals::Poisson(gap) => format!("about every {gap}"),
        };
        (palette::mode_icon(service.mode), destinations.colour(&service.destination).into(), when)
    });
    ui.horizontal(|ui| {
        for (mode, noun, destination) in NEW_VISITORS {
            if ui.button(format!("Add {noun}")).clicked() {
                let service = Service { first: view.document.timeline().tick(), ..Service::new(mode, destination) };
                list.add(noun, service, state, actions);
            }
        }
    });
    let Some((name, chosen)) = list.chosen(ui, state, actions) else { return };
    form::labelled(ui, "Now", "Live commands, which a replay records", |ui| live(ui, name, state, actions));
    list.edit(ui, name, chosen, actions, |form| service::edit(form, chosen.mode, view.level()));
}

fn live(ui: &mut Ui, name: &Name, state: &mut State, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let call = ui.button("Call").on_hover_text("An extra visitor is due at once");
    actions.on_click(call, Run::Command(Command::CallVisitor(name.clone())));
    let delay = state.delay.unwrap_or(Tick::minutes(30));
    let button = ui.button("Delay by").on_hover_text("The next visitor comes later");
    state.delay = form::parsed(44.0)(ui, &delay).or(state.delay);
    actions.on_click(button, Run::Command(Command::DelayVisitor(name.clone(), delay)));
}

fn flows(ui: &mut Ui, view: &View, state: &mut State, actions: &mut Actions) {
    let list = List {
        noun: "traffic",
        entries: &view.level().traffic,
        changes: |edit| &mut edit.traffic,
        renaming: edit::rename_flow,
        first_due: |_| Tick::ZERO,
    };
    let colour = Colours::of(ui).weak;
    let none = "Traffic loads the roads with trucks that carry no containers, between depots and road portals.";
    list.rows(ui, state, none, |flow| match flow.load {
        Load::PerHour(trips) => (icons::TRUCK, colour, format!("{trips} an hour")),
        Load::Fleet(trucks) => (icons::TRUCK, colour, format!("fleet of {trucks}")),
    });
    if ui.button("Add traffic").clicked() {
        list.add("traffic", Flow::new(Load::PerHour(60)), state, actions);
    }
    if let Some((name, chosen)) = list.chosen(ui, state, actions) {
        list.edit(ui, name, chosen, actions, |form| traffic::edit(form, chosen, view.level()));
    }
}

impl<'a, T: Clone> List<'a, T> {
    fn rows(&self, ui: &mut Ui, state: &mut State, none: &str, summary: impl Fn(&T) -> (Icon, egui::Color32, String)) {
        if self.entries.len() > 6 {
            ui.add(TextEdit::singleline(&mut state.filter).hint_text("Filter by name").desired_width(f32::INFINITY));
        } else {
            state.filter.clear();
        }
        let filter = state.filter.to_lowercase();
        let mut shown: Vec<_> = self
            .entries
            .iter()
            .filter(|(name, _)| filter.is_empty() || name.to_lowercase().contains(&filter))
            .collect();
        shown.sort_by_key(|(_, entry)| (self.first_due)(entry));
        let chosen = self.chosen_entry(state).map(|(name, _)| name);
        widgets::card(ui, |ui| {
            if self.entries.is_empty() {
                ui.weak(none);
                return;
            }
            let area = ScrollArea::vertical()
                .id_salt(self.noun)
                .max_height(6.0 * widgets::ROW_HEIGHT)
                .min_scrolled_height(0.0);
            widgets::long_list(ui, area, shown.len(), |ui, index| {
                let (name, (icon, colour, detail)) = (shown[index].0, summary(shown[index].1));
                let row = widgets::list_row(ui, &format!("{name}, {detail}"), chosen == Some(name), |ui| {
                    widgets::icon(ui, icon, colour);
                    egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(&**name), |ui| ui.weak(&detail));
                });
                if row.clicked() {
                    state.chosen = Some(name.clone());
                }
            });
        });
    }

    fn setting(&self, name: Name, entry: Option<T>) -> Edit {
        let mut edit = Edit::default();
        (self.changes)(&mut edit).insert(name, entry.map(Arc::new));
        edit
    }

    fn add(&self, stem: &str, entry: T, state: &mut State, actions: &mut Actions) {
        let names = (1..).map(|number| Name::from(format!("{stem} {number}")));
        state.chosen = names.into_iter().find(|name| !self.entries.contains_key(name));
        if let Some(name) = &state.chosen {
            actions.push(Build::Edit(format!("Add {name}"), self.setting(name.clone(), Some(entry))));
        }
    }

    fn chosen_entry(&self, state: &State) -> Option<(&'a Name, &'a Arc<T>)> {
        let first = || self.entries.iter().min_by_key(|(_, entry)| (self.first_due)(entry));
        state.chosen.as_ref().and_then(|name| self.entries.get_key_value(name)).or_else(first)
    }

    /// The chosen entry, with the row that renames or removes it.
    fn chosen(&self, ui: &mut Ui, state: &mut State, actions: &mut Actions) -> Option<(&'a Name, &'a T)> {
        let (name, entry) = self.chosen_entry(state)?;
        ui.separator();
        form::labelled(ui, "Name", "Its random draws follow its name", |ui| {
            let renamed = widgets::column(ui, ui.available_width() - 34.0, |ui| {
                ui.push_id(name, |ui| form::name(ui, name)).inner
            });
            if let Some(new) = renamed {
                state.chosen = Some(new.clone());
                actions.push(Build::Rename(self.renaming, name.clone(), new));
            }
            let remove = widgets::icon_button(ui, icons::BIN, &format!("Remove {name}"));
            actions.on_click(remove, Build::Edit(format!("Remove {name}"), self.setting(name.clone(), None)));
        });
        Some((name, entry))
    }

    fn edit(&self, ui: &mut Ui, name: &Name, entry: &T, actions: &mut Actions, rows: impl FnOnce(&mut Form<T>)) {
        let mut edited = [entry.clone()];
        let in_form = |ui: &mut Ui| {
            let mut form = Form::new(ui, &mut edited);
            rows(&mut form);
            form.changed
        };
        if let Some(property) = ui.push_id(name, in_form).inner {
            let [edited] = edited;
            let label = format!("Change {name}: {}", property.to_lowercase());
            actions.push(Build::Edit(label, self.setting(name.clone(), Some(edited))));
        }
    }
}
