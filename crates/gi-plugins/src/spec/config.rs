//! Configs in TOML and in JSON, read with the place of each key and value.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::bind::END_WITH_A_LEARNER;
use super::tree::{Argument, Name, Node, Shape, deeper};
use crate::catalog::nearest;
use crate::error::Fault;

/// The stages of a config, the learner last.
pub(super) fn stages(config: Node) -> Result<Vec<Node>, Fault> {
    let Shape::Table(fields) = config.shape else {
        return Err(Fault::new(
            &config.span,
            "a config is a table of `transforms` and a `learner`",
        ));
    };
    let (mut stages, mut learner) = (Vec::new(), None);
    for (name, value) in fields.into_iter().filter_map(|field| Some((field.name?, field.value))) {
        match (name.text.as_str(), value.shape) {
            ("transforms", Shape::List(transforms)) => stages = transforms,
            ("transforms", _) => {
                let fault = Fault::new(&name.span, "`transforms` is a list");
                return Err(fault.help("in TOML, start each transform with [[transforms]]"));
            }
            ("learner", shape) => learner = Some(Node { span: value.span, shape }),
            ("$schema", _) => {}
            (key, _) => {
                let help = match nearest(key, ["transforms", "learner"]) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => {
                        format!("a config has `transforms` and a `learner`; {END_WITH_A_LEARNER}")
                    }
                };
                return Err(
                    Fault::new(&name.span, format!("a config has no key `{key}`")).help(help)
                );
            }
        }
    }
    stages.extend(learner);
    Ok(stages)
}

pub(super) fn from_toml(text: &str) -> Result<Node, Fault> {
    let table = DeTable::parse(text)
        .map_err(|error| Fault::new(&error.span().unwrap_or(0..0), error.message()))?;
    toml_node(table.span(), &DeValue::Table(table.into_inner()), 0)
}

fn toml_node(span: Range<usize>, value: &DeValue<'_>, depth: usize) -> Result<Node, Fault> {
    let inner = |value: &toml::Spanned<DeValue<'_>>| {
        toml_node(value.span(), value.get_ref(), deeper(depth, &span)?)
    };
    let shape = match value {
        DeValue::String(text) => Shape::Quoted(text.to_string()),
        DeValue::Integer(number) => Shape::Bare(number.to_string()),
        DeValue::Float(number) => Shape::Bare(number.to_string()),
        DeValue::Boolean(truth) => Shape::Bare(truth.to_string()),
        DeValue::Datetime(time) => Shape::Bare(time.to_string()),
        DeValue::Array(items) => Shape::List(items.iter().map(inner).collect::<Result<_, _>>()?),
        DeValue::Table(fields) => {
            let fields = fields.iter().map(|(key, value)| {
                let name = Some(Name { span: key.span(), text: key.get_ref().to_string() });
                Ok(Argument { name, value: inner(value)? })
            });
            Shape::Table(fields.collect::<Result<_, Fault>>()?)
        }
    };
    Ok(Node { span, shape })
}

pub(super) fn from_json(text: &str) -> Result<Node, Fault> {
    let value = serde_json::from_str(text).map_err(|error| {
        let line: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = text.floor_char_boundary(line + error.column().saturating_sub(1));
        Fault::new(&(at..at), error)
    })?;
    json_node(text, value, 0)
}

fn json_node(text: &str, value: &RawValue, depth: usize) -> Result<Node, Fault> {
    let raw = value.get();
    let start = raw.as_ptr() as usize - text.as_ptr() as usize;
    let span = start..start + raw.len();
    let inner = |value| json_node(text, value, deeper(depth, &span)?);
    let shape = if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(raw) {
        Shape::List(items.into_iter().map(inner).collect::<Result<_, _>>()?)
    } else if let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(raw) {
        let fields =
            fields.into_iter().filter(|(_, value)| value.get() != "null").map(|(key, value)| {
                let value = inner(value)?;
                // The parser gives no place for a key, but it ends at the last quote before its value.
                let end = text[..value.span.start].rfind('"').unwrap_or(start);
                let span = text[..end].rfind('"').unwrap_or(start)..end + 1;
                Ok(Argument { name: Some(Name { span, text: key }), value })
            });
        Shape::Table(fields.collect::<Result<_, Fault>>()?)
    } else {
        serde_json::from_str(raw).map_or_else(|_| Shape::Bare(raw.to_owned()), Shape::Quoted)
    };
    Ok(Node { span, shape })
}
