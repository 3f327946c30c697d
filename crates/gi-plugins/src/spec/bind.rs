//! From the tree of an expression or a config to stages, guided by their schemas.

use std::path::Path;

use gi_core::{Entry, Kind, Role, Sequence, Stage};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::tree::{Argument, Name, Node, Shape};
use crate::catalog::{self, Parameter, fold, nearest};
use crate::error::Fault;

pub(super) const END_WITH_A_LEARNER: &str =
    "a pipeline ends with one learner, as in `psi | ktlss(2)`";

pub(super) struct Binder<'a> {
    pub folder: &'a Path,
    pub may_run_programs: bool,
}

/// The kind of stage that `node` names, if it names one.
pub(super) fn kind_of(node: &Node) -> Option<Kind> {
    call(node).ok().map(|(_, entry, _)| entry.kind)
}

/// The name that `node` calls, its stage, and the arguments.
fn call(node: &Node) -> Result<(Name, &'static Entry, Vec<Argument>), Fault> {
    let is_type = |field: &Argument| field.name.as_ref().is_some_and(|name| name.text == "type");
    let (name, mut arguments) = match &node.shape {
        Shape::Call(name, arguments) => (Some(name.clone()), arguments.clone()),
        Shape::Table(fields) => (
            fields.iter().find(|field| is_type(field)).and_then(|field| field.value.name()),
            fields.iter().filter(|field| !is_type(field)).cloned().collect(),
        ),
        _ => (node.name(), Vec::new()),
    };
    let name = name.ok_or_else(|| {
        Fault::new(&node.span, "expected a stage, which in a config has a `type`")
    })?;
    // The literature puts a parameter in front, as in 2-TLSS, or leaves it open, as in k-TLSS.
    let mut prefixed = || {
        let (prefix, rest) = name.text.split_once('-')?;
        if prefix.parse::<u64>().is_ok() {
            let value = Node { span: name.span.clone(), shape: Shape::Bare(prefix.to_owned()) };
            arguments.insert(0, Argument { name: None, value });
        } else if prefix.chars().count() != 1 {
            return None;
        }
        catalog::find(rest)
    };
    match catalog::find(&name.text).or_else(&mut prefixed) {
        Some(entry) => Ok((name, entry, arguments)),
        None => Err(Fault::new(&name.span, format!("unknown stage `{}`", name.text))
            .help(catalog::advice(&name.text))),
    }
}

