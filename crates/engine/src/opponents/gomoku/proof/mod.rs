//! Exact provers of forced wins in gomoku, and a checker of their proofs.

mod budget;
mod check;
mod claims;
mod forcing;
mod fours;
mod plan;
mod resistance;
#[cfg(test)]
mod tests;
mod threats;
mod variations;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use budget::{Budget, Unsettled};
use check::Plan;
pub(super) use claims::{think_with_proofs, without_claims};
pub use resistance::{Resistance, resist};
pub use variations::Variation;

use super::board::{Board, Colour};
use super::patterns::Patterns;
use super::player::cell_of;
use crate::base::{Error, ErrorKind};
use crate::games::gomoku::{Gomoku, Stage};
use crate::rules::{Game, Position, Turn};
use crate::tr;

/// The budget for a caller with no wish of its own: some seconds at most.
pub const DEFAULT_NODES: u64 = 5_000_000;
/// A win by threats is first looked for by fours alone, for this long at most.
const FOURS_FIRST_NODES: u64 = 50_000;
/// Looking for a shorter win by threats may take this many nodes, or as many as the first win took.
const SHORTENING_NODES: u64 = 50_000;

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum By {
    /// After each one, a five is threatened (VCF).
    Fours,
    /// After each one, a five or a four that cannot be blocked is threatened (VCT).
    Threats,
}

/// What a prover found for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    /// It wins against every defence.
    Win,
    /// The search was exhausted: there is no win by such moves.
    None,
    /// The nodes, the time or the memory ran out.
    Unknown,
}

/// The answer of [`prove`].
#[derive(Clone, Debug)]
pub struct Proof {
    /// Whether there is a win.
    pub result: Finding,
    /// The ids of a win against the most stubborn defence, to the end of the game; else empty.
    pub line: Vec<String>,
    /// The nodes searched.
    pub nodes: u64,
    position: Gomoku,
    plan: Option<Plan>,
}

impl Proof {
    /// A win's first move, with the defences that need an answer as variations. The first of each
    /// is on the main line.
    pub fn tree(&self) -> Option<Variation> {
        Some(variations::tree(self.plan.as_ref()?, &self.position))
    }

    /// Whether this is a win that holds when it is replayed on the plain rules against every legal reply.
    pub fn check(&self) -> bool {
        self.check_while(&|| true)
    }

    /// The same, but false as soon as `may_go_on` is. It is asked before each round of replies, of
    /// which a four takes one and a three a few hundred.
    pub fn check_while(&self, may_go_on: &dyn Fn() -> bool) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.wins_while(&self.position, plan.first, may_go_on))
    }
}

/// Looks for a forced win for the side to move, until `nodes` are spent or `stop` returns true.
///
/// # Errors
/// If the game is not gomoku, is still in its opening, or is over.
pub fn prove(position: &Position, by: By, nodes: u64, stop: &dyn Fn() -> bool) -> Result<Proof, Error> {
    let refuse = |message| Err(Error::new(ErrorKind::IllegalMove, message));
    let Some(position) = position.downcast::<Gomoku>() else {
        return refuse(tr!("only gomoku has proofs"));
    };
    if position.turn() == Turn::Over {
        return refuse(tr!("the game is over, so there is nothing to prove"));
    }
    if position.stage() != Stage::Playing {
        return refuse(tr!("a win can be proved only after the opening"));
    }
    let mut board = set_up(Arc::new(Patterns::new(position.rule())), position);
    Ok(prove_on(&mut board, position, by, &mut Budget::new(nodes, stop)))
}

fn set_up(patterns: Arc<Patterns>, position: &Gomoku) -> Board {
    let mut board = Board::new(patterns, position.size());
    for (point, colour) in position.stones() {
        board.place(cell_of(point), colour as Colour);
    }
    board.set_mover(position.to_move() as Colour);
    board
}

fn prove_on(board: &mut Board, position: &Gomoku, by: By, budget: &mut Budget<'_>) -> Proof {
    let found = match by {
        By::Fours => by_fours(board, budget),
        By::Threats => by_threats(board, budget),
    };
    let result = match found {
        Ok(Some(_)) => Finding::Win,
        Ok(None) => Finding::None,
        Err(Unsettled) => Finding::Unknown,
    };
    let plan = found.ok().flatten();
    let line = plan.iter().flat_map(|plan| variations::main_line(plan, position)).map(|mv| mv.to_string()).collect();
    Proof { result, line, nodes: budget.spent, position: position.clone(), plan }
}

fn by_fours(board: &mut Board, budget: &mut Budget<'_>) -> Result<Option<Plan>, Unsettled> {
    Ok(fours::prove(board, budget)?.map(|line| plan::of_line(board, &line)))
}

fn by_threats(board: &mut Board, budget: &mut Budget<'_>) -> Result<Option<Plan>, Unsettled> {
    let share = FOURS_FIRST_NODES.min(budget.left() / 2);
    let by_fours = budget.within(share, |budget| by_fours(board, budget)).ok().flatten();
    let mut prover = threats::Prover::new(board.mover());
    let stones = match &by_fours {
        Some(plan) => Some(plan.steps[plan.first].stones),
        None => prover.prove(board, threats::ANY_LENGTH, budget)?,
    };
    let Some(stones) = stones else { return Ok(None) };
    let is_shortened =
        budget.within(SHORTENING_NODES.max(budget.spent), |budget| prover.shorten(board, stones, budget));
    if by_fours.is_some() && !is_shortened {
        return Ok(by_fours);
    }
    Ok(Some(plan::gather(board, &|board| prover.proved_moves(board))))
}
