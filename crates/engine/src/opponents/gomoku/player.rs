//! The engine as an [`Opponent`]: it follows the game's position and picks how to decide.

use std::fmt;
use std::sync::Arc;

use super::board::{Board, Colour};
use super::cells::{Cell, cell_at, column_and_row};
use super::evaluator::Evaluator;
use super::kernels::Kernels;
use super::network::{Network, WEIGHTS};
use super::patterns::Patterns;
use super::proof::{think_with_proofs, without_claims};
use super::search::Searcher;
use super::transpositions::Transpositions;
use super::{levels, opening, thinking};
use crate::base::Sort;
use crate::games::gomoku::{Gomoku, Move, Point, Stage};
use crate::opponents::{Advice, Level, Opponent, Search};
use crate::rules::legal_moves;

/// Enough for some seconds a move, and little enough for a phone.
const DEFAULT_TABLE_BYTES: usize = 16 << 20;
/// A short search is not made to wait for a large table to be cleared.
const TABLE_BYTES_PER_NODE: u64 = 12;
/// Roughly what a search to a given depth takes: this many nodes, doubled for each iteration.
const NODES_AT_NO_DEPTH: u64 = 256;
/// The prover by threats takes no more memory than the table may.
const PROVER_BYTES_PER_NODE: usize = 160;
/// What [`Level::Best`] searches when the caller sets no limit.
const MODEST_NODES: u64 = 200_000;

/// Teban's gomoku engine, for every rule, size and opening.
///
/// At [`Level::Best`] its [`Advice`] is an analysis: the best lines, their worth, the depth, and
/// the distance to a forced win. It uses the threads that a [`Search`] lends it.
///
/// ```
/// use teban_engine::games::gomoku::Gomoku;
/// use teban_engine::opponents::{GomokuPlayer, Level, Opponent, Search};
/// use teban_engine::{Game, Options};
///
/// let options = Options::new().with("size", 15).with("rule", "renju").with("opening", "free");
/// let position = Gomoku::start(&options)?;
/// let advice = GomokuPlayer::new(Level::Best).choose(&position, &mut Search::new(1).nodes(5_000).lines(3));
/// assert_eq!(advice.lines.len(), 3);
/// # Ok::<(), teban_engine::Error>(())
/// ```
pub struct GomokuPlayer {
    level: Level,
    table_bytes: usize,
    network: Arc<Network>,
    searcher: Option<Searcher>,
}

impl GomokuPlayer {
    /// A player of this strength.
    pub fn new(level: Level) -> GomokuPlayer {
        let network = Network::from_bytes(WEIGHTS).expect("the built-in weights are well formed");
        GomokuPlayer { level, table_bytes: DEFAULT_TABLE_BYTES, network: Arc::new(network), searcher: None }
    }

    /// Sets the most memory for the table of searched positions, 16 MiB by default. The rest of
    /// the engine takes about 2 MiB, and while it proves a result up to 8 MiB more.
    #[must_use]
    pub fn table_bytes(self, table_bytes: usize) -> GomokuPlayer {
        GomokuPlayer { table_bytes, searcher: None, ..self }
    }

    /// A searcher whose board is `position`, with a table that suits a search of `nodes` nodes.
    fn searcher(&mut self, position: &Gomoku, nodes: u64) -> &mut Searcher {
        let wanted = nodes.saturating_mul(TABLE_BYTES_PER_NODE).max(1 << 20).min(self.table_bytes as u64) as usize;
        self.searcher.take_if(|old| (old.board.rule(), old.board.size()) != (position.rule(), position.size()));
        let searcher = self.searcher.get_or_insert_with(|| {
            let board = Board::new(Arc::new(Patterns::new(position.rule())), position.size());
            let evaluator = Evaluator::new(Arc::clone(&self.network), Kernels::fastest());
            Searcher::new(board, evaluator, Arc::new(Transpositions::new(wanted)))
        });
        if searcher.table.bytes() < wanted / 2 {
            searcher.table = Arc::new(Transpositions::new(wanted));
        }
        searcher.table.grow_older();
        searcher.follow(position);
        searcher
    }
}

impl Opponent<Gomoku> for GomokuPlayer {
    fn choose(&mut self, position: &Gomoku, search: &mut Search<'_>) -> Advice<Move> {
        let level = self.level;
        let nodes = search.node_limit(MODEST_NODES);
        let by_depth = NODES_AT_NO_DEPTH.saturating_mul(2u64.saturating_pow(search.depth_limit()));
        let prover_nodes = (self.table_bytes / PROVER_BYTES_PER_NODE) as u64;
        let searcher = self.searcher(position, nodes.min(by_depth).min(levels::most_nodes(level)));
        let board = (level >= Level::Hard).then(|| searcher.board.clone());
        let mut think = |search: &mut Search<'_>, nodes: u64| {
            let nodes = nodes.min(levels::most_nodes(level));
            match position.stage() {
                Stage::Playing if level == Level::Best => thinking::analyse(searcher, search, nodes),
                Stage::Playing => levels::choose(searcher, level, search, nodes),
                _ => opening::choose(searcher, position, search, nodes.min(by_depth)),
            }
        };
        let advice = match board {
            Some(board) => think_with_proofs(position, board, search, nodes, prover_nodes, think),
            None => think(search, nodes).map(without_claims),
        };
        // With only forbidden points left, the last legal move is a pass if there is one, or else a foul.
        advice.unwrap_or_else(|| Advice::new(legal_moves(position).last().map_or(Move::Pass, |choice| choice.mv)))
    }
}

impl fmt::Debug for GomokuPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GomokuPlayer").field(&self.level).finish()
    }
}

pub(super) fn cell_of(point: Point) -> Cell {
    cell_at(point.column(), point.row())
}

fn point_of(cell: Cell) -> Option<Point> {
    let (column, row) = column_and_row(cell);
    Point::new(column, row)
}

pub(super) fn move_to(cell: Cell) -> Move {
    point_of(cell).map_or(Move::Pass, Move::Place)
}

impl Searcher {
    /// Makes the board match `position`, keeping the stones that the two share.
    pub(super) fn follow(&mut self, position: &Gomoku) {
        let is_kept = |&(cell, colour): &(Cell, Colour)| {
            point_of(cell).and_then(|point| position.stone(point)).is_some_and(|stone| stone as Colour == colour)
        };
        let kept = self.board.placed().take_while(is_kept).count();
        while self.board.stones() > kept {
            self.undo();
        }
        let mover = position.to_move() as Colour;
        let stones = position.stones().map(|(point, colour)| (cell_of(point), colour as Colour));
        let mut added: Vec<_> = stones.filter(|&(cell, _)| self.board.empty().contains(cell)).collect();
        added.order_by_key(|&(_, colour)| colour != mover);
        added.iter().for_each(|&(cell, colour)| self.board.place(cell, colour));
        // A position has no history, but one new stone of each colour can only have come in one order.
        self.board.forget_order(if added.len() <= 2 { kept } else { self.board.stones() });
        self.board.set_mover(mover);
    }
}
