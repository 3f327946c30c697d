//! Why a word is rejected, in terms of the user's own positions.

use serde::Serialize;

use crate::{Budget, Checker, Error, Model, Result, Run, Stage, Written};

/// Why a word is not in the language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Explanation {
    /// The stage at which it fails.
    pub stage: String,
    /// What goes wrong there.
    pub reason: String,
    /// The positions in the user's word that are to blame, counted from 1.
    pub positions: Vec<usize>,
}

impl std::fmt::Display for Explanation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.stage, self.reason)?;
        let positions: Vec<_> = self.positions.iter().map(ToString::to_string).collect();
        match &positions[..] {
            [] => Ok(()),
            [only] => write!(f, " (position {only})"),
            several => write!(f, " (positions {})", several.join(", ")),
        }
    }
}

impl Model {
    /// Why `word` is rejected; nothing if it is accepted. `checker` is one of this model's.
    pub fn explain<'a>(
        &self,
        checker: &mut Checker,
        word: impl Into<Written<'a>>,
    ) -> Result<Option<Explanation>> {
        let Checker { reader, recognizer } = checker;
        let explain = |stage: &str, reason, positions: &[usize]| {
            let positions = positions.iter().map(|at| at + 1).collect();
            Ok(Some(Explanation { stage: stage.to_owned(), reason, positions }))
        };
        reader.forget();
        reader.codec.read(word.into());
        if let Some(at) = reader.unknown_symbol() {
            let symbol = reader.codec.symbols().quote(&reader.codec.word()[at..=at]);
            return explain("alphabet", format!("the model never saw the symbol {symbol}"), &[at]);
        }
        let letters = match reader.codec.encode_read(&reader.budget) {
            Err(Error::Encode { reason, .. }) => {
                return explain(&self.transforms.expression(), reason, &[]);
            }
            letters => letters?.to_vec(),
        };
        let stage = self.class.steps.first().map_or("model", |learner| &learner.stage);
        let index = match recognizer(&letters, &reader.budget)? {
            Run::Accepted => return Ok(None),
            Run::StuckAt(index) => index,
            Run::Rejected => {
                let (language, shown) =
                    (self.hypothesis.language(), reader.codec.letters().quote(&letters));
                return explain(stage, format!("the {} rejects {shown}", language.describe()), &[]);
            }
        };
        let context = match &letters[index.saturating_sub(3)..index] {
            [] => "at the start".to_owned(),
            last => format!(
                "after {}{}",
                if index > 3 { "… " } else { "" },
                reader.codec.write_letters(last)
            ),
        };
        let event = match letters.get(index..=index) {
            Some(letter) => format!("{} cannot come", reader.codec.write_letters(letter)),
            None => "the word cannot end".to_owned(),
        };
        // The end, and an empty final letter, come from no position: blame what was read last.
        let destinations = reader.codec.destinations(&reader.budget)?;
        let blamed = destinations.iter().flatten().filter(|&&to| to as usize <= index).max();
        let is_blamed = |&at: &usize| blamed.is_some() && destinations[at].as_ref() == blamed;
        let positions: Vec<_> = (0..destinations.len()).filter(is_blamed).collect();
        explain(stage, format!("{event} {context}"), &positions)
    }

    /// The symbols of `word`, and for each letter that the learner sees the positions, counted
    /// from 0, that are read together in it.
    pub fn reading<'a>(
        &self,
        word: impl Into<Written<'a>>,
    ) -> Result<(Vec<String>, Vec<Vec<usize>>)> {
        let (mut codec, budget) = (self.codec().clone(), Budget::default());
        let mut groups = vec![Vec::new(); codec.encode(word, &budget)?.len()];
        for (at, destination) in codec.destinations(&budget)?.into_iter().enumerate() {
            destination.into_iter().for_each(|letter| groups[letter as usize].push(at));
        }
        let texts = codec.word().iter().map(|&symbol| codec.symbols().text(symbol).to_owned());
        Ok((texts.collect(), groups))
    }
}
