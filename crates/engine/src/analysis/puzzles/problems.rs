//! Puzzles that other people made: a coach's file of problems, or a link.

use serde::{Deserialize, Serialize};

use super::{Goal, Puzzle, Ruling, unproved};
use crate::base::{Error, Text};
use crate::formats::Document;
use crate::matches::Match;
use crate::rules::Viewer;
use crate::scene::Part;
use crate::tr;

const LONGEST_TITLE: usize = 120;

/// One game of a file, after it has been checked as a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The puzzle, if it holds.
    pub puzzle: Option<Puzzle>,
    /// Why it does not, or that the file's own answer is wrong.
    pub fault: Option<Text>,
}

/// Checks each game of a file. Where stones are set up, the problem is there and the main line is
/// its answer; otherwise it is at the end of the moves.
pub fn read_problems<'a>(document: &'a Document<'_>) -> impl ExactSizeIterator<Item = Problem> + 'a {
    (0..document.count()).map(|index| {
        let checked = document.game(index).map_err(|refusal| refusal.error).and_then(|opened| check(opened.game));
        let problem = checked.unwrap_or_else(|error| Problem { puzzle: None, fault: Some(error.message().clone()) });
        let number = index + 1;
        let place = |cause| tr!("Problem {number}: {cause}", number; cause);
        Problem { fault: problem.fault.map(place), ..problem }
    })
}

fn check(mut game: Match) -> Result<Problem, Error> {
    let shared_goal = Puzzle::goal_of(&game);
    game.follow_main_line();
    game.seek(0);
    let title = game.tags().get("title").map(String::as_str).or(game.comment()).and_then(|words| words.lines().next());
    let title = title.map(|title| title.chars().filter(|c| !c.is_control()).take(LONGEST_TITLE).collect());
    if shared_goal.is_some() || !is_set_up(&game) {
        game.seek(usize::MAX);
    }
    let answer = game.id_at(game.ply());
    let goals = shared_goal.map_or(vec![Goal::Win, Goal::Defend], |goal| vec![goal]);
    let puzzle = goals.into_iter().find_map(|goal| Puzzle::pose(&game, goal, answer)).ok_or_else(unproved)?;
    let fault = answer.filter(|id| matches!(puzzle.judge(&game, id), Ruling::Wrong { .. })).map(|given| {
        let right = &puzzle.solution[0];
        tr!("the file's answer, {given}, fails; {right} is right", given, right)
    });
    Ok(Problem { puzzle: Some(Puzzle { title, ..puzzle }), fault })
}

fn is_set_up(game: &Match) -> bool {
    let has_pieces =
        |part: &Part| matches!(part, Part::Grid(grid) if grid.cells.iter().any(|cell| cell.piece.is_some()));
    game.position().view(Viewer::Spectator).parts.iter().any(has_pieces)
}
