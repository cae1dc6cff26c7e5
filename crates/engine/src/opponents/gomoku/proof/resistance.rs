//! The defender's side of a proof: a reply that holds, or else the one that loses last.

use std::sync::Arc;

use super::super::board::{Board, Colour};
use super::super::patterns::Patterns;
use super::super::player::{cell_of, move_to};
use super::budget::{Budget, Unsettled};
use super::forcing::{Fives, fives};
use super::threats::{ANY_LENGTH, Prover};
use super::{by_fours, set_up};
use crate::base::Sort;
use crate::games::gomoku::{Gomoku, Move};
use crate::rules::{Game, Turn, after, legal_moves};

/// The most that one reply may take of the budget, and of that the search for a quicker win.
const REPLY_NODES: u64 = 300_000;
const SHORTENING_NODES: u64 = 20_000;
/// After a quiet move, the defender may put off its answer by this many fours.
const MOST_DELAYS: usize = 3;

/// The best that the side to move can do against a win by threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resistance {
    /// Every reply loses, and this one last.
    Loses(Move),
    /// After this reply the search for a win is exhausted.
    Holds(Move),
    /// After this reply the nodes ran out.
    Unsettled(Move),
}

/// Tries every legal reply, `likeliest` first. The game must not be over.
pub fn resist(position: &Gomoku, likeliest: Move, nodes: u64) -> Resistance {
    let board = set_up(Arc::new(Patterns::new(position.rule())), position);
    let prover = Prover::new(board.waiter());
    Defender { board, prover, budget: Budget::new(nodes, &|| false), likeliest }.resist(position, MOST_DELAYS)
}

struct Defender<'a> {
    board: Board,
    prover: Prover,
    budget: Budget<'a>,
    likeliest: Move,
}

impl Defender<'_> {
    fn resist(&mut self, position: &Gomoku, delays: usize) -> Resistance {
        let mut replies: Vec<Move> = legal_moves(position).iter().map(|choice| choice.mv).collect();
        replies.order_by_key(|&reply| reply != self.likeliest);
        let mut lengths = Vec::new();
        for reply in replies {
            match self.after(position, reply, |defender, next| defender.stones_to_lose(next, delays)) {
                Ok(Some(stones)) => lengths.push((reply, stones, false)),
                Ok(None) => return Resistance::Holds(reply),
                Err(Unsettled) => return Resistance::Unsettled(reply),
            }
        }
        // A first proof may be a long way round, so the longest is shortened until it stays the longest.
        while let Some((reply, stones, is_shortest)) = lengths.iter_mut().rev().max_by_key(|(_, stones, _)| *stones) {
            if *is_shortest {
                return Resistance::Loses(*reply);
            }
            *stones = self.after(position, *reply, |defender, next| defender.shorten(next, *stones));
            *is_shortest = true;
        }
        Resistance::Loses(self.likeliest)
    }

    /// The stones to the attacker's five, with the attacker to move.
    fn stones_to_lose(&mut self, position: &Gomoku, delays: usize) -> Result<Option<u16>, Unsettled> {
        if position.turn() == Turn::Over {
            return Ok((position.score(position.seat_of(position.to_move())) > 0).then_some(0));
        }
        let Defender { board, prover, budget, .. } = self;
        let by_threats = budget.within(REPLY_NODES, |budget| prover.prove(board, ANY_LENGTH, budget));
        let stones = by_threats.or_else(|Unsettled| {
            let plan = budget.within(REPLY_NODES, |budget| by_fours(board, budget))?.ok_or(Unsettled)?;
            Ok(Some(plan.steps[plan.first].stones))
        })?;
        let (None, 1.., Fives::One(block)) = (stones, delays, fives(board, board.waiter())) else { return Ok(stones) };
        if board.is_forbidden(block) {
            return Ok(None);
        }
        self.after(position, move_to(block), |defender, next| match next.turn() {
            Turn::Over => Ok(None),
            _ => match defender.resist(next, delays - 1) {
                Resistance::Loses(_) => Ok(Some(ANY_LENGTH)),
                Resistance::Holds(_) => Ok(None),
                Resistance::Unsettled(_) => Err(Unsettled),
            },
        })
    }

    fn shorten(&mut self, position: &Gomoku, mut stones: u16) -> u16 {
        let Defender { board, prover, budget, .. } = self;
        while position.turn() != Turn::Over
            && let Ok(Some(fewer)) =
                budget.within(SHORTENING_NODES, |budget| prover.prove(board, stones.saturating_sub(2), budget))
        {
            stones = fewer;
        }
        stones
    }

    /// Does `work` with a move on the board.
    fn after<T>(&mut self, position: &Gomoku, mv: Move, work: impl FnOnce(&mut Self, &Gomoku) -> T) -> T {
        let mover: Colour = self.board.mover();
        mv.point().inspect(|&point| self.board.place(cell_of(point), mover));
        self.board.set_mover(mover ^ 1);
        let result = work(self, &after(position, mv));
        mv.point().inspect(|_| self.board.lift());
        self.board.set_mover(mover);
        result
    }
}
