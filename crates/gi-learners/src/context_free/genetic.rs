//! A genetic algorithm over context-free grammars (Wyard).
//!
//! A population of grammars is bred by selection, crossover and mutation, and a grammar is the
//! fitter the more positive words it derives and the fewer negative ones.
//!
//! The encoding, the operators and the fitness are our own choice. A chromosome is a set of rules
//! with no empty right side. One mutation makes a rule from a positive word that the parent misses.
//! Both labels weigh the same, short words weigh more, and each symbol of the grammar costs a
//! little. Selection is by tournament, and a population that stops improving is replaced.
//!
//! Nothing is promised. The result is the best grammar met, and a notice says if it gets examples
//! wrong. It is the same for the same seed. Each new grammar costs a parse of the shortest
//! examples of each label, and of the others only if it gets all those right.

use std::rc::Rc;

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Profile, Result, Sample, Symbol, plural,
    register,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::evidence::{Evidence, Judge};
use super::variation::Breeder;
use super::{effort, limit_met};
use crate::production::{Production, size};

/// The share of the weight of one label that a symbol of the grammar costs.
const SYMBOL_COST: f64 = 0.002;

/// The generations without a fitter grammar after which a population has done what it can.
const PATIENCE: usize = 25;

/// The same once a grammar is without errors, and only its size is left to improve.
const POLISH: usize = 8;

const TOURNAMENT: usize = 3;

/// The shortest examples of each label, on which every grammar is tried.
const FIRST_EXAMPLES: usize = 500;

/// The most grammars whose fitness is remembered.
const REMEMBERED: usize = 100_000;

/// Breeds grammars until one agrees with a labelled sample. It is a heuristic: if none does, it
/// gives the best that it met, and says so.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Genetic {
    /// The most nonterminals of a grammar.
    pub nonterminals: u32,
    /// The number of grammars in a generation.
    pub population: usize,
    /// The most generations.
    pub generations: usize,
    /// The seed of the random choices.
    pub seed: u64,
    /// The steps that it may take: by default 500 million, or all that a time limit allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<usize>,
}

impl Default for Genetic {
    fn default() -> Self {
        Self { nonterminals: 4, population: 100, generations: 2000, seed: 0, effort: None }
    }
}

struct Individual {
    rules: Vec<Production>,
    /// The weight of its errors and the cost of its symbols: the less, the fitter.
    loss: f64,
    errors: usize,
    /// The shortest positive example that it misses.
    missed: Option<usize>,
}

impl Individual {
    /// As a result, any grammar without errors is better than any with.
    fn is_better_than(&self, other: &Self) -> bool {
        (self.errors > 0, self.loss) < (other.errors > 0, other.loss)
    }
}

struct Evolution<'a> {
    judge: Judge<'a>,
    breeder: Breeder,
    /// Those on which every grammar is tried come first, and among both kinds the positive ones.
    examples: Vec<Weighted<'a>>,
    known: FxHashMap<Vec<Production>, Rc<Individual>>,
    best: Option<Rc<Individual>>,
    /// A child with a greater loss cannot survive, so its further errors are not counted.
    cutoff: f64,
}

struct Weighted<'a> {
    word: &'a [Symbol],
    label: bool,
    weight: f64,
    is_first: bool,
}

/// `words` go from short to long. The weights of the first sum to 1.
fn weighted(words: Vec<&[Symbol]>, label: bool) -> impl Iterator<Item = Weighted<'_>> {
    let weight = |word: &[Symbol]| 1.0 / (word.len() + 1) as f64;
    let total: f64 = words.iter().take(FIRST_EXAMPLES).map(|word| weight(word)).sum();
    words.into_iter().enumerate().map(move |(index, word)| Weighted {
        word,
        label,
        weight: weight(word) / total,
        is_first: index < FIRST_EXAMPLES,
    })
}

