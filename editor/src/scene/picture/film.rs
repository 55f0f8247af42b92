//! An animated GIF. Every frame shares one palette and holds only the pixels that changed, which keeps it small.

use std::collections::HashMap;
use std::io::Write;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use quayside_sim::geom::Rect;

use super::{Picture, TooLarge, raster};
use crate::scene::{Destinations, Drawing, Layer, Scene, View};

/// The palette's last entry, which leaves a pixel as it was.
const UNCHANGED: u8 = u8::MAX;
/// More would leave too few entries for the rest of the picture.
const MOST_CARGO_COLOURS: usize = 19;

/// A film of one part of the map, written frame by frame.
pub struct Film<W: Write> {
    encoder: Encoder<W>,
    view: View,
    size: (u32, u32),
    palette: Palette,
    /// What is built and the network's revision, with a picture of the layers that lie under everything else.
    ground: Option<(u64, Drawing, Picture)>,
    shown: Option<Picture>,
}

#[derive(Debug, thiserror::Error)]
pub enum FilmError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    Unwritable(#[from] EncodingError),
}

impl<W: Write> Film<W> {
    pub const FRAMES_PER_SECOND: u16 = 20;

    /// Starts a film whose colours are chosen to suit `first`.
    pub fn new(output: W, first: &Scene, cells: Rect, scale: f64) -> Result<Film<W>, FilmError> {
        let sample = Picture::of(first, cells, scale)?;
        let palette = Palette::new(&sample, first);
        let mut encoder = Encoder::new(output, sample.width() as u16, sample.height() as u16, &palette.colours)?;
        encoder.set_repeat(Repeat::Infinite)?;
        let (view, size) = (View::of(cells, scale), (sample.width(), sample.height()));
        Ok(Film { encoder, view, size, palette, ground: None, shown: None })
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    pub fn add(&mut self, scene: &Scene) -> Result<(), FilmError> {
        let picture = self.shoot(scene)?;
        let now = picture.0.pixels();
        let before = self.shown.as_ref().map(|shown| shown.0.pixels());
        let index = |(at, pixel): (usize, &tiny_skia::PremultipliedColorU8)| match before {
            Some(before) if before[at] == *pixel => UNCHANGED,
            _ => self.palette.nearest([pixel.red(), pixel.green(), pixel.blue()]),
        };
        self.encoder.write_frame(&Frame {
            delay: 100 / Self::FRAMES_PER_SECOND,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            width: picture.width() as u16,
            height: picture.height() as u16,
            buffer: now.iter().enumerate().map(index).collect(),
            ..Frame::default()
        })?;
        self.shown = Some(picture);
        Ok(())
    }

    pub fn finish(self) -> Result<W, FilmError> {
        Ok(self.encoder.into_inner()?)
    }

    /// The ground takes most of the painting and changes only with an edit, so it is kept.
    fn shoot(&mut self, scene: &Scene) -> Result<Picture, TooLarge> {
        let revision = scene.network.revision();
        let (_, fixed, ground) = match self.ground.take().filter(|(drawn, ..)| *drawn == revision) {
            Some(kept) => self.ground.insert(kept),
            None => {
                let (mut fixed, mut ground) = (Drawing::new(self.view), Picture::blank(&self.view, scene.theme)?);
                scene.draw_fixed(&mut fixed, &scene.near(&self.view));
                raster::paint(&mut ground.0, &fixed, Layer::Water, Layer::Steel);
                fixed.clear_up_to(Layer::Steel);
                self.ground.insert((revision, fixed, ground))
            }
        };
        let (mut drawing, mut picture) = (fixed.clone(), ground.clone());
        scene.draw_changing(&mut drawing);
        picture.paint(&drawing, scene.theme);
        Ok(picture)
    }
}

struct Palette {
    /// Red, green and blue for each entry.
    colours: Vec<u8>,
    found: HashMap<[u8; 3], u8>,
}

impl Palette {
    /// Ships and trains may come later than the sample, so their colours get entries of their own.
    fn new(sample: &Picture, &Scene { theme, level, .. }: &Scene) -> Palette {
        let cargo =
            (0..Destinations::of(level).iter().count().min(MOST_CARGO_COLOURS)).map(|index| theme.series(index));
        let vehicles = [theme.local_truck, theme.outside_truck, theme.trailer, theme.locomotive, theme.wagon];
        let own = cargo.chain(vehicles).chain([theme.hull, theme.deck, theme.hatch]);
        let shades = own.flat_map(|colour| [colour, colour.darker(0.08), colour.darker(0.42)]);
        let mut colours: Vec<u8> =
            shades.chain([theme.land, theme.water]).flat_map(|colour| colour.0.into_iter().take(3)).collect();
        let stride = (sample.0.pixels().len() / 100_000).clamp(1, 30) as i32;
        colours
            .extend(NeuQuant::new(stride, usize::from(UNCHANGED) - colours.len() / 3, sample.rgba()).color_map_rgb());
        Palette { colours, found: HashMap::new() }
    }

    fn nearest(&mut self, colour: [u8; 3]) -> u8 {
        let distance =
            |entry: &[u8]| entry.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
        let search = || {
            self.colours
                .chunks(3)
                .zip(0..UNCHANGED)
                .min_by_key(|(entry, _)| distance(entry))
                .map_or(0, |(_, index)| index)
        };
        *self.found.entry(colour).or_insert_with(search)
    }
}
