//! Reading a grammar's text: NLTK's syntax, with bare terminals, `ε` and rules with components.

use gi_core::{Element, Grammar, Item, Rule, Spelled, Symbol};
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::syntax::{Token, looks_like_nonterminal, looks_like_variable, tokenize};
use crate::{Error, Result};

const COMMA: Token = Token::Mark(",");
const CLOSE: Token = Token::Mark(")");

/// A line that is neither blank nor a comment, and its number.
pub(super) type Line<'a> = (&'a str, u64);

/// Whether `text` starts as a grammar does.
pub(in crate::model) fn opens(text: &str) -> bool {
    let mut tokens = Vec::new();
    // What is wrong with the rest of the line is for the reader to say.
    let _ = tokenize(lines(text).next().map_or("", |(line, _)| line), &mut tokens);
    matches!(
        tokens[..],
        [Token::Bare(_), Token::Rewrites | Token::Mark("("), ..]
            | [Token::Bare("%start" | "%"), ..]
    )
}

pub(in crate::model) fn read(name: &str, text: &str) -> Result<Spelled<Grammar>> {
    read_lines(name, lines(text))
}

/// A bare name is a nonterminal if it has a rule anywhere, so the lines are read twice.
pub(super) fn read_lines<'a>(
    name: &str,
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Spelled<Grammar>> {
    let mut draft = nonterminals(name, lines.clone())?;
    for_each_statement(name, lines, |tokens, _| match tokens {
        [Token::Bare(head), Token::Rewrites, rest @ ..] => add_context_free(&mut draft, head, rest),
        [Token::Bare(head), Token::Mark("("), rest @ ..] => {
            add_with_components(&mut draft, head, rest)
        }
        _ => Ok(()),
    })?;
    draft.finish().map_err(Error::blaming(name))
}

/// A draft that knows the start and every other nonterminal.
fn nonterminals<'a>(name: &str, lines: impl Iterator<Item = Line<'a>>) -> Result<Draft> {
    let (mut start, mut heads) = (None, Vec::new());
    for_each_statement(name, lines, |tokens, line| {
        match *tokens {
            [Token::Bare("%start"), Token::Bare(symbol)]
            | [Token::Bare("%"), Token::Bare("start"), Token::Bare(symbol)] => {
                start = Some((symbol, line));
            }
            [Token::Bare(head), Token::Rewrites | Token::Mark("("), ..] => heads.push(head),
            [Token::Bare("%start"), ..] => return Err("`%start` takes one nonterminal".to_owned()),
            _ => {
                let shape = "a rule looks like `S -> a S b` or `A(a x1, b x2) <- A(x1, x2)`";
                return Err(shape.to_owned());
            }
        }
        Ok(())
    })?;
    let first = *heads.first().ok_or_else(|| Error::in_file(name, "the grammar has no rules"))?;
    if let Some((symbol, line)) = start.filter(|(symbol, _)| !heads.contains(symbol)) {
        return Err(Error::at(name, line, format!("the start `{symbol}` has no rule")));
    }
    let mut draft = Draft::new(start.map_or(first, |(symbol, _)| symbol));
    heads.iter().for_each(|head| _ = draft.nonterminals.intern(head));
    Ok(draft)
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_code = |(line, _): &Line| !line.is_empty() && !line.starts_with('#');
    text.lines().map(str::trim).zip(1..).filter(is_code)
}

/// Shows `visit` the tokens of each rule or directive, and the line that it starts on. It goes on
/// after a final backslash, and on a line that starts with a bar.
fn for_each_statement<'a>(
    name: &str,
    lines: impl Iterator<Item = Line<'a>>,
    mut visit: impl FnMut(&[Token<'a>], u64) -> Result<(), String>,
) -> Result<()> {
    let (mut lines, mut tokens, mut start) = (lines.peekable(), Vec::new(), None);
    while let Some((code, line)) = lines.next() {
        let first_line = *start.get_or_insert(line);
        tokenize(code.strip_suffix('\\').unwrap_or(code), &mut tokens)
            .map_err(|cause| Error::at(name, line, cause))?;
        if lines.peek().is_none_or(|(next, _)| !code.ends_with('\\') && !next.starts_with('|')) {
            visit(&tokens, first_line).map_err(|cause| Error::at(name, first_line, cause))?;
            tokens.clear();
            start = None;
        }
    }
    Ok(())
}

fn split_probability<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], Option<f64>) {
    match tokens {
        [rest @ .., Token::Probability(probability)] => (rest, Some(*probability)),
        _ => (tokens, None),
    }
}

