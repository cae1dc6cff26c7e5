//! Iterative deepening over the moves at the root.

use super::branches::Effort;
use super::cells::{Cell, CellSet, NOWHERE};
use super::history::History;
use super::moves::{Breadth, MoveList};
use super::pruning::LaterMove;
use super::score::{INFINITE, LIKELY_WIN, PROVEN, Score, win_in};
use super::search::{Node, PLY, Poll, Searcher};
use super::shapes::threat;
use super::transpositions::MAX_DEPTH;
use crate::base::Sort;

/// Iterations spent looking for a quicker win, or a longer defence, once the result is known.
const ITERATIONS_AFTER_PROOF: u32 = 2;
/// When there is only one move to consider, this many iterations give it a worth.
const FORCED_MOVE_DEPTH: u32 = 8;

#[derive(Clone, Debug)]
pub(super) struct RootMove {
    pub cell: Cell,
    pub surprise: i32,
    pub score: Score,
    /// Whether `score` comes from a search of this move.
    pub searched: bool,
    /// The expected continuation after `cell`.
    pub line: Vec<Cell>,
}

/// A search in progress. The first `lines` moves are the best, in order.
pub(super) struct Root {
    pub moves: Vec<RootMove>,
    pub lines: usize,
    /// The iterations finished.
    pub depth: u32,
    proven_for: u32,
}

impl Root {
    /// Whether there is one move only, and it has a worth.
    pub fn is_forced(&self) -> bool {
        self.moves.len() == 1 && self.depth >= FORCED_MOVE_DEPTH
    }

    /// Whether deeper search can tell nothing more.
    pub fn is_finished(&self) -> bool {
        self.moves.is_empty() || self.proven_for > ITERATIONS_AFTER_PROOF || self.depth as i32 >= MAX_DEPTH / PLY
    }
}

impl Searcher {
    /// Prepares to find the best `lines` moves. The list is empty only if no move is legal.
    pub fn begin(&mut self, lines: usize) -> Root {
        (self.nodes, self.stopped) = (0, false);
        self.limit_nodes(u64::MAX);
        self.histories.iter_mut().for_each(History::fade);
        self.plies.iter_mut().for_each(|ply| ply.killer = NOWHERE);
        let (value, layer) = self.evaluator.evaluate(&self.board);
        let win = self.board.win_at_sight();
        let mut list = MoveList::default();
        let (mut moves, mut listed) = (Vec::new(), CellSet::default());
        // Later sets matter only when the earlier ones hold too few legal moves.
        for cells in self.root_cells(win.map(|(cell, _)| cell)) {
            self.generate(&cells, Breadth::All, &layer, 0, &mut list);
            while let Some((cell, surprise)) = list.pop() {
                if !listed.contains(cell) {
                    listed.insert(cell);
                    moves.push(RootMove { cell, surprise, score: value, searched: false, line: Vec::new() });
                }
            }
            if moves.len() >= lines {
                break;
            }
        }
        if let Some((_, plies)) = win {
            moves[0].score = win_in(plies);
        }
        Root { lines: lines.min(moves.len()), moves, depth: 0, proven_for: 0 }
    }

    fn root_cells(&self, win: Option<Cell>) -> [CellSet; 5] {
        let board = &self.board;
        let mut wins = CellSet::default();
        win.into_iter().for_each(|cell| wins.insert(cell));
        let urgent = if board.has(board.waiter(), threat::FIVE) {
            board.cells_making(board.waiter(), threat::FIVE)
        } else {
            board.candidates()
        };
        // When nothing saves the game, block something all the same.
        let token = board.cells_making(board.waiter(), threat::WINNING_FOUR);
        [wins, urgent, token, board.neighbourhood(), *board.empty()]
    }

