//! The DOT language, as far as automata use it: nodes, edges, defaults and subgraphs.

use std::borrow::Cow;

use winnow::Parser;
use winnow::ascii::Caseless;
use winnow::combinator::{alt, delimited, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::token::{any, one_of, take_till, take_until, take_while};

type Parsed<T> = Result<T, EmptyError>;

/// A name or a value. One that was in quotes still has its backslashes.
pub(super) type Id<'a> = &'a str;
pub(super) type Attributes<'a> = Vec<(Id<'a>, Id<'a>)>;

#[derive(Debug, Clone)]
pub(super) enum Statement<'a> {
    /// The start of a subgraph.
    Open,
    /// The end of a subgraph, or of the graph.
    Close,
    Graph(Attributes<'a>),
    NodeDefaults(Attributes<'a>),
    EdgeDefaults(Attributes<'a>),
    /// One node, or a chain of edges.
    Path(Vec<Id<'a>>, Attributes<'a>),
}

/// Skips blanks and comments.
pub(super) fn skip(input: &mut &str) -> Parsed<()> {
    *input = input.trim_start();
    while input.starts_with(['/', '#']) {
        let line = (alt(("//", "#")), take_till(0.., '\n')).void();
        alt((line, ("/*", take_until(0.., "*/"), "*/").void())).parse_next(input)?;
        *input = input.trim_start();
    }
    Ok(())
}

fn mark<'a>(text: &'static str) -> impl Parser<&'a str, &'a str, EmptyError> {
    preceded(skip, text)
}

fn bare<'a>(input: &mut &'a str) -> Parsed<Id<'a>> {
    let rest =
        take_while(1.., |c: char| c.is_alphanumeric() || c == '_' || c == '.' || !c.is_ascii());
    preceded(skip, (opt('-'), rest).take()).parse_next(input)
}

fn keyword<'a>(word: &'static str) -> impl Parser<&'a str, &'a str, EmptyError> {
    bare.verify(move |found: &str| found.eq_ignore_ascii_case(word))
}

fn id<'a>(input: &mut &'a str) -> Parsed<Id<'a>> {
    let piece = alt((take_till(1.., ['"', '\\']).void(), ('\\', any).void()));
    let quoted = delimited('"', repeat::<_, _, (), _, _>(0.., piece).take(), '"');
    preceded(skip, alt((quoted, html, bare))).parse_next(input)
}

fn html<'a>(input: &mut &'a str) -> Parsed<Id<'a>> {
    let depth = std::cell::Cell::new(1_usize);
    let is_inside = |c: char| {
        depth.set(depth.get() + usize::from(c == '<') - usize::from(c == '>'));
        depth.get() > 0
    };
    delimited('<', take_while(0.., is_inside), '>').parse_next(input)
}

fn attribute<'a>(input: &mut &'a str) -> Parsed<(Id<'a>, Id<'a>)> {
    (id, preceded(mark("="), id)).parse_next(input)
}

fn separator(input: &mut &str) -> Parsed<()> {
    (skip, opt(one_of([',', ';']))).void().parse_next(input)
}

fn attributes<'a>(input: &mut &'a str) -> Parsed<Attributes<'a>> {
    let mut all = Vec::new();
    while opt(mark("[")).parse_next(input)?.is_some() {
        let list = repeat::<_, _, Vec<_>, _, _>(0.., terminated(attribute, separator));
        all.extend(terminated(list, mark("]")).parse_next(input)?);
    }
    Ok(all)
}

/// The opening of a graph up to its brace, and whether the graph is directed.
pub(super) fn header(input: &mut &str) -> Parsed<bool> {
    let kind = alt((Caseless("digraph").value(true), Caseless("graph").value(false)));
    delimited((opt(keyword("strict")), skip), kind, (opt(id), mark("{"))).parse_next(input)
}

pub(super) fn statement<'a>(input: &mut &'a str) -> Parsed<Statement<'a>> {
    let node = || terminated(id, repeat::<_, _, (), _, _>(0..=2, (mark(":"), id)));
    let nodes = winnow::combinator::separated(1.., node(), mark("->"));
    let statement = alt((
        mark("}").value(Statement::Close),
        (opt((keyword("subgraph"), opt(id))), mark("{")).value(Statement::Open),
        preceded(keyword("graph"), attributes).map(Statement::Graph),
        preceded(keyword("node"), attributes).map(Statement::NodeDefaults),
        preceded(keyword("edge"), attributes).map(Statement::EdgeDefaults),
        attribute.map(|attribute| Statement::Graph(vec![attribute])),
        (nodes, attributes).map(|(nodes, attributes)| Statement::Path(nodes, attributes)),
    ));
    terminated(statement, separator).parse_next(input)
}

/// The text that a label shows.
pub(super) fn unescape(label: Id<'_>) -> Cow<'_, str> {
    if !label.contains(['\\', '&']) {
        return label.into();
    }
    let (mut text, mut characters) = (String::new(), label.chars().peekable());
    while let Some(c) = characters.next() {
        match characters.next_if(|next| c == '\\' && "\"\\n".contains(*next)) {
            Some('n') => text.push('\n'),
            escaped => text.push(escaped.unwrap_or(c)),
        }
    }
    text.replace("&amp;", "&").into()
}
