//! `quayside render`: the map as a PNG, or a run as an animated GIF.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};
use quayside_sim::geom::{Cell, Rect};
use quayside_sim::limits;
use quayside_sim::network::Network;
use quayside_sim::replay::Timeline;
use quayside_sim::units::Tick;
use quayside_sim::world::World;
use serde_json::json;

use super::Status;
use super::output::{Bar, Format, count, draft};
use crate::files::{self, Draft, Opened};
use crate::scene::{Film, Overlays, Picture, Scene, Theme};

/// The box that a picture fits unless its scale is given.
const STILL_SIZE: (u32, u32) = (1920, 1440);
const FILM_SIZE: (u32, u32) = (960, 720);
const FILM_SPAN: Tick = Tick::minutes(5);
const FRAMES: u64 = 200;
const MOST_FRAMES: u64 = 10_000;
const MOST_FITTED_SCALE: f64 = 32.0;
/// From the whole map in 200 pixels.
const SCALES: RangeInclusive<f64> = 0.0001..=1000.0;

/// Draw the map as a PNG, or a run as an animated GIF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quayside render harbour.port.json -o harbour.png --at 10m
  quayside render harbour.port.json -o quay.png --area 0,-20,70,20 --scale 24 --dark --show paths,reach
  quayside render day.replay -o morning.gif --at 6h --for 10m")]
pub struct Args {
    /// A level or a replay
    file: PathBuf,
    /// The picture to write: NAME.png or NAME.gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The moment to draw, or where a GIF starts [default: 0, but a replay's end for a PNG]
    #[arg(long, value_name = "TIME")]
    at: Option<Tick>,
    /// The time that a GIF covers [default: the rest of a replay, or 5m of a level]
    #[arg(long = "for", value_name = "TIME")]
    span: Option<Tick>,
    /// The frames of a GIF, which shows 20 a second [default: 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_FRAMES))]
    frames: Option<u64>,
    /// The seed with which a level runs [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The cells to draw, by two opposite corners [default: everything built]
    #[arg(long, value_name = "X,Y,X,Y", value_parser = area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Pixels a cell [default: what fits 1920 by 1440, or 960 by 720 for a GIF]
    #[arg(long, value_name = "PIXELS", value_parser = scale)]
    scale: Option<f64>,
    /// The picture's width, in place of a scale
    #[arg(long, value_name = "PIXELS", conflicts_with = "scale", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
    /// Use the dark theme
    #[arg(long)]
    dark: bool,
    /// Overlays to add
    #[arg(long, value_name = "OVERLAY", value_delimiter = ',')]
    show: Vec<Overlay>,
    /// Leave out names and destinations
    #[arg(long)]
    no_labels: bool,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Overlay {
    Grid,
    Paths,
    Cells,
    Reach,
    Reservations,
    Congestion,
    Flow,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let output = draft(&args.output, [&args.file])?;
    let extension = args.output.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    let Written { width, height, frames } = match extension.as_deref() {
        // The encoder's errors have their cause in their text, where it is not to be repeated.
        Some("gif") => args.film(output).map_err(|error| anyhow!("{error}"))?,
        Some("png") | None => args.still(output)?,
        Some(_) => bail!("{}: the picture's name must end in .png or .gif", args.output.display()),
    };
    let path = args.output.to_string_lossy();
    let length = if frames > 1 { format!(" and {}", count(frames, "frame")) } else { String::new() };
    let json = json!({"path": path, "width": width, "height": height, "frames": frames});
    args.format.saved(json, format!("Wrote {path}, with {width} by {height} pixels{length}."))?;
    Ok(Status::Fine)
}

struct Written {
    width: u32,
    height: u32,
    frames: usize,
}

impl Args {
    /// The run, and where it ends if it is a replay.
    fn open(&self) -> anyhow::Result<(Timeline, Option<Tick>)> {
        Ok(match files::open(&self.file)? {
            Opened::Level(level) => (Timeline::new(level, self.seed.unwrap_or(1)), None),
            Opened::Replay(replay) => {
                ensure!(self.seed.is_none(), "a replay has its own seed, so --seed is only for levels");
                let end = replay.source.length;
                ensure!(
                    self.at.is_none_or(|at| at <= end),
                    "--at is past the end of {}, at {end}",
                    self.file.display()
                );
                (Timeline::open(replay.source), Some(end))
            }
        })
    }

