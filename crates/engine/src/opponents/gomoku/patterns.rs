//! Look-up tables from the stones on a line to its shapes and to its row in the network.

use super::shapes::{Goal, REACH, Shape, Shapes};
use crate::games::gomoku::Rule;

/// A line holds two bits a cell: 0 empty, 1 black, 2 white, 3 wall.
pub(super) const WALL: usize = 3;
const SIDE_BITS: usize = 2 * REACH;
/// The network sees four cells a side: 1 + 3 + 9 + 27 + 81 ways to fill them up to a wall.
const VIEWS: usize = 121;

/// The four cells either side of an empty cell, up to reflection. Swapping the colours flips the
/// lowest bit.
pub(super) type Pattern = u16;
/// The number of line patterns.
pub const LINE_PATTERNS: usize = 7488;
/// Stands in all four directions of an occupied cell.
pub(super) const OCCUPIED: Pattern = 0;

/// One side of a cell, as each colour's shapes and the network see it.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    pub codes: [u8; 2],
    view: u8,
}

/// All that one line says about its middle cell: the [`Pattern`] in the top half, and below it the
/// shapes, White's [`WHITE_SHIFT`] bits above Black's.
#[derive(Clone, Copy)]
pub(super) struct Reading(u32);

/// Leaves room for Black's shapes in four directions.
pub(super) const WHITE_SHIFT: usize = 4 * Shape::BITS;
/// Where the two shapes lie in a [`Reading`].
pub(super) const BOTH_SHAPES: u32 = 7 | 7 << WHITE_SHIFT;

impl Reading {
    #[inline(always)]
    pub fn pattern(self) -> Pattern {
        (self.0 >> 16) as Pattern
    }

    #[inline(always)]
    pub fn shapes(self) -> u32 {
        self.0 & BOTH_SHAPES
    }
}

pub(super) struct Patterns {
    pub rule: Rule,
    pub shapes: [Shapes; 2],
    /// The sides that the rule tells apart.
    sides: Vec<Side>,
    /// By the bits of the five cells before a cell: the number of that side, times the count of sides.
    before: [u32; 1 << SIDE_BITS],
    /// By the bits of the five cells after it: the number of that side.
    after: [u16; 1 << SIDE_BITS],
    /// By the sum of those two.
    readings: Box<[Reading]>,
}

impl Patterns {
    pub fn new(rule: Rule) -> Self {
        let (goals, reach) = match rule {
            Rule::Freestyle => ([Goal::FiveOrMore; 2], REACH - 1),
            Rule::Standard => ([Goal::ExactlyFive; 2], REACH),
            Rule::Renju => ([Goal::RenjuBlack, Goal::FiveOrMore], REACH),
        };
        let shapes = goals.map(Shapes::new);
        let cells = |bits: usize| -> [usize; REACH] { std::array::from_fn(|step| bits >> (2 * step) & 3) };
        let mut sides = vec![Side::default(); 3usize.pow(reach as u32 + 1) / 2];
        let mut swapped = [0; VIEWS];
        let after: [u16; 1 << SIDE_BITS] = std::array::from_fn(|bits| {
            let (cells, other_colours) = (cells(bits), cells((bits & 0x155) << 1 | bits >> 1 & 0x155));
            swapped[number(&cells[..REACH - 1])] = number(&other_colours[..REACH - 1]);
            sides[number(&cells[..reach])] = side(&cells[..reach]);
            number(&cells[..reach]) as u16
        });
        let before = std::array::from_fn(|bits| {
            let mut cells = cells(bits);
            cells.reverse();
            (number(&cells[..reach]) * sides.len()) as u32
        });
        let patterns = number_patterns(&swapped);
        let read = |one: &Side, other: &Side| {
            let shape =
                |colour: usize| shapes[colour].shape[Shapes::index(one.codes[colour], other.codes[colour])] as u32;
            let pattern = patterns[usize::from(one.view) * VIEWS + usize::from(other.view)];
            Reading(u32::from(pattern) << 16 | shape(1) << WHITE_SHIFT | shape(0))
        };
        let mut readings = Vec::with_capacity(sides.len().pow(2));
        sides.iter().for_each(|one| readings.extend(sides.iter().map(|other| read(one, other))));
        Self { rule, shapes, sides, before, after, readings: readings.into() }
    }

    #[inline(always)]
    fn look_up_sides(&self, window: u32) -> (usize, usize) {
        let side = |bits: u32| bits as usize % (1 << SIDE_BITS);
        (self.before[side(window)] as usize, self.after[side(window >> (SIDE_BITS + 2))].into())
    }

    /// Reads the middle cell of the eleven in the low bits of `window`.
    #[inline(always)]
    pub fn read(&self, window: u32) -> Reading {
        let (before, after) = self.look_up_sides(window);
        self.readings[before + after]
    }

    /// The two sides of that cell.
    pub fn sides(&self, window: u32) -> (Side, Side) {
        let (before, after) = self.look_up_sides(window);
        (self.sides[before / self.sides.len()], self.sides[after])
    }
}

/// Numbers the ways to fill some cells up to a wall, from 0 and without gaps.
fn number(cells: &[usize]) -> usize {
    cells.iter().take_while(|&&cell| cell != WALL).fold(0, |number, &cell| number * 3 + cell + 1)
}

/// Describes some cells, nearest first.
fn side(cells: &[usize]) -> Side {
    let codes = [1, 2].map(|own| {
        let free = cells.iter().take_while(|&&cell| cell == 0 || cell == own);
        let (stones, length) =
            free.fold((0, 0), |(stones, step), &cell| (stones | u8::from(cell == own) << step, step + 1));
        stones | 1 << length
    });
    Side { codes, view: number(&cells[..REACH - 1]) as u8 }
}

fn number_patterns(swapped: &[usize; VIEWS]) -> Vec<Pattern> {
    let mut patterns = vec![OCCUPIED; VIEWS * VIEWS];
    let mut next = 2;
    for first in 0..VIEWS {
        for second in first..VIEWS {
            if patterns[first * VIEWS + second] == OCCUPIED {
                for (one, other, pattern) in [(swapped[first], swapped[second], next + 1), (first, second, next)] {
                    patterns[one * VIEWS + other] = pattern;
                    patterns[other * VIEWS + one] = pattern;
                }
                next += 2;
            }
        }
    }
    assert!(usize::from(next) <= LINE_PATTERNS);
    patterns
}
