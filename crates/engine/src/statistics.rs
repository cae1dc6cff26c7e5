//! A player's results, by game and opponent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::record::{read_versioned, write_json};
use crate::{Error, Match, Player, Verdict};

/// A player's results, by game and opponent.
///
/// ```
/// use teban_engine::{Catalog, Match, Statistics};
///
/// let mut game = Match::builder(Catalog::builtin().get("gomoku")?).players(["human", "best"]).build()?;
/// game.resign(0)?;
/// let mut statistics = Statistics::new();
/// statistics.add(&game);
/// let losses: Vec<_> = statistics.of("gomoku").map(|(opponent, tally)| (opponent, tally.losses)).collect();
/// assert_eq!(losses, [("best", 1)]);
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    format: u32,
    games: BTreeMap<String, BTreeMap<String, Tally>>,
}

/// The results of one game against one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// How many of all those were assisted.
    pub assisted: u32,
    /// The highest score of a game that was not assisted.
    pub best_score: Option<i64>,
}

impl Statistics {
    const FORMAT: u32 = 1;
    /// Stands in for the opponent in a game for one.
    pub const SOLO: &str = "solo";

    /// No results.
    pub fn new() -> Statistics {
        Statistics { format: Statistics::FORMAT, games: BTreeMap::new() }
    }

    /// Counts a finished game that had exactly one person in it, and returns whether this was one.
    /// A game for one counts under its `mode` option if it has one, or else under
    /// [`SOLO`](Statistics::SOLO).
    pub fn add(&mut self, game: &Match) -> bool {
        let (Some(seat), Some(outcome)) = (game.only_person(), game.outcome()) else {
            return false;
        };
        let opponent = game.players().iter().find(|player| **player != Player::Human);
        let solo = || game.options().text("mode").unwrap_or(Statistics::SOLO).to_owned();
        let opponents = self.games.entry(game.entry().info().id.to_owned()).or_default();
        let tally = opponents.entry(opponent.map_or_else(solo, Player::to_string)).or_default();
        let count = match outcome.verdicts[seat] {
            Verdict::Win => &mut tally.wins,
            Verdict::Draw => &mut tally.draws,
            Verdict::Loss => &mut tally.losses,
        };
        *count = count.saturating_add(1);
        if game.is_assisted() {
            tally.assisted = tally.assisted.saturating_add(1);
        } else {
            tally.best_score = tally.best_score.max(Some(outcome.scores[seat]));
        }
        true
    }

    /// The results of a game, by opponent.
    pub fn of(&self, game: &str) -> impl Iterator<Item = (&str, &Tally)> {
        self.games.get(game).into_iter().flatten().map(|(opponent, tally)| (opponent.as_str(), tally))
    }

    /// Reads the stored form.
    ///
    /// # Errors
    /// If it is damaged, or has a newer format.
    pub fn from_json(json: &str) -> Result<Statistics, Error> {
        read_versioned(json, Statistics::FORMAT)
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        write_json(self)
    }
}

impl Default for Statistics {
    fn default() -> Statistics {
        Statistics::new()
    }
}
