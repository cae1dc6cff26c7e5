//! Principal-variation search, in which a move costs more depth the more it surprises the policy.

use std::sync::Arc;

use super::board::Board;
use super::cells::{CELLS, Cell, NOWHERE};
use super::moves::MoveList;
use super::network::{Evaluator, Layer, NAT};
use super::score::{INFINITE, LIKELY_WIN, PROVEN, Score, recount, win_in};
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
    moves: MoveList,
}

/// One thread's search.
pub(super) struct Searcher {
    pub board: Board,
    pub evaluator: Evaluator,
    pub table: Arc<Transpositions>,
    pub tuning: Tuning,
    /// How often each cell has lately refuted a move, by colour.
    pub history: [[i16; CELLS]; 2],
    pub plies: Vec<Ply>,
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
}

impl Node {
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn child(self, cost: i32) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, depth: self.depth - cost, ply: self.ply + 1 }
    }

    /// Asks only whether the score is above alpha.
    fn narrowed(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }
}

impl Searcher {
    pub fn new(board: Board, evaluator: Evaluator, table: Arc<Transpositions>) -> Self {
        let ply = || Ply { killer: NOWHERE, line: Vec::new(), moves: MoveList::default() };
        Self {
            board,
            evaluator,
            table,
            tuning: Tuning::default(),
            history: [[0; CELLS]; 2],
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

    #[inline]
    pub fn play(&mut self, cell: Cell) {
        self.nodes += 1;
        self.board.play(cell);
    }

    #[inline]
    pub fn undo(&mut self) {
        self.board.undo();
        self.evaluator.rewind(self.board.stones());
    }

    fn search(&mut self, node: Node, poll: Poll) -> Score {
        let Node { alpha, beta, depth, ply } = node;
        self.plies[ply].line.clear();
        if self.nodes >= self.next_poll {
            self.next_poll = self.node_limit.min(self.nodes + POLL_INTERVAL);
            self.stopped |= self.nodes >= self.node_limit || poll(self.nodes);
        }
        if let Some((_, plies)) = self.board.win_at_sight() {
            return win_in(ply + plies);
        }
        if self.stopped || ply >= MAX_PLY || self.board.stones() == self.board.size().pow(2) {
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
        if let Some(entry) = known
            && (is_proof(&entry) || entry.settles(alpha, beta) && entry.depth >= depth && !node.is_principal())
        {
            return entry.score;
        }

        let (value, layer) = self.evaluator.evaluate(&self.board);
        let is_better_guess = |entry: &Entry| entry.settles(value, value) && entry.score.abs() < LIKELY_WIN;
        let estimate = known.filter(is_better_guess).map_or(value, |entry| entry.score);
        let is_leaf = depth <= if self.is_threatened() { -self.tuning.defence_overtime } else { 0 };
        if beta > -LIKELY_WIN && (is_leaf || !self.is_threatened() && !node.is_principal()) {
            // Reverse futility: so far ahead that the depth left will hardly change it.
            let margin =
                if is_leaf { 0 } else { self.tuning.futility_base + self.tuning.futility_per_ply * depth / PLY };
            if estimate - margin >= beta {
                return estimate - margin / 2;
            }
        }
        // A position in the table has had its fours tried already.
        if known.is_none() {
            if let Some((best, end)) = self.win_by_fours(ply) {
                return self.remember(Node { depth: MAX_DEPTH, ..node }, best, win_in(end), Bound::Lower);
            }
            if is_leaf {
                self.remember(node, NOWHERE, value, Bound::Exact);
            }
        }
        if is_leaf {
            return estimate;
        }

        let first = known.map_or(NOWHERE, |entry| entry.best);
        let mut moves = std::mem::take(&mut self.plies[ply].moves);
        let score = self.try_moves(node, first, &layer, &mut moves, poll);
        self.plies[ply].moves = moves;
        score
    }

    /// Whether the mover faces an open three.
    fn is_threatened(&self) -> bool {
        self.board.has(self.board.waiter(), threat::WINNING_FOUR)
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

    fn try_moves(&mut self, mut node: Node, first: Cell, layer: &Layer, moves: &mut MoveList, poll: Poll) -> Score {
        let (threatened, principal) = (self.is_threatened(), node.is_principal());
        let (mut best, mut best_score) = (NOWHERE, -INFINITE);
        self.plies[node.ply + 2].killer = NOWHERE;
        // The table's move often decides the node before any other is generated.
        let mut pending = (self.board.empty().contains(first) && !self.board.is_forbidden(first)).then_some((first, 0));
        let (mut generated, mut tried) = (false, 0);
        let mut failures = [NOWHERE; 8];
        loop {
            if pending.is_none() && !generated {
                generated = true;
                self.generate(&self.board.candidates(), layer, node.ply, moves);
            }
            let Some((cell, surprise)) = pending.take().or_else(|| moves.pop()) else { break };
            if generated && cell == first {
                continue;
            }
            let mut reduction = self.reduction(surprise, principal);
            if threatened && self.board.threats(cell, self.board.mover()) & threat::FOUR == 0 {
                reduction = reduction * self.tuning.defence_reduction / 8;
            } else if tried > 0 && self.is_prunable(node, reduction, best_score) {
                // A move left out might have saved the game, so a loss is no longer proved.
                best_score = best_score.max(-LIKELY_WIN);
                if threatened { continue } else { break }
            }
            let score = self.search_move(node, cell, (tried > 0).then_some(reduction), poll);
            if self.stopped {
                return 0;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                best = cell;
                if principal {
                    self.extend_line(node.ply, cell);
                }
                if score >= node.beta {
                    if !threatened {
                        self.reward(node, cell, &failures[..tried.min(failures.len())]);
                    }
                    return self.remember(node, cell, score, Bound::Lower);
                }
                node.alpha = score;
            }
            failures[tried % failures.len()] = cell;
            tried += 1;
        }
        if best_score == -INFINITE {
            return if threatened { -win_in(node.ply + 4) } else { 0 };
        }
        self.remember(node, best, best_score, if best == NOWHERE { Bound::Upper } else { Bound::Exact })
    }

    /// Scores one move. A later move, which has a `reduction`, must first beat alpha cheaply.
    pub fn search_move(&mut self, node: Node, cell: Cell, reduction: Option<i32>, poll: Poll) -> Score {
        let makes = self.board.threats(cell, self.board.mover());
        let cost = if makes & threat::FOUR != 0 {
            self.tuning.four_cost
        } else if self.is_threatened() {
            self.tuning.defence_cost
        } else if makes & threat::THREE != 0 {
            self.tuning.three_cost
        } else {
            PLY
        };
        self.table.prefetch(self.board.key_after(cell));
        self.play(cell);
        let mut score = INFINITE;
        if let Some(reduction) = reduction {
            let reduction = reduction.min(node.depth - cost).max(0);
            score = -self.search(node.narrowed().child(cost + reduction), poll);
            if score > node.alpha && score < PROVEN && reduction > 0 {
                score = -self.search(node.narrowed().child(cost), poll);
            }
        }
        if reduction.is_none() || score > node.alpha && node.is_principal() {
            score = -self.search(node.child(cost), poll);
        }
        self.undo();
        score
    }

    fn extend_line(&mut self, ply: usize, cell: Cell) {
        let (here, below) = self.plies.split_at_mut(ply + 1);
        let line = &mut here[ply].line;
        line.clear();
        line.push(cell);
        line.extend(&below[0].line);
    }

    fn reward(&mut self, node: Node, refutation: Cell, failures: &[Cell]) {
        self.plies[node.ply].killer = refutation;
        let history = &mut self.history[self.board.mover()];
        let bonus = (node.depth * 2).clamp(8, 256);
        // Each step is a share of the way left to ±1024, so old results fade.
        let mut pull = |cell: Cell, target: i32| {
            history[cell] += ((target - i32::from(history[cell])) * bonus / 1024) as i16;
        };
        pull(refutation, 1024);
        failures.iter().for_each(|&cell| pull(cell, -1024));
    }

    fn remember(&self, node: Node, best: Cell, score: Score, bound: Bound) -> Score {
        let entry = Entry { best, score: recount(score, node.ply as Score), depth: node.depth, bound };
        self.table.put(self.board.key(), entry);
        score
    }

    /// The depth that a later move loses for being unlikely.
    pub fn reduction(&self, surprise: i32, is_principal: bool) -> i32 {
        let allowance =
            self.tuning.reduction_allowance + if is_principal { self.tuning.principal_allowance } else { 0 };
        (surprise * self.tuning.reduction_per_nat / NAT - allowance).max(0)
    }

    /// Whether a move is too unlikely for the depth left. Nothing is, while a loss is being proved.
    pub fn is_prunable(&self, node: Node, reduction: i32, best_score: Score) -> bool {
        let slack = if best_score <= -LIKELY_WIN { self.tuning.losing_slack } else { 0 };
        node.alpha >= -LIKELY_WIN && reduction > node.depth + slack
    }
}

/// A forced result holds at any depth.
fn is_proof(entry: &Entry) -> bool {
    entry.score > PROVEN && entry.bound != Bound::Upper || entry.score < -PROVEN && entry.bound != Bound::Lower
}
