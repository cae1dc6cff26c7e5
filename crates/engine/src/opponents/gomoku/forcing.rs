//! The search for a win by an unbroken run of fours.

use super::cells::{Cell, NOWHERE, column_and_row};
use super::search::{MAX_PLY, Searcher};
use super::shapes::threat;

fn share_a_five(one: Cell, other: Cell) -> bool {
    let (one, other) = (column_and_row(one), column_and_row(other));
    let (columns, rows) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
    columns.max(rows) < 5 && (columns == 0 || rows == 0 || columns == rows)
}

impl Searcher {
    /// The first move of a win by fours, and the ply of its five. No five may be threatened.
    #[inline]
    pub fn win_by_fours(&mut self, ply: usize) -> Option<(Cell, usize)> {
        if !self.board.has(self.board.mover(), self.useful_fours()) {
            return None;
        }
        let budget = u64::from(self.tuning.fours_budget.cast_unsigned());
        self.follow_fours(ply, NOWHERE, &mut budget.min(self.node_limit.saturating_sub(self.nodes + 1) / 2))
    }

    /// A four that builds nothing leads nowhere, unless its block may be forbidden.
    fn useful_fours(&self) -> u8 {
        if self.board.has(self.board.waiter(), threat::SUSPECT) { threat::FOUR } else { threat::BUILDING_FOUR }
    }

    fn follow_fours(&mut self, ply: usize, previous: Cell, budget: &mut u64) -> Option<(Cell, usize)> {
        let (attacker, defender) = (self.board.mover(), self.board.waiter());
        let fours = if self.board.has(defender, threat::FIVE) {
            // The block made a four in turn, so the attack goes on only if stopping it is a four too.
            let fives = self.board.cells_making(defender, threat::FIVE);
            if fives.iter().count() > 1 {
                return None;
            }
            fives.intersection(&self.board.cells_making(attacker, threat::FOUR))
        } else {
            self.board.cells_making(attacker, self.useful_fours())
        };
        for four in fours.iter() {
            if *budget == 0 || ply + 2 >= MAX_PLY {
                break;
            }
            // Unrelated fours would only be tried again in every order.
            if previous != NOWHERE && !share_a_five(four, previous) || self.board.is_forbidden(four) {
                continue;
            }
            if self.board.threats(four, attacker) & threat::WINNING_FOUR != 0 {
                return Some((four, ply + 3));
            }
            let Some(block) = self.board.replies_to_four(four, attacker).next() else { continue };
            *budget -= 1;
            self.play(four);
            let end = if self.board.is_forbidden(block) {
                Some(ply + 3)
            } else {
                self.play(block);
                let end = match self.board.win_at_sight() {
                    Some((_, plies)) => Some(ply + 2 + plies),
                    None if self.board.has(attacker, threat::FOUR) => {
                        self.follow_fours(ply + 2, four, budget).map(|(_, end)| end)
                    }
                    None => None,
                };
                self.undo();
                end
            };
            self.undo();
            if let Some(end) = end {
                return Some((four, end));
            }
        }
        None
    }
}
