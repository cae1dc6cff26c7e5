//! Principal-variation search, in which a move costs more depth the more it surprises the policy.

use std::sync::Arc;

use super::board::Board;
use super::branches::Survey;
use super::cells::{Cell, NOWHERE};
use super::evaluator::Evaluator;
use super::history::History;
use super::moves::MoveList;
use super::score::{LIKELY_WIN, Score, recount, win_in};
use super::shapes::threat;
use super::transpositions::{Bound, Entry, MAX_DEPTH, Transpositions};
use super::tuning::Tuning;

/// Depths are counted in eighths of a quiet move.
pub(super) const PLY: i32 = 8;
pub(super) const MAX_PLY: usize = 160;
/// Nodes between two looks at the stop signal.
const POLL_INTERVAL: u64 = 512;

/// What the search remembers about one distance from the root.
pub(super) struct Ply {
    pub killer: Cell,
    pub line: Vec<Cell>,
    pub moves: MoveList,
    /// Whether the mover here is trying a pass.
    is_passing: bool,
}

/// One thread's search.
pub(super) struct Searcher {
    pub board: Board,
    pub evaluator: Evaluator,
    pub table: Arc<Transpositions>,
    pub tuning: Tuning,
    /// By colour.
    pub histories: [History; 2],
    pub plies: Box<[Ply]>,
    /// Stones placed, in the main search and the search by fours.
    pub nodes: u64,
    pub node_limit: u64,
    pub next_poll: u64,
    pub stopped: bool,
}

/// Asked now and then with the node count; `true` ends the search.
pub(super) type Poll<'a> = &'a mut dyn FnMut(u64) -> bool;

/// The question that one node is asked.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
    /// Whether one of the first moves is expected to reach beta.
    pub expects_cut: bool,
}

impl Node {
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether the question is about an estimate. One about a forced result allows no guesses.
    pub fn is_undecided(self) -> bool {
        self.alpha > -LIKELY_WIN && self.beta < LIKELY_WIN
    }

    #[inline(always)]
    pub fn child(self, cost: i32) -> Self {
        let expects_cut = !self.expects_cut && !self.is_principal();
        Self { alpha: -self.beta, beta: -self.alpha, depth: self.depth - cost, ply: self.ply + 1, expects_cut }
    }

    /// Asks only whether the score is above alpha.
    pub fn narrowed(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }
}

impl Searcher {
    pub fn new(board: Board, evaluator: Evaluator, table: Arc<Transpositions>) -> Self {
        let ply = || Ply { killer: NOWHERE, line: Vec::new(), moves: MoveList::default(), is_passing: false };
        Self {
            board,
            evaluator,
            table,
            tuning: Tuning::default(),
            histories: Default::default(),
            plies: std::iter::repeat_with(ply).take(MAX_PLY + 3).collect(),
            nodes: 0,
            node_limit: u64::MAX,
            next_poll: 0,
            stopped: false,
        }
    }

