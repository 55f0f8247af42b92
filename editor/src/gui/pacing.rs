//! Hands input to the window a gesture at a time. A slow frame collects many events, and without this the letters meant
//! for a dialog that has yet to open would be taken for shortcuts.

use std::collections::VecDeque;

use egui::{Event, Key};

/// A dialog takes a frame to measure itself, and another to take the keyboard.
const FRAMES_TO_OPEN: u32 = 2;

#[derive(Default)]
pub(super) struct Pacing {
    waiting: VecDeque<Event>,
    resting: u32,
}

impl Pacing {
    /// Takes in a frame's events, and gives back those that it should see.
    pub fn pace(&mut self, events: &mut Vec<Event>) {
        self.waiting.extend(events.drain(..));
        if self.resting > 0 {
            self.resting -= 1;
            return;
        }
        while let Some(event) = self.waiting.pop_front() {
            let ends_frame = match &event {
                Event::Key { key, pressed: true, modifiers, .. } => {
                    modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab)
                }
                // A click stays whole, or a slow frame would turn it into a long press.
                Event::PointerButton { .. } => {
                    !matches!(self.waiting.front(), Some(Event::PointerButton { pressed: false, .. }))
                }
                _ => false,
            };
            events.push(event);
            if ends_frame {
                break;
            }
        }
    }

    pub fn wait_for_dialog(&mut self) {
        self.resting = FRAMES_TO_OPEN;
    }

    pub fn is_behind(&self) -> bool {
        self.resting > 0 || !self.waiting.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_typed_ahead_of_a_dialog_waits_for_it_in_order() {
        let open = Event::Key {
            key: Key::K,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: egui::Modifiers::COMMAND,
        };
        let typed = ["r", "o"].map(|letter| Event::Text(letter.into()));
        let (mut pacing, mut events) = (Pacing::default(), [std::slice::from_ref(&open), &typed].concat());
        pacing.pace(&mut events);
        assert_eq!(std::mem::take(&mut events), [open]);
        pacing.wait_for_dialog();
        for _ in 0..FRAMES_TO_OPEN {
            pacing.pace(&mut events);
            assert!(events.is_empty() && pacing.is_behind());
        }
        pacing.pace(&mut events);
        assert!(events == typed && !pacing.is_behind());
    }
}
