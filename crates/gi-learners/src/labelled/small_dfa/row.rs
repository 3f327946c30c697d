//! Arithmetic on a number for each state, written so that it vectorises.

/// The number of states.
pub(super) const STATES: usize = 32;

/// A number for each state.
pub(super) type Row = [f32; STATES];

/// Keeps every edge possible, and all products far from the slow subnormal floats.
const FLOOR: f32 = 1e-7;

#[inline(always)]
pub(super) fn add_scaled(sum: &mut Row, times: f32, row: &Row) {
    for (sum, entry) in sum.iter_mut().zip(row) {
        *sum += times * entry;
    }
}

/// Sums in a fixed order that vectorises, so the result is the same with any instruction set.
#[inline(always)]
pub(super) fn fold(row: &Row, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (mut row, mut half) = (*row, STATES / 2);
    while half > 0 {
        for at in 0..half {
            row[at] = join(row[at], row[at + half]);
        }
        half /= 2;
    }
    row[0]
}

#[inline(always)]
pub(super) fn row(of: impl Fn(usize) -> f32) -> Row {
    let mut row = [0.0; STATES];
    for (at, entry) in row.iter_mut().enumerate() {
        *entry = of(at);
    }
    row
}

/// Close to eˣ for x ≤ 0, as (1 + x/64)⁶⁴.
#[inline(always)]
fn exp(x: f32) -> f32 {
    let mut power = 1.0 + x.max(-16.0) / 64.0;
    for _ in 0..6 {
        power *= power;
    }
    power
}

#[inline(always)]
pub(super) fn softmax(logits: &Row) -> Row {
    let top = fold(logits, |a, b| if a > b { a } else { b });
    let weights = row(|at| exp(logits[at] - top));
    let scale = 1.0 / fold(&weights, |a, b| a + b);
    row(|at| weights[at] * scale + FLOOR)
}

/// The row `vector` times `matrix`.
#[inline(always)]
pub(super) fn product(vector: &Row, matrix: &[Row]) -> Row {
    let (mut even, mut odd) = ([0.0; STATES], [0.0; STATES]);
    for (times, rows) in vector.chunks_exact(2).zip(matrix.chunks_exact(2)) {
        add_scaled(&mut even, times[0], &rows[0]);
        add_scaled(&mut odd, times[1], &rows[1]);
    }
    row(|at| even[at] + odd[at])
}
