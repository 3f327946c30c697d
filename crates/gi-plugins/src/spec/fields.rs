//! Matching the arguments of a stage with its parameters, by name or by position.

use gi_core::Entry;
use serde_json::{Map, Value, json};

use super::bind::Binder;
use super::tree::{Argument, Name, Node, Shape};
use crate::catalog::{self, Parameter, fold, nearest};
use crate::error::Fault;

/// The JSON fields of one stage, while its arguments are read.
pub(super) struct Fields<'a> {
    binder: &'a Binder<'a>,
    entry: &'a Entry,
    parameters: Vec<Parameter>,
    /// The parameter that the next argument without a name goes to.
    position: usize,
    values: Map<String, Value>,
}

impl<'a> Fields<'a> {
    pub fn new(binder: &'a Binder<'a>, entry: &'a Entry) -> Self {
        let parameters = catalog::parameters(entry);
        Self { binder, entry, parameters, position: 0, values: Map::new() }
    }

    pub fn fill(
        mut self,
        stage: &Name,
        arguments: &[Argument],
    ) -> Result<Map<String, Value>, Fault> {
        for Argument { name, value } in arguments {
            match name {
                Some(name) => self.add_named(name, value)?,
                None => self.add_next(value)?,
            }
        }
        let is_missing = |one: &&Parameter| one.required && !self.values.contains_key(&one.name);
        if let Some(missing) = self.parameters.iter().find(is_missing) {
            let message = format!("{} needs `{}`", self.entry.name, missing.name);
            return Err(Fault::new(&stage.span, message).help(self.usage()));
        }
        Ok(self.values)
    }

    fn add_named(&mut self, name: &Name, node: &Node) -> Result<(), Fault> {
        // In `map(a=x)`, each name is a key of the one parameter that is a table.
        let is_table = |one: &&Parameter| one.schema["additionalProperties"].is_object();
        if let Some(table) = self.parameters.iter().find(is_table)
            && !matches!(node.shape, Shape::Table(_))
        {
            let value = self.binder.value(node, &table.schema["additionalProperties"])?;
            let pairs = self.values.entry(&table.name).or_insert_with(|| json!({}));
            let pairs = pairs.as_object_mut().ok_or_else(|| given_twice(&table.name, node))?;
            return insert(pairs, &name.text, value, node);
        }
        let parameter = self.parameters.iter().find(|one| fold(&one.name) == fold(&name.text));
        let parameter = parameter.ok_or_else(|| self.unknown(name))?;
        insert(&mut self.values, &parameter.name, self.binder.value(node, &parameter.schema)?, node)
    }

    fn add_next(&mut self, node: &Node) -> Result<(), Fault> {
        let Some(Parameter { name, schema, .. }) = self.parameters.get(self.position) else {
            return Err(Fault::new(&node.span, "one argument too many").help(self.usage()));
        };
        // A list takes all the arguments that are left.
        if schema["type"] == "array" && !matches!(node.shape, Shape::List(_)) {
            let item = self.binder.value(node, &schema["items"])?;
            let items = self.values.entry(name).or_insert_with(|| json!([]));
            items.as_array_mut().ok_or_else(|| given_twice(name, node))?.push(item);
            return Ok(());
        }
        self.position += 1;
        insert(&mut self.values, name, self.binder.value(node, schema)?, node)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|parameter| parameter.name.as_str())
    }

    fn usage(&self) -> String {
        let names = self.names().collect::<Vec<_>>().join(", ");
        let names = if names.is_empty() { "no arguments" } else { &names };
        format!("{} takes {names}, as in `{}`", self.entry.name, self.entry.about.example)
    }

    fn unknown(&self, name: &Name) -> Fault {
        let help = match nearest(&name.text, self.names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => self.usage(),
        };
        let message = format!("{} has no parameter `{}`", self.entry.name, name.text);
        Fault::new(&name.span, message).help(help)
    }
}

fn insert(map: &mut Map<String, Value>, key: &str, value: Value, node: &Node) -> Result<(), Fault> {
    map.insert(key.to_owned(), value).map_or(Ok(()), |_| Err(given_twice(key, node)))
}

fn given_twice(key: &str, node: &Node) -> Fault {
    Fault::new(&node.span, format!("`{key}` is given twice"))
}
