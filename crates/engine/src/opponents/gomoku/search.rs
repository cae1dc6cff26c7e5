//! Principal-variation search, in which a move costs more depth the more it surprises the policy.

use std::sync::Arc;

use super::board::Board;
use super::cells::{CELLS, Cell, NOWHERE};
use super::moves::MoveList;
use super::network::{Evaluator, Layer, NAT};
use super::score::{INFINITE, LIKELY_WIN, PROVEN, Score, recount, win_in};
use super::shapes::threat;
use super::table::{Bound, Entry, MAX_DEPTH, Table};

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
    pub table: Arc<Table>,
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
    pub fn new(board: Board, evaluator: Evaluator, table: Arc<Table>) -> Self {
        let ply = || Ply { killer: NOWHERE, line: Vec::new(), moves: MoveList::default() };
        Self {
            board,
            evaluator,
            table,
            history: [[0; CELLS]; 2],
            plies: std::iter::repeat_with(ply).take(MAX_PLY + 3).collect(),
            nodes: 0,
            node_limit: u64::MAX,
            next_poll: 0,
            stopped: false,
        }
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

        let known = self
            .table
            .get(self.board.key())
            .map(|entry| Entry { score: recount(entry.score, -(ply as Score)), ..entry });
        if let Some(entry) = known
            && (is_proof(&entry) || entry.settles(alpha, beta) && entry.depth >= depth && !node.is_principal())
        {
            return entry.score;
        }

        let (value, layer) = self.evaluator.evaluate(&self.board);
        let threatened = self.board.has(self.board.waiter(), threat::WINNING_FOUR);
        let mut estimate = value;
        if let Some(entry) = known
            && entry.settles(value, value)
            && entry.score.abs() < LIKELY_WIN
        {
            estimate = entry.score;
        }
        let horizon = if threatened { -super::tuning::DEFENCE_DEPTH } else { 0 };
        // Reverse futility: so far ahead that the depth left will hardly change it.
        let margin = if depth <= horizon {
            0
        } else {
            super::tuning::FUTILITY_BASE + super::tuning::FUTILITY_PER_PLY * depth / PLY
        };
        if estimate - margin >= beta && beta > -LIKELY_WIN && (depth <= horizon || !threatened && !node.is_principal())
        {
            return estimate - margin / 2;
        }
        if known.is_none()
            && let Some((best, end)) = self.win_by_fours(ply)
        {
            return self.remember(Node { depth: MAX_DEPTH, ..node }, best, win_in(end), Bound::Lower);
        }
        if depth <= horizon
            && (threatened
                || depth <= -super::tuning::THREAT_DEPTH
                || !self.board.has(self.board.mover(), threat::THREE))
        {
            if known.is_none() {
                self.remember(node, NOWHERE, value, Bound::Exact);
            }
            return estimate;
        }
        if !node.is_principal()
            && !threatened
            && depth >= super::tuning::NULL_MOVE_DEPTH
            && estimate >= beta
            && beta.abs() < LIKELY_WIN
        {
            self.board.pass();
            let score = -self.search(node.child(3 * PLY + depth / 4), poll);
            self.board.pass();
            if score >= beta {
                return score.min(LIKELY_WIN);
            }
        }

        let first = known.map_or(NOWHERE, |entry| entry.best);
        let mut moves = std::mem::take(&mut self.plies[ply].moves);
        let score = self.try_moves(node, first, estimate, &layer, &mut moves, poll);
        self.plies[ply].moves = moves;
        score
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

    fn try_moves(
        &mut self,
        mut node: Node,
        first: Cell,
        estimate: Score,
        layer: &Layer,
        moves: &mut MoveList,
        poll: Poll,
    ) -> Score {
        let mover = self.board.mover();
        let threatened = self.board.has(self.board.waiter(), threat::WINNING_FOUR);
        let principal = node.is_principal();
        let threats_only = node.depth <= 0 && !threatened;
        let (mut best, mut best_score) = (NOWHERE, if threats_only { estimate } else { -INFINITE });
        node.alpha = node.alpha.max(best_score.min(node.beta - 1));
        self.plies[node.ply + 2].killer = NOWHERE;
        if first == NOWHERE && node.depth > 3 * PLY {
            node.depth -= super::tuning::UNKNOWN_NODE_REDUCTION;
        }
        let mut pending = (!threats_only && self.board.empty().contains(first) && !self.board.is_forbidden(first))
            .then_some((first, 0));
        let first = pending.map_or(NOWHERE, |_| first);
        let (mut generated, mut tried) = (false, 0);
        let mut failures = [NOWHERE; 8];
        let mut lean = if principal { -super::tuning::PRINCIPAL_RELIEF } else { 0 };
        lean += ((node.alpha - estimate).clamp(-400, 400) * super::tuning::DEFICIT_REDUCTION) / 400;
        loop {
            if pending.is_none() && !generated {
                generated = true;
                self.generate(&self.board.candidates(), layer, node.ply, moves);
            }
            let Some((cell, surprise)) = pending.take().or_else(|| moves.pop()) else { break };
            if generated && cell == first {
                continue;
            }
            let makes = self.board.threats(cell, mover);
            if threats_only {
                if surprise > super::tuning::THREAT_SURPRISE {
                    break;
                }
                if makes & (threat::THREE | threat::FOUR) == 0 {
                    continue;
                }
            }
            let is_block = threatened && makes & threat::FOUR == 0;
            let mut reduction = 0;
            if tried > 0 {
                reduction = (surprise
                    * (super::tuning::REDUCTION_PER_NAT * 64 + super::tuning::REDUCTION_GROWTH * node.depth)
                    / (64 * NAT)
                    - super::tuning::FREE_SURPRISE
                    + lean)
                    .max(0);
                if makes & threat::THREE != 0 {
                    reduction = (reduction - super::tuning::THREE_RELIEF).max(0);
                }
                if is_block {
                    reduction = reduction * super::tuning::DEFENCE_REDUCTION / 8;
                }
                // When everything tried loses, look further down the list for the defence.
                let slack = super::tuning::PRUNING_SLACK
                    + if best_score <= -LIKELY_WIN { super::tuning::LOSING_SLACK } else { 0 };
                if !is_block && !threats_only && node.alpha >= -LIKELY_WIN && reduction > node.depth + slack - PLY {
                    best_score = best_score.max(-LIKELY_WIN);
                    if threatened { continue } else { break }
                }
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
            super::tuning::FOUR_COST
        } else if self.board.has(self.board.waiter(), threat::WINNING_FOUR) {
            super::tuning::DEFENCE_COST
        } else if makes & threat::THREE != 0 {
            super::tuning::THREE_COST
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
}

/// A forced result holds at any depth.
fn is_proof(entry: &Entry) -> bool {
    entry.score > PROVEN && entry.bound != Bound::Upper || entry.score < -PROVEN && entry.bound != Bound::Lower
}