/// `tokens` are those after `S ->`.
fn add_context_free(draft: &mut Draft, head: &str, tokens: &[Token]) -> Result<(), String> {
    let lhs = draft.nonterminals.intern(head);
    for alternative in tokens.split(|token| *token == Token::Bar) {
        let (tokens, probability) = split_probability(alternative);
        let mut rhs = Vec::with_capacity(tokens.len());
        for token in tokens.iter().filter(|token| **token != Token::Empty) {
            rhs.push(match token {
                Token::Mark(text) => Element::Terminal(draft.terminals.intern(text)),
                _ => match bare(token).and_then(|text| draft.nonterminals.get(text)) {
                    Some(nonterminal) => Element::Nonterminal(nonterminal),
                    None => Element::Terminal(terminal(draft, token)?),
                },
            });
        }
        draft.add(Rule::context_free(lhs, rhs), probability)?;
    }
    Ok(())
}

/// `tokens` are those after `A(`.
fn add_with_components(draft: &mut Draft, head: &str, tokens: &[Token]) -> Result<(), String> {
    const RIGHT_SIDE: &str = "a right side looks like `<- A(x1, x2), B(x3)`";
    let (tokens, probability) = split_probability(tokens);
    let end = tokens.iter().position(|token| *token == CLOSE).ok_or("a bracket is not closed")?;
    let right = match &tokens[end + 1..] {
        [] => &[],
        [Token::From, right @ ..] => right,
        _ => return Err(RIGHT_SIDE.to_owned()),
    };
    let (mut children, mut variables) = (Vec::new(), FxHashMap::default());
    for (call, child) in right.split_inclusive(|token| *token == CLOSE).zip(0..) {
        let call = call.strip_prefix(&[COMMA]).unwrap_or(call);
        let [Token::Bare(name), Token::Mark("("), arguments @ .., Token::Mark(")")] = call else {
            return Err(RIGHT_SIDE.to_owned());
        };
        children.push(draft.nonterminals.get(name).ok_or_else(|| format!("`{name}` has no rule"))?);
        for (argument, component) in arguments.split(|token| *token == COMMA).zip(0..) {
            let [Token::Bare(variable)] = argument else { return Err(RIGHT_SIDE.to_owned()) };
            if variables.insert(*variable, Some(Item::Part(child, component))).is_some() {
                return Err(format!("the variable `{variable}` is on the right side twice"));
            }
        }
    }
    let mut item = |token: &Token| match bare(token).map(|text| (text, variables.get_mut(text))) {
        Some((text, Some(part))) => part.take().ok_or_else(|| format!("`{text}` is used twice")),
        Some((text, None)) if looks_like_variable(text) => {
            Err(format!("the variable `{text}` is not on the right side; a terminal needs quotes"))
        }
        Some((text, None)) if draft.nonterminals.get(text).is_some() => {
            Err(format!("the nonterminal `{text}` belongs on the right side"))
        }
        _ => terminal(draft, token).map(Item::Terminal),
    };
    let components = tokens[..end]
        .split(|token| *token == COMMA)
        .map(|tokens| {
            tokens.iter().filter(|token| **token != Token::Empty).map(&mut item).collect()
        })
        .collect::<Result<_, _>>()?;
    if let Some((unused, _)) = variables.iter().filter(|(_, part)| part.is_some()).min() {
        return Err(format!("the variable `{unused}` is not used on the left side"));
    }
    let lhs = draft.nonterminals.intern(head);
    draft.add(Rule { lhs, children, components, weight: 1.0 }, probability)
}

fn bare<'a>(token: &Token<'a>) -> Option<&'a str> {
    if let Token::Bare(text) = token { Some(text) } else { None }
}

fn terminal(draft: &mut Draft, token: &Token) -> Result<Symbol, String> {
    match token {
        Token::Bare(text) if looks_like_nonterminal(text) => Err(format!(
            "`{text}` has no rule; symbols are apart by blanks, and a terminal with a capital \
             letter needs quotes"
        )),
        Token::Bare(text) => Ok(draft.terminals.intern(text)),
        Token::Quoted(text) => Ok(draft.terminals.intern(text)),
        Token::Probability(_) => Err("a probability belongs at the end of its rule".to_owned()),
        _ => Err("a terminal that is an arrow, a bar or a bracket needs quotes".to_owned()),
    }
}
