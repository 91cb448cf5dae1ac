//! The runs that gave no value, such as the diameter of a network in pieces. A mean over the other seeds
//! describes only those, so a sweep says how many there were.

use super::sheet::{Sheet, number};
use crate::summary::Summary;
use crate::text::grouped;
use serde_json::{Value, json};
use std::collections::HashMap;

/// The most points that the text summary lists.
const SHOWN: usize = 20;

/// What one measure lacks.
pub(super) struct Gaps {
    column: &'static str,
    runs: usize,
    /// The runs of each point.
    seeds: usize,
    /// Each point that lacks a value, and how many. A point is the runs that differ only in their seed.
    points: Vec<(String, usize)>,
}

impl Gaps {
    pub(super) fn of(sheet: &Sheet, measure: usize) -> Self {
        let design = sheet.design;
        let mut points = Vec::new();
        let mut places = HashMap::new();
        for (run, _) in sheet.finished().filter(|(_, results)| number(&results.values[measure]).is_none()) {
            let place = *places.entry(design.describe_point(run)).or_insert_with_key(|point| {
                points.push((point.clone(), 0));
                points.len() - 1
            });
            points[place].1 += 1;
        }
        let seeds = design.axes.iter().find(|axis| axis.name == "seed").map_or(1, |axis| axis.values.len());
        Self { column: design.measures[measure].name, runs: design.runs.len(), seeds, points }
    }

    fn missing(&self) -> usize {
        self.points.iter().map(|(_, missing)| missing).sum()
    }

    /// `3 of 20 runs have no diameter`, unless all have one.
    pub(super) fn sentence(&self) -> Option<String> {
        let missing = self.missing() as u64;
        let runs = grouped(self.runs as u64);
        let verb = if missing == 1 { "has" } else { "have" };
        (missing > 0).then(|| format!("{} of {runs} runs {verb} no {}", grouped(missing), self.column))
    }

    fn records(&self) -> impl Iterator<Item = Value> {
        self.points.iter().map(
            |(point, missing)| json!({"column": self.column, "point": point, "runs": self.seeds, "missing": missing}),
        )
    }

    fn list(&self, summary: &mut Summary) {
        let row =
            |(point, missing): &(String, usize)| [point.clone(), format!("{missing} of {}", self.seeds)];
        let hidden = self.points.len().saturating_sub(SHOWN);
        let more = (hidden > 0).then(|| [format!("{hidden} more"), "...".into()]);
        let heading = format!("seeds with no {}", self.column);
        summary.table(["point", &heading], self.points.iter().take(SHOWN).map(row).chain(more));
    }
}

pub(super) fn summarize(summary: &mut Summary, all: &[Gaps]) {
    summary.field("missing", Value::from_iter(all.iter().map(|gaps| (gaps.column, gaps.missing()))));
    summary.field("gaps", Value::from_iter(all.iter().flat_map(Gaps::records)));
    for gaps in all {
        let Some(sentence) = gaps.sentence() else { continue };
        summary.line("missing", sentence);
        // With one seed, or one point, the list of runs says as much.
        if 1 < gaps.seeds && gaps.seeds < gaps.runs {
            gaps.list(summary);
        }
    }
}
