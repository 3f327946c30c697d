//! Inside and outside weights over [`Dense`] tables.
//!
//! The sum over the cuts of a span comes first, and gives a weight for each pair of children. The
//! sum over rules is then one matrix product for all spans of a length. Each span has an exponent
//! of its own. Outside weights are the slopes of the word's log weight in these scaled numbers.

use super::dense::{Dense, Entry};
use super::fences::Fences;
use super::matrix::{ROWS, add, add_outer_products, multiply, scale, transpose};
use super::meter::check_memory;
use super::scaled::{exponent_of, power_of_two};
use crate::{Budget, Example, Result};

/// Smaller inside weights count as 0, which keeps their reciprocals, the outside weights, finite.
const NEGLIGIBLE: f64 = 1e-250;

/// The exponent of a span that nothing derives. The sum of two does not overflow.
const NEVER: i64 = i64::MIN / 4;

/// As many rows of pairs stay in the nearest cache while they are summed.
const CACHED_ROWS: usize = 16;

/// What a chart is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passes {
    Inside,
    /// The pairs of all lengths are kept, for the outside pass.
    Both,
}

/// A span with some cut into two derived parts.
#[derive(Clone, Copy)]
struct Live {
    start: usize,
    length: usize,
    /// The exponent of its pairs.
    exponent: i64,
}

/// Room for one word after another. Its methods take the tables' width, to have it as a constant.
pub(super) struct Chart<'a> {
    dense: &'a Dense,
    passes: Passes,
    symbols: usize,
    /// A row, or a number, for each span.
    inside: Vec<f64>,
    outside: Vec<f64>,
    exponents: Vec<i64>,
    /// Shortest first, with a row of `pairs` each.
    live: Vec<Live>,
    pairs: Vec<f64>,
    /// The left and the right span of each cut of one span, and their joint scale.
    cuts: Vec<(usize, usize, f64)>,
    /// The inside weights of those spans, a row for each cut.
    parts: [Vec<f64>; 2],
    products: Vec<f64>,
}

/// The first `length` values, which are left over from before or 0.
#[inline(always)]
fn room(values: &mut Vec<f64>, length: usize) -> &mut [f64] {
    if values.len() < length {
        values.reserve_exact(length - values.len());
        values.resize(length, 0.0);
    }
    &mut values[..length]
}

impl<'a> Chart<'a> {
    pub fn new(dense: &'a Dense, passes: Passes) -> Self {
        let [inside, outside, pairs, products] = Default::default();
        let (exponents, live, cuts, parts) = Default::default();
        Self {
            dense,
            passes,
            symbols: 0,
            inside,
            outside,
            exponents,
            live,
            pairs,
            cuts,
            parts,
            products,
        }
    }

    #[inline(always)]
    fn span(&self, start: usize, length: usize) -> usize {
        (length - 1) * (2 * self.symbols + 2 - length) / 2 + start
    }

    /// Lists the cuts of a span and copies out their parts, the left ones scaled. Returns the
    /// exponent that they share.
    #[inline(always)]
    fn gather(&mut self, start: usize, length: usize, width: usize) -> i64 {
        let halves = |chart: &Self, cut: usize| {
            let (left, right) = (chart.span(start, cut), chart.span(start + cut, length - cut));
            (left, right, chart.exponents[left] + chart.exponents[right])
        };
        let largest = (1..length).map(|cut| halves(self, cut).2).fold(NEVER, i64::max);
        self.cuts.clear();
        for cut in 1..length {
            let (left, right, exponent) = halves(self, cut);
            if exponent > NEVER / 2 {
                self.cuts.push((left, right, power_of_two(exponent - largest)));
            }
        }
        let [lefts, rights] = &mut self.parts;
        let rows = lefts.chunks_exact_mut(width).zip(rights.chunks_exact_mut(width));
        for (&(left, right, factor), (to_left, to_right)) in self.cuts.iter().zip(rows) {
            scale(to_left, &self.inside[left * width..][..width], factor);
            scale(to_right, &self.inside[right * width..][..width], 1.0);
        }
        largest
    }

    /// Takes row `row` of `products`, times 2^`exponent`, as the inside weights of `span`.
    #[inline(always)]
    fn settle(&mut self, span: usize, row: usize, exponent: i64, width: usize) {
        let weights = &mut self.products[row * width..][..width];
        let mut largest = 0.0;
        for weight in weights.iter_mut() {
            *weight = if *weight < NEGLIGIBLE { 0.0 } else { *weight };
            largest = if *weight > largest { *weight } else { largest };
        }
        let shift = exponent_of(largest);
        scale(&mut self.inside[span * width..][..width], weights, power_of_two(-shift));
        self.exponents[span] = if largest > 0.0 { exponent + shift } else { NEVER };
    }

