//! Weights of letters that are worth trying in a constraint.

use std::collections::BTreeSet;

use gi_core::{Budget, Result};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::cover::Counts;

/// The weight of each letter.
pub(super) type Weights = Vec<i32>;

/// A relation with small weights that holds modulo the last of these holds outright.
const PRIMES: [i64; 5] = [2, 3, 5, 7, (1 << 31) - 1];

const LARGEST_WEIGHT: i64 = 32;

/// Pairs are tried among this many of the most frequent letters.
const PAIRED_LETTERS: usize = 12;

/// A subset has this many words more than there are letters, so few relations hold by chance.
const SPARE_WORDS: usize = 12;

/// So many subsets are drawn, in the hope that one has no wrong label.
const SUBSETS: usize = 6;

const EPOCHS: usize = 20;

/// Single letters, the length, sums and differences of two letters, and relations that some words
/// of one label obey.
pub(super) fn candidates(
    counts: &Counts,
    random: &mut impl Rng,
    budget: &Budget,
) -> Result<Vec<Weights>> {
    let letters = counts.columns.len();
    let vector = |terms: &[(usize, i32)]| {
        let mut weights = vec![0; letters];
        terms.iter().for_each(|&(letter, weight)| weights[letter] = weight);
        weights
    };
    let mut found = BTreeSet::from([vec![1; letters]]);
    found.extend((0..letters).map(|letter| vector(&[(letter, 1)])));
    for first in 0..letters.min(PAIRED_LETTERS) {
        found.extend(
            (0..first).flat_map(|second| [1, -1].map(|by| vector(&[(second, 1), (first, by)]))),
        );
    }
    for label in [true, false] {
        let words: Vec<_> =
            (0..counts.positive.len()).filter(|&word| counts.positive[word] == label).collect();
        for prime in PRIMES.repeat(SUBSETS) {
            budget.check()?;
            let subset: Vec<_> = words.choose_multiple(random, letters + SPARE_WORDS).collect();
            let difference = |two: &[&usize]| {
                let count = |column: &Vec<i32>| i64::from(column[*two[0]] - column[*two[1]]);
                counts.columns.iter().map(|column| count(column).rem_euclid(prime)).collect()
            };
            let relations = null_space(subset.windows(2).map(difference).collect(), letters, prime);
            found.extend(relations.iter().filter_map(|relation| small_multiple(relation, prime)));
        }
    }
    Ok(found.into_iter().collect())
}

/// A basis of the vectors that are orthogonal to all `rows` modulo `prime`.
fn null_space(mut rows: Vec<Vec<i64>>, width: usize, prime: i64) -> Vec<Vec<i64>> {
    let (mut pivots, mut basis) = (Vec::new(), Vec::new());
    for column in 0..width {
        let rank = pivots.len();
        let Some(found) = (rank..rows.len()).find(|&row| rows[row][column] != 0) else {
            let mut vector = vec![0; width];
            vector[column] = 1;
            pivots
                .iter()
                .zip(&rows)
                .for_each(|(&pivot, row)| vector[pivot] = (prime - row[column]) % prime);
            basis.push(vector);
            continue;
        };
        rows.swap(rank, found);
        let scale = inverse(rows[rank][column], prime);
        let pivot: Vec<_> = rows[rank].iter().map(|entry| entry * scale % prime).collect();
        for row in rows.iter_mut().filter(|row| row[column] != 0) {
            let times = prime - row[column];
            row.iter_mut()
                .zip(&pivot)
                .skip(column)
                .for_each(|(entry, by)| *entry = (*entry + times * by) % prime);
        }
        rows[rank] = pivot;
        pivots.push(column);
    }
    basis
}

/// By Fermat's little theorem.
fn inverse(value: i64, prime: i64) -> i64 {
    (0..31).rev().fold(1, |power, bit| {
        power * power % prime * if (prime - 2) >> bit & 1 == 1 { value } else { 1 } % prime
    })
}

/// The first multiple of `relation` whose entries are all near 0 modulo `prime`.
fn small_multiple(relation: &[i64], prime: i64) -> Option<Weights> {
    (1..=LARGEST_WEIGHT).find_map(|times| {
        let centred = |entry: &i64| (entry * times + (prime - 1) / 2) % prime - (prime - 1) / 2;
        let small = |weight: i64| (weight.abs() <= LARGEST_WEIGHT).then_some(weight as i32);
        relation.iter().map(centred).map(small).collect()
    })
}

/// The weights of an averaged perceptron, rounded ever more finely.
pub(super) fn perceptron(counts: &Counts) -> Vec<Weights> {
    let words = counts.positive.len();
    let mean = |column: &Vec<i32>| f64::from(column.iter().sum::<i32>()) / words as f64;
    let means: Vec<_> = counts.columns.iter().map(mean).collect();
    let (mut weights, mut bias, mut summed) = (vec![0.0; means.len()], 0.0, vec![0.0; means.len()]);
    for word in (0..words).cycle().take(words * EPOCHS) {
        let sign = if counts.positive[word] { 1.0 } else { -1.0 };
        let row =
            counts.columns.iter().zip(&means).map(|(column, mean)| f64::from(column[word]) - mean);
        if sign * (bias + row.clone().zip(&weights).map(|(x, weight)| x * weight).sum::<f64>())
            <= 0.0
        {
            weights.iter_mut().zip(row).for_each(|(weight, x)| *weight += sign * x);
            bias += sign;
        }
        summed.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += weight);
    }
    let largest = summed.iter().fold(f64::MIN_POSITIVE, |largest, sum| sum.abs().max(largest));
    let rounded =
        |scale| summed.iter().map(|sum| (sum / largest * scale as f64).round() as i32).collect();
    (1..=LARGEST_WEIGHT / 2).map(rounded).collect()
}
