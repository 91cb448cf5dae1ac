//! What a user can say about a table, where detection is not enough.

use std::str::FromStr;
use std::sync::Arc;

use crate::error::quote;
use crate::spelling::{Flags, Spelling};

/// How to read a table. Whatever is `None` is detected.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// `--delimiter`: what separates the cells. A workbook needs none.
    pub delimiter: Option<Delimiter>,
    /// `--decimal`: the decimal mark.
    pub decimal: Option<Decimal>,
    /// `--header` or `--no-header`: whether the first row names the columns.
    pub header: Option<bool>,
    /// `--skip-rows`: the number of lines, or sheet rows, above the table.
    pub skip_rows: Option<usize>,
    /// `--sheet`: the sheet of a workbook, by name or else by number from 1.
    pub sheet: Option<String>,
    /// The most bytes that the text, its index and one column may take. The default is a third of
    /// the [available](crate::memory::available) memory, since decoding holds two copies for a time.
    pub byte_limit: u64,
    /// How errors and warnings write these options.
    pub spelling: Arc<dyn Spelling>,
}

impl Default for Options {
    fn default() -> Self {
        let byte_limit = crate::memory::available().map_or(u64::MAX, |bytes| bytes / 3);
        Self {
            delimiter: None,
            decimal: None,
            header: None,
            skip_rows: None,
            sheet: None,
            byte_limit,
            spelling: Arc::new(Flags),
        }
    }
}

/// What separates the cells of a row.
///
/// It parses from `comma`, `semicolon`, `tab`, `pipe`, `space`, `none`, or one punctuation mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(super) u8);

impl Delimiter {
    /// `,`
    pub const COMMA: Self = Self(b',');
    /// `;`
    pub const SEMICOLON: Self = Self(b';');
    /// One tab.
    pub const TAB: Self = Self(b'\t');
    /// `|`
    pub const PIPE: Self = Self(b'|');
    /// Any run of spaces and tabs.
    pub const SPACE: Self = Self(b' ');
    /// Nothing: each line is one cell.
    pub const NONE: Self = Self(b'\n');
}

impl FromStr for Delimiter {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_bytes() {
            b"comma" => Ok(Self::COMMA),
            b"semicolon" => Ok(Self::SEMICOLON),
            b"tab" | b"\\t" | b"\t" => Ok(Self::TAB),
            b"pipe" => Ok(Self::PIPE),
            b"space" | b"whitespace" | b" " => Ok(Self::SPACE),
            b"none" => Ok(Self::NONE),
            &[mark] if mark.is_ascii_punctuation() && mark != b'"' => Ok(Self(mark)),
            _ => Err(format!(
                "{} is not a delimiter; use comma, semicolon, tab, pipe, space, none or one punctuation mark",
                quote(text)
            )),
        }
    }
}

/// The mark before a number's fraction. The other mark may then separate thousands.
///
/// It parses from `point` or `comma`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl FromStr for Decimal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "point" | "dot" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err(format!("{} is not a decimal mark; use point or comma", quote(text))),
        }
    }
}
