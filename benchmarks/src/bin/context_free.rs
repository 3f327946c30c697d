//! Every learner of context-free grammars on the same few languages, with accuracy and time.
//!
//! The arguments choose among the learners; without any, all run.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use gi_benchmarks::{Result, gi, header, measure, random};
use gi_core::{
    Alphabet, Budget, Census, Element, Grammar, Hypothesis, Model, Needs, Parser, Rule, Spelled,
    Symbol,
};
use gi_learners::trees::Skeleton;
use rand::Rng;

/// Each language has its rules, with their probabilities. Capitals are nonterminals.
const LANGUAGES: [(&str, &[(&str, f64)]); 5] = [
    ("aⁿbⁿ", &[("S aSb", 0.6), ("S ab", 0.4)]),
    ("palindromes", &[("S aSa", 0.35), ("S bSb", 0.35), ("S c", 0.3)]),
    ("Dyck", &[("S aSb", 0.3), ("S SS", 0.25), ("S ab", 0.45)]),
    ("sums", &[("S <S+S>", 0.4), ("S a", 0.6)]),
    ("aⁿbⁿcᵐdᵐ", &[("S AB", 1.0), ("A aAb", 0.5), ("A ab", 0.5), ("B cBd", 0.5), ("B cd", 0.5)]),
];

const LEARNERS: [&str; 17] = [
    "skeleton",
    "pivot",
    "nonrecursive",
    "btn",
    "inside-outside",
    "cook",
    "horning",
    "derivational",
    "containment",
    "genetic",
    "precedence",
    "profiles",
    "rc",
    "ktti",
    "solomonoff",
    "lcf",
    "structural",
];

/// The number of positive examples, and of draws for the negative ones.
const EXAMPLES: usize = 300;
const LONGEST_EXAMPLE: usize = 16;

/// The test has this many words of each label at each length at which the language has any.
const TESTS_PER_LENGTH: usize = 20;
const LONGEST_TEST: usize = 40;

struct Language {
    alphabet: Alphabet,
    parser: Parser,
}

impl Language {
    fn new(rules: &[(&str, f64)]) -> Result<Self> {
        let mut alphabet = Alphabet::default();
        let nonterminal = |name: char| "SAB".find(name).map(|at| at as u32);
        let rules = rules.iter().map(|&(text, weight)| {
            let rhs = text[2..].chars().map(|sign| match nonterminal(sign) {
                Some(child) => Element::Nonterminal(child),
                None => Element::Terminal(alphabet.intern(&sign.to_string())),
            });
            Rule::context_free(text.chars().find_map(nonterminal).unwrap_or(0), rhs)
                .weighing(weight)
        });
        let parser = Parser::new(&Grammar::weighted(rules)?);
        Ok(Self { alphabet, parser })
    }

    /// A word outside the language, a few edits away from `word`.
    fn near_miss(&self, word: &[Symbol], random: &mut impl Rng) -> Result<Vec<Symbol>> {
        let mut word = word.to_vec();
        loop {
            let [at, other] = [(); 2].map(|()| random.random_range(0..word.len()));
            let letter = random.random_range(self.alphabet.symbols());
            match random.random_range(0..4) {
                0 => word[at] = letter,
                1 => word.swap(at, other),
                2 if word.len() > 1 => _ = word.remove(at),
                _ => word.insert(at + random.random_range(0..2), letter),
            }
            if random.random() && !self.parser.accepts(&word, &Budget::default())? {
                return Ok(word);
            }
        }
    }

    fn tree(&self, skeleton: &Skeleton, node: u32) -> String {
        let children = skeleton.children(node).iter().map(|&child| match child {
            Element::Terminal(symbol) => self.alphabet.text(symbol).to_owned(),
            Element::Nonterminal(child) => self.tree(skeleton, child),
        });
        format!("[{}]", children.collect::<Vec<_>>().join(" "))
    }

