//! Times and figures as the window spells them.

use quayside_sim::units::Tick;

/// `2d 07:15:04`, without the days on the first.
pub(super) fn clock(tick: Tick) -> String {
    let seconds = tick.0 / Tick::PER_SECOND;
    let time = format!("{:02}:{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    match seconds / 86_400 {
        0 => time,
        days => format!("{days}d {time}"),
    }
}

/// A time to the second, and past an hour to the minute.
pub(super) fn duration(seconds: f64) -> String {
    let step = if seconds < 3600.0 { 1.0 } else { 60.0 };
    Tick::seconds(((seconds / step).round() * step) as u64).to_string()
}

/// `Ctrl+S`, with signs such as `]` as they are on the keys.
pub(super) fn keys(context: &egui::Context, keys: &egui::KeyboardShortcut) -> String {
    let (text, sign) = (context.format_shortcut(keys), keys.logical_key.symbol_or_name());
    match text.strip_suffix(keys.logical_key.name()) {
        Some(held) if sign.is_ascii() && !matches!(sign, "," | "." | "+") => format!("{held}{sign}"),
        _ => text,
    }
}

/// `1 problem`, `2 problems`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `yard_fill` as `Yard fill`.
pub(super) fn title(name: &str) -> String {
    sentence(&name.replace('_', " "))
}

/// A message with its first letter a capital.
pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The shortest round time, for the marks of an axis, that is at least so long.
pub(super) fn round_time(seconds: f64) -> Tick {
    const ROUND: [u64; 15] = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];
    let days = (0..24).map(|doublings| 86_400 << doublings);
    Tick::seconds(ROUND.into_iter().chain(days).find(|round| *round as f64 >= seconds).unwrap_or(86_400 << 24))
}
