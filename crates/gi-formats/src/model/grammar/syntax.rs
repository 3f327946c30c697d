//! The tokens of one line of a grammar.
//!
//! Quotes have no escapes, because NLTK's have none: `'\'` is a backslash. A terminal that neither
//! kind of quote can hold is a JSON string after a dollar sign, which NLTK's syntax does not use.

use std::borrow::Cow;

use gi_core::EMPTY_WORD;
use winnow::Parser;
use winnow::ascii::float;
use winnow::combinator::{alt, delimited, preceded, repeat};
use winnow::error::EmptyError;
use winnow::stream::Stream;
use winnow::token::{any, none_of, one_of, take_till, take_while};

type Parsed<T> = Result<T, EmptyError>;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token<'a> {
    /// A nonterminal, a variable or a terminal.
    Bare(&'a str),
    Quoted(Cow<'a, str>),
    Empty,
    Probability(f64),
    /// `->`
    Rewrites,
    /// `<-`
    From,
    Bar,
    /// A round bracket or a comma: syntax in a rule with components, and elsewhere a terminal.
    Mark(&'a str),
}

/// Adds the tokens of `line` to `tokens`.
pub(super) fn tokenize<'a>(mut line: &'a str, tokens: &mut Vec<Token<'a>>) -> Result<(), String> {
    loop {
        line = line.trim_start();
        let Some(first) = line.chars().next() else { return Ok(()) };
        tokens.push(token(&mut line).map_err(|_| match first {
            '"' | '\'' | '$' => "a quote is not closed".to_owned(),
            '#' => {
                "a comment takes a line of its own, and the terminal is written \"#\"".to_owned()
            }
            '[' => "a probability is written [0.25], and the terminal \"[\"".to_owned(),
            _ => format!("the terminal `{first}` needs quotes"),
        })?);
    }
}

fn token<'a>(input: &mut &'a str) -> Parsed<Token<'a>> {
    let blanks = || take_while(0.., char::is_whitespace);
    alt((
        bare.map(|text| if text == EMPTY_WORD { Token::Empty } else { Token::Bare(text) }),
        alt(("->", "→")).value(Token::Rewrites),
        alt(("<-", "←")).value(Token::From),
        '|'.value(Token::Bar),
        one_of(['(', ')', ',']).take().map(Token::Mark),
        quoted.map(|text| if text.is_empty() { Token::Empty } else { Token::Quoted(text) }),
        delimited(('[', blanks()), float, (blanks(), ']')).map(Token::Probability),
    ))
    .parse_next(input)
}

fn bare<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let ends_name = |&(at, c): &(usize, char)| match c {
        '-' | '<' | '$' => ["->", "<-", "$\""].iter().any(|mark| input[at..].starts_with(mark)),
        '|' | '"' | '\'' | '[' | ']' | '#' | '(' | ')' | ',' | '→' | '←' => true,
        _ => c.is_whitespace(),
    };
    match input.char_indices().find(ends_name).map_or(input.len(), |(at, _)| at) {
        0 => Err(EmptyError),
        length => Ok(input.next_slice(length)),
    }
}

fn quoted<'a>(input: &mut &'a str) -> Parsed<Cow<'a, str>> {
    let between = |quote: char| delimited(quote, take_till(0.., quote), quote).map(Cow::Borrowed);
    let escaped = repeat::<_, _, (), _, _>(0.., alt((preceded('\\', any), none_of('"'))));
    let json = ('"', escaped, '"').take().verify_map(|text| serde_json::from_str(text).ok());
    alt((between('"'), between('\''), preceded('$', json).map(Cow::Owned))).parse_next(input)
}

/// Whether `text` reads as one bare token wherever it stands.
pub(super) fn is_bare(text: &str) -> bool {
    text != EMPTY_WORD
        && !text.starts_with('%')
        && !text.contains(|c: char| c == '\\' || c.is_control())
        && bare.parse(text).is_ok()
}

/// Whether a bare `text` is taken for a nonterminal even if it has no rule, as `NP` and `aSb` are.
pub(super) fn looks_like_nonterminal(text: &str) -> bool {
    text.contains(char::is_uppercase)
}

/// Whether `text` is `x1`, `x2` or the like.
pub(super) fn looks_like_variable(text: &str) -> bool {
    let is_number = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('x').is_some_and(is_number)
}

/// `text` in the first of `quotes` that can hold it on one line.
pub(super) fn quote(text: &str, quotes: [char; 2]) -> Option<String> {
    let quote = quotes.into_iter().find(|&quote| !text.contains([quote, '\n', '\r']))?;
    Some(format!("{quote}{text}{quote}"))
}
