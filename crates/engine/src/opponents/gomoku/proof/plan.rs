//! How what a prover has found becomes a [`Plan`].

use super::super::board::Board;
use super::super::cells::Cell;
use super::super::player::move_to;
use super::super::shapes::threat;
use super::budget::ByKey;
use super::check::{Plan, Step};
use super::forcing::{after_a_pass, unstoppable_fours};
use crate::base::Sort;

/// The attack to play in a position, or the defences that need an answer of their own.
type ProvedMoves<'a> = &'a dyn Fn(&Board) -> Vec<Cell>;

/// The plan for the mover, whose win `moves` knows.
pub(super) fn gather(board: &mut Board, moves: ProvedMoves<'_>) -> Plan {
    let mut gatherer = Gatherer { steps: Vec::new(), known: ByKey::default() };
    let first = gatherer.step_for(board, moves);
    Plan { steps: gatherer.steps, first }
}

/// The plan for a line of fours and their blocks.
pub(super) fn of_line(board: &mut Board, line: &[Cell]) -> Plan {
    let start = board.stones();
    gather(board, &|board| line.get(board.stones() - start).copied().into_iter().collect())
}

struct Gatherer {
    steps: Vec<Step>,
    /// The step for each position, so that two ways to one position share it.
    known: ByKey<usize>,
}

impl Gatherer {
    fn step_for(&mut self, board: &mut Board, moves: ProvedMoves<'_>) -> usize {
        if let Some(&step) = self.known.get(&board.key()) {
            return step;
        }
        let step = self.add(board, moves(board)[0], moves);
        self.known.insert(board.key(), step);
        step
    }

    fn add(&mut self, board: &mut Board, attack: Cell, moves: ProvedMoves<'_>) -> usize {
        let mut step = Step { attack: move_to(attack), answers: Vec::new(), threats: Vec::new(), stones: 1 };
        if board.threats(attack, board.mover()) != threat::FIVE {
            board.play(attack);
            for defence in moves(board) {
                board.play(defence);
                step.answers.push((move_to(defence), self.step_for(board, moves)));
                board.undo();
            }
            step.threats = after_a_pass(board, |board| self.add_threats(board));
            board.undo();
            step.answers.order_by_key(|&(_, next)| std::cmp::Reverse(self.steps[next].stones));
            let sequels = step.answers.iter().map(|(_, next)| next).chain(&step.threats);
            step.stones = 2 + sequels.map(|&next| self.steps[next].stones).max().unwrap_or(0);
        }
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// The mover's fives, or failing those its unstoppable fours.
    fn add_threats(&mut self, board: &mut Board) -> Vec<usize> {
        let mut cells: Vec<Cell> = board.cells_making(board.mover(), threat::FIVE).iter().collect();
        if cells.is_empty() {
            cells = unstoppable_fours(board);
        }
        cells.into_iter().map(|cell| self.add(board, cell, &|_| Vec::new())).collect()
    }
}
