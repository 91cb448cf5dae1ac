//! GML: keys and values, where a value may be a list in brackets.

use std::borrow::Cow;

use super::builder::Builder;
use super::input::Input;
use super::weight::Weight;
use super::{Format, GraphFile};
use crate::error::Result;
use crate::source::split_line;

pub(super) fn read(input: Input) -> Result<GraphFile> {
    let mut parser = Parser { input, rest: input.text, depth: 0 };
    let mut graph = Builder::new(input.name, Format::Gml);
    let mut graphs = 0;
    while let Some((key, value)) = parser.pair()? {
        let is_graph = key == "graph" && value == "[";
        graphs += usize::from(is_graph);
        if is_graph && graphs == 1 { parser.graph(&mut graph) } else { parser.skip(value) }?;
    }
    if graphs == 0 {
        return Err(input.expected("graph [", input.end()));
    }
    graph.note_graphs(graphs);
    graph.finish()
}

struct Parser<'a> {
    input: Input<'a>,
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn graph(&mut self, graph: &mut Builder) -> Result<()> {
        let input = self.input;
        let mut edges = Vec::new();
        while let Some((key, value)) = self.pair()? {
            let missing = |what: &str| input.error(key, format!("expected this {key} to have {what}"));
            match (key, value) {
                ("node", "[") => {
                    let [id] = self.fields(["id"])?;
                    let id = id.ok_or_else(|| missing("an id"))?;
                    if graph.nodes() != graph.node(&text(id))? {
                        return Err(input.expected("an id that no other node has", id));
                    }
                }
                ("edge", "[") => {
                    let [from, to, weight, value] = self.fields(["source", "target", "weight", "value"])?;
                    let ends = from.zip(to).ok_or_else(|| missing("a source and a target"))?;
                    let weight = match weight {
                        Some(weight) => Some(input.weight(weight.trim_matches('"'))?),
                        None => value
                            .and_then(Weight::parse)
                            .inspect(|_| graph.note("took edges' values as weights")),
                    };
                    edges.push((ends, weight.unwrap_or(Weight::ONE)));
                }
                ("directed", "1") => graph.directed = true,
                _ => self.skip(value)?,
            }
        }
        for ((from, to), weight) in edges {
            let find = |id| graph.find(&text(id)).ok_or_else(|| input.expected("the id of a node", id));
            graph.edge(find(from)?, find(to)?, weight)?;
        }
        Ok(())
    }

    /// Reads the rest of a list, and returns the values of `keys` in it.
    fn fields<const N: usize>(&mut self, keys: [&str; N]) -> Result<[Option<&'a str>; N]> {
        let mut values = [None; N];
        while let Some((key, value)) = self.pair()? {
            match keys.iter().position(|&wanted| wanted == key) {
                Some(index) if value != "[" => {
                    if values[index].replace(value).is_some() {
                        return Err(self.input.error(key, format!("expected one {key}, but found a second")));
                    }
                }
                _ => self.skip(value)?,
            }
        }
        Ok(values)
    }

    /// Passes over the list, if any, that `value` opens.
    fn skip(&mut self, value: &str) -> Result<()> {
        let depth = self.depth;
        while value == "[" && self.depth >= depth {
            self.pair()?;
        }
        Ok(())
    }

    /// The next key and the start of its value, or `None` at the end of a list or of the file.
    fn pair(&mut self) -> Result<Option<(&'a str, &'a str)>> {
        let key = self.token()?;
        match (key, self.depth) {
            ("", 0) => return Ok(None),
            ("]", 1..) => {
                self.depth -= 1;
                return Ok(None);
            }
            _ if key.starts_with(|c: char| c.is_alphabetic() || c == '_') => {}
            (_, 0) => return Err(self.input.expected("a key", key)),
            _ => return Err(self.input.expected("a key or ]", key)),
        }
        let value = self.token()?;
        if matches!(value, "" | "]") {
            return Err(self.input.expected("a value", value));
        }
        self.depth += usize::from(value == "[");
        self.input.check_depth(value, self.depth)?;
        Ok(Some((key, value)))
    }

    /// A bracket, a word, or a string with its quotes. Empty at the end.
    fn token(&mut self) -> Result<&'a str> {
        let mut rest = self.rest.trim_start();
        while rest.starts_with('#') {
            rest = split_line(rest).1.trim_start();
        }
        let length = match rest.as_bytes().first() {
            None => return Ok(self.input.end()),
            Some(b'[' | b']') => 1,
            Some(b'"') => {
                2 + rest[1..].find('"').ok_or_else(|| self.input.error(rest, "expected a closing quote"))?
            }
            _ => rest.find(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"')).unwrap_or(rest.len()),
        };
        self.rest = &rest[length..];
        Ok(&rest[..length])
    }
}

/// A value without its quotes and entities. Real files also hold bare ampersands.
fn text(value: &str) -> Cow<'_, str> {
    let bare = value.trim_matches('"');
    quick_xml::escape::unescape(bare).unwrap_or(Cow::Borrowed(bare))
}