    /// The base-2 logarithm of the weight of the word.
    #[inline(always)]
    pub fn inside(&mut self, example: Example<'_>, width: usize, budget: &Budget) -> Result<f64> {
        let (symbols, square, fences) = (example.word.len(), width * width, Fences::new(example));
        let spans = symbols * (symbols + 1) / 2;
        // Each span has three rows and some numbers, and each live one its pairs.
        let check = |live: usize| {
            let numbers = spans.saturating_mul(3 * width + 4).saturating_add(live * square);
            check_memory(numbers.saturating_mul(size_of::<f64>()), 0, budget)
        };
        check(0)?;
        self.symbols = symbols;
        self.exponents.clear();
        self.exponents.resize(spans, NEVER);
        self.live.clear();
        room(&mut self.inside, spans * width);
        for rows in self.parts.iter_mut().chain([&mut self.products]) {
            room(rows, (symbols + ROWS) * width);
        }
        for (span, &symbol) in example.word.iter().enumerate() {
            self.products[..width].fill(0.0);
            for &Entry { place, weight, .. } in self.dense.rules_for(symbol) {
                self.products[place] += weight;
            }
            self.settle(span, 0, 0, width);
        }
        for length in 2..=symbols {
            if self.passes == Passes::Inside {
                self.live.clear();
            }
            let first = self.live.len();
            check(first + symbols - length)?;
            budget.check()?;
            room(&mut self.pairs, (first + symbols - length + ROWS) * square);
            for start in (0..=symbols - length).filter(|&start| fences.allow(start, start + length))
            {
                let exponent = self.gather(start, length, width);
                let ([lefts, rights], used) = (&self.parts, self.cuts.len() * width);
                if used > 0 {
                    let pairs = &mut self.pairs[self.live.len() * square..][..square];
                    pairs.fill(0.0);
                    add_outer_products(pairs, &lefts[..used], &rights[..used], width, width);
                    self.live.push(Live { start, length, exponent });
                }
            }
            let rows = (self.live.len() - first).next_multiple_of(ROWS);
            let pairs = &self.pairs[first * square..][..rows * square];
            multiply(&mut self.products, pairs, &self.dense.by_children, square, width);
            for index in first..self.live.len() {
                let Live { start, exponent, .. } = self.live[index];
                self.settle(self.span(start, length), index - first, exponent, width);
            }
        }
        Ok(match spans.checked_sub(1).filter(|&root| self.exponents[root] != NEVER) {
            Some(root) => self.inside[root * width].log2() + self.exponents[root] as f64,
            None => f64::NEG_INFINITY,
        })
    }

    /// The outside weights of `span` for its inside weights as they were before they were settled.
    #[inline(always)]
    fn unsettle(&self, out: &mut [f64], span: usize, exponent: i64, width: usize) {
        let is_derived = self.exponents[span] != NEVER;
        let factor = if is_derived { power_of_two(exponent - self.exponents[span]) } else { 0.0 };
        let both = self.inside[span * width..].iter().zip(&self.outside[span * width..]);
        for (out, (&inside, &outside)) in out[..width].iter_mut().zip(both) {
            *out = if inside > 0.0 { factor * outside } else { 0.0 };
        }
    }

    /// After [`inside`](Self::inside): adds to the `slopes` of the binary rules, laid out as
    /// `by_lhs`, and to the `counts` of the others.
    #[inline(always)]
    pub fn outside(
        &mut self,
        example: Example<'_>,
        width: usize,
        slopes: &mut [f64],
        counts: &mut [f64],
        budget: &Budget,
    ) -> Result<()> {
        let (square, root) = (width * width, self.span(0, self.symbols));
        room(&mut self.outside, (root + 1) * width).fill(0.0);
        self.outside[root * width] = example.count as f64 / self.inside[root * width];
        let live = std::mem::take(&mut self.live);
        let mut above = vec![0.0; (live.len() + ROWS) * width];
        let mut around = vec![0.0; (ROWS + 1) * square];
        let (around, mirrored) = around.split_at_mut(ROWS * square);
        let mut first = live.len();
        for peers in live.chunk_by(|a, b| a.length == b.length).rev() {
            budget.check()?;
            first -= peers.len();
            for (one, row) in peers.iter().zip(above[first * width..].chunks_exact_mut(width)) {
                self.unsettle(row, self.span(one.start, one.length), one.exponent, width);
            }
            for (few, rows) in peers.chunks(ROWS).zip(above[first * width..].chunks(ROWS * width)) {
                multiply(around, rows, &self.dense.by_lhs, width, square);
                for (one, pairs) in few.iter().zip(around.chunks_exact(square)) {
                    self.gather(one.start, one.length, width);
                    transpose(mirrored, pairs, width, width);
                    let used = self.cuts.len().next_multiple_of(ROWS) * width;
                    multiply(&mut self.products, &self.parts[0][..used], pairs, width, width);
                    for (&(_, right, _), row) in
                        self.cuts.iter().zip(self.products.chunks_exact(width))
                    {
                        add(&mut self.outside[right * width..][..width], row, 1.0);
                    }
                    multiply(&mut self.products, &self.parts[1][..used], mirrored, width, width);
                    for (&(left, _, factor), row) in
                        self.cuts.iter().zip(self.products.chunks_exact(width))
                    {
                        add(&mut self.outside[left * width..][..width], row, factor);
                    }
                }
            }
        }
        let above = above[..live.len() * width].chunks(CACHED_ROWS * width);
        for (above, pairs) in above.zip(self.pairs.chunks(CACHED_ROWS * square)) {
            add_outer_products(slopes, above, pairs, width, square);
        }
        for (span, &symbol) in example.word.iter().enumerate() {
            self.unsettle(mirrored, span, 0, width);
            for &Entry { rule, place, weight } in self.dense.rules_for(symbol) {
                counts[rule] += weight * mirrored[place];
            }
        }
        self.live = live;
        Ok(())
    }
}
