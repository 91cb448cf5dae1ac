//! Matrix Market: a square matrix, whose entries off the diagonal are edges.

use super::builder::Builder;
use super::input::{Input, Words};
use super::weight::{Given, Weight};
use super::{Format, GraphFile};
use crate::error::Result;

pub(super) fn read(input: Input) -> Result<GraphFile> {
    let top = || input.lines().find(|line| !line.trim().is_empty()).unwrap_or(input.end());
    let mut banner = input.words(banner(input).ok_or_else(|| input.expected("%%MatrixMarket", top()))?);
    let mut choose = |choices: &[&'static str]| {
        let word = banner.word();
        let choice = choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(word));
        choice.ok_or_else(|| input.expected(choices.join(" or "), word))
    };
    choose(&["matrix"])?;
    let dense = choose(&["coordinate", "array"])? == "array";
    let fields = ["real", "double", "integer", "unsigned-integer", "complex", "pattern"];
    let field = choose(&fields[..if dense { 5 } else { 6 }])?;
    let symmetry = choose(&["general", "symmetric", "skew-symmetric", "hermitian"])?;

    let mut lines = input.data_lines();
    let first = lines.next().unwrap_or(input.end());
    let mut size = input.words(first);
    let nodes = size.node_count()?;
    let columns = size.whole("the number of columns")?;
    if columns != u64::from(nodes) {
        return Err(input.error(first, format!("expected a square matrix, but it is {nodes} by {columns}")));
    }
    // An array runs down each column, from the row that its symmetry starts at.
    let top = |column: u32| match symmetry {
        "general" => 0,
        "skew-symmetric" => column + 1,
        _ => column,
    };
    let mut cells = (0..nodes).flat_map(|column| (top(column)..nodes).map(move |row| (row, column)));
    let entries = match symmetry {
        _ if !dense => size.whole("the number of entries")?,
        "general" => columns * columns,
        "skew-symmetric" => columns * columns.saturating_sub(1) / 2,
        _ => columns * (columns + 1) / 2,
    };
    size.finish("the end of the line of sizes")?;

    let mut graph = Builder::numbered(input.name, Format::MatrixMarket, nodes)?;
    graph.base = 1;
    graph.directed = symmetry == "general";
    for entry in 1..=entries {
        let missing = || input.expected(format_args!("entry {entry} of {entries}"), input.end());
        let mut words = input.words(lines.next().ok_or_else(missing)?);
        let (row, column) = match dense.then(|| cells.next()).flatten() {
            Some(cell) => cell,
            None => (words.node(1, nodes)?, words.node(1, nodes)?),
        };
        let weight = match field {
            "pattern" => Weight::ONE,
            "complex" => {
                let real = magnitude(input, &mut words, &mut graph)?.value();
                let imaginary = magnitude(input, &mut words, &mut graph)?.value();
                graph.note("took the magnitudes of complex values as weights");
                Weight::of(real.hypot(imaginary)).unwrap_or(Weight::Real(f64::MAX))
            }
            _ => magnitude(input, &mut words, &mut graph)?,
        };
        words.finish("the end of the entry")?;
        if !dense || weight.value() > 0.0 {
            graph.edge(row, column, weight)?;
        }
    }
    match lines.next() {
        Some(line) => Err(input.expected(format_args!("the end of the file after {entries} entries"), line)),
        None => graph.finish(),
    }
}

/// What follows `%%MatrixMarket` among the leading comments. Through `printf` it loses one `%`.
pub(super) fn banner(input: Input<'_>) -> Option<&str> {
    const NAME: &str = "MatrixMarket";
    let lines = input.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.take_while(|line| line.starts_with(['%', '#'])).enumerate().find_map(|(at, line)| {
        let (name, rest) = line.trim_start_matches(['%', ' ']).split_at_checked(NAME.len())?;
        let is_prose =
            (at > 0 || !line.starts_with("%%")) && !rest.trim_start().to_lowercase().starts_with("matrix ");
        (name.eq_ignore_ascii_case(NAME) && !is_prose).then_some(rest)
    })
}

fn magnitude(input: Input, words: &mut Words, graph: &mut Builder) -> Result<Weight> {
    let word = words.word();
    let unsigned = word.strip_prefix('-').inspect(|_| graph.note("ignored the signs of negative values"));
    let given = if word.is_empty() { Given::Text } else { Given::parse(unsigned.unwrap_or(word)) };
    graph.weight(given, || input.expected("a finite number", word))
}
