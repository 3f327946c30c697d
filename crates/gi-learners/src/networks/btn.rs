//! Chou and Fu's inference of basic transition networks from interior derivatives.
//!
//! Where the sample has u vⁱ w xⁱ y for i = 0, 1, 2, a subnetwork A → w | v A x takes the place of
//! every vⁱ w xⁱ, and the search goes on with A as a letter. The main network accepts just the words
//! that are left. So the result covers the sample; it is a heuristic, and identifies no class.
//!
//! Our own choices: of several embeddings, the one that leaves the smallest sample and network is
//! taken; and where w is a subnetwork, v A x may join that one, as palindromes need. A round costs
//! O(k²) lookups for each square in a word, and the search stops after a fixed amount of work.

use gi_core::{
    Budget, Effort, Element, Error, Family, Grammar, Hypothesis, Learner, Needs, Nonterminal,
    Profile, Result, Rule, Sample, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::embedding::{Embedding, Form, candidates};
use crate::production::{check_grammar_size, terminals};

/// The steps of the search, unless time is limited.
const STEPS: usize = 1_000_000_000;

/// Learns a transition network by finding self-embedding in the sample.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Btn {
    /// The greatest length of each of v, w and x in a subnetwork for vⁱ w xⁱ.
    pub k: usize,
}

impl Btn {
    /// The learner of subnetworks whose parts have at most `k` symbols.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for Btn {
    fn default() -> Self {
        Self::new(16)
    }
}

struct Network {
    /// The words of the main network, distinct and from short to long.
    main: Vec<Form>,
    /// Subnetwork i is the nonterminal i + 1.
    subnetworks: Vec<Embedding>,
}

impl Network {
    fn new(mut main: Vec<Form>, subnetworks: Vec<Embedding>) -> Self {
        main.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        main.dedup();
        Self { main, subnetworks }
    }

    /// The number of its symbols, and then of those in the main network.
    fn size(&self) -> (usize, usize) {
        let main = self.main.iter().map(Vec::len).sum();
        (self.subnetworks.iter().map(Embedding::size).sum::<usize>() + main, main)
    }

    fn reduced(
        &self,
        embedding: &Embedding,
        name: Nonterminal,
        subnetworks: Vec<Embedding>,
        effort: &mut Effort,
    ) -> Result<Self> {
        let reduce = |form: &Form| embedding.reduce(form, Element::Nonterminal(name), effort);
        Ok(Self::new(self.main.iter().map(reduce).collect::<Result<_>>()?, subnetworks))
    }

    /// With `embedding` as a new subnetwork.
    fn nested(&self, embedding: &Embedding, effort: &mut Effort) -> Result<Self> {
        let subnetworks = [&self.subnetworks[..], std::slice::from_ref(embedding)].concat();
        self.reduced(embedding, subnetworks.len() as Nonterminal, subnetworks, effort)
    }

    /// With the layer of `embedding` in the subnetwork that is its core, if one is.
    fn joined(&self, embedding: &Embedding, effort: &mut Effort) -> Result<Option<Self>> {
        let [Element::Nonterminal(name)] = embedding.core[..] else { return Ok(None) };
        let mut subnetworks = self.subnetworks.clone();
        let layers = &mut subnetworks[name as usize - 1].layers;
        layers.extend_from_slice(&embedding.layers);
        let whole = Embedding { core: embedding.core.clone(), layers: layers.clone() };
        self.reduced(&whole, name, subnetworks, effort).map(Some)
    }

    /// The smallest network that one more embedding gives, if that is smaller than this one.
    fn improved(&self, k: usize, effort: &mut Effort) -> Result<Option<Self>> {
        let mut best: Option<Self> = None;
        for embedding in candidates(&self.main, k, effort)? {
            let nested = self.nested(&embedding, effort)?;
            // Joining lets the layers mix, so some word must show that they do.
            let joined = self.joined(&embedding, effort)?;
            let next = joined.filter(|one| one.main.len() < nested.main.len()).unwrap_or(nested);
            if next.size() < best.as_ref().unwrap_or(self).size() {
                best = Some(next);
            }
        }
        Ok(best)
    }

    fn grammar(self) -> Result<Grammar> {
        let mut rules: Vec<_> =
            self.main.into_iter().map(|form| Rule::context_free(0, form)).collect();
        for (name, Embedding { core, layers }) in (1..).zip(self.subnetworks) {
            rules.push(Rule::context_free(name, core));
            rules.extend(layers.into_iter().map(|[left, right]| {
                Rule::context_free(name, [left, vec![Element::Nonterminal(name)], right].concat())
            }));
        }
        Grammar::new(rules)
    }
}

impl Learner for Btn {
    fn profile(&self) -> Result<Profile> {
        if self.k == 0 {
            return Err(Error::parameter("btn", "k is at least 1"));
        }
        Ok(Profile::new(Needs::Positive, "BTN", Family::ContextFree).heuristic())
    }

    fn learn(&self, sample: &Sample, budget: &Budget) -> Result<Hypothesis> {
        let forms = sample.iter().map(|one| terminals(one.word).collect());
        let mut network = Network::new(forms.collect(), Vec::new());
        let mut effort = Effort::new(budget, "steps", STEPS);
        loop {
            budget.check()?;
            budget.progress("subnetworks", network.subnetworks.len() as u64, None);
            match network.improved(self.k, &mut effort) {
                Ok(Some(smaller)) => network = smaller,
                Ok(None) => break,
                Err(error @ Error::TooLarge { .. }) => {
                    budget.notice(&format!("btn stopped its search for self-embedding: {error}"));
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        if network.subnetworks.is_empty() {
            budget.notice(
                "btn found no words u vⁱ w xⁱ y for i = 0, 1, 2, and accepts just the sample",
            );
        }
        check_grammar_size(network.main.len(), network.size().0, budget)?;
        network.grammar().map(Hypothesis::Grammar)
    }
}

register!(Learner Btn as "btn" {
    summary: "Builds a transition network from the self-embedding that the sample shows",
    source: "Chou and Fu 1976",
    example: "btn",
});
