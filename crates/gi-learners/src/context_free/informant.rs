//! What the learners that ask about grammars share.

use gi_core::{
    Budget, Error, Grammar, Hypothesis, Node, Nonterminal, Parser, Result, Symbol, Teacher,
};

use crate::production::{Production, grammar};

/// The context-free grammar of the teacher's target, over the teacher's letters: as it was given,
/// if it was given as a grammar.
pub(super) fn target_grammar(
    stage: &str,
    teacher: &dyn Teacher,
    budget: &Budget,
) -> Result<Grammar> {
    let refusal = |reason: &str| Error::Pairing {
        reason: format!("{stage} asks about the derivations of a context-free grammar, {reason}"),
        instead: "give such a grammar as --target and use no transform, or use solomonoff"
            .to_owned(),
    };
    let model =
        teacher.target().ok_or_else(|| refusal("and this teacher answers only about words"))?;
    let (grammar, symbols) = match model.hypothesis() {
        Hypothesis::Grammar(grammar) if model.transforms().stages().is_empty() => {
            (grammar.clone(), model.letters().clone())
        }
        _ => model.grammar(budget).map(|spelled| (spelled.value, spelled.alphabet))?,
    };
    if grammar.fan_out() > 1 {
        return Err(refusal("and the target's is multiple context-free"));
    }
    let letters = symbols.translate_into(&mut teacher.alphabet().clone());
    Ok(grammar.trimmed()?.rename(&letters).unweighted())
}

/// A rule that derives a word which its left side should not have, from words that are all right.
pub(super) struct Fault {
    pub rule: Production,
    pub word: Vec<Symbol>,
    /// The words of its children.
    pub parts: Vec<Vec<Symbol>>,
}

/// Angluin's diagnosis. If `rules` derive the `negative` word, it goes down the derivation for as
/// long as a child has a word of which `is_right` says that it should not.
pub(super) fn diagnose(
    rules: &[Production],
    negative: &[Symbol],
    budget: &Budget,
    mut is_right: impl FnMut(Nonterminal, &[Symbol]) -> Result<bool>,
) -> Result<Option<Fault>> {
    budget.check()?;
    let parser = Parser::from(grammar(rules)?);
    let Some(derivation) = parser.parse(negative, budget)? else { return Ok(None) };
    let rule = |node: &Node| &parser.grammar().rules()[node.rule];
    let word = |node: &Node| &negative[node.spans[0].clone()];
    let mut node = &derivation.nodes[0];
    'descent: loop {
        let children = node.children.iter().map(|&child| &derivation.nodes[child]);
        for child in children.clone() {
            if !is_right(rule(child).lhs, word(child))? {
                node = child;
                continue 'descent;
            }
        }
        let parts = children.map(|child| word(child).to_vec()).collect();
        return Ok(Some(Fault {
            rule: Production::of(rule(node)),
            word: word(node).to_vec(),
            parts,
        }));
    }
}
