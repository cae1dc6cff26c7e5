//! The weaker levels. They play moves that look natural, and err as people do: they fail to look
//! ahead, and the weakest overlooks threes. All of them make a five, and block one.

use super::cells::{Cell, column_and_row};
use super::moves::odds;
use super::network::NAT;
use super::player::move_to;
use super::root::RootMove;
use super::score::{LOGIT, PROVEN};
use super::search::Searcher;
use super::shapes::threat;
use super::thinking::{Reports, think};
use crate::base::Rng;
use crate::games::gomoku::Move;
use crate::opponents::{Advice, Level, Search};

/// How often the easy level fails to notice an open three, its own or the other side's.
const EASY_BLINDNESS: f64 = 0.4;
/// How far from the other stones the easy level looks.
const EASY_REACH: usize = 1;
/// A better policy makes these levels stronger, so they are set to be as beatable as 0.1.0's.
const EASY_WHIM: i32 = 2 * NAT;
const MEDIUM_WHIM: i32 = NAT * 9 / 8;
/// The hard level picks among this many moves, if they are within [`HARD_TOLERANCE`] of the best.
const HARD_CHOICES: usize = 3;
const HARD_TOLERANCE: i32 = LOGIT / 2;

pub(super) fn most_nodes(level: Level) -> u64 {
    match level {
        Level::Easy | Level::Medium => 300,
        Level::Hard => 2_000,
        Level::Best => u64::MAX,
    }
}

pub(super) fn choose(
    searcher: &mut Searcher,
    level: Level,
    search: &mut Search<'_>,
    nodes: u64,
) -> Option<Advice<Move>> {
    if level == Level::Hard {
        return choose_with_care(searcher, search, nodes);
    }
    let board = &searcher.board;
    let is_urgent = board.has(board.mover(), threat::FIVE) || board.has(board.waiter(), threat::FIVE);
    let mut moves = searcher.begin(1).moves;
    if level == Level::Easy && !is_urgent {
        let glimpsed = glimpse(searcher, search.rng());
        if !glimpsed.is_empty() {
            moves = glimpsed;
        }
    }
    let whim = if level == Level::Easy { EASY_WHIM } else { MEDIUM_WHIM };
    Some(Advice::new(move_to(draw(&moves, whim, search.rng())?)))
}

/// The moves that a beginner considers: next to the stones, and not always the ones that matter.
fn glimpse(searcher: &mut Searcher, rng: &mut Rng) -> Vec<RootMove> {
    let is_blind = rng.fraction() < EASY_BLINDNESS;
    let mut moves = searcher.begin(usize::MAX).moves;
    let board = &searcher.board;
    let (mover, waiter) = (board.mover(), board.waiter());
    let wins = |cell: Cell| board.threats(cell, mover) & threat::WINNING_FOUR != 0;
    let defences = board.defences();
    let defends = |cell: Cell| board.has(waiter, threat::WINNING_FOUR) && defences.contains(cell);
    let is_close = |cell: Cell| {
        let (column, row) = column_and_row(cell);
        board
            .placed()
            .map(|(stone, _)| column_and_row(stone))
            .any(|stone| stone.0.abs_diff(column).max(stone.1.abs_diff(row)) <= EASY_REACH)
    };
    moves.retain(|&RootMove { cell, .. }| match is_blind {
        false if board.has(mover, threat::WINNING_FOUR) => wins(cell),
        false if board.has(waiter, threat::WINNING_FOUR) => defends(cell),
        _ => is_close(cell) && !wins(cell) && !defends(cell),
    });
    moves
}

/// Draws a move by the policy. A `whim` above [`NAT`] evens out the chances.
fn draw(moves: &[RootMove], whim: i32, rng: &mut Rng) -> Option<Cell> {
    let least = moves.iter().map(|root_move| root_move.surprise).min()?;
    let weight = |root_move: &RootMove| odds((root_move.surprise - least) * NAT / whim) as u64;
    let mut ticket = rng.below(moves.iter().map(weight).sum());
    let drawn =
        moves.iter().find(|root_move| ticket.checked_sub(weight(root_move)).map(|left| ticket = left).is_none());
    drawn.map(|root_move| root_move.cell)
}

/// A short search, then any move that is nearly as good as the best.
fn choose_with_care(searcher: &mut Searcher, search: &mut Search<'_>, nodes: u64) -> Option<Advice<Move>> {
    let lines = if searcher.board.win_at_sight().is_some() { 1 } else { HARD_CHOICES };
    let mut root = think(searcher, search, lines, nodes, Reports::Sent)?;
    let best = root.moves[0].score;
    let is_close =
        |root_move: &&RootMove| root_move.searched && best.abs() < PROVEN && root_move.score >= best - HARD_TOLERANCE;
    let close = 1 + root.moves[1..root.lines].iter().take_while(is_close).count();
    root.moves.swap(0, search.rng().below(close as u64) as usize);
    root.lines = 1;
    Some(searcher.advice(&root))
}
