//! Collects numbers in the one type that holds them all exactly.

use crate::table::number::Number;

pub(super) const INFINITE: &str =
    "is infinite or beyond 1.8e308; keys must be finite, so correct it or write NA";
const TOO_LONG: &str = "does not fit in 64 bits; write it with an exponent (1.5e25) to accept rounding";
const MIXED_SIGNS: &str =
    "leaves no 64-bit type for the column, which has both negative integers and ones above 2^63; rescale it";
const INEXACT: &str = "mixes fractions with integers that a float would round (beyond 2^53); write all as \
                       integers, or all with a decimal mark to accept rounding";

/// The values of a column.
#[derive(Clone, Debug, PartialEq)]
pub enum Keys {
    /// Integers, exactly.
    Signed(Vec<i64>),
    /// Integers, of which at least one exceeds `i64::MAX`.
    Unsigned(Vec<u64>),
    /// Finite numbers, of which at least one was written with a decimal mark or an exponent.
    /// There is no negative zero.
    Float(Vec<f64>),
}

impl Keys {
    /// The number of keys.
    pub fn len(&self) -> usize {
        match self {
            Self::Signed(keys) => keys.len(),
            Self::Unsigned(keys) => keys.len(),
            Self::Float(keys) => keys.len(),
        }
    }

    /// Whether there are no keys.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The type, as a number. A column takes the highest that its parts have.
    #[doc(hidden)]
    pub fn kind(&self) -> u8 {
        match self {
            Self::Signed(_) => 0,
            Self::Unsigned(_) => 1,
            Self::Float(_) => 2,
        }
    }

    /// The keys as they would be in one column with keys of this [kind](Self::kind).
    /// An error completes a sentence about a key.
    #[doc(hidden)]
    pub fn widened(self, kind: u8) -> Result<Self, &'static str> {
        Ok(match (self, kind) {
            (Self::Signed(keys), 1) => Self::Unsigned(cast_all(keys, unsigned)?),
            (Self::Signed(keys), 2) => Self::Float(cast_all(keys, exactly)?),
            (Self::Unsigned(keys), 2) => Self::Float(cast_all(keys, exactly)?),
            (keys, _) => keys,
        })
    }
}

/// Starts with signed integers, and changes type when a number demands it.
pub(super) struct Builder(Keys);

impl Builder {
    pub(super) fn with_capacity(rows: usize) -> Self {
        Self(Keys::Signed(Vec::with_capacity(rows)))
    }

    /// An error completes a sentence that starts with the cell's text.
    pub(super) fn push(&mut self, number: Number) -> Result<(), &'static str> {
        match (&mut self.0, number) {
            (_, Number::Float(value)) if !value.is_finite() => return Err(INFINITE),
            (_, Number::Integer(value)) if value < i64::MIN.into() || value > u64::MAX.into() => {
                return Err(TOO_LONG);
            }
            (Keys::Float(keys), Number::Float(value)) => keys.push(value),
            (Keys::Float(keys), Number::Integer(value)) => keys.push(exactly(value)?),
            (Keys::Unsigned(keys), Number::Integer(value)) => keys.push(unsigned(value)?),
            (Keys::Signed(keys), Number::Integer(value)) => match i64::try_from(value) {
                Ok(value) => keys.push(value),
                Err(_) => self.0 = Keys::Unsigned(convert(keys, unsigned, unsigned(value)?)?),
            },
            (Keys::Signed(keys), Number::Float(value)) => {
                self.0 = Keys::Float(convert(keys, exactly, value)?)
            }
            (Keys::Unsigned(keys), Number::Float(value)) => {
                self.0 = Keys::Float(convert(keys, exactly, value)?)
            }
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Keys {
        self.0
    }
}

/// The keys so far in a new type, followed by `next`.
fn convert<Old: Into<i128>, New>(
    keys: &mut Vec<Old>,
    cast: fn(i128) -> Result<New, &'static str>,
    next: New,
) -> Result<Vec<New>, &'static str> {
    let rows = keys.capacity();
    let mut converted = cast_all(std::mem::take(keys), cast)?;
    converted.reserve_exact(rows - converted.len());
    converted.push(next);
    Ok(converted)
}

fn cast_all<Old: Into<i128>, New>(
    keys: Vec<Old>,
    cast: fn(i128) -> Result<New, &'static str>,
) -> Result<Vec<New>, &'static str> {
    keys.into_iter().map(|key| cast(key.into())).collect()
}

fn unsigned(value: i128) -> Result<u64, &'static str> {
    u64::try_from(value).map_err(|_| MIXED_SIGNS)
}

fn exactly(value: i128) -> Result<f64, &'static str> {
    let float = value as f64;
    if float as i128 == value { Ok(float) } else { Err(INEXACT) }
}
