//! A labelled sample, prepared to judge many grammars.

use gi_core::{Budget, Effort, Element, Error, Grammar, Result, Sample, Symbol};

use super::short_words::Chart;
use crate::production::{Production, grammar, with_empty_word};
use crate::trees::Skeleton;

/// A positive word, and the skeleton that its derivation must have.
pub(super) struct Positive {
    pub word: Vec<Symbol>,
    pub skeleton: Option<Skeleton>,
}

/// The distinct examples, shortest first.
pub(super) struct Evidence {
    /// The plain empty word is not among them: it is added to the finished grammar.
    pub positives: Vec<Positive>,
    pub negatives: Vec<Vec<Symbol>>,
    has_empty_word: bool,
}

impl Evidence {
    pub fn new(sample: &Sample, reads_brackets: bool, budget: &Budget) -> Result<Self> {
        budget.check()?;
        let sample = sample.distinct();
        if let Some(&[first, _]) = sample.conflicts().first() {
            return Err(Error::Conflict { word: sample.alphabet().quote(sample.get(first).word) });
        }
        let negatives: Vec<_> = sample.negatives().map(|one| one.word.to_vec()).collect();
        if negatives.is_empty() {
            budget.notice("there are no negative examples, so the grammar may be far too general");
        }
        let (mut positives, mut has_empty_word) = (Vec::new(), false);
        for example in sample.positives() {
            let is_bracketed = reads_brackets && !example.brackets.is_empty();
            let skeleton = is_bracketed.then(|| Skeleton::of(example)).transpose()?;
            if is_bracketed || !example.word.is_empty() {
                positives.push(Positive { word: example.word.to_vec(), skeleton });
            } else {
                has_empty_word = true;
            }
        }
        Ok(Self { positives, negatives, has_empty_word })
    }

    /// The finished grammar of `rules`.
    pub fn grammar(&self, rules: &[Production]) -> Result<Grammar> {
        with_empty_word(grammar(rules)?.canonical()?, self.has_empty_word)
    }

    /// The letters of the positive words.
    pub fn letters(&self) -> Vec<Symbol> {
        let mut letters: Vec<_> =
            self.positives.iter().flat_map(|one| &one.word).copied().collect();
        letters.sort_unstable();
        letters.dedup();
        letters
    }
}

/// Tries grammars on the evidence, within an effort.
pub(super) struct Judge<'a> {
    pub evidence: &'a Evidence,
    pub effort: Effort<'a>,
    chart: Chart,
    /// The order in which the negative words are tried: those that refuted a grammar lately first.
    order: Vec<usize>,
}

impl<'a> Judge<'a> {
    pub fn new(evidence: &'a Evidence, effort: Effort<'a>) -> Self {
        let order = (0..evidence.negatives.len()).collect();
        Self { evidence, effort, chart: Chart::default(), order }
    }

    pub fn accepts(&mut self, rules: &[Production], word: &[Symbol]) -> Result<bool> {
        self.chart.derives(rules, 0, word, &mut self.effort)
    }

    /// The first positive example, from the index `from` on, that `rules` do not derive.
    pub fn first_missed(&mut self, rules: &[Production], from: usize) -> Result<Option<usize>> {
        for (index, positive) in self.evidence.positives.iter().enumerate().skip(from) {
            let is_derived = match &positive.skeleton {
                Some(skeleton) => self.labels(rules, skeleton)?.pop().unwrap_or(0) & 1 == 1,
                None => self.accepts(rules, &positive.word)?,
            };
            if !is_derived {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether `rules` derive no negative word.
    pub fn admits(&mut self, rules: &[Production]) -> Result<bool> {
        let negatives = &self.evidence.negatives;
        for at in 0..negatives.len() {
            if self.accepts(rules, &negatives[self.order[at]])? {
                self.order[..=at].rotate_right(1);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For each node, the set of the nonterminals that derive it. `rules` have at most 64.
    pub fn labels(&mut self, rules: &[Production], skeleton: &Skeleton) -> Result<Vec<u64>> {
        self.effort.spend(skeleton.nodes().len() * (rules.len() + 1))?;
        let mut labels: Vec<u64> = Vec::with_capacity(skeleton.nodes().len());
        for node in skeleton.nodes() {
            let fits = |pair: (&Element, &Element)| match pair {
                (&Element::Nonterminal(label), &Element::Nonterminal(child)) => {
                    (labels[child as usize] >> label) & 1 == 1
                }
                (own, child) => own == child,
            };
            let children = skeleton.children(node);
            let fitting = rules.iter().filter(|rule| {
                rule.rhs.len() == children.len() && rule.rhs.iter().zip(children).all(fits)
            });
            labels.push(fitting.fold(0, |set, rule| set | (1 << rule.lhs)));
        }
        Ok(labels)
    }
}
