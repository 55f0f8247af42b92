//! Turns the keyboard into actions, by the shortcuts in the menus.

use egui::{Context, Event, Key, Modifiers};

use super::action::{Action, Actions, Build, File};
use super::{View, menus};

/// `typing` says that a field or menu has the keyboard, which leaves only the File menu's shortcuts.
pub(super) fn read(context: &Context, view: &View, typing: bool) -> Actions {
    let mut actions = Actions::default();
    for event in context.input(|input| input.events.clone()) {
        match event {
            Event::Key { key, pressed: true, modifiers, .. } => match shortcut(view, key, modifiers) {
                Some(action @ Action::File(File::Save | File::Ask(_) | File::Leave(_))) if typing => {
                    // The field gives up its value in this frame, before the action is applied.
                    context.memory_mut(|memory| memory.stop_text_input());
                    actions.push(action);
                }
                Some(action) if !typing => actions.push(action),
                _ => {}
            },
            _ if typing => {}
            Event::Copy => actions.push(Build::Copy),
            Event::Cut => actions.push(Build::Cut),
            Event::Paste(text) => actions.push(Build::Paste(text)),
            _ => {}
        }
    }
    actions
}

fn shortcut(view: &View, key: Key, held: Modifiers) -> Option<Action> {
    // Some keyboards need Shift for digits and signs, so it only tells letters apart.
    let is_letter = (Key::A..=Key::Z).contains(&key);
    let matches =
        |wanted: Modifiers| if is_letter { held.matches_exact(wanted) } else { held.matches_logically(wanted) };
    let mut entries = menus::entries(view).map(|(_, entry)| entry).filter(|entry| entry.enabled);
    let found =
        entries.find(|entry| entry.shortcuts.iter().any(|keys| keys.logical_key == key && matches(keys.modifiers)));
    found.map(|entry| entry.action)
}
