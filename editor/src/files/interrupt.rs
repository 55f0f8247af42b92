//! Holds Ctrl+C back for the moment in which a save has a temporary file, which would otherwise be left behind.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

static SHARED: Mutex<Option<Flags>> = Mutex::new(None);

/// While this lives, Ctrl+C waits. So does any other save.
pub(super) struct Hold(MutexGuard<'static, Option<Flags>>);

#[derive(Default)]
struct Flags {
    stops_at_once: Arc<AtomicBool>,
    was_pressed: Arc<AtomicBool>,
}

impl Hold {
    pub fn new() -> io::Result<Hold> {
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        match &*shared {
            Some(flags) => flags.stops_at_once.store(false, Ordering::SeqCst),
            None => {
                let flags = Flags::default();
                flag::register(SIGINT, flags.was_pressed.clone())?;
                flag::register_conditional_default(SIGINT, flags.stops_at_once.clone())?;
                *shared = Some(flags);
            }
        }
        Ok(Hold(shared))
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        let Some(flags) = &*self.0 else { return };
        flags.stops_at_once.store(true, Ordering::SeqCst);
        if flags.was_pressed.load(Ordering::SeqCst) {
            // It returns only for a signal that it doesn't know.
            let _ = low_level::emulate_default_handler(SIGINT);
        }
    }
}
