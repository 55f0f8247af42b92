//! Verifies a replay for `verify.mjs`. One buffer carries the replay in and the report out.

use std::sync::Mutex;

use quayside_sim::replay::{Replay, Verdict};

static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Sets the buffer's length, keeping its content, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    let mut buffer = BUFFER.lock().unwrap();
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_length() -> usize {
    BUFFER.lock().unwrap().len()
}

/// Says whether the replay in the buffer matches, and leaves the report in its place.
#[unsafe(no_mangle)]
pub extern "C" fn verify() -> bool {
    let mut buffer = BUFFER.lock().unwrap();
    let report = Replay::from_bytes(&buffer).and_then(|replay| replay.verify(&mut |_| true));
    *buffer = report.as_ref().map_or_else(ToString::to_string, ToString::to_string).into_bytes();
    report.is_ok_and(|report| report.verdict == Verdict::Match)
}
