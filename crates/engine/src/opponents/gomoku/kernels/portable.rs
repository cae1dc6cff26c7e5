//! The kernels in plain Rust, which define what the others must compute.
#![allow(dead_code, reason = "each processor has its own version of some")]

use super::super::moves::odds;
use super::super::network::{CHANNELS, HIDDEN};
use super::{
    Board, Candidate, CellChange, CellRows, FINE_BITS, HALF, Knights, Layer, Matrix, Row, Rows, STRIDE, Totals,
    WEIGHT_BITS, fold_bytes, rows_at,
};

/// Rows stay within ±63, so two of them cannot overflow. Saturating the larger sums is the clipping.
#[inline(always)]
fn features(rows: CellRows<'_>, colour: usize) -> Row {
    let [a, b, c, d, knight] = rows.map(|views| &views.0[colour]);
    let lines = |i: usize| a[i].wrapping_add(b[i]).saturating_add(c[i].wrapping_add(d[i]));
    std::array::from_fn(|i| lines(i).saturating_add(knight[i]).max(0))
}

pub fn accumulate(rows: &Rows, knights: &Knights, changes: &[impl CellChange], totals: &mut Totals) {
    for (colour, totals) in totals.iter_mut().enumerate() {
        for change in changes {
            let (old, new) = change.before_and_after(rows, knights);
            let (old, new) = (features(old, colour), features(new, colour));
            for i in 0..CHANNELS {
                totals[i] = totals[i].wrapping_add((new[i] - old[i]).into());
            }
        }
    }
}

#[inline(always)]
pub fn add(layer: Layer, other: &Layer) -> Layer {
    std::array::from_fn(|unit| layer[unit].saturating_add(other[unit]))
}

#[inline(always)]
pub fn rectify(layer: Layer) -> Layer {
    std::array::from_fn(|unit| layer[unit].max(0))
}

#[inline(always)]
pub fn dot<const N: usize>(one: &[i16; N], other: &[i16; N]) -> i32 {
    (0..N).fold(0, |sum: i32, i| sum.wrapping_add(i32::from(one[i]) * i32::from(other[i])))
}

pub fn multiply<const N: usize>(matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
    let mut sums = [HALF; HIDDEN];
    for (matrix, inputs) in matrices.iter().zip(inputs) {
        for (weights, pair) in matrix.iter().zip(inputs.as_chunks::<2>().0) {
            for (sum, weights) in sums.iter_mut().zip(&weights.0) {
                *sum = sum.wrapping_add(dot(weights, pair));
            }
        }
    }
    sums.map(|sum| (sum >> WEIGHT_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}

pub fn rate(rows: &Rows, knights: &Knights, gate: &Layer, board: &Board, moves: &mut [Candidate]) {
    for candidate in moves {
        let features = features(rows_at(rows, knights, board, candidate.cell()), board.mover());
        candidate.add(dot(&features.map(i16::from), gate) >> FINE_BITS);
    }
}

/// A bit for each byte of `row` that shares a bit with `mask`.
pub fn matching(row: &[u8; STRIDE], mask: u8) -> u32 {
    const ONES: u64 = u64::MAX / 255;
    row.as_chunks().0.iter().rev().fold(0, |found, bytes| {
        let word = u64::from_le_bytes(*bytes) & (ONES * u64::from(mask));
        let nonzero = (((word & (ONES * 127)) + ONES * 127) | word) >> 7 & ONES;
        // The product gathers the low bit of each byte into the top byte.
        found << 8 | (nonzero.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    })
}

/// Without a prefetch instruction, a load whose result nothing waits for does much the same.
#[inline(always)]
pub fn prefetch(place: &std::sync::atomic::AtomicU64) {
    std::hint::black_box(place.load(std::sync::atomic::Ordering::Relaxed));
}

/// Every bit that is set somewhere in `rows`.
#[inline(always)]
pub fn union(rows: &[[[u8; STRIDE]; 4]]) -> u8 {
    let mut lanes = [0u64; 4];
    for row in rows.as_flattened() {
        for (lane, bytes) in lanes.iter_mut().zip(row.as_chunks().0) {
            *lane |= u64::from_le_bytes(*bytes);
        }
    }
    fold_bytes(lanes[0] | lanes[1] | lanes[2] | lanes[3])
}

#[inline(always)]
pub fn both(one: &[u32; STRIDE], other: &[u32; STRIDE]) -> [u32; STRIDE] {
    std::array::from_fn(|row| one[row] & other[row])
}

/// A bit for each word that is not zero.
#[inline(always)]
pub fn nonzero(words: &[u32; STRIDE]) -> u32 {
    (0..STRIDE).fold(0, |mask, row| mask | u32::from(words[row] != 0) << row)
}

/// [`Candidate::LEAST`] if there are no moves.
#[inline(always)]
pub fn likeliest(moves: &[Candidate]) -> Candidate {
    Candidate(moves.iter().map(|candidate| candidate.0).fold(Candidate::LEAST.0, i32::max))
}

/// The sum of the odds of `moves`, none of which is rated above `top`.
#[inline(always)]
pub fn total_odds(moves: &[Candidate], top: i32) -> i32 {
    moves.iter().map(|candidate| odds(top - candidate.rating())).sum()
}
