//! Which format a model is in, from the name and the start of its file.

use gi_core::{Grammar, Hypothesis, Model, Spelled};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{automaton, grammar};
use crate::text::extension;
use crate::{Error, Result};

#[derive(Debug, Clone, Copy)]
enum Format {
    Model,
    Grammar,
    GrammarJson,
    Dot,
    Att,
    Pattern,
}

/// Reads a model file, a grammar as text or JSON, an automaton as DOT or AT&T text, or a pattern.
/// `name` is what messages call the file.
pub fn read(name: &str, text: &str) -> Result<Model> {
    let text = without_mark(text);
    let given = match recognise(name, text)? {
        Format::Model => return Model::from_json(text).map_err(Error::blaming(name)),
        Format::Grammar => as_hypothesis(grammar::read(name, text)?),
        Format::GrammarJson => as_hypothesis(grammar::json::read(name, text)?),
        Format::Dot => automaton::dot::read(name, text)?,
        Format::Att => automaton::att::read(name, text)?,
        Format::Pattern => {
            let Spelled { alphabet, value } = grammar::pattern::read(name, text)?;
            Spelled { alphabet, value: Hypothesis::Pattern(value) }
        }
    };
    Model::given(given).map_err(Error::blaming(name))
}

/// Reads a grammar as text or JSON, with the rules of each nonterminal in the order of the file.
/// Of anything else that [`read`] reads, it gives the grammar.
pub fn read_grammar(name: &str, text: &str) -> Result<Spelled<Grammar>> {
    let text = without_mark(text);
    match recognise(name, text)? {
        Format::Grammar => grammar::read(name, text),
        Format::GrammarJson => grammar::json::read(name, text),
        _ => read(name, text)?.grammar(&gi_core::Budget::default()).map_err(Error::blaming(name)),
    }
}

fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

fn as_hypothesis(Spelled { alphabet, value }: Spelled<Grammar>) -> Spelled<Hypothesis> {
    Spelled { alphabet, value: Hypothesis::Grammar(value) }
}

fn recognise(name: &str, text: &str) -> Result<Format> {
    let start = text.trim_start();
    let refuse = |cause: &str| Err(Error::in_file(name, cause));
    match extension(name).as_str() {
        _ if start.is_empty() => refuse("the file is empty, and so it holds no model"),
        _ if start.starts_with('{') => recognise_json(name, text),
        _ if automaton::dot::opens(text) => Ok(Format::Dot),
        _ if grammar::pattern::opens(text) => Ok(Format::Pattern),
        "pattern" => Ok(Format::Pattern),
        "att" => Ok(Format::Att),
        "dot" | "gv" => Ok(Format::Dot),
        "cfg" | "pcfg" | "mcfg" | "grammar" | "nltk" => Ok(Format::Grammar),
        _ if automaton::att::opens(text) => Ok(Format::Att),
        _ if grammar::opens(text) => Ok(Format::Grammar),
        _ => refuse(
            "this is not a model: gi reads its own model files, grammars as text (`S -> a S | b`) \
             or JSON, automata as DOT or AT&T text, and patterns (`pattern 0 x 0 1 x`)",
        ),
    }
}

fn recognise_json(name: &str, text: &str) -> Result<Format> {
    #[derive(Deserialize)]
    struct Fields {
        format: Option<IgnoredAny>,
        rules: Option<IgnoredAny>,
    }
    // A model file as it was written need not be parsed twice.
    if text.starts_with("{\"format\"") {
        return Ok(Format::Model);
    }
    match serde_json::from_str(text).map_err(Error::blaming(name))? {
        Fields { format: Some(_), .. } => Ok(Format::Model),
        Fields { rules: Some(_), .. } => Ok(Format::GrammarJson),
        _ => Err(Error::in_file(
            name,
            "this JSON is neither a model, which has `format`, nor a grammar, which has `rules`",
        )),
    }
}
