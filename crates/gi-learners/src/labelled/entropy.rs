//! The cost of labels in a description.

/// The bits that labels take if each is coded by its share among them.
pub(super) struct Entropy(Vec<f64>);

impl Entropy {
    /// For groups of up to that many words.
    pub fn new(words: usize) -> Self {
        Self((0..=words).map(|count| count as f64 * (count.max(1) as f64).log2()).collect())
    }

    #[inline(always)]
    pub fn bits(&self, [negative, positive]: [usize; 2]) -> f64 {
        self.0[negative + positive] - self.0[negative] - self.0[positive]
    }
}
