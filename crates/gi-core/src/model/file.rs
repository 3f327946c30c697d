//! A model as one self-contained JSON text.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checksum::Checksum;
use super::{check_letters, model_codec};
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
    /// Whoever edits a model on purpose leaves it out.
    #[serde(skip_serializing)]
    checksum: Option<Checksum>,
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
            checksum: None,
        };
        let mut text = serde_json::to_string(&stored).map_err(malformed)?;
        let checksum = serde_json::json!(Checksum::of(&text).map_err(malformed)?);
        text.pop();
        Ok(text + &format!(",\"checksum\":{checksum}}}\n"))
    }

    /// Reads what [`to_json`](Self::to_json) wrote, and checks it.
    pub fn from_json(text: &str) -> Result<Self> {
        // Another version may have any other shape, so its header decides what is said of it.
        let stored: Stored = serde_json::from_str(text).or_else(|error| {
            let header: Header = serde_json::from_str(text).map_err(malformed)?;
            check_header(&header.format, header.version).and(Err(malformed(error)))
        })?;
        check_header(&stored.format, stored.version)?;
        if let Some(saved) = stored.checksum
            && saved != Checksum::of(text).map_err(malformed)?
        {
            return Err(malformed(
                "it has changed since it was saved; if that was meant, delete its `checksum`",
            ));
        }
        let transforms = Sequence::new(stored.transforms.into_owned());
        let mut codec = model_codec(&transforms, stored.spelling, &stored.symbols)?;
        for text in stored.letters.texts() {
            codec.adopt(text).map_err(malformed)?;
        }
        if *codec.symbols() != *stored.symbols || *codec.letters() != *stored.letters {
            return Err(malformed("its letters do not fit its symbols and transforms"));
        }
        check_letters(&stored.hypothesis, &stored.letters)?;
        if let Hypothesis::Grammar(grammar) = &*stored.hypothesis {
            grammar.check_sums()?;
        }
        Ok(Self {
            transforms,
            learner: stored.learner.into_owned(),
            codec: Arc::new(codec),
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
