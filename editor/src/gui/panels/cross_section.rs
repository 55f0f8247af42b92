//! The cross-section editor: a picture of the lanes to click on, presets, and the text form.

use egui::{Align2, ComboBox, FontId, Popup, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use quayside_sim::lanes::{CrossSection, Direction, Group, Hand, Lane, Strip};

use crate::gui::theme::Colours;
use crate::gui::{form, widgets};

/// For right-hand traffic.
const PRESETS: [(&str, &str); 12] = [
    ("Two-way", "BF"),
    ("One-way", "F"),
    ("One-way, two lanes", "FF"),
    ("Two lanes each way", "BBFF"),
    ("Avenue", "BB|FF"),
    ("Reserved kerb lanes", "bBFf"),
    ("Boulevard", "B|BB|FF|F"),
    ("CFI approach", "B[FFBB]FFF"),
    ("Before a crossover", "BBFFF"),
    ("Turnaround lanes", "FBBFFB"),
    ("Highway", "highway:FFF"),
    ("Highway ramp", "highway:F"),
];

pub(super) fn edit(ui: &mut Ui, section: &CrossSection, mixed: bool, hand: Hand) -> Option<CrossSection> {
    widgets::section(ui, if mixed { "Lanes (mixed)" } else { "Lanes" });
    let drawn = picture(ui, section, hand);
    let preset = form::labelled(ui, "Preset", "Common cross-sections", |ui| presets(ui, section, hand));
    let notation = "F forward, B backward, f and b reserved for local trucks, | median, [ ] through-only";
    let typed = form::labelled(ui, "As text", notation, |ui| form::parsed(ui.available_width() - 8.0)(ui, section));
    let about = "Highways merge and split lane by lane, with ramps at the kerb";
    let highway = form::labelled(ui, "Rules", about, |ui| form::switch("Highway")(ui, &section.is_highway()));
    let reruled = highway.and_then(|highway| CrossSection::new(section.strips().to_vec(), highway).ok());
    let about = "Swaps its two directions: a one-way road then runs the other way";
    let turn = |ui: &mut Ui| ui.add_enabled(section.reversed() != *section, egui::Button::new("Reverse")).clicked();
    let reversed = form::labelled(ui, "Direction", about, turn).then(|| section.reversed());
    drawn.or(preset).or(typed).or(reruled).or(reversed)
}

fn presets(ui: &mut Ui, section: &CrossSection, hand: Hand) -> Option<CrossSection> {
    let presets = PRESETS.map(|(name, text)| {
        let preset: CrossSection = text.parse().expect("presets are cross-sections");
        (name, if hand == Hand::Left { preset.mirrored() } else { preset })
    });
    let current = presets.iter().find(|(_, preset)| preset == section).map_or("Custom", |(name, _)| name);
    let list = |ui: &mut Ui| {
        let clicked = |(name, preset): &(&str, _)| ui.selectable_label(preset == section, *name).clicked();
        presets.into_iter().filter(clicked).last().map(|(_, preset)| preset)
    };
    ComboBox::from_id_salt("preset")
        .selected_text(current)
        .width(ui.available_width())
        .truncate()
        .show_ui(ui, list)
        .inner?
}

fn picture(ui: &mut Ui, section: &CrossSection, hand: Hand) -> Option<CrossSection> {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 62.0), Sense::hover());
    ui.painter().rect_filled(area, 5.0, Colours::of(ui).well);
    let mut strips = section.strips().to_vec();
    let width = ((area.width() - 12.0) / strips.len() as f32).min(34.0);
    let left = area.center().x - width * strips.len() as f32 / 2.0;
    for (cell, (strip, group)) in section.strips().iter().zip(section.groups(hand)).enumerate() {
        let corner = egui::pos2(left + width * cell as f32, area.top() + 6.0);
        let rect = Rect::from_min_size(corner, vec2(width - 2.0, 50.0));
        let response = ui.interact(rect, ui.scope_id().with(cell), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Strip {}", cell + 1)));
        paint_strip(ui, rect, *strip, group, response.hovered());
        Popup::menu(&response).show(|ui| strip_menu(ui, &mut strips, cell));
        let what = group.map_or("Median".to_owned(), |group| format!("Lane of the {group} group"));
        response.on_hover_text(format!("{what}. Click to change it, or to add a lane."));
    }
    CrossSection::new(strips, section.is_highway()).ok().filter(|new| new != section)
}

fn paint_strip(ui: &Ui, rect: Rect, strip: Strip, group: Option<Group>, hovered: bool) {
    let (painter, colours) = (ui.painter(), Colours::of(ui));
    let outline = if hovered { Stroke::new(1.5, colours.accent) } else { Stroke::NONE };
    let Strip::Lane(lane) = strip else {
        painter.rect(rect, 3.0, colours.good.gamma_multiply(0.4), outline, StrokeKind::Inside);
        return;
    };
    painter.rect(rect, 3.0, colours.hover, outline, StrokeKind::Inside);
    let reach = vec2(0.0, if lane.direction == Direction::Forward { -11.0 } else { 11.0 });
    painter.arrow(rect.center() - reach - vec2(0.0, 8.0), reach * 2.0, Stroke::new(1.6, colours.text));
    let signs: String = [(lane.reserved, "R"), (lane.through_only, "T")].iter().filter(|s| s.0).map(|s| s.1).collect();
    let foot = rect.center_bottom() - vec2(0.0, 6.0);
    painter.text(foot, Align2::CENTER_BOTTOM, signs, FontId::proportional(11.0), colours.text);
    if let Some(group) = group {
        painter.rect_filled(rect.with_min_y(rect.bottom() - 4.0), 2.0, colours.scene().lane_group(group));
    }
}

fn strip_menu(ui: &mut Ui, strips: &mut Vec<Strip>, cell: usize) {
    let Some(&strip) = strips.get(cell) else { return };
    let plain = |direction| Strip::Lane(Lane { direction, reserved: false, through_only: false });
    let running = match strip {
        Strip::Lane(lane) => plain(lane.direction),
        Strip::Median => Strip::Median,
    };
    let kinds = [
        (plain(Direction::Forward), "Forward lane"),
        (plain(Direction::Backward), "Backward lane"),
        (Strip::Median, "Median"),
    ];
    for (kind, name) in kinds {
        if ui.radio(running == kind, name).clicked() {
            strips[cell] = kind;
        }
    }
    if let Strip::Lane(lane) = &mut strips[cell] {
        ui.separator();
        ui.checkbox(&mut lane.reserved, "Reserved for local trucks");
        ui.checkbox(&mut lane.through_only, "Through traffic only");
    }
    ui.separator();
    for (name, at, new) in [
        ("Repeat this strip", cell, strip),
        ("Add a median on the left", cell, Strip::Median),
        ("Add a median on the right", cell + 1, Strip::Median),
    ] {
        if ui.button(name).clicked() {
            strips.insert(at, new);
        }
    }
    if ui.add_enabled(strips.len() > 1, egui::Button::new("Remove this strip")).clicked() {
        strips.remove(cell);
    }
}
