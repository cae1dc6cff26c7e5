//! The choices that start a game.

use serde::{Deserialize, Serialize};

use super::profile::Purse;
use crate::base::Error;
use crate::catalog::Entry;
use crate::matches::Match;
use crate::record::{Player, TimeControl};
use crate::rules::{Options, Preset};

/// The choices that start a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NewGame {
    /// The options that were chosen.
    pub options: Options,
    /// Who sits in each seat. With none, a person plays `medium`.
    pub players: Vec<Player>,
    /// Each seat's time, in a timed game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
}

impl NewGame {
    /// The choices for playing `game` again.
    pub fn rematch(game: &Match, purse: &Purse) -> NewGame {
        NewGame { options: purse.restake(game), players: game.players().to_vec(), clock: game.clock() }
    }

    /// The clock that a preset sets, if it sets one.
    pub fn clock_of(preset: &Preset) -> Option<TimeControl> {
        preset.clock.and_then(|(initial_ms, increment_ms)| TimeControl::new(initial_ms, increment_ms).ok())
    }

    /// These choices, with the purse's medals if a person plays and no number was chosen.
    #[must_use]
    pub fn staked(&self, entry: &Entry, purse: &Purse) -> NewGame {
        let has_person = self.players.is_empty() || self.players.contains(&Player::Human);
        let options = if has_person { purse.stake(entry, &self.options) } else { self.options.clone() };
        NewGame { options, ..self.clone() }
    }

    /// The choices worth offering again: a set-up position or a number of medals is for one game.
    #[must_use]
    pub fn lasting(&self, entry: &Entry) -> NewGame {
        let mut lasting = self.clone();
        let set_up = entry.info().options.iter().filter(|spec| spec.sets_up).map(|spec| spec.key);
        for key in set_up.chain(entry.stake_option()) {
            lasting.options.remove(key);
        }
        lasting
    }

    /// The match, dated `date` unless that is empty. With `offer_seats`, a game that allows it lets the person pick a
    /// seat once they have seen the set-up.
    ///
    /// # Errors
    /// If an option, a player or the clock does not fit the game.
    pub fn start(&self, entry: &Entry, seed: u64, date: &str, offer_seats: bool) -> Result<Match, Error> {
        let builder = Match::builder(entry).options(self.options.clone()).players(self.players.clone());
        let mut game = builder.clock(self.clock).seed(seed).offer_seats(offer_seats).build()?;
        if !date.is_empty() {
            game.set_tag("date", date);
        }
        Ok(game)
    }
}
