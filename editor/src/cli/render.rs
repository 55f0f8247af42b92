//! `quayside render`: the map as a PNG.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use quayside_sim::geom::{Cell, Rect};
use quayside_sim::level::Level;
use quayside_sim::limits;
use quayside_sim::network::Network;

use super::{Status, print};
use crate::files;
use crate::scene::{Overlays, Picture, Scene, Theme};

/// The box that a picture fits unless its scale is given.
const STILL_SIZE: (u32, u32) = (1920, 1440);
const MOST_FITTED_SCALE: f64 = 32.0;
const MOST_SCALE: f64 = 1000.0;

/// Draw the map as a PNG
#[derive(clap::Args)]
pub struct Args {
    /// A level
    file: PathBuf,
    /// The picture to write: NAME.png
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The cells to draw, by two opposite corners [default: everything built]
    #[arg(long, value_name = "X,Y,X,Y", value_parser = area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Pixels a cell [default: what fits 1920 by 1440]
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
    files::keep_inputs(&args.output, [&args.file])?;
    let level = Level::from_text(&files::read_text(&args.file)?)?;
    let network = Network::new(&level);
    let scene = Scene { overlays: args.overlays(), ..Scene::of_level(&level, &network, Theme::of(args.dark)) };
    let cells = args.area.unwrap_or_else(|| scene.extent());
    let picture =
        Picture::of(&scene, cells, args.scale(cells, STILL_SIZE)).context("choose a smaller --scale or --area")?;
    files::save(&args.output, picture.png())?;
    print(format_args!("Wrote {}, {} by {} pixels.", args.output.display(), picture.width(), picture.height()))?;
    Ok(Status::Fine)
}

impl Args {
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

fn area(text: &str) -> anyhow::Result<Rect> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    let Ok(&[x, y, far_x, far_y]) = numbers.as_deref() else { bail!("expected four whole numbers, as in 0,0,120,80") };
    let on_map = [x, y, far_x, far_y].iter().all(|number| number.unsigned_abs() <= limits::COORDINATE as u32);
    ensure!(on_map, "the map ends {} cells from the origin", limits::COORDINATE);
    Ok(Rect::spanning(Cell::new(x, y), Cell::new(far_x, far_y)))
}

fn scale(text: &str) -> anyhow::Result<f64> {
    let scale = text.parse().ok().filter(|&scale| scale > 0.0 && scale <= MOST_SCALE);
    scale.with_context(|| format!("expected a number above 0 and up to {MOST_SCALE}"))
}
