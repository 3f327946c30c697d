//! The hypothesis carried back to the user's symbols.

use super::minimal_automaton;
use crate::{Budget, Codec, Dfa, Error, Family, Grammar, Hypothesis, Model, Result, Rule, Spelled};

/// The hypothesis as a grammar, carried back some way.
pub(super) struct Carried {
    pub codec: Codec,
    pub grammar: Grammar,
    /// The number of steps that are still in front of it.
    pub steps: usize,
}

impl Model {
    /// The codec, with every letter that the hypothesis can accept.
    pub(super) fn complete_codec(&self, budget: &Budget) -> Result<Codec> {
        let mut codec = self.codec().clone();
        if self.hypothesis.language().is_open() {
            codec.valid_encodings(budget)?;
        }
        Ok(codec)
    }

    /// The grammar of the hypothesis, if it has one, carried back until `until` steps are in
    /// front of it or one blocks the way. If `unambiguous`, a regular one is determinised first.
    pub(super) fn carried(
        &self,
        until: usize,
        unambiguous: bool,
        budget: &Budget,
    ) -> Result<Option<Carried>> {
        let mut codec = self.complete_codec(budget)?;
        let (language, letters) = (self.hypothesis.language(), codec.letters().len());
        let automaton =
            if unambiguous { minimal_automaton(&self.hypothesis, letters, budget)? } else { None };
        let grammar = match automaton {
            Some(dfa) => Some(dfa.to_grammar(budget)?),
            None => language.grammar(letters, budget)?,
        };
        let Some(grammar) = grammar else { return Ok(None) };
        let (grammar, steps) = codec.carry_back(grammar, until, budget)?;
        Ok(Some(Carried { codec, grammar, steps }))
    }

    /// A small grammar of the language, with the unsmoothed probabilities if there are any.
    /// The class `other` has none.
    pub fn grammar(&self, budget: &Budget) -> Result<Spelled<Grammar>> {
        if let (Hypothesis::Grammar(grammar), []) = (&self.hypothesis, self.codec.steps()) {
            return Ok(Spelled { alphabet: self.symbols().clone(), value: grammar.clone() });
        }
        match self.carried(0, false, budget)? {
            Some(Carried { grammar, steps: 0, .. }) => {
                let value = self.over_own_symbols(grammar)?.tidied(budget)?;
                Ok(Spelled { alphabet: self.symbols().clone(), value })
            }
            _ => Err(Error::Unsupported(format!(
                "the class is `{}`, so there is no grammar: the model is the {}{}",
                self.class.within,
                self.hypothesis.language().describe(),
                if self.codec.steps().is_empty() { "" } else { ", read through the transforms" },
            ))),
        }
    }

    /// Without the rules for symbols that the model never saw, which a coding may bring.
    pub(super) fn over_own_symbols(&self, grammar: Grammar) -> Result<Grammar> {
        let is_known =
            |rule: &Rule| rule.terminals().all(|one| (one as usize) < self.symbols().len());
        grammar.changed(|rules| rules.into_iter().filter(is_known).collect())
    }

    /// The minimal automaton of the language, if the hypothesis stays regular on the way back.
    pub fn automaton(&self, budget: &Budget) -> Result<Option<Spelled<Dfa>>> {
        self.automaton_after(0, budget)
    }

    /// The minimal automaton of the encodings after that many steps, if they stay regular.
    pub(super) fn automaton_after(
        &self,
        steps: usize,
        budget: &Budget,
    ) -> Result<Option<Spelled<Dfa>>> {
        let language = self.hypothesis.language();
        let later = &self.codec.steps()[steps..];
        if later.iter().rfold(language.family(), |inner, step| step.family(inner))
            != Family::Regular
        {
            return Ok(None);
        }
        let (codec, dfa) = if later.is_empty() {
            let codec = self.complete_codec(budget)?;
            let dfa = minimal_automaton(&self.hypothesis, codec.letters().len(), budget)?;
            (codec, dfa)
        } else {
            let Some(carried) = self.carried(steps, false, budget)? else { return Ok(None) };
            (carried.codec, carried.grammar.to_minimal_automaton(budget)?)
        };
        Ok(dfa.map(|value| Spelled { alphabet: codec.letters_after(steps).clone(), value }))
    }

    /// The minimal automaton of a regular hypothesis, over the learner's letters. It is cut down
    /// to the valid encodings where those are known to be regular.
    pub fn control_automaton(&self, budget: &Budget) -> Result<Option<Spelled<Dfa>>> {
        let Some(mut whole) = self.automaton_after(self.codec.steps().len(), budget)? else {
            return Ok(None);
        };
        let mut codec = self.complete_codec(budget)?;
        if let Some(valid) = crate::Kinds::new(&mut codec, budget)?.valid_letters(&codec, budget)? {
            whole.value = whole.value.intersect(&valid, budget)?.minimize();
        }
        Ok(Some(whole))
    }
}
