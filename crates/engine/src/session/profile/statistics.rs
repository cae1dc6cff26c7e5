//! A player's results, by game and opponent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::Error;
use crate::matches::Match;
use crate::record::{Player, read_versioned, write_json};
use crate::rules::Verdict;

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
    /// The latest games, oldest first, so that one which ends again is not counted again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    counted: Vec<Counted>,
}

/// A game that has ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Counted {
    key: String,
    /// Absent for a game that goes into no tally.
    result: Option<Scored>,
}

/// What one game adds to a tally.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Scored {
    game: String,
    against: String,
    verdict: Verdict,
    score: i64,
    assisted: bool,
}

impl Scored {
    fn of(game: &Match) -> Option<Scored> {
        let (seat, outcome) = (game.only_person()?, game.outcome()?);
        let opponent = game.players().iter().find(|player| **player != Player::Human);
        let solo = || game.options().text("mode").unwrap_or(Statistics::SOLO).to_owned();
        Some(Scored {
            game: game.entry().info().id.to_owned(),
            against: opponent.map_or_else(solo, Player::to_string),
            verdict: outcome.verdicts[seat],
            score: outcome.scores[seat],
            assisted: game.is_assisted(),
        })
    }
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
    /// How many of the latest games are known by their keys.
    const REMEMBERED: usize = 200;
    /// Stands in for the opponent in a game for one.
    pub const SOLO: &str = "solo";

    /// No results.
    pub fn new() -> Statistics {
        Statistics { format: Statistics::FORMAT, games: BTreeMap::new(), counted: Vec::new() }
    }

    /// Counts a finished game that had exactly one person in it, and returns whether this was one.
    /// A game for one counts under its `mode` option if it has one, or else under
    /// [`SOLO`](Statistics::SOLO).
    pub fn add(&mut self, game: &Match) -> bool {
        let Some(result) = Scored::of(game) else { return false };
        self.enter(&result, 1);
        true
    }

    /// Whether the game with this key has ended before, as far back as keys are kept.
    pub(crate) fn knows(&self, key: &str) -> bool {
        self.counted.iter().any(|counted| counted.key == key)
    }

    /// Forgets a key, so that another game can have it. The result stays.
    pub(crate) fn release(&mut self, key: &str) {
        self.counted.retain(|counted| counted.key != key);
    }

    /// Counts a finished game in place of its earlier ending, if it had one. Practice goes into no
    /// tally, and leaves an earlier result as it is.
    pub(crate) fn count(&mut self, key: &str, game: &Match, is_practice: bool) {
        let place = self.counted.iter().position(|counted| counted.key == key);
        let earlier = place.and_then(|place| self.counted.remove(place).result);
        let result = Scored::of(game).filter(|_| !is_practice).or_else(|| earlier.clone());
        if let Some(earlier) = &earlier {
            self.enter(earlier, -1);
        }
        if let Some(result) = &result {
            self.enter(result, 1);
        }
        self.counted.push(Counted { key: key.to_owned(), result });
        self.counted.drain(..self.counted.len().saturating_sub(Statistics::REMEMBERED));
    }

    /// Adds a result to its tally, or with a `change` of -1 takes it out. A best score stays.
    fn enter(&mut self, result: &Scored, change: i32) {
        let opponents = self.games.entry(result.game.clone()).or_default();
        let tally = opponents.entry(result.against.clone()).or_default();
        let count = match result.verdict {
            Verdict::Win => &mut tally.wins,
            Verdict::Draw => &mut tally.draws,
            Verdict::Loss => &mut tally.losses,
        };
        *count = count.saturating_add_signed(change);
        if result.assisted {
            tally.assisted = tally.assisted.saturating_add_signed(change);
        } else {
            tally.best_score = tally.best_score.max(Some(result.score));
        }
        if (tally.wins, tally.draws, tally.losses) == (0, 0, 0) {
            opponents.remove(&result.against);
        }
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
