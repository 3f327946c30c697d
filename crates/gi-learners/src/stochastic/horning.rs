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
use std::time::Duration;

use gi_core::{
    Budget, Element, Error, Example, Family, Grammar, Hypothesis, Learner, Needs, Parser, Profile,
    Result, Rule, Sample, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::enumeration::{Enumeration, Production};
use super::estimation::{Corpus, Expected, estimated, proportions, weights_of};
use super::measure::{Shape, entropy, plain_words, thinned, total};

const NAME: &str = "horning";
const LARGEST: usize = 64;
const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// Work is counted in multiplications' worth; without a `size` this much is done, some seconds'.
const EFFORT: f64 = 6e10;
const STEP_COST: f64 = 300.0;
const GRAMMAR_COST: f64 = 5e4;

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
        let (words, budget) = (plain_words(sample)?, &budget.or_time(DEFAULT_TIME));
        let examples: Vec<_> = words.iter().collect();
        let (enumeration, trial) = (Enumeration::new(&examples), thinned(&examples, TRIAL_WORDS));
        let perfect_fit = entropy(examples.iter().map(|example| example.count as f64));
        let effort = if self.size.is_some() { f64::INFINITY } else { EFFORT };
        let mut search =
            Search { examples: &examples, trial, budget, best: None, tried: 0, work: 0.0 };
        for (prior, shape) in self.shapes(enumeration.letters.len()) {
            let own = prior + shape.probability_bits(total(&examples));
            if own + perfect_fit >= search.bits_to_beat() {
                continue;
            }
            budget.check_states(shape.nonterminals)?;
            let end = enumeration.each(shape, &mut |rules| {
                search.work += STEP_COST;
                match rules.map_or(Ok(()), |rules| search.try_rules(rules, own)) {
                    Ok(()) if search.work < effort => ControlFlow::Continue(()),
                    end => ControlFlow::Break(end),
                }
            });
            budget.progress("grammars", search.tried, None);
            if let ControlFlow::Break(end) = end {
                end?;
                budget.notice(&format!(
                    "{NAME} tried the grammars of less than {prior:.1} bits, so a larger one may be \
                     better; size= searches further"
                ));
                break;
            }
        }
        if search.best.is_none() {
            budget.notice(&format!(
                "no grammar within {NAME}'s bound derives the sample, so the result only has its \
                 letters' frequencies; cook finds larger grammars"
            ));
            let any = |&letter: &_| (0, vec![Element::Terminal(letter), Element::Nonterminal(0)]);
            let rules: Vec<_> = enumeration.letters.iter().map(any).chain([(0, vec![])]).collect();
            search.try_rules(&rules, 0.0)?;
        }
        let best =
            search.best.ok_or_else(|| Error::learning(NAME, "no grammar derives the sample"))?;
        Ok(Hypothesis::Grammar(best.grammar))
    }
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
    budget: &'a Budget,
    best: Option<Best>,
    tried: u64,
    work: f64,
}

impl Search<'_> {
    fn bits_to_beat(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |best| best.bits)
    }

    /// Keeps the grammar, which itself takes `own` bits, if it is the best so far.
    fn try_rules(&mut self, rules: &[Production], own: f64) -> Result<()> {
        let is_leaf = |sign: &_| matches!(sign, Element::Terminal(_));
        if !rules.iter().any(|(_, rhs)| rhs.iter().all(is_leaf)) {
            return Ok(());
        }
        (self.tried, self.work) = (self.tried + 1, self.work + GRAMMAR_COST);
        let rules = rules.iter().map(|(lhs, rhs)| Rule::context_free(*lhs, rhs.iter().copied()));
        let parser = Parser::new(&Grammar::new(rules)?);
        for example in self.examples {
            self.work += 2000.0 * example.word.len() as f64;
            if !parser.accepts(example.word, self.budget)? {
                return Ok(());
            }
        }
        let trial = Corpus::new(&parser, &self.trial, self.budget)?;
        if let Some(limit) = self.best.as_ref().map(|best| best.trial_bits + TRIAL_MARGIN)
            && fit(&trial, &parser, limit, &mut self.work, self.budget)?.is_none()
        {
            return Ok(());
        }
        let (corpus, limit) =
            (Corpus::new(&parser, self.examples, self.budget)?, self.bits_to_beat() - own);
        if let Some(last) = fit(&corpus, &parser, limit, &mut self.work, self.budget)? {
            let weights = proportions(parser.grammar(), &last.counts);
            self.best = Some(Best {
                grammar: estimated(parser.grammar(), &last.counts, 0.0)?,
                bits: own - last.log2,
                trial_bits: -trial.expect(&weights, self.budget)?.log2,
            });
        }
        Ok(())
    }
}

/// The fitted grammar's last pass, if the words then take fewer bits than `limit`.
fn fit(
    corpus: &Corpus<'_>,
    parser: &Parser,
    limit: f64,
    work: &mut f64,
    budget: &Budget,
) -> Result<Option<Expected>> {
    // Parsing takes as long as some passes do.
    *work += 8.0 * corpus.cost;
    let last = corpus.fit(&weights_of(parser.grammar()), budget, |passes, log2, gain| {
        *work += corpus.cost;
        passes < 200 && gain > 1e-4 && -log2 - 100.0 * gain < limit
    })?;
    Ok((last.missed == 0 && -last.log2 < limit - 1e-6).then_some(last))
}

register!(Learner Horning as "horning" {
    summary: "Tries small stochastic grammars, simplest first, for the greatest posterior",
    source: "Horning 1969",
    example: "horning(size=7)",
    slow: true,
});