    /// Sets the budget. Even a search that is stopped at once gets a first few nodes, which take
    /// under a millisecond and find the simple tactics.
    pub fn limit_nodes(&mut self, nodes: u64) {
        (self.node_limit, self.next_poll) = (nodes, nodes.min(POLL_INTERVAL));
    }

    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        self.nodes += 1;
        self.board.play(cell);
    }

    #[inline]
    pub fn undo(&mut self) {
        self.board.undo();
        self.evaluator.rewind(self.board.stones());
    }

    pub fn search(&mut self, node: Node, poll: Poll) -> Score {
        let Node { alpha, beta, ply, .. } = node;
        self.plies[ply].line.clear();
        if self.nodes >= self.next_poll {
            self.next_poll = self.node_limit.min(self.nodes + POLL_INTERVAL);
            self.stopped |= self.nodes >= self.node_limit || poll(self.nodes);
        }
        if let Some((_, plies)) = self.board.win_at_sight() {
            return win_in(ply + plies);
        }
        if self.stopped || ply >= MAX_PLY || self.board.stones() == self.board.size() * self.board.size() {
            return 0;
        }
        if self.board.has(self.board.waiter(), threat::FIVE) {
            return self.block_four(node, poll);
        }
        // No line from here can beat a quicker win that is already known.
        if alpha >= win_in(ply + 3) {
            return win_in(ply + 3);
        }
        if beta <= -win_in(ply + 4) {
            return -win_in(ply + 4);
        }

        let from_root = |entry: Entry| Entry { score: recount(entry.score, -(ply as Score)), ..entry };
        let known = self.table.get(self.board.key()).map(from_root);
        if let Some(entry) = known.filter(|entry| self.is_settled(node, entry)) {
            return entry.score;
        }

        let (value, layer) = self.evaluator.evaluate(&self.board);
        let is_better_guess = |entry: &Entry| entry.settles(value, value) && entry.score.abs() < LIKELY_WIN;
        let estimate = known.filter(is_better_guess).map_or(value, |entry| entry.score);
        if let Some(score) = self.judge(node, estimate, known.is_none()) {
            return score;
        }
        if self.can_pass(node, estimate) && self.holds_after_pass(node, poll) {
            return beta;
        }
        self.branch(node, &Survey { known, estimate, layer }, poll)
    }

    /// The score, if it can be told without trying any move but fours.
    fn judge(&mut self, node: Node, estimate: Score, is_new: bool) -> Option<Score> {
        let horizon = self.horizon();
        let is_leaf = node.depth <= horizon;
        if node.beta > -LIKELY_WIN && (is_leaf || !node.is_principal()) {
            let margin = if is_leaf { 0 } else { self.futility_margin(node) };
            if estimate - margin >= node.beta {
                return Some(estimate - margin * self.tuning.futility_doubt / 8);
            }
        }
        // A position in the table has had its fours tried already.
        if is_new && let Some((best, end)) = self.win_by_fours(node.ply) {
            return Some(self.remember(Node { depth: MAX_DEPTH, ..node }, best, win_in(end), Bound::Lower));
        }
        let ends_here = is_leaf || self.is_hopeless(node, estimate);
        if ends_here && is_new {
            self.remember(Node { depth: horizon, ..node }, NOWHERE, estimate, Bound::Exact);
        }
        ends_here.then_some(estimate)
    }

    /// Whether a shallow search reaches beta though the opponent moves twice.
    fn holds_after_pass(&mut self, node: Node, poll: Poll) -> bool {
        if self.plies[node.ply - 1].is_passing {
            return false;
        }
        self.plies[node.ply].is_passing = true;
        self.board.pass();
        let score = -self.search(node.child(self.tuning.pass_cost + node.depth / 4), poll);
        self.board.pass();
        self.plies[node.ply].is_passing = false;
        score >= node.beta
    }

    /// The reply to a four is forced, so it costs no depth.
    fn block_four(&mut self, node: Node, poll: Poll) -> Score {
        let fives = self.board.cells_making(self.board.waiter(), threat::FIVE);
        let mut fives = fives.iter();
        match (fives.next(), fives.next()) {
            (Some(block), None) if !self.board.is_forbidden(block) => {
                self.table.prefetch(self.board.key_after(block));
                self.play(block);
                let score = -self.search(node.child(0), poll);
                self.undo();
                if node.is_principal() {
                    self.extend_line(node.ply, block);
                }
                score
            }
            _ => -win_in(node.ply + 2),
        }
    }

    pub fn extend_line(&mut self, ply: usize, cell: Cell) {
        let (here, below) = self.plies.split_at_mut(ply + 1);
        let line = &mut here[ply].line;
        line.clear();
        line.push(cell);
        line.extend(&below[0].line);
    }

    pub fn remember(&self, node: Node, best: Cell, score: Score, bound: Bound) -> Score {
        let entry = Entry { best, score: recount(score, node.ply as Score), depth: node.depth, bound };
        self.table.put(self.board.key(), entry);
        score
    }
}
