//! Running the network on a board as stones come and go.

use std::sync::Arc;

use super::board::{Board, Colour};
use super::cells::{CELLS, Cell, NOWHERE, STRIDE};
use super::kernels::{Kernels, KnightChange, add, dot, rectify};
use super::knights::{Knights, LEAPS, TAKEN, leap};
use super::moves::Candidate;
use super::network::{CHANNELS, Layer, Network, TOTAL_SCALE, Totals, WEIGHT_BITS, head, summaries};
use super::score::{LOGIT, MOST, Score};
use super::shapes::threat;
use super::unroll::each;

/// A network following one board. It catches up only when asked for a value.
#[derive(Clone)]
pub(super) struct Evaluator {
    network: Arc<Network>,
    kernels: Kernels,
    /// The stones of the last position that was evaluated, and their patterns.
    stones: Vec<(Cell, Colour)>,
    knights: Box<Knights>,
    /// For each evaluated position on the way there, its number of stones and its totals.
    known: Vec<(usize, Totals)>,
    /// Reused, to spare an allocation.
    knight_changes: Vec<KnightChange>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>, kernels: Kernels) -> Self {
        // Cells that see no stone have no features.
        let known = vec![(0, [[0; CHANNELS]; 2])];
        Self { network, kernels, stones: Vec::new(), knights: Knights::new(), known, knight_changes: Vec::new() }
    }

    /// Must be called whenever the board drops to `stones` stones.
    #[inline]
    pub fn rewind(&mut self, stones: usize) {
        while self.stones.len() > stones {
            self.known.pop();
            let kept = self.known.last().map_or(0, |&(kept, _)| kept);
            for &stone in &self.stones.as_slice()[kept..] {
                self.knights.remove(stone);
            }
            self.stones.truncate(kept);
        }
    }

    /// Follows the lines under the old knight's patterns, and then those patterns on the lines as they are now.
    fn catch_up(&mut self, board: &Board) {
        let Self { network, kernels, stones, knights, known, knight_changes } = self;
        let (first, latest) = (stones.len(), known.len());
        known.extend_from_within(latest - 1..);
        let (known_stones, totals) = &mut known.as_mut_slice()[latest];
        *known_stones = board.stones();
        let count = board.stones() - first;
        // Each stone takes its own cell, and is seen from eight.
        let needed = count * (1 + LEAPS.len());
        if knight_changes.len() < needed {
            knight_changes.resize(needed, KnightChange::default());
        }
        let knight_changes = &mut knight_changes.as_mut_slice()[..needed];
        let (taken, seen) = knight_changes.split_at_mut(count);
        for number in first..board.stones() {
            let (stone, changes) = (board.stone(number), board.changes(number));
            stones.push(stone);
            taken[number - first] =
                KnightChange { star: changes[0].old_star(), old: knights.pattern(stone.0), new: TAKEN };
            kernels.accumulate(&network.value_rows, knights, &changes[1..], totals);
        }
        for (seen, number) in seen.as_chunks_mut().0.iter_mut().zip(first..) {
            let stone = board.stone(number);
            *seen = each!(index in [0, 1, 2, 3, 4, 5, 6, 7] => {
                let cell = leap(stone.0, index);
                let old = knights.pattern(cell);
                knights.show(stone, index);
                KnightChange { star: board.star(cell), old, new: knights.pattern(cell) }
            });
        }
        kernels.accumulate(&network.value_rows, knights, knight_changes, totals);
    }

    /// The value for the mover, and the layer that [`Self::rate`] needs.
    pub fn evaluate(&mut self, board: &Board) -> (Score, Layer) {
        if self.stones.len() < board.stones() {
            self.catch_up(board);
        }
        let totals = &self.known.as_slice()[self.known.len() - 1].1;
        let head = &self.network.heads[head(board)];
        let [own, other] = summaries(board);
        let (own, other) = (&head.first_biases[own], &head.first_biases[other]);
        let first = self.kernels.multiply(&head.first, [&totals[board.mover()], &totals[board.waiter()]]);
        let first = rectify(add(add(first, own), other));
        let second = rectify(add(self.kernels.multiply(&head.second, [&first]), &head.second_bias));
        let value = dot(&second, &head.value) >> WEIGHT_BITS;
        ((value * LOGIT / (1.0 / TOTAL_SCALE) as Score).clamp(-MOST, MOST), first)
    }

    /// Sets the rating of each of `moves` in an evaluated position: its log-odds of being best, plus a constant.
    pub fn rate(&self, board: &Board, layer: &Layer, moves: &mut [Candidate]) {
        let head = &self.network.heads[head(board)];
        let gate = add(self.kernels.multiply(&head.gate, [layer]), &head.gate_bias);
        self.kernels.rate(&self.network.policy_rows, &self.knights, &gate, board, moves);
        // An unknown stone is put on a row far below the board, where it favours no cell.
        let recent = [0, 1].map(|age| board.recent(age).min(NOWHERE - STRIDE / 2));
        for candidate in moves.iter_mut() {
            let nearness =
                |age: usize| i32::from(head.nearness[age][(candidate.cell() + CELLS - recent[age]) % (2 * CELLS)]);
            candidate.add(nearness(0) + nearness(1));
        }
        if board.faces_fork() {
            let (of_four_threes, of_threes) =
                (board.spoilers(threat::FOUR_THREE), board.spoilers(threat::DOUBLE_THREE));
            for candidate in moves {
                let cell = candidate.cell();
                let spoils = usize::from(of_four_threes.contains(cell)) + 2 * usize::from(of_threes.contains(cell));
                candidate.add(head.spoiling[spoils] - head.spoiling[0]);
            }
        }
    }
}
