//! Whoever knows the language: a closure, a model, or a program.

use super::Batch;
use crate::{Alphabet, Budget, Checker, Error, Lexer, Model, Result, Symbol, Verdict};

/// Takes the index of a word in its batch, and whether that word is in the language.
pub type Reply<'a> = &'a mut dyn FnMut(usize, bool) -> Result<()>;

/// Says whether words over the user's symbols are in a language.
///
/// A closure from `&str` to `bool` is one. It is given the empty word as `""`.
pub trait Oracle {
    /// Calls `reply` once for each of `words`, in any order, as soon as its answer is known.
    /// `lexer` has the texts of the symbols, and writes words.
    fn answer(
        &mut self,
        words: &Batch,
        lexer: &Lexer,
        budget: &Budget,
        reply: Reply<'_>,
    ) -> Result<()>;

    /// The model whose language this is. A pipeline then asks that model directly, and compares
    /// hypotheses with it.
    fn target(&self) -> Option<&Model> {
        None
    }
}

impl<F: FnMut(&str) -> bool> Oracle for F {
    fn answer(
        &mut self,
        words: &Batch,
        lexer: &Lexer,
        budget: &Budget,
        reply: Reply<'_>,
    ) -> Result<()> {
        words.iter().enumerate().try_for_each(|(index, word)| {
            budget.check()?;
            reply(index, if word.is_empty() { self("") } else { self(&lexer.write(word)) })
        })
    }
}

/// A model as an oracle.
#[derive(Debug, Clone)]
pub struct Target(pub Model);

impl Oracle for Target {
    fn answer(
        &mut self,
        words: &Batch,
        lexer: &Lexer,
        budget: &Budget,
        reply: Reply<'_>,
    ) -> Result<()> {
        Prepared::new(&self.0, lexer.alphabet(), budget).answer(words, lexer, budget, reply)
    }

    fn target(&self) -> Option<&Model> {
        Some(&self.0)
    }
}

/// A model prepared for the words of one inquiry.
pub(super) struct Prepared {
    checker: Checker,
    /// The model's symbol for each symbol of the questions.
    symbols: Vec<Symbol>,
}

impl Prepared {
    pub fn new(model: &Model, asked: &Alphabet, budget: &Budget) -> Self {
        let own = |text| model.symbols().get(text).unwrap_or(Symbol::MAX);
        Self { checker: model.checker(budget), symbols: asked.texts().map(own).collect() }
    }
}

impl Oracle for Prepared {
    fn answer(&mut self, words: &Batch, _: &Lexer, _: &Budget, reply: Reply<'_>) -> Result<()> {
        let mut spelled = Vec::new();
        words.iter().enumerate().try_for_each(|(index, word)| {
            spelled.clear();
            spelled.extend(word.iter().map(|&symbol| self.symbols[symbol as usize]));
            reply(index, self.checker.check_symbols(&spelled)? == Verdict::Accept)
        })
    }
}

/// The answers of `oracle` for `words`, in their order.
pub(super) fn answers(
    oracle: &mut dyn Oracle,
    words: &Batch,
    lexer: &Lexer,
    budget: &Budget,
) -> Result<Vec<bool>> {
    let fault = |index, reason: &str| Error::Teacher {
        word: lexer.alphabet().quote(words.get(index)),
        reason: reason.to_owned(),
    };
    let mut answers = vec![None; words.len()];
    if !words.is_empty() {
        oracle.answer(words, lexer, budget, &mut |index, answer| {
            let slot = answers.get_mut(index);
            let slot = slot.ok_or_else(|| Error::malformed("answer", "no such word was asked"))?;
            let is_opposite = slot.replace(answer) == Some(!answer);
            if is_opposite { Err(fault(index, "answered both ways")) } else { Ok(()) }
        })?;
    }
    match answers.iter().position(Option::is_none) {
        Some(index) => Err(fault(index, "gave no answer")),
        None => Ok(answers.into_iter().map(|answer| answer == Some(true)).collect()),
    }
}
