//! The Properties tab: what is inspected, what the tool will build, what is selected, or else the level itself.

use std::collections::HashMap;

use egui::{DragValue, RichText, Slider, Ui};
use quayside_sim::lanes::Hand;
use quayside_sim::level::{Edit, Kind, Object};
use quayside_sim::limits;
use quayside_sim::network::Placed;

use super::{glance, guide, inspector, junction, kinds};
use crate::gui::action::{Actions, Build, Run, Show};
use crate::gui::canvas::Canvas;
use crate::gui::form::{self, Form};
use crate::gui::icons::{self, Icon};
use crate::gui::map::Underlay;
use crate::gui::theme::Colours;
use crate::gui::{View, palette, widgets, words};
use crate::tools::Tool;

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, canvas: &mut Canvas, actions: &mut Actions) {
    if let Some(inspected) = view.inspected {
        inspector::entity(ui, view, inspected, actions);
    }
    if view.tools.tool() != Tool::Select {
        ui.push_id(view.tools.tool().label(), |ui| tool(ui, view, actions));
        guide::show(ui, view, actions);
    } else if let Some(first) = selected(view).next() {
        ui.push_id(&first.name, |ui| selection(ui, view, actions));
    } else if view.inspected.is_some() {
        glance::show(ui, view, actions);
    } else {
        if let Some(picture) = &mut canvas.painter.underlay {
            underlay(ui, picture, actions);
        }
        guide::show(ui, view, actions);
        glance::show(ui, view, actions);
        level(ui, view, actions);
    }
}

fn heading(ui: &mut Ui, icon: Icon, title: &str) {
    ui.horizontal(|ui| {
        widgets::icon(ui, icon, Colours::of(ui).accent);
        ui.label(RichText::new(words::sentence(title)).size(16.0));
    });
}

fn tool(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let tool = view.tools.tool();
    let (icon, name, about) = match (tool, palette::held_blueprint(view.held)) {
        (Tool::Paste, Some(blueprint)) => (palette::blueprint_icon(blueprint), view.held, blueprint.about()),
        (Tool::Paste, None) => (palette::tool_icon(tool), view.held, tool.about()),
        _ => (palette::tool_icon(tool), tool.label(), tool.about()),
    };
    heading(ui, icon, name);
    ui.weak(about);
    let is_laid = matches!(tool, Tool::Road | Tool::Rail | Tool::Channel);
    if is_laid && let Some(avoid) = form::switch("Find a way round obstacles")(ui, &view.tools.avoid_obstacles) {
        actions.push(Build::AvoidObstacles(avoid));
    }
    if tool == Tool::Lanes {
        ui.weak("Point at a junction to see its links. Each has the colour of the group of lanes that it starts in.");
        junction::key(ui);
    }
    let Some(kind) = &view.tool_options else { return };
    let mut options = [kind.clone()];
    let mut form = Form::new(ui, &mut options);
    if !is_laid && !matches!(kind, Kind::Water(_)) {
        kinds::sizes(&mut form);
    }
    kinds::options(&mut form, view);
    if form.changed.is_some() {
        actions.push(Build::ToolOptions(options[0].clone()));
    }
}

fn selected<'a>(view: &'a View) -> impl Iterator<Item = &'a Placed> {
    view.selected.places.iter().filter_map(|(name, _)| view.network().get(view.network().find(name)?))
}

fn selection(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let only = selected(view).next().filter(|_| view.selected.places.len() == 1);
    match only {
        Some(one) => identity(ui, one, actions),
        None => summary(ui, view, actions),
    }
    let mut edited = view.selected.kinds.clone();
    let mut form = Form::new(ui, &mut edited);
    kinds::sizes(&mut form);
    kinds::options(&mut form, view);
    if let Some(one) = only {
        kinds::stock(&mut form, view);
        junction::edit(&mut form, one);
    }
    if let Some(property) = form.changed {
        let changes: HashMap<_, _> = view.selected.kinds.iter().zip(edited).filter(|(old, new)| *old != new).collect();
        let changed = |placed: &Placed| Some((placed.name.clone(), changes.get(&placed.object.kind)?.clone()));
        let kinds = selected(view).filter_map(changed).collect();
        actions.push(Build::Reshape(format!("Change {}", property.to_lowercase()), kinds));
    }
    if let Some(one) = only {
        inspector::object(ui, view, one, actions);
    }
}

