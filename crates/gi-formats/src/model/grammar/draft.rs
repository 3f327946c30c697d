//! A grammar while it is read: names become numbers, and each rule is checked where it stands.

use gi_core::{Alphabet, Grammar, Item, Nonterminal, Rule, Spelled, plural};

use crate::model::{MARGIN, rounded};

pub(super) struct Draft {
    pub terminals: Alphabet,
    pub nonterminals: Alphabet,
    rules: Vec<Rule>,
    /// For each nonterminal, its number of components once that is known.
    fan_outs: Vec<Option<usize>>,
    weighted: Option<bool>,
}

impl Draft {
    pub fn new(start: &str) -> Self {
        Self {
            terminals: Alphabet::default(),
            nonterminals: Alphabet::from_iter([start]),
            rules: Vec::new(),
            fan_outs: vec![Some(1)],
            weighted: None,
        }
    }

    /// Adds `rule`, or says what is wrong with it.
    pub fn add(&mut self, rule: Rule, probability: Option<f64>) -> Result<(), String> {
        if *self.weighted.get_or_insert(probability.is_some()) != probability.is_some() {
            return Err("either every rule has a probability, or none has".to_owned());
        }
        let weight = probability.unwrap_or(1.0);
        if !(0.0..=1.0).contains(&weight) {
            return Err(format!("{weight} is not a probability"));
        }
        let mut used = vec![Vec::new(); rule.children.len()];
        for item in rule.items() {
            if let Item::Part(child, component) = item {
                let components = used.get_mut(child as usize);
                components.ok_or_else(|| format!("there is no child {child}"))?.push(component);
            }
        }
        self.agree(rule.lhs, rule.components.len())?;
        for (&child, mut components) in rule.children.iter().zip(used) {
            components.sort_unstable();
            if components.is_empty() || components.iter().zip(0..).any(|(&one, at)| one != at) {
                let name = self.nonterminals.text(child);
                return Err(format!("each component of `{name}` must be used exactly once"));
            }
            self.agree(child, components.len())?;
        }
        self.rules.push(rule.weighing(weight));
        Ok(())
    }

    fn agree(&mut self, nonterminal: Nonterminal, components: usize) -> Result<(), String> {
        self.fan_outs.resize(self.nonterminals.len(), None);
        let known = *self.fan_outs[nonterminal as usize].get_or_insert(components);
        let (name, here) =
            (self.nonterminals.text(nonterminal), || plural(components, "component"));
        match components {
            0 => Err(format!("`{name}` needs at least one component")),
            _ if components == known => Ok(()),
            _ if nonterminal == 0 => Err(format!("the start `{name}` has {}, and needs 1", here())),
            _ => Err(format!("`{name}` has {} here, and {known} before", here())),
        }
    }

    pub fn finish(self) -> Result<Spelled<Grammar>, String> {
        let build = if self.weighted == Some(true) { Grammar::weighted } else { Grammar::new };
        let grammar = build(self.rules).map_err(|error| error.to_string())?;
        for nonterminal in grammar.nonterminals().filter(|_| grammar.is_weighted()) {
            let rules = grammar.rules_of(nonterminal);
            let sum: f64 = rules.iter().map(|rule| rule.weight).sum();
            if !rules.is_empty() && (sum - 1.0).abs() > MARGIN {
                let (name, sum) = (self.nonterminals.text(nonterminal), rounded(sum, 6));
                return Err(format!("the probabilities of `{name}` sum to {sum}, not 1"));
            }
        }
        Ok(Spelled { alphabet: self.terminals, value: grammar.named(self.nonterminals.into()) })
    }
}
