//! Between the user's words and the letters that the learner has been shown.

use super::{Coverage, Letters};
use crate::step::Step;
use crate::{Alphabet, Budget, Codec, Dfa, Error, Kinds, Lexer, Result, State, Symbol};

/// Up to this many control letters, all are tried unless the user says otherwise.
const FEW_LETTERS: f64 = 4096.0;

/// A codec, and the part of its letters that the learner knows. The codec also makes letters for
/// test words and for the target, so the learner's letters have numbers of their own.
pub(super) struct Translator {
    pub codec: Codec,
    kinds: Kinds,
    /// The strings of kinds that encode a word.
    valid: Dfa,
    /// The kind of each letter of the codec.
    kind_of: Vec<Symbol>,
    letters: Alphabet,
    /// The codec's letter for each of the learner's.
    made: Vec<Symbol>,
    /// The learner's letter for each of the codec's.
    shown: Vec<Option<Symbol>>,
    /// For each step that is a morphism, one letter for each image.
    preimages: Vec<Option<Vec<Symbol>>>,
    tries_all: bool,
}

/// The kinds of the letters of `codec`, and their valid strings, which must be a regular set.
pub(super) fn regular_encodings(codec: &mut Codec, budget: &Budget) -> Result<(Kinds, Dfa)> {
    let kinds = Kinds::new(codec, budget)?;
    let valid = kinds.valid().cloned().ok_or_else(|| Error::Pairing {
        reason: "the strings that encode a word under these transforms are not known to be a \
                 regular set, so no automaton can be learned over them by asking"
            .to_owned(),
        instead: "after a control stage use only control stages, psi and reverse; put map, tier \
                  and split first; or learn from a sample with `gi learn`"
            .to_owned(),
    })?;
    Ok((kinds, valid))
}

impl Translator {
    pub fn new(mut codec: Codec, choice: Letters, budget: &Budget) -> Result<Self> {
        let (kinds, valid) = regular_encodings(&mut codec, budget)?;
        let count: f64 = kinds.validity().log2_sizes.iter().map(|size| size.exp2()).sum();
        let tries_all = match choice {
            Letters::Auto => count <= FEW_LETTERS.max(codec.symbols().len() as f64 + 0.5),
            choice => choice == Letters::All,
        };
        let preimages = (0..codec.steps().len()).map(|step| preimages(&mut codec, step)).collect();
        let (kind_of, letters, made, shown) = Default::default();
        let mut this =
            Self { codec, kinds, valid, kind_of, letters, made, shown, preimages, tries_all };
        if tries_all {
            this.codec.valid_encodings(budget)?;
            this.show(&this.codec.letters().symbols().collect::<Vec<_>>());
        }
        Ok(this)
    }

    pub fn lexer(&self) -> &Lexer {
        self.codec.lexer()
    }

    /// The learner's letters.
    pub fn letters(&self) -> &Alphabet {
        &self.letters
    }

    pub fn coverage(&self) -> Coverage {
        Coverage { letters: self.letters.len(), all: self.tries_all }
    }

    /// Whether the learner's words are the user's, symbol for symbol.
    pub fn is_plain(&self) -> bool {
        self.tries_all && self.codec.steps().is_empty()
    }

    /// Whether some strings of letters may encode nothing.
    pub fn has_invalid_strings(&self) -> bool {
        self.codec.steps().iter().any(|step| matches!(step, Step::Block(_) | Step::Split(_)))
    }

    /// The codec's letter for the learner's `letter`.
    #[inline]
    pub fn made(&self, letter: Symbol) -> Symbol {
        self.made[letter as usize]
    }

    /// The learner's letter for one that the codec `made`, if it has been shown.
    #[inline]
    pub fn shown(&self, made: Symbol) -> Option<Symbol> {
        *self.shown.get(made as usize)?
    }

    /// A string of the codec's letters in the learner's, which grow by those that are new.
    pub fn show(&mut self, made: &[Symbol]) -> Vec<Symbol> {
        if made.iter().any(|&letter| self.shown(letter).is_none()) {
            self.kinds.classify(&self.codec, &mut self.kind_of);
            self.shown.resize(self.codec.letters().len(), None);
        }
        let show = |&letter: &Symbol| {
            *self.shown[letter as usize].get_or_insert_with(|| {
                self.made.push(letter);
                self.letters.intern(self.codec.letters().text(letter))
            })
        };
        made.iter().map(show).collect()
    }

    /// What the learner sees of `word`, whose letters it is shown.
    pub fn introduce(&mut self, word: &[Symbol], budget: &Budget) -> Result<Vec<Symbol>> {
        let made = self.codec.encode_symbols(word, budget)?.to_vec();
        Ok(self.show(&made))
    }

    /// What the learner would see of `word`, if it has an encoding. Every letter that was not
    /// shown becomes the one after the last.
    pub fn encode(&mut self, word: &[Symbol], budget: &Budget) -> Result<Option<Vec<Symbol>>> {
        let mut letters = match self.codec.encode_symbols(word, budget) {
            Err(Error::Encode { .. }) => return Ok(None),
            made => made?.to_vec(),
        };
        let unknown = self.letters.len() as Symbol;
        letters.iter_mut().for_each(|letter| *letter = self.shown(*letter).unwrap_or(unknown));
        Ok(Some(letters))
    }

    /// Follows the learner's `letters` in the automaton of the valid encodings, which starts in 0.
    #[inline]
    pub fn follow(&self, state: State, letters: &[Symbol]) -> Option<State> {
        letters.iter().try_fold(state, |state, &letter| {
            self.valid.step(state, self.kind_of[*self.made.get(letter as usize)? as usize])
        })
    }

    /// Whether a valid encoding may end in that state.
    pub fn may_end(&self, state: Option<State>) -> bool {
        state.is_some_and(|state| self.valid.is_accepting(state))
    }

    /// The valid encodings over the learner's letters.
    pub fn valid_strings(&self, budget: &Budget) -> Result<Dfa> {
        Dfa::explore(0, budget, |&state: &State, edges| {
            let edge = |letter| Some((letter, self.follow(state, &[letter])?));
            edges.extend(self.letters.symbols().filter_map(edge));
            Ok(self.may_end(Some(state)))
        })
    }

    /// A word that the learner's `letters` encode. Behind a morphism it is one of many.
    pub fn decode(&mut self, letters: &[Symbol], budget: &Budget) -> Result<Option<Vec<Symbol>>> {
        if !self.may_end(self.follow(0, letters)) {
            return Ok(None);
        }
        let mut word: Vec<Symbol> = letters.iter().map(|&letter| self.made(letter)).collect();
        for (step, preimages) in self.preimages.iter().enumerate().rev() {
            let (coder, mut input) = self.codec.coder(step);
            word = match preimages {
                Some(preimages) => word.iter().map(|&image| preimages[image as usize]).collect(),
                None => coder.decode(&word, &mut input, budget)?,
            };
        }
        Ok(Some(word))
    }
}

/// If that step is a morphism, the first letter with each image.
fn preimages(codec: &mut Codec, step: usize) -> Option<Vec<Symbol>> {
    let (coder, input) = codec.coder(step);
    let images = coder.images(&input)?.to_vec();
    let mut preimages = vec![0; coder.alphabet()?.len()];
    for (letter, image) in images.into_iter().enumerate().rev() {
        image.into_iter().for_each(|image| preimages[image as usize] = letter as Symbol);
    }
    Some(preimages)
}
