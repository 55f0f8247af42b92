//! What floats over the map: the note by the pointer, notices, banners, the view buttons and the legend.

use egui::{
    Align, Color32, FontId, Frame, Layout, Popup, Pos2, Rect, RichText, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2,
    vec2,
};
use quayside_sim::replay::{Divergence, Verdict};

use super::action::{Actions, Build, File, Show};
use super::preferences::Drawer;
use super::theme::{Colours, ROUNDING};
use super::{View, icons, marks, menu_bar, menus, widgets, words};
use crate::scene::{Destinations, Fit};

/// A sentence that answers the user's last action, and goes away by itself.
pub(super) struct Notice {
    pub text: String,
    pub is_refusal: bool,
    /// In egui's time.
    pub until: f64,
}

pub(super) fn by_pointer(ui: &Ui, screen: Rect, pointer: Pos2, view: &View) {
    let (fit, reason) = marks::ghost(view);
    let Some(text) = reason.or_else(|| view.tools.preview().note.clone()) else { return };
    let colours = Colours::of(ui);
    let edge = match fit {
        Fit::Now => colours.line,
        Fit::AfterDraining => colours.warning,
        Fit::Refused => colours.error,
    };
    let painter = ui.painter_at(screen);
    let sentence = words::sentence(&text);
    let text = painter.layout(sentence.clone(), FontId::proportional(12.5), colours.text, 280.0);
    let size = text.size() + vec2(14.0, 8.0);
    let corner = (pointer + vec2(16.0, 20.0)).min(screen.max - size - Vec2::splat(4.0));
    painter.rect(
        Rect::from_min_size(corner, size),
        ROUNDING,
        colours.panel,
        Stroke::new(1.0, edge),
        StrokeKind::Inside,
    );
    painter.galley(corner + vec2(7.0, 4.0), text, colours.text);
    let note = ui.interact(Rect::from_min_size(corner, size), ui.scope_id().with("note"), Sense::hover());
    note.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &sentence));
}

pub(super) fn show(ui: &mut Ui, screen: Rect, view: &View, actions: &mut Actions) {
    let mut corner = |layout| ui.new_child(UiBuilder::new().max_rect(screen.shrink(10.0)).layout(layout));
    view_buttons(&mut corner(Layout::right_to_left(Align::Min)), view, actions);
    legend(&mut corner(Layout::left_to_right(Align::Max)), view);
    let column = &mut corner(Layout::top_down(Align::Min));
    column.set_max_width((screen.width() - 100.0).clamp(100.0, 620.0));
    banners(column, view, actions);
}

/// A small panel that keeps clicks from reaching the map.
fn plate(ui: &mut Ui, edge: Color32, margin: i8, contents: impl FnOnce(&mut Ui)) {
    let frame =
        Frame::new().fill(Colours::of(ui).panel).stroke((1.0, edge)).corner_radius(ROUNDING).inner_margin(margin);
    ui.scope_builder(UiBuilder::new().sense(Sense::CLICK | Sense::DRAG), |ui| frame.show(ui, contents));
}

fn view_buttons(ui: &mut Ui, view: &View, actions: &mut Actions) {
    plate(ui, Colours::of(ui).line, 2, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let layers = widgets::icon_button(ui, icons::LAYERS, "Overlays");
        Popup::menu(&layers).show(|ui| menu_bar::entries(ui, menus::overlays(view), actions));
        actions.on_click(widgets::icon_button(ui, icons::FIT, "Fit the map (Home)"), Show::Fit);
    });
}

/// The containers' colours, unless there are too many to tell apart. Its rows leave room for the minimap.
fn legend(ui: &mut Ui, view: &View) {
    const ROW: f32 = 20.0;
    let destinations = Destinations::of(view.level());
    if destinations.iter().count() > 19 || !view.preferences.overlays.labels {
        return;
    }
    let (painter, colours, room) = (ui.painter(), Colours::of(ui), ui.max_rect());
    let (mut corner, right) = (room.left_bottom(), room.right() - room.height() * 0.34);
    for name in destinations.iter() {
        let text = painter.layout_no_wrap(name.to_string(), FontId::proportional(11.5), colours.text);
        let width = text.size().x + 32.0;
        if corner.x > room.left() && corner.x + width > right {
            corner = egui::pos2(room.left(), corner.y - ROW - 3.0);
        }
        let plate = Rect::from_min_size(corner - vec2(0.0, ROW), vec2(width, ROW));
        painter.rect_filled(plate, ROUNDING, colours.panel);
        let swatch = Rect::from_center_size(plate.left_center() + vec2(13.0, 0.0), vec2(14.0, 7.0));
        painter.rect_filled(swatch, 1.0, Color32::from(destinations.colour(name)));
        painter.galley(plate.left_center() + vec2(25.0, -text.size().y / 2.0), text, colours.text);
        corner.x = plate.right() + 3.0;
    }
}

fn banners(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (colours, document) = (Colours::of(ui), view.document);
    if let Some(check) = document.check() {
        let matches = check.report.verdict == Verdict::Match;
        let sign = if matches { (icons::TICK, colours.good) } else { (icons::ERROR, colours.error) };
        let text = match &check.report.divergence {
            Some(Divergence { tick, difference, .. }) => {
                let what = difference.as_ref().map(|it| format!(": {}, {}", it.entity, it.field)).unwrap_or_default();
                format!("The replay diverges at {}{what}", words::clock(*tick))
            }
            None if matches => "The replay matches its recording".to_owned(),
            None => format!("The replay fails: {}", check.report.verdict.name().replace('_', " ")),
        };
        banner(ui, sign, &text, |ui| actions.on_click(ui.button("Details"), Show::Drawer(Drawer::Checks)));
    }
    if view.changed_on_disk {
        banner(ui, (icons::WARNING, colours.warning), "The file has changed on disk.", |ui| {
            actions.on_click(ui.button("Reload"), File::Reload);
            actions.on_click(ui.button("Keep mine"), File::KeepMine);
        });
    }
    if document.has_left_out_edits() {
        let text = "Some edits aren't in this branch. Save and Restart keep them.";
        banner(ui, (icons::WARNING, colours.warning), text, |ui| {
            actions.on_click(ui.button("Build them"), Build::CatchUpLeftOut);
            actions.on_click(ui.button("Discard them"), Build::DiscardLeftOut);
        });
    }
    if let Some(notice) = view.notice {
        let sign = if notice.is_refusal { (icons::ERROR, colours.error) } else { (icons::TICK, colours.good) };
        banner(ui, sign, &notice.text, |ui| {
            actions.on_click(widgets::icon_button(ui, icons::CLOSE, "Dismiss"), Show::CloseNotice)
        });
    }
}

fn banner(ui: &mut Ui, (icon, colour): (icons::Icon, Color32), text: &str, buttons: impl FnOnce(&mut Ui)) {
    plate(ui, colour, 5, |ui| {
        ui.horizontal(|ui| {
            widgets::icon(ui, icon, colour);
            let room = ui.available_width() - 36.0;
            ui.allocate_ui(vec2(room.max(60.0), 22.0), |ui| ui.add(egui::Label::new(RichText::new(text)).wrap()));
            buttons(ui);
        });
    });
}
