//! How an oracle is to be questioned.

use unicode_segmentation::UnicodeSegmentation;

use crate::{Alphabet, Error, Lexer, Model, Result, Sample, Spelling, Symbol, Unit};

/// Which control letters the learner tries in each state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Letters {
    /// All if they are at most 4,096 or no more than the symbols, else those met.
    #[default]
    Auto,
    /// Every letter that a word over the symbols can give.
    All,
    /// Only the letters of examples and counterexamples. Words with others are rejected.
    Met,
}

/// How to question an oracle.
#[derive(Debug, Clone)]
pub struct Inquiry {
    /// The symbols of the words, beside those of the examples and of a target model.
    pub alphabet: Alphabet,
    /// Labelled words, which every hypothesis is tried on first.
    pub examples: Option<Sample>,
    /// Which control letters are tried.
    pub letters: Letters,
    /// Whether answers are kept, so that no word is asked twice.
    pub cache: bool,
    /// The number of words for the Wp method beyond its first level. Random walks, short words
    /// and mutants each get a quarter as many.
    pub tests: usize,
    /// Takes the Wp method far enough for every target of up to this many states, a dead one
    /// included, however many words that needs.
    pub bound: Option<usize>,
    /// The length up to which all words are compared, where they are few enough.
    pub max_length: usize,
    /// The most membership queries that may be asked.
    pub max_queries: Option<usize>,
    /// The seed of the random tests.
    pub seed: u64,
}

impl Default for Inquiry {
    fn default() -> Self {
        Self {
            alphabet: Alphabet::default(),
            examples: None,
            letters: Letters::Auto,
            cache: true,
            tests: 5000,
            bound: None,
            max_length: 16,
            max_queries: None,
            seed: 0,
        }
    }
}

impl Inquiry {
    /// The default inquiry about words over these symbols.
    pub fn over<S: AsRef<str>>(symbols: impl IntoIterator<Item = S>) -> Self {
        Self { alphabet: symbols.into_iter().collect(), ..Self::default() }
    }

    /// What writes the words: over all symbols in sorted order, spelled as the target or the
    /// examples are.
    pub(super) fn lexer(&self, target: Option<&Model>) -> Result<Lexer> {
        let of_target = target.map(|model| model.codec().lexer().spelling());
        let mut spelling: Spelling =
            of_target.or(self.examples.as_ref().map(Sample::spelling)).unwrap_or_default();
        let others = [self.examples.as_ref().map(Sample::alphabet), target.map(Model::symbols)];
        let texts = others.into_iter().flatten().chain([&self.alphabet]).flat_map(Alphabet::texts);
        let symbols: Alphabet = texts.map(|text| spelling.normalize(text)).collect();
        if symbols.get("").is_some() {
            return Err(Error::parameter("alphabet", "a symbol cannot be empty"));
        }
        if symbols.is_empty() && target.is_none() {
            return Err(Error::parameter("alphabet", "name the symbols, or give examples"));
        }
        if symbols.texts().any(|text| text.graphemes(true).count() > 1) {
            spelling.unit = Unit::Tokens;
        }
        Ok(Lexer::over(spelling, symbols.sorted()))
    }

    /// The distinct examples over the symbols of `lexer`, shortest first.
    pub(super) fn labelled_words(&self, lexer: &Lexer) -> Result<Vec<(Vec<Symbol>, bool)>> {
        let Some(sample) = self.examples.as_ref().map(Sample::distinct) else {
            return Ok(Vec::new());
        };
        if let Some(&[first, _]) = sample.conflicts().first() {
            return Err(Error::Conflict { word: sample.alphabet().quote(sample.get(first).word) });
        }
        let mut lexer = lexer.clone();
        let new: Vec<Symbol> = sample.alphabet().texts().map(|text| lexer.symbol(text)).collect();
        let respell = |word: &[Symbol]| word.iter().map(|&symbol| new[symbol as usize]).collect();
        Ok(sample.iter().map(|example| (respell(example.word), example.positive)).collect())
    }
}
