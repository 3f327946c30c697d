//! Lange and Wiehagen's learner of all pattern languages, which reads only the shortest words.
//!
//! In them each variable stands for one letter. A place where they all agree is a letter, and
//! places that agree within each word share a variable. That identifies every pattern in the limit,
//! but on the way the guess may exclude a longer word of the sample. A word costs its length, and
//! memory is one pattern.

use gi_core::{
    Budget, Example, Family, Hypothesis, Learner, Needs, Numbering, Online, Pattern, Profile,
    Result, Term, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Learns a pattern with any number of variables from the shortest words.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LangeWiehagen {
    /// Whether all variables stand for words of one length, like the columns of a picture.
    pub equal: bool,
}

impl Learner for LangeWiehagen {
    fn profile(&self) -> Result<Profile> {
        let profile = match self.equal {
            true => Profile::new(Needs::Positive, "equal-length PAT", Family::Other),
            false => Profile::new(Needs::Positive, "PAT", Family::Pattern).exact(),
        };
        Ok(profile.inconsistent())
    }

    fn online(&self) -> Option<Box<dyn Online>> {
        Some(Box::new(Union { equal: self.equal, terms: None }))
    }
}

/// The most specific pattern of the shortest words so far.
struct Union {
    equal: bool,
    terms: Option<Vec<Term>>,
}

impl Online for Union {
    fn observe(&mut self, example: Example<'_>, _: &Budget) -> Result<bool> {
        let letters = example.word.iter().map(|&letter| Term::Letter(letter));
        let new = match &self.terms {
            Some(terms) if terms.len() < letters.len() => return Ok(false),
            Some(terms) if terms.len() == letters.len() => {
                let mut variables = Numbering::default();
                let unite = |(&old, new)| match old == new {
                    true => old,
                    false => Term::Variable(variables.insert_full((old, new)).0),
                };
                terms.iter().zip(letters).map(unite).collect()
            }
            _ => letters.collect(),
        };
        Ok(self.terms.replace(new) != self.terms)
    }

    fn hypothesis(&self, _: &Budget) -> Result<Hypothesis> {
        let terms = self.terms.clone();
        let terms = terms.ok_or(gi_core::Error::EmptySample { wanted: "positive examples" })?;
        Ok(Hypothesis::Pattern(Pattern::new(terms)?.with_equal_lengths(self.equal)))
    }
}

register!(Learner LangeWiehagen as "lange-wiehagen" {
    summary: "Unites the shortest words into a pattern with any number of variables",
    source: "Lange and Wiehagen 1991",
    example: "lange-wiehagen",
});
