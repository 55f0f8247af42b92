//! The small widgets that every panel is made of. Each has a name for screen readers and tests.

use egui::{
    Align, Align2, Button, Color32, FontId, Frame, Layout, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind,
    Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::icons::{self, Icon};
use super::theme::{Colours, ROUNDING};

/// The height of a [`list_row`].
pub(super) const ROW_HEIGHT: f32 = 24.0;

/// Takes room for a button that its caller paints, and lights it up under the pointer or when `chosen`.
pub(super) fn surface(ui: &mut Ui, size: Vec2, name: &str, chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), chosen, name));
    let colours = Colours::of(ui);
    if chosen {
        ui.painter().rect(rect, ROUNDING, colours.chosen, Stroke::new(1.0, colours.accent), StrokeKind::Inside);
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, ROUNDING, colours.control);
    }
    response
}

fn paint_icon(ui: &Ui, icon: Icon, centre: egui::Pos2, size: f32, colour: Color32) {
    icons::paint(ui.painter(), icon, Rect::from_center_size(centre, Vec2::splat(size)), colour);
}

pub(super) fn icon(ui: &mut Ui, icon: Icon, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
    paint_icon(ui, icon, rect.center(), 16.0, colour);
}

pub(super) fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let response = surface(ui, vec2(26.0, 22.0), name, false);
    paint_icon(ui, icon, response.rect.center(), 17.0, Colours::of(ui).text);
    response.on_hover_text(name)
}

/// The one button that matters most in its bar.
pub(super) fn accent_icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (response, colours) = (surface(ui, vec2(44.0, 28.0), name, false), Colours::of(ui));
    ui.painter().rect_filled(response.rect, ROUNDING, colours.accent);
    paint_icon(ui, icon, response.rect.center(), 19.0, colours.on_accent);
    response
}

pub(super) fn accent_button(ui: &mut Ui, text: &str) -> Response {
    let colours = Colours::of(ui);
    ui.add(Button::new(RichText::new(text).color(colours.on_accent)).fill(colours.accent))
}

/// An icon above its name, with the key that chooses it in the corner.
pub(super) fn tile(ui: &mut Ui, width: f32, icon: (Icon, Color32), name: &str, key: &str, chosen: bool) -> Response {
    let response = surface(ui, vec2(width, 46.0), name, chosen);
    let (rect, colours) = (response.rect, Colours::of(ui));
    paint_icon(ui, icon.0, rect.center_top() + vec2(0.0, 16.0), 22.0, icon.1);
    let painter = ui.painter_at(rect);
    let font = FontId::proportional(11.5);
    painter.text(rect.center_bottom() - vec2(0.0, 3.0), Align2::CENTER_BOTTOM, name, font.clone(), colours.text);
    painter.text(rect.right_top() + vec2(-5.0, 2.0), Align2::RIGHT_TOP, key, font, colours.weak);
    response
}

pub(super) fn tab(ui: &mut Ui, name: &str, badge: Option<(usize, Color32)>, chosen: bool) -> Response {
    let colours = Colours::of(ui);
    let font = FontId::proportional(13.0);
    let text = ui.painter().layout_no_wrap(name.into(), font, if chosen { colours.text } else { colours.weak });
    let badge_width = if badge.is_some() { 19.0 } else { 0.0 };
    let response = surface(ui, vec2(text.size().x + badge_width + 12.0, 26.0), name, false);
    let rect = response.rect;
    ui.painter().galley(rect.left_center() + vec2(6.0, -text.size().y / 2.0), text, colours.text);
    if let Some((number, colour)) = badge {
        let centre = rect.right_center() - vec2(13.0, 0.0);
        ui.painter().circle_filled(centre, 8.0, colour);
        ui.painter().text(centre, Align2::CENTER_CENTER, number.min(99), FontId::monospace(10.0), colours.on_accent);
    }
    if chosen {
        ui.painter().hline(rect.x_range().shrink(4.0), rect.bottom(), Stroke::new(2.0, colours.accent));
    }
    response
}

/// One line of a list, which can be clicked anywhere. Its contents run from left to right.
pub(super) fn list_row(ui: &mut Ui, name: &str, chosen: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let response = surface(ui, vec2(ui.available_width(), ROW_HEIGHT), name, chosen);
    let inside = UiBuilder::new().max_rect(response.rect.shrink2(vec2(6.0, 0.0)));
    let mut row = ui.new_child(inside.layout(Layout::left_to_right(Align::Center)));
    row.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    contents(&mut row);
    response
}

/// Lays `contents` out from the right edge.
pub(super) fn trailing<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// Lays `contents` out in a column of a set width.
pub(super) fn column<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let fixed = |ui: &mut Ui| {
        ui.set_width(width);
        contents(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, 22.0), Layout::left_to_right(Align::Center), fixed).inner
}

pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(10.5).extra_letter_spacing(0.8).weak());
}

/// What a panel says while it has nothing to list.
pub(super) fn empty_note(ui: &mut Ui, text: &str) {
    ui.add_space(14.0);
    ui.vertical_centered(|ui| ui.weak(text));
    ui.add_space(8.0);
}

pub(super) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> egui::InnerResponse<R> {
    let frame = Frame::new().fill(Colours::of(ui).bar).corner_radius(ROUNDING).inner_margin(8);
    frame.show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    })
}

/// An icon, and text that wraps beside it.
pub(super) fn remark(ui: &mut Ui, sign: Icon, colour: Color32, text: impl Into<RichText>) {
    ui.horizontal_top(|ui| {
        icon(ui, sign, colour);
        ui.add(egui::Label::new(text.into()).wrap());
    });
}

/// Gives `contents` exactly the room that is left, so that they can't resize the panel around them.
pub(super) fn confined(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    within(ui, room, "confined", contents);
    ui.advance_cursor_after_rect(room);
}

/// Two parts side by side in the room that is left, the second of a set width.
pub(super) fn split(ui: &Ui, width: f32) -> (Rect, Rect) {
    let room = ui.available_rect_before_wrap();
    let (first, second) = room.split_left_right_at_x((room.right() - width).max(room.center().x));
    ui.painter().vline(second.left(), room.y_range(), Stroke::new(1.0, Colours::of(ui).line));
    (first.with_max_x(first.right() - 8.0), second.with_min_x(second.left() + 8.0))
}

pub(super) fn within(ui: &mut Ui, rect: Rect, name: &str, contents: impl FnOnce(&mut Ui)) {
    let mut inside = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::top_down(Align::Min)));
    inside.shrink_clip_rect(rect.expand(2.0));
    contents(&mut inside);
}

pub(super) fn scrolled_within(ui: &mut Ui, rect: Rect, name: &str, contents: impl FnOnce(&mut Ui)) {
    within(ui, rect, name, |ui| _ = egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents));
}

/// A list of [`list_row`]s of any length, of which only those in view are laid out.
pub(super) fn long_list(ui: &mut Ui, area: egui::ScrollArea, length: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, ROW_HEIGHT, length, |ui, rows| {
            rows.for_each(|index| drop(ui.push_id(index, |ui| row(ui, index))))
        });
    });
}

/// Lends a panel its own state, such as a filter, which lasts as long as the window.
pub(super) fn with_state<S: Clone + Default + Send + Sync + 'static>(ui: &mut Ui, show: impl FnOnce(&mut Ui, &mut S)) {
    let mut state = ui.data_mut(|data| data.remove_temp(egui::Id::NULL)).unwrap_or_default();
    show(ui, &mut state);
    ui.data_mut(|data| data.insert_temp(egui::Id::NULL, state));
}
