//! Pairs each of the five games with its opponents, extras and lesson.

mod lessons;

use crate::catalog::{Catalog, Entry};
use crate::games::{Gomoku, Janken, Shephy, Stones, TicTacToe};
use crate::opponents;
use crate::opponents::memory::Learner;

impl Catalog {
    /// Teban's five games.
    pub fn builtin() -> Catalog {
        Catalog::new()
            .with(Entry::with_own_levels::<Gomoku, _>(opponents::GomokuPlayer::new).lesson(lessons::gomoku()))
            .with(Entry::with_own_levels::<Shephy, _>(opponents::shephy::Player::new).lesson(lessons::shephy()))
            .with(
                Entry::with_own_levels::<Stones, _>(opponents::stones::Player::new)
                    .table(opponents::stones::WinningTakes::new)
                    .lesson(lessons::stones()),
            )
            .with(
                Entry::with_own_levels::<Janken, _>(opponents::janken::Player::new)
                    .odds()
                    .purse("medals", |game| game.medals() as i64)
                    .lesson(lessons::janken()),
            )
            .with(
                Entry::with_own_levels::<TicTacToe, _>(opponents::tictactoe::Player::new)
                    .memory(Learner::info(), || Learner)
                    .lesson(lessons::tictactoe()),
            )
    }
}
