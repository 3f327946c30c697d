//! Learners of pattern languages, from positive words and from a teacher.

mod angluin;
mod lange_wiehagen;
mod longest;
mod marron_ko;
mod narrowing;
mod prefix;
mod sets;
mod several;
mod superset;
mod target;

pub use lange_wiehagen::LangeWiehagen;
pub use longest::LongestPattern;
pub use marron_ko::MarronKo;
pub use prefix::PrefixQueries;
pub use superset::SupersetQueries;

use gi_core::{Effort, Pattern, PatternMatcher, Result, Symbol};

/// What preparing one term of a pattern costs, in steps of effort.
const TERM_STEPS: usize = 16;

/// The first of `words` that is not in the language of `pattern`.
fn first_missed<'a>(
    pattern: &Pattern,
    words: impl IntoIterator<Item = &'a [Symbol]>,
    effort: &mut Effort,
) -> Result<Option<&'a [Symbol]>> {
    effort.spend(TERM_STEPS * (pattern.terms().len() + 4))?;
    let mut matcher = PatternMatcher::new(pattern.clone());
    for word in words {
        if !matcher.accepts_within(word, effort)? {
            return Ok(Some(word));
        }
    }
    Ok(None)
}
