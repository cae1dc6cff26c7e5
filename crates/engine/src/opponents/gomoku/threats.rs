//! What follows from the threats on the board: forbidden points, defences, and wins at sight.

use super::board::{BLACK, Board, Colour};
use super::cells::{Cell, CellSet, STRIDE, along, cell_at};
use super::shapes::{REACH, Shape, threat};
use crate::games::gomoku::Rule;

/// Some cells on the lines through one.
pub(super) struct Replies {
    cell: Cell,
    /// For each direction 16 bits, of which bit [`REACH`] is `cell`.
    places: u64,
}

impl Iterator for Replies {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.places == 0 {
            return None;
        }
        let place = self.places.trailing_zeros() as usize;
        self.places &= self.places - 1;
        Some(along(self.cell, place / 16, (place % 16) as isize - REACH as isize))
    }
}

impl Board {
    #[inline(always)]
    pub fn has(&self, colour: Colour, threats: u8) -> bool {
        self.present(colour) & threats != 0
    }

    /// Whether the mover faces an open three.
    #[inline(always)]
    pub fn is_threatened(&self) -> bool {
        self.has(self.waiter(), threat::WINNING_FOUR)
    }

    /// Whether the waiting side could make two threats with one stone.
    #[inline(always)]
    pub fn faces_fork(&self) -> bool {
        self.has(self.waiter(), threat::FOUR_THREE | threat::DOUBLE_THREE)
    }

    /// Whether the mover may play `cell`, which need not be on the board.
    pub fn is_legal(&mut self, cell: Cell) -> bool {
        self.empty().contains(cell) && !self.is_forbidden(cell)
    }

    /// Whether the mover may not play the empty `cell`.
    #[inline(always)]
    pub fn is_forbidden(&mut self, cell: Cell) -> bool {
        self.mover() == BLACK && self.is_forbidden_to_black(cell)
    }

    #[inline]
    pub fn is_forbidden_to_black(&mut self, cell: Cell) -> bool {
        match self.threats(cell, BLACK) {
            threat::SUSPECT => true,
            threats => threats & threat::SUSPECT != 0 && self.makes_two_true_threes(cell),
        }
    }

    /// A three is true if an allowed stone turns it into a straight four.
    fn makes_two_true_threes(&mut self, cell: Cell) -> bool {
        let threes = [0, 1, 2, 3].map(|direction| self.shape(cell, BLACK, direction) == Shape::OpenThree);
        self.place(cell, BLACK);
        let mut is_true = |direction: usize| {
            [-3, -2, -1, 1, 2, 3].into_iter().any(|distance| {
                let next = along(cell, direction, distance);
                if self.shape(next, BLACK, direction) != Shape::OpenFour {
                    return false;
                }
                let first_end =
                    distance + self.fives_after(next, BLACK, direction).trailing_zeros() as isize - REACH as isize;
                (-4..0).contains(&first_end)
                    && self.threats(next, BLACK) != threat::FIVE
                    && !self.is_forbidden_to_black(next)
            })
        };
        let count = (0..4).filter(|&direction| threes[direction] && is_true(direction)).count();
        self.lift();
        count > 1
    }

    /// The cells that would make five once `colour` had played `cell`.
    pub fn replies_to_four(&self, cell: Cell, colour: Colour) -> Replies {
        let mut places = 0;
        for direction in 0..4 {
            if self.shape(cell, colour, direction) >= Shape::Four {
                places |= u64::from(self.fives_after(cell, colour, direction)) << (16 * direction);
            }
        }
        Replies { cell, places }
    }

    /// A move with which the mover wins by force, seen without search, and the plies to its five.
    #[inline(always)]
    pub fn win_at_sight(&self) -> Option<(Cell, usize)> {
        const DECISIVE: u8 = threat::FIVE | threat::WINNING_FOUR | threat::FOUR_THREE | threat::DOUBLE_THREE;
        if self.has(self.mover(), DECISIVE) { self.find_win_at_sight() } else { None }
    }

