//! A junction's arrows and explicit links, with the key to its links' colours.

use egui::{Button, Color32, RichText, Ui};
use quayside_sim::lanes::{Arrow, Arrows, Group, LaneRef};
use quayside_sim::level::{Junction, Kind};
use quayside_sim::network::{JunctionPlan, Placed};

use crate::gui::form::{self, Form, field};
use crate::gui::theme::Colours;
use crate::gui::{icons, widgets};

pub(super) fn edit(form: &mut Form<Kind>, placed: &Placed) {
    let Some(plan) = &placed.junction else { return };
    form.block("Lane links", field!(Kind::Junction(junction) => junction), |ui, junction, _| {
        let mut edited = junction.clone();
        key(ui);
        for arm in 0..plan.rules.arms.len() {
            ui.push_id(arm, |ui| arrows(ui, plan, arm, &mut edited));
        }
        links(ui, &mut edited);
        (edited != *junction).then_some(edited)
    });
}

pub(super) fn key(ui: &mut Ui) {
    widgets::section(ui, "Lane groups");
    ui.horizontal_wrapped(|ui| {
        for (group, name) in Group::ALL.into_iter().zip(["Standard", "Express", "Displaced inner", "Displaced outer"]) {
            let colour = Color32::from(Colours::of(ui).scene().lane_group(group));
            widgets::column(ui, 130.0, |ui| {
                widgets::icon(ui, icons::SWATCH, colour);
                ui.label(name)
            });
        }
    });
}

fn arrows(ui: &mut Ui, plan: &JunctionPlan, arm: usize, junction: &mut Junction) {
    let lanes: Vec<_> = plan.rules.arms[arm].entering().map(|cell| LaneRef { arm, cell }).collect();
    let Some(first) = lanes.first() else { return };
    let name = plan.rules.arm_name(arm);
    // Arms are named in the junction's own frame, but the user looks at the map.
    let side = quayside_sim::geom::Heading::nearest(plan.mouth(*first).direction).opposite();
    widgets::section(ui, &format!("From the {side:?}"));
    let before: Vec<Arrows> =
        lanes.iter().map(|lane| plan.routing.arrows.get(lane).copied().unwrap_or_default()).collect();
    let mut after = before.clone();
    for (lane, arrows) in lanes.iter().zip(&mut after) {
        let label = plan.rules.lane_name(*lane);
        form::labelled(ui, &label, "The lane's name in the level's file, counting from the driver's left", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (arrow, text) in Arrow::ALL.into_iter().zip(["Left", "Straight", "Right"]) {
                if ui
                    .add(Button::new(text).selected(arrows.contains(arrow)))
                    .accessible_name(format!("{label} {text}"))
                    .clicked()
                {
                    *arrows = arrows.toggled(arrow);
                }
            }
        });
    }
    if after != before {
        junction.arrows.insert(name, after);
    } else if junction.arrows.contains_key(&name) && ui.small_button("Use the default arrows").clicked() {
        junction.arrows.remove(&name);
    }
}

fn links(ui: &mut Ui, junction: &mut Junction) {
    widgets::section(ui, "Explicit links");
    junction.links.retain(|(from, to)| {
        let row = |ui: &mut Ui| {
            ui.label(format!("{from} to {to}"));
            widgets::icon_button(ui, icons::BIN, &format!("Remove the link from {from} to {to}")).clicked()
        };
        !ui.horizontal(row).inner
    });
    ui.label(RichText::new("With the Lanes tool, drag from a lane that enters to one that leaves.").weak());
}
