//! The kernels for WebAssembly with SIMD128.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::super::network::WeightPairs;
use super::{
    Board, Candidate, Change, FINE_BITS, HALF, Layer, Matrix, Row, Rows, STRIDE, Totals, WEIGHT_BITS, rows_of,
};

/// A bit for each byte of `row` that shares a bit with `mask`.
#[inline(always)]
pub fn matching(row: &[u8; STRIDE], mask: u8) -> u32 {
    // SAFETY: any 32 bytes are two valid vectors.
    let [low, high] = unsafe { transmute::<[u8; STRIDE], [v128; 2]>(*row) };
    let misses = |half| u32::from(u8x16_bitmask(u8x16_eq(v128_and(half, u8x16_splat(mask)), u8x16_splat(0))));
    !(misses(low) | misses(high) << 16)
}

#[inline(always)]
fn features([a, b, c, d]: [&Row; 4]) -> [v128; 2] {
    // SAFETY: any 32 bytes are two valid vectors.
    let [a, b, c, d] = unsafe { transmute::<[Row; 4], [[v128; 2]; 4]>([*a, *b, *c, *d]) };
    let half = |i: usize| i8x16_max(i8x16_add_sat(i8x16_add(a[i], b[i]), i8x16_add(c[i], d[i])), i8x16_splat(0));
    [half(0), half(1)]
}

#[inline(always)]
fn widen([low, high]: [v128; 2]) -> [v128; 4] {
    [
        i16x8_extend_low_i8x16(low),
        i16x8_extend_high_i8x16(low),
        i16x8_extend_low_i8x16(high),
        i16x8_extend_high_i8x16(high),
    ]
}

pub fn accumulate(rows: &Rows, changes: &[Change], totals: &mut Totals) {
    // SAFETY: both types are 128 bytes of plain integers.
    let mut sums = unsafe { transmute::<Totals, [[v128; 4]; 2]>(*totals) };
    let mut replace = |colour: usize, old: [v128; 2], new: [v128; 2]| {
        let difference = widen([i8x16_sub(new[0], old[0]), i8x16_sub(new[1], old[1])]);
        for (sum, difference) in sums[colour].iter_mut().zip(difference) {
            *sum = i16x8_add(*sum, difference);
        }
    };
    for colour in 0..2 {
        replace(colour, features(rows_of(rows, changes[0].old, colour)), [i8x16_splat(0); 2]);
    }
    for change in &changes[1..] {
        for colour in 0..2 {
            let [old, new, b, c, d] = rows_of(rows, change.patterns(), colour);
            replace(colour, features([old, b, c, d]), features([new, b, c, d]));
        }
    }
    // SAFETY: as above.
    *totals = unsafe { transmute::<[[v128; 4]; 2], Totals>(sums) };
}

pub fn multiply<const N: usize>(matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
    let mut sums = [i32x4_splat(HALF); 8];
    for (matrix, inputs) in matrices.iter().zip(inputs) {
        for (weights, pair) in matrix.iter().zip(inputs.as_chunks::<2>().0) {
            // SAFETY: each type is plain integers of the same size as the other.
            let (weights, pair) =
                unsafe { (transmute::<WeightPairs, [v128; 8]>(*weights), transmute::<[i16; 2], i32>(*pair)) };
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = i32x4_add(*sum, i32x4_dot_i16x8(weights, i32x4_splat(pair)));
            }
        }
    }
    let shifted = |i: usize| i32x4_shr(sums[i], WEIGHT_BITS.cast_unsigned());
    let pack = |i: usize| i16x8_narrow_i32x4(shifted(i), shifted(i + 1));
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute::<[v128; 4], Layer>([pack(0), pack(2), pack(4), pack(6)]) }
}

pub fn rate(rows: &Rows, gate: &Layer, board: &Board, moves: &mut [Candidate]) {
    // SAFETY: both types are 64 bytes of plain integers.
    let gate = unsafe { transmute::<Layer, [v128; 4]>(*gate) };
    for candidate in moves {
        let features = widen(features(rows_of(rows, board.star(candidate.cell()), board.mover())));
        let product = |i: usize| i32x4_dot_i16x8(features[i], gate[i]);
        let four = i32x4_add(i32x4_add(product(0), product(1)), i32x4_add(product(2), product(3)));
        let two = i32x4_add(four, i32x4_shuffle::<2, 3, 2, 3>(four, four));
        candidate.add((i32x4_extract_lane::<0>(two) + i32x4_extract_lane::<1>(two)) >> FINE_BITS);
    }
}
