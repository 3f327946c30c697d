//! A learned language over the user's symbols, and all that can be asked of it.

mod check;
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
    Alphabet, Budget, Class, Codec, Error, Hypothesis, Language, Lexer, Nfa, Pipeline, Result,
    Sequence, Spelled, Spelling, Symbol, Transform,
};

/// Transforms, alphabets, a hypothesis and its class. It does not need its learner.
#[derive(Debug, Clone)]
pub struct Model {
    transforms: Sequence,
    /// The learner's configuration, as plain data.
    learner: serde_json::Value,
    /// Knows the symbols and the letters of the hypothesis, and no others.
    codec: Codec,
    hypothesis: Hypothesis,
    class: Class,
    idle_checkers: Arc<Mutex<Vec<Checker>>>,
}

impl Model {
    /// The model that is just this automaton or grammar.
    pub fn given(hypothesis: Spelled<Hypothesis>) -> Result<Self> {
        let Spelled { alphabet, value } = hypothesis;
        let spelling = Spelling { unit: alphabet.unit(), lowercase: false };
        let texts: Vec<_> =
            alphabet.texts().map(|text| spelling.normalize(text).into_owned()).collect();
        let symbols = Alphabet::try_from(texts)?;
        let class = Class::given(value.language().family());
        let mut codec = model_codec(&Sequence::default(), spelling, &symbols)?;
        let hypothesis = match value {
            // A given grammar keeps its rules as they were written.
            Hypothesis::Grammar(grammar)
                if grammar.last_letter() < Some(symbols.len() as Symbol) =>
            {
                Hypothesis::Grammar(
                    grammar.rename(&symbols.translate_into(&mut codec.symbols().clone())),
                )
            }
            other => settle(
                &mut codec,
                &symbols.texts().collect::<Vec<_>>(),
                &other,
                &Budget::default(),
            )?,
        };
        let learner = serde_json::Value::Null;
        Ok(Self {
            transforms: Sequence::default(),
            learner,
            codec,
            hypothesis,
            class,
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
        let transforms = pipeline.transforms().clone();
        let mut codec = model_codec(&transforms, used.lexer().spelling(), used.symbols())?;
        let unlabelled = unlabelled_letters(used);
        let respell = |text| {
            unlabelled
                .as_ref()
                .zip(used.letters().get(text))
                .map_or(text, |(all, one)| &all[one as usize])
        };
        let texts: Vec<&str> = letters.texts().map(respell).collect();
        let hypothesis = settle(&mut codec, &texts, &hypothesis, budget)?;
        if let Hypothesis::Automaton(dfa) = &hypothesis {
            budget.max_states().map_or(Ok(()), |_| budget.check_states(dfa.state_count()))?;
        }
        let learner = serde_json::to_value(pipeline.learner())
            .map_err(|error| Error::malformed("learner", error.to_string()))?;
        let class = pipeline.class().clone();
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

/// How each letter of `codec` is written without its labels, if it has any.
fn unlabelled_letters(codec: &Codec) -> Option<Vec<String>> {
    let first = codec.steps().iter().position(|step| matches!(step, Step::Label(_)))?;
    let mut texts = vec![Vec::new(); codec.steps().len() - first + 1];
    texts[0] = codec.letters_after(first).texts().map(str::to_owned).collect();
    codec.respell(first, &mut texts);
    texts.pop()
}

/// Makes the letters `texts` in `codec`, in sorted order, and puts `hypothesis` over them.
fn settle(
    codec: &mut Codec,
    texts: &[&str],
    hypothesis: &Hypothesis,
    budget: &Budget,
) -> Result<Hypothesis> {
    let language = hypothesis.language();
    if language.last_letter().is_some_and(|last| last as usize >= texts.len()) {
        return Err(Error::malformed("hypothesis", "it uses a letter that is not in its alphabet"));
    }
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.sort_unstable_by_key(|&letter| texts[letter]);
    let mut new = vec![0; texts.len()];
    for &letter in &order {
        new[letter] = codec.adopt(texts[letter])?;
    }
    let are_distinct = order.windows(2).all(|two| texts[two[0]] != texts[two[1]]);
    if are_distinct || matches!(hypothesis, Hypothesis::Stochastic(_) | Hypothesis::Grammar(_)) {
        return language.renamed(&new);
    }
    let dfa = language.automaton(texts.len(), budget)?.ok_or_else(|| Error::Pairing {
        reason: format!("the labels of mggi cannot be dropped from a {}", language.describe()),
        instead: "use a learner of automata or grammars".to_owned(),
    })?;
    Nfa::from(&dfa.minimize()).rename(&new).map(Hypothesis::Nondeterministic)
}
