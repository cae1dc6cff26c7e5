//! What has lately refuted moves elsewhere in a search, and so may do it again.

use super::cells::{CELLS, Cell, NOWHERE};
use super::search::{Node, Searcher};

/// The record of a cell that has always refuted.
const PERFECT: i32 = 1024;

/// One colour's refutations.
pub(super) struct History {
    /// How often each cell has lately refuted a move, up to [`PERFECT`].
    records: [i16; CELLS],
    /// What last refuted each of the other colour's moves.
    counters: [u16; CELLS],
}

impl Default for History {
    fn default() -> Self {
        Self { records: [0; CELLS], counters: [NOWHERE as u16; CELLS] }
    }
}

impl History {
    /// Makes what is known so far count for less than what the next search finds.
    pub fn fade(&mut self) {
        self.records.iter_mut().for_each(|record| *record /= 2);
    }

    /// Each step is a share of the way left, so old results fade.
    fn pull(&mut self, cell: Cell, target: i32, share: i32) {
        let record = &mut self.records[cell % CELLS];
        *record += ((target - i32::from(*record)) * share / PERFECT) as i16;
    }
}

impl Searcher {
    pub fn reward(&mut self, node: Node, refutation: Cell, failures: &[Cell]) {
        self.plies[node.ply].killer = refutation;
        let history = &mut self.histories[self.board.mover()];
        history.counters[self.board.recent(0)] = refutation as u16;
        let share = (node.depth * self.tuning.history_pace / 4).clamp(8, PERFECT / 4);
        history.pull(refutation, PERFECT, share);
        failures.iter().for_each(|&cell| history.pull(cell, -PERFECT, share));
    }

    /// What its past adds to the rating of a move at `ply`.
    pub fn reputation(&self, ply: usize) -> impl Fn(Cell) -> i32 + '_ {
        let (history, tuning) = (&self.histories[self.board.mover()], &self.tuning);
        let killer = self.plies[ply].killer;
        let counter = Cell::from(history.counters[self.board.recent(0)]);
        let (history_bonus, killer_bonus, counter_bonus) =
            (tuning.history_bonus, tuning.killer_bonus, tuning.counter_bonus);
        move |cell| {
            i32::from(history.records[cell]) * history_bonus / PERFECT
                + i32::from(cell == killer) * killer_bonus
                + i32::from(cell == counter) * counter_bonus
        }
    }
}
