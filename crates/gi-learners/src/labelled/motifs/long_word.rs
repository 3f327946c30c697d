//! Matches a motif in one long word, at 64 positions at once.

use super::motif::{ANY, END, LONGEST, Motif, START};
use crate::labelled::training::Letter;

/// A word between its marks, cut into blocks of 64 positions.
pub(super) struct LongWord {
    /// For each letter and block, the positions that have it. Empty if none has.
    columns: Vec<Vec<u64>>,
    blocks: usize,
}

impl LongWord {
    pub fn new(letters: &[Letter]) -> Self {
        let blocks = (letters.len() + 2).div_ceil(64);
        let mut columns = vec![Vec::new(); usize::from(END) + 1];
        for (at, letter) in marked(letters) {
            let column = &mut columns[usize::from(letter)];
            column.resize(blocks, 0);
            column[at / 64] |= 1 << (at % 64);
        }
        Self { columns, blocks }
    }

    fn positions(&self, letter: Letter, block: usize) -> u64 {
        self.columns[usize::from(letter)].get(block).copied().unwrap_or(0)
    }

    /// Whether the word has `motif`. Adds the work to `steps`.
    #[inline(always)]
    pub fn has(&self, motif: &Motif, steps: &mut usize) -> bool {
        let letters = 0..(u128::BITS - motif.skipped.leading_zeros()) as Letter;
        let off_tier: Vec<_> = letters.filter(|letter| motif.skipped >> letter & 1 == 1).collect();
        let (mut matches, mut carries) = (0, [0; LONGEST]);
        for block in 0..self.blocks {
            let skipped = off_tier.iter().fold(0, |all, &one| all | self.positions(one, block));
            let mut ends = self.positions(motif.items[0].letter, block);
            for (item, carry) in motif.items[1..].iter().zip(&mut carries) {
                // An item may come after an end, and on through the positions where it may wait.
                // The carries of a sum arise and travel in just that way.
                let waits = ends | if item.after_gap { u64::MAX } else { skipped };
                let sum = u128::from(ends) + u128::from(waits) + *carry;
                *carry = sum >> 64;
                ends = (sum as u64 ^ ends ^ waits) & self.positions(item.letter, block);
            }
            matches += ends.count_ones() as usize;
            *steps += motif.items.len() + off_tier.len();
            if motif.count.is_settled(matches) {
                break;
            }
        }
        motif.count.holds(matches)
    }
}

/// Each position of a word between its marks, with each letter that fits there.
pub(super) fn marked(letters: &[Letter]) -> impl Iterator<Item = (usize, Letter)> {
    let inner = (1..).zip(letters).flat_map(|(at, &letter)| [(at, letter), (at, ANY)]);
    inner.chain([(0, START), (letters.len() + 1, END)])
}
