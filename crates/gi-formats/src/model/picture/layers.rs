//! A layered layout after Sugiyama, Tagawa and Toda: boxes stand in columns, and links join
//! neighbouring columns. Sweeps order each column by the mean height of its boxes' neighbours, the
//! order with the fewest crossings is kept, and the boxes then settle as near them as they can.

use gi_core::Budget;

const ORDERING_SWEEPS: usize = 16;
const SETTLING_SWEEPS: usize = 40;
/// The least room between two boxes of a column.
const SPACING: f64 = 14.0;

/// A box around the point where its links meet.
#[derive(Debug, Clone, Default)]
pub(super) struct Slot {
    pub column: usize,
    pub width: f64,
    pub above: f64,
    pub below: f64,
    pub x: f64,
    pub y: f64,
}

#[derive(Default)]
pub(super) struct Layers {
    pub slots: Vec<Slot>,
    /// For each slot, those that it is linked to on its left and on its right.
    links: Vec<[Vec<usize>; 2]>,
    columns: Vec<Vec<usize>>,
}

impl Layers {
    pub fn add(&mut self, slot: Slot) -> usize {
        self.columns.resize(self.columns.len().max(slot.column + 1), Vec::new());
        self.columns[slot.column].push(self.slots.len());
        self.slots.push(slot);
        self.links.push(Default::default());
        self.slots.len() - 1
    }

    pub fn link(&mut self, left: usize, right: usize) {
        self.links[left][1].push(right);
        self.links[right][0].push(left);
    }

    /// Gives each slot its place, right of 0 and below `top`, and the width of its column.
    pub fn arrange(&mut self, top: f64, budget: &Budget) -> gi_core::Result<()> {
        let mut best = (usize::MAX, Vec::new());
        self.sweep(0, &[], false);
        for round in 0..ORDERING_SWEEPS {
            budget.check()?;
            self.sweep(round, &[round % 2], true);
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.columns.clone());
            }
        }
        self.columns = best.1;
        (0..SETTLING_SWEEPS).for_each(|round| self.sweep(round, &[0, 1], false));
        let highest = self.slots.iter().map(|slot| slot.y - slot.above).fold(f64::MAX, f64::min);
        self.slots.iter_mut().for_each(|slot| slot.y += top - highest);
        self.spread();
        Ok(())
    }

    /// Moves each slot towards its neighbours on those `sides`, rightwards in even rounds.
    fn sweep(&mut self, round: usize, sides: &[usize], reorders: bool) {
        let count = self.columns.len();
        for column in (0..count).map(|at| if round.is_multiple_of(2) { at } else { count - 1 - at })
        {
            let wish = |&slot: &usize| {
                let neighbours = sides.iter().flat_map(|&side| &self.links[slot][side]);
                let (sum, n) = neighbours
                    .fold((0.0, 0.0), |(sum, n), &one| (sum + self.slots[one].y, n + 1.0));
                (slot, if n > 0.0 { sum / n } else { self.slots[slot].y })
            };
            let mut wishes: Vec<_> = self.columns[column].iter().map(wish).collect();
            if reorders {
                wishes.sort_by(|a, b| a.1.total_cmp(&b.1));
                self.columns[column] = wishes.iter().map(|&(slot, _)| slot).collect();
            }
            let boxes = wishes.iter().map(|&(slot, wish)| {
                let Slot { above, below, .. } = self.slots[slot];
                (wish, above + SPACING, below)
            });
            for (y, &(slot, _)) in settle(boxes).into_iter().zip(&wishes) {
                self.slots[slot].y = y;
            }
        }
    }

    fn crossings(&self) -> usize {
        let in_column = |column: &Vec<usize>| {
            let (mut ends, mut crossings) = (Vec::<f64>::new(), 0);
            for &slot in column {
                let new = self.links[slot][1].iter().map(|&right| self.slots[right].y);
                let passed = |y: f64| ends.len() - ends.partition_point(|&end| end <= y);
                crossings += new.clone().map(passed).sum::<usize>();
                new.for_each(|y| ends.insert(ends.partition_point(|&end| end <= y), y));
            }
            crossings
        };
        self.columns.iter().map(in_column).sum()
    }

    /// Sets the columns side by side, farther apart where links are steep.
    fn spread(&mut self) {
        let mut left = 0.0;
        for column in &self.columns {
            let width = column.iter().map(|&slot| self.slots[slot].width).fold(0.0, f64::max);
            let mut rise: f64 = 0.0;
            for &slot in column {
                for &right in &self.links[slot][1] {
                    rise = rise.max((self.slots[right].y - self.slots[slot].y).abs());
                }
                (self.slots[slot].x, self.slots[slot].width) = (left + width / 2.0, width);
            }
            left += width + 22.0 + 0.3 * rise;
        }
    }
}

/// Places boxes `(wish, room before, room after)` on a line, in their order and without overlap,
/// with the least squared distance from their wishes: isotonic regression, by pooling neighbours.
pub(super) fn settle(boxes: impl Iterator<Item = (f64, f64, f64)>) -> Vec<f64> {
    let (mut packed, mut end) = (Vec::new(), 0.0);
    let mut pools: Vec<(f64, usize)> = Vec::new();
    let mean = |&(sum, count): &(f64, usize)| sum / count as f64;
    for (wish, before, after) in boxes {
        packed.push(end + before);
        let mut pool = (wish - end - before, 1);
        end += before + after;
        while let Some(earlier) = pools.pop_if(|earlier| mean(earlier) > mean(&pool)) {
            pool = (pool.0 + earlier.0, pool.1 + earlier.1);
        }
        pools.push(pool);
    }
    let shifts = pools.iter().flat_map(|pool| std::iter::repeat_n(mean(pool), pool.1));
    packed.iter().zip(shifts).map(|(place, shift)| place + shift).collect()
}
