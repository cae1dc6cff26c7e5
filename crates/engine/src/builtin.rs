//! Pairs each of the five games with its opponents.

use crate::extras::{Extra, Learner};
use crate::games::{Gomoku, Janken, Shephy, Stones, TicTacToe};
use crate::{Catalog, Entry, opponents};

impl Catalog {
    /// Teban's five games.
    pub fn builtin() -> Catalog {
        Catalog::new()
            .with(Entry::of::<Gomoku>().levels(opponents::GomokuPlayer::new))
            .with(Entry::of::<Shephy>().levels(opponents::shephy::Player::new))
            .with(Entry::of::<Stones>().levels(opponents::stones::Player::new).extra(Extra::Table))
            .with(Entry::of::<Janken>().levels(opponents::janken::Player::new).extra(Extra::Odds).extra(Extra::Purse))
            .with(
                Entry::of::<TicTacToe>()
                    .levels(opponents::tictactoe::Player::new)
                    .opponent(Learner::info(), || Learner)
                    .extra(Extra::Memory),
            )
    }
}
