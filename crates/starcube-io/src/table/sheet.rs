//! Turns one sheet of an xlsx workbook into CSV text, so that all tables share one set of rules.

use std::fmt::{Display, Write};
use std::io::{self, Cursor, Read};

use calamine::{DataRef, DataType, ExcelDateTime, ExcelDateTimeType, Reader, SheetType, SheetVisible, Xlsx};

use super::number::{self, Kind};
use super::split::{self, trim};
use super::{Decimal, Options};
use crate::error::{Error, Result, count, listing, quote};

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";

/// From here on, not every integer is an `f64`.
pub(crate) const EXACT_BELOW: f64 = (1u64 << 53) as f64;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What the note on formulas without values says.
pub(super) const UNSAVED: &str = "with no saved value";
const RECALCULATE: &str = "open the workbook in a spreadsheet and save it";

/// As [`read`], for a file in which an empty cell would silently mean something else.
pub(super) fn to_csv(name: &str, bytes: &[u8], options: &Options) -> Result<String> {
    let (text, formulas) = convert(name, bytes, options)?;
    formulas.unsaved_note().map_or(Ok(text), |note| Err(Error::input(name, note)))
}

/// One record for each row of the sheet, blank or skipped ones too, so that row numbers carry over.
pub(super) fn read(name: &str, bytes: &[u8], options: &Options, notes: &mut Vec<String>) -> Result<String> {
    let (text, formulas) = convert(name, bytes, options)?;
    notes.extend(formulas.note());
    Ok(text)
}

fn convert(name: &str, bytes: &[u8], options: &Options) -> Result<(String, Formulas)> {
    check_archive(name, bytes, options.byte_limit)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let sheet = choose(name, &mut book, options)?;
    let is_1904 = book.has_1904_epoch();
    let mut formulas = Formulas::default();
    let mut cells = book.worksheet_cells_reader(&sheet).map_err(|error| damaged(name, error))?;
    let mut text = String::new();
    let mut row = 0;
    let mut column = 0;
    let mut previous = None;
    // Cells are streamed: a dense range would let one far-off cell claim gigabytes.
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(|error| damaged(name, error))? {
        let at = cell.pos;
        if (at.0 as usize) < options.skip_rows.unwrap_or(0) {
            continue;
        }
        if cell.formula.is_some() {
            formulas.count(at.0, &cell.value);
        }
        if is_empty(&cell.value) {
            continue;
        }
        if previous.replace(at) >= Some(at) {
            return Err(damaged(name, "its cells are out of order"));
        }
        if at.0 > row {
            text.extend((row..at.0).map(|_| '\n'));
            column = 0;
        }
        text.extend((column..at.1).map(|_| ','));
        (row, column) = at;
        push_cell(&mut text, &cell.value, options.decimal, is_1904);
        if text.len() as u64 > options.byte_limit {
            return Err(Error::too_large(name, options.byte_limit));
        }
    }
    match formulas.note() {
        Some(note) if text.is_empty() => Err(Error::input(name, note)),
        _ => Ok((text, formulas)),
    }
}

/// A program that writes formulas without working them out saves no values, or zeros.
#[derive(Default)]
struct Formulas {
    all: usize,
    zeros: usize,
    unsaved: usize,
    first_unsaved_row: Option<u32>,
}

impl Formulas {
    fn count(&mut self, row: u32, value: &DataRef) {
        self.all += 1;
        self.zeros += usize::from(value.get_float() == Some(0.0));
        if *value == DataRef::Empty {
            self.unsaved += 1;
            self.first_unsaved_row.get_or_insert(row + 1);
        }
    }

    fn unsaved_note(&self) -> Option<String> {
        let row = self.first_unsaved_row?;
        let formulas = count(self.unsaved, "formula");
        Some(format!("it has {formulas} {UNSAVED}, first in sheet row {row}; {RECALCULATE}"))
    }

    fn note(&self) -> Option<String> {
        let zeros = || format!("every formula has the saved value 0; if that is wrong, {RECALCULATE}");
        self.unsaved_note().or_else(|| (self.all > 0 && self.zeros == self.all).then(zeros))
    }
}

fn damaged(name: &str, cause: impl Display) -> Error {
    Error::input(
        name,
        format!("the workbook is damaged or cut short ({cause}); save it again as xlsx or CSV"),
    )
}

/// Refuses other zip files, and workbooks that unpack past the limit.
fn check_archive(name: &str, bytes: &[u8], limit: u64) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(name, error))?;
    let mut room = limit;
    let mut is_workbook = false;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(|error| damaged(name, error))?;
        is_workbook |= part.name_raw().to_ascii_lowercase().ends_with(b"workbook.xml");
        let mut size = part.size();
        if size <= room {
            // The declared size may be false.
            let mut limited = part.by_ref().take(room.saturating_add(1));
            size = io::copy(&mut limited, &mut io::sink()).map_err(|error| damaged(name, error))?;
        }
        room = room.checked_sub(size).ok_or_else(|| Error::too_large(name, limit))?;
    }
    let problem = "this zip archive is not an xlsx workbook; unpack it, or save it as xlsx or CSV";
    if is_workbook { Ok(()) } else { Err(Error::input(name, problem)) }
}

