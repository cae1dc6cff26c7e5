//! The kernels for WebAssembly with SIMD128. The site is built for size, which neither unrolls nor
//! vectorises a loop, so both are done here.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::super::cells::CELLS;
use super::super::moves::{CERTAIN, FLOAT_BITS_PER_RATING, MOST_SURPRISE};
use super::super::network::WeightPairs;
use super::super::unroll::each;
use super::{
    Board, Candidate, CellChange, CellRows, FINE_BITS, HALF, Knights, Layer, Matrix, Row, Rows, STRIDE, Totals,
    WEIGHT_BITS, portable, rows_at,
};

#[inline(always)]
fn halves(row: &Row) -> [v128; 2] {
    // SAFETY: any 32 bytes are two valid vectors.
    unsafe { transmute::<Row, [v128; 2]>(*row) }
}

#[inline(always)]
fn quarters(layer: &Layer) -> [v128; 4] {
    // SAFETY: any 64 bytes are four valid vectors.
    unsafe { transmute::<Layer, [v128; 4]>(*layer) }
}

#[inline(always)]
fn join(quarters: [v128; 4]) -> Layer {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute::<[v128; 4], Layer>(quarters) }
}

#[inline(always)]
fn unsigned_halves(row: &[u8; STRIDE]) -> [v128; 2] {
    // SAFETY: any 32 bytes are two valid vectors.
    unsafe { transmute::<[u8; STRIDE], [v128; 2]>(*row) }
}

/// A bit for each byte of `row` that shares a bit with `mask`.
#[inline(always)]
pub fn matching(row: &[u8; STRIDE], mask: u8) -> u32 {
    let row = unsigned_halves(row);
    let misses = each!(i in [0, 1] => u8x16_bitmask(u8x16_eq(v128_and(row[i], u8x16_splat(mask)), u8x16_splat(0))));
    !(u32::from(misses[0]) | u32::from(misses[1]) << 16)
}

#[inline(always)]
pub fn union(rows: &[[[u8; STRIDE]; 4]]) -> u8 {
    let mut lanes = u8x16_splat(0);
    for four in rows {
        let [a, b, c, d] =
            each!(i in [0, 1, 2, 3] => v128_or(unsigned_halves(&four[i])[0], unsigned_halves(&four[i])[1]));
        lanes = v128_or(lanes, v128_or(v128_or(a, b), v128_or(c, d)));
    }
    super::fold_bytes(u64x2_extract_lane::<0>(lanes) | u64x2_extract_lane::<1>(lanes))
}

#[inline(always)]
fn eighths(words: &[u32; STRIDE]) -> [v128; 8] {
    // SAFETY: any 128 bytes are eight valid vectors.
    unsafe { transmute::<[u32; STRIDE], [v128; 8]>(*words) }
}

#[inline(always)]
pub fn both(one: &[u32; STRIDE], other: &[u32; STRIDE]) -> [u32; STRIDE] {
    let (one, other) = (eighths(one), eighths(other));
    let both = each!(i in [0, 1, 2, 3, 4, 5, 6, 7] => v128_and(one[i], other[i]));
    // SAFETY: both types are 128 bytes of plain integers.
    unsafe { transmute::<[v128; 8], [u32; STRIDE]>(both) }
}

pub fn nonzero(words: &[u32; STRIDE]) -> u32 {
    // Narrowing saturates, so only zero becomes zero.
    let words = eighths(words);
    let shorts = each!(i in [0, 2, 4, 6] => i16x8_narrow_i32x4(words[i], words[i + 1]));
    let zeros =
        each!(i in [0, 2] => u8x16_bitmask(i8x16_eq(i8x16_narrow_i16x8(shorts[i], shorts[i + 1]), i8x16_splat(0))));
    !(u32::from(zeros[0]) | u32::from(zeros[1]) << 16)
}

#[inline(always)]
fn four_moves(moves: &[Candidate; 4]) -> v128 {
    // SAFETY: a candidate is an `i32`, and any four of those are a valid vector.
    unsafe { transmute::<[Candidate; 4], v128>(*moves) }
}

#[inline(always)]
fn sum(four: v128) -> i32 {
    let two = i32x4_add(four, i32x4_shuffle::<2, 3, 2, 3>(four, four));
    i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
}

pub fn likeliest(moves: &[Candidate]) -> Candidate {
    let Some(last) = moves.last_chunk() else { return portable::likeliest(moves) };
    let mut four = four_moves(last);
    for moves in moves.as_chunks().0 {
        four = i32x4_max(four, four_moves(moves));
    }
    let two = i32x4_max(four, i32x4_shuffle::<2, 3, 2, 3>(four, four));
    Candidate(i32x4_extract_lane::<0>(i32x4_max(two, i32x4_shuffle::<1, 1, 1, 1>(two, two))))
}

