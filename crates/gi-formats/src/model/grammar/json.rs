//! One JSON shape for every grammar.

use gi_core::{Grammar, Item, Rule, Spelled};
use serde::Deserialize;
use serde_json::json;

use super::draft::Draft;
use crate::{Error, Result};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    start: String,
    rules: Vec<StoredRule>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRule {
    lhs: String,
    rhs: Vec<String>,
    r#yield: Vec<Vec<StoredItem>>,
    probability: Option<f64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a component holds strings and [child, component] pairs")]
enum StoredItem {
    Terminal(String),
    Part(u32, u32),
}

/// A rule a line.
pub(in crate::model) fn write(Spelled { alphabet, value: grammar }: &Spelled<Grammar>) -> String {
    let item = |&item: &Item| match item {
        Item::Terminal(symbol) => json!(alphabet.text(symbol)),
        Item::Part(child, component) => json!([child, component]),
    };
    let line = |rule: &Rule| {
        let rhs: Vec<_> = rule.children.iter().map(|&child| grammar.name(child)).collect();
        let components: Vec<Vec<_>> =
            rule.components.iter().map(|items| items.iter().map(item).collect()).collect();
        let mut line = json!({ "lhs": grammar.name(rule.lhs), "rhs": rhs, "yield": components });
        if grammar.is_weighted() {
            line["probability"] = json!(rule.weight.min(1.0));
        }
        line
    };
    let mut text = format!("{{\"start\": {}, \"rules\": [", json!(grammar.name(0)));
    for (index, rule) in grammar.rules().iter().enumerate() {
        text += &format!("{}\n  {}", if index == 0 { "" } else { "," }, line(rule));
    }
    text + "]}\n"
}

pub(in crate::model) fn read(name: &str, text: &str) -> Result<Spelled<Grammar>> {
    let Stored { start, rules } = serde_json::from_str(text).map_err(Error::blaming(name))?;
    let mut draft = Draft::new(&start);
    let heads: Vec<_> = rules.iter().map(|rule| draft.nonterminals.intern(&rule.lhs)).collect();
    if !rules.is_empty() && !heads.contains(&0) {
        return Err(Error::in_file(name, format!("the start `{start}` has no rule")));
    }
    for ((rule, lhs), number) in rules.into_iter().zip(heads).zip(1..) {
        add(&mut draft, lhs, &rule)
            .map_err(|cause| Error::in_file(name, format!("rule {number}: {cause}")))?;
    }
    draft.finish().map_err(Error::blaming(name))
}

fn add(draft: &mut Draft, lhs: u32, rule: &StoredRule) -> Result<(), String> {
    let children = rule.rhs.iter().map(|child| draft.nonterminals.intern(child)).collect();
    let mut item = |item: &StoredItem| match item {
        StoredItem::Terminal(text) if text.is_empty() => Err("a terminal is the empty string"),
        StoredItem::Terminal(text) => Ok(Item::Terminal(draft.terminals.intern(text))),
        &StoredItem::Part(child, component) => Ok(Item::Part(child, component)),
    };
    let components = rule.r#yield.iter().map(|items| items.iter().map(&mut item).collect());
    let components = components.collect::<Result<_, _>>()?;
    draft.add(Rule { lhs, children, components, weight: 1.0 }, rule.probability)
}
