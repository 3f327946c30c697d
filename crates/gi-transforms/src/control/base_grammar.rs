//! Control words under the user's own unambiguous context-free grammar (Fernau and Sempere,
//! section 4): the rules of the leftmost derivation. Encoding costs one parse.
//!
//! A leftmost derivation lists the rules in preorder, so an automaton of control words can be
//! run down the tree. That gives a context-free output grammar, and a linear one for a linear base.

use std::sync::Arc;

use gi_core::step::{Coding, Step};
use gi_core::{
    Alphabet, Budget, Derivation, Element, Error, Family, Grammar, Nfa, Nonterminal, Numbering,
    Parser, Result, Rule, Spelled, State, Transform, register,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Shows the leftmost derivation of a word in a base grammar.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BaseGrammar {
    /// The file of an unambiguous context-free grammar.
    pub base: Spelled<Grammar>,
}

impl BaseGrammar {
    /// The coding of `base`.
    pub fn new(base: Spelled<Grammar>) -> Self {
        Self { base }
    }
}

impl Transform for BaseGrammar {
    fn lower(&self) -> Result<Vec<Step>> {
        let Spelled { alphabet, value: grammar } = &self.base;
        if grammar.fan_out() > 1 {
            return Err(Error::parameter("grammar", "the base grammar must be context-free"));
        }
        // The probabilities are the learner's to give.
        let grammar = &Grammar::new(grammar.rules().to_vec())?
            .named(grammar.nonterminals().map(|one| grammar.name(one).into_owned()).collect());
        let mut names = Alphabet::default();
        for rule in grammar.rules() {
            let text = |element| match element {
                Element::Terminal(symbol) => {
                    alphabet.text(symbol).replace(char::is_whitespace, "␣")
                }
                Element::Nonterminal(child) => grammar.name(child).into_owned(),
            };
            let rhs: Vec<_> = rule.elements().map(text).collect();
            let rhs = if rhs.is_empty() { gi_core::EMPTY_WORD.to_owned() } else { rhs.join("·") };
            let mut name = format!("{}→{rhs}", grammar.name(rule.lhs));
            while names.get(&name).is_some() {
                name.push('′');
            }
            names.intern(&name);
        }
        let coding = Leftmost { parser: Parser::new(grammar), symbols: alphabet.clone(), names };
        Ok(vec![Step::Opaque(Arc::new(coding))])
    }

    fn notation(&self, inner: &str) -> String {
        format!("CONTROL(G, {inner})")
    }
}

#[derive(Debug)]
struct Leftmost {
    parser: Parser,
    symbols: Alphabet,
    /// The name of each rule, which is its control letter.
    names: Alphabet,
}

impl Leftmost {
    fn control_word(&self, derivation: &Derivation) -> Vec<String> {
        derivation.nodes.iter().map(|node| self.names.text(node.rule as u32).to_owned()).collect()
    }
}

impl Coding for Leftmost {
    fn encode(&self, word: &[&str], budget: &Budget) -> Result<Result<Vec<String>, String>> {
        let symbols: Option<Vec<_>> = word.iter().map(|text| self.symbols.get(text)).collect();
        let parses = symbols.map(|word| self.parser.two_parses(&word, budget)).transpose()?;
        match parses.as_deref().unwrap_or_default() {
            [] => Ok(Err("the base grammar does not derive it".to_owned())),
            [only] => Ok(Ok(self.control_word(only))),
            [first, second, ..] => {
                let word = self.symbols.quote(&first.word);
                let [first, second] = [first, second].map(|one| self.control_word(one).join(" "));
                let reason = format!(
                    "the base grammar is ambiguous: {word} is both `{first}` and `{second}`"
                );
                Err(Error::parameter("grammar", reason))
            }
        }
    }

    fn decode(&self, letters: &[&str], _: &Budget) -> Result<Result<Vec<String>, String>> {
        let rules = letters
            .iter()
            .map(|name| self.names.get(name).map_or(usize::MAX, |rule| rule as usize));
        let text = |&symbol: &u32| self.symbols.text(symbol).to_owned();
        let word = Derivation::new(self.parser.grammar(), rules)
            .map(|one| one.word.iter().map(text).collect());
        Ok(word.ok_or_else(|| "it is no leftmost derivation in the base grammar".to_owned()))
    }

    fn class_rule(&self, inner: Family) -> (Family, String) {
        match inner {
            Family::Regular => (
                self.parser.grammar().family(),
                "regular control keeps the family of the base grammar".to_owned(),
            ),
            _ => (
                Family::Other,
                "control that is not regular keeps no family of the base grammar".to_owned(),
            ),
        }
    }

    fn carry_back(
        &self,
        grammar: &Grammar,
        letters: &Alphabet,
        budget: &Budget,
    ) -> Result<Option<Spelled<Grammar>>> {
        let Some(nfa) = grammar.to_automaton(budget)? else { return Ok(None) };
        let rules = self.controlled_rules(&nfa, letters, budget)?;
        Ok(Some(Spelled {
            alphabet: self.symbols.clone(),
            value: grammar.with_rules(rules)?.trimmed()?,
        }))
    }
}

impl Leftmost {
    /// A nonterminal of the result is one of the base with the state before its subtree and the
    /// state after it. A subtree that ends the derivation has no state after it.
    fn controlled_rules(
        &self,
        nfa: &Nfa,
        letters: &Alphabet,
        budget: &Budget,
    ) -> Result<Vec<Rule>> {
        let base = self.parser.grammar();
        let mut keys = Numbering::<(Nonterminal, State, Option<State>)>::from_iter([(0, 0, None)]);
        let (mut rules, mut lhs) = (Vec::new(), 0);
        while let Some(&(nonterminal, before, after)) = keys.get_index(lhs as usize) {
            for index in base.rule_range(nonterminal) {
                let rule = &base.rules()[index];
                let letter = letters.get(self.names.text(index as u32));
                let edges = letter.map_or(&[][..], |letter| nfa.edges_by(before, letter));
                let mut drafts: Vec<_> =
                    edges.iter().map(|edge| (Vec::new(), Some(edge.to), edge.weight)).collect();
                while let Some((children, state, mut weight)) = drafts.pop() {
                    budget.check_edges("rules", rules.len() + drafts.len())?;
                    if let Some((&child, state)) = rule.children.get(children.len()).zip(state) {
                        let is_last = children.len() + 1 == rule.children.len();
                        let exits =
                            if is_last { vec![after] } else { nfa.states().map(Some).collect() };
                        for exit in exits {
                            let child = keys.insert_full((child, state, exit)).0 as Nonterminal;
                            drafts.push(([&children[..], &[child]].concat(), exit, weight));
                        }
                        continue;
                    }
                    weight *= match (state, after) {
                        (Some(last), None) => nfa.stop(last),
                        _ => f64::from(state == after),
                    };
                    rules.extend((weight > 0.0).then(|| Rule {
                        lhs,
                        children,
                        weight,
                        ..rule.clone()
                    }));
                }
            }
            lhs += 1;
        }
        Ok(rules)
    }
}

register!(Transform BaseGrammar as "grammar" {
    summary: "Shows the leftmost derivation of a word in your own unambiguous grammar",
    source: "Fernau and Sempere 2000, section 4",
    example: "grammar(\"examples/data/base.grammar\")",
    positional: 1,
});
