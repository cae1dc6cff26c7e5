//! Puzzles in any game for two, without luck, that the solver can settle.

use std::cmp::Ordering;

use super::{Goal, Puzzle, Ruling, rating};
use crate::base::Sort;
use crate::catalog::Entry;
use crate::matches::Match;
use crate::rules::{Position, Turn};

const MOST_POSITIONS: usize = 200_000;
/// A win that takes longer counts as found after this many steps, and no line is shown further.
const LONGEST: usize = 24;

/// A legal move, for the seat that makes it.
pub(super) struct Valued {
    pub id: String,
    /// Whether it wins, draws or loses.
    pub result: Ordering,
    plies: u32,
}

/// The moves, best first: the quickest win, or the slowest loss.
pub(super) fn ranked(entry: &Entry, position: &Position) -> Option<Vec<Valued>> {
    let Turn::Seat(seat) = position.turn() else { return None };
    let solution = entry.solve(position, MOST_POSITIONS).ok()?;
    let value = |((id, scores), plies): ((String, Vec<f64>), u32)| Valued {
        id,
        result: scores[seat].partial_cmp(&scores[1 - seat]).unwrap_or(Ordering::Equal),
        plies,
    };
    let mut moves: Vec<Valued> = solution.moves.into_iter().zip(solution.plies?).map(value).collect();
    moves.order_by_key(|mv| (mv.result.reverse(), i64::from(mv.plies) * mv.result as i64));
    Some(moves)
}

pub(super) fn pose(game: &Match, goal: Goal) -> Option<Puzzle> {
    let moves = ranked(game.entry(), game.position())?;
    let (best, worst) = (moves.first()?, moves.last()?);
    let (solution, plies) = match (goal, best.result, worst.result) {
        (Goal::Win, Ordering::Greater, _) => (best_play(game.entry(), game.position().clone(), None), best.plies),
        (Goal::Defend, Ordering::Equal, Ordering::Less) => {
            let slowest_loss = moves.iter().find(|mv| mv.result == Ordering::Less)?;
            (vec![best.id.clone()], slowest_loss.plies)
        }
        _ => return None,
    };
    let record = game.position_record();
    Some(Puzzle {
        game: record.game,
        options: record.options,
        moves: record.moves,
        goal,
        solution,
        themes: Vec::new(),
        rating: rating(450, 250, plies as usize / 2 + 1),
        title: None,
        mistake: None,
    })
}

/// `played` is how many steps of the puzzle are behind.
pub(super) fn judge(game: &Match, goal: Goal, id: &str, played: usize) -> Ruling {
    let (entry, mut position) = (game.entry(), game.position().clone());
    let solver = position.turn();
    let result = ranked(entry, &position).and_then(|moves| moves.into_iter().find(|mv| mv.id == id));
    let (Some(Valued { result, .. }), Ok(())) = (result, position.play(id)) else { return Ruling::Unsettled };
    match (goal, result) {
        (Goal::Defend, Ordering::Equal | Ordering::Greater) => return Ruling::Solved,
        (Goal::Win, Ordering::Greater) if played >= LONGEST => return Ruling::Solved,
        (Goal::Win, Ordering::Greater) => {}
        _ => return Ruling::Wrong { line: best_play(entry, position, None) },
    }
    let reply = best_play(entry, position.clone(), Some(solver));
    let next = reply.iter().try_for_each(|id| position.play(id)).ok().and_then(|()| ranked(entry, &position));
    let next = next.and_then(|moves| moves.into_iter().next()).map(|mv| mv.id);
    Ruling::Right { reply, next: next.unwrap_or_default() }
}

/// Both sides' best moves, to the end or until `chooser` has a choice.
fn best_play(entry: &Entry, mut position: Position, chooser: Option<Turn>) -> Vec<String> {
    let mut line = Vec::new();
    while line.len() < LONGEST && (Some(position.turn()) != chooser || position.is_automatic()) {
        let best = ranked(entry, &position).and_then(|moves| moves.into_iter().next());
        let Some(best) = best.filter(|best| position.play(&best.id).is_ok()) else { break };
        line.push(best.id);
    }
    line
}
