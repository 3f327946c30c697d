//! A grammar while it is read: names become numbers, and each rule is checked where it stands.

use gi_core::{Alphabet, Grammar, Item, Nonterminal, Rule, Spelled, plural};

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
        if components == known && components > 0 {
            return Ok(());
        }
        let (name, here) = (self.nonterminals.text(nonterminal), plural(components, "component"));
        Err(match (nonterminal, components) {
            (_, 0) => format!("`{name}` needs at least one component"),
            (0, _) => format!("the start `{name}` has {here}, and needs 1"),
            _ => format!("`{name}` has {here} here, and {known} before"),
        })
    }

    pub fn finish(self) -> gi_core::Result<Spelled<Grammar>> {
        let build = if self.weighted == Some(true) { Grammar::weighted } else { Grammar::new };
        let grammar = build(self.rules)?.named(self.nonterminals.into());
        grammar.check_sums()?;
        Ok(Spelled { alphabet: self.terminals, value: grammar })
    }
}
