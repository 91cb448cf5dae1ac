//! DOT's tokens.

use std::borrow::Cow;

use crate::error::Result;
use crate::graph::input::Input;
use crate::source::split_line;

const KEYWORDS: &[&str] = &["strict", "graph", "digraph", "subgraph", "node", "edge"];

pub(super) struct Token<'a> {
    /// As the file has it. Empty at the end.
    pub(super) text: &'a str,
    /// What it says, if it is an id rather than a keyword or a mark.
    pub(super) id: Option<Cow<'a, str>>,
}

pub(super) struct Lexer<'a> {
    input: Input<'a>,
    rest: &'a str,
    pub(super) next: Token<'a>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(input: Input<'a>) -> Result<Self> {
        let mut lexer = Self { input, rest: input.text, next: Token { text: "", id: None } };
        lexer.advance()?;
        Ok(lexer)
    }

    /// Whether the next token is this keyword or mark.
    pub(super) fn at(&self, text: &str) -> bool {
        self.next.text.eq_ignore_ascii_case(text)
    }

    pub(super) fn eat(&mut self, text: &str) -> Result<bool> {
        if self.at(text) { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text)? { Ok(()) } else { Err(self.input.expected(text, self.next.text)) }
    }

    pub(super) fn id(&mut self, what: &str) -> Result<Cow<'a, str>> {
        let Token { text, id } = self.advance()?;
        let mut id = id.ok_or_else(|| self.input.expected(what, text))?;
        while text.starts_with('"') && self.eat("+")? {
            let more = self.advance()?;
            id.to_mut().push_str(&more.id.ok_or_else(|| self.input.expected("a string", more.text))?);
        }
        Ok(id)
    }

    pub(super) fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>> {
        self.next.id.is_some().then(|| self.id("a name")).transpose()
    }

    fn advance(&mut self) -> Result<Token<'a>> {
        let token = self.scan()?;
        self.rest = &self.rest[token.text.len()..];
        Ok(std::mem::replace(&mut self.next, token))
    }

    fn scan(&mut self) -> Result<Token<'a>> {
        self.skip_comments()?;
        let input = self.input;
        let rest = self.rest;
        let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii();
        let (length, id) = match rest.as_bytes() {
            [] => return Ok(Token { text: input.end(), id: None }),
            [b'"', ..] => quoted(rest).ok_or_else(|| input.error(rest, "expected a closing quote"))?,
            [b'<', ..] => html(rest).ok_or_else(|| input.error(rest, "expected a closing >"))?,
            [b'-', b'-' | b'>', ..] => (2, None),
            [b'-' | b'.' | b'0'..=b'9', ..] => {
                let end = rest[1..].find(|c| c != '.' && !is_letter(c));
                let number = &rest[..end.map_or(rest.len(), |end| end + 1)];
                // Graphviz splits 2a into two ids and warns, which is never what was meant.
                if number.parse::<f64>().is_err() {
                    return Err(input.expected("a number, or a name in quotes", number));
                }
                (number.len(), Some(number.into()))
            }
            _ if rest.starts_with(is_letter) => {
                let word = &rest[..rest.find(|c| !is_letter(c)).unwrap_or(rest.len())];
                let is_keyword = KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
                (word.len(), (!is_keyword).then_some(word.into()))
            }
            _ => (1, None),
        };
        Ok(Token { text: &rest[..length], id })
    }

    fn skip_comments(&mut self) -> Result<()> {
        loop {
            let rest = self.rest.trim_start();
            self.rest = if rest.starts_with('#') || rest.starts_with("//") {
                split_line(rest).1
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment.split_once("*/").ok_or_else(|| self.input.error(rest, "expected a closing */"))?.1
            } else {
                self.rest = rest;
                return Ok(());
            };
        }
    }
}

/// The length and the content of a string. A backslash escapes only a quote or a line end.
fn quoted(text: &str) -> Option<(usize, Option<Cow<'_, str>>)> {
    let mut content = String::new();
    let mut chars = text.char_indices().skip(1).peekable();
    loop {
        match chars.next()? {
            (end, '"') => return Some((end + 1, Some(content.into()))),
            (_, '\\') => match chars.next()?.1 {
                '"' => content.push('"'),
                '\n' => {}
                '\r' => _ = chars.next_if(|&(_, c)| c == '\n'),
                other => content.extend(['\\', other]),
            },
            (_, c) => content.push(c),
        }
    }
}

/// The length and the content of an id in balanced angle brackets.
fn html(text: &str) -> Option<(usize, Option<Cow<'_, str>>)> {
    let mut depth = 0i64;
    let end = text.bytes().position(|byte| {
        depth += i64::from(byte == b'<') - i64::from(byte == b'>');
        depth == 0
    })?;
    Some((end + 1, Some(text[1..end].into())))
}
