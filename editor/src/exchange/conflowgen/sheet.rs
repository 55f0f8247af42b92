//! A CSV file as a spreadsheet may have saved it, cut down to the columns that are wanted. Every cell knows its place.

use std::fmt::Display;
use std::path::Path;

use csv::StringRecord;
use quayside_sim::limits;

use crate::files::FileError;

/// Lines in which the header is looked for, below titles and the like.
const PREAMBLE: usize = 50;

pub(super) struct Sheet<'a> {
    path: &'a Path,
    header_line: usize,
    /// Each wanted column, with its place in the file if it is there.
    columns: Vec<(&'static str, Option<usize>)>,
    /// Each row's line, and its cells in the order of `columns`.
    rows: Vec<(usize, StringRecord)>,
}

impl<'a> Sheet<'a> {
    pub fn parse(path: &'a Path, text: &str, wanted: &[&'static str]) -> Result<Sheet<'a>, FileError> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let at = |line: usize, cause: String| FileError::new(path, format!("line {line}: {cause}"));
        if let Some(index) = text.lines().position(|line| line.len() > limits::IMPORT_LINE) {
            return Err(at(index + 1, format!("a line is at most {} bytes long", limits::IMPORT_LINE)));
        }
        let mut sheet = Sheet { path, header_line: 1, columns: Vec::new(), rows: Vec::new() };
        let Some((separator, header_line, header)) = find_header(&text, wanted) else {
            let is_blank = text.chars().all(|sign| sign.is_whitespace() || "\",;".contains(sign));
            return if is_blank { Ok(sheet) } else { Err(at(1, format!("no header names {}", wanted.join(", ")))) };
        };
        sheet.header_line = header_line;
        sheet.find_columns(&header, wanted)?;
        for (line, record) in records(&text, separator).skip_while(|(line, _)| *line <= header_line) {
            if let Some(extra) = record.iter().skip(header.len()).position(|cell| !cell.is_empty()) {
                let column = header.len() + extra + 1;
                return Err(FileError::new(
                    path,
                    format!("line {line}, column {column}: the header has no such column"),
                ));
            }
            if sheet.rows.len() == limits::IMPORT_ROWS {
                return Err(at(line, format!("a file has at most {} rows", limits::IMPORT_ROWS)));
            }
            let cells = sheet.columns.iter().map(|(_, place)| place.and_then(|place| record.get(place)).unwrap_or(""));
            sheet.rows.push((line, cells.collect()));
        }
        Ok(sheet)
    }

    fn find_columns(&mut self, header: &StringRecord, wanted: &[&'static str]) -> Result<(), FileError> {
        for &name in wanted {
            let mut places = header.iter().enumerate().filter(|(_, title)| names(title, name)).map(|(place, _)| place);
            self.columns.push((name, places.next()));
            if let Some(again) = places.next() {
                let cause = format!("line {}, column {}: there are two columns {name}", self.header_line, again + 1);
                return Err(FileError::new(self.path, cause));
            }
        }
        Ok(())
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|(line, cells)| Row { sheet: self, line: *line, cells })
    }

    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|(name, place)| *name == column && place.is_some())
    }

    /// A file with no rows needs no columns.
    pub fn require(&self, columns: &[&str]) -> Result<(), FileError> {
        let missing = columns.iter().find(|column| !self.rows.is_empty() && !self.has(column));
        missing.map_or(Ok(()), |column| Err(self.lacks(column)))
    }

    fn lacks(&self, column: &str) -> FileError {
        FileError::new(self.path, format!("line {}: the header has no column {column}", self.header_line))
    }
}

/// The separator, line and cells of the row that names most of the wanted columns.
fn find_header(text: &str, wanted: &[&str]) -> Option<(u8, usize, StringRecord)> {
    let top = &text[..text.split_inclusive('\n').take(PREAMBLE).map(str::len).sum()];
    let score = |cells: &StringRecord| wanted.iter().filter(|name| cells.iter().any(|cell| names(cell, name))).count();
    let rows = b",;\t|".iter().flat_map(|&separator| records(top, separator).map(move |row| (separator, row.0, row.1)));
    rows.filter(|(.., cells)| score(cells) > 0).min_by_key(|(.., cells)| std::cmp::Reverse(score(cells)))
}

/// Whether a title is this column's, as `Picked up by truck` is `picked_up_by_truck`.
fn names(title: &str, column: &str) -> bool {
    let letters = |text| str::chars(text).filter(|sign| sign.is_alphanumeric()).map(|sign| sign.to_ascii_lowercase());
    letters(title).eq(letters(column))
}

/// The rows that aren't empty, each with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    // Text in memory with rows of any length gives no errors.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter(|record| record.iter().any(|cell| !cell.is_empty())).filter_map(|record| {
        // A record's position lies before the empty lines that lead up to it.
        let position = record.position()?;
        let skipped = text.bytes().skip(position.byte() as usize).take_while(|byte| *byte == b'\n').count();
        Some((position.line() as usize + skipped, record))
    })
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    sheet: &'a Sheet<'a>,
    pub line: usize,
    cells: &'a StringRecord,
}

impl<'a> Row<'a> {
    /// The cell in a wanted column. It is empty if the file has no such column.
    pub fn cell(self, column: &'static str) -> Cell<'a> {
        let index = self.sheet.columns.iter().position(|(name, _)| *name == column).expect("the column is wanted");
        Cell { row: self, index, text: &self.cells[index] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    row: Row<'a>,
    index: usize,
    pub text: &'a str,
}

impl Cell<'_> {
    pub fn error(self, cause: impl Display) -> FileError {
        let (Row { sheet, line, .. }, (name, place)) = (self.row, self.row.sheet.columns[self.index]);
        let Some(place) = place else { return sheet.lacks(name) };
        FileError::new(sheet.path, format!("line {line}, column {} ({name}): {cause}", place + 1))
    }

    /// An error that quotes the cell.
    pub fn refuse(self, predicate: impl Display) -> FileError {
        match self.text {
            "" => self.error("the cell is empty"),
            text => self.error(format_args!("`{text:.60}` {predicate}")),
        }
    }

    /// Whether a cell for a number or a date has one, and not some program's word for none.
    pub fn is_filled(self) -> bool {
        !["", "nan", "nat", "na", "<na>", "null", "none"].iter().any(|none| self.text.eq_ignore_ascii_case(none))
    }

    /// A whole number, which may be written `12.0`, `12,0`, `1.2E+01` or `12 000`.
    pub fn whole(self) -> Result<i64, FileError> {
        let is_grouped = |(before, after): (&str, &str)| before.len() <= 3 && after.len() == 3;
        let mut groups = self.text.split([' ', '\u{a0}', '\u{202f}', '\'', '’']);
        let mut digits = groups.next().unwrap_or_default().to_owned();
        for group in groups {
            if group.bytes().take_while(u8::is_ascii_digit).count() != 3 {
                return Err(self.refuse("is not a whole number"));
            }
            digits += group;
        }
        let number =
            digits.replace(',', ".").replace('−', "-").parse::<f64>().ok().filter(|number| number.abs() < 1e15);
        match number {
            Some(_) if self.text.split_once(['.', ',']).is_some_and(is_grouped) => {
                Err(self.refuse("is ambiguous; save whole numbers without decimals or thousands separators"))
            }
            Some(number) if number.fract() == 0.0 => Ok(number as i64),
            _ => Err(self.refuse("is not a whole number")),
        }
    }
}
