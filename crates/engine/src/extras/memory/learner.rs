//! The opponent that knows only what a memory holds.

use super::lessons::{Lessons, moves};
use crate::games::tictactoe::{Square, TicTacToe};
use crate::opponents::{Advice, Line, Opponent, OpponentInfo, Search, Worth};
use crate::text;

pub(crate) struct Learner;

impl Learner {
    pub fn info() -> OpponentInfo {
        OpponentInfo { learns: true, ..OpponentInfo::new("learner", text!("Learner", "学習者", "学习者")) }
    }
}

impl Opponent<TicTacToe> for Learner {
    fn choose(&mut self, position: &TicTacToe, search: &mut Search<'_>) -> Advice<Square> {
        let ignorance = Lessons::default();
        let mut mind = search.memory().map_or(&ignorance, |memory| &memory.lessons).mind();
        let favourites = mind.favourites(position);
        let best = *search.rng().pick(&favourites).expect("a game that is not over has a move");
        let reason = match mind.opinion(position, best) {
            None => text!("It has never tried this.", "まだ試したことのない手です。", "这一步还没试过。"),
            Some(value) if value > 0.0 => {
                text!("It remembers this winning.", "勝った覚えのある手です。", "记得这一步赢过。")
            }
            Some(0.0) => text!("It remembers this drawing.", "引き分けた覚えのある手です。", "记得这一步下成过平局。"),
            Some(_) => text!(
                "Every move here has lost before.",
                "ここではどの手も負けた覚えがあります。",
                "这里的每一步都输过。"
            ),
        };
        let line = |square| Some(Line::new(vec![square], Worth::estimate(mind.opinion(position, square)?.into())));
        let mut lines: Vec<Line<Square>> = moves(position).into_iter().filter_map(line).collect();
        lines.sort_by(|a, b| b.value.score.total_cmp(&a.value.score));
        Advice { reason: Some(reason), lines, ..Advice::new(best) }
    }
}
