//! Small random samples, and the smaller ones that they shrink to.

use gi_core::step::Step;
use gi_core::{
    Alphabet, Budget, Codec, Example, Needs, Pipeline, Sample, Span, Spelling, Symbol, Transform,
    Written,
};
use rand::Rng;

#[derive(Clone)]
struct Row {
    word: Vec<String>,
    positive: bool,
    brackets: Vec<Span>,
}

#[derive(Clone, Default)]
pub(super) struct Case(Vec<Row>);

impl Case {
    /// A few short words that the transforms can encode, over a, b and the symbols that they name.
    pub fn random(pipeline: &Pipeline, random: &mut impl Rng) -> Self {
        let alphabet = alphabet(pipeline.transforms());
        let needs = pipeline.profile().needs;
        let mut codec = Codec::new(pipeline.transforms(), Spelling::default()).ok();
        let (wanted, mut rows, mut images) = (random.random_range(1..=6), Vec::new(), Vec::new());
        for _ in 0..200 {
            let length = random.random_range(usize::from(needs == Needs::Structure)..=7);
            let mut letter =
                |_| alphabet.text(random.random_range(0..alphabet.len() as Symbol)).to_owned();
            let word: Vec<_> = (0..length).map(&mut letter).collect();
            let image = codec.as_mut().map(|codec| {
                codec.encode(Written::Symbols(&word), &Budget::default()).map(<[_]>::to_vec)
            });
            if matches!(image, Some(Err(gi_core::Error::Encode { .. }))) || images.contains(&image)
            {
                continue;
            }
            let positive = needs != Needs::Labelled || rows.is_empty() || random.random();
            let brackets = if needs == Needs::Structure {
                skeleton(length as u32, random)
            } else {
                Vec::new()
            };
            rows.push(Row { word, positive, brackets });
            images.push(image);
            if rows.len() == wanted {
                break;
            }
        }
        Self(rows)
    }

    pub fn examples(&self) -> impl Iterator<Item = Example<'_, Written<'_>>> {
        self.0.iter().map(|row| Example {
            brackets: &row.brackets,
            ..Example::new(Written::Symbols(&row.word), row.positive)
        })
    }

    pub fn sample(&self) -> Sample {
        let mut sample = Sample::new(Spelling::default());
        self.examples().for_each(|example| sample.add(example));
        sample
    }

    /// The case without one of its words, or without one symbol of a plain word.
    pub fn smaller(&self) -> Vec<Self> {
        let mut smaller = Vec::new();
        for index in (0..self.0.len()).filter(|_| self.0.len() > 1) {
            smaller.push(Self([&self.0[..index], &self.0[index + 1..]].concat()));
        }
        for (index, row) in self.0.iter().enumerate().filter(|(_, row)| row.brackets.is_empty()) {
            for at in 0..row.word.len() {
                let mut case = self.clone();
                case.0[index].word.remove(at);
                smaller.extend(
                    self.0.iter().all(|other| other.word != case.0[index].word).then_some(case),
                );
            }
        }
        smaller
    }
}

fn alphabet(transforms: &dyn Transform) -> Alphabet {
    let mut alphabet = Alphabet::from_iter(["a", "b"]);
    for step in transforms.lower().unwrap_or_default() {
        // A morphism needs a letter that it does not name, too.
        let unnamed = matches!(step, Step::Morphism(_)).then_some("c");
        step.named_letters().into_iter().chain(unnamed).for_each(|one| _ = alphabet.intern(one));
    }
    alphabet
}

/// Brackets in which each node has one symbol of its own, between up to two subtrees.
fn skeleton(length: u32, random: &mut impl Rng) -> Vec<Span> {
    let (mut brackets, mut open) = (Vec::new(), vec![Span { start: 0, end: length }]);
    while let Some(Span { start, end }) = open.pop() {
        if start < end {
            let own = random.random_range(start..end);
            brackets.push(Span { start, end });
            open.extend([Span { start: own + 1, end }, Span { start, end: own }]);
        }
    }
    brackets
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let show = |row: &Row| {
            let mut text = String::from(if row.positive { "" } else { "-" });
            for (symbol, at) in row.word.iter().zip(0..) {
                text.extend(row.brackets.iter().filter(|span| span.start == at).map(|_| '['));
                text.push_str(symbol);
                text.extend(row.brackets.iter().filter(|span| span.end == at + 1).map(|_| ']'));
            }
            if row.word.is_empty() { text + gi_core::EMPTY_WORD } else { text }
        };
        write!(f, "{{{}}}", self.0.iter().map(show).collect::<Vec<_>>().join(", "))
    }
}
