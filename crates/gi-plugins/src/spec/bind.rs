//! From the tree of an expression or a config to stages, guided by their schemas.

use std::path::Path;

use gi_core::{Entry, Kind, Role, Sequence, Stage};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::fields::Fields;
use super::scalar::{self, has_type};
use super::tree::{Argument, Name, Node, Shape};
use crate::catalog;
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
    if let Some(entry) = catalog::find(&name.text) {
        return Ok((name, entry, arguments));
    }
    let Some((prefix, entry)) = prefixed(&name.text) else {
        let fault = Fault::new(&name.span, format!("unknown stage `{}`", name.text));
        return Err(fault.help(catalog::advice(&name.text)));
    };
    if prefix.parse::<u64>().is_ok() {
        let value = Node { span: name.span.clone(), shape: Shape::Bare(prefix.to_owned()) };
        arguments.insert(0, Argument { name: None, value });
    }
    Ok((name, entry, arguments))
}

/// The literature puts a parameter in front, as in 2-TLSS, or leaves it open, as in k-TLSS.
fn prefixed(name: &str) -> Option<(&str, &'static Entry)> {
    let (prefix, rest) = name.split_once('-')?;
    let is_parameter = prefix.parse::<u64>().is_ok() || prefix.chars().count() == 1;
    Some((prefix, catalog::find(rest).filter(|_| is_parameter)?))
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
        let mut fields = Fields::new(self, entry).fill(&name, &arguments)?;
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

    /// The JSON of a parameter with that `schema`.
    pub fn value(&self, node: &Node, schema: &Value) -> Result<Value, Fault> {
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
            (None, ..) => scalar::read(node, schema),
        }
    }

    fn any_of(&self, node: &Node, choices: &[Value]) -> Result<Value, Fault> {
        let names: Option<Vec<_>> = choices.iter().map(|choice| choice.get("const")).collect();
        if let Some(names) = names {
            return scalar::read(node, &json!({ "enum": names }));
        }
        // Where a stage or a file may stand, a quoted or unknown name is the file.
        let is_stage = kind_of(node).is_some() && !matches!(node.shape, Shape::Quoted(_))
            || node.name().is_none();
        let mut choices: Vec<_> =
            choices.iter().filter(|choice| choice["type"] != "null").collect();
        choices.sort_by_key(|choice| (choice["x-gi"] == "grammar") == is_stage);
        let mut first_fault = None;
        for choice in choices {
            match self.value(node, choice) {
                Ok(value) => return Ok(value),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        first_fault.map_or(Ok(Value::Null), Err)
    }

    fn grammar(&self, path: &Name) -> Result<Value, Fault> {
        let text = gi_formats::read_text(&self.folder.join(&path.text));
        let grammar = text.and_then(|text| gi_formats::model::read_grammar(&path.text, &text));
        grammar.map(|grammar| json!(grammar)).map_err(|error| Fault::new(&path.span, error))
    }
}
