//! Making a pattern as specific as a sample allows, at the same length.

use gi_core::{Effort, Pairing, Pattern, Result, Symbol, Term};

use super::first_missed;

/// Replaces variables with each other and with `letters`, while `pattern` covers `words`. Among
/// patterns of one length, no other way leads to a smaller language.
pub(super) fn narrowed(
    mut pattern: Pattern,
    letters: &[Symbol],
    pairing: &Pairing,
    words: &[&[Symbol]],
    effort: &mut Effort,
) -> Result<Pattern> {
    // A replacement that fails once also fails after others, so one pass is enough.
    for variable in (0..pattern.variables()).rev() {
        let barred = (0..variable).filter(|_| !pairing.is_empty()).map(Term::Barred);
        let constants = letters.iter().map(|&letter| Term::Letter(letter));
        for by in constants.chain((0..variable).map(Term::Variable)).chain(barred) {
            let narrower = replaced(&pattern, variable, by, pairing)?;
            if first_missed(&narrower, words.iter().copied(), effort)?.is_none() {
                pattern = narrower;
                break;
            }
        }
    }
    Ok(pattern)
}

/// `pattern` with a letter or an earlier variable in the place of `variable`.
fn replaced(pattern: &Pattern, variable: usize, by: Term, pairing: &Pairing) -> Result<Pattern> {
    let barred = match by {
        Term::Letter(letter) => Term::Letter(pairing.bar(letter)),
        Term::Variable(other) => Term::Barred(other),
        Term::Barred(other) => Term::Variable(other),
    };
    let terms = pattern.terms().iter().map(|&term| match term {
        Term::Variable(own) if own == variable => by,
        Term::Barred(own) if own == variable => barred,
        Term::Variable(own) if own > variable => Term::Variable(own - 1),
        Term::Barred(own) if own > variable => Term::Barred(own - 1),
        other => other,
    });
    Ok(Pattern::new(terms.collect())?.with_pairing(pairing.clone()))
}
