//! A comparison as a chart: each level's mean as a dot, on the bar of its confidence interval.

use anyhow::Result;
use plotters::prelude::*;

use super::{Area, Scale, Sheet, draw_title, ink, lettering, line_colour};
use crate::compare::{Comparison, Estimate, Row};

const ROW_HEIGHT: u32 = 30;
/// Room to the right of a panel for the differences.
const NOTE_WIDTH: u32 = 170;

pub fn comparison(comparison: &Comparison) -> Result<Vec<u8>> {
    let Comparison { seeds, length, rows, names, .. } = comparison;
    let sheet = Sheet {
        title: "Levels compared",
        note: &format!(
            "Means over {seeds} seeds of {length}, with 95 % intervals. Figures are paired differences from the first \
             level; * marks an interval that leaves out zero."
        ),
        names: names.iter().map(String::as_str).collect(),
        panels: rows.len(),
        columns: 3,
        panel_height: 90 + ROW_HEIGHT * names.len() as u32,
    };
    sheet.png(|place, area| draw_panel(area, &rows[place]))
}

fn draw_panel(area: &Area, row: &Row) -> Result<()> {
    draw_title(area, (0, 0), row.metric.name(), 19.0, "")?;
    let span = |mean: &Estimate| mean.interval().unwrap_or((mean.mean, mean.mean));
    let (low, high) =
        row.means.iter().map(span).fold((0.0, 0.0), |(low, high), (from, to)| (from.min(low), to.max(high)));
    let scale = Scale::of(row.metric.unit(), high);
    let across = low / scale.size..if high > 0.0 { high * 1.05 / scale.size } else { 1.0 };
    let mut frame = ChartBuilder::on(area);
    frame.margin_top(30).margin_left(14).margin_right(NOTE_WIDTH).x_label_area_size(30);
    let mut chart = frame.build_cartesian_2d(across.clone(), row.means.len() as f64 - 0.5..-0.5)?;
    let label = |value: &f64| scale.label(*value);
    let mut mesh = chart.configure_mesh();
    mesh.disable_y_mesh().x_labels(5).x_label_formatter(&label).max_light_lines(0).bold_line_style(ink(0.08));
    mesh.axis_style(ink(0.35)).label_style(lettering(13.0, 0.8)).draw()?;
    for (place, mean) in row.means.iter().enumerate().filter(|(_, mean)| mean.samples > 0) {
        let (at, colour) = (|value: f64| (value / scale.size, place as f64), line_colour(place));
        let (from, to) = span(mean);
        chart.draw_series([PathElement::new([at(from), at(to)], colour.mix(0.45).stroke_width(7))])?;
        chart.draw_series([Circle::new(at(mean.mean), 5, colour.filled())])?;
        if let Some(later) = place.checked_sub(1) {
            let text = Text::new(row.difference_text(later), (12, -7), lettering(14.0, 1.0));
            chart.plotting_area().draw(&(EmptyElement::at((across.end, place as f64)) + text))?;
        }
    }
    Ok(())
}
