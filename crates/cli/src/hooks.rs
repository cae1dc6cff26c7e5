//! Where what lasts between games meets a game. Full screen and line mode both come through here.

use teban_engine::extras::{Extra, Memory, Purse};
use teban_engine::{Entry, Match, Player, Statistics};

use crate::settings::Setup;
use crate::store::Store;

/// What a new game starts from: the choices made, with the purse's medals if a person plays.
pub(crate) fn stake(store: &Store, entry: &Entry, setup: &Setup) -> Setup {
    let has_person = setup.players.is_empty() || setup.players.contains(&Player::Human);
    if !has_person || !entry.offers(Extra::Purse) {
        return setup.clone();
    }
    Setup { options: store.read::<Purse>().stake(entry, &setup.options), ..setup.clone() }
}

/// What playing `game` again starts from.
pub(crate) fn rematch(store: &Store, game: &Match) -> Setup {
    let purse = game.entry().offers(Extra::Purse).then(|| store.read::<Purse>());
    let options = purse.map_or_else(|| game.options().clone(), |purse| purse.restake(game));
    Setup { options, players: game.players().to_vec() }
}

/// Called after each change to a game.
pub(crate) fn game_changed(store: &Store, game: &Match) {
    if game.entry().offers(Extra::Purse) && game.only_person().is_some() && store.read::<Purse>().update(game) {
        store.update(|purse: &mut Purse| _ = purse.update(game));
    }
}

/// Called when the player leaves a game.
pub(crate) fn game_left(store: &Store, game: &Match) {
    if game.outcome().is_none() && game.ply() > 0 {
        remember(store, game);
    }
}

fn remember(store: &Store, game: &Match) {
    if game.entry().offers(Extra::Memory) {
        store.update(|memory: &mut Memory| _ = memory.add(game));
    }
}

/// Called once for each game, when it first ends.
pub(crate) fn game_finished(store: &Store, game: &Match) {
    remember(store, game);
    if game.only_person().is_some() {
        store.update(|statistics: &mut Statistics| {
            statistics.add(game);
        });
    }
}
