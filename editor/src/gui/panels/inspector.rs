//! What a vehicle, crane or container is doing, and the live commands for an object.

use egui::{RichText, Ui};
use quayside_sim::level::{Kind, Mode};
use quayside_sim::network::Placed;
use quayside_sim::observe::EntityKind;
use quayside_sim::world::Command;

use crate::gui::action::{Actions, Run, Show};
use crate::gui::theme::Colours;
use crate::gui::{Inspected, View, form, icons, widgets, words};

pub(super) fn entity(ui: &mut Ui, view: &View, Inspected { entity, followed }: Inspected, actions: &mut Actions) {
    let world = view.document.world();
    let icon = match entity.kind {
        EntityKind::Truck | EntityKind::OutsideTruck => icons::TRUCK,
        EntityKind::Train => icons::TRAIN,
        EntityKind::Ship | EntityKind::Visit => icons::SHIP,
        EntityKind::Crane => icons::CRANE,
        EntityKind::Container | EntityKind::Port => icons::STACKS,
    };
    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            widgets::icon(ui, icon, Colours::of(ui).accent);
            ui.label(RichText::new(words::title(&entity.to_string())).size(16.0));
            widgets::trailing(ui, |ui| {
                actions.on_click(widgets::icon_button(ui, icons::CLOSE, "Stop inspecting"), Show::Inspect(None));
                let follow =
                    ui.add(egui::Button::new("Follow").selected(followed)).on_hover_text("Keep it in view (F)");
                actions.on_click(follow, Show::Follow(!followed));
            });
        });
        if let Some(vehicle) = world.vehicle(entity, 0.0) {
            ui.weak(format!("{:.0} km/h", vehicle.speed.as_metres_per_second() * 3.6));
        }
        // A set height keeps the rows below from jumping as the sentence changes.
        ui.scope(|ui| {
            ui.set_min_height(50.0);
            ui.label(words::sentence(&world.describe(entity).unwrap_or("It is not on the map at this time.".into())));
        });
    });
}

pub(super) fn object(ui: &mut Ui, view: &View, placed: &Placed, actions: &mut Actions) {
    let (world, name) = (view.document.world(), &placed.name);
    let built = world.built().find(name);
    if built.is_none_or(|id| world.draining().contains(&id)) {
        widgets::remark(
            ui,
            icons::WARNING,
            Colours::of(ui).warning,
            "The change waits until what is there has drained.",
        );
    }
    match &placed.object.kind {
        Kind::CranePath(_) => cranes(ui, view, placed, actions),
        Kind::HoldingArea(area) => {
            widgets::section(ui, "Now");
            let stacks = built.map(|id| world.stacks(id)).unwrap_or_default();
            let teu: u32 = stacks.iter().map(|stack| stack.height * stack.top.size.teu()).sum();
            let room = 2 * (area.bays * area.rows) as u32 * area.height;
            form::labelled(ui, "Holds", "A long container is two TEU", |ui| ui.label(format!("{teu} of {room} TEU")));
        }
        kind if kind.mode() == Some(Mode::Road) => {
            widgets::section(ui, "Now");
            let (text, command) = if built.is_some_and(|id| world.closed_roads().contains(&id)) {
                ("Reopen the road", Command::OpenRoad(name.clone()))
            } else {
                ("Close the road", Command::CloseRoad(name.clone()))
            };
            actions.on_click(ui.button(text).on_hover_text("New trips keep off a closed road"), Run::Command(command));
        }
        _ => {}
    }
}

fn cranes(ui: &mut Ui, view: &View, placed: &Placed, actions: &mut Actions) {
    widgets::section(ui, "Now");
    for crane in view.document.world().cranes(0.0).into_iter().filter(|crane| crane.path == placed.name) {
        let name = words::title(&crane.entity.to_string());
        let (verb, command) = match crane.halted {
            true => ("Resume", Command::ResumeCrane(crane.path, crane.index)),
            false => ("Halt", Command::HaltCrane(crane.path, crane.index)),
        };
        form::labelled(ui, &name, "A halted crane finishes its move and takes no other", |ui| {
            actions.on_click(ui.button(verb), Run::Command(command));
            actions.on_click(ui.button("Inspect"), Show::Inspect(Some(crane.entity)));
        });
    }
}
