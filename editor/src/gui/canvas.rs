//! The map's place in the window: turns pointer and keys into camera moves and tool input, and has the map painted.

use egui::{
    Color32, Event, Key, MouseWheelUnit, PointerButton, Popup, Pos2, Response, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use quayside_sim::geom::{Cell, Heading, Point, Rect};
use quayside_sim::observe::EntityKind;

use super::action::{Actions, Build, Show};
use super::map::{Camera, MapPainter};
use super::{View, marks, menu_bar, menus, signs};
use crate::scene::{self, Scene, Theme};
use crate::tools::{Input, Pointer, Tool};

/// Points a second.
const PAN_SPEED: f32 = 800.0;
/// How near the pointer must be to a handle, in points.
const SLACK: f64 = 8.0;
const ARROWS: [(Key, Key, Heading); 4] = [
    (Key::W, Key::ArrowUp, Heading::North),
    (Key::D, Key::ArrowRight, Heading::East),
    (Key::S, Key::ArrowDown, Heading::South),
    (Key::A, Key::ArrowLeft, Heading::West),
];

pub(super) struct Canvas {
    pub camera: Camera,
    pub painter: MapPainter,
    pub screen: egui::Rect,
    /// Cells to bring into view, once the size of the screen is known.
    wanted: Option<Rect>,
    /// What the tools were last told, and whether its button is down.
    pointer: Option<Pointer>,
    pressed: bool,
}

impl Default for Canvas {
    fn default() -> Canvas {
        let (camera, painter) = Default::default();
        Canvas { camera, painter, screen: egui::Rect::ZERO, wanted: None, pointer: None, pressed: false }
    }
}

impl Canvas {
    pub fn bring_into_view(&mut self, cells: Rect) {
        self.wanted = Some(cells);
    }

    pub fn cell_under_pointer(&self) -> Option<Cell> {
        self.pointer.map(|pointer| Cell::containing(pointer.at))
    }

    pub fn cells_in_view(&self) -> Rect {
        let cell = |corner| Cell::containing(self.camera.to_map(corner, self.screen));
        Rect::spanning(cell(self.screen.min), cell(self.screen.max))
    }

    /// Takes all the room that is left, and reads the input that falls on it.
    pub fn interact(&mut self, ui: &mut Ui, view: &View, has_keys: bool, actions: &mut Actions) {
        let response = ui.allocate_rect(ui.available_rect_before_wrap(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
        self.screen = response.rect;
        if let Some(cells) = self.wanted.take() {
            self.camera.fit(cells, self.screen);
        }
        let centre = self.camera.centre;
        self.steer_by_pointer(ui, &response, view.preferences.scrolling_pans);
        if has_keys {
            self.steer_by_keys(ui, view, actions);
        }
        self.follow(view, self.camera.centre != centre && !response.dragged_by(PointerButton::Primary), ui, actions);
        self.feed_tools(ui, &response, actions);
        self.read_clicks(&response, view, actions);
    }

    /// Paints the map as it is after this frame's actions.
    pub fn paint(&mut self, ui: &mut Ui, view: &View) {
        let marks = marks::of(view, self.cells_in_view());
        let scene = Scene {
            back: view.document.playback.back(),
            overlays: view.preferences.overlays,
            marks: &marks,
            ..Scene::of_world(view.document.world(), Theme::of(ui.visuals().dark_mode))
        };
        self.painter.paint(&ui.painter_at(self.screen), self.screen, &self.camera, &scene);
        let in_view = self.cells_in_view().grown(1);
        let has_more = || view.extent.is_some_and(|extent| in_view.union(extent) != in_view);
        if view.preferences.minimap && self.screen.height() > 260.0 && has_more() {
            self.minimap(ui, &scene);
        }
        if let Some(pointer) = self.pointer {
            signs::by_pointer(ui, self.screen, self.camera.to_screen(pointer.at, self.screen), view);
        }
    }

    fn minimap(&mut self, ui: &mut Ui, scene: &Scene) {
        let size = vec2(1.5, 1.0) * (self.screen.height() / 5.0).clamp(84.0, 150.0);
        let panel = egui::Rect::from_min_size(self.screen.max - size - Vec2::splat(10.0), size);
        let response = ui.interact(panel, ui.scope_id().with("minimap"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Overview"));
        let small = self.painter.minimap(&ui.painter_at(panel), panel, scene, &self.camera, self.screen);
        ui.painter().rect_stroke(panel, 0.0, (1.0, Color32::from_black_alpha(110)), egui::StrokeKind::Outside);
        if let Some((small, pointer)) = small.zip(response.interact_pointer_pos()) {
            self.camera.centre = small.to_map(panel.clamp(pointer), panel);
            ui.request_repaint();
        }
    }

    fn steer_by_pointer(&mut self, ui: &Ui, response: &Response, scrolling_pans: bool) {
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            self.camera.pan(response.drag_delta());
            ui.set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        let Some(pointer) = response.hover_pos() else { return };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Zoom(factor) => self.camera.zoom_at(factor.into(), pointer, self.screen),
                Event::MouseWheel { unit, delta, modifiers, .. } => {
                    // Touchpads scroll by points or sideways; a wheel turns by lines.
                    let by_fingers = unit == MouseWheelUnit::Point || delta.x != 0.0;
                    let points = if unit == MouseWheelUnit::Point { delta } else { delta * 50.0 };
                    if modifiers.command || !(by_fingers || scrolling_pans) {
                        self.camera.zoom_at(f64::from(points.y / 250.0).exp(), pointer, self.screen);
                    } else {
                        self.camera.pan(points);
                    }
                }
                _ => {}
            }
        }
        if let Some(touch) = ui.multi_touch() {
            self.camera.pan(touch.translation_delta);
            self.camera.zoom_at(touch.zoom_delta.into(), touch.center_pos, self.screen);
        }
    }

    /// The arrows move the selection if there is one, and otherwise pan as W, A, S and D do.
    fn steer_by_keys(&mut self, ui: &Ui, view: &View, actions: &mut Actions) {
        let nudges = !view.tools.selection().is_empty();
        let (plain, seconds) = ui.input(|input| (!input.modifiers.command, input.stable_dt.min(0.1)));
        for (letter, arrow, heading) in ARROWS {
            if plain && ui.input(|input| input.key_down(letter) || (!nudges && input.key_down(arrow))) {
                let (x, y) = heading.delta();
                self.camera.pan(vec2(x as f32, y as f32) * -PAN_SPEED * seconds);
                ui.request_repaint();
            } else if nudges && ui.input(|input| input.key_pressed(arrow)) {
                actions.push(Build::Input(Input::Nudge(heading)));
            }
        }
    }

    /// Keeps a followed entity in the middle, until the user pans away.
    fn follow(&mut self, view: &View, moved: bool, ui: &Ui, actions: &mut Actions) {
        let Some(inspected) = view.inspected.filter(|inspected| inspected.followed) else { return };
        if moved && ui.input(|input| input.pointer.any_down() || !input.keys_down.is_empty()) {
            actions.push(Show::Follow(false));
        } else if let Some(place) =
            scene::place_of(view.document.world(), inspected.entity, view.document.playback.back())
        {
            self.camera.centre = place;
        }
    }

    fn pointer_at(&self, position: Pos2, modifiers: egui::Modifiers) -> Pointer {
        let at = self.camera.to_map(position, self.screen);
        Pointer { at, slack: SLACK / self.camera.zoom, shift: modifiers.shift, ctrl: modifiers.command }
    }

    /// Presses and releases are read one by one, as a slow frame can hold a whole gesture.
    fn feed_tools(&mut self, ui: &Ui, response: &Response, actions: &mut Actions) {
        let is_ours =
            response.hovered() || response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        let (events, modifiers, latest) =
            ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
        for event in events {
            let Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } = event else {
                continue;
            };
            let starts = pressed && is_ours && self.screen.contains(pos) && !Popup::is_any_open(ui.ctx());
            if starts || (self.pressed && !pressed) {
                let pointer = self.pointer_at(pos, modifiers);
                self.move_to(Some(pointer), actions);
                actions.push(Build::Input(if pressed { Input::Press(pointer) } else { Input::Release(pointer) }));
                self.pressed = pressed;
            }
        }
        let over_map = latest.filter(|_| self.pressed || response.hovered());
        self.move_to(over_map.map(|position| self.pointer_at(position, modifiers)), actions);
    }

    fn move_to(&mut self, pointer: Option<Pointer>, actions: &mut Actions) {
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            actions.push(Build::Input(pointer.map_or(Input::Leave, Input::Move)));
        }
    }

    fn read_clicks(&self, response: &Response, view: &View, actions: &mut Actions) {
        let selecting = view.tools.tool() == Tool::Select;
        if let Some(position) = response.interact_pointer_pos().filter(|_| selecting && response.clicked()) {
            inspect(view, self.camera.to_map(position, self.screen), actions);
        }
        if selecting && !view.tools.is_busy() {
            response.context_menu(|ui| menu_bar::groups(ui, menus::edit(view), actions));
        } else if response.secondary_clicked() {
            actions.push(Build::Input(Input::Cancel));
        }
    }
}

/// A click on a vehicle picks it alone. A crane or container is picked along with what it stands on.
fn inspect(view: &View, point: Point, actions: &mut Actions) {
    let entity = scene::entity_at(view.document.world(), point);
    if entity.is_some_and(|entity| !matches!(entity.kind, EntityKind::Crane | EntityKind::Container)) {
        actions.push(Build::Select(Vec::new()));
    }
    actions.push(Show::Inspect(entity));
}
