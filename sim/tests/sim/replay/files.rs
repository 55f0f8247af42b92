//! Replays as bytes and as text.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quayside_sim::limits;
use quayside_sim::replay::{ReplayError, Verdict};
use xxhash_rust::xxh3::xxh3_64;

use super::*;

const HEADER: usize = 20;

fn small() -> Replay {
    record(source(Level::default(), "2m", vec![at("1m", pond(0))], &["flow >= 0 by 90s"]))
}

/// Alters what lies behind the checksum, and makes the checksum fit.
fn forged(replay: &Replay, alter: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let bytes = replay.to_bytes().unwrap();
    let mut body = lz4_flex::decompress_size_prepended(&bytes[HEADER..]).unwrap();
    alter(&mut body);
    sealed(&bytes, &lz4_flex::compress_prepend_size(&body))
}

fn sealed(model: &[u8], packed: &[u8]) -> Vec<u8> {
    [&model[..HEADER - 8], &xxh3_64(packed).to_le_bytes(), packed].concat()
}

#[test]
fn a_replay_and_its_source_read_back_the_same() {
    let replay = record(source(harbour(), "10m", vec![at("0.2s", pond(0))], &["ship_wait <= 2h by 5m"]));
    assert!(Replay::from_bytes(&replay.to_bytes().unwrap()).unwrap() == replay);
    assert_eq!(Source::from_text(&replay.source.to_text()).unwrap(), replay.source);
}

#[test]
fn every_flipped_byte_and_every_cut_is_refused() {
    let bytes = small().to_bytes().unwrap();
    for place in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[place] ^= 1;
        assert!(Replay::from_bytes(&flipped).is_err() && Replay::from_bytes(&bytes[..place]).is_err(), "byte {place}");
    }
}

#[test]
fn a_newer_format_says_so() {
    let mut bytes = small().to_bytes().unwrap();
    bytes[8] = 2;
    assert_eq!(Replay::from_bytes(&bytes), Err(ReplayError::Newer(2)));
    assert_eq!(Source::from_text(r#"{"format": 2, "novelty": true}"#), Err(ReplayError::Newer(2)));
}

#[test]
fn claims_of_great_size_are_refused_before_memory_is_taken() {
    let replay = small();
    assert_eq!(Replay::from_bytes(&sealed(&replay.to_bytes().unwrap(), &[0xff; 8])), Err(ReplayError::TooLarge));
    let terabyte_of_text = [&[253][..], &(1_u64 << 40).to_le_bytes()].concat();
    assert!(matches!(
        Replay::from_bytes(&forged(&replay, |body| *body = terabyte_of_text)),
        Err(ReplayError::Damaged(_))
    ));
    let too_long = Source::new(Level::default(), 1, limits::REPLAY_LENGTH + Tick(1));
    assert!(matches!(Replay::record(too_long, &mut |_| true), Err(ReplayError::TooLong(_))));
}

#[test]
fn lists_past_their_limits_are_neither_read_nor_written() {
    let mut replay = small();
    replay.source.expectations = vec![replay.source.expectations[0]; limits::EXPECTATIONS + 1];
    assert!(Source::from_text(&replay.source.to_text()).unwrap_err().to_string().contains("its limit of 1000"));
    assert!(Replay::record(replay.source, &mut |_| true).unwrap_err().to_string().contains("at most 1000"));

    // No text, a length of "0", no fingerprints, and then ten million labels, which compress to next to nothing.
    let labels = [&[0, 1, b'0', 0, 0, 252][..], &10_000_000_u32.to_le_bytes(), &vec![0; 20_000_000]].concat();
    let error = Replay::from_bytes(&forged(&small(), |body| *body = labels)).unwrap_err();
    assert!(error.to_string().contains("its limit of 256"), "{error}");
}

#[test]
fn evidence_that_would_check_nothing_is_refused() {
    let mut emptied = small();
    emptied.evidence.fingerprints = Default::default();
    for bytes in [emptied.to_bytes().unwrap(), forged(&small(), |body| body.push(0))] {
        assert!(matches!(Replay::from_bytes(&bytes), Err(ReplayError::Damaged(_))));
    }
}

#[test]
fn a_mistake_in_the_level_of_a_source_is_placed_in_the_whole_text() {
    let text = source(roads(1), "1m", Vec::new(), &[]).to_text().replacen("\"speed\"", "\"sped\"", 1);
    let line = text.lines().position(|line| line.contains("sped")).unwrap() + 1;
    assert!(Source::from_text(&text).unwrap_err().to_string().starts_with(&format!("line {line},")));
}

#[test]
fn a_misspelt_command_is_placed_and_the_right_word_offered() {
    let text = small().source.to_text().replacen("\"edit\"", "\"eddit\"", 1);
    let error = Source::from_text(&text).unwrap_err().to_string();
    assert_eq!(error, "line 9, column 27: unknown word `eddit`; did you mean `edit`?");
}

#[test]
fn a_day_of_the_harbour_is_under_two_megabytes() {
    let size = record(source(harbour(), "24h", Vec::new(), &[])).to_bytes().unwrap().len();
    assert!(size < 2_000_000, "{size} bytes");
}

#[test]
fn a_quiet_month_is_small_and_matches() {
    let bytes = record(source(Level::default(), "30d", vec![at("29d", pond(0))], &[])).to_bytes().unwrap();
    assert!(bytes.len() < 10_000, "{} bytes", bytes.len());
    assert_eq!(verify(&Replay::from_bytes(&bytes).unwrap()).verdict, Verdict::Match);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damage_behind_a_valid_checksum_never_panics(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let bytes = forged(&small(), |body| changes.iter().for_each(|(place, byte)| *place.get_mut(body) = *byte));
        if let Ok(replay) = Replay::from_bytes(&bytes) {
            let report = verify(&replay);
            prop_assert_eq!(replay.shrink(&mut |_| true).is_ok(), report.verdict != Verdict::Match);
        }
    }
}
