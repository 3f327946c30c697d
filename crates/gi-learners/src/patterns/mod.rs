//! Learners of pattern languages, from positive words and from a teacher.

mod angluin;
mod lange_wiehagen;
mod longest;
mod marron_ko;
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

use gi_core::{Budget, Pattern, PatternMatcher, Result, Symbol};

/// The first of `words` that is not in the language of `pattern`.
fn first_missed<'a>(
    pattern: &Pattern,
    words: impl IntoIterator<Item = &'a [Symbol]>,
    budget: &Budget,
) -> Result<Option<&'a [Symbol]>> {
    let mut matcher = PatternMatcher::new(pattern.clone());
    for (index, word) in words.into_iter().enumerate() {
        budget.check_every(index)?;
        if !matcher.accepts(word, budget)? {
            return Ok(Some(word));
        }
    }
    Ok(None)
}
