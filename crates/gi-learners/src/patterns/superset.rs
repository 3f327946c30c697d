//! Angluin's learner of all pattern languages from restricted superset queries.
//!
//! It asks for the length, then for the letter at each place, and then which places share a
//! variable: at most (n + 1) + n|Σ| + n(n − 1)/2 queries for a pattern of length n. Inclusion of
//! pattern languages is undecidable in general. For the patterns that are asked here, over two or
//! more letters, it holds just if the target is a substitution instance, and so it is answered.

use gi_core::{
    Budget, Error, Family, Hypothesis, Learner, Needs, Pattern, PatternMatcher, Profile, Result,
    Symbol, Teacher, Term, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::target;

const NAME: &str = "superset";

/// Learns a pattern by asking whether other patterns hold its language.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SupersetQueries {}

/// Says whether the language of a pattern holds the target's.
type Ask<'a> = &'a mut dyn FnMut(Vec<Term>) -> Result<bool>;

/// `length` distinct variables, but with a letter or an earlier variable at the place `at`.
fn probe(length: usize, at: usize, term: Term) -> Vec<Term> {
    let mut terms: Vec<_> = (0..length - 1).map(Term::Variable).collect();
    terms.insert(at, term);
    terms
}

fn identify(letters: Symbol, ask: Ask<'_>) -> Result<Pattern> {
    let mut length = 0;
    while ask((0..=length).map(Term::Variable).collect())? {
        length += 1;
    }
    let (mut terms, mut firsts) = (Vec::new(), Vec::new());
    'places: for at in 0..length {
        let constants = (0..letters).map(|letter| (Term::Letter(letter), Term::Letter(letter)));
        // In a probe, the variable at an earlier place has the number of that place.
        let repeats =
            (0..).zip(&firsts).map(|(own, &first)| [own, first].map(Term::Variable).into());
        for (term, in_probe) in constants.chain(repeats) {
            if ask(probe(length, at, in_probe))? {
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
        // With a new letter for each variable, an instance is a word of the language.
        let fresh: Vec<Symbol> = (letters..).take(hidden.variables()).collect();
        let word = hidden.instance(|variable| &fresh[variable..=variable]);
        let pattern = identify(letters, &mut |terms| {
            budget.check()?;
            teacher.count(NAME);
            PatternMatcher::new(Pattern::new(terms)?).accepts(&word, budget)
        })?;
        target::confirmed(pattern, teacher, NAME, budget)
    }
}

register!(Learner SupersetQueries as "superset" {
    summary: "Learns a pattern by asking whether other patterns hold its language",
    source: "Angluin 1988",
    example: "superset",
});
