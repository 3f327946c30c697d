//! What stages are told of a sample, to propose themselves to the pipeline search.

use crate::{Alphabet, Sample};

/// A marker occurs equally often in at least this share of the positive words.
const MARKER_SHARE: f64 = 0.75;

/// And at most this often in each.
const MARKER_COUNT: usize = 3;

/// A few facts about a sample, as the stage that reads them would see it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The symbols.
    pub alphabet: Alphabet,
    /// The number of positive words.
    pub positives: usize,
    /// Whether there are negative words.
    pub labelled: bool,
    /// The length of the longest positive word.
    pub longest: usize,
    /// The symbols that occur the same few times in most positive words, each with that number,
    /// roughly in the order in which words have them.
    pub markers: Vec<(String, usize)>,
    /// Whether a transform has made these words of the user's.
    pub transformed: bool,
}

impl Summary {
    /// The facts about `sample`.
    pub fn new(sample: &Sample, transformed: bool) -> Self {
        let alphabet = sample.alphabet().clone();
        let mut words_with = vec![[0_usize; MARKER_COUNT + 2]; alphabet.len()];
        let (mut counts, mut places) = (vec![0; alphabet.len()], vec![0.0; alphabet.len()]);
        for example in sample.positives() {
            example.word.iter().for_each(|&symbol| counts[symbol as usize] += 1);
            for (at, &symbol) in example.word.iter().enumerate() {
                let count = std::mem::take(&mut counts[symbol as usize]);
                words_with[symbol as usize][count.min(MARKER_COUNT + 1)] += 1;
                places[symbol as usize] +=
                    if count > 0 { at as f64 / example.word.len() as f64 } else { 0.0 };
            }
        }
        let positives = sample.positives().count();
        let usual_count = |symbol: usize| {
            (1..=MARKER_COUNT)
                .find(|&count| words_with[symbol][count] as f64 > MARKER_SHARE * positives as f64)
        };
        let mut markers: Vec<_> =
            (0..alphabet.len()).filter_map(|one| Some((one, usual_count(one)?))).collect();
        markers.sort_by(|a, b| places[a.0].total_cmp(&places[b.0]));
        Self {
            markers: markers
                .iter()
                .map(|&(one, count)| (alphabet.text(one as u32).to_owned(), count))
                .collect(),
            alphabet,
            positives,
            labelled: positives < sample.len(),
            longest: sample.positives().map(|example| example.word.len()).max().unwrap_or(0),
            transformed,
        }
    }
}
