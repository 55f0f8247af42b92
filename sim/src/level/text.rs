//! A level as text: JSON with one entry a line, in a fixed order, so that one edit changes one line.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::{DeserializeOwned, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::bounds::{Bounded, check_name};
use super::wording::{in_plain_words, misspelling, shortened, unfitting_value};
use super::{Entries, Flow, Level, Name, Object, Service, Settings};
use crate::geom::Cell;
use crate::limits;

/// The version of the level format that this build writes.
pub const FORMAT: u64 = 1;

/// Why some text is no level. Lines and columns count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct TextError {
    /// From 1.
    pub line: usize,
    /// From 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl Level {
    /// Reads a level in any JSON layout. Every entry is within the limits, though objects may overlap.
    pub fn from_text(text: &str) -> Result<Level, TextError> {
        let text = &*without_zero_decimals(text.strip_prefix('\u{feff}').unwrap_or(text));
        Source(text).level(text)
    }

    /// The canonical text: equal levels give equal bytes.
    pub fn to_text(&self) -> String {
        let mut objects: Vec<_> = self.objects.iter().collect();
        objects.sort_by_cached_key(|(_, object)| district(object.at));
        let parts = [
            format!("\"format\": {FORMAT}"),
            format!("\"settings\": {}", json(&self.settings)),
            section("objects", objects),
            section("timetable", &self.timetable),
            section("traffic", &self.traffic),
        ];
        format!("{{\n  {}\n}}\n", parts.join(",\n  "))
    }
}

/// The JSON Schema of a level's text.
pub fn schema() -> String {
    type Named<T> = BTreeMap<String, T>;
    let schema = schemars::schema_for!(File<Settings, Named<Object>, Named<Service>, Named<Flow>>);
    format!("{:#}\n", schema.as_value())
}

/// A container port: what is built, who calls, and what else drives on its roads.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a level")]
#[schemars(rename = "Quayside level")]
struct File<S, O, T, F> {
    /// Where a text editor finds this schema.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The version of the format.
    #[serde(rename = "format")]
    #[schemars(range(min = 1, max = FORMAT))]
    _format: u64,
    settings: Option<S>,
    /// What is built, by name. A cell is 3 m; x grows to the east and y to the south.
    objects: Option<O>,
    /// The ships, trains and outside trucks that call, by name.
    timetable: Option<T>,
    /// Truck traffic that carries no containers, by name.
    traffic: Option<F>,
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a level's maps have only text as keys")
}

/// The place of a cell's square along a Z-shaped curve through the map. In order of names, new objects of one kind
/// would be neighbours wherever they stood, and git takes lines that two branches add side by side as a conflict.
fn district(cell: Cell) -> u64 {
    const SIDE: u32 = 16;
    let spread = |coordinate: i32| {
        let square = u64::from((coordinate ^ i32::MIN) as u32 / SIDE);
        (0..32).map(|bit| (square >> bit & 1) << (2 * bit)).sum::<u64>()
    };
    spread(cell.y) << 1 | spread(cell.x)
}

/// Some programs write every number like `40.0`. Spaces take the place of such decimals, so that columns still hold.
fn without_zero_decimals(text: &str) -> Cow<'_, str> {
    let (mut plain, mut quoted, mut escaped) = (Cow::Borrowed(text), false, false);
    if !text.contains(".0") {
        return plain;
    }
    for (place, sign) in text.bytes().enumerate() {
        if sign == b'.' && !quoted {
            let rest = text[place + 1..].trim_start_matches('0');
            let decimals = place..text.len() - rest.len();
            if decimals.len() > 1 && !rest.starts_with(|sign: char| sign.is_alphanumeric()) {
                plain.to_mut().replace_range(decimals.clone(), &" ".repeat(decimals.len()));
            }
        }
        quoted ^= sign == b'"' && !escaped;
        escaped = sign == b'\\' && !escaped;
    }
    plain
}

fn section<'a, T: Serialize + 'a>(key: &str, entries: impl IntoIterator<Item = (&'a Name, &'a Arc<T>)>) -> String {
    let line = |(name, entry)| format!("\n    {}: {}", json(name), json(entry));
    let lines: Vec<_> = entries.into_iter().map(line).collect();
    format!("\"{key}\": {{{}\n  }}", lines.join(","))
}

/// The keys and values of a JSON object as they stand in the text, repeated keys included.
#[derive(Default)]
struct RawEntries<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'de> Deserialize<'de> for RawEntries<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RawEntries::default())
    }
}

