//! The kernels for x86-64: SSE2, which every such processor has, and AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::super::network::WeightPairs;
use super::{
    Board, Candidate, CellChange, CellRows, FINE_BITS, HALF, Knights, Layer, Matrix, Row, Rows, STRIDE, Totals,
    WEIGHT_BITS, rows_at,
};

/// A bit for each byte of `row` that shares a bit with `mask`.
#[inline(always)]
pub fn matching(row: &[u8; STRIDE], mask: u8) -> u32 {
    // SAFETY: SSE2 is part of x86-64, and any 32 bytes are two valid vectors.
    let [low, high] = unsafe {
        transmute::<[u8; STRIDE], [__m128i; 2]>(*row).map(|half| {
            _mm_movemask_epi8(_mm_cmpeq_epi8(
                _mm_and_si128(half, _mm_set1_epi8(mask.cast_signed())),
                _mm_setzero_si128(),
            ))
        })
    };
    !(low | high << 16).cast_unsigned()
}

#[inline(always)]
pub fn prefetch<T>(place: &T) {
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can see.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn features([a, b, c, d, knight]: CellRows<'_>, colour: usize) -> __m256i {
    let rows = [a.0[colour], b.0[colour], c.0[colour], d.0[colour], knight.0[colour]];
    // SAFETY: any 32 bytes are a valid vector.
    let [a, b, c, d, knight] = unsafe { transmute::<[Row; 5], [__m256i; 5]>(rows) };
    let lines = _mm256_adds_epi8(_mm256_add_epi8(a, b), _mm256_add_epi8(c, d));
    _mm256_max_epi8(_mm256_adds_epi8(lines, knight), _mm256_setzero_si256())
}

#[inline]
#[target_feature(enable = "avx2")]
fn widen(bytes: __m256i) -> [__m256i; 2] {
    [_mm256_cvtepi8_epi16(_mm256_castsi256_si128(bytes)), _mm256_cvtepi8_epi16(_mm256_extracti128_si256::<1>(bytes))]
}

#[target_feature(enable = "avx2")]
pub fn accumulate(rows: &Rows, knights: &Knights, changes: &[impl CellChange], totals: &mut Totals) {
    // SAFETY: both types are 128 bytes of plain integers.
    let mut sums = unsafe { transmute::<Totals, [[__m256i; 2]; 2]>(*totals) };
    for change in changes {
        let (old, new) = change.before_and_after(rows, knights);
        for (colour, sums) in sums.iter_mut().enumerate() {
            let [low, high] = widen(_mm256_sub_epi8(features(new, colour), features(old, colour)));
            *sums = [_mm256_add_epi16(sums[0], low), _mm256_add_epi16(sums[1], high)];
        }
    }
    // SAFETY: as above.
    *totals = unsafe { transmute::<[[__m256i; 2]; 2], Totals>(sums) };
}

#[target_feature(enable = "avx2")]
pub fn multiply<const N: usize>(matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
    let mut sums = [_mm256_set1_epi32(HALF); 4];
    for (matrix, inputs) in matrices.iter().zip(inputs) {
        for (weights, pair) in matrix.iter().zip(inputs.as_chunks::<2>().0) {
            // SAFETY: each type is plain integers of the same size as the other.
            let (weights, pair) =
                unsafe { (transmute::<WeightPairs, [__m256i; 4]>(*weights), transmute::<[i16; 2], i32>(*pair)) };
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(weights, _mm256_set1_epi32(pair)));
            }
        }
    }
    // Packing works within each half of a vector, and the permutation restores the order.
    let pack = |low: __m256i, high: __m256i| {
        let packed = _mm256_packs_epi32(_mm256_srai_epi32::<WEIGHT_BITS>(low), _mm256_srai_epi32::<WEIGHT_BITS>(high));
        _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
    };
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute::<[__m256i; 2], Layer>([pack(sums[0], sums[1]), pack(sums[2], sums[3])]) }
}

#[target_feature(enable = "avx2")]
pub fn rate(rows: &Rows, knights: &Knights, gate: &Layer, board: &Board, moves: &mut [Candidate]) {
    // SAFETY: both types are 64 bytes of plain integers.
    let gate = unsafe { transmute::<Layer, [__m256i; 2]>(*gate) };
    let products = |candidate: Candidate| {
        let [low, high] = widen(features(rows_at(rows, knights, board, candidate.cell()), board.mover()));
        _mm256_add_epi32(_mm256_madd_epi16(low, gate[0]), _mm256_madd_epi16(high, gate[1]))
    };
    // Four moves share the slow sums across a vector.
    let rate_four = |four: &mut [Candidate; 4]| {
        let pairs = [
            _mm256_hadd_epi32(products(four[0]), products(four[1])),
            _mm256_hadd_epi32(products(four[2]), products(four[3])),
        ];
        let halves = _mm256_hadd_epi32(pairs[0], pairs[1]);
        let sums = _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256::<1>(halves));
        // SAFETY: both types are 16 bytes of plain integers.
        let sums = unsafe { transmute::<__m128i, [i32; 4]>(sums) };
        four.iter_mut().zip(sums).for_each(|(candidate, sum)| candidate.add(sum >> FINE_BITS));
    };
    let (fours, rest) = moves.as_chunks_mut();
    let mut last = [std::array::from_fn(|i| rest.get(i).copied().unwrap_or(Candidate::new(0)))];
    for four in fours.iter_mut().chain(&mut last) {
        rate_four(four);
    }
    rest.iter_mut().zip(last[0]).for_each(|(candidate, rated)| *candidate = rated);
}
