//! The learned evaluation and move ordering.
//!
//! An empty cell's features are the clipped sum of one row for each of its four line patterns, and
//! one for its knight's pattern. Their totals over the board, as each colour sees it, feed two small
//! layers. Those give the value, and a vector whose product with a cell's features ranks the move.

use super::board::Board;
use super::cells::{CELLS, Cell, column_and_row};
use super::knights::{KNIGHT_PATTERNS, LONELY, TAKEN};
use super::patterns::{LINE_PATTERNS, OCCUPIED};
use super::shapes::threat;
use crate::games::gomoku::Rule;

/// The rows of one table: those of the line patterns, then those of the knight's patterns.
pub const PATTERNS: usize = LINE_PATTERNS + KNIGHT_PATTERNS;
/// Features for each cell, in the value rows and again in the policy rows.
pub const CHANNELS: usize = 32;
/// The width of the dense layers.
pub const HIDDEN: usize = 32;
/// The sets of dense layers: one for the even rules, then one for each colour to move in renju.
pub const HEADS: usize = 3;
/// The number of summaries of the threats that one side can make.
pub const SUMMARIES: usize = 64;
/// Offsets to each of the last two stones, then which of two kinds of fork a move spoils.
pub const HINTS: usize = 2 * OFFSETS + 4;
const OFFSETS: usize = 22;
/// What one step of a feature total is worth to the first dense layer.
pub const TOTAL_SCALE: f32 = 1.0 / 256.0;
/// What one step of a policy feature is worth.
pub const POLICY_SCALE: f32 = 1.0 / 32.0;
/// Move ratings are log-odds times this.
pub(super) const NAT: i32 = 256;
/// Ratings are summed with this many more binary places.
pub(super) const FINE_BITS: u32 = 5;
const _: () = assert!(TOTAL_SCALE * POLICY_SCALE * (NAT << FINE_BITS) as f32 == 1.0);

/// Written by `cargo xtask train gomoku`.
pub static WEIGHTS: &[u8] = &GOMOKU_WEIGHTS;
/// The site's build finds these bytes by this name, and ships them apart.
static GOMOKU_WEIGHTS: [u8; include_bytes!("weights.bin").len()] = *include_bytes!("weights.bin");

/// The start of a weights file, with its format version.
pub const MAGIC: &[u8; 8] = b"TEBANG\x00\x02";

/// Where each part of the dense layers starts, counted in rows of [`HIDDEN`] numbers.
pub mod layout {
    use super::{CHANNELS, HIDDEN, HINTS, SUMMARIES};
    /// From the mover's totals and then the waiter's to the first layer.
    pub const FIRST: usize = 0;
    /// The first layer's bias: one row for the mover's threat summary plus one for the waiter's.
    pub const SUMMARY: usize = FIRST + 2 * CHANNELS;
    /// From the first layer to the second, then a bias.
    pub const SECOND: usize = SUMMARY + 2 * SUMMARIES;
    /// From the second layer to the value.
    pub const VALUE: usize = SECOND + HIDDEN + 1;
    /// From the first layer to the weights of the policy features, then a bias.
    pub const GATE: usize = VALUE + 1;
    /// The rating of each hint.
    pub const HINT: usize = GATE + HIDDEN + 1;
    /// The number of rows.
    pub const ROWS: usize = HINT + HINTS.div_ceil(HIDDEN);
}

/// Units, in the steps of the feature totals.
pub(super) type Layer = [i16; HIDDEN];
/// The weights from two neighbouring inputs to each unit, with [`WEIGHT_BITS`] binary places.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct WeightPairs(pub [[i16; 2]; HIDDEN]);
/// The weights from 32 inputs to 32 units.
pub(super) type Matrix = [WeightPairs; HIDDEN / 2];
pub(super) const WEIGHT_BITS: i32 = 12;
/// The sums of the value features, as Black and as White see the board.
pub(super) type Totals = [[i16; CHANNELS]; 2];

/// The rows of a pattern as Black and as White see it, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Views(pub [[i8; CHANNELS]; 2]);

/// Each part is rounded up to a power of two, so that a mask replaces the bounds check.
pub(super) struct Rows {
    pub lines: Box<[Views; LINE_PATTERNS.next_power_of_two()]>,
    pub knights: Box<[Views; KNIGHT_PATTERNS.next_power_of_two()]>,
}

pub(super) struct Network {
    pub value_rows: Rows,
    pub policy_rows: Rows,
    pub heads: Box<[Head]>,
}

/// Everything after the pattern rows.
pub(super) struct Head {
    pub first: [Matrix; 2],
    pub first_biases: [Layer; 2 * SUMMARIES],
    pub second: [Matrix; 1],
    pub second_bias: Layer,
    pub value: Layer,
    pub gate: [Matrix; 1],
    pub gate_bias: Layer,
    /// The ratings of the hints for each of the last two stones, by the difference between cells.
    pub nearness: [[i16; 2 * CELLS]; 2],
    pub spoiling: [i32; 4],
}

/// The hint for a move `columns` and `rows` away from a recent stone.
fn offset_hint(columns: usize, rows: usize) -> usize {
    let (near, far) = (columns.min(rows), columns.max(rows));
    if far > 5 { OFFSETS - 1 } else { far * (far + 1) / 2 + near }
}

