//! Dates as ConFlowGen writes them and as spreadsheets respell them. Fractions of a second are dropped.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time, date};

use super::sheet::Cell;
use crate::files::FileError;

/// How to read 03/04/2025.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    /// The order that the first telling date shows, such as 13/03/2025.
    pub(super) fn of<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Result<DateOrder, FileError> {
        let mut doubt = None;
        for cell in cells {
            match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| order.parse(cell.text)) {
                [Some(_), None] => return Ok(DateOrder::DayFirst),
                [None, Some(_)] => return Ok(DateOrder::MonthFirst),
                [Some(one), Some(other)] if one != other => _ = doubt.get_or_insert((cell, one, other)),
                _ => {}
            }
        }
        let Some((cell, one, other)) = doubt else { return Ok(DateOrder::DayFirst) };
        let [one, other] = [one, other].map(|date| date.strftime("%-d %B"));
        let advice = "say which with --dates day-first or --dates month-first";
        Err(cell.refuse(format_args!("is ambiguous: it could be {one} or {other}, and no other date tells; {advice}")))
    }

    pub(super) fn read(self, cell: Cell) -> Result<DateTime, FileError> {
        let other = if self == DateOrder::DayFirst { DateOrder::MonthFirst } else { DateOrder::DayFirst };
        self.parse(cell.text).ok_or_else(|| {
            cell.refuse(if other.parse(cell.text).is_some() {
                "has day and month in the other order than --dates or the dates before it"
            } else if cell.text.contains(':') && !cell.text.contains([' ', 'T']) {
                "has lost its date, as happens when a spreadsheet saves the file; use the original export, or \
                 format the column as yyyy-mm-dd hh:mm:ss before saving"
            } else {
                "is not a date and time like 2025-03-31 14:00:00"
            })
        })
    }

    fn parse(self, text: &str) -> Option<DateTime> {
        let Some(colon) = text.find(':') else { return from_serial(text).or_else(|| Some(self.day(text)?.into())) };
        let (day, time) = text.split_at(text[..colon].trim_end_matches(|sign: char| sign.is_ascii_digit()).len());
        Some(self.day(day.trim_end_matches('T'))?.to_datetime(time_of_day(time)?))
    }

    fn day(self, text: &str) -> Option<Date> {
        let mut words = text.split([' ', '-', '/', '.', ',']).filter(|word| !word.is_empty());
        let (first, second, third, None) = (words.next()?, words.next()?, words.next()?, words.next()) else {
            return None;
        };
        let is_name = |word: &str| word.starts_with(char::is_alphabetic);
        let (year, month, day) = match self {
            _ if is_name(first) => (third, first, second),
            _ if first.len() == 4 => (first, second, third),
            // No country writes dots with the month first.
            DateOrder::MonthFirst if !is_name(second) && !text.contains('.') => (third, first, second),
            _ => (third, second, first),
        };
        let year_field = [(2, "%y"), (4, "%Y")].into_iter().find(|(digits, _)| year.len() == *digits)?.1;
        let spelt = format!("{year} {month} {day}");
        ["%m", "%b", "%B"].iter().find_map(|month| Date::strptime(format!("{year_field} {month} %d"), &spelt).ok())
    }
}

fn time_of_day(text: &str) -> Option<Time> {
    const SPELLINGS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f %p", "%I:%M %p"];
    let text = text.trim_end_matches('Z').replace(',', ".");
    let time = SPELLINGS.iter().find_map(|spelling| Time::strptime(spelling, &text).ok())?;
    time.with().subsec_nanosecond(0).build().ok()
}

/// A spreadsheet's count of days, from 1982 to 2173.
fn from_serial(text: &str) -> Option<DateTime> {
    let days: f64 = text.replace(',', ".").parse().ok().filter(|days| (30_000.0..100_000.0).contains(days))?;
    // 14:00 is written .58333, which must not become 13:59:59.
    let decimals = text.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let rounding = 0.5 / 10f64.powi(decimals.clamp(5, 10) as i32);
    let seconds = SignedDuration::from_secs(((days + rounding) * 86_400.0) as i64);
    DateTime::from(date(1899, 12, 30)).checked_add(seconds).ok()
}
