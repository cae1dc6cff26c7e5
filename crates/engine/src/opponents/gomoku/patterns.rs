//! Look-up tables from the stones on a line to its shapes and to its row in the network.

use super::shapes::{Goal, REACH, Shapes};
use crate::games::gomoku::Rule;

/// A line holds two bits a cell: 0 empty, 1 black, 2 white, 3 wall.
pub(super) const WALL: usize = 3;
const SIDE_BITS: usize = 2 * REACH;
/// The network sees four cells a side: 1 + 3 + 9 + 27 + 81 ways to fill them up to a wall.
const VIEWS: usize = 121;

/// The four cells either side of an empty cell, up to reflection. Swapping the colours flips the
/// lowest bit.
pub(super) type Pattern = u16;
/// The number of [`Pattern`]s.
pub const PATTERNS: usize = 7488;
/// Stands in all four directions of an occupied cell; its rows in the network are zero.
pub(super) const OCCUPIED: Pattern = 0;

/// One side of a cell, as each colour's shapes and the network see it.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Side {
    pub codes: [u8; 2],
    view: u8,
}

pub(super) struct Patterns {
    pub rule: Rule,
    pub shapes: [Shapes; 2],
    before: [Side; 1 << SIDE_BITS],
    after: [Side; 1 << SIDE_BITS],
    patterns: Box<[Pattern; 128 * 128]>,
}

impl Patterns {
    pub fn new(rule: Rule) -> Self {
        let goals = match rule {
            Rule::Standard => [Goal::ExactlyFive; 2],
            Rule::Renju => [Goal::RenjuBlack, Goal::FiveOrMore],
            _ => [Goal::FiveOrMore; 2],
        };
        let after: [Side; 1 << SIDE_BITS] =
            std::array::from_fn(|bits| side(std::array::from_fn(|step| bits >> (2 * step) & 3)));
        let before = std::array::from_fn(|bits| side(std::array::from_fn(|step| bits >> (2 * (REACH - 1 - step)) & 3)));
        let mut swapped = [0; VIEWS];
        for (bits, side) in after.iter().enumerate() {
            let other_colours = (bits & 0x155) << 1 | bits >> 1 & 0x155;
            swapped[usize::from(side.view)] = usize::from(after[other_colours].view);
        }
        Self { rule, shapes: goals.map(Shapes::new), before, after, patterns: number_patterns(&swapped) }
    }

    /// The two sides of the middle cell of the eleven in the low bits of `window`.
    #[inline(always)]
    pub fn sides(&self, window: u64) -> (Side, Side) {
        let side = |bits: u64| bits as usize % (1 << SIDE_BITS);
        (self.before[side(window)], self.after[side(window >> (SIDE_BITS + 2))])
    }

    #[inline(always)]
    pub fn pattern(&self, before: Side, after: Side) -> Pattern {
        self.patterns[(usize::from(before.view) * 128 + usize::from(after.view)) % (128 * 128)]
    }
}

/// Describes five cells, nearest first.
fn side(cells: [usize; REACH]) -> Side {
    let codes = [1, 2].map(|own| {
        let free = cells.iter().take_while(|&&cell| cell == 0 || cell == own);
        let (stones, length) =
            free.fold((0, 0), |(stones, step), &cell| (stones | u8::from(cell == own) << step, step + 1));
        stones | 1 << length
    });
    let seen = cells[..REACH - 1].iter().take_while(|&&cell| cell != WALL);
    Side { codes, view: seen.fold(0, |view, &cell| view * 3 + cell as u8 + 1) }
}

fn number_patterns(swapped: &[usize; VIEWS]) -> Box<[Pattern; 128 * 128]> {
    let mut patterns = Box::new([OCCUPIED; 128 * 128]);
    let mut next = 2;
    for first in 0..VIEWS {
        for second in first..VIEWS {
            if patterns[first * 128 + second] == OCCUPIED {
                for (one, other, pattern) in [(swapped[first], swapped[second], next + 1), (first, second, next)] {
                    patterns[one * 128 + other] = pattern;
                    patterns[other * 128 + one] = pattern;
                }
                next += 2;
            }
        }
    }
    debug_assert!(usize::from(next) <= PATTERNS);
    patterns
}
