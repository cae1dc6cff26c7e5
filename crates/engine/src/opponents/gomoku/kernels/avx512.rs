//! The kernels for x86-64 with AVX-512 and VNNI, where one vector holds a pattern's rows for both colours.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::super::network::{Views, WeightPairs};
use super::{CellChange, CellRows, HALF, Knights, Layer, Matrix, Rows, Totals, WEIGHT_BITS};

/// Rating a move needs one colour's rows only, and wider vectors gain nothing there.
pub use super::x86::rate;

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni")
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn features([a, b, c, d, knight]: CellRows<'_>) -> __m512i {
    // SAFETY: any 64 bytes are a valid vector.
    let [a, b, c, d, knight] = unsafe { transmute::<[Views; 5], [__m512i; 5]>([*a, *b, *c, *d, *knight]) };
    let lines = _mm512_adds_epi8(_mm512_add_epi8(a, b), _mm512_add_epi8(c, d));
    _mm512_max_epi8(_mm512_adds_epi8(lines, knight), _mm512_setzero_si512())
}

#[target_feature(enable = "avx512bw")]
pub fn accumulate(rows: &Rows, knights: &Knights, changes: &[impl CellChange], totals: &mut Totals) {
    // SAFETY: both types are 128 bytes of plain integers.
    let [mut black, mut white] = unsafe { transmute::<Totals, [__m512i; 2]>(*totals) };
    for change in changes {
        let (old, new) = change.before_and_after(rows, knights);
        let difference = _mm512_sub_epi8(features(new), features(old));
        black = _mm512_add_epi16(black, _mm512_cvtepi8_epi16(_mm512_castsi512_si256(difference)));
        white = _mm512_add_epi16(white, _mm512_cvtepi8_epi16(_mm512_extracti64x4_epi64::<1>(difference)));
    }
    // SAFETY: as above.
    *totals = unsafe { transmute::<[__m512i; 2], Totals>([black, white]) };
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub fn multiply<const N: usize>(matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
    // Four sums for each half of the units, so that no product waits for the one before.
    let mut sums = [[_mm512_setzero_si512(); 2]; 4];
    for (matrix, inputs) in matrices.iter().zip(inputs) {
        for (at, (weights, pair)) in matrix.iter().zip(inputs.as_chunks::<2>().0).enumerate() {
            // SAFETY: each type is plain integers of the same size as the other.
            let (weights, pair) =
                unsafe { (transmute::<WeightPairs, [__m512i; 2]>(*weights), transmute::<[i16; 2], i32>(*pair)) };
            for (sum, weights) in sums[at % 4].iter_mut().zip(weights) {
                *sum = _mm512_dpwssd_epi32(*sum, weights, _mm512_set1_epi32(pair));
            }
        }
    }
    let half = |at: usize| {
        let mut total = _mm512_set1_epi32(HALF);
        for sum in &sums {
            total = _mm512_add_epi32(total, sum[at]);
        }
        _mm512_cvtsepi32_epi16(_mm512_srai_epi32::<{ WEIGHT_BITS.cast_unsigned() }>(total))
    };
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute::<[__m256i; 2], Layer>([half(0), half(1)]) }
}
