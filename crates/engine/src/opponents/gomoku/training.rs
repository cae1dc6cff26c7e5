//! What the trainer needs of the engine. Not part of the stable API.

use std::sync::Arc;

use super::board::Board;
use super::cells::Cell;
use super::evaluator::Evaluator;
use super::kernels::Kernels;
use super::knights::{Knights, LONELY};
use super::network::{self, Network};
pub use super::network::{
    CHANNELS, HEADS, HIDDEN, HINTS, MAGIC, PATTERNS, POLICY_SCALE, SUMMARIES, TOTAL_SCALE, WEIGHTS, layout,
};
use super::patterns::{LINE_PATTERNS, Patterns};
pub use super::score::LOGIT;
use super::score::Score;
use super::search::Searcher;
use super::shapes::{SIDES, Shapes, threat};
use super::transpositions::Transpositions;
pub use super::tuning::{MARGINS, Margin, Tuning};
use crate::games::gomoku::Rule;

/// The number of groups that [`pattern_groups`] names.
pub const GROUPS: usize = SHAPE_GROUPS + 64;
const KNIGHT_GROUPS: usize = 2 * SIDES * SIDES / 4;
const SHAPE_GROUPS: usize = KNIGHT_GROUPS + 11 * 9;

/// For each pattern with a stone in it, three groups of like patterns, through which rare patterns
/// learn from common ones: the same own stones, the same enemy stones, and the same two shapes.
/// For knight's patterns, it is the numbers of stones that are the same.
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
                Some([own.0, stride + enemy.0, SHAPE_GROUPS + own.1 * 8 + enemy.1]);
        }
    }
    for (pattern, [black, white]) in Knights::new().counts() {
        for (pattern, own, enemy) in [(pattern, black, white), (pattern ^ 1, white, black)] {
            let alike = [own, 9 + enemy, (2 + own) * 9 + enemy];
            groups[LINE_PATTERNS + usize::from(pattern)] = Some(alike.map(|group| KNIGHT_GROUPS + group));
        }
    }
    groups
}

/// The network's inputs in one position. Patterns are as the mover sees them; flipping the lowest
/// bit gives the waiter's view.
pub struct Inputs {
    /// The candidate moves, then the other empty cells that see a stone.
    pub cells: Vec<u16>,
    /// The rows of each of those cells: four for its lines, then one for its knight's pattern.
    pub stars: Vec<[u16; 5]>,
    /// The hints of each candidate move.
    pub hints: Vec<[u8; 3]>,
    /// Rows after [`layout::SUMMARY`].
    pub summaries: [usize; 2],
    /// Which of the [`HEADS`] applies.
    pub head: usize,
}

/// Turns games into [`Inputs`], keeping the tables that this takes.
pub struct Replay {
    holds_stone: Vec<bool>,
    boards: Vec<Board>,
    no_knights: Box<Knights>,
}

impl Default for Replay {
    fn default() -> Self {
        let holds_stone = pattern_groups().iter().map(Option::is_some).collect();
        Self { holds_stone, boards: Vec::new(), no_knights: Knights::new() }
    }
}

impl Replay {
    /// The inputs before each of `stones`, or `None` where the search never asks the network.
    pub fn inputs(&mut self, rule: Rule, size: usize, stones: impl Iterator<Item = Cell>) -> Vec<Option<Inputs>> {
        let known = self.boards.iter().position(|board| (board.rule(), board.size()) == (rule, size));
        let index = known.unwrap_or_else(|| {
            self.boards.push(Board::new(Arc::new(Patterns::new(rule)), size));
            self.boards.len() - 1
        });
        let (mut board, mut knights) = (self.boards[index].clone(), self.no_knights.clone());
        let mut positions = Vec::new();
        for stone in stones {
            positions.push(self.read(&board, &knights));
            knights.add((stone, board.mover()));
            board.play(stone);
        }
        positions
    }

    fn read(&self, board: &Board, knights: &Knights) -> Option<Inputs> {
        if board.win_at_sight().is_some() || board.has(board.waiter(), threat::FIVE) {
            return None;
        }
        let candidates = board.candidates();
        let mut cells: Vec<Cell> = candidates.iter().collect();
        let hints = network::hints(board, &cells);
        let rows = |cell: Cell| {
            let ([a, b, c, d], knight) = (board.star(cell), knights.pattern(cell));
            // The first row of a table stays zero.
            [a, b, c, d, if knight == LONELY { 0 } else { LINE_PATTERNS as u16 + knight }]
        };
        let sees_stone = |cell: Cell| rows(cell).iter().any(|&pattern| self.holds_stone[usize::from(pattern)]);
        cells.extend(board.empty().iter().filter(|&cell| !candidates.contains(cell) && sees_stone(cell)));
        Some(Inputs {
            cells: cells.iter().map(|&cell| cell as u16).collect(),
            stars: cells.iter().map(|&cell| rows(cell).map(|pattern| pattern ^ board.mover() as u16)).collect(),
            hints,
            summaries: network::summaries(board),
            head: network::head(board),
        })
    }
}

/// An engine with weights of the caller's choice. A cell is `row * 32 + column`.
pub struct Trainee(Searcher);

impl Trainee {
    /// `None` if `weights` is not a weights file.
    pub fn new(weights: &[u8], rule: Rule, size: usize) -> Option<Self> {
        let evaluator = Evaluator::new(Arc::new(Network::from_bytes(weights)?), Kernels::fastest());
        let board = Board::new(Arc::new(Patterns::new(rule)), size);
        Some(Self(Searcher::new(board, evaluator, Arc::new(Transpositions::new(1 << 20)))))
    }

    /// Searches with these margins from now on.
    pub fn tune(&mut self, tuning: Tuning) {
        self.0.tuning = tuning;
    }

    /// Takes back every move.
    pub fn restart(&mut self) {
        while self.0.board.stones() > 0 {
            self.0.undo();
        }
    }

    /// Forgets all that earlier searches found, and takes a table that suits `nodes` nodes a move.
    pub fn forget(&mut self, nodes: u64) {
        self.0.table = Arc::new(Transpositions::new((12 * nodes).clamp(1 << 20, 256 << 20) as usize));
        self.0.histories = Default::default();
    }

    /// Whether the mover may play `cell`.
    pub fn is_legal(&mut self, cell: Cell) -> bool {
        self.0.board.is_legal(cell)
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

    /// The best move and its score after about `nodes` nodes.
    pub fn search(&mut self, nodes: u64) -> Option<(Cell, Score)> {
        self.0.table.grow_older();
        let mut root = self.0.begin(1);
        let nodes = if root.moves.len() == 1 { nodes / 8 } else { nodes };
        while !root.is_finished() && !self.0.stopped && self.0.nodes < nodes * 2 / 3 {
            self.0.deepen(&mut root, &mut |used| used >= 2 * nodes);
        }
        root.moves.first().map(|best| (best.cell, best.score))
    }

    /// The same, but stopped at `nodes` nodes wherever it has got to, as in a match.
    pub fn search_exactly(&mut self, nodes: u64) -> Option<(Cell, Score)> {
        self.0.table.grow_older();
        let mut root = self.0.begin(1);
        self.0.limit_nodes(nodes);
        while !self.0.stopped && !root.is_finished() && !root.is_forced() {
            self.0.deepen(&mut root, &mut |_| false);
        }
        root.moves.first().map(|best| (best.cell, best.score))
    }
}

fn log_odds(score: Score) -> f32 {
    score as f32 / LOGIT as f32
}