impl Binder<'_> {
    /// The stage at `node`, as a box of the trait of `kind`.
    pub fn stage<T: DeserializeOwned>(&self, node: &Node, kind: Kind) -> Result<T, Fault> {
        serde_json::from_value(self.stage_json(node, kind.name())?)
            .map_err(|error| Fault::new(&node.span, error))
    }

    fn stage_json(&self, node: &Node, kind: &str) -> Result<Value, Fault> {
        if let (Shape::Chain(nodes) | Shape::List(nodes), true) =
            (&node.shape, kind == Kind::Transform.name())
        {
            let stages = nodes.iter().map(|node| self.stage(node, Kind::Transform));
            return Ok(json!(&Sequence::new(stages.collect::<Result<_, _>>()?) as &dyn Stage));
        }
        let (name, entry, arguments) = call(node)?;
        if entry.kind.name() != kind {
            let message =
                format!("`{}` is a {}, but a {kind} goes here", entry.name, entry.kind.name());
            let help = match entry.kind {
                Kind::Labelling => {
                    format!("a labelling is an argument, as in `mggi({})`", entry.about.example)
                }
                _ => END_WITH_A_LEARNER.to_owned(),
            };
            return Err(Fault::new(&name.span, message).help(help));
        }
        if entry.about.runs_program && !self.may_run_programs {
            let fault = Fault::new(&name.span, format!("`{}` runs a program", entry.name));
            return Err(fault.help("a config may do that only with --allow-exec"));
        }
        let mut fields = self.fields(&name, entry, &arguments)?;
        fields.insert("type".to_owned(), entry.name.into());
        let json = Value::Object(fields);
        let stage: Box<dyn Stage> = serde_json::from_value(json.clone())
            .map_err(|error| Fault::new(&node.span, format!("{}: {error}", entry.name)))?;
        let checked = match stage.into_role() {
            Role::Transform(transform) => transform.lower().map(drop),
            Role::Learner(learner) => learner.profile().map(drop),
            Role::Labelling(_) => Ok(()),
        };
        checked.map(|()| json).map_err(|error| Fault::new(&node.span, error))
    }

    fn fields(
        &self,
        stage: &Name,
        entry: &Entry,
        arguments: &[Argument],
    ) -> Result<Map<String, Value>, Fault> {
        let parameters = catalog::parameters(entry);
        let usage = || {
            let names: Vec<_> =
                parameters.iter().map(|parameter| parameter.name.as_str()).collect();
            let names = if names.is_empty() { "no arguments".to_owned() } else { names.join(", ") };
            format!("{} takes {names}, as in `{}`", entry.name, entry.about.example)
        };
        let pairs = parameters.iter().find(|one| one.schema["additionalProperties"].is_object());
        let (mut fields, mut position) = (Map::new(), 0);
        for Argument { name, value } in arguments {
            let named =
                |name: &Name| parameters.iter().find(|one| fold(&one.name) == fold(&name.text));
            let (target, key, bound) = match (name, pairs, parameters.get(position)) {
                // In `map(a=x)`, each name is a key of the one parameter that is a table.
                (Some(name), Some(pairs), _) if !matches!(value.shape, Shape::Table(_)) => {
                    let bound = self.value(value, &pairs.schema["additionalProperties"])?;
                    let table = fields.entry(&pairs.name).or_insert_with(|| json!({}));
                    (table.as_object_mut(), &name.text, bound)
                }
                (Some(name), ..) => {
                    let Parameter { name: key, schema, .. } = named(name).ok_or_else(|| {
                        let near =
                            nearest(&name.text, parameters.iter().map(|one| one.name.as_str()));
                        let help =
                            near.map_or_else(usage, |near| format!("did you mean `{near}`?"));
                        Fault::new(
                            &name.span,
                            format!("{} has no parameter `{}`", entry.name, name.text),
                        )
                        .help(help)
                    })?;
                    (Some(&mut fields), key, self.value(value, schema)?)
                }
                // A list takes all the arguments that are left.
                (None, _, Some(list))
                    if list.schema["type"] == "array" && !matches!(value.shape, Shape::List(_)) =>
                {
                    let item = self.value(value, &list.schema["items"])?;
                    let items = fields.entry(&list.name).or_insert_with(|| json!([]));
                    items
                        .as_array_mut()
                        .into_iter()
                        .zip([item])
                        .for_each(|(items, item)| items.push(item));
                    continue;
                }
                (None, _, Some(parameter)) => {
                    position += 1;
                    (Some(&mut fields), &parameter.name, self.value(value, &parameter.schema)?)
                }
                (None, _, None) => {
                    return Err(Fault::new(&value.span, "one argument too many").help(usage()));
                }
            };
            if target.and_then(|target| target.insert(key.clone(), bound)).is_some() {
                return Err(Fault::new(&value.span, format!("`{key}` is given twice")));
            }
        }
        match parameters.iter().find(|one| one.required && !fields.contains_key(&one.name)) {
            Some(missing) => {
                Err(Fault::new(&stage.span, format!("{} needs `{}`", entry.name, missing.name))
                    .help(usage()))
            }
            None => Ok(fields),
        }
    }

    fn value(&self, node: &Node, schema: &Value) -> Result<Value, Fault> {
        if let Some(choices) = schema.get("anyOf").or(schema.get("oneOf")).and_then(Value::as_array)
        {
            return self.any_of(node, choices);
        }
        match (schema["x-gi"].as_str(), node.name(), &node.shape) {
            (Some("grammar"), Some(path), _) => self.grammar(&path),
            (Some("grammar"), None, Shape::Table(_)) => Ok(node.to_json()),
            (Some("grammar"), ..) => Err(Fault::new(&node.span, "expected the file of a grammar")),
            (Some(kind), ..) => self.stage_json(node, kind),
            (None, _, Shape::List(items)) if has_type(schema, "array") => {
                items.iter().map(|item| self.value(item, &schema["items"])).collect()
            }
            (None, ..) if has_type(schema, "array") => {
                Ok(json!([self.value(node, &schema["items"])?]))
            }
            (None, word, _) => scalar(node, word, schema),
        }
    }

    fn any_of(&self, node: &Node, choices: &[Value]) -> Result<Value, Fault> {
        let names: Option<Vec<_>> = choices.iter().map(|choice| choice.get("const")).collect();
        if let Some(names) = names {
            return scalar(node, node.name(), &json!({ "enum": names }));
        }
        // Where a stage or a file may stand, a quoted or unknown name is the file.
        let is_stage = kind_of(node).is_some() && !matches!(node.shape, Shape::Quoted(_))
            || node.name().is_none();
        let mut choices: Vec<_> =
            choices.iter().filter(|choice| choice["type"] != "null").collect();
        choices.sort_by_key(|choice| (choice["x-gi"] == "grammar") == is_stage);
        let tries = choices.into_iter().map(|choice| self.value(node, choice));
        tries
            .reduce(|first, next| first.or_else(|fault| next.or(Err(fault))))
            .unwrap_or(Ok(Value::Null))
    }

    fn grammar(&self, path: &Name) -> Result<Value, Fault> {
        let text = gi_formats::read_text(&self.folder.join(&path.text));
        let grammar = text.and_then(|text| gi_formats::model::read_grammar(&path.text, &text));
        grammar.map(|grammar| json!(grammar)).map_err(|error| Fault::new(&path.span, error))
    }
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name
        || schema["type"].as_array().is_some_and(|types| types.contains(&json!(name)))
}

fn scalar(node: &Node, word: Option<Name>, schema: &Value) -> Result<Value, Fault> {
    let text = word.as_ref().map_or("", |word| &word.text);
    let (value, wanted) = if let Some(names) = schema["enum"].as_array() {
        let named =
            names.iter().find(|name| name.as_str().is_some_and(|name| fold(name) == fold(text)));
        let names: Vec<_> = names.iter().filter_map(Value::as_str).collect();
        (named.cloned(), format!("one of {}", names.join(", ")))
    } else if has_type(schema, "integer") {
        let least = schema["minimum"].as_i64().unwrap_or(i64::MIN);
        let number =
            text.replace('_', "").parse::<i128>().ok().filter(|&number| number >= least.into());
        let wanted = if least == i64::MIN { String::new() } else { format!(" from {least} up") };
        (
            number.and_then(serde_json::Number::from_i128).map(Value::Number),
            format!("a whole number{wanted}"),
        )
    } else if has_type(schema, "number") {
        (
            text.parse().ok().and_then(serde_json::Number::from_f64).map(Value::Number),
            "a number".to_owned(),
        )
    } else if has_type(schema, "boolean") {
        (text.to_lowercase().parse().ok().map(Value::Bool), "true or false".to_owned())
    } else if has_type(schema, "string") {
        (word.as_ref().map(|word| json!(word.text)), "a word, or text in quotes".to_owned())
    } else {
        return Ok(node.to_json());
    };
    value.ok_or_else(|| Fault::new(&node.span, format!("expected {wanted}")))
}
