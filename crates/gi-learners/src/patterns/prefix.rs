//! Siromoney and others' learner of all pattern languages from prefix queries.
//!
//! It extends a known prefix by each letter and each variable until the teacher agrees: at most
//! (n + 1)(|Σ| + k + 1) queries for length n and k variables, and (n + 1)k more with bars. The
//! pairing of the letters belongs to the alphabet, and comes with it. Our own addition is to learn
//! the set of each variable, from membership and equivalence queries about that set.

use gi_core::teacher::Batch;
use gi_core::{
    Alphabet, Budget, Dfa, Error, Family, Hypothesis, Learner, Needs, Pattern, Profile, Result,
    Symbol, Teacher, Term, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{sets, target};

const NAME: &str = "prefix";

/// Learns a pattern by asking how it starts.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PrefixQueries {
    /// Whether a variable may occur barred.
    pub barred: bool,
    /// Whether all variables stand for words of one length.
    pub equal: bool,
    /// A learner of regular languages from a teacher, which learns the set of each variable's values.
    pub sets: Option<Box<dyn Learner>>,
}

impl PrefixQueries {
    /// `extends` says whether the target starts with a known prefix and then a term.
    fn identify(
        &self,
        letters: Symbol,
        mut extends: impl FnMut(&[Term], Term) -> Result<bool>,
    ) -> Result<Pattern> {
        let (mut terms, mut variables) = (Vec::new(), 0);
        'places: loop {
            let barred = (0..variables).filter(|_| self.barred).map(Term::Barred);
            let plain = (0..letters).map(Term::Letter).chain((0..=variables).map(Term::Variable));
            for term in plain.chain(barred) {
                if extends(&terms, term)? {
                    variables += usize::from(term == Term::Variable(variables));
                    terms.push(term);
                    continue 'places;
                }
            }
            return Ok(Pattern::new(terms)?.with_equal_lengths(self.equal));
        }
    }

    fn check_variants(&self, hidden: &Pattern) -> Result<()> {
        let lacking = [
            (hidden.has_bars() && !self.barred, "barred=true"),
            (hidden.has_equal_lengths() && !self.equal, "equal=true"),
            (!hidden.has_equal_lengths() && self.equal, "equal=false"),
            (hidden.sets().iter().any(Option::is_some) && self.sets.is_none(), "sets=ttt"),
        ];
        let lacking: Vec<_> = lacking.iter().filter(|one| one.0).map(|one| one.1).collect();
        if lacking.is_empty() {
            return Ok(());
        }
        Err(Error::Pairing {
            reason: "the target is another variant of pattern".to_owned(),
            instead: format!("give prefix the arguments {}", lacking.join(", ")),
        })
    }
}

impl Learner for PrefixQueries {
    fn profile(&self) -> Result<Profile> {
        let equal = if self.equal { "equal-length " } else { "" };
        let mut class = format!("{equal}{}PAT", if self.barred { "barred " } else { "" });
        if let Some(learner) = &self.sets {
            let inner = learner.profile()?;
            if (inner.needs, inner.within) != (Needs::Queries, Family::Regular) {
                return Err(Error::Pairing {
                    reason: format!(
                        "{} learns no regular sets from a teacher",
                        learner.expression()
                    ),
                    instead: "use a learner such as sets=ttt".to_owned(),
                });
            }
            class += &format!(" over {}", inner.class);
        }
        Ok(match self.barred || self.equal || self.sets.is_some() {
            true => Profile::new(Needs::Queries, class, Family::Other),
            false => Profile::new(Needs::Queries, class, Family::Pattern).exact(),
        })
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        let (hidden, letters) = (target::required(teacher, NAME)?, teacher.alphabet().len());
        self.check_variants(&hidden)?;
        let mut effort = target::effort(budget);
        let pattern = self.identify(letters as Symbol, |known, term| {
            effort.spend(1)?;
            teacher.count(NAME);
            Ok(hidden.terms().get(known.len()) == Some(&term))
        })?;
        let mut sets = Vec::new();
        for set in hidden.sets() {
            let learned = set.as_ref().zip(self.sets.as_deref()).map(|(set, learner)| {
                let hypothesis = learner.query(&mut SetTeacher { set, whole: teacher }, budget)?;
                sets::automaton(&hypothesis, letters, learner, budget)
            });
            sets.push(learned.transpose()?);
        }
        let pattern = pattern.with_pairing(hidden.pairing().clone()).with_sets(sets)?;
        target::confirmed(pattern, teacher, NAME, budget)
    }
}

/// Answers for the set of one variable.
struct SetTeacher<'a> {
    set: &'a Dfa,
    whole: &'a mut dyn Teacher,
}

impl Teacher for SetTeacher<'_> {
    fn alphabet(&self) -> &Alphabet {
        self.whole.alphabet()
    }

    fn members(&mut self, words: &Batch, budget: &Budget) -> Result<Vec<bool>> {
        budget.check()?;
        words.iter().for_each(|_| self.whole.count("set"));
        Ok(words.iter().map(|word| self.set.accepts(word)).collect())
    }

    fn counterexample(
        &mut self,
        hypothesis: &Hypothesis,
        budget: &Budget,
    ) -> Result<Option<Vec<Symbol>>> {
        self.whole.count("set");
        let guess = hypothesis.language().automaton(self.alphabet().len(), budget)?;
        let guess =
            guess.ok_or_else(|| Error::learning(NAME, "a guess at a set is not regular"))?;
        Ok(guess.separating_word(self.set))
    }
}

register!(Learner PrefixQueries as "prefix" {
    summary: "Learns a pattern by asking how it starts",
    source: "Siromoney and others 1992",
    example: "prefix",
});
