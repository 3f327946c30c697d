//! A model as one self-contained JSON text.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::model_codec;
use crate::{Alphabet, Class, Error, Hypothesis, Model, Result, Sequence, Spelling, Transform};

const FORMAT: &str = "gi-model";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<'a> {
    format: Cow<'a, str>,
    version: u32,
    transforms: Cow<'a, [Box<dyn Transform>]>,
    learner: Cow<'a, serde_json::Value>,
    class: Cow<'a, Class>,
    spelling: Spelling,
    symbols: Cow<'a, Alphabet>,
    letters: Cow<'a, Alphabet>,
    hypothesis: Cow<'a, Hypothesis>,
}

/// What every version of the format has.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

impl Model {
    /// The model as JSON. Equal models give equal text.
    pub fn to_json(&self) -> Result<String> {
        let stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            transforms: self.transforms.stages().into(),
            learner: Cow::Borrowed(&self.learner),
            class: Cow::Borrowed(&self.class),
            spelling: self.codec.lexer().spelling(),
            symbols: Cow::Borrowed(self.symbols()),
            letters: Cow::Borrowed(self.letters()),
            hypothesis: Cow::Borrowed(&self.hypothesis),
        };
        serde_json::to_string(&stored).map(|text| text + "\n").map_err(malformed)
    }

    /// Reads what [`to_json`](Self::to_json) wrote, and checks it.
    pub fn from_json(text: &str) -> Result<Self> {
        // Another version may have any other shape, so its header decides what is said of it.
        let stored: Stored = serde_json::from_str(text).or_else(|error| {
            let header: Header = serde_json::from_str(text).map_err(malformed)?;
            check_header(&header.format, header.version).and(Err(malformed(error)))
        })?;
        check_header(&stored.format, stored.version)?;
        let transforms = Sequence::new(stored.transforms.into_owned());
        let mut codec = model_codec(&transforms, stored.spelling, &stored.symbols)?;
        for text in stored.letters.texts() {
            codec.adopt(text).map_err(malformed)?;
        }
        if *codec.symbols() != *stored.symbols || *codec.letters() != *stored.letters {
            return Err(malformed("its letters do not fit its symbols and transforms"));
        }
        let last = stored.hypothesis.language().last_letter();
        if last.is_some_and(|last| last as usize >= stored.letters.len()) {
            return Err(malformed("its hypothesis uses a letter that it does not list"));
        }
        Ok(Self {
            transforms,
            learner: stored.learner.into_owned(),
            codec,
            hypothesis: stored.hypothesis.into_owned(),
            class: stored.class.into_owned(),
            idle_checkers: Arc::default(),
        })
    }
}

fn check_header(format: &str, version: u32) -> Result<()> {
    match version {
        _ if format != FORMAT => {
            Err(malformed(format!("its format is `{format}`, not `{FORMAT}`")))
        }
        VERSION => Ok(()),
        0 => Err(malformed("there is no format version 0")),
        _ => Err(Error::Unsupported(format!(
            "a newer gi wrote this model: it has format version {version}, and this gi reads {VERSION}"
        ))),
    }
}

fn malformed(reason: impl ToString) -> Error {
    Error::malformed("model", reason.to_string())
}
