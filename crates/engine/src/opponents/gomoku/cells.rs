//! Cells and sets of cells on a grid 32 wide, whatever the size of the board.

use super::kernels;

/// `row * 32 + column`.
pub(super) type Cell = usize;

pub(super) const STRIDE: usize = 32;
pub(super) const CELLS: usize = STRIDE * STRIDE;
/// No cell of any board: stands for "no move".
pub(super) const NOWHERE: Cell = CELLS - 1;
/// The step along a row, a column and the two diagonals.
const STEPS: [isize; 4] = [1, 32, 33, -31];

pub(super) const fn cell_at(column: usize, row: usize) -> Cell {
    row * STRIDE + column
}

pub(super) const fn column_and_row(cell: Cell) -> (usize, usize) {
    (cell % STRIDE, cell / STRIDE)
}

/// The cell `distance` steps away. The remainder spares its users a bounds check.
#[inline(always)]
pub(super) fn along(cell: Cell, direction: usize, distance: isize) -> Cell {
    cell.wrapping_add_signed(STEPS[direction] * distance) % CELLS
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// A set of cells, one word a row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) struct CellSet {
    pub rows: [u32; STRIDE],
}

impl CellSet {
    pub fn contains(&self, cell: Cell) -> bool {
        self.rows[cell / STRIDE % STRIDE] >> (cell % STRIDE) & 1 != 0
    }

    pub fn insert(&mut self, cell: Cell) {
        self.rows[cell / STRIDE % STRIDE] |= 1 << (cell % STRIDE);
    }

    pub fn remove(&mut self, cell: Cell) {
        self.rows[cell / STRIDE % STRIDE] &= !(1 << (cell % STRIDE));
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self { rows: kernels::both(&self.rows, &other.rows) }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { rows: std::array::from_fn(|row| self.rows[row] | other.rows[row]) }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        // Skipping the empty rows by a mask saves a mispredicted branch for each.
        let mut rows = kernels::nonzero(&self.rows);
        let (mut row, mut columns) = (0, 0u32);
        std::iter::from_fn(move || {
            if columns == 0 {
                if rows == 0 {
                    return None;
                }
                row = rows.trailing_zeros() as usize;
                rows &= rows - 1;
                columns = self.rows[row];
            }
            let column = columns.trailing_zeros() as usize;
            columns &= columns - 1;
            Some(cell_at(column, row))
        })
    }
}
