//! The template gallery: a picture of each ready-made level.

use std::time::Duration;

use egui::{Align2, FontId, Rect, ScrollArea, Ui, vec2};
use quayside_sim::templates::{Dial, Options, Template};
use quayside_sim::units::Tick;
use quayside_sim::world::World;

use super::{Answer, OPEN, answer_if, buttons, heading};
use crate::document::Job;
use crate::gui::action::{File, Next};
use crate::gui::map::{Camera, MapPainter};
use crate::gui::theme::Colours;
use crate::gui::{form, widgets, words};
use crate::scene::{Scene, Theme};

const CARD: egui::Vec2 = vec2(196.0, 156.0);

#[derive(Default)]
pub(in crate::gui) struct Gallery {
    chosen: usize,
    options: Options,
    /// For the first few templates, as far as they have been built.
    samples: Vec<(World, MapPainter)>,
    building: Option<Job<World>>,
}

impl Gallery {
    pub(super) fn show(&mut self, ui: &mut Ui) -> Answer {
        heading(ui, 5.0 * (CARD.x + 6.0), "New from a template");
        self.build_samples(ui);
        let cards = |ui: &mut Ui| (0..Template::ALL.len()).try_for_each(|index| self.card(ui, index));
        let room = ui.content_rect().height() - 260.0;
        ScrollArea::vertical().max_height(room).show(ui, |ui| ui.horizontal_wrapped(cards).inner).inner?;
        let template = &Template::ALL[self.chosen];
        ui.add_space(6.0);
        ui.label(words::sentence(template.about()));
        ui.horizontal(|ui| {
            ui.set_height(24.0);
            dial(ui, "Size", template.size(), &mut self.options.size);
            dial(ui, "Trucks", template.trucks(), &mut self.options.trucks);
        });
        buttons(ui, "Create", Some(self.creation()), |_| OPEN)
    }

    fn creation(&self) -> File {
        File::Leave(Next::Template(Template::ALL[self.chosen].name(), self.options))
    }

    fn build_samples(&mut self, ui: &Ui) {
        if let Some(built) = self.building.as_mut().and_then(Job::finish) {
            self.samples.push((built.unwrap_or_else(|_| World::new(Default::default(), 0)), MapPainter::default()));
            self.building = None;
        }
        if let Some(template) = Template::ALL.get(self.samples.len()) {
            let build = move |_: &_| {
                let mut world = World::new(template.build(Options::default())?, 0);
                world.run_until(Tick::minutes(2));
                Ok(world)
            };
            self.building.get_or_insert_with(|| Job::start("Building a template", build));
            ui.request_repaint_after(Duration::from_millis(30));
        }
    }

    fn card(&mut self, ui: &mut Ui, index: usize) -> Answer {
        let name = words::title(&Template::ALL[index].name().replace("cfi", "CFI"));
        let card = widgets::surface(ui, CARD, &name, index == self.chosen);
        let (frame, colours) =
            (Rect::from_min_size(card.rect.min + vec2(5.0, 5.0), CARD - vec2(10.0, 30.0)), Colours::of(ui));
        ui.painter().rect_filled(frame, 0.0, colours.well);
        if let Some((world, painter)) = self.samples.get_mut(index) {
            let (scene, mut camera) = (Scene::of_world(world, Theme::of(ui.visuals().dark_mode)), Camera::default());
            camera.fit(scene.extent(), frame);
            painter.paint(&ui.painter_at(frame), frame, &camera, &scene);
        }
        let foot = card.rect.center_bottom() - vec2(0.0, 5.0);
        ui.painter().text(foot, Align2::CENTER_BOTTOM, name, FontId::proportional(13.5), colours.text);
        if card.clicked() && index != self.chosen {
            (self.chosen, self.options) = (index, Options::default());
        }
        answer_if(card.double_clicked(), self.creation())
    }
}

fn dial(ui: &mut Ui, name: &str, dial: Option<&Dial>, wish: &mut Option<u32>) {
    let Some(Dial { usual, range }) = dial else { return };
    let label = ui.weak(name);
    *wish = ui.label_inputs_by(label.id, |ui| form::number(range.clone(), "")(ui, &wish.unwrap_or(*usual))).or(*wish);
    ui.add_space(12.0);
}