/// The sheet asked for, or else the only visible one that has numbers.
fn choose(name: &str, book: &mut Workbook, options: &Options) -> Result<String> {
    let parameter = options.spelling.mention("sheet");
    let sheets = book.sheets_metadata().to_vec();
    if let Some(wanted) = &options.sheet {
        let found = (sheets.iter().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase()))
            .or_else(|| sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
        return found.map(|sheet| sheet.name.clone()).ok_or_else(|| {
            let names = listing(sheets.iter().map(|sheet| quote(&sheet.name)));
            Error::input(
                name,
                format!("there is no sheet {}; give {parameter} one of {names}", quote(wanted)),
            )
        });
    }
    let mut rated = Vec::new();
    for sheet in sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let content = content(book, &sheet.name).map_err(|error| damaged(name, error))?;
        if content != Content::Nothing {
            rated.push(((sheet.visible == SheetVisible::Visible, content), &sheet.name));
        }
    }
    let best = rated.iter().map(|&(rating, _)| rating).max();
    rated.retain(|&(rating, _)| Some(rating) == best);
    match rated[..] {
        [] => Err(Error::input(name, "every sheet is empty; expected a table or a list of numbers")),
        [((true, _), only)] => Ok(only.clone()),
        [((false, _), only)] => {
            let problem = format!(
                "only a hidden sheet, {}, holds data; unhide it, or name it with {parameter}",
                quote(only)
            );
            Err(Error::ambiguous(name, problem))
        }
        _ => {
            let names = listing(rated.iter().map(|(_, sheet)| quote(sheet)));
            Err(Error::ambiguous(
                name,
                format!("several sheets hold data ({names}); choose one with {parameter}"),
            ))
        }
    }
}

/// A sheet of notes can give no keys, so it does not compete with a sheet of numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Nothing,
    /// Text, or formulas without values.
    Words,
    Numbers,
}

fn content(book: &mut Workbook, sheet: &str) -> Result<Content, calamine::XlsxError> {
    let mut cells = book.worksheet_cells_reader(sheet)?;
    let mut content = Content::Nothing;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let value = &cell.value;
        let spells_number = |text| number::kind(trim(text), None) == Kind::Number;
        if value.is_float() || value.is_int() || value.get_string().is_some_and(spells_number) {
            return Ok(Content::Numbers);
        }
        if !is_empty(value) || cell.formula.is_some() && *value == DataRef::Empty {
            content = Content::Words;
        }
    }
    Ok(content)
}

fn is_empty(value: &DataRef) -> bool {
    match value {
        DataRef::Empty => true,
        DataRef::String(text) => trim(text).is_empty(),
        DataRef::SharedString(text) => trim(text).is_empty(),
        _ => false,
    }
}

fn push_cell(csv: &mut String, value: &DataRef, decimal: Option<Decimal>, is_1904: bool) {
    let mut quoted = |text: &str| csv.write_str(&split::quoted(text));
    let written = match value {
        DataRef::Float(number) => {
            // A huge number is a float in the sheet, and must not pass for an exact integer.
            let plain = *number == 0.0 || (1e-7..EXACT_BELOW).contains(&number.abs());
            let text = if plain { number.to_string() } else { format!("{number:e}") };
            match decimal {
                Some(Decimal::Comma) => quoted(&text.replace('.', ",")),
                _ => csv.write_str(&text),
            }
        }
        DataRef::Int(number) => write!(csv, "{number}"),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => quoted(text),
        DataRef::SharedString(text) => quoted(text),
        DataRef::Bool(truth) => quoted(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::DateTime(moment) => quoted(&date_text(moment, is_1904)),
        DataRef::Error(error) => quoted(&error.to_string()),
        DataRef::Empty => Ok(()),
    };
    written.expect("writing to a string cannot fail");
}

/// ISO 8601 for a date, and `h:mm:ss` for a time or a duration.
fn date_text(moment: &ExcelDateTime, is_1904: bool) -> String {
    /// The day after 31 December 9999, where a spreadsheet's calendar ends.
    const LAST_DAY: f64 = 2_958_466.0;
    /// The calendar repeats every 400 years, so an old date is found 2,000 years on.
    const DAYS_IN_2000_YEARS: f64 = 5.0 * 146_097.0;
    let clock = |millis: u64| {
        let text = format!("{:02}:{:02}:{:02}", millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
        if millis.is_multiple_of(1000) { text } else { format!("{text}.{:03}", millis % 1000) }
    };
    let days = moment.as_f64();
    // Only the 1904 calendar has negative times.
    let is_time = days.abs() < 1.0 && (days >= 0.0 || is_1904);
    if moment.is_duration() || is_time {
        let sign = if days < 0.0 { "-" } else { "" };
        return format!("{sign}{}", clock((days.abs() * 86_400_000.0).round() as u64));
    }
    let (serial, years_on) = if days < 0.0 { (days + DAYS_IN_2000_YEARS, 2000) } else { (days, 0) };
    let moment = ExcelDateTime::new(serial, ExcelDateTimeType::DateTime, is_1904);
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    if year <= years_on || days >= LAST_DAY - if is_1904 { 1462.0 } else { 0.0 } {
        // No calendar has this day, so its number is all that there is to keep.
        return days.to_string();
    }
    let year = year - years_on;
    match ((u64::from(hour) * 60 + u64::from(minute)) * 60 + u64::from(second)) * 1000 + u64::from(milli) {
        0 => format!("{year:04}-{month:02}-{day:02}"),
        millis => format!("{year:04}-{month:02}-{day:02}T{}", clock(millis)),
    }
}
