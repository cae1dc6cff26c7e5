//! The puzzles in a game: each win or defence that a person missed, where that can be proved.

use std::cmp::Ordering;

use super::{Goal, Puzzle, Ruling, solved};
use crate::analysis::review::{Kind, Review};
use crate::games::Gomoku;
use crate::matches::Match;
use crate::record::Player;
use crate::rules::Turn;

/// The most decisions that the solver is asked about, from the last.
const MOST_SOLVED: usize = 40;
/// The most moves of a lost game of gomoku, from the last, among which its last defence is looked for.
const MOST_LOST: usize = 16;

/// The puzzles in the main line of a game that has been reviewed, in the order of the game.
pub fn mine(game: &Match, review: &Review) -> Vec<Puzzle> {
    let mut game = game.clone();
    game.keep_main_line();
    game.follow_main_line();
    match game.position().downcast::<Gomoku>() {
        Some(_) => by_proof(game, review),
        None => by_solver(game),
    }
}

fn by_proof(mut game: Match, review: &Review) -> Vec<Puzzle> {
    let grave = review
        .remarks
        .iter()
        .filter(|remark| matches!(remark.kind, Kind::MissedWin | Kind::MissedDefence | Kind::Blunder | Kind::Mistake));
    let mut puzzles: Vec<Puzzle> = grave
        .filter_map(|remark| {
            let idea = remark.better.first().map(String::as_str);
            missed(&mut game, remark.step - 1, &[Goal::Win, Goal::Defend], idea)
        })
        .collect();
    // In a game that looked hopeless no move is remarked on, but one still let a forced win in.
    let loser = review.losing_step.and_then(|step| review.remark(step)).map(|remark| remark.seat);
    if let Some(loser) = loser.filter(|_| puzzles.iter().all(|puzzle| puzzle.goal != Goal::Defend)) {
        let defence = (0..review.plies).rev().take(MOST_LOST).find_map(|ply| {
            game.seek(ply);
            (game.position().turn() == Turn::Seat(loser)).then(|| missed(&mut game, ply, &[Goal::Defend], None))?
        });
        puzzles.extend(defence);
    }
    puzzles
}

/// The puzzle after `ply` moves with the first of `goals` that it has, if a person got it wrong.
fn missed(game: &mut Match, ply: usize, goals: &[Goal], idea: Option<&str>) -> Option<Puzzle> {
    game.seek(ply);
    let played = game.id_at(ply).filter(|_| is_persons_turn(game))?;
    let puzzle = goals.iter().find_map(|&goal| Puzzle::pose(game, goal, idea))?;
    let is_wrong = matches!(puzzle.judge(game, played), Ruling::Wrong { .. });
    is_wrong.then(|| Puzzle { mistake: Some(played.to_owned()), ..puzzle })
}

fn is_persons_turn(game: &Match) -> bool {
    matches!(game.position().turn(), Turn::Seat(seat) if game.players()[seat] == Player::Human)
}

/// The solver knows better than a review, which may have guessed. It stops where the game gets too big.
fn by_solver(mut game: Match) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    let mut asked = 0;
    let plies = game.line().len();
    for ply in (0..plies).rev() {
        game.seek(ply);
        if !is_persons_turn(&game) || game.position().is_automatic() {
            continue;
        }
        asked += 1;
        let Some(moves) = solved::ranked(game.entry(), game.position()).filter(|_| asked <= MOST_SOLVED) else { break };
        let missed = moves.iter().find(|mv| Some(mv.id.as_str()) == game.id_at(ply) && mv.result < moves[0].result);
        let Some(missed) = missed else { continue };
        let goal = if moves[0].result == Ordering::Greater { Goal::Win } else { Goal::Defend };
        puzzles.extend(
            Puzzle::pose(&game, goal, None).map(|puzzle| Puzzle { mistake: Some(missed.id.clone()), ..puzzle }),
        );
    }
    puzzles.reverse();
    puzzles
}
