//! Pipelines as text: an expression, or a TOML or JSON config. All three are read into one tree
//! with places, which is then bound to stages by their schemas.

mod bind;
mod config;
mod expression;
mod fields;
mod scalar;
mod tree;

use std::path::{Path, PathBuf};

use gi_core::{Kind, Pipeline, Sequence, Stage};

use crate::error::Fault;
use crate::{Result, catalog};
use bind::Binder;
use tree::Node;

/// The pipeline of an expression such as `psi | control(2) | ktlss(2)`.
pub fn parse_pipeline(expression: &str) -> Result<Pipeline> {
    Spec::expression(expression).pipeline()
}

/// `pipeline` as a TOML config.
pub fn to_config(pipeline: &Pipeline) -> Result<String> {
    let unwritable =
        |error: toml::ser::Error| gi_core::Error::malformed("config", error.to_string());
    Ok(toml::to_string(pipeline).map_err(unwritable)?)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Expression,
    Toml,
    Json,
}

/// The text of a pipeline, and where it came from.
#[derive(Debug, Clone)]
pub struct Spec {
    name: String,
    text: String,
    syntax: Syntax,
    /// What the paths in it are relative to.
    folder: PathBuf,
    may_run_programs: bool,
}

impl Spec {
    /// An expression. Whoever typed it chose the programs that it names, so it may run them.
    pub fn expression(text: &str) -> Self {
        let (name, text) = ("pipeline".to_owned(), text.to_owned());
        Self {
            name,
            text,
            syntax: Syntax::Expression,
            folder: PathBuf::new(),
            may_run_programs: true,
        }
    }

    /// A TOML or JSON config. It may run no program until [that is allowed](Self::allow_exec).
    pub fn config(path: impl AsRef<Path>) -> Result<Self> {
        let text = gi_formats::read_text(path.as_ref())?;
        Ok(Self::config_text(path, text))
    }

    /// As [`config`](Self::config), with the `text` that the file at `path` would hold.
    pub fn config_text(path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        let (path, text) = (path.as_ref(), text.into());
        let syntax = if text.trim_start().starts_with('{') { Syntax::Json } else { Syntax::Toml };
        let folder = path.parent().unwrap_or(path).to_owned();
        Self { name: path.display().to_string(), text, syntax, folder, may_run_programs: false }
    }

    /// A config if `argument` names one, else an expression.
    pub fn argument(argument: &str) -> Result<Self> {
        let extension = Path::new(argument).extension().map(|one| one.to_ascii_lowercase());
        let is_config = extension
            .is_some_and(|extension| extension == "toml" || extension == "json")
            || argument.contains('/') && !argument.contains('(')
            || Path::new(argument).is_file() && catalog::find(argument).is_none();
        if is_config { Self::config(argument) } else { Ok(Self::expression(argument)) }
    }

    /// Lets a config run the programs that it names.
    pub fn allow_exec(self, allowed: bool) -> Self {
        Self { may_run_programs: self.may_run_programs || allowed, ..self }
    }

    /// The pipeline. Files that it names are read now.
    pub fn pipeline(&self) -> Result<Pipeline> {
        self.build(|nodes, binder| {
            let whole = 0..self.text.trim_end().len();
            let Some((last, transforms)) = nodes.split_last() else {
                return Err(
                    Fault::new(&whole, "there is no learner").help(bind::END_WITH_A_LEARNER)
                );
            };
            let transforms = transforms
                .iter()
                .map(|node| binder.stage(node, Kind::Transform))
                .collect::<Result<_, _>>()?;
            let learner = binder.stage(last, Kind::Learner)?;
            Pipeline::new(transforms, learner).map_err(|error| match error {
                gi_core::Error::Pairing { reason, instead } => {
                    Fault::new(&whole, reason).help(instead)
                }
                other => Fault::new(&whole, other),
            })
        })
    }

    /// The transforms, without the learner if there is one.
    pub fn transforms(&self) -> Result<Sequence> {
        self.build(|nodes, binder| {
            let ends_in_learner =
                nodes.last().is_some_and(|last| bind::kind_of(last) == Some(Kind::Learner));
            let transforms = nodes[..nodes.len() - usize::from(ends_in_learner)].iter();
            transforms
                .map(|node| binder.stage(node, Kind::Transform))
                .collect::<Result<_, _>>()
                .map(Sequence::new)
        })
    }

    /// The one stage of that kind that the text is.
    pub fn stage(&self, kind: Kind) -> Result<Box<dyn Stage>> {
        self.build(|nodes, binder| match nodes {
            [only] => binder.stage(only, kind),
            _ => Err(Fault::new(&(0..self.text.len()), format!("expected one {}", kind.name()))),
        })
    }

    fn build<T>(&self, build: impl FnOnce(&[Node], &Binder) -> Result<T, Fault>) -> Result<T> {
        catalog::check()?;
        let nodes = match self.syntax {
            Syntax::Expression => expression::parse(&self.text),
            Syntax::Toml => config::from_toml(&self.text).and_then(config::stages),
            Syntax::Json => config::from_json(&self.text).and_then(config::stages),
        };
        let binder = Binder { folder: &self.folder, may_run_programs: self.may_run_programs };
        nodes
            .and_then(|nodes| build(&nodes, &binder))
            .map_err(|fault| fault.within(&self.name, &self.text))
    }
}
