//! A step at work: what the codec asks of each.

use dyn_clone::DynClone;

use crate::{Alphabet, Budget, Dfa, Error, Grammar, Lexer, Result, Symbol};

/// Where a letter goes; nowhere if it is erased, or if the step does not say.
pub(crate) type Destination = Option<u32>;

/// A step with the letters that it has made so far.
pub(crate) trait Coder: DynClone + Send + Sync {
    /// The letters that it writes, unless it passes on those that it reads.
    fn alphabet(&self) -> Option<&Alphabet>;

    /// The memory that those letters take.
    fn bytes(&self) -> usize {
        self.alphabet().map_or(0, Alphabet::bytes)
    }

    /// Appends the encoding of `word` to `letters`, which is empty.
    fn encode(
        &mut self,
        word: &[Symbol],
        letters: &mut Vec<Symbol>,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<()>;

    /// The word that `letters` encode.
    fn decode(
        &mut self,
        letters: &[Symbol],
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Vec<Symbol>>;

    /// The letter that is written `text`, made if it is new.
    fn adopt(&mut self, text: &str, input: &mut Input) -> Result<Symbol>;

    /// For each position of `word`, which it has encoded, the position in the encoding that it goes to.
    fn destinations(&mut self, word: &[Symbol]) -> Result<Vec<Destination>>;

    /// A grammar of the words whose encodings `grammar` generates, if one can be built.
    fn carry_back(
        &mut self,
        grammar: &Grammar,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Grammar>>;

    /// Makes every letter that `words` need, and gives their encodings if those are known to be
    /// a regular set.
    fn push_forward(
        &mut self,
        words: &Dfa,
        input: &mut Input,
        budget: &Budget,
    ) -> Result<Option<Dfa>>;

    /// The input letters that `letter` is made of, if it is made of any.
    fn parts(&self, _letter: Symbol) -> Vec<Symbol> {
        Vec::new()
    }

    /// For a morphism, the image of each input letter.
    fn images(&mut self, _input: &Input) -> Option<&[Option<Symbol>]> {
        None
    }

    /// How `letter` would be written if the input letters were written `texts`.
    fn respell(&self, letter: Symbol, texts: &[String]) -> String {
        self.alphabet().map_or(&*texts[letter as usize], |own| own.text(letter)).to_owned()
    }
}

dyn_clone::clone_trait_object!(Coder);

/// All that comes before a step: the user's symbols and the earlier steps.
pub(crate) struct Input<'a> {
    pub lexer: &'a mut Lexer,
    pub coders: &'a mut [Box<dyn Coder>],
}

impl Input<'_> {
    /// The letters that the step reads.
    pub fn alphabet(&self) -> &Alphabet {
        let derived = self.coders.iter().rev().find_map(|coder| coder.alphabet());
        derived.unwrap_or(self.lexer.alphabet())
    }

    /// The last step, with its own input.
    pub fn split_last(&mut self) -> Option<(&mut dyn Coder, Input<'_>)> {
        let (last, coders) = self.coders.split_last_mut()?;
        Some((&mut **last, Input { lexer: self.lexer, coders }))
    }

    /// The letter that is written `text`, made if it is new.
    pub fn adopt(&mut self, text: &str) -> Result<Symbol> {
        match self.split_last() {
            Some((coder, mut input)) => coder.adopt(text, &mut input),
            None => Ok(self.lexer.alphabet_mut().intern(text)),
        }
    }

    /// Makes every letter that can occur here, and gives the strings of them that encode a word
    /// over the user's symbols, if those are known to be a regular set.
    pub fn valid_encodings(&mut self, budget: &Budget) -> Result<Option<Dfa>> {
        let Some((coder, mut input)) = self.split_last() else {
            return Ok(Some(Dfa::universal(self.lexer.alphabet().len())));
        };
        let words = input.valid_encodings(budget)?;
        let any_word = || Dfa::universal(input.alphabet().len());
        let letters =
            coder.push_forward(&words.clone().unwrap_or_else(any_word), &mut input, budget)?;
        Ok(words.and(letters))
    }

    /// Fails if the letters of these steps, with `more` bytes of the next, take too much memory.
    /// Each of many control stages can spell out the whole sample again.
    pub fn check_letters(&self, more: usize, budget: &Budget) -> Result<()> {
        let bytes = self.coders.iter().map(|coder| coder.bytes()).sum::<usize>() + more;
        budget.check_memory("MB of control letters", bytes)
    }

    /// A symbol that a stage names, in the form in which it is read.
    pub fn normalize(&self, text: &str) -> String {
        self.lexer.spelling().normalize(text).into_owned()
    }
}

/// `letters` encode no word.
pub(super) fn undecodable(alphabet: &Alphabet, letters: &[Symbol], reason: &str) -> Error {
    Error::Decode { letters: alphabet.quote(letters), reason: reason.to_owned() }
}

/// `text` is not how this step writes a letter.
pub(super) fn not_a_letter(text: &str, example: &str) -> Error {
    let reason = format!("the letters here are written like {example}");
    Error::Decode { letters: format!("`{text}`"), reason }
}
