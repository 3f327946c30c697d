//! A stage as a user would type it, written from its parameters and their schema.

use serde_json::{Map, Value};

use crate::{Entry, Stage};

/// The expression of `stage`.
pub fn expression(stage: &dyn Stage) -> String {
    serde_json::to_value(stage)
        .map_or_else(|_| stage.entry().name.to_owned(), |json| write_value(&json))
}

/// The value of a parameter, given as JSON, as it is written in an expression.
pub fn write_value(json: &Value) -> String {
    match json {
        Value::String(text) => word(text),
        Value::Array(items) => format!("[{}]", list(items, ", ")),
        Value::Object(fields) => stage(fields).unwrap_or_else(|| "…".to_owned()),
        other => other.to_string(),
    }
}

fn list(items: &[Value], separator: &str) -> String {
    items.iter().map(write_value).collect::<Vec<_>>().join(separator)
}

/// Text is quoted unless it can only be read as itself.
fn word(text: &str) -> String {
    let plain = !text.is_empty() && text.chars().all(|character| character.is_ascii_alphabetic());
    if plain { text.to_owned() } else { Value::from(text).to_string() }
}

fn stage(fields: &Map<String, Value>) -> Option<String> {
    let name = fields.get("type")?.as_str()?;
    let entry = Entry::all().into_iter().find(|entry| entry.name == name)?;
    if name == super::sequence::NAME {
        return Some(list(fields.get("stages")?.as_array()?, " | "));
    }
    let schema = (entry.schema)();
    let parameters = schema.get("properties").and_then(Value::as_object);
    let mut arguments = Vec::new();
    for (index, (key, parameter)) in parameters.into_iter().flatten().enumerate() {
        let by_position = index < entry.about.positional;
        match fields.get(key) {
            None | Some(Value::Null) => {}
            Some(Value::Object(pairs)) if parameter.get("additionalProperties").is_some() => {
                let pair = |(from, to): (&String, _)| format!("{}={}", word(from), write_value(to));
                arguments.extend(pairs.iter().map(pair));
            }
            Some(Value::Array(items)) if by_position => {
                arguments.extend(items.iter().map(write_value))
            }
            Some(json) if by_position => arguments.push(write_value(json)),
            Some(json) if parameter.get("default") == Some(json) => {}
            Some(json) => arguments.push(format!("{key}={}", write_value(json))),
        }
    }
    let arguments = arguments.join(", ");
    Some(if arguments.is_empty() { name.to_owned() } else { format!("{name}({arguments})") })
}
