//! Charts as PNG: a panel for each metric, under a legend.

mod canvas;
mod intervals;
mod over_time;

use anyhow::{Context, Result, ensure};
use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use plotters::coord::Shift;
use plotters::prelude::*;
use quayside_sim::observe::{Metric, Unit};
use tiny_skia::Pixmap;

use crate::scene::{Colour, Theme};
use canvas::Canvas;
pub use intervals::comparison;
pub use over_time::{Curves, over_time, usual_metrics};

/// More lines than this can't be told apart.
pub const MOST_LINES: usize = 24;
const WIDTH: u32 = 1600;
const MARGIN: u32 = 24;
const LEGEND_COLUMNS: usize = 3;
const LEGEND_ROW: u32 = 26;

type Area<'a> = DrawingArea<Canvas<'a>, Shift>;

/// A picture's heading, and how its panels are laid out.
struct Sheet<'a> {
    title: &'a str,
    note: &'a str,
    /// What each colour stands for.
    names: Vec<&'a str>,
    panels: usize,
    columns: usize,
    panel_height: u32,
}

impl Sheet<'_> {
    fn png(&self, draw_panel: impl Fn(usize, &Area) -> Result<()>) -> Result<Vec<u8>> {
        ensure!(self.names.len() <= MOST_LINES, "a plot shows at most {MOST_LINES} runs or levels");
        ensure!((1..=Metric::ALL.len()).contains(&self.panels), "a plot shows 1 to {} metrics", Metric::ALL.len());
        let columns = self.columns.min(self.panels);
        let rows = self.panels.div_ceil(columns);
        let heading = 48 + LEGEND_ROW * self.names.len().div_ceil(LEGEND_COLUMNS) as u32;
        let height = 2 * MARGIN + heading + rows as u32 * self.panel_height;
        let mut pixmap = Pixmap::new(WIDTH, height).context("the plot is too large")?;
        pixmap.fill(tiny_skia::Color::WHITE);
        {
            let page = Canvas(&mut pixmap).into_drawing_area().margin(MARGIN, MARGIN, MARGIN, MARGIN);
            let (top, body) = page.split_vertically(heading);
            self.draw_heading(&top)?;
            for (place, panel) in body.split_evenly((rows, columns)).iter().take(self.panels).enumerate() {
                draw_panel(place, &panel.margin(16, 4, 12, 24))?;
            }
        }
        let mut bytes = Vec::new();
        PngEncoder::new(&mut bytes).write_image(pixmap.data(), WIDTH, height, image::ExtendedColorType::Rgba8)?;
        Ok(bytes)
    }

    fn draw_heading(&self, area: &Area) -> Result<()> {
        draw_title(area, (12, 0), self.title, 26.0, self.note)?;
        let column_width = (WIDTH - 2 * MARGIN) as usize / LEGEND_COLUMNS;
        for (place, name) in self.names.iter().enumerate() {
            let x = 14 + (place % LEGEND_COLUMNS * column_width) as i32;
            let y = 46 + (place / LEGEND_COLUMNS) as i32 * LEGEND_ROW as i32;
            area.draw(&PathElement::new([(x, y + 8), (x + 22, y + 8)], line_colour(place).stroke_width(4)))?;
            area.draw_text(&tail(name, 56), &lettering(16.0, 1.0), (x + 34, y))?;
        }
        Ok(())
    }
}

/// A title, and a fainter note on the same baseline.
fn draw_title(area: &Area, (x, y): (i32, i32), title: &str, size: f64, note: &str) -> Result<()> {
    const NOTE_SIZE: f64 = 14.0;
    let (width, _) = area.estimate_text_size(title, &lettering(size, 1.0))?;
    area.draw_text(title, &lettering(size, 1.0), (x, y))?;
    let lower = ((size - NOTE_SIZE) * 0.8).round() as i32;
    Ok(area.draw_text(note, &lettering(NOTE_SIZE, 0.7), (x + width as i32 + 14, y + lower))?)
}

/// The end of a long name, which is where paths differ.
fn tail(name: &str, most: usize) -> String {
    name.char_indices().nth_back(most).map_or(name.into(), |(start, _)| format!("…{}", &name[start..]))
}

fn lettering(size: f64, strength: f64) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&ink(strength))
}

fn ink(strength: f64) -> RGBAColor {
    rgb(Theme::of(false).ink).mix(strength)
}

fn line_colour(place: usize) -> RGBColor {
    rgb(Theme::of(false).series(place))
}

fn rgb(Colour([red, green, blue, _]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

/// The unit that an axis counts in, chosen so that its marks fall on round numbers.
#[derive(Clone, Copy)]
struct Scale {
    size: f64,
    suffix: &'static str,
}

impl Scale {
    fn of(unit: Unit, largest: f64) -> Scale {
        let times = [(86_400.0, " d"), (3600.0, " h"), (60.0, " min")];
        let (size, suffix) = match unit {
            Unit::Count | Unit::Ratio => (1.0, ""),
            Unit::PerHour => (1.0, "/h"),
            Unit::Percent => (1.0, " %"),
            Unit::Kilometres => (1.0, " km"),
            Unit::Seconds => times.into_iter().find(|(size, _)| largest >= 3.0 * size).unwrap_or((1.0, " s")),
        };
        Scale { size, suffix }
    }

    fn label(self, value: f64) -> String {
        format!("{}{}", (value * 1000.0).round() / 1000.0 + 0.0, self.suffix)
    }
}
