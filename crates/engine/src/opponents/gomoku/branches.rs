//! Trying the moves of one node, each as deeply as it deserves.

use super::cells::{Cell, NOWHERE};
use super::moves::MoveList;
use super::network::Layer;
use super::pruning::LaterMove;
use super::score::{INFINITE, LIKELY_WIN, PROVEN, Score, win_in};
use super::search::{Node, PLY, Poll, Searcher};
use super::shapes::threat;
use super::transpositions::{Bound, Entry};

/// What is known of a position before any of its moves is tried.
pub(super) struct Survey {
    pub known: Option<Entry>,
    pub estimate: Score,
    pub layer: Layer,
}

/// What to do with the table's move, which often decides a node before any other is generated.
#[derive(Clone, Copy)]
enum Favourite {
    Unknown,
    /// It comes first, with this much more depth.
    Tried(Cell, i32),
    LeftOut(Cell),
}

/// How deeply one move is searched.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// With the node's whole window, and this much more depth.
    First(i32),
    /// It must first beat alpha with this much less depth.
    Reduced(i32),
}

impl Searcher {
    /// Searches the moves, and stores the result.
    pub fn branch(&mut self, mut node: Node, survey: &Survey, poll: Poll) -> Score {
        let favourite = match survey.known.filter(|entry| self.board.is_legal(entry.best)) {
            Some(entry) => match self.score_rivals(node, &entry, survey, poll) {
                Some((score, bar)) if score < bar => Favourite::Tried(entry.best, self.tuning.singular_extension),
                // A second move also reaches beta, so one of the two will.
                Some((_, bar)) if bar >= node.beta => return bar,
                _ => Favourite::Tried(entry.best, 0),
            },
            None => {
                if node.depth >= self.tuning.unknown_depth && (node.expects_cut || node.is_principal()) {
                    node.depth -= self.tuning.unknown_reduction;
                }
                Favourite::Unknown
            }
        };
        let (best, score) = self.try_moves(node, favourite, survey, poll);
        if self.stopped {
            return 0;
        }
        let bound = match best {
            NOWHERE => Bound::Upper,
            _ if score >= node.beta => Bound::Lower,
            _ => Bound::Exact,
        };
        self.remember(node, best, score, bound)
    }

    /// Where the table's move may be the only good one: the others' score, and the bar that they were set.
    fn score_rivals(&mut self, node: Node, entry: &Entry, survey: &Survey, poll: Poll) -> Option<(Score, Score)> {
        let is_worth_asking = node.depth >= self.tuning.singular_depth
            && entry.bound != Bound::Upper
            && entry.depth + 3 * PLY >= node.depth
            && entry.score.abs() < LIKELY_WIN / 2
            && node.is_undecided();
        is_worth_asking.then(|| {
            let bar = entry.score - self.tuning.singular_margin;
            let question = Node { alpha: bar - 1, beta: bar, depth: node.depth / 2, ..node };
            (self.try_moves(question, Favourite::LeftOut(entry.best), survey, poll).1, bar)
        })
    }

    /// The best move, if any beats alpha, and the score.
    fn try_moves(&mut self, node: Node, favourite: Favourite, survey: &Survey, poll: Poll) -> (Cell, Score) {
        let mut moves = std::mem::take(&mut self.plies[node.ply].moves);
        let result = self.try_listed(node, favourite, survey, &mut moves, poll);
        self.plies[node.ply].moves = moves;
        result
    }

    fn try_listed(
        &mut self,
        mut node: Node,
        favourite: Favourite,
        survey: &Survey,
        moves: &mut MoveList,
        poll: Poll,
    ) -> (Cell, Score) {
        let (threatened, principal) = (self.board.is_threatened(), node.is_principal());
        let (first, extension, mut pending) = match favourite {
            Favourite::Unknown => (NOWHERE, 0, None),
            Favourite::Tried(cell, extension) => (cell, extension, Some((cell, 0))),
            Favourite::LeftOut(cell) => (cell, 0, None),
        };
        let (mut best, mut best_score) = (NOWHERE, -INFINITE);
        let (mut generated, mut tried) = (false, 0);
        let mut failures = [NOWHERE; 8];
        self.plies[node.ply + 2].killer = NOWHERE;
        loop {
            if pending.is_none() && !generated {
                generated = true;
                self.generate(&self.board.candidates(), self.breadth(node), &survey.layer, node.ply, moves);
            }
            let Some((cell, surprise)) = pending.take().or_else(|| moves.pop()) else { break };
            if generated && cell == first {
                continue;
            }
            let later = LaterMove { surprise, tried, deficit: node.alpha - survey.estimate };
            let effort = if tried == 0 {
                Effort::First(extension)
            } else if threatened && self.board.threats(cell, self.board.mover()) & threat::FOUR == 0 {
                Effort::Reduced(self.reduction(node, later) * self.tuning.defence_reduction / 8)
            } else if self.is_prunable(node, later, best_score) {
                // A move left out might have saved the game, so a loss is no longer proved.
                best_score = best_score.max(-LIKELY_WIN);
                if threatened { continue } else { break }
            } else {
                Effort::Reduced(self.reduction(node, later))
            };
            let score = self.search_move(node, cell, effort, poll);
            if self.stopped {
                break;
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
                    break;
                }
                node.alpha = score;
            }
            failures[tried % failures.len()] = cell;
            tried += 1;
        }
        if best_score == -INFINITE {
            best_score = if threatened { -win_in(node.ply + 4) } else { 0 };
        }
        (best, best_score)
    }

    /// Scores one move.
    pub fn search_move(&mut self, node: Node, cell: Cell, effort: Effort, poll: Poll) -> Score {
        let cost = self.cost(cell);
        self.table.prefetch(self.board.key_after(cell));
        self.play(cell);
        let score = match effort {
            // A move always costs something, or a line of them would never end.
            Effort::First(extension) => -self.search(node.child((cost - extension).max(1)), poll),
            Effort::Reduced(reduction) => self.search_later(node, cost, reduction, poll),
        };
        self.undo();
        score
    }

    /// Searches a move that has been played, again and more fully for as long as it beats alpha.
    fn search_later(&mut self, node: Node, cost: i32, reduction: i32, poll: Poll) -> Score {
        let reduction = reduction.min(node.depth - cost).max(0);
        let mut score = -self.search(Node { expects_cut: true, ..node.narrowed().child(cost + reduction) }, poll);
        if score > node.alpha && score < PROVEN && reduction > self.tuning.retry_slack {
            score = -self.search(node.narrowed().child(cost), poll);
        }
        if score > node.alpha && node.is_principal() {
            score = -self.search(node.child(cost), poll);
        }
        score
    }

    /// The depth that a move takes.
    fn cost(&self, cell: Cell) -> i32 {
        let (makes, tuning) = (self.board.threats(cell, self.board.mover()), &self.tuning);
        if makes & threat::FOUR != 0 {
            match (self.board.is_threatened(), makes & threat::BUILDING_FOUR != 0) {
                (true, _) => tuning.defending_four_cost,
                (false, true) => tuning.four_cost,
                (false, false) => tuning.bare_four_cost,
            }
        } else if self.board.is_threatened() {
            tuning.defence_cost
        } else if makes & threat::THREE != 0 {
            tuning.three_cost
        } else if self.board.faces_fork() {
            tuning.fork_defence_cost
        } else {
            PLY
        }
    }
}
