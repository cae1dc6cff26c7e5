//! What the trainer needs of the engine. Not part of the stable API.

use std::sync::Arc;

use super::board::Board;
use super::cells::Cell;
use super::kernels::Kernels;
use super::network::{self, Evaluator, Network};
pub use super::network::{
    CHANNELS, HEADS, HIDDEN, HINTS, MAGIC, POLICY_SCALE, SUMMARIES, TOTAL_SCALE, WEIGHTS, layout,
};
pub use super::patterns::PATTERNS;
use super::patterns::Patterns;
use super::score::{LOGIT, Score};
use super::search::Searcher;
use super::shapes::{SIDES, Shapes, threat};
use super::table::Table;
use crate::games::gomoku::Rule;

/// The number of groups that [`pattern_groups`] names.
pub const GROUPS: usize = 2 * SIDES * SIDES / 4 + 64;

/// For each pattern with a stone in it, three groups of like patterns, through which rare patterns
/// learn from common ones: the same own stones, the same enemy stones, and the same two shapes.
pub fn pattern_groups() -> Vec<Option<[usize; 3]>> {
    let patterns = Patterns::new(Rule::Freestyle);
    let mut groups = vec![None; PATTERNS];
    for cells in 0..1u32 << 16 {
        let window = 3 | (cells & 0xff) << 2 | (cells >> 8) << 12 | 3 << 20;
        let (before, after) = patterns.sides(window);
        let [own, enemy] = [0, 1].map(|colour| {
            let (one, other) = (before.codes[colour], after.codes[colour]);
            let shape = patterns.shapes[colour].shape[Shapes::index(one, other)];
            (usize::from(one.min(other)) * SIDES / 2 + usize::from(one.max(other)), shape as usize)
        });
        let is_bare = |codes: [u8; 2]| codes[0] == codes[1];
        if !(is_bare(before.codes) && is_bare(after.codes)) {
            let stride = SIDES * SIDES / 4;
            groups[usize::from(patterns.read(window).pattern())] =
                Some([own.0, stride + enemy.0, 2 * stride + own.1 * 8 + enemy.1]);
        }
    }
    groups
}

/// The network's inputs in one position. Patterns are as the mover sees them; flipping the lowest
/// bit gives the waiter's view.
pub struct Inputs {
    /// The patterns of every empty cell, the candidate moves first.
    pub stars: Vec<[u16; 4]>,
    /// The candidate moves.
    pub moves: Vec<Cell>,
    /// The hints of each candidate move.
    pub hints: Vec<[u8; 3]>,
    /// Rows after [`layout::SUMMARY`].
    pub summaries: [usize; 2],
    /// Which of the [`HEADS`] applies.
    pub head: usize,
}

/// An engine with weights of the caller's choice. A cell is `row * 32 + column`.
pub struct Trainee(Searcher);

impl Trainee {
    /// `None` if `weights` is not a weights file.
    pub fn new(weights: &[u8], rule: Rule, size: usize) -> Option<Self> {
        let evaluator = Evaluator::new(Arc::new(Network::from_bytes(weights)?), Kernels::fastest());
        let board = Board::new(Arc::new(Patterns::new(rule)), size);
        Some(Self(Searcher::new(board, evaluator, Arc::new(Table::new(1 << 20)))))
    }

    /// Takes back every move.
    pub fn restart(&mut self) {
        while self.0.board.stones() > 0 {
            self.0.undo();
        }
    }

    /// Whether the mover may play `cell`.
    pub fn is_legal(&mut self, cell: Cell) -> bool {
        self.0.board.empty().contains(cell) && !self.0.board.is_forbidden(cell)
    }

    /// Plays a legal move.
    pub fn play(&mut self, cell: Cell) {
        self.0.play(cell);
    }

    /// Whether the mover wins without any search.
    pub fn wins_at_sight(&self) -> bool {
        self.0.board.win_at_sight().is_some()
    }

    /// The mover's log-odds of winning, without search.
    pub fn evaluate(&mut self) -> f32 {
        log_odds(self.0.evaluator.evaluate(&self.0.board).0)
    }

    /// The candidate moves with their probabilities, likeliest first.
    pub fn policy(&mut self) -> Vec<(Cell, f32)> {
        let odds = |surprise: i32| (-surprise as f32 / network::NAT as f32).exp();
        self.0.begin(1).moves.iter().map(|root_move| (root_move.cell, odds(root_move.surprise))).collect()
    }

    /// The best move and its log-odds after about `nodes` nodes, and the nodes used.
    pub fn search(&mut self, nodes: u64) -> Option<(Cell, f32, u64)> {
        self.0.table.grow_older();
        let mut root = self.0.begin(1);
        let nodes = if root.moves.len() == 1 { nodes / 8 } else { nodes };
        while !root.is_finished() && !self.0.stopped && self.0.nodes < nodes * 2 / 3 {
            self.0.deepen(&mut root, &mut |used| used >= 2 * nodes);
        }
        root.moves.first().map(|best| (best.cell, log_odds(best.score), self.0.nodes))
    }

    /// `None` where the search never asks the network.
    pub fn inputs(&self) -> Option<Inputs> {
        let board = &self.0.board;
        if board.win_at_sight().is_some() || board.has(board.waiter(), threat::FIVE) {
            return None;
        }
        let candidates = board.candidates();
        let moves: Vec<Cell> = candidates.iter().collect();
        let cells = moves.iter().copied().chain(board.empty().iter().filter(|&cell| !candidates.contains(cell)));
        let stars = cells.map(|cell| board.star(cell).map(|pattern| pattern ^ board.mover() as u16)).collect();
        Some(Inputs {
            stars,
            hints: network::hints(board, &moves),
            moves,
            summaries: network::summaries(board),
            head: network::head(board),
        })
    }
}

fn log_odds(score: Score) -> f32 {
    score as f32 / LOGIT as f32
}
