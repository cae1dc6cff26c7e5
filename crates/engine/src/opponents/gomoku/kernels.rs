//! The inner loops, in plain Rust and with vector instructions. All paths give identical results.

use super::board::{Board, Change};
use super::cells::STRIDE;
use super::moves::Candidate;
use super::network::{
    CHANNELS, FINE_BITS, HIDDEN, Layer, NAT, Network, POLICY_SCALE, Rows, TOTAL_SCALE, Totals, layout,
};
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

type Dense = [Layer; layout::ROWS];
type Row = [i8; CHANNELS];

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

    /// The value as log-odds, and the first layer.
    pub fn value(self, dense: &Dense, views: [&[i16; CHANNELS]; 2], summaries: [usize; 2]) -> (f32, Layer) {
        dispatch!(self.value(dense, views, summaries))
    }

    /// Adds to each move what its cell's features say.
    pub fn rate(self, network: &Network, board: &Board, layer: &Layer, moves: &mut [Candidate]) {
        dispatch!(self.rate(network, board, layer, moves))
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
        replace(features(rows_of(rows, changes[0].old.patterns(), colour)), [0; CHANNELS]);
        for change in &changes[1..] {
            let [old, new, b, c, d] = rows_of(rows, change.patterns(), colour);
            replace(features([old, b, c, d]), features([new, b, c, d]));
        }
    }
}

/// `sum` plus each row of `weights` times its input. Even and odd inputs are summed apart, which
/// halves the chain of dependent additions.
#[inline(always)]
fn affine(mut sum: Layer, weights: &[Layer], inputs: &[f32]) -> Layer {
    let mut odd = [0.0; HIDDEN];
    for (rows, inputs) in weights.as_chunks::<2>().0.iter().zip(inputs.as_chunks::<2>().0) {
        for i in 0..HIDDEN {
            sum[i] += rows[0][i] * inputs[0];
        }
        for i in 0..HIDDEN {
            odd[i] += rows[1][i] * inputs[1];
        }
    }
    for i in 0..HIDDEN {
        sum[i] += odd[i];
    }
    sum
}

#[inline(always)]
fn rectify(mut layer: Layer) -> Layer {
    for unit in &mut layer {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    layer
}

#[inline(always)]
fn value(dense: &Dense, views: [&[i16; CHANNELS]; 2], summaries: [usize; 2]) -> (f32, Layer) {
    let mut inputs = [[0.0; CHANNELS]; 2];
    for (inputs, totals) in inputs.iter_mut().zip(views) {
        for i in 0..CHANNELS {
            inputs[i] = f32::from(totals[i].cast_unsigned()) * TOTAL_SCALE;
        }
    }
    let mut bias = dense[layout::SUMMARY + summaries[0]];
    for (bias, other) in bias.iter_mut().zip(&dense[layout::SUMMARY + summaries[1]]) {
        *bias += other;
    }
    let first = rectify(affine(bias, &dense[layout::FIRST..], inputs.as_flattened()));
    let second = rectify(affine(dense[layout::SECOND + HIDDEN], &dense[layout::SECOND..], &first));
    let mut lanes = [0.0; 8];
    for (units, weights) in second.as_chunks::<8>().0.iter().zip(dense[layout::VALUE].as_chunks::<8>().0) {
        for i in 0..8 {
            lanes[i] += units[i] * weights[i];
        }
    }
    (lanes.iter().sum(), first)
}

/// The weights of the policy features in this position.
#[inline(always)]
fn gate(dense: &Dense, layer: &Layer) -> [i16; CHANNELS] {
    let weights = affine(dense[layout::GATE + HIDDEN], &dense[layout::GATE..], layer);
    // Adding 1.5 * 2^23 leaves the rounded number in the low bits; unlike a cast, it vectorises.
    let mut gate = [0; CHANNELS];
    for i in 0..CHANNELS {
        gate[i] = (weights[i] * (POLICY_SCALE * (NAT << FINE_BITS) as f32) + 12_582_912.0).to_bits() as i16;
    }
    gate
}

fn rate(network: &Network, board: &Board, layer: &Layer, moves: &mut [Candidate]) {
    let gate = gate(&network.dense, layer);
    for candidate in moves {
        let features = features(rows_of(&network.policy_rows, board.star(candidate.cell()).patterns(), board.mover()));
        candidate.add((0..CHANNELS).map(|i| i32::from(features[i]) * i32::from(gate[i])).sum::<i32>() >> FINE_BITS);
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

#[cfg(not(target_arch = "x86_64"))]
pub(super) fn prefetch<T>(_place: &T) {}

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
