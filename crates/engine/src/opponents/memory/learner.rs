//! The opponent that knows only what a memory holds.

use super::lessons::{Lessons, moves};
use crate::base::Sort;
use crate::games::tictactoe::{Square, TicTacToe};
use crate::opponents::{Advice, Line, Opponent, OpponentInfo, Search, Worth};
use crate::tr;

pub(crate) struct Learner;

impl Learner {
    pub fn info() -> OpponentInfo {
        OpponentInfo::new("learner", tr!("Learner"))
    }
}

impl Opponent<TicTacToe> for Learner {
    fn choose(&mut self, position: &TicTacToe, search: &mut Search<'_>) -> Advice<Square> {
        let no_lessons = Lessons::default();
        let mut evaluator = search.memory().map_or(&no_lessons, |memory| &memory.lessons).evaluator();
        let favourites = evaluator.favourites(position);
        let best = *search.rng().pick(&favourites).expect("a game that is not over has a move");
        let reason = match evaluator.opinion(position, best) {
            None => tr!("It has never tried this."),
            Some(value) if value > 0.0 => tr!("It remembers this winning."),
            Some(0.0) => tr!("It remembers this drawing."),
            Some(_) => tr!("Every move here has lost before."),
        };
        let line = |square| Some(Line::new(vec![square], Worth::estimate(evaluator.opinion(position, square)?.into())));
        let mut lines: Vec<Line<Square>> = moves(position).into_iter().filter_map(line).collect();
        lines.order_by(|a, b| b.value.score.total_cmp(&a.value.score));
        Advice { reason: Some(reason), lines, ..Advice::new(best) }
    }
}
