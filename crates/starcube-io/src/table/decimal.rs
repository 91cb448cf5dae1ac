//! Decides whether the decimal mark of some cells is the point or the comma.

use super::Decimal;
use super::number::Numeral;

/// The first cell of each form, as a `W`: by default, its text and its place as a message gives them.
pub(super) struct Evidence<W = String> {
    /// Like `2.5` or `1,234,567`.
    pub(super) point: Option<W>,
    /// Like `2,5` or `1.234.567`.
    pub(super) comma: Option<W>,
    /// Like `1.234`.
    either_with_point: Option<W>,
    /// Like `1,234`.
    either_with_comma: Option<W>,
    /// Like `1.234`, in a file that may use decimal commas.
    doubtful_point: Option<W>,
}

/// A mark, and any cell that it reads as thousands, with the cell that proves it.
type Verdict<W> = (Decimal, Option<(W, W)>);

/// Why the cells settle no mark.
pub(super) enum Doubt<W> {
    /// Each of two cells proves another.
    Mixed { point: W, comma: W },
    /// A cell holds a fraction under one mark, and thousands under the other.
    Either { cell: W, fraction: Decimal },
}

impl<S: AsRef<str>> Evidence<(usize, S)> {
    pub(super) fn gather(cells: impl Iterator<Item = (usize, S)>) -> Self {
        let mut evidence = Self::default();
        for (row, cell) in cells {
            let text = cell.as_ref();
            if !text.bytes().any(|byte| matches!(byte, b'.' | b',')) {
                continue;
            }
            let fits = |mark| Numeral::scan(text, mark).is_some();
            let slot = match (fits(Decimal::Point), fits(Decimal::Comma)) {
                (true, false) => &mut evidence.point,
                (false, true) => &mut evidence.comma,
                (true, true) if text.contains('.') => &mut evidence.either_with_point,
                (true, true) => &mut evidence.either_with_comma,
                (false, false) => continue,
            };
            slot.get_or_insert((row, cell));
        }
        evidence
    }
}

impl<W> Default for Evidence<W> {
    fn default() -> Self {
        Self::from_array([const { None }; 5])
    }
}

impl<W> Evidence<W> {
    pub(super) fn into_array(self) -> [Option<W>; 5] {
        [self.point, self.comma, self.either_with_point, self.either_with_comma, self.doubtful_point]
    }

    pub(super) fn from_array(forms: [Option<W>; 5]) -> Self {
        let [point, comma, either_with_point, either_with_comma, doubtful_point] = forms;
        Self { point, comma, either_with_point, either_with_comma, doubtful_point }
    }

    /// Adds what the rest of the file says of a cell like `1.234`.
    pub(super) fn in_file(mut self, is_sheet: bool, may_use_commas: impl FnOnce() -> bool) -> Self
    where
        W: Clone,
    {
        if is_sheet {
            // A sheet's own numbers were written out with a point.
            self.point = self.point.or(self.either_with_point.clone());
        }
        self.doubtful_point = self.either_with_point.clone().filter(|_| may_use_commas());
        self
    }

    /// The mark that suits these cells and `other` ones.
    pub(super) fn verdict(self, other: Self) -> Result<Verdict<W>, Doubt<W>> {
        match (self.point.or(other.point), self.comma.or(other.comma)) {
            (Some(point), Some(comma)) => Err(Doubt::Mixed { point, comma }),
            (proof @ Some(_), None) => Ok((Decimal::Point, self.either_with_comma.zip(proof))),
            (None, proof @ Some(_)) => Ok((Decimal::Comma, self.either_with_point.zip(proof))),
            (None, None) => match (self.either_with_comma, self.doubtful_point) {
                (Some(cell), _) => Err(Doubt::Either { cell, fraction: Decimal::Comma }),
                (None, Some(cell)) => Err(Doubt::Either { cell, fraction: Decimal::Point }),
                (None, None) => Ok((Decimal::Point, None)),
            },
        }
    }
}
