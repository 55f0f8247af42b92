//! Random clicks, drags and keys. `QUAYSIDE_MONKEY` sets how many, and `QUAYSIDE_SEED` the first window's seed.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use quayside_sim::rng::Stream;
use quayside_sim::templates::Blueprint;

use crate::window::{Window, template};

const SAMPLE: u64 = 150;
/// Gestures in one window, after which the port is mostly rubble.
const SITTING: u64 = 500;
const TEXTS: [&str; 10] = ["0", "3", "-7", "45m", "1e99", "BB|FF", "[", " ", "quay", "road"];
#[rustfmt::skip]
const KEYS: [Key; 36] = {
    use Key::*;
    [
        Num1, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, R, X, Y, Q, F, B, W, Escape, Escape, Enter, Tab, Space,
        Comma, Period, PageUp, PageDown, PageDown, Home, End, Delete, ArrowLeft, ArrowDown, Plus, Minus, CloseBracket, F1,
    ]
};
const CTRL_KEYS: [Key; 11] = [Key::Z, Key::Z, Key::Z, Key::Y, Key::A, Key::D, Key::S, Key::R, Key::K, Key::B, Key::E];

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().expect(name))
}

#[test]
fn random_gestures_cause_no_panic_and_keep_the_audit_clean() {
    let (gestures, first_seed) = (setting("QUAYSIDE_MONKEY", SAMPLE), setting("QUAYSIDE_SEED", 0));
    let mut edits = 0;
    for sitting in 0..gestures.div_ceil(SITTING) {
        let seed = first_seed + sitting;
        println!("seed {seed}");
        let level = template(["harbour", "cfi", "harbour", "empty"][seed as usize % 4]);
        let mut monkey = Monkey { window: Window::on(&level), dice: Stream::new(seed, "monkey") };
        monkey.window.key(Key::Space);
        for _ in 0..SITTING.min(gestures - sitting * SITTING) {
            let before = monkey.window.document().level_stamp();
            monkey.act();
            let world = monkey.window.document().world();
            world.audit().unwrap();
            if monkey.window.document().level_stamp() != before {
                world.audit_network().unwrap();
                edits += 1;
            }
        }
    }
    println!("{gestures} gestures made {edits} edits");
    assert!(edits >= gestures / 50, "the monkey made only {edits} edits");
}

struct Monkey {
    window: Window,
    dice: Stream,
}

impl Monkey {
    fn below(&mut self, bound: usize) -> usize {
        self.dice.below(bound as u64) as usize
    }

    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn place_in(&mut self, area: egui::Rect) -> Pos2 {
        area.min + area.size() * vec2(self.below(1000) as f32, self.below(1000) as f32) / 1000.0
    }

    fn act(&mut self) {
        let harness = &self.window.harness;
        if harness.query_by(|node| node.data().placeholder() == Some("Path")).is_some() {
            // It may write only inside its own folder.
            self.key(Modifiers::NONE, &[Key::Escape]);
            return self.window.harness.step();
        }
        let (map, everywhere) = (self.window.widget("Map").rect(), harness.ctx.content_rect());
        match self.below(22) {
            0..=6 => self.drag(map, PointerButton::Primary),
            7 => self.drag(everywhere, PointerButton::Primary),
            8 => self.drag(everywhere, PointerButton::Secondary),
            9..=12 => self.click_a_widget(),
            13 => {
                let event = Event::Text(self.one_of(&TEXTS).into());
                self.window.harness.event(event);
                self.key(Modifiers::NONE, &[Key::Enter]);
            }
            14..=17 => self.key(Modifiers::NONE, &KEYS),
            18 => {
                let paste = Event::Paste(self.one_of(&Blueprint::ALL).level(Default::default()).to_text());
                let event = self.one_of(&[paste, Event::Copy, Event::Cut, Event::Zoom(0.5), Event::Zoom(2.0)]);
                self.window.harness.event(event);
            }
            _ => self.key(Modifiers::COMMAND, &CTRL_KEYS),
        }
        self.window.harness.step();
    }

    /// A click, a drag, or a press that later gestures interrupt.
    fn drag(&mut self, area: egui::Rect, button: PointerButton) {
        let from = self.place_in(area);
        let reach = self.one_of(&[0.0, 80.0, 400.0]);
        let to = self.place_in(egui::Rect::from_center_size(from, vec2(reach, reach)));
        self.window.button(from, button, true);
        if self.below(10) > 0 {
            self.window.button(to, button, false);
        }
    }

    fn click_a_widget(&mut self) {
        let inputs = self.window.harness.query_all_by(|node| egui::accessibility::is_input(node.role()));
        let places: Vec<_> = inputs
            .filter(|node| node.accesskit_node().role() != Role::Splitter)
            .map(|node| node.rect().center())
            .collect();
        let place = self.one_of(&places);
        self.window.button(place, PointerButton::Primary, true);
        self.window.button(place, PointerButton::Primary, false);
    }

    fn key(&mut self, modifiers: Modifiers, keys: &[Key]) {
        let key = self.one_of(keys);
        self.window.harness.key_press_modifiers(modifiers, key);
    }
}
