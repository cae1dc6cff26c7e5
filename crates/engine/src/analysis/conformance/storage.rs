//! Checks of a match: refusals, and saving and loading.

use super::{Checker, Finding, require};
use crate::matches::Match;
use crate::record::Record;
use crate::rules::Game;

impl<G: Game> Checker<G> {
    pub(super) fn check_refusals(&mut self, game: &mut Match) -> Finding {
        let legal = game.position().move_ids();
        let mut attempts = self.sample(self.ids.clone());
        attempts.extend(["", " ", "0", "-1", "?", "é", "99999999999999999999"].map(str::to_owned));
        attempts
            .extend(legal.first().into_iter().flat_map(|id| [format!("{id} "), format!("0{id}"), format!("{id}0")]));
        let (position, record) = (game.position().clone(), game.record());
        for id in attempts.iter().filter(|id| !legal.contains(id)) {
            require!(game.force(id).is_err(), "{id:?} is not listed, but is accepted");
        }
        require!(*game.position() == position && game.record() == record, "a refused move changed the game");
        Ok(())
    }

    pub(super) fn check_saving(&self, game: &Match) -> Finding {
        let record = game.record();
        let loaded = Record::from_json(&record.to_json()).and_then(|read| Match::load(&self.catalog, &read));
        let loaded = loaded.map_err(|error| format!("the saved game does not load: {error}"))?;
        require!(loaded.position() == game.position() && loaded.record() == record, "the saved game loads as another");
        Ok(())
    }
}
