//! Rows of properties that edit one thing or many at once, and the inputs for them.
//!
//! An input reports a value only when its gesture ends, so that a drag or a typed word is one step of the history.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use egui::emath::Numeric;
use egui::{ComboBox, DragValue, Key, RichText, TextEdit, Ui};
use quayside_sim::level::Name;

use super::theme::Colours;
use super::{icons, widgets};

const LABEL_WIDTH: f32 = 96.0;

/// Shows a value, and gives the new one when the user has changed it.
pub(super) trait Input<V>: FnOnce(&mut Ui, &V) -> Option<V> {}
impl<V, F: FnOnce(&mut Ui, &V) -> Option<V>> Input<V> for F {}

/// Picks a property out of whatever matches the pattern: `field!(Kind::Road(road) => &mut road.speed)`.
macro_rules! field {
    ($($pattern:pat => $property:expr),+ $(,)?) => {
        $crate::gui::form::property(|item| match item {
            $($pattern => Some($property),)+
            _ => None,
        })
    };
}
pub(super) use field;

/// Tells the compiler that the property is borrowed from the item.
pub(super) fn property<T, V>(pick: fn(&mut T) -> Option<&mut V>) -> fn(&mut T) -> Option<&mut V> {
    pick
}

pub(super) struct Form<'a, T> {
    pub ui: &'a mut Ui,
    items: &'a mut [T],
    /// The label of the row that the user changed.
    pub changed: Option<&'static str>,
}

impl<'a, T> Form<'a, T> {
    pub fn new(ui: &'a mut Ui, items: &'a mut [T]) -> Self {
        Form { ui, items, changed: None }
    }

    /// A labelled row, if any item has this property. A new value goes to all that have it.
    pub fn row<V: Clone + PartialEq>(
        &mut self,
        (label, about): (&'static str, &str),
        property: impl Fn(&mut T) -> Option<&mut V>,
        input: impl Input<V>,
    ) {
        self.block(label, property, |ui, value, mixed| {
            labelled(ui, label, about, |ui| input(ui, value).or(mixed.then(|| make_equal(ui, value)).flatten()))
        });
    }

    /// The same, for an input that lays itself out. It is told whether the items differ.
    pub fn block<V: Clone + PartialEq>(
        &mut self,
        label: &'static str,
        property: impl Fn(&mut T) -> Option<&mut V>,
        input: impl FnOnce(&mut Ui, &V, bool) -> Option<V>,
    ) {
        let values: Vec<&mut V> = self.items.iter_mut().filter_map(property).collect();
        let Some(first) = values.first() else { return };
        let mixed = values.iter().any(|value| value != first);
        if let Some(new) = self.ui.push_id(label, |ui| input(ui, first, mixed)).inner {
            values.into_iter().for_each(|value| *value = new.clone());
            self.changed = Some(label);
        }
    }
}

fn make_equal<V: Clone>(ui: &mut Ui, value: &V) -> Option<V> {
    let button = ui.small_button("mixed").on_hover_text("The selected objects differ. Click to give all this value.");
    button.clicked().then(|| value.clone())
}

/// A label in the left column, and `inputs` beside it.
pub(super) fn labelled<R>(ui: &mut Ui, label: &str, about: &str, inputs: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let label = widgets::column(ui, LABEL_WIDTH, |ui| ui.weak(label).on_hover_text(about));
        ui.label_inputs_by(label.id, inputs)
    };
    ui.push_id(label, |ui| ui.horizontal(row).inner).inner
}

pub(super) fn number<N: Numeric + Send + Sync>(range: RangeInclusive<N>, unit: &str) -> impl Input<N> {
    move |ui: &mut Ui, value: &N| {
        let id = ui.next_auto_id().with("dragged");
        let mut shown = ui.data(|data| data.get_temp(id)).unwrap_or(*value);
        let input = DragValue::new(&mut shown).range(range).clamp_existing_to_range(false);
        let input = input.speed(if N::INTEGRAL { 0.2 } else { 0.01 }).update_while_editing(false);
        let response = ui.add(input.suffix(unit));
        // Its row names it better than its unit does.
        ui.accesskit_node_builder(response.id, |node| node.clear_label());
        if response.dragged() {
            ui.data_mut(|data| data.insert_temp(id, shown));
            return None;
        }
        ui.data_mut(|data| data.remove::<N>(id));
        (shown != *value).then_some(shown)
    }
}

