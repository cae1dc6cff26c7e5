//! What the positions of an opening are worth, by many small searches that share one budget.

use super::super::player::{cell_of, move_to};
use super::super::root::Root;
use super::super::score::{MOST, Score};
use super::super::search::Searcher;
use super::super::thinking::{Reports, think};
use super::Ranking;
use crate::base::Sort;
use crate::games::gomoku::{Color, Gomoku, Move, Opening, Point, Stage};
use crate::opponents::Search;
use crate::rules::after;

/// The nodes to share out when only a clock limits the search. It may stop them sooner.
const TIMED_BUDGET: u64 = 1_000_000;
/// A search looks at this many of the most promising moves.
const WIDTH: usize = 48;
/// With no nodes to search, this many moves beyond those wanted are evaluated.
const SPARE_MOVES: usize = 3;
/// White's fourth stone is sought among more points as the nodes allow, each getting about this many.
const NODES_PER_FOURTH: u64 = 4_000;
const MOST_FOURTHS: u64 = 10;

pub(super) struct Appraiser<'a, 'b> {
    searcher: &'a mut Searcher,
    pub search: &'a mut Search<'b>,
    limit: u64,
    /// The nodes to share out.
    pub budget: u64,
    pub spent: u64,
    pub depth: u32,
}

/// The least edge that a choice among these scores can leave.
pub(super) fn nearest_level(scores: &[Score]) -> Score {
    scores.iter().map(|score| score.abs()).min().unwrap_or_default()
}

impl<'a, 'b> Appraiser<'a, 'b> {
    pub fn new(searcher: &'a mut Searcher, search: &'a mut Search<'b>, nodes: u64) -> Self {
        let budget = if nodes == u64::MAX { TIMED_BUDGET } else { nodes };
        Appraiser { searcher, search, limit: nodes, budget, spent: 0, depth: 0 }
    }

    /// What a position is worth to the colour to move, by one ordinary search with the whole budget.
    pub fn think(&mut self, position: &Gomoku) -> Score {
        self.searcher.follow(position);
        let root = think(self.searcher, self.search, 1, self.limit, Reports::Withheld);
        self.spent += self.searcher.nodes;
        self.depth = root.as_ref().map_or(0, |root| root.depth);
        root.map_or(0, |root| root.moves[0].score.clamp(-MOST, MOST))
    }

    /// Measures with more and more nodes, and returns the last result that the clock let finish.
    pub fn deepening<T>(&mut self, mut measure: impl FnMut(&mut Self, u64) -> T) -> T {
        let mut result = measure(self, self.budget / 64);
        for share in [16, 4, 1] {
            let deeper = measure(self, self.budget.saturating_sub(self.spent) / share);
            if self.search.should_stop() {
                break;
            }
            result = deeper;
        }
        result
    }

    /// Ranks moves by `measure`. Each round drops the worse half, and measures the rest more deeply.
    pub fn race(&mut self, moves: Vec<Move>, mut measure: impl FnMut(&mut Self, Move, u64) -> Score) -> Ranking {
        let mut ranking: Ranking = moves.into_iter().map(|mv| (mv, measure(self, mv, 0))).collect();
        ranking.order_by_key(|&(_, score)| -score);
        let mut running = ranking.len();
        while running > 1 && self.spent < self.budget {
            let rounds_left = running.next_power_of_two().ilog2();
            let each = (self.budget - self.spent) / u64::from(rounds_left) / running as u64;
            let mut round = Ranking::new();
            for &(mv, _) in &ranking[..running] {
                round.push((mv, measure(self, mv, each)));
                if self.search.should_stop() {
                    return ranking;
                }
            }
            round.order_by_key(|&(_, score)| -score);
            ranking[..running].copy_from_slice(&round);
            running = running.div_ceil(2);
        }
        // A move that was dropped must not look better than one that outlasted it.
        for rank in 1..ranking.len() {
            ranking[rank].1 = ranking[rank].1.min(ranking[rank - 1].1);
        }
        ranking
    }

