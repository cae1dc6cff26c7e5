//! The moves that force a reply, and the replies. No list here leaves a move out.

use super::super::board::{BLACK, Board, Colour};
use super::super::cells::{Cell, CellSet, along};
use super::super::shapes::{Shape, threat};
use super::budget::{Budget, Unsettled};
use crate::games::gomoku::Rule;

/// Where a colour could make five.
#[derive(Clone, Copy)]
pub(super) enum Fives {
    None,
    One(Cell),
    Several,
}

#[inline]
pub(super) fn fives(board: &Board, colour: Colour) -> Fives {
    if !board.has(colour, threat::FIVE) {
        return Fives::None;
    }
    let cells = board.cells_making(colour, threat::FIVE);
    let mut cells = cells.iter();
    match (cells.next(), cells.next()) {
        (Some(cell), None) => Fives::One(cell),
        _ => Fives::Several,
    }
}

/// The cell on which the mover makes five.
pub(super) fn five(board: &Board) -> Option<Cell> {
    board.has(board.mover(), threat::FIVE).then(|| board.cells_making(board.mover(), threat::FIVE).iter().next())?
}

fn is_suspect(board: &Board, cell: Cell) -> bool {
    board.threats(cell, BLACK) & threat::SUSPECT != 0
}

/// Whether the mover's four at `cell` wins or not according to what is forbidden to Black: Black's
/// own straight four on a suspect point, or White's four with a suspect block.
fn turns_on_a_foul(board: &Board, cell: Cell) -> bool {
    if board.mover() == BLACK {
        is_suspect(board, cell) && (0..4).any(|direction| board.shape(cell, BLACK, direction) == Shape::OpenFour)
    } else {
        board.replies_to_four(cell, board.mover()).any(|block| is_suspect(board, block))
    }
}

/// Whether the mover may play a four at `cell` that cannot be blocked.
#[inline]
pub(super) fn is_unstoppable(board: &mut Board, cell: Cell) -> bool {
    if board.threats(cell, board.mover()) & threat::WINNING_FOUR != 0 {
        return true;
    }
    if !board.has(BLACK, threat::SUSPECT) || !turns_on_a_foul(board, cell) {
        return false;
    }
    if board.mover() == BLACK {
        return !board.is_forbidden(cell);
    }
    let block = board.replies_to_four(cell, board.mover()).next();
    board.play(cell);
    let is_forbidden = block.is_some_and(|block| board.is_forbidden(block));
    board.undo();
    is_forbidden
}

/// Every four of the mover's that cannot be blocked.
pub(super) fn unstoppable_fours(board: &mut Board) -> Vec<Cell> {
    if !board.has(board.mover(), threat::WINNING_FOUR) && !board.has(BLACK, threat::SUSPECT) {
        return Vec::new();
    }
    board.cells_making(board.mover(), threat::FOUR).iter().filter(|&cell| is_unstoppable(board, cell)).collect()
}

/// Looks at the board as if the mover had passed.
pub(super) fn after_a_pass<T>(board: &mut Board, look: impl FnOnce(&mut Board) -> T) -> T {
    board.set_mover(board.waiter());
    let seen = look(board);
    board.set_mover(board.waiter());
    seen
}

/// Whether the mover faces a five or an unstoppable four.
pub(super) fn is_threatened(board: &mut Board) -> bool {
    board.has(board.waiter(), threat::FIVE) || !after_a_pass(board, unstoppable_fours).is_empty()
}

/// The legal moves that pass `test` once they are played.
fn try_every_move(
    board: &mut Board,
    budget: &mut Budget<'_>,
    test: impl Fn(&mut Board) -> bool,
) -> Result<CellSet, Unsettled> {
    let mut passed = CellSet::default();
    let empty = *board.empty();
    for cell in empty.iter() {
        budget.spend()?;
        if !board.is_forbidden(cell) {
            board.play(cell);
            if test(board) {
                passed.insert(cell);
            }
            board.undo();
        }
    }
    Ok(passed)
}

/// The mover's fours, and at least every move that threatens an unstoppable one. Some may be forbidden.
pub(super) fn attacks(board: &mut Board, budget: &mut Budget<'_>) -> Result<CellSet, Unsettled> {
    let mover = board.mover();
    let fours = board.cells_making(mover, threat::FOUR);
    let mut attacks = fours.union(&board.cells_making(mover, threat::THREE));
    let mut aims = fours;
    if board.rule() == Rule::Renju {
        let suspects = board.cells_making(BLACK, threat::SUSPECT);
        // A stone far away can change what is forbidden, and so bring such a four to life.
        if fours.union(&suspects).iter().any(|cell| turns_on_a_foul(board, cell)) {
            return Ok(attacks.union(&try_every_move(board, budget, is_threatened)?));
        }
        aims = if mover == BLACK { CellSet::default() } else { aims.union(&suspects) };
    }
    // A closed three is a threat where its four would be a second one, or have a forbidden block.
    for aim in aims.iter() {
        for direction in 0..4 {
            let line = (-4..=4).map(|distance| along(aim, direction, distance));
            line.filter(|&cell| board.shape(cell, mover, direction) == Shape::ClosedThree)
                .for_each(|cell| attacks.insert(cell));
        }
    }
    Ok(attacks)
}

/// The mover's fours, and at least every move that stops all of `fours`, the waiter's unstoppable
/// ones. Some may be forbidden.
pub(super) fn defences(board: &mut Board, fours: &[Cell], budget: &mut Budget<'_>) -> Result<CellSet, Unsettled> {
    let counters = board.cells_making(board.mover(), threat::FOUR);
    if board.has(board.waiter(), threat::WINNING_FOUR) {
        return Ok(counters.union(&board.defences()));
    }
    // The threats rest on what is forbidden, which a stone far away can change.
    let stops_all = |board: &mut Board| !fours.iter().any(|&four| is_unstoppable(board, four));
    Ok(counters.union(&try_every_move(board, budget, stops_all)?))
}
