//! Angluin's learner of all pattern languages from restricted superset queries.
//!
//! It asks for the length, then for the letter at each place, and then which places share a
//! variable: at most (n + 1) + n|Σ| + n(n − 1)/2 queries for a pattern of length n. Inclusion of
//! pattern languages is undecidable in general. For the patterns that are asked here, over two or
//! more letters, it holds just if the target is a substitution instance, which one look at the
//! target's terms shows.

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Pattern, Profile, Result, Symbol, Teacher,
    Term, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::target;

const NAME: &str = "superset";

/// Learns a pattern by asking whether other patterns hold its language.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SupersetQueries {}

/// A pattern of distinct variables, of which it is asked whether its language holds the target's.
#[derive(Clone, Copy)]
enum Probe {
    /// It has this many.
    Length(usize),
    /// It is as long as the target, and has a letter in one place.
    Letter { at: usize, letter: Symbol },
    /// It is as long as the target, and has the variable of an earlier place in one place.
    Repeat { at: usize, earlier: usize },
}

impl Probe {
    fn has_instance(self, target: &[Term]) -> bool {
        match self {
            Self::Length(length) => length <= target.len(),
            Self::Letter { at, letter } => target[at] == Term::Letter(letter),
            Self::Repeat { at, earlier } => target[at] == target[earlier],
        }
    }
}

fn identify(letters: Symbol, mut ask: impl FnMut(Probe) -> Result<bool>) -> Result<Pattern> {
    let mut length = 0;
    while ask(Probe::Length(length + 1))? {
        length += 1;
    }
    // The place where each variable first occurs.
    let (mut terms, mut firsts) = (Vec::new(), Vec::new());
    'places: for at in 0..length {
        let constants =
            (0..letters).map(|letter| (Term::Letter(letter), Probe::Letter { at, letter }));
        let repeat = |(own, &earlier)| (Term::Variable(own), Probe::Repeat { at, earlier });
        for (term, probe) in constants.chain(firsts.iter().enumerate().map(repeat)) {
            if ask(probe)? {
                terms.push(term);
                continue 'places;
            }
        }
        terms.push(Term::Variable(firsts.len()));
        firsts.push(at);
    }
    Pattern::new(terms)
}

impl Learner for SupersetQueries {
    fn profile(&self) -> Result<Profile> {
        Ok(Profile::new(Needs::Queries, "PAT", Family::Pattern).exact())
    }

    fn query(&self, teacher: &mut dyn Teacher, budget: &Budget) -> Result<Hypothesis> {
        let (hidden, letters) =
            (target::required(teacher, NAME)?, teacher.alphabet().symbols().end);
        if !hidden.is_ordinary() {
            return Err(Error::Pairing {
                reason: "the target has bars, sets or equal lengths".to_owned(),
                instead: "use prefix, which learns those variants".to_owned(),
            });
        }
        let mut effort = target::effort(budget);
        let pattern = identify(letters, |probe| {
            effort.spend(1)?;
            teacher.count(NAME);
            Ok(probe.has_instance(hidden.terms()))
        })?;
        target::confirmed(pattern, teacher, NAME, budget)
    }
}

register!(Learner SupersetQueries as "superset" {
    summary: "Learns a pattern by asking whether other patterns hold its language",
    source: "Angluin 1988",
    example: "superset",
});
