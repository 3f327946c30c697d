//! A learned language over the user's symbols, and all that can be asked of it.

mod check;
mod checksum;
mod equivalence;
mod evaluation;
mod explain;
mod file;
mod grammar;
mod score;
mod words;

use std::sync::{Arc, Mutex};

pub use check::{Checker, Verdict};
pub use equivalence::Comparison;
pub use evaluation::{Confusion, Evaluation, Evaluator};
pub use explain::Explanation;
pub use score::Scorer;
pub use words::Words;

use crate::step::Step;
use crate::{
    Alphabet, Budget, Class, Codec, Dfa, Error, Hypothesis, Lexer, Nfa, Pipeline, Result, Sequence,
    Spelled, Spelling, Symbol, Transform,
};

/// Transforms, alphabets, a hypothesis and its class. It does not need its learner.
#[derive(Debug, Clone)]
pub struct Model {
    transforms: Sequence,
    /// The learner's configuration, as plain data.
    learner: serde_json::Value,
    /// Knows the symbols and the letters of the hypothesis, and no others.
    codec: Arc<Codec>,
    hypothesis: Hypothesis,
    class: Class,
    idle_checkers: Arc<Mutex<Vec<Checker>>>,
}

impl Model {
    /// The model that is just this automaton or grammar.
    pub fn given(hypothesis: Spelled<Hypothesis>) -> Result<Self> {
        let Spelled { alphabet, value } = hypothesis;
        let spelling = Spelling { unit: alphabet.unit(), lowercase: false };
        let symbols: Alphabet = alphabet.texts().map(|text| spelling.normalize(text)).collect();
        if symbols.len() < alphabet.len() {
            return Err(Error::malformed("alphabet", "a symbol is written in two ways"));
        }
        check_letters(&value, &symbols)?;
        let (language, (symbols, new)) = (value.language(), symbols.sorting());
        let hypothesis = match &value {
            // A given grammar keeps its rules as they were written.
            Hypothesis::Grammar(grammar) => Hypothesis::Grammar(grammar.rename(&new)),
            _ => language.renamed(&new)?,
        };
        Ok(Self {
            transforms: Sequence::default(),
            learner: serde_json::Value::Null,
            codec: Arc::new(Codec::of_steps(Vec::new(), Lexer::over(spelling, symbols))),
            hypothesis,
            class: Class::given(language.family()),
            idle_checkers: Arc::default(),
        })
    }

    /// The model of a `hypothesis` over `letters`, which `used` made.
    pub(crate) fn learned(
        pipeline: &Pipeline,
        used: &Codec,
        letters: &Alphabet,
        hypothesis: Hypothesis,
        budget: &Budget,
    ) -> Result<Self> {
        check_letters(&hypothesis, letters)?;
        let transforms = pipeline.transforms().clone();
        let mut codec = model_codec(&transforms, used.lexer().spelling(), used.symbols())?;
        let hypothesis = match used.steps().iter().position(|step| matches!(step, Step::Label(_))) {
            Some(first) => without_labels(hypothesis, letters, used, first, &mut codec, budget)?,
            None => hypothesis.language().renamed(&adopt_sorted(letters, &mut codec)?)?,
        };
        if let Hypothesis::Automaton(dfa) = &hypothesis {
            budget.max_states().map_or(Ok(()), |_| budget.check_states(dfa.state_count()))?;
        }
        let learner = serde_json::to_value(pipeline.learner())
            .map_err(|error| Error::malformed("learner", error.to_string()))?;
        let (codec, class) = (Arc::new(codec), pipeline.class().clone());
        Ok(Self { transforms, learner, codec, hypothesis, class, idle_checkers: Arc::default() })
    }

    /// The transforms that it reads words through.
    pub fn transforms(&self) -> &Sequence {
        &self.transforms
    }

    /// What the learner found.
    pub fn hypothesis(&self) -> &Hypothesis {
        &self.hypothesis
    }

    /// The class that it was learned in.
    pub fn class(&self) -> &Class {
        &self.class
    }

    /// The user's symbols, in sorted order.
    pub fn symbols(&self) -> &Alphabet {
        self.codec.symbols()
    }

