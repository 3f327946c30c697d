//! The genetic operators on grammars.

use gi_core::{Effort, Element, Nonterminal, Result, Symbol};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::short_words::{Chart, LONGEST, members};
use crate::production::{Production, abbreviated};

/// The longest right side that is drawn at random.
const LONGEST_RANDOM_SIDE: usize = 3;

pub(super) struct Breeder {
    pub random: ChaCha8Rng,
    /// There is at least one.
    pub letters: Vec<Symbol>,
    pub nonterminals: Nonterminal,
}

impl Breeder {
    /// The low numbers come more often, so that rules meet.
    fn nonterminal(&mut self) -> Nonterminal {
        let most = self.random.random_range(0..self.nonterminals);
        self.random.random_range(0..=most)
    }

    fn element(&mut self) -> Element {
        if self.random.random() {
            Element::Nonterminal(self.nonterminal())
        } else {
            Element::Terminal(self.letters[self.random.random_range(0..self.letters.len())])
        }
    }

    pub fn rule(&mut self) -> Production {
        let length = self.random.random_range(1..=LONGEST_RANDOM_SIDE);
        Production::new(self.nonterminal(), (0..length).map(|_| self.element()))
    }

    /// The rules of both parents, and each rule of just one with even chances.
    pub fn cross(&mut self, first: &[Production], second: &[Production]) -> Vec<Production> {
        let all = first.iter().chain(second.iter().filter(|rule| !first.contains(rule)));
        let is_shared = |rule| first.contains(rule) && second.contains(rule);
        all.filter(|&rule| is_shared(rule) || self.random.random()).cloned().collect()
    }

    /// Makes one random change. No right side becomes empty.
    pub fn mutate(&mut self, rules: &mut Vec<Production>) {
        if rules.is_empty() {
            return rules.push(self.rule());
        }
        let index = self.random.random_range(0..rules.len());
        let length = rules[index].rhs.len();
        let at = self.random.random_range(0..length);
        match self.random.random_range(0..8) {
            0 => rules.push(self.rule()),
            1 => rules[index].lhs = self.nonterminal(),
            2 => rules[index].rhs[at] = self.element(),
            3 => rules[index].rhs.insert(self.random.random_range(0..=length), self.element()),
            4 if length > 1 => _ = rules[index].rhs.remove(at),
            5 | 6 => {
                let (lhs, end) = (self.nonterminal(), self.random.random_range(at..length));
                let piece = rules[index].rhs[at..=end].to_vec();
                rules.iter_mut().for_each(|rule| rule.rhs = abbreviated(&rule.rhs, &piece, lhs).0);
                rules.push(Production { lhs, rhs: piece });
            }
            _ => _ = rules.remove(index),
        }
    }

    /// Adds a rule that derives the `missed` word, or a factor of it, from phrases that are derived.
    pub fn cover(
        &mut self,
        rules: &mut Vec<Production>,
        missed: &[Symbol],
        effort: &mut Effort,
    ) -> Result<()> {
        let (mut lhs, mut word) = (0, missed);
        if word.len() > LONGEST || self.random.random() {
            let start = self.random.random_range(0..word.len());
            let length = self.random.random_range(1..=LONGEST.min(word.len() - start));
            (lhs, word) = (self.nonterminal(), &word[start..start + length]);
        }
        let (mut chart, mut rhs, mut at) = (Chart::default(), Vec::new(), 0);
        chart.fill(rules, word, effort)?;
        effort.spend(word.len() * self.nonterminals as usize)?;
        while at < word.len() {
            let ends = |child| {
                members(chart.ends(child, at)).map(move |end| (Element::Nonterminal(child), end))
            };
            let phrases: Vec<_> = (0..self.nonterminals).flat_map(ends).collect();
            let phrase = phrases.choose(&mut self.random).filter(|_| self.random.random_bool(0.8));
            let (element, end) = phrase.copied().unwrap_or((Element::Terminal(word[at]), at + 1));
            rhs.push(element);
            at = end;
        }
        rules.push(Production { lhs, rhs });
        Ok(())
    }
}
