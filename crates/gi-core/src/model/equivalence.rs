//! Whether two models have the same language.

use crate::{
    Alphabet, Budget, Codec, Dfa, Error, Grammar, Lexer, Model, Nfa, Result, Spelled, Spelling,
    Symbol, Unit, Verdict,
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
            let Some(first) = self.automaton_after(steps, budget)? else { continue };
            let Some(second) = other.automaton_after(steps, budget)? else { continue };
            if let Some(comparison) =
                self.compare_automata(other, steps, [first, second], budget)?
            {
                return Ok(comparison);
            }
        }
        self.search(other, max_length, budget)
    }

    /// Carries the symmetric difference back through the steps that both models start with.
    fn compare_automata(
        &self,
        other: &Self,
        steps: usize,
        [first, second]: [Spelled<Dfa>; 2],
        budget: &Budget,
    ) -> Result<Option<Comparison>> {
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
        let difference = first.product(&second, budget, |a, b| a != b)?.minimize();
        let word = if steps == 0 || difference == Dfa::empty() {
            difference.shortest_word()
        } else {
            let grammar = Grammar::from_automaton(&Nfa::from(&difference), false)?;
            let (grammar, left) = codec.carry_back(grammar, 0, budget)?;
            let keeps_lengths = codec.steps()[..left]
                .iter()
                .all(|step| matches!(step, crate::step::Step::Permute(_)));
            match grammar.shortest_word(budget)? {
                Some(_) if !keeps_lengths => return Ok(None),
                word => word.map(|word| codec.decode_after(left, &word, budget)).transpose()?,
            }
        };
        let Some(word) = word else { return Ok(Some(Comparison::Equal)) };
        let word = texts(codec.symbols(), &word);
        let [in_first, in_second] = [self.has(&word, budget)?, other.has(&word, budget)?];
        Ok((in_first != in_second).then_some(Comparison::Differ { word, in_first }))
    }

    fn has(&self, word: &[String], budget: &Budget) -> Result<bool> {
        let symbols: Option<Vec<_>> = word.iter().map(|text| self.symbols().get(text)).collect();
        symbols.map_or(Ok(false), |word| {
            Ok(self.checker(budget).check_symbols(&word)? == Verdict::Accept)
        })
    }

    fn search(&self, other: &Self, max_length: usize, budget: &Budget) -> Result<Comparison> {
        let mut sides = [(self, self.words(budget)?), (other, other.words(budget)?)];
        let longest = sides[0].1.longest().zip(sides[1].1.longest()).map(|(a, b)| a.max(b));
        for length in 0..=longest.unwrap_or(usize::MAX).min(max_length) {
            let mut lists = Vec::new();
            for (model, words) in &mut sides {
                match words.of_length(length, WORDS_PER_LENGTH + 1) {
                    Err(Error::TooLarge { .. } | Error::OutOfTime { .. }) => {
                        return Ok(Comparison::EqualBelow(length));
                    }
                    words => lists.push(
                        words?.iter().map(|word| texts(model.symbols(), word)).collect::<Vec<_>>(),
                    ),
                }
            }
            let is_whole = |list: &Vec<_>| list.len() <= WORDS_PER_LENGTH;
            for (own, rival, in_first) in
                [(&lists[0], &lists[1], true), (&lists[1], &lists[0], false)]
            {
                // A word that a cut list lacks may still be in its language.
                let missing = own.iter().find(|word| rival.binary_search(word).is_err());
                if let Some(word) = missing.filter(|_| is_whole(rival)) {
                    return Ok(Comparison::Differ { word: word.clone(), in_first });
                }
            }
            if !lists.iter().all(is_whole) {
                return Ok(Comparison::EqualBelow(length));
            }
        }
        let exhausted = longest.is_some_and(|longest| longest <= max_length);
        Ok(if exhausted {
            Comparison::Equal
        } else {
            Comparison::EqualBelow(max_length.saturating_add(1))
        })
    }
}

fn texts(alphabet: &Alphabet, word: &[Symbol]) -> Vec<String> {
    word.iter().map(|&symbol| alphabet.text(symbol).to_owned()).collect()
}
