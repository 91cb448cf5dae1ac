//! GraphML. Entities that a file defines are never expanded, so a small file stays small.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::Builder;
use super::input::Input;
use super::labels::Attribute;
use super::weight::{Given, Weight};
use super::{Export, Format, GraphFile};
use crate::error::{Result, quote};

/// What an open element is to the reader.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Root,
    WeightKey,
    DefaultWeight,
    Graph,
    Node(u32),
    Label(u32, Attribute),
    Edge,
    Weight,
    Ignored,
}

struct Edge<'a> {
    place: &'a str,
    ends: [String; 2],
    weight: Option<Weight>,
}

struct Parser<'a> {
    input: Input<'a>,
    graph: Builder<'a>,
    open: Vec<Element>,
    graphs: usize,
    /// NetworkX declares one key for each type that weights have.
    weight_keys: HashSet<String>,
    /// The keys of all other data.
    other_keys: HashSet<String>,
    label_keys: HashMap<String, Attribute>,
    default_weight: Option<Weight>,
    /// Edges wait here, since they may come before their nodes.
    edges: Vec<Edge<'a>>,
    text: String,
}

pub(super) fn read(input: Input) -> Result<GraphFile> {
    let mut parser = Parser {
        input,
        graph: Builder::new(input.name, Format::GraphMl),
        open: Vec::new(),
        graphs: 0,
        weight_keys: HashSet::new(),
        other_keys: HashSet::new(),
        label_keys: HashMap::new(),
        default_weight: None,
        edges: Vec::new(),
        text: String::new(),
    };
    let mut reader = Reader::from_str(input.text);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let place = input.text.get(reader.buffer_position() as usize..).unwrap_or(input.end());
        let event = reader
            .read_event()
            .map_err(|cause| input.error(place, format!("expected whole XML: {cause}")))?;
        let is_wanted =
            matches!(parser.open.last(), Some(Element::Weight | Element::DefaultWeight | Element::Label(..)));
        match event {
            Event::Start(tag) => {
                let element = parser.start(&tag, place)?;
                parser.open.push(element);
                input.check_depth(place, parser.open.len())?;
            }
            Event::End(_) => parser.end(place)?,
            Event::Text(text) if is_wanted => parser.text.push_str(&text),
            Event::CData(text) if is_wanted => parser.text.push_str(&text),
            Event::GeneralRef(entity) if is_wanted => {
                match quick_xml::escape::resolve_predefined_entity(&entity) {
                    Some(text) => parser.text.push_str(text),
                    None => parser.text.push(entity.resolve_char_ref().ok().flatten().unwrap_or('&')),
                }
            }
            Event::DocType(text) if text.contains("<!ENTITY") => {
                return Err(
                    input.error(place, "expected no entity definitions, which can expand without limit")
                );
            }
            Event::Eof => return parser.finish(),
            _ => {}
        }
    }
}

impl<'a> Parser<'a> {
    fn start(&mut self, tag: &BytesStart, place: &'a str) -> Result<Element> {
        let input = self.input;
        let name = tag.local_name().into_inner();
        let optional = |key: &str| {
            let value = tag.try_get_attribute(key).map_err(quick_xml::Error::from).and_then(|found| {
                found.map(|found| found.normalized_value(XmlVersion::default()).map(String::from)).transpose()
            });
            value.map_err(|cause| input.error(place, format!("expected well-formed attributes: {cause}")))
        };
        let required = |key: &str| {
            optional(key)?
                .ok_or_else(|| input.error(place, format!("expected <{name}> to have the attribute {key}")))
        };
        Ok(match (self.open.last(), name) {
            (None, "graphml") => Element::Root,
            (None, _) => {
                return Err(input.error(place, format!("expected <graphml>, but found {}", quote(name))));
            }
            (Some(Element::Root), "key")
                if optional("attr.name")?
                    .or(optional("id")?)
                    .is_some_and(|name| name.eq_ignore_ascii_case("weight"))
                    && matches!(optional("for")?.as_deref(), None | Some("edge" | "all")) =>
            {
                self.weight_keys.insert(required("id")?);
                Element::WeightKey
            }
            (Some(Element::Root), "key") => {
                let attribute =
                    optional("attr.name")?.or(optional("id")?).and_then(|name| Attribute::of(&name));
                self.label_keys.extend(optional("id")?.zip(attribute));
                self.other_keys.extend(optional("id")?);
                Element::Ignored
            }
            (Some(Element::WeightKey), "default") => Element::DefaultWeight,
            (Some(Element::Root), "graph") if self.graphs > 0 => {
                self.graphs += 1;
                Element::Ignored
            }
            (Some(Element::Root), "graph") => {
                self.graphs = 1;
                self.graph.directed = optional("edgedefault")?.as_deref() == Some("directed");
                Element::Graph
            }
            (Some(Element::Node(_)), "graph") => {
                self.graph.note("flattened nested graphs; the nodes that hold them stay as nodes");
                Element::Graph
            }
            (Some(Element::Graph), "node") => {
                let id = required("id")?;
                if self.graph.nodes() != self.graph.node(&id)? {
                    return Err(
                        input.error(place, format!("expected a new id, but found {} again", quote(&id)))
                    );
                }
                Element::Node(self.graph.nodes() - 1)
            }
            (Some(&Element::Node(node)), "data") => {
                let key = optional("key")?.unwrap_or_default();
                let undeclared = Attribute::of(&key).filter(|_| !self.other_keys.contains(&key));
                let attribute = self.label_keys.get(&key).copied().or(undeclared);
                attribute.map_or(Element::Ignored, |attribute| Element::Label(node, attribute))
            }
            (Some(Element::Graph), "edge") => {
                self.graph.directed |= matches!(optional("directed")?.as_deref(), Some("true" | "1"));
                self.graph.spend(4 * size_of::<Edge>() as u64)?;
                self.edges.push(Edge {
                    place,
                    ends: [required("source")?, required("target")?],
                    weight: None,
                });
                Element::Edge
            }
            (Some(Element::Edge), "data") => self.data(&required("key")?),
            (Some(Element::Graph), "hyperedge") | (Some(Element::Edge), "graph") => {
                return Err(
                    input.error(place, format!("expected plain edges with two ends, but found <{name}>"))
                );
            }
            _ => Element::Ignored,
        })
    }

