//! Whether two models have the same language.

use crate::step::Step;
use crate::{
    Alphabet, Budget, Checker, Codec, Dfa, Error, Lexer, Model, Result, Spelled, Spelling, Symbol,
    Unit, Verdict, Words,
};

/// A bounded search stops at the first length with more words than this in one model.
const WORDS_PER_LENGTH: usize = 20_000;

/// How two languages compare.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Comparison {
    /// They are equal.
    Equal,
    /// They have the same words below this length. Longer ones were not tried.
    EqualBelow(usize),
    /// They differ.
    Differ {
        /// The symbols of a shortest word that only one of them has.
        word: Vec<String>,
        /// Whether it is the first model that has it.
        in_first: bool,
    },
}

impl Model {
    /// Compares the languages: exactly for regular ones and for automata behind the same
    /// one-to-one transforms, else word by word up to `max_length`.
    pub fn compare(&self, other: &Self, max_length: usize, budget: &Budget) -> Result<Comparison> {
        let (own, others) = (self.codec.steps(), other.codec.steps());
        if (own, self.symbols(), self.letters(), &self.hypothesis)
            == (others, other.symbols(), other.letters(), &other.hypothesis)
        {
            return Ok(Comparison::Equal);
        }
        let shared =
            own.iter().zip(others).take_while(|(a, b)| a == b && a.is_one_to_one()).count();
        for steps in if shared == 0 { vec![0] } else { vec![shared, 0] } {
            match self.compare_automata(other, steps, budget) {
                Ok(None) | Err(Error::TooLarge { .. }) => {}
                Ok(Some(comparison)) => return Ok(comparison),
                Err(error) => return Err(error),
            }
        }
        self.compare_words(other, max_length, budget)
    }

    /// Compares the automata behind the `steps` that both models start with, if both have one.
    fn compare_automata(
        &self,
        other: &Self,
        steps: usize,
        budget: &Budget,
    ) -> Result<Option<Comparison>> {
        let Some(first) = self.automaton_after(steps, budget)? else { return Ok(None) };
        let Some(second) = other.automaton_after(steps, budget)? else { return Ok(None) };
        let symbols: Alphabet = self.symbols().texts().chain(other.symbols().texts()).collect();
        let lexer = Lexer::over(
            Spelling { unit: Unit::Tokens, ..self.codec.lexer().spelling() },
            symbols.sorted(),
        );
        let mut codec = Codec::of_steps(self.codec.steps()[..steps].to_vec(), lexer);
        let mut adopt = |dfa: Spelled<Dfa>| {
            let letters = dfa.alphabet.texts().map(|text| codec.adopt(text));
            dfa.value.rename(&letters.collect::<Result<Vec<_>>>()?)
        };
        let (first, second) = (adopt(first)?, adopt(second)?);
        let mut word = first.separating_word(&second);
        if steps > 0 && word.is_some() {
            // That string may encode no word, so all of the difference is carried back.
            let difference = first.product(&second, budget, |a, b| a != b)?.minimize();
            drop((first, second));
            let (grammar, left) = codec.carry_back(difference.to_grammar(budget)?, 0, budget)?;
            word = grammar.shortest_word(budget)?;
            if word.is_some() && !codec.steps()[..left].iter().all(Step::only_moves_letters) {
                return Ok(None);
            }
            word = word.map(|word| codec.decode_after(left, &word, budget)).transpose()?;
        }
        let Some(word) = word else { return Ok(Some(Comparison::Equal)) };
        let word = texts(codec.symbols(), &word);
        let in_first = has(&mut self.checker(budget), &word)?;
        let in_second = has(&mut other.checker(budget), &word)?;
        Ok((in_first != in_second).then_some(Comparison::Differ { word, in_first }))
    }

    /// Lists the words of each model, shortest first, and has the other check them.
    fn compare_words(
        &self,
        other: &Self,
        max_length: usize,
        budget: &Budget,
    ) -> Result<Comparison> {
        let mut sides = [
            (self, self.words(budget)?, other.checker(budget)),
            (other, other.words(budget)?, self.checker(budget)),
        ];
        let longest = sides[0].1.longest().zip(sides[1].1.longest()).map(|(a, b)| a.max(b));
        let longest = longest.filter(|&longest| longest <= max_length);
        let mut effort = Words::listing_effort(budget);
        for length in 0..=longest.unwrap_or(max_length) {
            let mut is_whole = true;
            for ((model, words, rival), in_first) in sides.iter_mut().zip([true, false]) {
                let list =
                    match words.of_one_of_many_lengths(length, WORDS_PER_LENGTH + 1, &mut effort) {
                        Err(Error::TooLarge { .. } | Error::OutOfTime { .. }) => {
                            return Ok(Comparison::EqualBelow(length));
                        }
                        list => list?,
                    };
                is_whole &= list.len() <= WORDS_PER_LENGTH;
                for word in list.iter().map(|word| texts(model.symbols(), word)) {
                    match has(rival, &word) {
                        Err(Error::OutOfTime { .. }) => return Ok(Comparison::EqualBelow(length)),
                        Ok(false) => return Ok(Comparison::Differ { word, in_first }),
                        accepted => accepted.map(drop)?,
                    }
                }
            }
            if !is_whole {
                return Ok(Comparison::EqualBelow(length));
            }
        }
        Ok(longest
            .map_or(Comparison::EqualBelow(max_length.saturating_add(1)), |_| Comparison::Equal))
    }
}

fn has(checker: &mut Checker, word: &[String]) -> Result<bool> {
    // The texts are taken as they are, even by a model that reads in lower case.
    let symbols = checker.reader.codec.symbols();
    let word: Option<Vec<_>> = word.iter().map(|text| symbols.get(text)).collect();
    word.map_or(Ok(false), |word| Ok(checker.check_symbols(&word)? == Verdict::Accept))
}

fn texts(alphabet: &Alphabet, word: &[Symbol]) -> Vec<String> {
    word.iter().map(|&symbol| alphabet.text(symbol).to_owned()).collect()
}