impl Evolution<'_> {
    fn evaluate(&mut self, mut rules: Vec<Production>) -> Result<Rc<Individual>> {
        self.judge.effort.spend(20 * (rules.len() + 1))?;
        rules.sort_unstable();
        rules.dedup();
        if let Some(known) = self.known.get(&rules) {
            return Ok(known.clone());
        }
        let (mut loss, mut errors, mut missed) = (SYMBOL_COST * size(&rules) as f64, 0, None);
        for (index, &Weighted { word, label, weight, is_first }) in self.examples.iter().enumerate()
        {
            if errors > 0 && !is_first {
                break;
            }
            if self.judge.accepts(&rules, word)? != label {
                (loss, errors, missed) =
                    (loss + weight, errors + 1, missed.or(label.then_some(index)));
                if loss > self.cutoff {
                    break;
                }
            }
        }
        let new = Rc::new(Individual { rules: rules.clone(), loss, errors, missed });
        if self.known.len() == REMEMBERED {
            self.known.clear();
        }
        self.known.insert(rules, new.clone());
        if self.best.as_ref().is_none_or(|best| new.is_better_than(best)) {
            self.best = Some(new.clone());
        }
        Ok(new)
    }

    /// A child of parents from `population`, which has the fittest first.
    fn child(&mut self, population: &[Rc<Individual>]) -> Result<Rc<Individual>> {
        let random = &mut self.breeder.random;
        let [first, second] = [(); 2].map(|()| {
            let rivals = (0..TOURNAMENT).map(|_| random.random_range(0..population.len()));
            &population[rivals.min().unwrap_or(0)]
        });
        let (crosses, covers) = (random.random_bool(0.3), random.random_bool(0.3));
        let mut rules = if crosses {
            self.breeder.cross(&first.rules, &second.rules)
        } else {
            first.rules.clone()
        };
        match first.missed.filter(|_| covers) {
            Some(at) => {
                self.breeder.cover(&mut rules, self.examples[at].word, &mut self.judge.effort)?
            }
            None => self.breeder.mutate(&mut rules),
        }
        while self.breeder.random.random_bool(0.3) {
            self.breeder.mutate(&mut rules);
        }
        self.evaluate(rules)
    }

    fn run(&mut self, setting: &Genetic) -> Result<()> {
        let (mut population, mut record, mut idle) = (Vec::new(), f64::INFINITY, 0);
        for generation in 0..setting.generations {
            self.judge.effort.budget().progress("generations", generation as u64, None);
            let mut young = Vec::new();
            for _ in 0..setting.population {
                young.push(if population.is_empty() {
                    let rules = vec![self.breeder.rule(), self.breeder.rule()];
                    self.evaluate(rules)?
                } else {
                    self.child(&population)?
                });
            }
            population.append(&mut young);
            // Equally fit grammars are mostly one grammar in disguise, and would crowd out the rest.
            population.reverse();
            population.sort_by(|a, b| a.loss.total_cmp(&b.loss));
            population.dedup_by(|a, b| a.loss == b.loss);
            population.truncate(setting.population);
            idle = if population[0].loss < record { 0 } else { idle + 1 };
            record = population[0].loss;
            self.cutoff =
                population.get(setting.population - 1).map_or(f64::INFINITY, |last| last.loss);
            if idle >= POLISH && self.best.as_ref().is_some_and(|best| best.errors == 0) {
                break;
            }
            if idle == PATIENCE {
                (population, record, self.cutoff) = (Vec::new(), f64::INFINITY, f64::INFINITY);
                self.known.clear();
            }
        }
        Ok(())
    }
}

impl Learner for Genetic {
    fn profile(&self) -> Result<Profile> {
        if !(1..=1000).contains(&self.nonterminals)
            || !(2..=REMEMBERED).contains(&self.population)
            || self.generations == 0
        {
            let reason = format!(
                "nonterminals is from 1 to 1000, population from 2 to {REMEMBERED}, and generations at least 1"
            );
            return Err(Error::parameter("genetic", reason));
        }
        Ok(Profile::new(Needs::Labelled, "CFG", Family::ContextFree).heuristic().inconsistent())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        self.profile()?;
        let evidence = Evidence::new(sample, false, budget)?;
        if evidence.positives.is_empty() {
            return evidence.grammar(&[]).map(Hypothesis::Grammar);
        }
        let positives =
            weighted(evidence.positives.iter().map(|one| &one.word[..]).collect(), true);
        let negatives = weighted(evidence.negatives.iter().map(Vec::as_slice).collect(), false);
        let mut examples: Vec<_> = positives.chain(negatives).collect();
        examples.sort_by_key(|example| !example.is_first);
        let (random, letters) = (ChaCha8Rng::seed_from_u64(self.seed), evidence.letters());
        let mut evolution = Evolution {
            judge: Judge::new(&evidence, effort(self.effort, budget)),
            breeder: Breeder { random, letters, nonterminals: self.nonterminals },
            examples,
            known: FxHashMap::default(),
            best: None,
            cutoff: f64::INFINITY,
        };
        let limit = limit_met(evolution.run(self))?;
        let limit =
            limit.unwrap_or(Error::TooLarge { what: "generations", limit: self.generations });
        let Some(best) = evolution.best else { return Err(limit) };
        if best.errors > 0 {
            let all_count = evolution.examples.iter().all(|example| example.is_first);
            budget.notice(&format!(
                "the search stopped, as {limit}; the best grammar gets {}{} of {} wrong",
                if all_count { "" } else { "at least " },
                best.errors,
                plural(evolution.examples.len(), "distinct example")
            ));
        }
        evidence.grammar(&best.rules).map(Hypothesis::Grammar)
    }
}

register!(Learner Genetic as "genetic" {
    summary: "Breeds grammars until one derives the positive words and no negative one",
    source: "Wyard 1994",
    example: "genetic(population=20, generations=10)",
});
