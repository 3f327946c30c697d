//! Chou and Fu's transformation rules, which make a basic transition network an augmented one.
//!
//! Encoding rewrites the leftmost match until none is left. Decoding applies the opposite rule at
//! the rightmost match. A word for which either does not end, or which does not come back, is
//! outside the domain: learning refuses it, and a model rejects it. Whether rewriting ends cannot be
//! told in general, so a word of length n has about n² rewritings, each at the cost of the rule.

use std::sync::Arc;

use gi_core::step::{Coding, Step};
use gi_core::{
    Alphabet, Budget, Effort, Error, Lexer, Result, Spelling, Transform, Unit, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The steps that one word may take, unless time is limited.
const STEPS: usize = 1_000_000_000;

/// A word may grow to this many times what one rewriting of each symbol would give.
const GROWTH: usize = 8;

/// Limits treat a word as this much longer, so that short words have room too.
const MARGIN: usize = 32;

/// Shows a word with every match of one string rewritten to another.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rewrite {
    /// What is replaced: characters, or tokens if either side has a blank.
    pub from: String,
    /// What replaces it.
    pub to: String,
}

impl Rewrite {
    /// The rule that rewrites `from` to `to`.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), to: to.into() }
    }
}

impl Transform for Rewrite {
    fn lower(&self) -> Result<Vec<Step>> {
        let sides = [&self.from, &self.to];
        let has_blank = sides.iter().any(|side| side.contains(char::is_whitespace));
        let unit = if has_blank { Unit::Tokens } else { Unit::Chars };
        let mut lexer = Lexer::new(Spelling { unit, lowercase: false });
        let [from, to] = sides.map(|side| -> Vec<String> {
            lexer
                .word(side)
                .iter()
                .map(|&symbol| lexer.alphabet().text(symbol).to_owned())
                .collect()
        });
        if from.is_empty() || to.is_empty() || from == to {
            return Err(Error::parameter("rewrite", "the two sides must differ, and not be empty"));
        }
        let mirrored = |side: &[String]| side.iter().rev().cloned().collect();
        let backward = Rule { from: mirrored(&to), to: mirrored(&from) };
        Ok(vec![Step::Opaque(Arc::new(Rewriting { forward: Rule { from, to }, backward }))])
    }

    fn notation(&self, inner: &str) -> String {
        format!("REWRITE({} → {}, {inner})", self.from, self.to)
    }
}

#[derive(Debug)]
struct Rule {
    from: Vec<String>,
    to: Vec<String>,
}

impl Rule {
    /// `word` with the leftmost match rewritten until none is left, if that ends.
    fn apply<'a>(&'a self, word: &[&'a str], budget: &Budget) -> Result<Option<Vec<&'a str>>> {
        let room = word.len() + MARGIN;
        let (mut left, longest) = (room.saturating_mul(room), GROWTH * room * self.to.len());
        let mut effort = Effort::new(budget, "steps of rewriting", STEPS);
        // What is done has no match, so the first one that ends at its end is the leftmost.
        let (mut done, mut rest): (Vec<&str>, Vec<&str>) = (Vec::new(), mirrored(word));
        while let Some(symbol) = rest.pop() {
            effort.spend(self.from.len())?;
            done.push(symbol);
            let start = done.len().saturating_sub(self.from.len());
            if done[start..] == self.from[..] {
                if left == 0 || done.len() + rest.len() > longest {
                    return Ok(None);
                }
                left -= 1;
                done.truncate(start);
                rest.extend(self.to.iter().rev().map(String::as_str));
            }
        }
        Ok(Some(done))
    }
}

fn mirrored<'a>(word: &[&'a str]) -> Vec<&'a str> {
    word.iter().rev().copied().collect()
}

fn quote(word: &[&str]) -> String {
    let mut alphabet = Alphabet::default();
    let symbols: Vec<_> = word.iter().map(|text| alphabet.intern(text)).collect();
    alphabet.quote(&symbols)
}

fn owned(word: Vec<&str>) -> Vec<String> {
    word.into_iter().map(str::to_owned).collect()
}

#[derive(Debug)]
struct Rewriting {
    forward: Rule,
    /// The opposite rule, for words that are read from the right.
    backward: Rule,
}

impl Rewriting {
    fn undo<'a>(&'a self, letters: &[&'a str], budget: &Budget) -> Result<Option<Vec<&'a str>>> {
        Ok(self.backward.apply(&mirrored(letters), budget)?.map(|word| mirrored(&word)))
    }
}

impl Coding for Rewriting {
    fn encode(&self, word: &[&str], budget: &Budget) -> Result<Result<Vec<String>, String>> {
        let Some(letters) = self.forward.apply(word, budget)? else {
            return Ok(Err("the rewriting does not end".to_owned()));
        };
        let fault = match self.undo(&letters, budget)? {
            Some(back) if back == word => return Ok(Ok(owned(letters))),
            Some(back) => format!("gives {}", quote(&back)),
            None => "does not end".to_owned(),
        };
        Ok(Err(format!(
            "it is rewritten to {}, on which the opposite rule {fault}",
            quote(&letters)
        )))
    }

    fn decode(&self, letters: &[&str], budget: &Budget) -> Result<Result<Vec<String>, String>> {
        let Some(word) = self.undo(letters, budget)? else {
            return Ok(Err("the opposite rule does not end".to_owned()));
        };
        Ok(match self.forward.apply(&word, budget)? {
            Some(again) if again == letters => Ok(owned(word)),
            _ => Err(format!(
                "the opposite rule gives {}, which is not rewritten to it",
                quote(&word)
            )),
        })
    }

    fn keeps_length(&self) -> bool {
        self.forward.from.len() == self.forward.to.len()
    }
}

register!(Transform Rewrite as "rewrite" {
    summary: "Rewrites one string to another, as the rules of an augmented transition network do",
    source: "Chou and Fu 1976",
    example: "rewrite(\"bbc\", \"bcb\")",
    positional: 2,
});
