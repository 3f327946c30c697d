//! Marron and Ko's identification of a pattern with k variables from examples and membership queries.
//!
//! The examples suffice if they have a basis word and, for each variable, a word that differs from
//! it in that variable alone, with values that are not prefixes of each other (or not suffixes).
//! Such a pair fits at most one pattern with one variable for each of Angluin's triples, which marks
//! where a variable may stand in the basis. Any k disjoint markings make a candidate. The shortest
//! candidate whose words with one-letter values are accepted is the target.
//!
//! The conditions are theirs, and this way to use them is ours. Time and queries are polynomial for
//! a fixed k. Given no examples, a target pattern supplies k + 1 that suffice.

use std::collections::BTreeSet;
use std::ops::Range;

use gi_core::teacher::Batch;
use gi_core::{
    Budget, Effort, Error, Family, Hypothesis, Learner, Needs, Pattern, Profile, Result, Symbol,
    Teacher, Term, plural, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::angluin::Automata;
use super::{first_missed, target};

const NAME: &str = "marron-ko";

/// The steps of the search, unless time is limited.
const STEPS: usize = 500_000_000;

/// Learns a pattern from a few examples and membership queries.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MarronKo {
    /// The number of variables that the target has.
    pub variables: usize,
}

/// Where one variable stands in the basis word.
type Marking = Vec<Range<usize>>;

impl MarronKo {
    /// The learner of patterns with exactly that many variables.
    pub fn new(variables: usize) -> Self {
        Self { variables }
    }

    /// The teacher's examples, shortest first.
    fn examples(&self, teacher: &mut dyn Teacher) -> Result<Vec<Vec<Symbol>>> {
        let mut examples = teacher.examples().to_vec();
        if let Some(hidden) = target::pattern(teacher)?.filter(|_| examples.is_empty()) {
            if hidden.variables() != self.variables || !hidden.is_ordinary() {
                let wanted = plural(self.variables, "variable");
                let reason = format!("the target is no ordinary pattern with {wanted}");
                return Err(Error::learning(NAME, reason));
            }
            for changed in 0..=self.variables {
                teacher.count("example");
                examples
                    .push(hidden.instance(|own| if own == changed { &[1, 0] } else { &[0, 1] }));
            }
        }
        examples.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        examples.dedup();
        if examples.len() <= self.variables {
            let wanted = plural(self.variables.saturating_add(1), "word");
            return Err(Error::learning(NAME, format!("give --examples with at least {wanted}")));
        }
        Ok(examples)
    }

    /// The markings of `basis` that one of `others` suggests.
    fn markings(
        &self,
        basis: &[Symbol],
        others: &[&[Symbol]],
        teacher: &mut dyn Teacher,
        effort: &mut Effort,
    ) -> Result<Vec<Marking>> {
        let mut found = BTreeSet::new();
        for &other in others.iter().filter(|&&other| other != basis) {
            let pair = if basis.len() <= other.len() { [basis, other] } else { [other, basis] };
            let automata = Automata::new(&pair);
            for length in 1..=pair[0].len() {
                for triple in automata.triples(length, effort)? {
                    let Some(terms) = automata.intersect(triple, effort)? else { continue };
                    effort.spend(64 * terms.len())?;
                    found.insert(terms);
                }
            }
        }
        let mut markings = Vec::new();
        for terms in found {
            let pattern = Pattern::new(terms)?;
            // With one variable this is the final test, which only few candidates get to.
            if self.variables == 1 || passes(&pattern, teacher, effort.budget())? {
                markings.push(marking(pattern.terms(), basis.len()));
            }
        }
        markings.sort_by_key(|marking| marking[0].start);
        Ok(markings)
    }

    /// Adds the pattern of each k disjoint `markings`, with its length.
    fn combine(
        &self,
        basis: &[Symbol],
        markings: &[Marking],
        candidates: &mut BTreeSet<(usize, Vec<Term>)>,
        effort: &mut Effort,
    ) -> Result<()> {
        let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let (mut chosen, mut next) = (Vec::<usize>::new(), 0);
        loop {
            if let Some(marking) = markings.get(next).filter(|_| chosen.len() < self.variables) {
                let mut taken = chosen.iter().flat_map(|&one| &markings[one]);
                effort.spend(marking.len() * (1 + taken.clone().count()))?;
                let is_clear = !taken.any(|old| marking.iter().any(|new| overlap(old, new)));
                chosen.extend(is_clear.then_some(next));
                next += 1;
                continue;
            }
            if chosen.len() == self.variables {
                effort.spend(16 * basis.len())?;
                let bytes = candidates.len() * (basis.len() + 4) * size_of::<Term>();
                effort.budget().check_memory("MB of candidate patterns", bytes)?;
                let terms = fill(basis, chosen.iter().map(|&one| &markings[one]));
                candidates.insert((terms.len(), terms));
            }
            let Some(last) = chosen.pop() else { return Ok(()) };
            next = last + 1;
        }
    }
}