impl<'de> Visitor<'de> for RawEntries<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("entries by name, in { }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            if self.0.len() == limits::TIMETABLE {
                return Err(A::Error::custom(format!("no list has more than {} entries", limits::TIMETABLE)));
            }
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// The whole text. A place in it is given as a slice that starts there.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    /// Reads the level that `part` holds.
    pub fn level(self, part: &'a str) -> Result<Level, TextError> {
        self.check_format(part)?;
        let file: File<&RawValue, RawEntries, RawEntries, RawEntries> = self.parse(part)?;
        let level = Level {
            settings: file.settings.map_or(Ok(Settings::default()), |raw| self.entry(raw.get()))?,
            objects: self.entries(file.objects)?,
            timetable: self.entries(file.timetable)?,
            traffic: self.entries(file.traffic)?,
        };
        level.check_totals().map_err(|cause| self.error(part, cause))?;
        Ok(level)
    }

    /// Comes first, since a newer format may have keys that look like mistakes.
    fn check_format(self, part: &'a str) -> Result<(), TextError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a level")]
        struct Head<'a> {
            #[serde(borrow)]
            format: Option<&'a RawValue>,
        }
        if part.len() > limits::FILE_BYTES {
            return Err(self.error(part, format!("a level is at most {} MiB", limits::FILE_BYTES >> 20)));
        }
        let Some(format) = self.parse::<Head>(part)?.format.map(RawValue::get) else {
            return Err(self.error(part, format!("a Quayside level has the key \"format\": {FORMAT}")));
        };
        let cause = match self.parse::<u64>(format)? {
            FORMAT => return Ok(()),
            0 => format!("there is no format 0; this Quayside reads format {FORMAT}"),
            newer => format!("this level has format {newer}, from a newer Quayside; this one reads format {FORMAT}"),
        };
        Err(self.error(format, cause))
    }

    fn entries<T>(self, raw: Option<RawEntries<'a>>) -> Result<Entries<T>, TextError>
    where
        T: DeserializeOwned + Bounded,
    {
        let raw = raw.unwrap_or_default().0;
        let mut entries = Entries::new();
        for (key, value) in &raw {
            let name: Name = self.parse(key.get())?;
            check_name(&name).map_err(|cause| self.error(key.get(), cause))?;
            let named = |error: TextError| TextError { cause: format!("in {name:?}: {}", error.cause), ..error };
            if entries.insert(name.clone(), Arc::new(self.entry(value.get()).map_err(named)?)).is_some() {
                let mut keys = raw.iter().map(|(key, _)| key.get());
                let first = keys.find(|key| self.parse(key).as_ref() == Ok(&name)).unwrap_or(key.get());
                let cause = format!("the name {name:?} is already used on line {}", self.error(first, "").line);
                return Err(self.error(key.get(), cause));
            }
        }
        Ok(entries)
    }

    fn entry<T: DeserializeOwned + Bounded>(self, part: &'a str) -> Result<T, TextError> {
        if part.len() > limits::ENTRY_BYTES {
            return Err(self.error(part, format!("an entry is at most {} MiB", limits::ENTRY_BYTES >> 20)));
        }
        let entry: T = self.parse(part)?;
        entry.check_bounds().map_err(|cause| {
            let key = cause.0.split('`').nth(1).and_then(|key| part.find(&json(&key)));
            self.error(&part[key.unwrap_or(0)..], cause)
        })?;
        Ok(entry)
    }

    pub fn parse<T: Deserialize<'a>>(self, part: &'a str) -> Result<T, TextError> {
        serde_json::from_str(part).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let line_start: usize = part.split_inclusive('\n').take(error.line().max(1) - 1).map(str::len).sum();
            let reached = part.floor_char_boundary(line_start + error.column().saturating_sub(1));
            let (culprit, cause) = match misspelling(cause, part) {
                Some((word, advice)) => (Some(json(&word)), advice),
                None => (unfitting_value(cause).map(String::from), in_plain_words(cause)),
            };
            // An object is read to its end before serde looks at its kind, and then at its other keys.
            let place = culprit.and_then(|culprit| part[..part.ceil_char_boundary(reached + 1)].rfind(&culprit));
            self.error(&part[place.unwrap_or(reached)..], cause)
        })
    }

    fn error(self, place: &str, cause: impl ToString) -> TextError {
        let before = &self.0[..place.as_ptr().addr() - self.0.as_ptr().addr()];
        let column = before.chars().rev().take_while(|sign| *sign != '\n').count() + 1;
        TextError { line: before.matches('\n').count() + 1, column, cause: shortened(cause.to_string()) }
    }
}
