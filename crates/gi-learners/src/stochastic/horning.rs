//! Bayesian enumeration of stochastic context-free grammars (Horning).
//!
//! Grammars are tried best prior first, and the one with the greatest P(G) · P(sample | G) wins.
//! The search ends when no later grammar could win even with a perfect fit, or at its bound, which
//! a notice then gives. With no bound it identifies in the limit, but the cost is exponential: a
//! grammar of about ten signs is within reach, on a few letters.
//!
//! Our own choices: the prior is a generator that spells grammars sign by sign, and each free
//! probability costs half of log₂ of the number of words. Probabilities are fitted by inside-outside
//! from an even start, so for an ambiguous grammar they are a local best. A fit is given up when a
//! hundred more steps like its last would not catch up, and a grammar is passed over if it is 20
//! bits behind the best on 32 of the words, as the true one is once in a million times.

use std::ops::ControlFlow;

use gi_core::{
    Budget, Corpus, Effort, Element, Error, Example, Expected, Family, Grammar, Hypothesis,
    Learner, Needs, Parser, Profile, Result, Rule, Sample, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::enumeration::Enumeration;
use super::estimation::{Progress, estimated, fit, proportions};
use super::measure::{Shape, entropy, plain_words, thinned, total};
use crate::production::{Production, check_grammar_size, children, grammar};

const NAME: &str = "horning";
const LARGEST: usize = 64;

/// Work is counted in steps of the parser. Without a `size` this much is done, some seconds', and
/// more for a large sample. A `size` may take the last amount, unless time is limited.
const STEPS: usize = 600_000_000;
const STEPS_PER_LETTER: usize = 400;
const MOST_STEPS: usize = 1_500_000_000;

/// What a move of the enumeration, a grammar, a word, and a letter that it accepts cost in steps.
const MOVE_STEPS: usize = 3;
const GRAMMAR_STEPS: usize = 500;
const WORD_STEPS: usize = 40;
const LETTER_STEPS: usize = 4;
/// The multiplications in a step, and the passes that take as long as parsing.
const MULTIPLICATIONS: f64 = 100.0;
const PARSING_PASSES: f64 = 8.0;

const TRIAL_WORDS: f64 = 32.0;
const TRIAL_MARGIN: f64 = 20.0;

/// Finds the most probable small stochastic grammar, given the sample.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Horning {
    /// Tries all grammars of up to this many signs, left sides included: `S -> a S b | a b` has 7.
    /// By default it tries as many as a fixed amount of work allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
}

impl Horning {
    /// The search through all grammars of up to `size` signs.
    pub fn new(size: usize) -> Self {
        Self { size: Some(size) }
    }

    fn effort<'a>(&self, letters: usize, budget: &'a Budget) -> Effort<'a> {
        const WHAT: &str = "steps of search for a grammar";
        match self.size {
            Some(_) => Effort::new(budget, WHAT, MOST_STEPS),
            None => Effort::fixed(budget, WHAT, MOST_STEPS.min(STEPS + STEPS_PER_LETTER * letters)),
        }
    }

    /// The shapes within the bound, each with its bits, best prior first.
    fn shapes(&self, letters: usize) -> Vec<(f64, Shape)> {
        let (size, mut shapes) = (self.size.unwrap_or(LARGEST), Vec::new());
        for rules in 1..=size {
            for (nonterminals, length) in
                (1..=rules).flat_map(|n| (0..=size - rules).map(move |l| (n, l)))
            {
                let shape = Shape { nonterminals, rules, length };
                shapes.push((shape.bits(letters), shape));
            }
        }
        shapes.sort_by(|a, b| a.0.total_cmp(&b.0));
        shapes
    }
}

impl Learner for Horning {
    fn profile(&self) -> Result<Profile> {
        if self.size.is_some_and(|size| !(1..=LARGEST).contains(&size)) {
            return Err(Error::parameter(NAME, format!("size is from 1 to {LARGEST}")));
        }
        Ok(Profile::new(Needs::Frequencies, "SCFG", Family::ContextFree))
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let words = plain_words(sample)?;
        let examples: Vec<_> = words.iter().collect();
        let (enumeration, trial) = (Enumeration::new(&examples), thinned(&examples, TRIAL_WORDS));
        let perfect_fit = entropy(examples.iter().map(|example| example.count as f64));
        let (effort, seen) = (self.effort(words.total_length(), budget), total(&examples));
        let mut search = Search { examples: &examples, trial, effort, best: None, tried: 0 };
        for (prior, shape) in self.shapes(enumeration.letters.len()) {
            let own = prior + shape.probability_bits(seen);
            if own + perfect_fit >= search.bits_to_beat() {
                continue;
            }
            budget.check_states(shape.nonterminals)?;
            let end = enumeration.each(shape, &mut |rules| match search.visit(rules, own) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            });
            budget.progress("grammars", search.tried, None);
            match end {
                ControlFlow::Continue(()) => {}
                ControlFlow::Break(Error::TooLarge { .. }) if self.size.is_none() => {
                    budget.notice(&format!(
                        "{NAME} tried the grammars of less than {prior:.1} bits, so a larger one \
                         may be better; size= searches further"
                    ));
                    break;
                }
                ControlFlow::Break(error) => return Err(error),
            }
        }
        if let Some(best) = search.best {
            return Ok(Hypothesis::Grammar(best.grammar));
        }
        budget.notice(&format!(
            "no grammar within {NAME}'s bound derives the sample, so the result only has its \
             letters' frequencies; cook finds larger grammars"
        ));
        letter_frequencies(&words, budget).map(Hypothesis::Grammar)
    }
}

