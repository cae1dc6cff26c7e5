//! The inner loops, in plain Rust and with vector instructions. All paths give identical results.

use super::board::{Board, Change};
use super::cells::STRIDE;
use super::moves::Candidate;
use super::network::{CHANNELS, FINE_BITS, HIDDEN, Layer, Matrix, Rows, Totals, WEIGHT_BITS};
use super::patterns::Pattern;

#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
pub(super) use x86::{matching, prefetch};

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(super) use wasm::matching;

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128"))))]
pub(super) use portable_matching as matching;

type Row = [i8; CHANNELS];
/// Makes the shift after a sum round to the nearest.
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

/// Which kernels to run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernels {
    /// AVX2 on x86-64, SIMD128 in wasm.
    #[cfg_attr(not(any(target_arch = "x86_64", target_feature = "simd128")), expect(dead_code))]
    tuned: bool,
}

/// Calls the fastest version of a kernel.
macro_rules! dispatch {
    ($kernels:ident . $name:ident ( $($argument:expr),* )) => {{
        #[cfg(target_arch = "x86_64")]
        if $kernels.tuned {
            // SAFETY: `tuned` is set only after the processor has reported AVX2.
            #[allow(unsafe_code)]
            return unsafe { x86::$name($($argument),*) };
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        if $kernels.tuned {
            return wasm::$name($($argument),*);
        }
        $name($($argument),*)
    }};
}

impl Kernels {
    pub const PORTABLE: Self = Self { tuned: false };

    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        let tuned = std::arch::is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let tuned = true;
        if tuned { Self { tuned } } else { Self::PORTABLE }
    }

    /// Brings `totals` past one move.
    pub fn accumulate(self, rows: &Rows, changes: &[Change], totals: &mut Totals) {
        dispatch!(self.accumulate(rows, changes, totals))
    }

    /// The sum of each matrix times its inputs.
    pub fn multiply<const N: usize>(self, matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
        dispatch!(self.multiply(matrices, inputs))
    }

    /// Adds to each move the product of its cell's features and `gate`.
    pub fn rate(self, rows: &Rows, gate: &Layer, board: &Board, moves: &mut [Candidate]) {
        dispatch!(self.rate(rows, gate, board, moves))
    }
}

/// The rows of some patterns as `colour` sees them.
#[inline(always)]
fn rows_of<const N: usize>(rows: &Rows, patterns: [Pattern; N], colour: usize) -> [&Row; N] {
    patterns.map(|pattern| &rows[usize::from(pattern) % rows.len()].0[colour])
}

/// Rows stay within ±63, so only the last addition can overflow, and that is the clipping.
#[inline(always)]
fn features([a, b, c, d]: [&Row; 4]) -> Row {
    std::array::from_fn(|i| a[i].wrapping_add(b[i]).saturating_add(c[i].wrapping_add(d[i])).max(0))
}

fn accumulate(rows: &Rows, changes: &[Change], totals: &mut Totals) {
    for (colour, totals) in totals.iter_mut().enumerate() {
        let mut replace = |old: Row, new: Row| {
            for i in 0..CHANNELS {
                totals[i] = totals[i].wrapping_add((new[i] - old[i]).into());
            }
        };
        replace(features(rows_of(rows, changes[0].old, colour)), [0; CHANNELS]);
        for change in &changes[1..] {
            let [old, new, b, c, d] = rows_of(rows, change.patterns(), colour);
            replace(features([old, b, c, d]), features([new, b, c, d]));
        }
    }
}

#[inline(always)]
pub(super) fn dot<const N: usize>(one: &[i16; N], other: &[i16; N]) -> i32 {
    (0..N).fold(0, |sum: i32, i| sum.wrapping_add(i32::from(one[i]) * i32::from(other[i])))
}

fn multiply<const N: usize>(matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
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

fn rate(rows: &Rows, gate: &Layer, board: &Board, moves: &mut [Candidate]) {
    for candidate in moves {
        let features = features(rows_of(rows, board.star(candidate.cell()), board.mover()));
        candidate.add(dot(&features.map(i16::from), gate) >> FINE_BITS);
    }
}

/// A bit for each byte of `row` that shares a bit with `mask`.
#[cfg(any(test, not(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))))]
pub(super) fn portable_matching(row: &[u8; STRIDE], mask: u8) -> u32 {
    const ONES: u64 = u64::MAX / 255;
    row.as_chunks().0.iter().rev().fold(0, |found, bytes| {
        let word = u64::from_le_bytes(*bytes) & (ONES * u64::from(mask));
        let nonzero = (((word & (ONES * 127)) + ONES * 127) | word) >> 7 & ONES;
        // The product gathers the low bit of each byte into the top byte.
        found << 8 | (nonzero.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
    })
}

/// Without a prefetch instruction, a load whose result nothing waits for does much the same.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(super) fn prefetch(place: &std::sync::atomic::AtomicU64) {
    std::hint::black_box(place.load(std::sync::atomic::Ordering::Relaxed));
}

/// Every bit that is set somewhere in `rows`.
#[inline(always)]
pub(super) fn union(rows: &[[u8; STRIDE]]) -> u8 {
    let mut lanes = [0u64; 4];
    for row in rows {
        for (lane, bytes) in lanes.iter_mut().zip(row.as_chunks().0) {
            *lane |= u64::from_le_bytes(*bytes);
        }
    }
    let word = lanes[0] | lanes[1] | lanes[2] | lanes[3];
    [32, 16, 8].iter().fold(word, |word, shift| word | word >> shift) as u8
}
