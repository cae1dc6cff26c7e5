//! Where what lasts between games meets a game. Full screen and line mode both come through here.

use teban_engine::opponents::Computer;
use teban_engine::{Entry, Error, Match, Statistics};

use crate::store::Store;

/// Makes the opponent that will sit in a seat or give hints.
pub(crate) fn computer(_store: &Store, entry: &Entry, id: &str) -> Result<Computer, Error> {
    entry.computer(id)
}

/// Called once for each game, when it first ends.
pub(crate) fn game_finished(store: &Store, game: &Match) {
    if game.only_person().is_some() {
        store.update(|statistics: &mut Statistics| {
            statistics.add(game);
        });
    }
}