/// A distance in cells, with its metres beside it.
pub(super) fn cells(range: RangeInclusive<i32>) -> impl Input<i32> {
    move |ui: &mut Ui, value: &i32| {
        let new = number(range, " cells")(ui, value);
        ui.weak(format!("{} m", quayside_sim::units::Length::cells(*value).as_metres()));
        new
    }
}

pub(super) fn switch(text: &str) -> impl Input<bool> {
    move |ui: &mut Ui, value: &bool| ui.checkbox(&mut value.clone(), text).changed().then_some(!value)
}

/// A few options side by side.
pub(super) fn choice<V: Clone + PartialEq>(options: &[(V, &str)]) -> impl Input<V> {
    move |ui: &mut Ui, value: &V| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut picked = None;
        for (option, text) in options {
            if ui.add(egui::Button::new(*text).selected(option == value)).clicked() && option != value {
                picked = Some(option.clone());
            }
        }
        picked
    }
}

/// One of a longer list.
pub(super) fn pick<V: Clone + PartialEq>(
    options: impl IntoIterator<Item = V>,
    text: fn(&V) -> String,
) -> impl Input<V> {
    move |ui: &mut Ui, value: &V| {
        let mut picked = value.clone();
        ComboBox::from_id_salt(ui.next_auto_id()).selected_text(text(value)).truncate().show_ui(ui, |ui| {
            for option in options {
                let label = text(&option);
                ui.selectable_value(&mut picked, option, label);
            }
        });
        (picked != *value).then_some(picked)
    }
}

/// Any of the `known` names. `none` says what it means to choose none.
pub(super) fn names<'a>(known: impl Iterator<Item = &'a Name>, none: &'a str) -> impl Input<Vec<Name>> {
    move |ui: &mut Ui, value: &Vec<Name>| {
        let mut chosen = value.clone();
        let text = if value.is_empty() { none.to_owned() } else { value.join(", ") };
        let menu = ComboBox::from_id_salt("names").selected_text(text).width(ui.available_width()).truncate();
        menu.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            let unchosen: Vec<&Name> = known.collect();
            let gone = value.iter().filter(|name| !unchosen.contains(name));
            for name in gone.chain(unchosen.iter().copied()) {
                match switch(name)(ui, &value.contains(name)) {
                    Some(true) => chosen.push(name.clone()),
                    Some(false) => chosen.retain(|other| other != name),
                    None => {}
                }
            }
        });
        (chosen != *value).then_some(chosen)
    }
}

/// A value that can be left out. `none` says what that means.
pub(super) fn optional<V: Clone>(none: &str, usual: V, input: impl Input<V>) -> impl Input<Option<V>> {
    move |ui: &mut Ui, value: &Option<V>| {
        let Some(value) = value else {
            ui.label(none);
            return widgets::icon_button(ui, icons::PENCIL, &format!("Change from: {none}"))
                .clicked()
                .then_some(Some(usual));
        };
        let changed = input(ui, value);
        let cleared = widgets::icon_button(ui, icons::CLOSE, &format!("Back to: {none}")).clicked();
        if cleared { Some(None) } else { changed.map(Some) }
    }
}

/// A value with a text form, such as a time.
pub(super) fn parsed<V: Display + FromStr<Err: Display> + PartialEq>(width: f32) -> impl Input<V> {
    move |ui: &mut Ui, value: &V| {
        let read = |text: &str| text.parse::<V>().map_err(|error| error.to_string());
        typed(ui, &value.to_string(), width, read).filter(|new| new != value)
    }
}

pub(super) fn name(ui: &mut Ui, value: &Name) -> Option<Name> {
    let read = |text: &str| if text.trim().is_empty() { Err("Type a name.".into()) } else { Ok(text.trim().into()) };
    typed(ui, value, ui.available_width() - 8.0, read).filter(|new| new != value)
}

/// A text field that says why it can't be read while the user types, and gives its value when they leave it.
fn typed<V>(ui: &mut Ui, value: &str, width: f32, read: impl Fn(&str) -> Result<V, String>) -> Option<V> {
    let id = ui.next_auto_id().with("draft");
    let draft: Option<String> = ui.data(|data| data.get_temp(id));
    let mut text = draft.clone().unwrap_or_else(|| value.to_owned());
    let response = ui.add(TextEdit::singleline(&mut text).desired_width(width));
    if response.has_focus() {
        if let Err(error) = read(&text) {
            response.show_tooltip_text(RichText::new(error).color(Colours::of(ui).error));
        }
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let kept = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    draft.filter(|_| kept).and_then(|_| read(&text).ok())
}
