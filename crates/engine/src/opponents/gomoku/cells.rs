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

/// A set of cells, one word a row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(super) struct CellSet {
    pub rows: [u32; STRIDE],
}

impl CellSet {
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.rows[cell / STRIDE % STRIDE] >> (cell % STRIDE) & 1 != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        self.rows[cell / STRIDE % STRIDE] |= 1 << (cell % STRIDE);
    }

    #[inline(always)]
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
    pub fn iter(&self) -> Cells<'_> {
        Cells { set: self, rows: kernels::nonzero(&self.rows), row: 0, columns: 0 }
    }
}

/// The cells of a set, lowest first. It has a name so that a build for size can be told to inline it.
pub(super) struct Cells<'a> {
    set: &'a CellSet,
    /// The rows to come. Skipping the empty ones saves a mispredicted branch for each.
    rows: u32,
    row: usize,
    columns: u32,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.columns == 0 {
            if self.rows == 0 {
                return None;
            }
            self.row = self.rows.trailing_zeros() as usize;
            self.rows &= self.rows - 1;
            self.columns = self.set.rows[self.row];
        }
        let column = self.columns.trailing_zeros() as usize;
        self.columns &= self.columns - 1;
        Some(cell_at(column, self.row))
    }
}
