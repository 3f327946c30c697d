//! Writing a pattern.

use gi_core::{Alphabet, Budget, EMPTY_WORD, Pattern, Spelled, Symbol, Term};

use super::is_variable;
use crate::Result;
use crate::model::grammar::notation::{Notation, quoted};
use crate::model::grammar::syntax::is_bare;

/// `pattern` over `alphabet`, as lines that each start with a keyword or are indented.
pub fn write_pattern(pattern: &Pattern, alphabet: &Alphabet, budget: &Budget) -> Result<String> {
    let letter = |symbol: Symbol| match alphabet.text(symbol) {
        text if is_bare(text) && !is_variable(text) => text.to_owned(),
        text => quoted(text),
    };
    let term = |term: &Term| match *term {
        Term::Letter(symbol) => letter(symbol),
        _ => term.to_string(),
    };
    let line = |keyword: &str, items: Vec<String>, separator: &str| {
        let items = if items.is_empty() { EMPTY_WORD.to_owned() } else { items.join(separator) };
        format!("{keyword:8} {items}\n")
    };
    let mut text = line("pattern", pattern.terms().iter().map(term).collect(), " ");
    text += &line("alphabet", alphabet.symbols().map(letter).collect(), " ");
    if !pattern.pairing().is_empty() {
        let pairs = pattern.pairing().pairs().map(|pair| pair.map(letter).join(" "));
        text += &line("pairs", pairs.collect(), ", ");
    }
    if pattern.has_equal_lengths() {
        text += "lengths  equal\n";
    }
    for (variable, set) in pattern.sets().iter().enumerate() {
        let Some(set) = set else { continue };
        text += &line("set", vec![Term::Variable(variable).to_string()], "");
        let value = set.to_grammar(budget)?;
        let grammar = Spelled { alphabet: alphabet.clone(), value: value.tidied(budget)? };
        text.extend(
            Notation::new(&grammar).grammar().lines().map(|rule| format!("{:9}{rule}\n", "")),
        );
    }
    Ok(text)
}
