//! The bar under the map: play, step and speed, and the timeline with its one cursor.

use egui::{Align2, ComboBox, FontId, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use quayside_sim::units::Tick;

use super::action::{Actions, Run, Show};
use super::dialogs::Dialog;
use super::theme::Colours;
use super::{View, icons, widgets, words};
use crate::document::Pace;

pub(super) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let document = view.document;
    ui.horizontal(|ui| {
        ui.set_height(34.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        let restart = widgets::icon_button(ui, icons::RESTART, "Restart, keeping every edit");
        actions.on_click(restart, Run::Restart { seed: document.seed() });
        actions.on_click(widgets::icon_button(ui, icons::STEP_BACK, "Step back (,)"), Run::Step(-1));
        let (icon, name) = if document.playback.playing { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Play") };
        let play = widgets::accent_icon_button(ui, icon, name).on_hover_text(format!("{name} (Space)"));
        actions.on_click(play, Run::PlayOrPause);
        actions.on_click(widgets::icon_button(ui, icons::STEP, "Step forward (.)"), Run::Step(1));
        pace(ui, document.playback.pace, actions);
        let now = document.timeline().tick();
        let clock =
            egui::Button::new(egui::RichText::new(words::clock(now)).monospace().size(14.0)).frame_when_inactive(false);
        let clock = ui.add(clock).on_hover_text(format!("Tick {}. Click to go to another time.", now.0));
        actions.on_click(clock, Show::Dialog(Dialog::time(now)));
        scrubber(ui, view, actions);
    });
}

fn pace(ui: &mut Ui, current: Pace, actions: &mut Actions) {
    let list = ComboBox::from_id_salt("pace").width(76.0).selected_text(current.to_string()).show_ui(ui, |ui| {
        for pace in Pace::ALL {
            actions.on_click(ui.selectable_label(pace == current, pace.to_string()), Run::Pace(pace));
        }
    });
    list.response.accessible_name("Speed").on_hover_text("Speed ([ and ])");
}

/// Lays time out across a rectangle.
pub(super) struct TimeScale {
    pub rect: Rect,
    pub length: Tick,
}

impl TimeScale {
    pub fn x(&self, tick: Tick) -> f32 {
        self.rect.left() + self.rect.width() * (tick.as_seconds() / self.length.as_seconds()).min(1.0) as f32
    }

    pub fn tick(&self, x: f32) -> Tick {
        let share = ((x - self.rect.left()) / self.rect.width().max(1.0)).clamp(0.0, 1.0);
        Tick((f64::from(share) * self.length.0 as f64) as u64)
    }

    /// Writes round times along the bottom.
    pub fn paint_ruler(&self, ui: &Ui) {
        let step = words::round_time(self.length.as_seconds() * 70.0 / f64::from(self.rect.width().max(70.0)));
        for tick in (0..self.length.0).step_by(step.0 as usize).map(Tick) {
            let (foot, colour) = (pos2(self.x(tick), self.rect.bottom()), Colours::of(ui).weak);
            ui.painter().vline(foot.x, foot.y - 11.0..=foot.y - 1.0, Stroke::new(1.0, Colours::of(ui).line));
            if foot.x < self.rect.right() - 30.0 {
                ui.painter().text(foot + vec2(3.0, 0.0), Align2::LEFT_BOTTOM, tick, FontId::proportional(10.5), colour);
            }
        }
    }
}

fn scrubber(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (timeline, colours) = (view.document.timeline(), Colours::of(ui));
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(40.0), 34.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let scale = TimeScale { rect: rect.shrink2(vec2(8.0, 0.0)), length: timeline.end().max(Tick::minutes(10)) };
    let y = rect.top() + 15.0;
    let painter = ui.painter();
    for (until, colour) in
        [(scale.length, colours.control), (timeline.end(), colours.hover), (timeline.tick(), colours.accent)]
    {
        painter.rect_filled(Rect::from_x_y_ranges(scale.rect.left()..=scale.x(until), y - 2.5..=y + 2.5), 2.5, colour);
    }
    scale.paint_ruler(ui);
    let columns = |ticks: &mut dyn Iterator<Item = Tick>| {
        let mut columns: Vec<f32> = ticks.map(|tick| scale.x(tick).round()).collect();
        columns.dedup();
        columns
    };
    for x in columns(&mut timeline.landmarks().iter().map(|event| event.tick)) {
        painter.vline(x, y - 8.0..=y - 4.0, Stroke::new(1.0, colours.weak));
    }
    for x in columns(&mut timeline.commands().iter().map(|command| command.tick)) {
        let triangle = vec![pos2(x - 4.0, y - 12.0), pos2(x + 4.0, y - 12.0), pos2(x, y - 4.0)];
        painter.add(Shape::convex_polygon(triangle, colours.warning, Stroke::NONE));
    }
    if let Some(divergence) = view.document.check().and_then(|check| check.report.divergence.as_ref()) {
        painter.vline(scale.x(divergence.tick), y - 13.0..=y + 8.0, Stroke::new(2.0, colours.error));
    }
    painter.circle(pos2(scale.x(view.document.cursor()), y), 6.0, colours.accent, Stroke::new(2.0, colours.bar));
    let tick_at = |pointer: egui::Pos2| scale.tick(pointer.x).min(timeline.end());
    if let Some(pointer) = response.interact_pointer_pos() {
        actions.push(Run::Seek(tick_at(pointer)));
    } else if let Some(pointer) = response.hover_pos() {
        response.on_hover_text_at_pointer(words::clock(tick_at(pointer)));
    }
}
