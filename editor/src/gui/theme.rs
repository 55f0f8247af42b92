//! The window's colours, type sizes and spacing, light and dark. The map's own colours belong to the scene.

use egui::{Color32, Context, CornerRadius, FontId, Margin, Stroke, Style, TextStyle, Theme, vec2};

use crate::scene;

/// One theme. No meaning rests on telling red from green: every coloured sign also has a shape or a word.
pub(super) struct Colours {
    pub bar: Color32,
    pub panel: Color32,
    pub well: Color32,
    pub control: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub chosen: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    pub violet: Color32,
    dark: bool,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Colours = Colours {
    bar: rgb(0x161b22),
    panel: rgb(0x1d242d),
    well: rgb(0x12161c),
    control: rgb(0x2b3541),
    hover: rgb(0x384555),
    line: rgb(0x323d4a),
    text: rgb(0xe6ebf1),
    weak: rgb(0xa0adbc),
    accent: rgb(0x56b4e9),
    on_accent: rgb(0x07151f),
    chosen: rgb(0x1f4560),
    good: rgb(0x3ecf9f),
    warning: rgb(0xf0b132),
    error: rgb(0xff8566),
    violet: rgb(0xc5a3ff),
    dark: true,
};

const LIGHT: Colours = Colours {
    bar: rgb(0xe9edf2),
    panel: rgb(0xf6f8fa),
    well: rgb(0xffffff),
    control: rgb(0xe0e6ed),
    hover: rgb(0xd0d9e3),
    line: rgb(0xcdd5df),
    text: rgb(0x10161d),
    weak: rgb(0x4b5868),
    accent: rgb(0x0067a3),
    on_accent: rgb(0xffffff),
    chosen: rgb(0xc8e3f6),
    good: rgb(0x007354),
    warning: rgb(0x8f5d00),
    error: rgb(0xb83a00),
    violet: rgb(0x7444b8),
    dark: false,
};

pub(super) const ROUNDING: CornerRadius = CornerRadius::same(5);

impl Colours {
    pub fn of(context: &Context) -> &'static Colours {
        if context.theme() == Theme::Dark { &DARK } else { &LIGHT }
    }

    /// The map's colours that go with these.
    pub fn scene(&self) -> &'static scene::Theme {
        scene::Theme::of(self.dark)
    }

    /// The colour of a branch's curves.
    pub fn branch(&self, index: usize) -> Color32 {
        let colours = [self.accent, self.warning, self.good, self.violet, self.error];
        colours[index % colours.len()]
    }
}

pub(super) fn install(context: &Context) {
    for (theme, colours) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        context.style_mut_of(theme, |style| {
            set_sizes(style);
            set_colours(style, colours);
        });
    }
}

fn set_sizes(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Heading, FontId::proportional(18.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 5.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(44.0, 22.0);
    spacing.window_margin = Margin::same(16);
    spacing.tooltip_width = 320.0;
    spacing.combo_height = 360.0;
    spacing.scroll.dormant_handle_opacity = 0.4;
    spacing.scroll.floating_allocated_width = 8.0;
}

fn set_colours(style: &mut Style, colours: &Colours) {
    let visuals = &mut style.visuals;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.panel;
    visuals.window_stroke = Stroke::new(1.0, colours.line);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.extreme_bg_color = colours.well;
    visuals.faint_bg_color = colours.bar;
    visuals.weak_text_color = Some(colours.weak);
    visuals.hyperlink_color = colours.accent;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.error;
    visuals.selection.bg_fill = colours.chosen;
    visuals.selection.stroke = Stroke::new(1.0, colours.text);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, colours.line);
    widgets.inactive.bg_stroke = Stroke::new(1.0, colours.line);
    widgets.hovered.bg_stroke = Stroke::new(1.0, colours.hover);
    widgets.active.bg_stroke = Stroke::new(1.0, colours.accent);
    for (widget, fill) in [
        (&mut widgets.noninteractive, colours.panel),
        (&mut widgets.inactive, colours.control),
        (&mut widgets.hovered, colours.hover),
        (&mut widgets.active, colours.hover),
        (&mut widgets.open, colours.control),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.fg_stroke.color = colours.text;
        widget.corner_radius = ROUNDING;
        widget.expansion = 0.0;
    }
}
