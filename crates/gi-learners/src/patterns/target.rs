//! The pattern behind a teacher, which answers the queries that are about its form.

use gi_core::{Budget, Effort, Error, Hypothesis, Pattern, Result, Teacher};

/// The queries about its form that one run may ask, unless time is limited.
const QUERIES: usize = 500_000_000;

pub(super) fn effort(budget: &Budget) -> Effort<'_> {
    Effort::new(budget, "steps of asking about the pattern", QUERIES)
}

/// The teacher's pattern over the learner's letters, if it has one.
pub(super) fn pattern(teacher: &dyn Teacher) -> Result<Option<Pattern>> {
    let Some(model) = teacher.target().filter(|model| model.codec().steps().is_empty()) else {
        return Ok(None);
    };
    let Hypothesis::Pattern(pattern) = model.hypothesis() else { return Ok(None) };
    pattern.rename(&model.letters().translate_into(&mut teacher.alphabet().clone())).map(Some)
}

/// The teacher's pattern, without which nobody answers the queries of the learner `name`.
pub(super) fn required(teacher: &dyn Teacher, name: &str) -> Result<Pattern> {
    pattern(teacher)?.ok_or_else(|| Error::Pairing {
        reason: format!("only a pattern can answer {name} queries"),
        instead: "give a pattern as --target and use no transforms, or use marron-ko".to_owned(),
    })
}

/// `pattern` as the result of the learner `name`, once the teacher has no word against it.
pub(super) fn confirmed(
    pattern: Pattern,
    teacher: &mut dyn Teacher,
    name: &str,
    budget: &Budget,
) -> Result<Hypothesis> {
    let hypothesis = Hypothesis::Pattern(pattern);
    let Some(word) = teacher.counterexample(&hypothesis, budget)? else { return Ok(hypothesis) };
    let word = teacher.quote(&word);
    Err(Error::learning(name, format!("the pattern that the answers give is wrong on {word}")))
}
