//! Reading a pattern.

use gi_core::{Alphabet, Budget, Dfa, Pairing, Pattern, Spelled, Symbol, Term};

use super::is_variable;
use crate::model::grammar::read::{Line, lines, read_lines};
use crate::model::grammar::syntax::{Token, tokenize};
use crate::{Error, Result};

const STATEMENTS: &str = "after `pattern` come lines such as `alphabet a b`, `pairs r l, u d`, \
                          `lengths equal`, and `set x1` above a regular grammar";

/// The keyword that `line` starts with, unless it is a rule for a nonterminal of that name.
fn keyword(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    let first =
        words.next().filter(|one| ["pattern", "alphabet", "pairs", "lengths", "set"].contains(one));
    first.filter(|_| {
        !words.next().is_some_and(|next| next.starts_with("->") || next.starts_with(['→', '(']))
    })
}

/// Whether `text` starts as a pattern does.
pub(in crate::model) fn opens(text: &str) -> bool {
    lines(text)
        .next()
        .is_some_and(|(line, _)| matches!(keyword(line), Some("pattern" | "alphabet")))
}

/// A line with a keyword, and the lines below it that have none.
struct Statement<'a> {
    keyword: &'a str,
    line: u64,
    tokens: Vec<Token<'a>>,
    below: Vec<Line<'a>>,
}

fn statements<'a>(name: &str, text: &'a str) -> Result<Vec<Statement<'a>>> {
    let mut statements = Vec::<Statement>::new();
    for (code, line) in lines(text) {
        if let Some(keyword) = keyword(code) {
            if keyword != "set" && statements.iter().any(|earlier| earlier.keyword == keyword) {
                return Err(Error::at(name, line, format!("`{keyword}` comes twice")));
            }
            let mut tokens = Vec::new();
            tokenize(&code[keyword.len()..], &mut tokens)
                .map_err(|why| Error::at(name, line, why))?;
            tokens.retain(|token| *token != Token::Empty);
            statements.push(Statement { keyword, line, tokens, below: Vec::new() });
            continue;
        }
        let set = statements.last_mut().filter(|last| last.keyword == "set");
        set.ok_or_else(|| Error::at(name, line, STATEMENTS))?.below.push((code, line));
    }
    Ok(statements)
}

fn letter_text<'a>(token: &'a Token) -> Result<&'a str, String> {
    match token {
        Token::Bare(text) => Ok(text),
        Token::Quoted(text) => Ok(text),
        _ => {
            Err("letters are apart by blanks, and one that is punctuation needs quotes".to_owned())
        }
    }
}

/// The names that the lines read so far have brought.
struct Names {
    alphabet: Alphabet,
    variables: Alphabet,
}

impl Names {
    fn letter(&self, text: &str) -> Result<Symbol, String> {
        self.alphabet.get(text).ok_or_else(|| {
            format!("`{text}` is not in the alphabet; letters, and variables such as x1, are apart by blanks")
        })
    }

    fn term(&mut self, token: &Token) -> Result<Term, String> {
        match token {
            Token::Bare(text) if is_variable(text) => match text.strip_prefix('~') {
                None => Ok(Term::Variable(self.variables.intern(text) as usize)),
                Some(plain) => (self.variables.get(plain).map(|one| Term::Barred(one as usize)))
                    .ok_or_else(|| format!("`{plain}` must come before `{text}`")),
            },
            _ => self.letter(letter_text(token)?).map(Term::Letter),
        }
    }

    fn pairing(&self, tokens: &[Token]) -> Result<Pairing, String> {
        let pair = |tokens: &[Token]| match tokens {
            [a, b] => Ok([self.letter(letter_text(a)?)?, self.letter(letter_text(b)?)?]),
            _ => Err("pairs are written `r l, u d`".to_owned()),
        };
        let pairs: Result<Vec<_>, _> =
            tokens.split(|one| *one == Token::Mark(",")).map(pair).collect();
        Pairing::new(pairs?).map_err(|error| error.to_string())
    }

    /// The variable of a `set` statement, and its automaton.
    fn set(&self, name: &str, statement: &Statement) -> Result<(usize, Dfa)> {
        let fault = |cause: &str| Error::at(name, statement.line, cause);
        let variable = match statement.tokens[..] {
            [Token::Bare(variable)] if !statement.below.is_empty() => self.variables.get(variable),
            _ => None,
        };
        let variable = variable.ok_or_else(|| {
            fault("`set` takes a variable of the pattern, and a grammar on the lines below")
        })?;
        let Spelled { alphabet, value } = read_lines(name, statement.below.iter().copied())?;
        let letters: Result<Vec<_>, _> = alphabet.texts().map(|text| self.letter(text)).collect();
        let grammar = value.rename(&letters.map_err(|cause| fault(&cause))?);
        let set = grammar.to_minimal_automaton(&Budget::default()).map_err(Error::blaming(name))?;
        Ok((variable as usize, set.ok_or_else(|| fault("the grammar of a set must be regular"))?))
    }
}

pub(in crate::model) fn read(name: &str, text: &str) -> Result<Spelled<Pattern>> {
    let statements = statements(name, text)?;
    let find = |keyword| statements.iter().find(|one| one.keyword == keyword);
    let at = |statement: &Statement| {
        let line = statement.line;
        move |cause: String| Error::at(name, line, cause)
    };
    let (Some(terms), Some(letters)) = (find("pattern"), find("alphabet")) else {
        let cause = "a pattern needs two lines, such as `pattern 0 x 0 1 x` and `alphabet 0 1`";
        return Err(Error::in_file(name, cause));
    };
    let alphabet = letters.tokens.iter().map(letter_text).collect::<Result<_, _>>();
    let mut names =
        Names { alphabet: alphabet.map_err(at(letters))?, variables: Alphabet::default() };
    let read: Result<_, _> = terms.tokens.iter().map(|token| names.term(token)).collect();
    let mut pattern = Pattern::new(read.map_err(at(terms))?)?;
    if let Some(pairs) = find("pairs") {
        pattern = pattern.with_pairing(names.pairing(&pairs.tokens).map_err(at(pairs))?);
    } else if pattern.has_bars() {
        return Err(Error::at(name, terms.line, "a bar needs a line such as `pairs r l, u d`"));
    }
    if let Some(lengths) = find("lengths").filter(|one| one.tokens != [Token::Bare("equal")]) {
        return Err(Error::at(name, lengths.line, "`lengths` can only be `equal`"));
    }
    let mut sets = vec![None; pattern.variables()];
    for statement in statements.iter().filter(|one| one.keyword == "set") {
        let (variable, set) = names.set(name, statement)?;
        if sets[variable].replace(set).is_some() {
            return Err(Error::at(name, statement.line, "that variable has a set already"));
        }
    }
    let value = pattern.with_equal_lengths(find("lengths").is_some()).with_sets(sets)?;
    Ok(Spelled { alphabet: names.alphabet, value })
}
