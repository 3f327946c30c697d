//! Products of small matrices, held by rows, in tiles that fit the vector registers.
//!
//! Everything is inlined, so that it takes on the instructions of a caller that chose them at run
//! time. No multiplication is fused with an addition, so every processor gives the same bits.

/// The height of a product is a multiple of this.
pub(super) const ROWS: usize = 4;
/// The width of a product is a multiple of this.
pub(super) const LANES: usize = 8;

type Tile = [[f64; LANES]; ROWS];

#[inline(always)]
fn step(tile: &mut Tile, column: [f64; ROWS], row: &[f64; LANES]) {
    for (sums, factor) in tile.iter_mut().zip(column) {
        for (sum, value) in sums.iter_mut().zip(row) {
            *sum += factor * value;
        }
    }
}

/// `out = left · right`, where `right` is `depth` by `width`.
#[inline(always)]
pub(super) fn multiply(out: &mut [f64], left: &[f64], right: &[f64], depth: usize, width: usize) {
    let right = &right[..depth * width];
    for (out, left) in out.chunks_exact_mut(ROWS * width).zip(left.chunks_exact(ROWS * depth)) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|row| &left[row * depth..][..depth]);
        for across in 0..width / LANES {
            let mut tile = Tile::default();
            for (at, row) in (0..depth).zip(right.chunks_exact(width)) {
                step(&mut tile, [a[at], b[at], c[at], d[at]], &row.as_chunks().0[across]);
            }
            for (out, sums) in out.chunks_exact_mut(width).zip(tile) {
                out.as_chunks_mut().0[across] = sums;
            }
        }
    }
}

/// `out += leftᵀ · right`, where `out` is `height` by `width`.
#[inline(always)]
pub(super) fn add_outer_products(
    out: &mut [f64],
    left: &[f64],
    right: &[f64],
    height: usize,
    width: usize,
) {
    for across in 0..width / LANES {
        for (down, out) in out.chunks_exact_mut(ROWS * width).enumerate() {
            let mut tile = Tile::default();
            for (column, row) in left.chunks_exact(height).zip(right.chunks_exact(width)) {
                step(&mut tile, column.as_chunks().0[down], &row.as_chunks().0[across]);
            }
            for (out, sums) in out.chunks_exact_mut(width).zip(tile) {
                add(&mut out.as_chunks_mut::<LANES>().0[across], &sums, 1.0);
            }
        }
    }
}

/// `out += factor · values`.
#[inline(always)]
pub(super) fn add(out: &mut [f64], values: &[f64], factor: f64) {
    for (out, values) in
        out.as_chunks_mut::<LANES>().0.iter_mut().zip(values.as_chunks::<LANES>().0)
    {
        *out = std::array::from_fn(|lane| out[lane] + factor * values[lane]);
    }
}

/// `out = factor · values`.
#[inline(always)]
pub(super) fn scale(out: &mut [f64], values: &[f64], factor: f64) {
    for (out, values) in
        out.as_chunks_mut::<LANES>().0.iter_mut().zip(values.as_chunks::<LANES>().0)
    {
        *out = std::array::from_fn(|lane| factor * values[lane]);
    }
}

/// `out = valuesᵀ`, where `out` is `height` by `width`.
#[inline(always)]
pub(super) fn transpose(out: &mut [f64], values: &[f64], height: usize, width: usize) {
    for (down, row) in out.chunks_exact_mut(width).enumerate() {
        for (out, column) in row.iter_mut().zip(values.chunks_exact(height)) {
            *out = column[down];
        }
    }
}
