//! A published claim, with its computed verdict and the one on record.

use std::fmt::Display;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Holds,
    Corrected,
    NotCheckable,
    /// Neither the claim nor its correction holds.
    Fails,
}

impl Verdict {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Corrected => "corrected",
            Self::NotCheckable => "not checkable",
            Self::Fails => "fails",
        }
    }
}

pub(super) struct Claim {
    pub(super) paper: &'static str,
    pub(super) place: String,
    pub(super) published: String,
    pub(super) measured: String,
    pub(super) verdict: Verdict,
    pub(super) on_record: Verdict,
    /// The correction, or why there is no check.
    pub(super) note: &'static str,
}

pub(super) const COLUMNS: [&str; 6] = ["paper", "place", "published", "measured", "verdict", "note"];

impl Claim {
    pub(super) fn cells(&self) -> [&str; 6] {
        [self.paper, &self.place, &self.published, &self.measured, self.verdict.name(), self.note]
    }
}

/// The claims so far, and the paper in hand.
#[derive(Default)]
pub(super) struct Claims {
    pub(super) paper: &'static str,
    pub(super) list: Vec<Claim>,
}

impl Claims {
    /// A claim on record as true.
    pub(super) fn holds(
        &mut self,
        place: &str,
        published: impl Display,
        measured: impl Display,
        holds: bool,
    ) {
        self.add(
            place,
            published,
            measured,
            (if holds { Verdict::Holds } else { Verdict::Fails }, Verdict::Holds),
            "",
        );
    }

    /// A claim on record as false, with whether it holds as printed and whether the `correction` does.
    pub(super) fn corrected(
        &mut self,
        place: &str,
        published: impl Display,
        measured: impl Display,
        (printed, repaired): (bool, bool),
        correction: &'static str,
    ) {
        let verdict = match (printed, repaired) {
            (true, _) => Verdict::Holds,
            (false, true) => Verdict::Corrected,
            (false, false) => Verdict::Fails,
        };
        self.add(place, published, measured, (verdict, Verdict::Corrected), correction);
    }

    pub(super) fn not_checkable(
        &mut self,
        place: &str,
        published: impl Display,
        measured: impl Display,
        why: &'static str,
    ) {
        self.add(place, published, measured, (Verdict::NotCheckable, Verdict::NotCheckable), why);
    }

    fn add(
        &mut self,
        place: &str,
        published: impl Display,
        measured: impl Display,
        (verdict, on_record): (Verdict, Verdict),
        note: &'static str,
    ) {
        let (place, published, measured) = (place.into(), published.to_string(), measured.to_string());
        self.list.push(Claim { paper: self.paper, place, published, measured, verdict, on_record, note });
    }
}

/// `1, 2, 3`.
pub(super) fn listed(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(", ")
}
