//! The Plots tab: metrics over time, for every branch and for the recording, under the one time cursor.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Color32, FontId, Id, Rect, RichText, ScrollArea, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, Plot, PlotUi, Points, VLine};
use quayside_sim::observe::{Metric, Unit};
use quayside_sim::replay::{Comparison, Expectation, Reading, Series};
use quayside_sim::units::Tick;

use crate::gui::action::{Actions, Run, Show};
use crate::gui::preferences::Drawer;
use crate::gui::theme::Colours;
use crate::gui::{View, icons, widgets, words};

const LEAST_WIDTH: f32 = 140.0;
const TITLE_HEIGHT: f32 = 19.0;

struct Curve<'a> {
    name: &'a str,
    series: &'a Series,
    colour: Color32,
    style: LineStyle,
}

/// In the order of drawing: the current branch over the others, and the recording's dashes over all.
fn curves<'a>(view: &'a View, colours: &Colours) -> Vec<Curve<'a>> {
    let timeline = view.document.timeline();
    let branches = timeline.branches().iter().enumerate();
    let mut curves: Vec<_> = branches
        .map(|(index, branch)| Curve {
            name: branch.name(),
            series: branch.series(),
            colour: colours.branch(index),
            style: LineStyle::Solid,
        })
        .collect();
    if view.document.check().is_some() {
        curves[0].name = "Replayed";
    }
    let current = curves.remove(timeline.branch());
    curves.push(current);
    curves.extend(view.document.check().map(|check| Curve {
        name: "Recorded",
        series: &check.recorded,
        colour: colours.text,
        style: LineStyle::dashed_dense(),
    }));
    curves
}

/// What the user chose, or else what suits the level: a port's metrics, or those of roads with only traffic on them.
fn plotted(view: &View) -> Vec<Metric> {
    use Metric::*;
    match &view.preferences.plots {
        Some(names) => names.iter().filter_map(|name| name.parse().ok()).collect(),
        None if view.level().timetable.is_empty() && !view.level().traffic.is_empty() => {
            vec![Flow, TravelTime, Delay, QueueLength, TrucksOnRoad]
        }
        None => vec![Throughput, YardFill, CraneUse, WaitingVisitors, TrucksOnRoad],
    }
}

/// The menu of metrics and the key to the curves, which stand beside the tabs.
pub(in crate::gui) fn choose_metrics(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let stays_open = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new("Metrics").config(stays_open).ui(ui, |ui| {
        let usual =
            ui.add_enabled(view.preferences.plots.is_some(), egui::Button::new("The usual ones for this level"));
        actions.on_click(usual, Show::Plots(None));
        ui.separator();
        ui.horizontal_top(|ui| {
            for metrics in Metric::ALL.chunk_by(|one, next| one.topic() == next.topic()) {
                ui.vertical(|ui| topic(ui, view, metrics, actions));
            }
        });
    });
    let curves = curves(view, Colours::of(ui));
    for curve in curves.iter().rev().filter(|_| curves.len() > 1) {
        if ui.available_width() > 90.0 {
            ui.add_space(6.0);
            ui.small(curve.name);
            widgets::icon(
                ui,
                if curve.style == LineStyle::Solid { icons::SWATCH } else { icons::DASHES },
                curve.colour,
            );
        }
    }
}

fn topic(ui: &mut Ui, view: &View, metrics: &[Metric], actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::section(ui, metrics[0].topic());
    for metric in metrics {
        let mut chosen = plotted(view);
        let mut shown = chosen.contains(metric);
        if ui.checkbox(&mut shown, words::title(metric.name())).on_hover_text(metric.about()).changed() {
            chosen.retain(|other| other != metric);
            chosen.extend(shown.then_some(*metric));
            actions.push(Show::Plots(Some(chosen.iter().map(Metric::to_string).collect())));
        }
    }
}

