//! Learning a grammar whose nonterminals are known (Angluin's L^cf).
//!
//! The learner starts with every rule in Chomsky normal form, and may ask whether a nonterminal of
//! the target derives a word. Its language always holds the target's, so a counterexample is a word
//! too many. Queries along a derivation of that word find a rule that the target cannot have.
//!
//! The nonterminals are those of the target's Chomsky normal form. It is our own choice to use a
//! counterexample until it has no derivation left, and to drop with a wrong rule all others that
//! the same words refute. Rules that do no harm stay, so the result is seldom the target's own
//! grammar. Equivalence of grammars is undecidable: the teacher tests it up to a length and on
//! random words, and the findings say how far. With n nonterminals and s letters there are at most
//! n³ + ns diagnoses, each of one parse.

use gi_core::{
    Budget, Element, Error, Family, Hypothesis, Learner, Needs, Nonterminal, Parser, Profile,
    Result, Symbol, Teacher, register,
};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::effort;
use super::informant::{diagnose, target_grammar};
use crate::production::{
    Production, check_grammar_size, children, grammar, grammar_from, normal_form_rules,
};

/// The teacher and the diagnosis hold this many grammars at a time.
const COPIES: usize = 4;

/// What each rule costs in a diagnosis, in steps of effort.
const RULE_STEPS: usize = 100;

/// Learns the language of a `--target` grammar by asking which words its nonterminals derive.
/// Equivalence is only tested: on all words up to a length, and on random ones.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lcf {}

/// Answers the queries on nonterminals.
struct Informant {
    parsers: Vec<Parser>,
    answers: FxHashMap<(Nonterminal, Vec<Symbol>), bool>,
}

impl Informant {
    fn derives(
        &mut self,
        lhs: Nonterminal,
        word: &[Symbol],
        teacher: &mut dyn Teacher,
        budget: &Budget,
    ) -> Result<bool> {
        let question = (lhs, word.to_vec());
        if let Some(&answer) = self.answers.get(&question) {
            return Ok(answer);
        }
        teacher.count("nonterminal");
        let answer = self.parsers[lhs as usize].accepts(word, budget)?;
        self.answers.insert(question, answer);
        Ok(answer)
    }
}

impl Learner for Lcf {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Queries, "CFG", Family::ContextFree).exact())
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        let target = target_grammar("lcf", teacher, budget)?.chomsky_normal_form(budget)?;
        let (nonterminals, letters) = (target.nonterminals(), teacher.alphabet().symbols());
        let count = nonterminals.len();
        budget.check_states(count)?;
        let sides = count.saturating_pow(2).saturating_add(letters.len());
        let all = count.saturating_mul(sides).saturating_mul(COPIES);
        check_grammar_size(all, all.saturating_mul(2), budget)?;
        let hidden: Vec<_> = target.rules().iter().map(Production::of).collect();
        let parsers = nonterminals.clone().map(|lhs| Ok(Parser::from(grammar_from(lhs, &hidden)?)));
        let mut informant =
            Informant { parsers: parsers.collect::<Result<_>>()?, answers: FxHashMap::default() };

        let mut rules: Vec<_> =
            normal_form_rules(nonterminals.clone(), 1..nonterminals.end, letters).collect();
        rules.extend(teacher.member(&[], budget)?.then(|| Production::new(0, [])));
        let (all, mut effort) = (rules.len(), effort(None, budget));
        loop {
            budget.progress("rules dropped", (all - rules.len()) as u64, None);
            let hypothesis = Hypothesis::Grammar(grammar(&rules)?.trimmed()?);
            let Some(negative) = teacher.counterexample(&hypothesis, budget)? else {
                return Ok(hypothesis);
            };
            let before = rules.len();
            let mut ask = |lhs, word: &[Symbol]| informant.derives(lhs, word, teacher, budget);
            while let Some(fault) = diagnose(&rules, &negative, budget, &mut ask)? {
                effort.spend(RULE_STEPS * rules.len())?;
                let mut ask_all = |word: &[Symbol]| -> Result<Vec<bool>> {
                    nonterminals.clone().map(|lhs| ask(lhs, word)).collect()
                };
                let whole = ask_all(&fault.word)?;
                let parts =
                    fault.parts.iter().map(|part| ask_all(part)).collect::<Result<Vec<_>>>()?;
                let is_refuted = |rule: &Production| match rule.rhs[..] {
                    _ if whole[rule.lhs as usize] || rule.rhs.len() != fault.rule.rhs.len() => {
                        false
                    }
                    [Element::Terminal(_)] => rule.rhs == fault.rule.rhs,
                    _ => children(&rule.rhs).zip(&parts).all(|(child, has)| has[child as usize]),
                };
                rules.retain(|rule| *rule != fault.rule && !is_refuted(rule));
            }
            if rules.len() == before {
                let reason = "contradicts the grammar of its target".to_owned();
                return Err(Error::Teacher { word: teacher.quote(&negative), reason });
            }
        }
    }
}

register!(Learner Lcf as "lcf" {
    summary: "Drops the wrong ones of all rules, by asking which words a nonterminal derives",
    source: "Angluin 1987",
    example: "lcf",
});