/// Where the one variable of `terms` stands in their word of that length.
fn marking(terms: &[Term], length: usize) -> Marking {
    let places = (0..terms.len()).filter(|&at| terms[at].variable().is_some());
    let extra = (length - terms.len()) / places.clone().count();
    places.enumerate().map(|(met, at)| at + met * extra..at + met * extra + extra + 1).collect()
}

/// `basis` with a variable in the place of each of `markings`.
fn fill<'a>(basis: &[Symbol], markings: impl Iterator<Item = &'a Marking>) -> Vec<Term> {
    let mut terms: Vec<_> = basis.iter().map(|&letter| Some(Term::Letter(letter))).collect();
    for (variable, marking) in markings.enumerate() {
        for span in marking {
            terms[span.clone()].fill(None);
            terms[span.start] = Some(Term::Variable(variable));
        }
    }
    terms.into_iter().flatten().collect()
}

/// Whether the target has the words in which at most one variable is the second letter, and the
/// others are the first. Of the patterns as long as the target, only its instances pass.
fn passes(pattern: &Pattern, teacher: &mut dyn Teacher, budget: &Budget) -> Result<bool> {
    let word = |changed| pattern.instance(|own| if own == changed { &[1] } else { &[0] });
    let words: Batch = (0..=pattern.variables()).map(word).collect();
    Ok(!teacher.members(&words, budget)?.contains(&false))
}

impl Default for MarronKo {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Learner for MarronKo {
    fn profile(&self) -> Result<Profile> {
        if self.variables == 0 {
            return Err(Error::parameter(NAME, "variables is at least 1"));
        }
        Ok(Profile::new(Needs::Queries, format!("PAT_{}", self.variables), Family::Pattern))
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        if teacher.alphabet().len() < 2 {
            return Err(Error::learning(NAME, "it needs an alphabet of at least two letters"));
        }
        let examples = self.examples(teacher)?;
        let examples: Vec<&[Symbol]> = examples.iter().map(Vec::as_slice).collect();
        let mut effort = Effort::new(budget, "steps of search for a pattern", STEPS);
        // The shortest examples mostly suffice, so the others are brought in by doubling.
        let (mut used, mut tried, mut missed) = (0, BTreeSet::new(), Vec::<Vec<Symbol>>::new());
        while used < examples.len() {
            used = (2 * used).clamp(self.variables + 1, examples.len());
            let mut candidates = BTreeSet::new();
            for basis in &examples[..used] {
                let markings = self.markings(basis, &examples[..used], teacher, &mut effort)?;
                self.combine(basis, &markings, &mut candidates, &mut effort)?;
            }
            for (_, terms) in candidates.difference(&tried) {
                let pattern = Pattern::new(terms.clone())?;
                let known = missed.iter().map(Vec::as_slice).chain(examples.iter().copied());
                if first_missed(&pattern, known, &mut effort)?.is_some()
                    || !passes(&pattern, teacher, budget)?
                {
                    continue;
                }
                let hypothesis = Hypothesis::Pattern(pattern);
                let Some(word) = teacher.counterexample(&hypothesis, budget)? else {
                    return Ok(hypothesis);
                };
                missed.extend(teacher.member(&word, budget)?.then_some(word));
            }
            tried = candidates;
        }
        let reason = format!(
            "the examples lead to no pattern with {}: they need a word and, for each variable, \
             another that differs from it in that variable alone",
            plural(self.variables, "variable")
        );
        Err(Error::learning(NAME, reason))
    }
}

register!(Learner MarronKo as "marron-ko" {
    summary: "Learns a pattern from a few examples and membership queries",
    source: "Marron and Ko 1987",
    example: "marron-ko(1)",
    positional: 1,
});
