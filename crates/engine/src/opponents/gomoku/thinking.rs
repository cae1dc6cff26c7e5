//! One decision from start to end: its limits, its threads, and the advice that comes of it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::cells::Cell;
use super::player::move_to;
use super::root::{Root, RootMove};
use super::score::{LOGIT, PROVEN, Score, WIN};
use super::search::Searcher;
use super::shapes::threat;
use crate::base::Sort;
use crate::games::gomoku::Move;
use crate::opponents::{Advice, Line, Search, Worth};

/// Whether the caller hears of each iteration, which it should not if it asked for no stone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reports {
    Sent,
    Withheld,
}

/// The best move with its analysis, or `None` if no stone can be placed.
pub(super) fn analyse(searcher: &mut Searcher, search: &mut Search<'_>, nodes: u64) -> Option<Advice<Move>> {
    let lines = search.lines_wanted();
    let root = think(searcher, search, lines, nodes, Reports::Sent)?;
    Some(searcher.advice(&root))
}

/// Searches until the budget, the stop signal or a proof ends it.
pub(super) fn think(
    searcher: &mut Searcher,
    search: &mut Search<'_>,
    lines: usize,
    nodes: u64,
    reports: Reports,
) -> Option<Root> {
    let mut root = searcher.begin(lines);
    if root.moves.is_empty() {
        return None;
    }
    // Mirror images tie, and the seed picks among them.
    if searcher.board.win_at_sight().is_none() {
        root.moves
            .chunk_by_mut(|one, other| one.surprise == other.surprise)
            .for_each(|tied| search.rng().shuffle(tied));
    }
    let threads = search.threads().filter(|threads| threads.count() > 1 && root.moves.len() > 1);
    let helpers: Vec<_> = (1..threads.map_or(1, |threads| threads.count()))
        .map(|_| Searcher::new(searcher.board.clone(), searcher.evaluator.clone(), Arc::clone(&searcher.table)))
        .map(Mutex::new)
        .collect();
    let share = nodes / (helpers.len() as u64 + 1);
    let (done, helper_nodes) = (AtomicBool::new(false), AtomicU64::new(0));

    // Helpers search the same position and tell the main thread what they find through the table.
    let help = |thread: usize| {
        let Some(helper) = helpers.get(thread.wrapping_sub(1)) else { return };
        let mut helper = helper.lock().unwrap_or_else(PoisonError::into_inner);
        let mut root = helper.begin(1);
        helper.limit_nodes(share);
        root.depth = thread as u32 % 2;
        let mut counted = 0;
        let mut count = |nodes: u64| {
            helper_nodes.fetch_add(nodes - std::mem::replace(&mut counted, nodes), Relaxed);
            done.load(Relaxed)
        };
        while !helper.stopped && !root.is_finished() {
            helper.deepen(&mut root, &mut count);
        }
        count(helper.nodes);
    };
    let mut lead = || {
        searcher.limit_nodes(share);
        while !searcher.stopped && !root.is_finished() && !root.is_forced() && root.depth < search.depth_limit() {
            searcher.deepen(&mut root, &mut |_| search.should_stop());
            if !searcher.stopped && reports == Reports::Sent {
                search
                    .report(|| Advice { nodes: searcher.nodes + helper_nodes.load(Relaxed), ..searcher.advice(&root) });
            }
        }
        done.store(true, Relaxed);
    };
    match threads {
        Some(threads) => threads.run(&help, &mut lead),
        None => lead(),
    }
    searcher.nodes += helper_nodes.into_inner();
    Some(root)
}

pub(super) fn worth(score: Score) -> Worth {
    if score.abs() > PROVEN {
        Worth::exact(score.signum().into(), Some((WIN - score.abs()).cast_unsigned()))
    } else {
        // Rounding hides the last digits, in which platforms may differ.
        let expected = (f64::from(score) / f64::from(2 * LOGIT)).tanh();
        Worth::estimate(((expected * 1000.0).round() / 1000.0).clamp(-0.999, 0.999))
    }
}

impl Searcher {
    /// What a search with at least one move has found.
    pub fn advice(&mut self, root: &Root) -> Advice<Move> {
        let searched =
            root.moves[..root.lines].iter().enumerate().filter(|(rank, root_move)| *rank == 0 || root_move.searched);
        let mut lines: Vec<_> = searched.map(|(_, root_move)| self.line(root_move)).collect();
        lines[1..].order_by(|one, other| other.value.score.total_cmp(&one.value.score));
        Advice { lines, nodes: self.nodes, depth: root.depth, ..Advice::new(move_to(root.moves[0].cell)) }
    }

    /// The search's line, carried on to the five where the result is forced.
    fn line(&mut self, root_move: &RootMove) -> Line<Move> {
        let value = worth(root_move.score);
        let nodes = self.nodes;
        let mut known = std::iter::once(root_move.cell).chain(root_move.line.iter().copied());
        let mut cells = Vec::new();
        let length = value.plies.unwrap_or(0) as usize;
        while let Some(cell) = known.next().or_else(|| (cells.len() < length).then(|| self.obvious_move())?) {
            let wins = self.board.threats(cell, self.board.mover()) == threat::FIVE;
            cells.push(cell);
            self.play(cell);
            if wins {
                break;
            }
        }
        cells.iter().for_each(|_| self.undo());
        self.nodes = nodes;
        Line::new(cells.into_iter().map(move_to).collect(), value)
    }

    /// The next move of a forced line, if it can be told without a full search.
    fn obvious_move(&mut self) -> Option<Cell> {
        let waiter = self.board.waiter();
        let cells: Vec<Cell> = if let Some((win, _)) = self.board.win_at_sight() {
            vec![win]
        } else if self.board.has(waiter, threat::FIVE) {
            self.board.cells_making(waiter, threat::FIVE).iter().collect()
        } else {
            let limit = std::mem::replace(&mut self.node_limit, u64::MAX);
            let mut cells: Vec<Cell> = self.win_by_fours(0).map(|(four, _)| four).into_iter().collect();
            self.node_limit = limit;
            cells.extend(self.table.get(self.board.key()).map(|entry| entry.best));
            cells.extend(self.board.cells_making(waiter, threat::WINNING_FOUR).iter());
            cells
        };
        cells.into_iter().find(|&cell| self.board.is_legal(cell))
    }
}
