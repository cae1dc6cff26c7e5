//! The stones a knight's move from each cell, which none of its lines shows.

use super::board::Colour;
use super::cells::{CELLS, Cell, STRIDE};
use super::patterns::Pattern;
use super::unroll::each;

/// Clockwise, so that two places on is a quarter turn, and backwards is a mirror image.
pub(super) const LEAPS: [(isize, isize); 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// A code has a ternary digit for each leap: 0 no stone, 1 black, 2 white.
const DIGITS: [u16; 8] = [1, 3, 9, 27, 81, 243, 729, 2187];
const CODES: usize = 3usize.pow(8);

/// The number of knight's patterns. As with lines, swapping the colours flips the lowest bit.
pub const KNIGHT_PATTERNS: usize = 926;
/// The pattern with no stone.
pub(super) const LONELY: Pattern = 0;
/// Stands for a cell that has just been played.
pub(super) const TAKEN: Pattern = 1;

/// The cells a knight's move from `cell`. Those beyond an edge are on no board.
#[inline(always)]
pub(super) fn leap(cell: Cell, index: usize) -> Cell {
    let (columns, rows) = LEAPS[index];
    cell.wrapping_add_signed(columns + rows * STRIDE as isize) % CELLS
}

/// What each cell sees of the stones that have been added.
#[derive(Clone)]
pub(super) struct Knights {
    codes: [u16; CELLS],
    /// By code, up to rotation and reflection. A mask replaces the bounds check.
    patterns: [Pattern; CODES.next_power_of_two()],
}

impl Knights {
    pub fn new() -> Box<Self> {
        let mut knights = Box::new(Self { codes: [0; CELLS], patterns: [LONELY; CODES.next_power_of_two()] });
        let mut next = TAKEN + 1;
        for code in 1..CODES {
            if knights.patterns[code] == LONELY {
                let stones = decode(code);
                for (stones, pattern) in [(stones.map(|stone| (3 - stone) % 3), next + 1), (stones, next)] {
                    images(stones).for_each(|image| knights.patterns[image] = pattern);
                }
                next += 2;
            }
        }
        assert_eq!(usize::from(next), KNIGHT_PATTERNS);
        knights
    }

    #[inline(always)]
    pub fn pattern(&self, cell: Cell) -> Pattern {
        self.patterns[usize::from(self.codes[cell % CELLS]) % self.patterns.len()]
    }

    /// Shows a stone to the cell that is leap number `index` from it.
    #[inline(always)]
    pub fn show(&mut self, (cell, colour): (Cell, Colour), index: usize) {
        self.codes[leap(cell, index)] += DIGITS[index] << colour;
    }

    pub fn add(&mut self, stone: (Cell, Colour)) {
        (0..LEAPS.len()).for_each(|index| self.show(stone, index));
    }

    #[inline(always)]
    pub fn remove(&mut self, (cell, colour): (Cell, Colour)) {
        each!(index in [0, 1, 2, 3, 4, 5, 6, 7] => self.codes[leap(cell, index)] -= DIGITS[index] << colour);
    }

    /// Each pattern that holds a stone, with its numbers of black and of white ones.
    pub fn counts(&self) -> impl Iterator<Item = (Pattern, [usize; 2])> {
        let count = |code, colour| decode(code).into_iter().filter(|&stone| stone == colour).count();
        (1..CODES).map(move |code| (self.patterns[code], [count(code, 1), count(code, 2)]))
    }
}

fn decode(code: usize) -> [usize; 8] {
    DIGITS.map(|digit| code / usize::from(digit) % 3)
}

/// The codes of some stones in every rotation and reflection.
fn images(stones: [usize; 8]) -> impl Iterator<Item = usize> {
    (0..8).map(move |image| {
        let place = |index: usize| if image < 4 { index + 2 * image } else { 7 - index + 2 * image };
        (0..8).map(|index| stones[place(index) % 8] * usize::from(DIGITS[index])).sum()
    })
}

#[cfg(test)]
mod tests {
    use super::super::cells::cell_at;
    use super::Knights;

    fn seen(stones: &[(usize, usize, usize)]) -> u16 {
        let mut knights = Knights::new();
        stones.iter().for_each(|&(column, row, colour)| knights.add((cell_at(column, row), colour)));
        knights.pattern(cell_at(2, 2))
    }

    #[test]
    fn a_pattern_is_the_same_in_every_reflection_and_tells_the_colours_apart() {
        let stones = [(0, 1, 0), (1, 0, 0), (4, 1, 1)];
        assert_eq!(seen(&stones), seen(&stones.map(|(column, row, colour)| (row, column, colour))));
        assert_eq!(seen(&stones), seen(&stones.map(|(column, row, colour)| (4 - column, row, colour))));
        assert_eq!(seen(&stones) ^ 1, seen(&stones.map(|(column, row, colour)| (column, row, 1 - colour))));
        assert_ne!(seen(&[(0, 1, 0), (1, 0, 0)]), seen(&[(0, 1, 0), (0, 3, 0)]));
    }
}
