//! Generating moves, and handing them out likeliest first.

use super::cells::{CELLS, Cell, CellSet};
use super::kernels::{likeliest, total_odds};
use super::network::{Layer, NAT};
use super::search::Searcher;
use super::shapes::threat;

/// A rating above a cell in one number, so that the best move is the maximum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[repr(transparent)]
pub(super) struct Candidate(pub i32);

impl Candidate {
    pub const LEAST: Self = Self(i32::MIN);

    #[inline(always)]
    pub fn new(cell: Cell) -> Self {
        Self(cell as i32)
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        self.0 as usize % CELLS
    }

    #[inline(always)]
    pub fn rating(self) -> i32 {
        self.0 >> CELLS.ilog2()
    }

    #[inline(always)]
    pub fn add(&mut self, rating: i32) {
        self.0 = self.0.wrapping_add(rating << CELLS.ilog2());
    }
}

/// Which of some cells become moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    All,
    /// Those where a stone does something, if there are enough to choose from.
    Lively,
}

/// With fewer lively cells than this, the best move is often elsewhere.
const FEWEST_LIVELY: usize = 8;

/// The moves of one node that have not been tried yet.
#[derive(Default)]
pub(super) struct MoveList {
    /// The first `count` are the moves.
    room: Box<[Candidate]>,
    count: usize,
    /// The rating that a certain move would have.
    certainty: i32,
}

/// The bits of a float are nearly its logarithm: this many for each [`NAT`]th of a natural unit.
pub(super) const FLOAT_BITS_PER_RATING: i32 = (8_388_608.0 * std::f64::consts::LOG2_E) as i32 / NAT;

/// The bits of the float that [`odds`] gives for no surprise.
pub(super) const CERTAIN: i32 = 65_536f32.to_bits().cast_signed();

/// Any more would give odds below 1.
pub(super) const MOST_SURPRISE: i32 = 11 * NAT;

/// Roughly 65,536 times the probability that a surprise stands for, and at least 1.
#[inline(always)]
pub(super) fn odds(surprise: i32) -> i32 {
    f32::from_bits((CERTAIN - surprise.clamp(0, MOST_SURPRISE) * FLOAT_BITS_PER_RATING).cast_unsigned()) as i32
}

impl MoveList {
    /// Starts again with those of `cells` that are wanted, unrated.
    #[inline(always)]
    fn fill(&mut self, cells: &CellSet, is_wanted: impl Fn(Cell) -> bool) {
        let (room, mut kept) = (&mut *self.room, 0);
        for cell in cells.iter() {
            // Writing every cell, and keeping only some, spares a branch that could not be predicted.
            room[kept] = Candidate::new(cell);
            kept += usize::from(is_wanted(cell));
        }
        self.count = kept;
    }

    fn retain(&mut self, mut is_wanted: impl FnMut(Cell) -> bool) {
        for index in (0..self.count).rev() {
            if !is_wanted(self.room[index].cell()) {
                self.remove(index);
            }
        }
    }

    /// The order means nothing, so the last move fills the gap.
    #[inline(always)]
    fn remove(&mut self, index: usize) {
        self.count -= 1;
        self.room[index] = self.room[self.count];
    }

    #[inline(always)]
    fn moves(&mut self) -> &mut [Candidate] {
        &mut self.room[..self.count]
    }

    /// The likeliest move left, and its surprise: minus its log-probability, times [`NAT`].
    pub fn pop(&mut self) -> Option<(Cell, i32)> {
        let best = likeliest(self.moves());
        let index = self.moves().iter().position(|&candidate| candidate == best)?;
        self.remove(index);
        Some((best.cell(), self.certainty - best.rating()))
    }

    /// A log-sum-exp in integers, which is the same on every platform.
    fn normalise(&mut self) {
        let top = likeliest(self.moves()).rating();
        let total = total_odds(self.moves(), top);
        self.certainty =
            top.saturating_add(((total.max(1) as f32).to_bits().cast_signed() - CERTAIN) / FLOAT_BITS_PER_RATING);
    }
}

impl Searcher {
    /// Fills `list` with the legal moves among `cells`, rated by the network and by what has
    /// worked elsewhere in this search.
    pub fn generate(&mut self, cells: &CellSet, breadth: Breadth, layer: &Layer, ply: usize, list: &mut MoveList) {
        let area = self.board.size() * self.board.size();
        if list.room.len() < area {
            list.room = vec![Candidate::LEAST; area].into();
        }
        if breadth == Breadth::Lively {
            list.fill(cells, |cell| self.board.is_lively(cell));
        }
        if breadth == Breadth::All || list.count < FEWEST_LIVELY {
            list.fill(cells, |_| true);
        }
        if self.board.has(self.board.mover(), threat::SUSPECT) {
            list.retain(|cell| !self.board.is_forbidden(cell));
        }
        self.evaluator.rate(&self.board, layer, list.moves());
        let reputation = self.reputation(ply);
        list.moves().iter_mut().for_each(|candidate| candidate.add(reputation(candidate.cell())));
        list.normalise();
    }
}