    /// What an edge's data is. Files that are written by hand often declare no keys.
    fn data(&mut self, key: &str) -> Element {
        if self.other_keys.contains(key) && !self.weight_keys.contains(key) {
            return Element::Ignored;
        }
        if self.weight_keys.contains(key) || key.eq_ignore_ascii_case("weight") {
            return Element::Weight;
        }
        self.graph
            .note("ignored edges' data whose <key> is not declared above the graph; it may hold weights");
        Element::Ignored
    }

    fn end(&mut self, place: &str) -> Result<()> {
        let slot = match (self.open.pop(), self.edges.last_mut()) {
            (Some(Element::DefaultWeight), _) => &mut self.default_weight,
            (Some(Element::Weight), Some(edge)) => &mut edge.weight,
            (Some(Element::Label(node, attribute)), _) => {
                return self.graph.label(node, attribute, std::mem::take(&mut self.text).trim());
            }
            _ => return Ok(()),
        };
        let text = std::mem::take(&mut self.text);
        let wrong =
            || self.input.error(place, format!("expected a weight of 0 or more, but found {}", quote(&text)));
        *slot = Some(self.graph.weight(Given::parse(text.trim()), wrong)?);
        Ok(())
    }

    fn finish(self) -> Result<GraphFile> {
        let Self { input, mut graph, .. } = self;
        if !self.open.is_empty() || self.graphs == 0 {
            return Err(input.expected(if self.graphs == 0 { "<graph>" } else { "</graphml>" }, input.end()));
        }
        for Edge { place, ends: [from, to], weight } in self.edges {
            let find = |id: &str| {
                let unknown =
                    || input.error(place, format!("expected the id of a node, but found {}", quote(id)));
                graph.find(id).ok_or_else(unknown)
            };
            graph.edge(find(&from)?, find(&to)?, weight.or(self.default_weight).unwrap_or(Weight::ONE))?;
        }
        graph.note_graphs(self.graphs);
        graph.finish()
    }
}

pub(super) fn write(graph: &Export, out: &mut impl Write) -> io::Result<()> {
    let named = graph
        .is_named(|name| !name.contains(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')));
    let id = |node| quick_xml::escape::escape(graph.id(node, named)).into_owned();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    if graph.weighted {
        writeln!(out, r#"  <key id="weight" for="edge" attr.name="weight" attr.type="long"/>"#)?;
    }
    writeln!(out, r#"  <graph edgedefault="undirected">"#)?;
    (0..graph.nodes).try_for_each(|node| writeln!(out, r#"    <node id="{}"/>"#, id(node)))?;
    graph.each_edge(id, |from, to, weight| {
        write!(out, r#"    <edge source="{from}" target="{to}""#)?;
        match weight {
            Some(weight) => writeln!(out, r#"><data key="weight">{weight}</data></edge>"#),
            None => writeln!(out, "/>"),
        }
    })?;
    writeln!(out, "  </graph>\n</graphml>")
}
