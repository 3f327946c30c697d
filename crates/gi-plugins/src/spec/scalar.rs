//! Numbers, truth values and text, read as their schema asks.

use serde_json::{Number, Value, json};

use super::tree::Node;
use crate::catalog::fold;
use crate::error::Fault;

pub(super) fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name
        || schema["type"].as_array().is_some_and(|types| types.contains(&json!(name)))
}

pub(super) fn read(node: &Node, schema: &Value) -> Result<Value, Fault> {
    let word = node.name();
    let text = word.as_ref().map_or("", |word| &word.text);
    let (value, wanted) = if let Some(names) = schema["enum"].as_array() {
        let names: Vec<_> = names.iter().filter_map(Value::as_str).collect();
        let named = names.iter().find(|name| fold(name) == fold(text));
        (named.map(|name| json!(name)), format!("one of {}", names.join(", ")))
    } else if has_type(schema, "integer") {
        let least = schema["minimum"].as_i64();
        let range = least.map_or(String::new(), |least| format!(" from {least} up"));
        (whole_number(text, least).map(Value::Number), format!("a whole number{range}"))
    } else if has_type(schema, "number") {
        (text.parse().ok().and_then(Number::from_f64).map(Value::Number), "a number".to_owned())
    } else if has_type(schema, "boolean") {
        (text.to_lowercase().parse().ok().map(Value::Bool), "true or false".to_owned())
    } else if has_type(schema, "string") {
        (word.as_ref().map(|word| json!(word.text)), "a word, or text in quotes".to_owned())
    } else {
        return Ok(node.to_json());
    };
    value.ok_or_else(|| Fault::new(&node.span, format!("expected {wanted}")))
}

/// A program that writes a config may write 2 as `2.0`.
fn whole_number(text: &str, least: Option<i64>) -> Option<Number> {
    let number: i128 = text.strip_suffix(".0").unwrap_or(text).replace('_', "").parse().ok()?;
    Number::from_i128(number).filter(|_| least.is_none_or(|least| number >= least.into()))
}
