//! k-gram models: the stochastic k-testable languages (García and Vidal).
//!
//! The chance of a letter, or of the end, depends on the k − 1 letters before it, with the start
//! marked. The unsmoothed model is the maximum likelihood one, and has the language of `ktlss(k)`.
//! For scoring, each context backs off to the one without its first letter, by Witten and Bell's
//! rule. Counting takes one lookup a letter, and each distinct k-gram then O(k²).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Nfa, NfaEdge, Numbering, Profile, Result,
    Sample, State, Stochastic, Symbol, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Windows;

/// Stands before the first letter of a word in a context.
const START: Symbol = Symbol::MAX;

/// Learns the probability of each letter after the k − 1 before it.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ngram {
    /// The length of the k-grams: 2 for bigrams.
    pub k: usize,
}

/// How often each letter followed a context, and under `None` how often the word ended.
type Events = BTreeMap<Option<Symbol>, f64>;

/// Longer contexts come first.
type Contexts = BTreeMap<(Reverse<usize>, Vec<Symbol>), Events>;

fn events_of(contexts: &mut Contexts, context: Vec<Symbol>) -> &mut Events {
    contexts.entry((Reverse(context.len()), context)).or_default()
}

impl Ngram {
    /// The learner of `k`-grams.
    pub fn new(k: usize) -> Self {
        Self { k }
    }

    /// The last k − 1 of `letters`.
    fn context<'a>(&self, letters: &'a [Symbol]) -> &'a [Symbol] {
        &letters[letters.len().saturating_sub(self.k.saturating_sub(1))..]
    }

    /// The events of the longest context of each position.
    fn count(&self, sample: &Sample, budget: &Budget) -> Result<Contexts> {
        let mut windows = Windows::new(self.k.saturating_sub(1));
        let (mut taken, mut ended) = (Vec::new(), Vec::new());
        for (index, example) in sample.iter().filter(|example| example.count > 0).enumerate() {
            budget.check_every(index)?;
            let mut state = 0;
            for &letter in example.word {
                let (edge, next) = windows.step(state, letter, budget)?;
                taken.extend((edge == taken.len()).then_some(0_u128));
                taken[edge] += u128::from(example.count);
                state = next;
            }
            ended.resize(windows.state_count(), 0_u128);
            ended[state as usize] += u128::from(example.count);
        }
        let letters = windows.edges().iter().map(|edge| (edge.0, Some(edge.1))).zip(taken);
        let ends = (0..).map(|state| (state, None)).zip(ended);
        let mut contexts = Contexts::new();
        for ((state, event), count) in letters.chain(ends).filter(|entry| entry.1 > 0) {
            let marked = [&[START], windows.letters(state)].concat();
            events_of(&mut contexts, self.context(&marked).to_vec()).insert(event, count as f64);
        }
        Ok(contexts)
    }
}

impl Default for Ngram {
    fn default() -> Self {
        Self::new(2)
    }
}

impl Learner for Ngram {
    fn profile(&self) -> Result<Profile> {
        if self.k == 0 {
            return Err(Error::parameter("ngram", "k is at least 1"));
        }
        Ok(Profile::new(Needs::Frequencies, format!("{}-GRAM", self.k), Family::Regular))
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let mut pending = self.count(sample, budget)?;
        let mut states = Numbering::from_iter([self.context(&[START]).to_vec()]);
        let (mut counted, mut stored_letters) = (Vec::new(), 0);
        while let Some(((_, context), events)) = pending.pop_first() {
            if let Some((_, shorter)) = context.split_first() {
                let coarser = events_of(&mut pending, shorter.to_vec());
                events
                    .iter()
                    .for_each(|(&event, count)| *coarser.entry(event).or_default() += count);
            }
            stored_letters += context.len();
            counted.push((states.insert_full(context).0, events));
            budget.check_states(states.len())?;
            budget.check_edges("long factors", stored_letters / 32)?;
        }

        // Whatever was seen after a context makes a context that was seen.
        let state = |context: &[Symbol]| states.get_index_of(context).map(|index| index as State);
        let (mut stops, mut edges) = (vec![0.0; states.len()], Vec::new());
        for (from, events) in counted {
            stops[from] = events.get(&None).copied().unwrap_or(0.0);
            edges.extend(events.into_iter().filter_map(|(letter, weight)| {
                let to = state(self.context(&[&states[from][..], &[letter?]].concat()))?;
                Some((from as State, NfaEdge { letter: letter?, to, weight }))
            }));
        }
        let backoff = states.iter().map(|context| state(context.get(1..)?)).collect();
        Stochastic::new(Nfa::weighted(stops, edges)?, backoff).map(Hypothesis::Stochastic)
    }
}

register!(Learner Ngram as "ngram" {
    summary: "Gives each letter a probability after the k - 1 before it, smoothed by shorter contexts",
    source: "García and Vidal 1990; Witten and Bell 1991",
    example: "ngram(3)",
    positional: 1,
});