fn identity(ui: &mut Ui, placed: &Placed, actions: &mut Actions) {
    let Object { kind, at, heading: facing } = &*placed.object;
    heading(ui, palette::kind_icon(kind), kind.label());
    let about = "The timetable and traffic refer to it by this name, and the map shows it";
    if let Some(name) = form::labelled(ui, "Name", about, |ui| form::name(ui, &placed.name)) {
        actions.push(Build::Rename(
            |level, old, new| quayside_sim::edit::rename(level, old, new),
            placed.name.clone(),
            name,
        ));
    }
    let about = "Drag it or use the arrow keys to move it, and R to turn it";
    form::labelled(ui, "Place", about, |ui| {
        ui.label(format!("{at}, heading {}", format!("{facing:?}").to_lowercase()))
    });
}

fn summary(ui: &mut Ui, view: &View, actions: &mut Actions) {
    heading(ui, icons::SELECT, &words::count(view.selected.places.len(), "object"));
    ui.horizontal_wrapped(|ui| {
        for (&kind, count) in &view.selected.counts {
            if ui.small_button(format!("{count} × {kind}")).on_hover_text("Select only these").clicked() {
                let these = selected(view).filter(|placed| placed.object.kind.label() == kind);
                actions.push(Build::Select(these.map(|placed| placed.name.clone()).collect()));
            }
        }
    });
    ui.weak("A change goes to every selected object that has the property.");
}

fn level(ui: &mut Ui, view: &View, actions: &mut Actions) {
    widgets::section(ui, "The whole level");
    let mut settings = [view.level().settings.clone()];
    let mut form = Form::new(ui, &mut settings);
    let hands = form::choice(&[(Hand::Left, "Left"), (Hand::Right, "Right")]);
    form.row(("Drive on", "The side of the road that trucks keep to"), |all| Some(&mut all.drive_on), hands);
    let cap = form::optional("No cap", 10, form::number(0..=limits::TRUCKS, " trucks"));
    form.row(("Fleet cap", "The most local trucks that carry containers at once"), |all| Some(&mut all.fleet_cap), cap);
    if let Some(property) = form.changed {
        let edit = Edit { settings: Some(settings[0].clone()), ..Edit::default() };
        actions.push(Build::Edit(format!("Change {}", property.to_lowercase()), edit));
    }
    let about = "Decides every random draw. Changing it restarts the run.";
    if let Some(seed) = form::labelled(ui, "Seed", about, |ui| form::parsed(80.0)(ui, &view.document.seed())) {
        actions.push(Run::Restart { seed });
    }
    let contents = words::count(view.level().objects.len(), "object");
    form::labelled(ui, "Contents", "Click an object on the map to edit it", |ui| ui.label(contents));
}

/// The picture is no part of the level, so it is changed in place and outside the history.
fn underlay(ui: &mut Ui, picture: &mut Underlay, actions: &mut Actions) {
    widgets::section(ui, "Picture under the map");
    let metres = quayside_sim::units::Length::CELL.as_metres();
    let mut width = picture.width * metres;
    let input = DragValue::new(&mut width).range(3.0..=1e6).max_decimals(0).suffix(" m");
    if form::labelled(ui, "Width", "What the picture spans in life", |ui| ui.add(input)).changed() {
        picture.width = width / metres;
    }
    form::labelled(ui, "Corner", "The cell at its top left", |ui| {
        for coordinate in [&mut picture.corner.x, &mut picture.corner.y] {
            ui.add(
                DragValue::new(coordinate).range(-limits::COORDINATE..=limits::COORDINATE).speed(0.2).max_decimals(1),
            );
        }
    });
    let opacity = Slider::new(&mut picture.opacity, 0.0..=1.0).show_value(false);
    form::labelled(ui, "Opacity", "How strongly it shows", |ui| ui.add(opacity));
    actions.on_click(ui.button("Remove the picture"), Show::RemoveUnderlay);
}