    fn still(&self, output: Draft) -> anyhow::Result<Written> {
        ensure!(self.span.is_none() && self.frames.is_none(), "--for and --frames need an output that ends in .gif");
        let (mut timeline, end) = self.open()?;
        run_to(&mut timeline, self.at.or(end).unwrap_or(Tick::ZERO));
        let scene = self.scene(timeline.world());
        let cells = self.area.unwrap_or_else(|| scene.extent());
        let picture = Picture::of(&scene, cells, self.scale(cells, STILL_SIZE))?;
        output.finish_with(picture.png())?;
        Ok(Written { width: picture.width(), height: picture.height(), frames: 1 })
    }

    fn film(&self, output: Draft) -> anyhow::Result<Written> {
        let (mut timeline, end) = self.open()?;
        let start = self.at.unwrap_or(Tick::ZERO);
        let span = self.span.or(end.map(|end| end.since(start))).unwrap_or(FILM_SPAN);
        let span = end.map_or(span, |end| span.min(end.since(start)));
        let frames = self.frames.unwrap_or(FRAMES).min(span.0 + 1);
        run_to(&mut timeline, start);
        let cells = self.area.unwrap_or_else(|| {
            let design = timeline.design();
            let last = Scene::of_level(&design, &Network::new(&design), Theme::of(self.dark)).extent();
            self.scene(timeline.world()).extent().union(last)
        });
        let scale = self.scale(cells, FILM_SIZE);
        let mut film = Film::new(output, &self.scene(timeline.world()), cells, scale)?;
        Bar::during("Drawing", |bar| {
            (0..frames).try_for_each(|frame| {
                bar.show(frame as f64 / frames as f64);
                timeline.seek(start + Tick(span.0 * frame / (frames - 1).max(1)));
                film.add(&self.scene(timeline.world()))
            })
        })?;
        let (width, height) = film.size();
        film.finish()?.finish()?;
        Ok(Written { width, height, frames: frames as usize })
    }

    fn scene<'a>(&self, world: &'a World) -> Scene<'a> {
        Scene { overlays: self.overlays(), ..Scene::of_world(world, Theme::of(self.dark)) }
    }

    fn overlays(&self) -> Overlays {
        let shows = |overlay| self.show.contains(&overlay);
        Overlays {
            grid: shows(Overlay::Grid),
            labels: !self.no_labels,
            paths: shows(Overlay::Paths),
            cells: shows(Overlay::Cells),
            reach: shows(Overlay::Reach),
            reservations: shows(Overlay::Reservations),
            congestion: shows(Overlay::Congestion),
            flow: shows(Overlay::Flow),
        }
    }

    fn scale(&self, cells: Rect, (width, height): (u32, u32)) -> f64 {
        let by_width = self.width.map(|width| f64::from(width) / f64::from(cells.width()));
        self.scale.or(by_width).unwrap_or(Picture::scale_to_fit(cells, width, height).min(MOST_FITTED_SCALE))
    }
}

fn run_to(timeline: &mut Timeline, target: Tick) {
    Bar::during("Running", |bar| {
        while !timeline.approach(target, Tick::minutes(10)) {
            bar.show(timeline.tick().0 as f64 / target.0 as f64);
        }
    });
}

fn area(text: &str) -> anyhow::Result<Rect> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    let Ok(&[x, y, far_x, far_y]) = numbers.as_deref() else { bail!("expected four whole numbers, as in 0,0,120,80") };
    let on_map = [x, y, far_x, far_y].iter().all(|number| number.unsigned_abs() <= limits::COORDINATE as u32);
    ensure!(on_map, "the map ends {} cells from the origin", limits::COORDINATE);
    Ok(Rect::spanning(Cell::new(x, y), Cell::new(far_x, far_y)))
}

fn scale(text: &str) -> anyhow::Result<f64> {
    let scale = text.parse().ok().filter(|scale| SCALES.contains(scale));
    scale.with_context(|| format!("expected a number from {} to {}", SCALES.start(), SCALES.end()))
}