/// `S -> a S | ε` for every letter, with the probabilities that suit `words` best.
fn letter_frequencies(words: &Sample, budget: &Budget) -> Result<Grammar> {
    let letters = words.alphabet().symbols();
    check_grammar_size(letters.len(), 2 * letters.len(), budget)?;
    let mut counts = vec![0.0; letters.len() + 1];
    for example in words.iter() {
        for &letter in example.word.iter().chain([&letters.end]) {
            counts[letter as usize] += example.count as f64;
        }
    }
    let any = |letter| Rule::context_free(0, [Element::Terminal(letter), Element::Nonterminal(0)]);
    estimated(&Grammar::new(letters.map(any).chain([Rule::context_free(0, [])]))?, &counts, 0.0)
}

struct Best {
    grammar: Grammar,
    /// −log₂ of its prior times its likelihood.
    bits: f64,
    /// −log₂ of its likelihood on the words of the trial.
    trial_bits: f64,
}

struct Search<'a> {
    examples: &'a [Example<'a>],
    trial: Vec<Example<'a>>,
    effort: Effort<'a>,
    best: Option<Best>,
    tried: u64,
}

impl Search<'_> {
    fn bits_to_beat(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |best| best.bits)
    }

    /// One move of the enumeration. If that completes a grammar, it takes `own` bits itself.
    fn visit(&mut self, rules: Option<&[Production]>, own: f64) -> Result<()> {
        self.effort.spend(MOVE_STEPS)?;
        let can_end = |rule: &Production| children(&rule.rhs).next().is_none();
        let Some(rules) = rules.filter(|rules| rules.iter().any(can_end)) else { return Ok(()) };
        self.tried += 1;
        self.effort.spend(GRAMMAR_STEPS)?;
        self.try_grammar(&Parser::from(grammar(rules)?), own)
    }

    /// Keeps the grammar of `parser` if it is the best so far.
    fn try_grammar(&mut self, parser: &Parser, own: f64) -> Result<()> {
        let (limit, budget) = (self.bits_to_beat() - own, self.effort.budget());
        let effort = &mut self.effort;
        if !accepts_all(parser, &self.trial, effort)? {
            return Ok(());
        }
        let trial = Corpus::new(parser, &self.trial, budget)?;
        effort.spend(steps(PARSING_PASSES * trial.cost()))?;
        if let Some(best) = &self.best
            && fit_below(&trial, best.trial_bits + TRIAL_MARGIN, effort)?.is_none()
        {
            return Ok(());
        }
        if !accepts_all(parser, self.examples, effort)? {
            return Ok(());
        }
        // The trial tells what parsing all words will cost, before it is too late.
        let scale = self.examples.len() as f64 / self.trial.len() as f64;
        effort.spend(steps(PARSING_PASSES * trial.cost() * scale))?;
        let corpus = Corpus::new(parser, self.examples, budget)?;
        if let Some(last) = fit_below(&corpus, limit, effort)? {
            let weights = proportions(parser.grammar(), &last.counts);
            self.best = Some(Best {
                grammar: estimated(parser.grammar(), &last.counts, 0.0)?,
                bits: own - last.log2,
                trial_bits: -trial.expect(&weights, budget)?.log2,
            });
        }
        Ok(())
    }
}

fn steps(multiplications: f64) -> usize {
    (multiplications / MULTIPLICATIONS) as usize
}

fn accepts_all(parser: &Parser, examples: &[Example<'_>], effort: &mut Effort) -> Result<bool> {
    for example in examples {
        effort.spend(WORD_STEPS)?;
        if !parser.accepts_within(example.word, effort)? {
            return Ok(false);
        }
        effort.spend(LETTER_STEPS * example.word.len())?;
    }
    Ok(true)
}

/// The fitted grammar's last pass, if the words then take fewer bits than `limit`.
fn fit_below(corpus: &Corpus<'_>, limit: f64, effort: &mut Effort) -> Result<Option<Expected>> {
    let (weights, budget) = (corpus.parser().weights(), effort.budget());
    let last = fit(corpus, weights, budget, |Progress { passes, log2, gain, cost }| {
        effort.spend(steps(cost))?;
        Ok(passes < 200 && gain > 1e-4 && -log2 - 100.0 * gain < limit)
    })?;
    Ok((last.missed == 0 && -last.log2 < limit - 1e-6).then_some(last))
}

register!(Learner Horning as "horning" {
    summary: "Tries small stochastic grammars, simplest first, for the greatest posterior",
    source: "Horning 1969",
    example: "horning(size=7)",
    slow: true,
});
