//! Fault files: nodes and links, any number to a row.

use super::Reader;
use super::naming::{self, Naming, looks_like_node, words};
use super::traffic::TRAFFIC;
use crate::error::{Result, quote};
use crate::source::Source;
use crate::table::rows::{Heading, Row, Rows, is_unnamed, may_be_index, words_of};
use starcube::{Network, Node};

/// Words of a heading that is surely no node.
const HEADINGS: &[&str] =
    &["fault", "faults", "faulty", "failed", "dead", "down", "node", "nodes", "link", "links"];

/// Faulty nodes, and faulty links, as [`starcube::Faults::new`] takes them.
pub type FaultList = (Vec<Node>, Vec<(Node, Node)>);

impl Reader {
    /// Reads faults: a node is `3`, `@2143` or its name, a link is `0-1`, and a row may list several.
    /// Under a header such as `source,target`, each row is a link.
    pub fn faults(&mut self, source: Source, net: &Network) -> Result<FaultList> {
        let file = Rows::read(source)?;
        let naming = Naming::new(net);
        let is_node = |cell: &str| {
            looks_like_node(cell) || !cell.contains(' ') && cell.contains(|c: char| c.is_ascii_digit())
        };
        let is_name = |cell: &str| naming.is_name(cell) || Naming::new(net).link(cell).is_ok();
        let is_heading =
            |row: &Row| row.cells.iter().all(|cell| HEADINGS.contains(&cell.to_lowercase().as_str()));
        let is_last_heading = |row: &Row| {
            is_heading(row)
                && row.cells.len() == 1
                && !file.iter_from(row.end).next().is_some_and(|next| is_heading(&next))
        };
        let heading = naming::heading(
            &file,
            |row| file.names_ends(row, &TRAFFIC) || is_last_heading(row),
            is_node,
            is_name,
        );
        let faults = match &heading.header {
            Some(header) if file.names_ends(header, &TRAFFIC) => {
                (Vec::new(), links(&file, &heading, &naming)?)
            }
            _ => listed(&file, &heading, &naming)?,
        };
        if faults.0.is_empty() && faults.1.is_empty() && file.iter().next().is_some() {
            return Err(file.file_error(
                "it names no node; expected a number, an @label or a link such as 0-1 on each line",
            ));
        }
        if file.iter().next().is_none() {
            self.warnings.push(format!("{}: it lists no faults", file.name()));
        }
        self.finish(&file, &[&naming])?;
        Ok(faults)
    }
}

fn links(file: &Rows, heading: &Heading, naming: &Naming) -> Result<Vec<(Node, Node)>> {
    let mut columns = file.columns(heading, &TRAFFIC)?;
    let counts = heading.header.as_ref().map(|header| columns.amount(header).to_owned());
    columns.unused.extend(columns.amount.zip(counts.filter(|name| !name.is_empty())));
    columns.note_unused(file, heading);
    let link = |row: Row| {
        let [from, to] =
            columns.ends(&row).ok_or_else(|| file.error(row.start, "expected the two ends of a link"))?;
        let link = || naming.net.link(&format!("{}-{}", naming.node(from)?, naming.node(to)?));
        link().map_err(|cause| file.error(row.start, cause))
    };
    file.body(heading).map(link).collect()
}

/// Whether a column's name says that it holds the faults themselves, as `failed_node` does and `node_type` does not.
fn heads_faults(cell: &str) -> bool {
    let words = words_of(cell);
    words.iter().all(|word| HEADINGS.contains(&word.as_str()))
        && words.last().is_some_and(|word| word.starts_with("node") || word.starts_with("link"))
}

fn listed(file: &Rows, heading: &Heading, naming: &Naming) -> Result<FaultList> {
    let header = heading.header.as_ref();
    let index = usize::from(header.is_some_and(|header| match &header.cells[..] {
        [first, second] if heads_faults(second) => may_be_index(first),
        [first, _, ..] => is_unnamed(first),
        _ => false,
    }));
    // Beside an index, `faulty` may head flags.
    let is_heading = |cell: &str| match index {
        0 => words_of(cell).iter().any(|word| HEADINGS.contains(&word.as_str())),
        _ => heads_faults(cell),
    };
    let unknown = header.filter(|header| !header.cells[index..].iter().all(|cell| is_heading(cell)));
    if let Some(header) = unknown {
        file.note(
            header.start,
            format!("took {} for a heading, as it names no node", quote(&header.words())),
        );
    }

    let mut nodes = Vec::new();
    let mut links = Vec::new();
    for mut row in file.body(heading) {
        // Spaces cut a title into any number of words.
        let has_columns = |header: &Row| {
            row.cells.len() == header.cells.len() || row.cells.len() < header.cells.len() && !file.is_spaced()
        };
        if row.cells.len() > index + 1 && header.is_some_and(has_columns) {
            let problem = "faults have no columns; list nodes alone, and write a link as 0-1 or under the header source,target";
            return Err(file.error(row.start, problem));
        }
        row.cells.drain(..index);
        let error = |cause: starcube::Error| file.error(row.start, cause);
        let before = nodes.len();
        // A name may hold spaces.
        let is_one = |text: &str| {
            let trial = Naming::new(naming.net);
            text.contains([' ', ',', ';'])
                && !text.starts_with(char::is_numeric)
                && (trial.node(text).is_ok() || trial.link(text).is_ok())
        };
        let line = row.words();
        let cells = if file.is_spaced() && is_one(&line) { &[line.into()] } else { &row.cells[..] };
        for cell in cells {
            for text in if is_one(cell) { vec![&**cell] } else { words(cell).collect() } {
                match naming.node(text) {
                    Err(_) if text.contains('-') => links.push(naming.link(text).map_err(error)?),
                    node => nodes.push(node.map_err(error)?),
                }
            }
        }
        if matches!(nodes[before..], [a, b] if naming.net.neighbors(a).any(|other| other == b)) {
            return Err(file.error(
                row.start,
                "two neighbours could be nodes or a link; write a link as 0-1, or each node on its own line",
            ));
        }
    }
    Ok((nodes, links))
}
