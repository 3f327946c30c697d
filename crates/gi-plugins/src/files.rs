//! Model files.

use std::io::Write;
use std::path::Path;

use gi_core::{Entry, Model};

use crate::{Error, Result};

/// Reads a model file, or an automaton or a grammar in any format that `gi` reads. It runs no program.
pub fn load_model(path: impl AsRef<Path>) -> Result<Model> {
    let path = path.as_ref();
    let text = gi_formats::read_text(path)?;
    gi_formats::model::read(&path.to_string_lossy(), &text).map_err(|error| {
        match missing_stage(&text) {
            Some(name) => Error::MissingStage { path: path.to_owned(), name },
            None => error.into(),
        }
    })
}

/// A stage that the transforms of the model `text` name, and the registry does not.
fn missing_stage(text: &str) -> Option<String> {
    let model: serde_json::Value = serde_json::from_str(text).ok()?;
    let (entries, mut pending) = (Entry::all(), vec![model.get("transforms")?]);
    while let Some(value) = pending.pop() {
        let name = value.get("type").and_then(|name| name.as_str());
        if name.is_some_and(|name| entries.iter().all(|entry| entry.name != name)) {
            return name.map(str::to_owned);
        }
        pending.extend(value.as_array().into_iter().flatten());
        pending.extend(value.as_object().into_iter().flat_map(|fields| fields.values()));
    }
    None
}

/// Writes `model` to `path`, which then holds either all of it or what it held before.
pub fn save_model(model: &Model, path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    replace(path, &model.to_json()?).map_err(|cause| Error::Write { path: path.to_owned(), cause })
}

/// Replaces the file at `path`, or at the end of its links, in one step.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let old = std::fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe can only be written to.
        return std::fs::write(path, text);
    }
    let path = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Made as any other file is, since a temporary one would be private to its owner.
    let create = |name: &Path| std::fs::File::create_new(name);
    let mut new = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    new.as_file_mut().write_all(text.as_bytes())?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(&path).map(drop).map_err(|failure| failure.error)
}
