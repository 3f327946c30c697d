//! Context-free grammars for NLTK's `CFG.fromstring`, or with probabilities `PCFG.fromstring`.

use gi_core::{Element, Grammar, Rule, Spelled};

use super::layout;
use super::syntax::quote;
use crate::Result;
use crate::model::Export;

pub(in crate::model) fn write(grammar: &Spelled<Grammar>) -> Result<String> {
    let Spelled { alphabet, value: grammar } = grammar;
    let terminal = |text| {
        quote(text, ['\'', '"']).ok_or_else(|| {
            Export::Nltk.refuse(format!("NLTK cannot quote the symbol {text:?}"), Export::Grammar)
        })
    };
    let terminals = alphabet.texts().map(terminal).collect::<Result<Vec<_>>>()?;
    let names = layout::names(grammar, name);
    let alternative = |rule: &Rule| {
        let text = |element| match element {
            Element::Terminal(symbol) => terminals[symbol as usize].clone(),
            Element::Nonterminal(child) => names[child as usize].clone(),
        };
        // NLTK reads no exponent, and Rust writes none.
        let probability = grammar.is_weighted().then(|| format!("[{}]", rule.weight.min(1.0)));
        rule.elements().map(text).chain(probability).collect::<Vec<_>>().join(" ")
    };
    Ok(layout::context_free(grammar, &names, alternative))
}

/// NLTK's nonterminals match `[\w/][\w/^<>-]*`.
fn name(own: &str) -> String {
    let is_first = |c: char| c.is_alphanumeric() || "_/".contains(c);
    let name = own.replace(|c: char| !is_first(c) && !"^<>-".contains(c), "_");
    if name.starts_with(is_first) { name } else { format!("N{name}") }
}