    /// What a position is worth to Black, if the colours stay as they are.
    pub fn black_worth(&mut self, position: &Gomoku, nodes: u64) -> Score {
        let offers_due = if position.opening() == Opening::Rif { 2 } else { position.offers_due() };
        if position.is_opening() && offers_due > 0 {
            return self.offers(position, offers_due, nodes).last().copied().unwrap_or_default();
        }
        let mover = if nodes == 0 && position.stage() == Stage::Playing {
            self.searcher.follow(position);
            self.evaluate()
        } else {
            self.best_moves(position, 1, nodes).first().map_or(0, |&(_, score)| score)
        };
        if position.to_move() == Color::Black { mover } else { -mover }
    }

    /// What three or four stones are worth to Black with one offer to make, two, and so on to `most`.
    ///
    /// White keeps the worst offer, so with N of them Black gets the Nth best fifth stone.
    pub fn offers(&mut self, position: &Gomoku, most: usize, nodes: u64) -> Vec<Score> {
        let position = position.without_opening();
        if position.to_move() == Color::Black {
            return self.best_moves(&position, most, nodes).into_iter().map(|(_, score)| score).collect();
        }
        let fourths = self.candidates(&position, (nodes / NODES_PER_FOURTH).clamp(2, MOST_FOURTHS) as usize);
        let mut worst = vec![MOST; most];
        for &fourth in &fourths {
            let fifths = self.offers(&after(&position, fourth), most, nodes / fourths.len() as u64);
            worst.iter_mut().zip(fifths).for_each(|(worst, score)| *worst = score.min(*worst));
        }
        worst
    }

    /// The most promising legal moves on points, no two of them symmetrical.
    pub fn candidates(&mut self, position: &Gomoku, most: usize) -> Vec<Move> {
        let root = self.root(position, most);
        root.moves.iter().filter_map(|root_move| position.move_on(move_to(root_move.cell).point()?)).collect()
    }

    /// The `lines` best legal moves on points, no two of them symmetrical.
    pub fn best_moves(&mut self, position: &Gomoku, lines: usize, nodes: u64) -> Ranking {
        let mut root = self.root(position, WIDTH);
        root.lines = lines.min(root.moves.len());
        let mut best = Vec::new();
        self.searcher.limit_nodes(nodes);
        while nodes > 0 && !root.is_finished() && !self.search.should_stop() {
            self.searcher.deepen(&mut root, &mut |_| self.search.should_stop());
            if self.searcher.stopped {
                break;
            }
            best = root.moves[..root.lines].iter().map(|root_move| (root_move.cell, root_move.score)).collect();
        }
        self.spent += self.searcher.nodes;
        self.depth = self.depth.max(root.depth);
        if best.is_empty() {
            for root_move in root.moves.iter().take(lines + SPARE_MOVES) {
                self.searcher.play(root_move.cell);
                best.push((root_move.cell, -self.evaluate()));
                self.searcher.undo();
            }
        }
        best.order_by_key(|&(_, score)| -score);
        let legal =
            |(cell, score): (_, Score)| Some((position.move_on(move_to(cell).point()?)?, score.clamp(-MOST, MOST)));
        best.into_iter().take(lines).filter_map(legal).collect()
    }

    fn evaluate(&mut self) -> Score {
        self.spent += 1;
        self.searcher.evaluator.evaluate(&self.searcher.board).0
    }

    /// A search's root with only the moves that the opening allows, and one of each set of images.
    fn root(&mut self, position: &Gomoku, most: usize) -> Root {
        self.searcher.follow(position);
        let mut root = self.searcher.begin(usize::MAX);
        let mut seen: Vec<Point> = Vec::new();
        let mut moves = Vec::new();
        for mut root_move in std::mem::take(&mut root.moves) {
            if moves.len() == most {
                break;
            }
            let Some(point) =
                move_to(root_move.cell).point().filter(|point| !seen.contains(point) && position.is_open(*point))
            else {
                continue;
            };
            let images: Vec<Point> =
                position.images(point).into_iter().filter(|&image| position.is_open(image)).collect();
            root_move.cell = cell_of(self.search.rng().pick(&images).copied().unwrap_or(point));
            seen.extend(images);
            moves.push(root_move);
        }
        // The search skips surprising moves, and those that are left must not all count as such.
        let least = moves.first().map_or(0, |root_move| root_move.surprise);
        moves.iter_mut().for_each(|root_move| root_move.surprise -= least);
        root.moves = moves;
        root
    }
}