pub(in crate::gui) fn show(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (metrics, room) = (plotted(view), ui.available_size());
    if metrics.is_empty() {
        return widgets::empty_note(ui, "Choose what to plot under Metrics.");
    }
    let rows = metrics
        .len()
        .div_ceil(((room.x / LEAST_WIDTH) as usize).max(1))
        .max((room.y / 170.0) as usize)
        .min(metrics.len());
    let columns = metrics.len().div_ceil(rows);
    let size = vec2(room.x / columns as f32, (room.y / metrics.len().div_ceil(columns) as f32).max(room.y.min(110.0)));
    let curves = curves(view, Colours::of(ui));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for row in metrics.chunks(columns) {
            let (strip, _) = ui.allocate_exact_size(vec2(room.x, size.y.floor()), egui::Sense::hover());
            for (column, &metric) in row.iter().enumerate() {
                let cell = Rect::from_min_size(strip.min + vec2(size.x * column as f32, 0.0), size - vec2(12.0, 2.0));
                widgets::within(ui, cell, metric.name(), |ui| plot(ui, view, metric, &curves, actions));
            }
        }
    });
}

fn plot(ui: &mut Ui, view: &View, metric: Metric, curves: &[Curve], actions: &mut Actions) {
    let timeline = view.document.timeline();
    let points = timeline.series().points(metric);
    let latest =
        points.iter().rfind(|(tick, _)| *tick <= timeline.tick()).map(|(_, value)| Reading(metric, *value).to_string());
    let colour = Colours::of(ui).branch(timeline.branch());
    egui::Sides::new().height(TITLE_HEIGHT).shrink_left().truncate().show(
        ui,
        |ui| ui.label(RichText::new(words::title(metric.name())).size(12.0).weak()).on_hover_text(metric.about()),
        |ui| ui.label(RichText::new(latest.unwrap_or_default()).size(12.0).color(colour)),
    );
    let shown = axes(metric, ui).show(ui, |plot| {
        draw(plot, view, metric, curves);
        plot.pointer_coordinate()
    });
    let response = shown.response.accessible_name(format!("Plot of {metric}"));
    let pointed = shown.inner.map(|point| tick_at(point.x).min(timeline.end()));
    if let Some(tick) = pointed.filter(|_| response.clicked() || response.secondary_clicked()) {
        actions.push(Run::Seek(tick));
    }
    response.context_menu(|ui| expect(ui, view, metric, actions));
}

fn tick_at(seconds: f64) -> Tick {
    Tick((seconds * Tick::PER_SECOND as f64) as u64)
}

/// Marks `step_size` apart, from zero up to `last`.
fn marks(input: &GridInput, step_size: f64, last: f64) -> Vec<GridMark> {
    let steps = (input.bounds.0.max(0.0) / step_size).ceil() as u64..=(last / step_size) as u64;
    steps.take(200).map(|step| GridMark { value: step as f64 * step_size, step_size }).collect()
}

fn time_marks(input: GridInput) -> Vec<GridMark> {
    // A label at the very end would be cut in half.
    let last = input.bounds.1 - input.base_step_size * 1.2;
    let step = (input.base_step_size * 4.2).max((input.bounds.1 - input.bounds.0) / 7.0);
    marks(&input, words::round_time(step).as_seconds(), last)
}

fn value_marks(input: GridInput, unit: Unit) -> Vec<GridMark> {
    let least = (input.base_step_size * 2.6).max(if unit == Unit::Count { 1.0 } else { 0.01 });
    let decade = 10f64.powf(least.log10().floor());
    let round = [1.0, 2.0, 5.0].map(|factor| factor * decade).into_iter().find(|step| *step >= least);
    let step =
        if unit == Unit::Seconds { words::round_time(least).as_seconds() } else { round.unwrap_or(decade * 10.0) };
    marks(&input, step, input.bounds.1)
}

