//! What a stone would make on one line, and what the four lines through a cell make together.
//!
//! For one colour, a side of a cell is described up to the first wall or enemy stone, five cells
//! at most: a bit for each own stone, nearest first, under a leading 1 that marks the length.

/// The number of codes for one side of a cell.
pub(super) const SIDES: usize = 64;
/// How far a line reaches on each side: four cells for a five, and one more for an overline.
pub(super) const REACH: usize = 5;

/// What playing a cell makes on one line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
#[repr(u8)]
pub(super) enum Shape {
    #[default]
    Nothing,
    OpenTwo,
    ClosedThree,
    OpenThree,
    Four,
    /// Two ways to make five.
    OpenFour,
    Five,
    /// An overline, or two fours on this one line, for Black in renju.
    Forbidden,
}

impl Shape {
    pub const BITS: usize = 3;

    /// The shape in `direction` out of four packed ones.
    #[inline(always)]
    pub fn unpack(packed: u32, direction: usize) -> Self {
        use Shape::*;
        [Nothing, OpenTwo, ClosedThree, OpenThree, Four, OpenFour, Five, Forbidden]
            [packed as usize >> (Self::BITS * direction) & 7]
    }
}

/// What playing a cell makes on all its lines, as bits.
pub(super) mod threat {
    /// One open three or more.
    pub const THREE: u8 = 1;
    /// One four or more.
    pub const FOUR: u8 = 2;
    /// A four that also builds on another line, so that more fours may follow.
    pub const BUILDING_FOUR: u8 = 4;
    pub const DOUBLE_THREE: u8 = 8;
    pub const FOUR_THREE: u8 = 16;
    /// An open four or two fours.
    pub const WINNING_FOUR: u8 = 32;
    pub const FIVE: u8 = 64;
    /// Forbidden in renju, unless one of its threes turns out to be false.
    pub const SUSPECT: u8 = 128;
}

/// How one colour wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    FiveOrMore,
    ExactlyFive,
    RenjuBlack,
}

/// The tables of one colour.
pub(super) struct Shapes {
    /// By [`Shapes::index`].
    pub shape: [Shape; SIDES * SIDES],
    /// The cells that would then make five, by [`Shapes::index`]; bit [`REACH`] is the cell itself.
    pub fives: [u16; SIDES * SIDES],
    /// By four packed shapes.
    pub threats: [u8; 1 << (4 * Shape::BITS)],
}

impl Shapes {
    pub fn new(goal: Goal) -> Self {
        let mut tables = Self {
            shape: [Shape::Nothing; SIDES * SIDES],
            fives: [0; SIDES * SIDES],
            threats: std::array::from_fn(|packed| combine(packed as u32, goal)),
        };
        // A further stone raises a code, so going down finds every successor already done.
        for before in (1..SIDES as u8).rev() {
            for after in (1..SIDES as u8).rev() {
                let index = Self::index(before, after);
                (tables.shape[index], tables.fives[index]) = tables.classify(before, after, goal);
            }
        }
        tables
    }

    #[inline(always)]
    pub fn index(before: u8, after: u8) -> usize {
        (usize::from(before) * SIDES + usize::from(after)) % (SIDES * SIDES)
    }

    fn classify(&self, before: u8, after: u8, goal: Goal) -> (Shape, u16) {
        let run = |side: u8| side.trailing_ones().min(side.ilog2());
        match (1 + run(before) + run(after), goal) {
            (5, _) | (6.., Goal::FiveOrMore) => return (Shape::Five, 0),
            (6.., Goal::ExactlyFive) => return (Shape::Nothing, 0),
            (6.., Goal::RenjuBlack) => return (Shape::Forbidden, 0),
            _ => {}
        }
        let gaps = |side: u8| (0..side.ilog2() as usize).filter(move |bit| side >> bit & 1 == 0);
        let successors = gaps(before)
            .map(|bit| (REACH - 1 - bit, Self::index(before | 1 << bit, after)))
            .chain(gaps(after).map(|bit| (REACH + 1 + bit, Self::index(before, after | 1 << bit))));
        let (mut fives, mut best) = (0u16, Shape::Nothing);
        for (place, successor) in successors {
            match self.shape[successor] {
                Shape::Five => fives |= 1 << place,
                Shape::Forbidden => {}
                shape => best = best.max(shape),
            }
        }
        let straight = fives & fives >> 5 != 0;
        let shape = match (fives.count_ones(), best) {
            (2.., _) if goal == Goal::RenjuBlack && !straight => Shape::Forbidden,
            (2.., _) => Shape::OpenFour,
            (1, _) => Shape::Four,
            (_, Shape::OpenFour) => Shape::OpenThree,
            (_, Shape::Four) => Shape::ClosedThree,
            (_, Shape::OpenThree) => Shape::OpenTwo,
            _ => Shape::Nothing,
        };
        (shape, fives)
    }
}

fn combine(packed: u32, goal: Goal) -> u8 {
    let mut counts = [0u8; 8];
    for direction in 0..4 {
        counts[Shape::unpack(packed, direction) as usize] += 1;
    }
    let [_, twos, closed_threes, threes, closed_fours, open_fours, fives, forbidden] = counts;
    let fours = closed_fours + open_fours;
    let when = |condition: bool, bit: u8| if condition { bit } else { 0 };
    if fives > 0 {
        return threat::FIVE;
    }
    let plain = when(threes > 0, threat::THREE)
        | when(fours > 0, threat::FOUR)
        | when(fours > 0 && twos + closed_threes + threes > 0, threat::BUILDING_FOUR);
    if goal == Goal::RenjuBlack && (forbidden > 0 || fours > 1) {
        threat::SUSPECT
    } else if goal == Goal::RenjuBlack && threes > 1 {
        threat::SUSPECT | plain
    } else {
        plain
            | when(threes > 1, threat::DOUBLE_THREE)
            | when(fours > 0 && threes > 0, threat::FOUR_THREE)
            | when(open_fours > 0 || fours > 1, threat::WINNING_FOUR)
    }
}
