//! The exact search for a win by fours: depth first, with a table of the positions that fail.

use super::super::board::Board;
use super::super::cells::{Cell, NOWHERE, column_and_row};
use super::super::shapes::threat;
use super::budget::{Budget, ByKey, Unsettled};
use super::forcing::{Fives, after_a_pass, five, fives, is_unstoppable};

/// The table starts afresh at this size, which is about 70 MB.
const MOST_FAILURES: usize = 3_500_000;
/// The passes that only look for a win, by the jumps that each allows, before the one that tries all.
const JUMPS_BY_PASS: [u16; 4] = [0, 1, 2, 3];
/// Looking for a shorter win may take this many nodes, or as many as the first win took.
const SHORTENING_NODES: u64 = 20_000;

/// How far a line may go. A jump is a four that does not use the stone of the four before it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Reach {
    fours: u16,
    jumps: u16,
}

const UNLIMITED: Reach = Reach { fours: u16::MAX, jumps: u16::MAX };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Win,
    /// Every four was followed to its end.
    Exhausted,
    OutOfReach,
}

#[derive(Clone, Copy)]
struct Four {
    cell: Cell,
    block: Cell,
    is_jump: bool,
}

struct Prover<'a, 'b> {
    board: &'a mut Board,
    budget: &'a mut Budget<'b>,
    /// The reach within which each position has no win.
    failures: &'a mut ByKey<Reach>,
    /// The win, from its last four back.
    line: Vec<Cell>,
}

/// The fours and blocks by which the mover wins, up to a five or a four that cannot be blocked.
pub(super) fn prove(board: &mut Board, budget: &mut Budget<'_>) -> Result<Option<Vec<Cell>>, Unsettled> {
    if let Some(five) = five(board) {
        return Ok(Some(vec![five]));
    }
    let (start, mut failures) = (budget.spent, ByKey::default());
    let mut pass = |reach: Reach, budget: &mut Budget<'_>| {
        let mut prover = Prover { board, budget, failures: &mut failures, line: Vec::new() };
        let outcome = prover.search(NOWHERE, reach)?;
        prover.line.reverse();
        Ok((outcome, prover.line))
    };
    let mut found = (Outcome::OutOfReach, Vec::new());
    for jumps in JUMPS_BY_PASS.into_iter().chain([UNLIMITED.jumps]) {
        if found.0 == Outcome::OutOfReach {
            found = pass(Reach { jumps, ..UNLIMITED }, budget)?;
        }
    }
    let (Outcome::Win, mut line) = found else { return Ok(None) };
    budget.within(SHORTENING_NODES.max(budget.spent - start), |budget| {
        for jumps in JUMPS_BY_PASS.into_iter().chain([UNLIMITED.jumps]) {
            while let Ok((Outcome::Win, shorter)) = pass(Reach { fours: line.len() as u16 / 2, jumps }, budget) {
                line = shorter;
            }
        }
    });
    Ok(Some(line))
}

impl Prover<'_, '_> {
    fn search(&mut self, previous: Cell, reach: Reach) -> Result<Outcome, Unsettled> {
        let attacker = self.board.mover();
        let mut cells = self.board.cells_making(attacker, threat::FOUR);
        let is_forced = match fives(self.board, self.board.waiter()) {
            Fives::None => false,
            // The block made a four in turn, so the attack goes on only if stopping it is a four too.
            Fives::One(cell) if cells.contains(cell) => {
                cells = Default::default();
                cells.insert(cell);
                true
            }
            _ => return Ok(Outcome::Exhausted),
        };
        if reach.fours == 0 {
            return Ok(Outcome::OutOfReach);
        }
        let mut fours = Vec::new();
        for cell in cells.iter() {
            if is_unstoppable(self.board, cell) {
                self.line.push(cell);
                return Ok(Outcome::Win);
            }
            let Some(block) = self.board.replies_to_four(cell, attacker).next() else { continue };
            if !self.board.is_forbidden(cell) {
                let is_jump = previous != NOWHERE && !is_forced && !share_a_five([previous, cell, block]);
                fours.push(Four { cell, block, is_jump });
            }
        }
        let promise = |four: &Four| self.board.threats(four.cell, attacker) & (threat::THREE | threat::BUILDING_FOUR);
        fours.sort_by_key(|four| (four.is_jump, std::cmp::Reverse(promise(four))));

        let mut outcome = Outcome::Exhausted;
        for four in fours {
            match self.follow(four, reach)? {
                Outcome::Win => {
                    self.line.extend([four.block, four.cell]);
                    return Ok(Outcome::Win);
                }
                Outcome::OutOfReach => outcome = Outcome::OutOfReach,
                Outcome::Exhausted => {}
            }
        }
        Ok(outcome)
    }

    /// What comes of a four that can be blocked.
    fn follow(&mut self, four: Four, reach: Reach) -> Result<Outcome, Unsettled> {
        let block_key = after_a_pass(self.board, |board| board.key() ^ board.key_after(four.block));
        let key = self.board.key_after(four.cell) ^ block_key;
        let known = self.failures.get(&key).copied();
        if known == Some(UNLIMITED) {
            return Ok(Outcome::Exhausted);
        }
        if reach.fours == 1 || four.is_jump && reach.jumps == 0 {
            return Ok(Outcome::OutOfReach);
        }
        let less = |left: u16, used: bool| if left == u16::MAX { left } else { left - u16::from(used) };
        let reach = Reach { fours: less(reach.fours, true), jumps: less(reach.jumps, four.is_jump) };
        if known.is_some_and(|known| known.fours >= reach.fours && known.jumps >= reach.jumps) {
            return Ok(Outcome::OutOfReach);
        }
        self.budget.spend()?;
        self.board.play(four.cell);
        self.board.play(four.block);
        let outcome = self.search(four.cell, reach);
        self.board.undo();
        self.board.undo();
        if self.failures.len() == MOST_FAILURES {
            self.failures.clear();
        }
        match outcome? {
            Outcome::Exhausted => self.failures.insert(key, UNLIMITED),
            Outcome::OutOfReach => self.failures.insert(key, reach),
            Outcome::Win => None,
        };
        outcome
    }
}

/// Whether one row of five could hold three different cells, of which the last two share a line.
fn share_a_five(cells: [Cell; 3]) -> bool {
    let [first, second, third] = cells.map(column_and_row).map(|(column, row)| (column as i32, row as i32));
    let from_first = |cell: (i32, i32)| (cell.0 - first.0, cell.1 - first.1);
    let (one, other) = (from_first(second), from_first(third));
    let is_near = |step: (i32, i32)| step.0.abs().max(step.1.abs()) < 5;
    one.0 * other.1 == one.1 * other.0 && is_near(one) && is_near(other)
}
