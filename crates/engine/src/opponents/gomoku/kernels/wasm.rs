//! The kernels for WebAssembly with SIMD128.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{Board, CHANNELS, Candidate, Change, FINE_BITS, Layer, Network, Row, Rows, STRIDE, Totals, rows_of};

pub(super) use super::value;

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
        replace(colour, features(rows_of(rows, changes[0].old.patterns(), colour)), [i8x16_splat(0); 2]);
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

pub fn rate(network: &Network, board: &Board, layer: &Layer, moves: &mut [Candidate]) {
    // SAFETY: both types are 64 bytes of plain integers.
    let gate = unsafe { transmute::<[i16; CHANNELS], [v128; 4]>(super::gate(&network.dense, layer)) };
    for candidate in moves {
        let features =
            widen(features(rows_of(&network.policy_rows, board.star(candidate.cell()).patterns(), board.mover())));
        let product = |i: usize| i32x4_dot_i16x8(features[i], gate[i]);
        let four = i32x4_add(i32x4_add(product(0), product(1)), i32x4_add(product(2), product(3)));
        let two = i32x4_add(four, i32x4_shuffle::<2, 3, 2, 3>(four, four));
        candidate.add((i32x4_extract_lane::<0>(two) + i32x4_extract_lane::<1>(two)) >> FINE_BITS);
    }
}
