//! How the margins decide what is left unsearched, and what is searched less deeply.

use super::moves::Breadth;
use super::network::NAT;
use super::score::{LIKELY_WIN, LOGIT, PROVEN, Score};
use super::search::{Node, PLY, Searcher};
use super::shapes::threat;
use super::transpositions::{Bound, Entry};

/// Margins that need a finer unit than a depth's are in this many parts of one.
const FINE: i32 = 8;

/// A move that is not the first of its node.
#[derive(Clone, Copy)]
pub(super) struct LaterMove {
    /// Minus its log-probability, times [`NAT`].
    pub surprise: i32,
    /// The moves searched before it.
    pub tried: usize,
    /// How far the position looks from reaching alpha.
    pub deficit: Score,
}

impl LaterMove {
    /// What it loses at so much for each natural unit of surprise, doubling of the moves tried, and unit of deficit.
    #[inline(always)]
    fn loss(self, per_nat: i32, per_doubling: i32, per_logit: i32) -> i32 {
        let doublings = self.tried.max(1).ilog2().cast_signed();
        let deficit = self.deficit.clamp(-LOGIT, 3 * LOGIT);
        self.surprise * per_nat / NAT + doublings * per_doubling + deficit * per_logit / LOGIT
    }
}

impl Searcher {
    /// Whether an earlier search answers the node. A shallower one does if it was far from close.
    pub fn is_settled(&self, node: Node, entry: &Entry) -> bool {
        let is_proof =
            entry.score > PROVEN && entry.bound != Bound::Upper || entry.score < -PROVEN && entry.bound != Bound::Lower;
        if is_proof || node.is_principal() {
            return is_proof;
        }
        let lacking = (node.depth - entry.depth).max(0);
        let margin = lacking * self.tuning.trust_per_ply / PLY;
        let is_clear = entry.score - margin >= node.beta && entry.bound != Bound::Upper
            || entry.score + margin <= node.alpha && entry.bound != Bound::Lower;
        is_clear && (lacking == 0 || lacking <= self.tuning.trust_depth && node.is_undecided())
    }

    /// The depth at which a position is a leaf. A threat is answered for longer, since the answer may not exist.
    pub fn horizon(&self) -> i32 {
        if self.board.is_threatened() {
            -self.tuning.defence_overtime
        } else if self.board.faces_fork() {
            -self.tuning.fork_overtime
        } else {
            0
        }
    }

    /// How far above beta a position must look for the depth left to be unlikely to change it.
    pub fn futility_margin(&self, node: Node) -> Score {
        let tuning = &self.tuning;
        let danger = if self.board.is_threatened() {
            tuning.futility_threatened
        } else if self.board.faces_fork() {
            tuning.futility_forked
        } else {
            0
        };
        tuning.futility_base + tuning.futility_per_ply * node.depth.max(0) / PLY + danger
    }

    /// Whether a position looks so far below alpha that only a win by fours could save it.
    pub fn is_hopeless(&self, node: Node, estimate: Score) -> bool {
        let tuning = &self.tuning;
        let hope = if self.board.has(self.board.mover(), threat::THREE) { tuning.razor_with_three } else { 0 };
        let margin = tuning.razor_base + tuning.razor_per_ply * node.depth.max(0) / PLY + hope;
        !node.is_principal() && node.is_undecided() && estimate + margin <= node.alpha
    }

    /// Whether the mover looks so far ahead that a pass might still reach beta.
    pub fn can_pass(&self, node: Node, estimate: Score) -> bool {
        !node.is_principal()
            && node.is_undecided()
            && node.depth >= self.tuning.pass_depth
            && estimate - self.tuning.pass_margin >= node.beta
            && !self.board.is_threatened()
            && !self.board.faces_fork()
    }

    /// Which moves are rated. Near the horizon few are tried, and rating the dull ones would take a tenth of the time.
    pub fn breadth(&self, node: Node) -> Breadth {
        let is_shallow = node.depth < self.tuning.lively_depth && node.is_undecided();
        if is_shallow && !self.board.is_threatened() { Breadth::Lively } else { Breadth::All }
    }

    /// The depth that a later move loses for being unlikely.
    pub fn reduction(&self, node: Node, later: LaterMove) -> i32 {
        let tuning = &self.tuning;
        let per_nat = tuning.reduction_per_nat + tuning.reduction_growth * node.depth.clamp(0, 16 * PLY) / (8 * PLY);
        let loss = later.loss(per_nat, tuning.reduction_per_doubling, tuning.reduction_per_logit) / FINE;
        let allowance = tuning.reduction_allowance + if node.is_principal() { tuning.principal_allowance } else { 0 };
        (loss - allowance + if node.expects_cut { tuning.cut_reduction } else { 0 }).max(0)
    }

    /// Whether a move is too unlikely for the depth left. Nothing is, while a loss is being proved.
    pub fn is_prunable(&self, node: Node, later: LaterMove, best_score: Score) -> bool {
        let tuning = &self.tuning;
        let loss = later.loss(tuning.pruning_per_nat, tuning.pruning_per_doubling, tuning.pruning_per_logit) / FINE;
        let slack = tuning.pruning_slack
            + if node.is_principal() { tuning.principal_slack } else { 0 }
            + if best_score <= -LIKELY_WIN { tuning.losing_slack } else { 0 };
        node.alpha >= -LIKELY_WIN && loss > node.depth + slack
    }
}