/// The hints that apply to a move, for training; the evaluator reads the same from tables.
pub(super) fn hints(board: &Board, cells: &[Cell]) -> Vec<[u8; 3]> {
    let spoilers = [threat::FOUR_THREE, threat::DOUBLE_THREE].map(|forks| board.spoilers(forks));
    let hints_of = |&cell: &Cell| {
        let [last, previous] = [0, 1].map(|age| {
            let (here, there) = (column_and_row(cell), column_and_row(board.recent(age)));
            age * OFFSETS + offset_hint(here.0.abs_diff(there.0), here.1.abs_diff(there.1))
        });
        let spoils = usize::from(spoilers[0].contains(cell)) + 2 * usize::from(spoilers[1].contains(cell));
        [last, previous, 2 * OFFSETS + spoils].map(|hint| hint as u8)
    };
    cells.iter().map(hints_of).collect()
}

/// The threat summaries of the mover and the waiter, as rows after [`layout::SUMMARY`].
pub(super) fn summaries(board: &Board) -> [usize; 2] {
    let summary = |colour| usize::from(board.present(colour)) % SUMMARIES;
    [summary(board.mover()), SUMMARIES + summary(board.waiter())]
}

/// Which of the [`HEADS`] judges a position.
pub(super) fn head(board: &Board) -> usize {
    if board.rule() == Rule::Renju { 1 + board.mover() } else { 0 }
}

impl Network {
    /// Reads [`MAGIC`], the value rows, the policy rows, and each head's dense layers as little-endian `f32`.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (value, rest) = bytes.strip_prefix(MAGIC)?.split_at_checked(PATTERNS * CHANNELS)?;
        let (policy, dense) = rest.split_at_checked(PATTERNS * CHANNELS)?;
        let heads: Box<[Head]> =
            dense.chunks(size_of::<[[f32; HIDDEN]; layout::ROWS]>()).map(Head::from_bytes).collect::<Option<_>>()?;
        (heads.len() == HEADS).then_some(Self {
            value_rows: Rows::from_bytes(value)?,
            policy_rows: Rows::from_bytes(policy)?,
            heads,
        })
    }
}

impl Rows {
    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (lines, knights) = bytes.as_chunks().0.split_at(LINE_PATTERNS);
        let mut rows = Self { lines: both_views(lines)?, knights: both_views(knights)? };
        // So low that no other row gives the cell a feature, which spares the kernels a branch.
        rows.lines[usize::from(OCCUPIED)] = Views([[i8::MIN / 2; CHANNELS]; 2]);
        rows.knights[usize::from(TAKEN)] = Views([[i8::MIN; CHANNELS]; 2]);
        rows.knights[usize::from(LONELY)] = Views([[0; CHANNELS]; 2]);
        Some(rows)
    }
}

fn both_views<const N: usize>(stored: &[[u8; CHANNELS]]) -> Option<Box<[Views; N]>> {
    let row = |pattern: usize| stored.get(pattern).map_or([0; CHANNELS], |row| row.map(u8::cast_signed));
    (0..N).map(|pattern| Views([row(pattern), row(pattern ^ 1)])).collect::<Vec<_>>().try_into().ok()
}

impl Head {
    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let layers = bytes.as_chunks::<4>().0.as_chunks::<HIDDEN>().0.iter();
        let dense: Box<[[f32; HIDDEN]; layout::ROWS]> =
            layers.map(|layer| layer.map(f32::from_le_bytes)).collect::<Vec<_>>().try_into().ok()?;
        let fixed = |row: usize, scale: f32| dense[row].map(|number| (number * scale).round() as i16);
        let bias = |row: usize| fixed(row, 1.0 / TOTAL_SCALE);
        let weights = |row: usize| fixed(row, (1 << WEIGHT_BITS) as f32);
        let matrix = |start: usize| -> Matrix {
            std::array::from_fn(|pair| {
                let (even, odd) = (weights(start + 2 * pair), weights(start + 2 * pair + 1));
                WeightPairs(std::array::from_fn(|unit| [even[unit], odd[unit]]))
            })
        };
        let hint = |index: usize| (dense[layout::HINT..].as_flattened()[index] * NAT as f32) as i16;
        let nearness = [0, 1].map(|age| {
            std::array::from_fn(|difference| {
                let (column, row) = column_and_row(difference + 16);
                hint(age * OFFSETS + offset_hint(column.abs_diff(16), row.abs_diff(32)))
            })
        });
        let spoiling = std::array::from_fn(|spoils| hint(2 * OFFSETS + spoils).into());
        Some(Self {
            first: [matrix(layout::FIRST), matrix(layout::FIRST + CHANNELS)],
            first_biases: std::array::from_fn(|summary| bias(layout::SUMMARY + summary)),
            second: [matrix(layout::SECOND)],
            second_bias: bias(layout::SECOND + HIDDEN),
            value: weights(layout::VALUE),
            gate: [matrix(layout::GATE)],
            gate_bias: bias(layout::GATE + HIDDEN),
            nearness,
            spoiling,
        })
    }
}
