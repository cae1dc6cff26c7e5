//! The kernels for 64-bit Arm with NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{
    Board, Candidate, CellChange, CellRows, FINE_BITS, HALF, Knights, Layer, Matrix, Row, Rows, Totals, WEIGHT_BITS,
    rows_at,
};

#[inline]
#[target_feature(enable = "neon")]
fn features([a, b, c, d, knight]: CellRows<'_>, colour: usize) -> [int8x16_t; 2] {
    let rows = [a.0[colour], b.0[colour], c.0[colour], d.0[colour], knight.0[colour]];
    // SAFETY: any 32 bytes are two valid vectors.
    let [a, b, c, d, knight] = unsafe { transmute::<[Row; 5], [[int8x16_t; 2]; 5]>(rows) };
    let lines = |i: usize| vqaddq_s8(vaddq_s8(a[i], b[i]), vaddq_s8(c[i], d[i]));
    let half = |i: usize| vmaxq_s8(vqaddq_s8(lines(i), knight[i]), vdupq_n_s8(0));
    [half(0), half(1)]
}

#[target_feature(enable = "neon")]
pub fn accumulate(rows: &Rows, knights: &Knights, changes: &[impl CellChange], totals: &mut Totals) {
    // SAFETY: both types are 128 bytes of plain integers.
    let mut sums = unsafe { transmute::<Totals, [[[int16x8_t; 2]; 2]; 2]>(*totals) };
    for change in changes {
        let (old, new) = change.before_and_after(rows, knights);
        for (colour, sums) in sums.iter_mut().enumerate() {
            let (old, new) = (features(old, colour), features(new, colour));
            for (half, [low, high]) in sums.iter_mut().enumerate() {
                let difference = vsubq_s8(new[half], old[half]);
                (*low, *high) = (vaddw_s8(*low, vget_low_s8(difference)), vaddw_high_s8(*high, difference));
            }
        }
    }
    // SAFETY: as above.
    *totals = unsafe { transmute::<[[[int16x8_t; 2]; 2]; 2], Totals>(sums) };
}

#[target_feature(enable = "neon")]
pub fn multiply<const N: usize>(matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
    // The products of each pair of inputs stay in neighbouring lanes until the end.
    let mut sums = [vdupq_n_s32(0); 16];
    for (matrix, inputs) in matrices.iter().zip(inputs) {
        for (weights, pair) in matrix.iter().zip(inputs.as_chunks::<2>().0) {
            // SAFETY: each type is plain integers of the same size as the other.
            let (weights, pair) =
                unsafe { (transmute::<[[i16; 2]; 32], [int16x8_t; 8]>(weights.0), transmute::<[i16; 2], i32>(*pair)) };
            let pair = vreinterpretq_s16_s32(vdupq_n_s32(pair));
            for i in 0..8 {
                sums[2 * i] = vmlal_s16(sums[2 * i], vget_low_s16(weights[i]), vget_low_s16(pair));
                sums[2 * i + 1] = vmlal_high_s16(sums[2 * i + 1], weights[i], pair);
            }
        }
    }
    let mut units = [vdup_n_s16(0); 8];
    for i in 0..8 {
        units[i] = vqshrn_n_s32::<WEIGHT_BITS>(vaddq_s32(vpaddq_s32(sums[2 * i], sums[2 * i + 1]), vdupq_n_s32(HALF)));
    }
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute::<[int16x4_t; 8], Layer>(units) }
}

#[target_feature(enable = "neon")]
pub fn rate(rows: &Rows, knights: &Knights, gate: &Layer, board: &Board, moves: &mut [Candidate]) {
    // SAFETY: both types are 64 bytes of plain integers.
    let gate = unsafe { transmute::<Layer, [int16x8_t; 4]>(*gate) };
    for candidate in moves {
        let [low, high] = features(rows_at(rows, knights, board, candidate.cell()), board.mover());
        let wide = [vmovl_s8(vget_low_s8(low)), vmovl_high_s8(low), vmovl_s8(vget_low_s8(high)), vmovl_high_s8(high)];
        let mut sum = vdupq_n_s32(0);
        for i in 0..4 {
            sum = vmlal_high_s16(vmlal_s16(sum, vget_low_s16(wide[i]), vget_low_s16(gate[i])), wide[i], gate[i]);
        }
        candidate.add(vaddvq_s32(sum) >> FINE_BITS);
    }
}