fn axes(metric: Metric, ui: &Ui) -> Plot<'static> {
    let label = move |hover: &HoverPosition| {
        let HoverPosition::NearDataPoint { plot_name, position, .. } = hover else { return None };
        Some(format!("{plot_name}\n{} at {}", Reading(metric, position.y), words::clock(tick_at(position.x))))
    };
    let value = move |mark: GridMark, _: &_| match metric.unit() {
        _ if mark.value < 0.0 => String::new(),
        Unit::Seconds => words::duration(mark.value),
        _ => egui_plot::format_number(mark.value, 2),
    };
    let lettered = |axis: AxisHints<'static>| {
        axis.tick_label_font(FontId::proportional(10.5)).tick_label_color(Colours::of(ui).weak)
    };
    Plot::new(metric.name())
        .set_margin_fraction(vec2(0.02, 0.08))
        .link_axis(Id::unique("time"), [true, false])
        .allow_zoom([true, false])
        .allow_drag([true, false])
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_crosshair(false)
        .grid_color(Colours::of(ui).hover)
        .include_x(0.0)
        .include_x(600.0)
        .include_y(0.0)
        .include_y(if metric.unit() == Unit::Percent { 10.0 } else { 1.0 })
        .custom_x_axes(vec![
            lettered(AxisHints::new_x())
                .label_spacing(10.0..=11.0)
                .formatter(|mark, _| tick_at(mark.value).to_string()),
        ])
        .custom_y_axes(vec![
            lettered(AxisHints::new_y()).label_spacing(10.0..=11.0).min_thickness(22.0).formatter(value),
        ])
        .x_grid_spacer(time_marks)
        .y_grid_spacer(move |input| value_marks(input, metric.unit()))
        .label_formatter(label)
}

fn draw(plot: &mut PlotUi, view: &View, metric: Metric, curves: &[Curve]) {
    let (timeline, colours) = (view.document.timeline(), Colours::of(plot.ctx()));
    let bounds = plot.plot_bounds();
    let span = if plot.auto_bounds().x {
        Tick::ZERO..=timeline.branches().iter().map(|branch| branch.source().length).fold(Tick(1), Tick::max)
    } else {
        tick_at(bounds.min()[0])..=tick_at(bounds.max()[0])
    };
    let columns = plot.response().rect.width().max(2.0) as usize;
    for curve in curves {
        let thinned = curve.series.thinned(metric, span.clone(), columns);
        let points: Vec<_> = thinned.into_iter().map(|(tick, value)| [tick.as_seconds(), value]).collect();
        let line = Line::new(curve.name, points)
            .allow_band(false)
            .color(curve.colour)
            .width(if curve.style == LineStyle::Solid { 1.6 } else { 1.0 })
            .style(curve.style);
        plot.line(if curves.len() == 1 { line.fill(0.0).fill_alpha(0.14) } else { line });
    }
    let expected = timeline.expectations().iter().filter(|expectation| expectation.metric == metric);
    let targets: Vec<_> =
        expected.map(|expectation| [expectation.due(timeline.end()).as_seconds(), expectation.value]).collect();
    plot.points(
        Points::new("Expected", targets).shape(egui_plot::MarkerShape::Diamond).radius(5.0).color(colours.warning),
    );
    if let Some(divergence) = view.document.check().and_then(|check| check.report.divergence.as_ref()) {
        plot.vline(VLine::new("Divergence", divergence.tick.as_seconds()).color(colours.error).width(2.0));
    }
    plot.vline(VLine::new("Now", timeline.tick().as_seconds()).color(colours.weak).allow_hover(false));
}

/// Offers to pin the metric as it is at the cursor, with some slack so that a small change of rules passes.
fn expect(ui: &mut Ui, view: &View, metric: Metric, actions: &mut Actions) {
    let timeline = view.document.timeline();
    let value = timeline.world().metrics().get(metric);
    ui.weak(if metric.is_average() { "Expect of the mean until now:" } else { "Expect at this time:" });
    for (comparison, value) in
        [(Comparison::AtLeast, (value * 0.9).floor()), (Comparison::AtMost, (value * 1.1).ceil())]
    {
        let expectation = Expectation { metric, comparison, value, by: Some(timeline.tick()) };
        if ui.button(expectation.to_string()).clicked() {
            actions.push(Run::Expect([timeline.expectations(), &[expectation]].concat()));
            actions.push(Show::Drawer(Drawer::Checks));
        }
    }
}