pub fn total_odds(moves: &[Candidate], top: i32) -> i32 {
    let (fours, rest) = moves.as_chunks();
    let mut totals = i32x4_splat(0);
    for moves in fours {
        let surprise = i32x4_sub(i32x4_splat(top), i32x4_shr(four_moves(moves), CELLS.ilog2()));
        let fall = i32x4_mul(i32x4_min(surprise, i32x4_splat(MOST_SURPRISE)), i32x4_splat(FLOAT_BITS_PER_RATING));
        totals = i32x4_add(totals, i32x4_trunc_sat_f32x4(i32x4_sub(i32x4_splat(CERTAIN), fall)));
    }
    sum(totals) + portable::total_odds(rest, top)
}

#[inline(always)]
pub fn add(layer: Layer, other: &Layer) -> Layer {
    let (layer, other) = (quarters(&layer), quarters(other));
    join(each!(i in [0, 1, 2, 3] => i16x8_add_sat(layer[i], other[i])))
}

#[inline(always)]
pub fn rectify(layer: Layer) -> Layer {
    let layer = quarters(&layer);
    join(each!(i in [0, 1, 2, 3] => i16x8_max(layer[i], i16x8_splat(0))))
}

#[inline(always)]
pub fn dot(one: &Layer, other: &Layer) -> i32 {
    let (one, other) = (quarters(one), quarters(other));
    let [a, b, c, d] = each!(i in [0, 1, 2, 3] => i32x4_dot_i16x8(one[i], other[i]));
    sum(i32x4_add(i32x4_add(a, b), i32x4_add(c, d)))
}

#[inline(always)]
fn features(rows: CellRows<'_>, colour: usize) -> [v128; 2] {
    let [a, b, c, d, knight] = each!(i in [0, 1, 2, 3, 4] => halves(&rows[i].0[colour]));
    let lines = each!(i in [0, 1] => i8x16_add_sat(i8x16_add(a[i], b[i]), i8x16_add(c[i], d[i])));
    each!(i in [0, 1] => i8x16_max(i8x16_add_sat(lines[i], knight[i]), i8x16_splat(0)))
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

#[inline(always)]
fn replace(sums: [v128; 4], old: [v128; 2], new: [v128; 2]) -> [v128; 4] {
    let difference = widen(each!(i in [0, 1] => i8x16_sub(new[i], old[i])));
    each!(i in [0, 1, 2, 3] => i16x8_add(sums[i], difference[i]))
}

pub fn accumulate(rows: &Rows, knights: &Knights, changes: &[impl CellChange], totals: &mut Totals) {
    let mut sums = each!(colour in [0, 1] => quarters(&totals[colour]));
    for change in changes {
        let (old, new) = change.before_and_after(rows, knights);
        sums = each!(colour in [0, 1] => replace(sums[colour], features(old, colour), features(new, colour)));
    }
    *totals = [join(sums[0]), join(sums[1])];
}

pub fn multiply<const N: usize>(matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
    // Half of the units at a time, since the sums of all would not stay in registers.
    let [low, high] = each!(half in [0, 1] => {
        let mut sums = each!(_i in [0, 1, 2, 3] => i32x4_splat(HALF));
        for index in 0..N {
            for (weights, inputs) in matrices[index].as_chunks::<2>().0.iter().zip(inputs[index].as_chunks().0) {
                // SAFETY: each type is plain integers of the same size as the other.
                let (weights, pairs) = unsafe {
                    (transmute::<&[WeightPairs; 2], &[[[v128; 4]; 2]; 2]>(weights), transmute::<[i16; 4], [i32; 2]>(*inputs))
                };
                each!(pair in [0, 1] => {
                    let (weights, pair) = (&weights[pair][half], i32x4_splat(pairs[pair]));
                    sums = each!(i in [0, 1, 2, 3] => i32x4_add(sums[i], i32x4_dot_i16x8(weights[i], pair)));
                });
            }
        }
        let shifted = each!(i in [0, 1, 2, 3] => i32x4_shr(sums[i], WEIGHT_BITS.cast_unsigned()));
        each!(i in [0, 2] => i16x8_narrow_i32x4(shifted[i], shifted[i + 1]))
    });
    join([low[0], low[1], high[0], high[1]])
}

pub fn rate(rows: &Rows, knights: &Knights, gate: &Layer, board: &Board, moves: &mut [Candidate]) {
    let (gate, mover) = (*gate, board.mover());
    for candidate in moves {
        let features = join(widen(features(rows_at(rows, knights, board, candidate.cell()), mover)));
        candidate.add(dot(&features, &gate) >> FINE_BITS);
    }
}
