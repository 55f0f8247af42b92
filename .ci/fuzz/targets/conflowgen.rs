//! The six files of an export, with a form feed between them, imported into a small port.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use quayside_editor::exchange::conflowgen::{Export, FILES, Moment, Options};
use quayside_fuzz::{exercise, hand_back, mutated};
use quayside_sim::level::Level;
use quayside_sim::templates::Template;
use quayside_sim::units::Tick;

static HARBOUR: LazyLock<Level> = LazyLock::new(|| {
    "harbour".parse::<Template>().and_then(|it| it.build(Default::default())).expect("it is built in")
});

fuzz_target!(|text: &str| {
    let mut texts = text.split('\x0c');
    let files = FILES.map(|name| Some((Path::new(name), texts.next()?)));
    let Ok(export) = Export::parse(Path::new("export"), files, None) else { return };
    let from = text.len().is_multiple_of(2).then_some(Moment::Elapsed(Tick::days(2)));
    if let Ok(imported) = export.into_level(&HARBOUR, Options { from, ..Options::default() }) {
        exercise(imported.level);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mutation = mutated(&data[..size], seed);
    hand_back(&mutation, data, most)
});
