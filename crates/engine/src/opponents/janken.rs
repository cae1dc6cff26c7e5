//! A Janken player. All hands do equally well, so the only skill is knowing when to leave.

use super::{Advice, Level, Opponent, Search};
use crate::games::janken::{Janken, Move};
use crate::{Game, Moves, text};

pub(crate) struct Player(Level);

impl Player {
    pub fn new(level: Level) -> Player {
        Player(level)
    }
}

impl Opponent<Janken> for Player {
    fn choose(&mut self, position: &Janken, search: &mut Search<'_>) -> Advice<Move> {
        if position.find_move(&Move::Insert.to_string()).is_none() {
            let reason =
                text!("Every hand has the same chance.", "どの手でも確率は同じです。", "出哪种手势机会都一样。");
            return Advice {
                reason: Some(reason),
                ..Advice::new(position.random_move(search.rng(), &mut Moves::new()))
            };
        }
        let payback = position.machine().payback();
        // The weaker levels play for about so many games, whatever the odds.
        let stays = match self.0 {
            Level::Easy => search.rng().below(5) != 0,
            Level::Medium => search.rng().below(20) != 0,
            Level::Hard => payback > 1.0 && search.rng().below(100) != 0,
            Level::Best => payback > 1.0,
        };
        let percent = payback * 100.0;
        let reason = text!(
            "A medal returns {percent:.0}% on average.",
            "メダル1枚は平均{percent:.0}%戻ります。",
            "每枚代币平均返还{percent:.0}%。"
        );
        Advice { reason: Some(reason), ..Advice::new(if stays { Move::Insert } else { Move::CashOut }) }
    }
}