    /// The letters of the hypothesis.
    pub fn letters(&self) -> &Alphabet {
        self.codec.letters()
    }

    /// Its transforms, ready to encode words over its symbols into its letters.
    pub fn codec(&self) -> &Codec {
        &self.codec
    }

    /// A word over its symbols as text that it reads back; `ε` for the empty word.
    pub fn write(&self, word: &[Symbol]) -> String {
        self.codec.lexer().write(word)
    }

    /// Whether it gives words probabilities.
    pub fn is_weighted(&self) -> bool {
        self.hypothesis.language().is_weighted()
    }
}

/// A model has no labels: they are projected out of its hypothesis.
fn model_codec(transforms: &Sequence, spelling: Spelling, symbols: &Alphabet) -> Result<Codec> {
    let mut steps = transforms.lower()?;
    steps.retain(|step| !matches!(step, Step::Label(_)));
    Ok(Codec::of_steps(steps, Lexer::over(spelling, symbols.sorted())))
}

fn check_letters(hypothesis: &Hypothesis, letters: &Alphabet) -> Result<()> {
    if hypothesis.language().last_letter().is_some_and(|last| last as usize >= letters.len()) {
        return Err(Error::malformed("hypothesis", "it uses a letter that is not in its alphabet"));
    }
    Ok(())
}

/// That of a regular `hypothesis` over that many letters. It has been renamed, which minimises an automaton.
fn minimal_automaton(
    hypothesis: &Hypothesis,
    letters: usize,
    budget: &Budget,
) -> Result<Option<Dfa>> {
    Ok(match hypothesis {
        Hypothesis::Automaton(dfa) => Some(dfa.clone()),
        other => other.language().automaton(letters, budget)?.map(|dfa| dfa.minimize()),
    })
}

/// Makes `letters` in `codec`, in sorted order, and gives what each is there.
fn adopt_sorted(letters: &Alphabet, codec: &mut Codec) -> Result<Vec<Symbol>> {
    let (sorted, places) = letters.sorting();
    let adopted = sorted.texts().map(|text| codec.adopt(text)).collect::<Result<Vec<_>>>()?;
    Ok(places.iter().map(|&place| adopted[place as usize]).collect())
}

/// Puts `hypothesis` over the letters of `codec`, which has no labels. Its own `letters` are among
/// those that `used` made, whose first labelling step has the index `first`.
fn without_labels(
    mut hypothesis: Hypothesis,
    letters: &Alphabet,
    used: &Codec,
    first: usize,
    codec: &mut Codec,
    budget: &Budget,
) -> Result<Hypothesis> {
    // Once its labels are dropped, a hypothesis can no longer be put in a canonical form.
    let (letters, places) = letters.sorting();
    hypothesis = hypothesis.language().renamed(&places)?;

    let mut texts = vec![Vec::new(); used.steps().len() - first + 1];
    texts[0] = used.letters_after(first).texts().map(str::to_owned).collect();
    used.respell(first, &mut texts);
    let (unlabelled, mut plain) = (texts.pop().unwrap_or_default(), Alphabet::default());
    let respell = |text| used.letters().get(text).map_or(text, |one| &unlabelled[one as usize]);
    let images: Vec<_> = letters.texts().map(|text| plain.intern(respell(text))).collect();
    let adopted = adopt_sorted(&plain, codec)?;
    let new: Vec<_> = images.iter().map(|&image| adopted[image as usize]).collect();

    let language = hypothesis.language();
    let may_merge = matches!(hypothesis, Hypothesis::Stochastic(_) | Hypothesis::Grammar(_));
    if may_merge || plain.len() == letters.len() {
        return language.renamed(&new);
    }
    let dfa =
        minimal_automaton(&hypothesis, letters.len(), budget)?.ok_or_else(|| Error::Pairing {
            reason: format!("the labels of mggi cannot be dropped from a {}", language.describe()),
            instead: "use a learner of automata or grammars".to_owned(),
        })?;
    Nfa::from(&dfa).rename(&new).map(Hypothesis::Nondeterministic)
}
