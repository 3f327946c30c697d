//! The valid encodings, described without listing the control letters.
//!
//! Whether a string of letters encodes a word depends only on the shapes of its letters and on where
//! the markers are. A letter's *kind* is what is left when all its other symbols are made the same.

use crate::hypothesis::Validity;
use crate::step::Step;
use crate::{Alphabet, Budget, Codec, Dfa, Lexer, Result, State, Symbol};

/// In place of every symbol that is no marker.
const ANY: &str = "\u{0}";

/// The kinds of the letters of a codec, and the strings of kinds that encode a word.
#[derive(Debug, Clone)]
pub(crate) struct Kinds {
    /// The steps before this one make no compounds, or cannot be seen through.
    first: usize,
    /// The steps from `first` on, over the markers and [`ANY`].
    shapes: Codec,
    valid: Option<Dfa>,
    log2_sizes: Vec<f64>,
    /// The kind of each letter at each level from `first` on, as text.
    texts: Vec<Vec<String>>,
}

impl Kinds {
    /// The kinds for the symbols that `codec` has met.
    pub fn new(codec: &mut Codec, budget: &Budget) -> Result<Self> {
        let steps = codec.steps().to_vec();
        let keeps_shapes =
            |step: &Step| matches!(step, Step::Permute(_) | Step::Block(_) | Step::Split(_));
        let first = steps.iter().rposition(|step| !keeps_shapes(step)).map_or(0, |last| last + 1);
        let before = codec.input(first).valid_encodings(budget)?;
        let letters = codec.letters_after(first);
        let spelling = codec.lexer().spelling();
        let markers = steps[first..].iter().flat_map(|step| match step {
            Step::Split(split) => split.markers(),
            _ => &[],
        });
        let markers =
            markers.map(|text| spelling.normalize(text)).filter(|text| letters.get(text).is_some());
        let mut symbols: Alphabet = markers.collect();
        let others = letters.len() - symbols.len();
        let mut log2_sizes = vec![0.0; symbols.len()];
        if others > 0 {
            symbols.intern(ANY);
            log2_sizes.push((others as f64).log2());
        }

        let mut shapes = Codec::of_steps(steps[first..].to_vec(), Lexer::over(spelling, symbols));
        let valid = shapes
            .valid_encodings(budget)?
            .filter(|_| before == Some(Dfa::universal(letters.len())));
        for index in 0..shapes.steps().len() {
            let (coder, _) = shapes.coder(index);
            if let Some(kinds) = coder.alphabet() {
                let size =
                    |kind| coder.parts(kind).iter().map(|&part| log2_sizes[part as usize]).sum();
                log2_sizes = kinds.symbols().map(size).collect();
            }
        }
        Ok(Self {
            first,
            shapes,
            valid,
            log2_sizes,
            texts: vec![Vec::new(); steps.len() - first + 1],
        })
    }

    /// The strings of kinds that encode a word, if they are known to be a regular set.
    pub fn valid(&self) -> Option<&Dfa> {
        self.valid.as_ref()
    }

    /// Extends `kind_of` to all letters that `codec` has met.
    pub fn classify(&mut self, codec: &Codec, kind_of: &mut Vec<Symbol>) {
        let letters = codec.letters_after(self.first);
        let is_marker = |text: &&str| self.shapes.symbols().get(text).is_some();
        let new = letters.symbols().skip(self.texts[0].len()).map(|letter| letters.text(letter));
        self.texts[0]
            .extend(new.map(|text| Some(text).filter(is_marker).unwrap_or(ANY).to_owned()));
        codec.respell(self.first, &mut self.texts);
        let new = self.texts[self.texts.len() - 1][kind_of.len()..].iter();
        kind_of.extend(new.map(|text| self.shapes.letters().get(text).unwrap_or(Symbol::MAX)));
    }

    /// Starts anew, for a codec that has forgotten some letters.
    pub fn forget(&mut self) {
        self.texts.iter_mut().for_each(Vec::clear);
    }

    /// The valid encodings among the strings of the letters that `codec` has met.
    pub fn valid_letters(&mut self, codec: &Codec, budget: &Budget) -> Result<Option<Dfa>> {
        let mut kind_of = Vec::new();
        self.classify(codec, &mut kind_of);
        let spell = |kinds: &Dfa| {
            Dfa::explore(0, budget, |&state: &State, edges| {
                let edge = |(&kind, letter)| Some((letter, kinds.step(state, kind)?));
                edges.extend(kind_of.iter().zip(0..).filter_map(edge));
                Ok(kinds.is_accepting(state))
            })
        };
        self.valid.as_ref().map(spell).transpose()
    }

    /// For smoothing. Where the valid encodings are not regular, every string counts as one.
    pub fn validity(&self) -> Validity {
        let kinds = self.valid.clone().unwrap_or_else(|| Dfa::universal(self.log2_sizes.len()));
        Validity { kinds, log2_sizes: self.log2_sizes.clone(), kind_of: Vec::new() }
    }
}