    fn find_win_at_sight(&self) -> Option<(Cell, usize)> {
        let (mover, waiter) = (self.mover(), self.waiter());
        let first = |threats: u8, plies: usize| Some((self.cells_making(mover, threats).iter().next()?, plies));
        if self.has(mover, threat::FIVE) {
            return first(threat::FIVE, 1);
        }
        if self.has(waiter, threat::FIVE) {
            return None;
        }
        if self.has(mover, threat::WINNING_FOUR) {
            return first(threat::WINNING_FOUR, 3);
        }
        // Black's threes may be false in renju, which only a search can tell.
        if mover == BLACK && self.rule() == Rule::Renju {
            return None;
        }
        if !self.has(waiter, threat::FOUR) {
            return first(threat::FOUR_THREE | threat::DOUBLE_THREE, 5);
        }
        let is_harmless = |reply: Cell| self.threats(reply, waiter) & threat::FOUR == 0;
        let four_threes = self.cells_making(mover, threat::FOUR_THREE);
        let winner = four_threes.iter().find(|&cell| self.replies_to_four(cell, mover).all(is_harmless));
        winner.map(|cell| (cell, 5))
    }

    /// The cells that stop every winning four of the waiting side.
    pub fn defences(&self) -> CellSet {
        let mut defences = *self.empty();
        for cell in self.cells_making(self.waiter(), threat::WINNING_FOUR).iter() {
            let mut stops = CellSet::default();
            stops.insert(cell);
            self.replies_to_four(cell, self.waiter()).for_each(|reply| stops.insert(reply));
            defences = defences.intersection(&stops);
        }
        defences
    }

    /// Roughly the cells that spoil every one of the waiting side's `forks`: a hint for ordering.
    pub fn spoilers(&self, forks: u8) -> CellSet {
        let waiter = self.waiter();
        if !self.has(waiter, forks) {
            return CellSet::default();
        }
        let mut spoilers = *self.empty();
        for fork in self.cells_making(waiter, forks).iter() {
            let mut spoils = CellSet::default();
            for direction in 0..4 {
                let least = match self.shape(fork, waiter, direction) {
                    Shape::OpenThree => Shape::ClosedThree,
                    shape if shape >= Shape::Four => Shape::Four,
                    _ => continue,
                };
                for distance in -4..5 {
                    let cell = along(fork, direction, distance);
                    if self.shape(cell, waiter, direction) >= least {
                        spoils.insert(cell);
                    }
                }
            }
            spoilers = spoilers.intersection(&spoils);
        }
        spoilers
    }

    /// The empty cells within two of a stone, or three along a line; on an empty board, the centre.
    pub fn neighbourhood(&self) -> CellSet {
        let mut near = CellSet::default();
        if self.stones() == 0 {
            near.insert(cell_at(self.size() / 2, self.size() / 2));
            return near;
        }
        let mut stones = [0u32; STRIDE + 6];
        for (stones, empty) in stones[3..].iter_mut().zip(&self.empty().rows[..self.size()]) {
            *stones = !empty & ((1 << self.size()) - 1);
        }
        for (row, near) in near.rows[..self.size()].iter_mut().enumerate() {
            let close = stones[row + 1] | stones[row + 2] | stones[row + 3] | stones[row + 4] | stones[row + 5];
            let far = stones[row] | stones[row + 3] | stones[row + 6];
            *near = close | close << 1 | close << 2 | close >> 1 | close >> 2 | far | far << 3 | far >> 3;
        }
        near.intersection(self.empty())
    }

    /// The moves worth a look when no five is threatened. Against an open three, the only ones
    /// that do not lose are its defences and fours.
    pub fn candidates(&self) -> CellSet {
        if self.is_threatened() {
            self.defences().union(&self.cells_making(self.mover(), threat::FOUR))
        } else {
            self.neighbourhood()
        }
    }
}