    /// Writes what each kind of learner reads.
    fn write(&self, folder: &Path, random: &mut impl Rng) -> Result<()> {
        let grammar = self.parser.grammar();
        let (mut words, mut trees, mut negatives) = (Vec::new(), Vec::new(), BTreeSet::new());
        let sampler = gi_core::Sampler::new(grammar.clone());
        while words.len() < EXAMPLES {
            let drawn = sampler.draw(random, 4 * LONGEST_EXAMPLE);
            let Some(drawn) = drawn.filter(|one| one.word.len() <= LONGEST_EXAMPLE) else {
                continue;
            };
            let skeleton = Skeleton::of_derivation(grammar, &drawn);
            trees.push(self.tree(&skeleton, skeleton.nodes().end - 1));
            words.push(self.alphabet.join(&drawn.word, ""));
            negatives.insert(self.alphabet.join(&self.near_miss(&drawn.word, random)?, ""));
        }
        let negatives = Vec::from_iter(negatives);
        for (name, lines) in
            [("words.txt", words), ("trees.txt", trees), ("negative.txt", negatives)]
        {
            fs::write(folder.join(name), lines.join("\n") + "\n")?;
        }
        let value = Hypothesis::Grammar(Grammar::new(grammar.rules().iter().cloned())?);
        let target = Model::given(Spelled { alphabet: self.alphabet.clone(), value })?;
        Ok(fs::write(folder.join("target.json"), target.to_json()?)?)
    }

    fn tests(&self, random: &mut impl Rng) -> Result<Vec<(String, bool)>> {
        let (budget, mut tests) = (Budget::default(), Vec::new());
        let mut census = Census::new(self.parser.grammar().clone(), &budget)?;
        for length in (1..=LONGEST_TEST).flat_map(|length| [length; TESTS_PER_LENGTH]) {
            if let Some(word) = census.draw(length, random, &budget)? {
                tests.push((self.alphabet.join(&self.near_miss(&word, random)?, ""), false));
                tests.push((self.alphabet.join(&word, ""), true));
            }
        }
        Ok(tests)
    }
}

/// The accuracy and the time of one learner on the files in `folder`.
fn cell(learner: &str, needs: Needs, folder: &Path, tests: &[(String, bool)]) -> Result<String> {
    let (verb, data) = match needs {
        Needs::Positive | Needs::Frequencies => ("learn", "words.txt"),
        Needs::Labelled => ("learn", "words.txt --negative negative.txt"),
        Needs::Structure => ("learn", "trees.txt --format trees"),
        Needs::Queries => ("query", "--target target.json"),
    };
    let mut command = gi()?;
    command.current_dir(folder).args([verb, learner, "-o", "model.json"]).args(data.split(' '));
    let run = match measure(&mut command) {
        Ok(run) => run,
        Err(error) => {
            eprintln!("{error}");
            return Ok("fails".to_owned());
        }
    };
    let (model, mut right) =
        (Model::from_json(&fs::read_to_string(folder.join("model.json"))?)?, 0);
    for (word, label) in tests {
        right += usize::from(model.accepts(word.as_str())? == *label);
    }
    Ok(format!("{} % ({:.2} s)", 100 * right / tests.len(), run.cpu))
}

fn main() -> Result<()> {
    let (mut random, chosen) = (random()?, Vec::from_iter(std::env::args().skip(1)));
    let mut trials = Vec::new();
    for (_, rules) in LANGUAGES {
        let (language, folder) = (Language::new(rules)?, tempfile::tempdir()?);
        language.write(folder.path(), &mut random)?;
        trials.push((folder, language.tests(&mut random)?));
    }
    header(&[&["learner", "learns from"][..], &LANGUAGES.map(|(name, _)| name)].concat());
    let all = LEARNERS.map(String::from).to_vec();
    for learner in if chosen.is_empty() { all } else { chosen } {
        let needs = match gi_plugins::parse_pipeline(&learner) {
            Ok(pipeline) => pipeline.profile().needs,
            Err(error) => {
                eprintln!("{error}");
                continue;
            }
        };
        let cells =
            trials.iter().map(|(folder, tests)| cell(&learner, needs, folder.path(), tests));
        println!("| `{learner}` | {needs} | {} |", cells.collect::<Result<Vec<_>>>()?.join(" | "));
    }
    Ok(())
}
