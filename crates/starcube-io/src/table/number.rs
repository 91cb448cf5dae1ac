//! Reads one cell as a number, under either decimal mark.

use super::Decimal;

/// Spellings of "no value", compared without regard to case.
const MISSING: &[&str] = &[
    "", "NA", "N/A", "N.A.", "#N/A", "<NA>", "NaN", "-NaN", "null", "nil", "none", "\\N", "-", "--", "–",
    "—", ".", "?",
];

/// Separators of thousands, besides whichever of point and comma is not the decimal mark.
const GROUPING: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    Missing,
    Number,
    Text,
}

/// What a trimmed cell holds. With no decimal mark given, either will do.
pub(super) fn kind(text: &str, decimal: Option<Decimal>) -> Kind {
    let fits = |mark| decimal.is_none_or(|given| given == mark) && Numeral::scan(text, mark).is_some();
    if text.is_empty() {
        Kind::Empty
    } else if fits(Decimal::Point) || fits(Decimal::Comma) || is_infinity(text) {
        Kind::Number
    } else if is_missing(text) {
        Kind::Missing
    } else {
        Kind::Text
    }
}

pub(super) fn is_missing(text: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub(super) fn is_infinity(text: &str) -> bool {
    let word = sign(text).1;
    ["inf", "infinity", "∞"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    /// Saturates far beyond 64 bits.
    Integer(i128),
    Float(f64),
}

/// A well-formed number that has not been converted yet.
#[derive(Clone, Copy)]
pub(super) struct Numeral<'a> {
    negative: bool,
    /// Everything after the sign.
    body: &'a str,
    decimal: Decimal,
    grouped: bool,
    integer: bool,
}

impl<'a> Numeral<'a> {
    /// Checks the form. Thousands must come in threes, so that dates and lists do not pass.
    pub(super) fn scan(text: &'a str, decimal: Decimal) -> Option<Self> {
        let (mark, other) = marks(decimal);
        let (negative, body) = sign(text);
        let (whole, mut rest) = digits(body);
        let separator = rest.chars().next().filter(|&c| c != mark && (c == other || GROUPING.contains(&c)));
        if let Some(separator) = separator {
            if !(1..=3).contains(&whole) || body.starts_with('0') {
                return None;
            }
            while let Some(group) = rest.strip_prefix(separator) {
                let (3, after) = digits(group) else { return None };
                rest = after;
            }
        }
        let integer = rest.is_empty();
        let (fraction, mut rest) = rest.strip_prefix(mark).map_or((0, rest), digits);
        if let Some(exponent) = rest.strip_prefix(['e', 'E']).filter(|_| separator.is_none()) {
            let (1.., after) = digits(sign(exponent).1) else { return None };
            rest = after;
        }
        let numeral = Self { negative, body, decimal, grouped: separator.is_some(), integer };
        (whole + fraction > 0 && rest.is_empty()).then_some(numeral)
    }

    pub(super) fn value(self) -> Number {
        if self.integer {
            let digits = self.body.bytes().filter(u8::is_ascii_digit);
            let size = digits.fold(0i128, |size, digit| (size * 10 + i128::from(digit - b'0')).min(1 << 100));
            return Number::Integer(if self.negative { -size } else { size });
        }
        let plain = !self.grouped && self.decimal == Decimal::Point && self.body.is_ascii();
        let size: Result<f64, _> = if plain { self.body.parse() } else { self.normalised().parse() };
        let size = size.expect("`scan` accepts only what Rust can parse");
        // Adding zero turns -0.0 into 0.0, so that equal keys are equal bit for bit.
        Number::Float(if self.negative { -size } else { size } + 0.0)
    }

    fn normalised(self) -> String {
        let mark = marks(self.decimal).0;
        let mut text = String::with_capacity(self.body.len());
        text.extend(self.body.chars().filter_map(|c| match c {
            '0'..='9' | 'e' | 'E' => Some(c),
            '-' | '−' | '–' => Some('-'),
            _ => (c == mark).then_some('.'),
        }));
        text
    }
}

fn marks(decimal: Decimal) -> (char, char) {
    match decimal {
        Decimal::Point => ('.', ','),
        Decimal::Comma => (',', '.'),
    }
}

/// Whether the text starts with a minus, and the text without its sign.
fn sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The number of leading digits, and the text after them.
fn digits(text: &str) -> (usize, &str) {
    let count = text.bytes().take_while(u8::is_ascii_digit).count();
    (count, &text[count..])
}
