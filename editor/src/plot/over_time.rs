//! Metrics over time, with a line for each run.

use anyhow::Result;
use plotters::prelude::*;
use quayside_sim::observe::{Metric, Unit};
use quayside_sim::replay::Series;
use quayside_sim::units::Tick;

use super::{Area, Scale, Sheet, draw_title, ink, lettering, line_colour};

/// One run's curves.
pub struct Curves {
    pub name: String,
    pub length: Tick,
    pub series: Series,
}

/// What to show when nobody says: the port's figures if it has containers, and else the roads'.
pub fn usual_metrics(runs: &[Curves]) -> [Metric; 6] {
    use Metric::*;
    if runs.iter().flat_map(|run| run.series.points(Arrived)).any(|(_, containers)| containers > 0.0) {
        [Delivered, Throughput, YardFill, CraneUse, WaitingVisitors, TrucksOnRoad]
    } else {
        [Flow, TrucksOnRoad, TravelTime, Delay, QueueLength, WaitingTrucks]
    }
}

pub fn over_time(runs: &[Curves], metrics: &[Metric]) -> Result<Vec<u8>> {
    let sheet = Sheet {
        title: "Metrics over time",
        note: "Rates, shares of time and means are over the hour before.",
        names: runs.iter().map(|run| run.name.as_str()).collect(),
        panels: metrics.len(),
        columns: if metrics.len() > 2 { 2 } else { 1 },
        panel_height: if metrics.len() == 1 { 640 } else { 320 },
    };
    sheet.png(|place, area| draw_panel(area, runs, metrics[place]))
}

fn draw_panel(area: &Area, runs: &[Curves], metric: Metric) -> Result<()> {
    draw_title(area, (0, 0), metric.name(), 19.0, metric.about())?;
    let length = runs.iter().map(|run| run.length).fold(Tick::seconds(1), Tick::max);
    let columns = area.dim_in_pixel().0 as usize;
    let lines: Vec<_> = runs.iter().map(|run| run.series.thinned(metric, Tick::ZERO..=length, columns)).collect();
    let highest = lines.iter().flatten().map(|(_, value)| *value).fold(0.0, f64::max);
    // Marks on a count's axis stay whole.
    let top = 1.06 * if metric.unit() == Unit::Count || highest == 0.0 { highest.max(4.0) } else { highest };
    let (across, up) = (Scale::of(Unit::Seconds, length.as_seconds()), Scale::of(metric.unit(), top));
    let mut frame = ChartBuilder::on(area);
    frame.margin_top(34).x_label_area_size(30).y_label_area_size(70);
    let mut chart = frame.build_cartesian_2d(0.0..length.as_seconds() / across.size, 0.0..top / up.size)?;
    let (across_label, up_label) = (|value: &f64| across.label(*value), |value: &f64| up.label(*value));
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(13).y_labels(7).x_label_formatter(&across_label).y_label_formatter(&up_label);
    mesh.max_light_lines(0)
        .bold_line_style(ink(0.08))
        .axis_style(ink(0.35))
        .label_style(lettering(14.0, 0.8))
        .draw()?;
    for (place, line) in lines.iter().enumerate() {
        let points = line.iter().map(|(tick, value)| (tick.as_seconds() / across.size, value / up.size));
        if let ([_], Some((start, _)), Some((end, _))) = (runs, points.clone().next(), points.clone().next_back()) {
            let outline: Vec<_> = points.clone().chain([(end, 0.0), (start, 0.0)]).collect();
            chart.draw_series([Polygon::new(outline, line_colour(place).mix(0.1))])?;
        }
        chart.draw_series(LineSeries::new(points, line_colour(place).stroke_width(2)))?;
    }
    Ok(())
}
