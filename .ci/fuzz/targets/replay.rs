//! A replay's file. Mutations change what is compressed, and then make the checksum fit.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use quayside_fuzz::{affordable_share, hand_back, mutated, scrambled};
use quayside_sim::replay::{Replay, Verdict};
use quayside_sim::units::Tick;
use xxhash_rust::xxh3::xxh3_64;

/// Where the checksum starts, and where what it covers starts.
const CHECKSUM: usize = 12;
const PACKED: usize = 20;
/// bincode's mark for a length in four bytes.
const WIDE: u8 = 252;

fuzz_target!(|bytes: &[u8]| {
    let Ok(replay) = Replay::from_bytes(bytes) else { return };
    // A replay may ask for months of work, which is no fault.
    let share =
        Tick::minutes(20).0 as f64 * affordable_share(&replay.source.level) / replay.source.length.0.max(1) as f64;
    if let Ok(report) = replay.verify(&mut |done| done <= share) {
        assert_ne!(report.verdict, Verdict::InvariantBroken, "{report}");
        report.findings();
        let renewed = report.renewed.to_bytes().expect("it is small");
        Replay::from_bytes(&renewed).expect("what is written can be read");
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    hand_back(&forged(&data[..size], seed).unwrap_or_else(|| scrambled(&data[..size])), data, most)
});

fn forged(file: &[u8], seed: u32) -> Option<Vec<u8>> {
    let packed = file.get(PACKED..).filter(|_| Replay::from_bytes(file).is_ok())?;
    let body = lz4_flex::decompress_size_prepended(packed).ok()?;
    let (source, evidence) = split(&body)?;
    let pack = |source: &[u8], evidence: &[u8]| {
        lz4_flex::compress_prepend_size(&[&[WIDE], &(source.len() as u32).to_le_bytes()[..], source, evidence].concat())
    };
    let packed = match seed % 16 {
        0 => scrambled(packed),
        1..8 => pack(source, &scrambled(evidence)),
        _ => pack(&mutated(source, seed / 16), evidence),
    };
    Some([&file[..CHECKSUM], &xxh3_64(&packed).to_le_bytes(), &packed].concat())
}

/// A body starts with the length of its source, in one of bincode's widths.
fn split(body: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = match body {
        [WIDE, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        [251, a, b, rest @ ..] => (u16::from_le_bytes([*a, *b]).into(), rest),
        [length, rest @ ..] => ((*length).into(), rest),
        [] => return None,
    };
    rest.split_at_checked(length as usize)
}
