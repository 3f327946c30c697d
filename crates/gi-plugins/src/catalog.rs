//! The registered stages by name, and their parameters.

use std::collections::HashMap;

use gi_core::{Entry, Kind};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Error, Result};

pub(crate) const HOW_PLUGINS_LINK: &str = "a plugin's stages are known only to a program that links its crate, with `use the_plugin as _;`";

/// A parameter of a stage.
#[derive(Debug, Clone, Serialize)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// What it means.
    pub description: String,
    /// Its value where it is left out.
    pub default: Option<Value>,
    /// Whether it cannot be left out.
    pub required: bool,
    /// Its JSON Schema, without references.
    pub schema: Value,
}

impl std::fmt::Display for Parameter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.default {
            Some(default) => write!(f, "`{}={}`.", self.name, gi_core::write_value(default))?,
            None => write!(f, "`{}`{}.", self.name, if self.required { "" } else { ", optional" })?,
        }
        write!(f, " {}", self.description)
    }
}

/// What the struct of a stage says of it.
pub fn description(entry: &Entry) -> String {
    let schema = (entry.schema)();
    schema.get("description").and_then(Value::as_str).unwrap_or(entry.about.summary).to_owned()
}

/// The form in which names are compared.
pub(crate) fn fold(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

fn names(entry: &Entry) -> impl Iterator<Item = &'static str> {
    entry.about.aliases.iter().copied().chain([entry.name])
}

/// Fails if two stages answer to one name, which the compiler cannot see.
pub fn check() -> Result<()> {
    let mut owners = HashMap::new();
    for entry in Entry::all() {
        for name in names(entry) {
            if let Some(other) =
                owners.insert(fold(name), entry).filter(|&other| !std::ptr::eq(other, entry))
            {
                return Err(Error::NameTaken {
                    name: name.to_owned(),
                    packages: [other.package, entry.package],
                });
            }
        }
    }
    Ok(())
}

/// The stage with that name or alias, in any letter case.
pub fn find(name: &str) -> Option<&'static Entry> {
    let name = fold(name);
    Entry::all().into_iter().find(|entry| names(entry).any(|own| fold(own) == name))
}

/// The one of `known` that `name` is most likely a misspelling of.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = fold(name).chars().take(64).collect();
    let distances =
        known.into_iter().map(|own| (strsim::damerau_levenshtein(&name, &fold(own)), own));
    distances.min().filter(|(distance, own)| *distance <= 1 + own.len() / 4).map(|(_, own)| own)
}

/// What to tell someone who asked for the unknown stage `name`.
pub fn advice(name: &str) -> String {
    let near = nearest(name, Entry::all().into_iter().map(|entry| entry.name));
    let guess = near.map(|near| format!("did you mean `{near}`? ")).unwrap_or_default();
    format!("{guess}`gi list` shows all stages; {HOW_PLUGINS_LINK}")
}

/// The parameters of a stage, in the order in which they go by position.
pub fn parameters(entry: &Entry) -> Vec<Parameter> {
    let schema = (entry.schema)().to_value();
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let parameter = |(name, schema): (&String, &Value)| Parameter {
        name: name.clone(),
        description: schema["description"].as_str().unwrap_or_default().replace('\n', " "),
        default: schema.get("default").filter(|default| !default.is_null()).cloned(),
        required: required.contains(&json!(name)),
        schema: schema.clone(),
    };
    schema["properties"].as_object().into_iter().flatten().map(parameter).collect()
}

/// The JSON Schema of configs.
pub fn config_schema() -> Value {
    let mut definitions = json!({});
    for kind in [Kind::Transform, Kind::Labelling, Kind::Learner] {
        let tagged = |entry: &Entry| {
            let mut schema = (entry.schema)().to_value();
            link_stages(&mut schema);
            schema.as_object_mut().map(|fields| fields.remove("$schema"));
            schema["description"] = json!(entry.about.summary);
            schema["properties"]["type"] = json!({ "const": entry.name });
            let required = schema["required"].as_array().into_iter().flatten().cloned();
            schema["required"] = required.chain([json!("type")]).collect();
            schema
        };
        let stages: Vec<_> =
            Entry::all().into_iter().filter(|entry| entry.kind == kind).map(tagged).collect();
        definitions[kind.name()] = json!({ "oneOf": stages });
    }
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "gi pipeline",
        "type": "object",
        "properties": {
            "$schema": { "type": "string" },
            "transforms": { "type": "array", "items": { "$ref": "#/$defs/transform" } },
            "learner": { "$ref": "#/$defs/learner" },
        },
        "required": ["learner"],
        "additionalProperties": false,
        "$defs": definitions,
    })
}

/// Makes each parameter that is a stage refer to the stages of its kind.
fn link_stages(schema: &mut Value) {
    if let Some(kind) = schema.get("x-gi").and_then(Value::as_str).filter(|&kind| kind != "grammar")
    {
        schema["$ref"] = json!(format!("#/$defs/{kind}"));
    }
    match schema {
        Value::Object(fields) => fields.values_mut().for_each(link_stages),
        Value::Array(items) => items.iter_mut().for_each(link_stages),
        _ => {}
    }
}