    /// Runs one more iteration. If it is stopped, the best moves so far still come first.
    pub fn deepen(&mut self, root: &mut Root, poll: Poll) {
        let depth = (root.depth as i32 + 1) * PLY;
        for rank in 0..root.lines {
            let moves = &mut root.moves[rank..];
            let expected = moves[0].score;
            let mut width =
                if root.depth < 3 || expected.abs() >= LIKELY_WIN { 2 * INFINITE } else { self.tuning.aspiration };
            let (mut alpha, mut beta) = ((expected - width).max(-INFINITE), (expected + width).min(INFINITE));
            loop {
                let score = self.search_root(moves, Node { alpha, beta, depth, ply: 0, expects_cut: false }, poll);
                if self.stopped {
                    return;
                }
                width = if score.abs() >= LIKELY_WIN { 2 * INFINITE } else { width * 2 };
                if score <= alpha {
                    alpha = (score - width).max(-INFINITE);
                } else if score >= beta {
                    beta = (score + width).min(INFINITE);
                } else {
                    break;
                }
            }
            root.moves[..=rank].order_by_key(|root_move| -root_move.score);
        }
        root.depth += 1;
        let proven = root.moves[..root.lines].iter().all(|root_move| root_move.score.abs() > PROVEN);
        root.proven_for = if proven { root.proven_for + 1 } else { 0 };
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node, poll: Poll) -> Score {
        let mut best_score = -INFINITE;
        for index in 0..moves.len() {
            let RootMove { cell, surprise, .. } = moves[index];
            let later = LaterMove { surprise, tried: index, deficit: 0 };
            // The root looks a little wider than other nodes, and at everything before it gives up.
            let wider = Node { depth: node.depth + self.tuning.root_slack, ..node };
            if best_score > -LIKELY_WIN && self.is_prunable(wider, later, best_score) {
                continue;
            }
            self.plies[1].line.clear();
            let score = if self.board.threats(cell, self.board.mover()) == threat::FIVE {
                win_in(1)
            } else {
                let reduction = (self.reduction(node, later) - self.tuning.root_allowance).max(0);
                self.search_move(
                    node,
                    cell,
                    if index == 0 { Effort::First(0) } else { Effort::Reduced(reduction) },
                    poll,
                )
            };
            if self.stopped {
                break;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (moves[index].score, moves[index].searched) = (score, true);
                moves[index].line.clone_from(&self.plies[1].line);
                moves[..=index].rotate_right(1);
                node.alpha = score;
                if score >= node.beta {
                    break;
                }
            }
        }
        best_score
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::board::Board;
    use super::super::cells::cell_at;
    use super::super::evaluator::Evaluator;
    use super::super::kernels::Kernels;
    use super::super::network::{Network, WEIGHTS};
    use super::super::patterns::Patterns;
    use super::super::transpositions::Transpositions;
    use super::Searcher;
    use crate::games::gomoku::Rule;

    fn nodes_to_depth_ten(rule: Rule, kernels: Kernels) -> u64 {
        let evaluator = Evaluator::new(Arc::new(Network::from_bytes(WEIGHTS).unwrap()), kernels);
        let board = Board::new(Arc::new(Patterns::new(rule)), 15);
        let mut searcher = Searcher::new(board, evaluator, Arc::new(Transpositions::new(1 << 16)));
        for (column, row) in [(9, 1), (13, 4), (9, 4), (9, 3), (9, 5), (13, 1), (11, 1), (11, 4), (11, 3), (10, 4)] {
            searcher.play(cell_at(column, row));
        }
        let mut root = searcher.begin(1);
        (0..10).for_each(|_| searcher.deepen(&mut root, &mut |_| false));
        searcher.nodes
    }

    /// A change that is not meant to alter play must leave these counts alone. One that is must win a match.
    #[test]
    fn the_node_count_of_a_search_is_pinned() {
        for kernels in Kernels::supported() {
            let counts = [Rule::Freestyle, Rule::Standard, Rule::Renju].map(|rule| nodes_to_depth_ten(rule, kernels));
            assert_eq!(counts, [9_670, 9_272, 6_624], "with {kernels:?}");
        }
    }
}
