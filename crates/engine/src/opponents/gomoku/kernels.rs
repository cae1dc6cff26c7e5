//! The inner loops, in plain Rust and with vector instructions. All paths give identical results.

use super::board::{Board, Change, Star};
use super::cells::{Cell, STRIDE};
use super::knights::Knights;
use super::moves::Candidate;
use super::network::{CHANNELS, FINE_BITS, Layer, Matrix, Rows, Totals, Views, WEIGHT_BITS};
use super::patterns::Pattern;

#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_feature = "neon", target_arch = "aarch64", target_endian = "little"))]
mod neon;
pub(super) mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128"))))]
pub(super) use portable::matching;
#[cfg(not(target_arch = "x86_64"))]
pub(super) use portable::prefetch;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub(super) use portable::{add, both, dot, likeliest, nonzero, rectify, total_odds, union};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(super) use wasm::{add, both, dot, likeliest, matching, nonzero, rectify, total_odds, union};
#[cfg(target_arch = "x86_64")]
pub(super) use x86::{matching, prefetch};

type Row = [i8; CHANNELS];
/// The rows of a cell: four for its lines, then one for its knight's pattern.
type CellRows<'a> = [&'a Views; 5];
/// Makes the shift after a sum round to the nearest.
const HALF: i32 = 1 << (WEIGHT_BITS - 1);

/// Which kernels to run. Only [`Kernels::supported`] names those that a processor may lack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernels(Path);

#[derive(Clone, Copy, Debug)]
enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_feature = "neon", target_arch = "aarch64", target_endian = "little"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

/// Calls the chosen version of a kernel.
macro_rules! dispatch {
    ($kernels:ident . $name:ident ( $($argument:expr),* )) => {
        #[allow(unsafe_code)]
        match $kernels.0 {
            Path::Portable => portable::$name($($argument),*),
            // SAFETY: this path is chosen only after the processor has reported AVX2.
            #[cfg(target_arch = "x86_64")]
            Path::Avx2 => unsafe { x86::$name($($argument),*) },
            // SAFETY: and this one only after it has reported these extensions too.
            #[cfg(target_arch = "x86_64")]
            Path::Avx512 => unsafe { avx512::$name($($argument),*) },
            // SAFETY: this is compiled only for processors that have NEON.
            #[cfg(all(target_feature = "neon", target_arch = "aarch64", target_endian = "little"))]
            Path::Neon => unsafe { neon::$name($($argument),*) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Path::Simd128 => wasm::$name($($argument),*),
        }
    };
}

impl Kernels {
    /// Those that this processor can run, from the portable to the fastest.
    pub fn supported() -> impl Iterator<Item = Self> {
        let paths = [
            (Path::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Path::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Path::Avx512, is_x86_feature_detected!("avx2") && avx512::is_supported()),
            #[cfg(all(target_feature = "neon", target_arch = "aarch64", target_endian = "little"))]
            (Path::Neon, true),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            (Path::Simd128, true),
        ];
        paths.into_iter().filter_map(|(path, is_supported)| is_supported.then_some(Self(path)))
    }

    pub fn fastest() -> Self {
        Self::supported().last().unwrap_or(Self(Path::Portable))
    }

    /// Brings `totals` past some changes.
    pub fn accumulate(self, rows: &Rows, knights: &Knights, changes: &[impl CellChange], totals: &mut Totals) {
        dispatch!(self.accumulate(rows, knights, changes, totals))
    }

    /// The sum of each matrix times its inputs.
    pub fn multiply<const N: usize>(self, matrices: &[Matrix; N], inputs: [&Layer; N]) -> Layer {
        dispatch!(self.multiply(matrices, inputs))
    }

    /// Adds to each move the product of its cell's features and `gate`.
    pub fn rate(self, rows: &Rows, knights: &Knights, gate: &Layer, board: &Board, moves: &mut [Candidate]) {
        dispatch!(self.rate(rows, knights, gate, board, moves))
    }
}

#[inline(always)]
fn row_of<const N: usize>(rows: &[Views; N], pattern: Pattern) -> &Views {
    &rows[usize::from(pattern) % N]
}

/// Written out, since `map` is not always inlined.
#[inline(always)]
fn rows_of(rows: &Rows, [a, b, c, d]: Star, knight: Pattern) -> CellRows<'_> {
    let lines = &*rows.lines;
    [row_of(lines, a), row_of(lines, b), row_of(lines, c), row_of(lines, d), row_of(&rows.knights, knight)]
}

#[inline(always)]
fn rows_at<'a>(rows: &'a Rows, knights: &Knights, board: &Board, cell: Cell) -> CellRows<'a> {
    rows_of(rows, board.star(cell), knights.pattern(cell))
}

/// A change in one of a cell's five patterns.
pub(super) trait CellChange {
    fn before_and_after<'a>(&self, rows: &'a Rows, knights: &Knights) -> (CellRows<'a>, CellRows<'a>);
}

impl CellChange for Change {
    #[inline(always)]
    fn before_and_after<'a>(&self, rows: &'a Rows, knights: &Knights) -> (CellRows<'a>, CellRows<'a>) {
        let [old, new, b, c, d] = self.patterns();
        let [old, b, c, d, knight] = rows_of(rows, [old, b, c, d], knights.pattern(self.cell()));
        ([old, b, c, d, knight], [row_of(&rows.lines, new), b, c, d, knight])
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct KnightChange {
    pub star: Star,
    pub old: Pattern,
    pub new: Pattern,
}

impl CellChange for KnightChange {
    #[inline(always)]
    fn before_and_after<'a>(&self, rows: &'a Rows, _: &Knights) -> (CellRows<'a>, CellRows<'a>) {
        let [a, b, c, d, old] = rows_of(rows, self.star, self.old);
        ([a, b, c, d, old], [a, b, c, d, row_of(&rows.knights, self.new)])
    }
}

/// Every bit that is set in some byte of `word`.
#[inline(always)]
fn fold_bytes(word: u64) -> u8 {
    let word = word | word >> 32;
    let word = word | word >> 16;
    (word | word >> 8) as u8
}
