//! Turns serde's complaints into advice.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use crate::limits;

/// A complaint may quote any length of text.
pub(super) fn shortened(mut cause: String) -> String {
    const KEPT: usize = 300;
    if cause.len() > 2 * KEPT {
        cause.replace_range(cause.floor_char_boundary(KEPT)..cause.ceil_char_boundary(cause.len() - KEPT), "…");
    }
    cause
}

/// The value that serde quotes as being of the wrong type or size.
pub(super) fn unfitting_value(cause: &str) -> Option<&str> {
    let (found, _) = cause.strip_prefix("invalid ")?.rsplit_once(", expected ")?;
    found.split_once(": string ").map(|(_, text)| text).or_else(|| found.split('`').nth(1))
}

/// Without a programmer's terms.
pub(super) fn in_plain_words(cause: &str) -> String {
    if cause.starts_with("EOF") {
        return "the text ends too early".into();
    }
    if cause == "expected value" {
        return "this is not JSON; a value must come here, and comments are not allowed".into();
    }
    let Some((found, wanted)) = cause.rsplit_once(", expected ") else { return cause.into() };
    let wanted = match wanted {
        "i32" => "a whole number of up to nine digits",
        "u16" => "a whole number from 0, of up to four digits",
        "u32" => "a whole number from 0, of up to nine digits",
        "u64" => "a whole number from 0",
        other => other,
    };
    format!("{found}, expected {wanted}")
}

/// The word that serde's complaint about `part` comes down to, and what to say about it.
pub(super) fn misspelling(cause: &str, part: &str) -> Option<(String, String)> {
    let mut quoted = cause.split('`').skip(1).step_by(2);
    let word = quoted.next()?;
    let advice = |wrong: &str, right: &str| format!("unknown word `{wrong}`; did you mean `{right}`?");
    if cause.starts_with("missing field") {
        let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(part).ok()?;
        let wrong = closest(word, keys.keys().map(String::as_str)).filter(|wrong| *wrong != word)?;
        return Some((wrong.into(), advice(wrong, word)));
    }
    let right = closest(word, quoted);
    cause.starts_with("unknown").then(|| (word.into(), right.map_or(cause.into(), |right| advice(word, right))))
}

/// The candidate that `word` is most likely a slip for.
pub(crate) fn closest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(limits::NAME_LENGTH).collect();
    let candidates = candidates.filter(|candidate| candidate.len() <= 2 * word.len() + 2);
    let scored = candidates.map(|candidate| (strsim::damerau_levenshtein(&word, &candidate.to_lowercase()), candidate));
    scored.min().filter(|(slips, _)| *slips <= word.chars().count().div_ceil(3)).map(|(_, candidate)| candidate)
}
