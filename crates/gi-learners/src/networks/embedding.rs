//! Self-embedding in a set of words: finding it, and replacing it with the name of a subnetwork.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gi_core::{Effort, Element, Result};
use rustc_hash::FxHashSet;

/// The search ends with the word at which it has found this many candidates.
const CANDIDATES: usize = 200;

/// Letters and names of subnetworks.
pub(super) type Form = Vec<Element>;

/// The words vⁱ w xⁱ, where each layer may be any of several pairs v, x.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Embedding {
    pub core: Form,
    pub layers: Vec<[Form; 2]>,
}

impl Embedding {
    /// The number of its symbols.
    pub fn size(&self) -> usize {
        self.core.len() + self.layers.iter().flatten().map(Vec::len).sum::<usize>()
    }

    /// `form` with `name` in the place of its words: from the left, and each as long as it can be.
    pub fn reduce(&self, form: &[Element], name: Element, effort: &mut Effort) -> Result<Form> {
        effort.spend(16 + 2 * form.len())?;
        let mut spans = Vec::new();
        for at in (0..form.len()).filter(|&at| form[at..].starts_with(&self.core)) {
            let (mut start, mut end) = (at, at + self.core.len());
            while let Some([left, right]) = self.layers.iter().find(|[left, right]| {
                form[..start].ends_with(left) && form[end..].starts_with(right)
            }) {
                (start, end) = (start - left.len(), end + right.len());
            }
            effort.spend(end - start)?;
            spans.push((start, Reverse(end)));
        }
        spans.sort_unstable();
        let (mut reduced, mut done) = (Form::new(), 0);
        for (start, Reverse(end)) in spans {
            if start >= done {
                reduced.extend(form[done..start].iter().chain([&name]));
                done = end;
            }
        }
        reduced.extend(&form[done..]);
        Ok(reduced)
    }
}

/// Each place and length, up to `k`, of a part of `form` that comes twice in a row.
fn squares(form: &[Element], k: usize, effort: &mut Effort) -> Result<Vec<(usize, usize)>> {
    let mut squares = Vec::new();
    for at in 0..form.len() {
        for length in 1..=k.min((form.len() - at) / 2) {
            let pairs = form[at..][..length].iter().zip(&form[at + length..]);
            let shared = pairs.take_while(|(first, second)| first == second).count();
            effort.spend(1 + shared / 4)?;
            squares.extend((shared == length).then_some((at, length)));
        }
        effort.budget().check_memory("MB of repeated parts", 2 * size_of_val(&squares[..]))?;
    }
    Ok(squares)
}

/// Each v, w, x of at most `k` symbols such that w is an interior derivative of `forms` by u vⁱ and
/// xⁱ y, for i = 0, 1, 2 and some u, y that hold no further layer. `forms` go from short to long.
pub(super) fn candidates(
    forms: &[Form],
    k: usize,
    effort: &mut Effort,
) -> Result<BTreeSet<Embedding>> {
    let known: FxHashSet<&[Element]> = forms.iter().map(Vec::as_slice).collect();
    let lengths: FxHashSet<usize> = forms.iter().map(Vec::len).collect();
    let (mut found, mut shorter) = (BTreeSet::new(), Form::new());
    for form in forms {
        let k = k.min(form.len());
        // Without one layer and without two, it must be as long as other forms.
        let may_exist = |layer: usize| {
            let is_a_length =
                |gone| form.len().checked_sub(gone).is_some_and(|n| lengths.contains(&n));
            is_a_length(layer) && is_a_length(2 * layer)
        };
        effort.spend(k)?;
        if !(1..=2 * k).any(may_exist) {
            continue;
        }
        let squares = squares(form, k, effort)?;
        // Either half of a layer may be empty, which is a square of length 0.
        for (at, left) in squares.iter().copied().chain((0..form.len()).map(|at| (at, 0))) {
            let start = at + 2 * left;
            let near = &squares[squares.partition_point(|square| square.0 <= start)..];
            let near = near.iter().copied().take_while(|square| square.0 <= start + k);
            let bare = (start + 1..=form.len().min(start + k)).filter(|_| left > 0);
            for (end, right) in near.chain(bare.map(|end| (end, 0))) {
                effort.spend(4)?;
                let (u, v, w) = (&form[..at], &form[at..at + left], &form[start..end]);
                let (x, y) = (&form[end..end + right], &form[end + 2 * right..]);
                if !may_exist(left + right) || u.ends_with(v) && y.starts_with(x) {
                    continue;
                }
                effort.spend(16 + form.len())?;
                let mut exists = |parts: &[&[Element]]| {
                    shorter.clear();
                    parts.iter().for_each(|part| shorter.extend_from_slice(part));
                    known.contains(&shorter[..])
                };
                if exists(&[u, v, w, x, y]) && exists(&[u, w, y]) {
                    found.insert(Embedding {
                        core: w.to_vec(),
                        layers: vec![[v.to_vec(), x.to_vec()]],
                    });
                }
            }
        }
        if found.len() >= CANDIDATES {
            break;
        }
    }
    Ok(found)
}
