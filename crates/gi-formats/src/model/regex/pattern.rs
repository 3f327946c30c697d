//! A pattern as a regular expression with back-references.

use gi_core::{Alphabet, Budget, Dfa, Pattern, Spelled, Term};

use super::expression::escape;
use crate::Result;
use crate::model::Export;
use crate::model::export::Gap;

/// The last groups that `grep -E` and Python's `re` can refer to.
const LAST_IN_GREP: usize = 9;
const LAST_IN_PYTHON: usize = 99;

pub(in crate::model) fn write(
    pattern: &Pattern,
    alphabet: &Alphabet,
    gap: Gap,
    budget: &Budget,
) -> Result<String> {
    let refuse = |reason: &str| Err(Export::Regex.refuse(reason, Export::Pattern));
    if pattern.has_bars() {
        return refuse("a back-reference has no bar");
    }
    if pattern.has_equal_lengths() && pattern.variables() > 1 {
        return refuse("a regex cannot keep lengths equal");
    }
    let not_empty = alphabet.symbols().flat_map(|letter| [(0, letter, 1), (1, letter, 1)]);
    let not_empty = Dfa::new(vec![false, true], not_empty)?;
    let values = |set: &Option<Dfa>| -> Result<String> {
        let value = set.as_ref().unwrap_or(&not_empty).intersect(&not_empty, budget)?.minimize();
        let line = super::write(&Spelled { alphabet: alphabet.clone(), value }, gap, budget)?;
        // Without its anchors and the line break.
        Ok(line[1..line.len() - 2].to_owned())
    };
    // This also refuses the symbols that no regex can hold.
    values(&None)?;
    let mut uses = vec![0; pattern.variables()];
    pattern.terms().iter().filter_map(|term| term.variable()).for_each(|one| uses[one] += 1);
    let (mut parts, mut groups, mut opened) = (Vec::<String>::new(), Vec::new(), 0);
    let (mut last_reference, mut follows_reference) = (0, false);
    for &term in pattern.terms() {
        let mut is_reference = false;
        let part = match term {
            Term::Letter(letter) => match escape(alphabet.text(letter)) {
                // A digit would go on the number of the group.
                text if follows_reference && text.starts_with(|c: char| c.is_ascii_digit()) => {
                    format!("[{}]{}", &text[..1], &text[1..])
                }
                text => text,
            },
            Term::Variable(one) | Term::Barred(one) if one < groups.len() => {
                (last_reference, is_reference) = (last_reference.max(groups[one]), true);
                format!("\\{}", groups[one])
            }
            Term::Variable(one) | Term::Barred(one) => {
                groups.push(opened + 1);
                let text = values(&pattern.sets()[one])?;
                let starts_bare =
                    follows_reference && text.starts_with(|c: char| c.is_ascii_digit());
                if uses[one] > 1 || starts_bare { format!("({text})") } else { text }
            }
        };
        opened += group_count(&part);
        follows_reference = is_reference && gap == Gap::Nothing;
        parts.push(part);
    }
    if last_reference > LAST_IN_PYTHON {
        return refuse("it would refer to more than 99 groups");
    }
    if last_reference > LAST_IN_GREP {
        budget
            .notice("this regex refers to more than 9 groups: it needs `grep -P` or Python's `re`");
    }
    let separator = match gap {
        Gap::Nothing => "",
        Gap::BlankOrNothing => " ?",
        Gap::Blank => " ",
    };
    Ok(format!("^{}$\n", parts.join(separator)))
}

/// The number of opening brackets that no backslash escapes.
fn group_count(regex: &str) -> usize {
    let (mut bytes, mut count) = (regex.bytes(), 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            _ => count += usize::from(byte == b'('),
        }
    }
    count
}
