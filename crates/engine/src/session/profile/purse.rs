//! A player's medals between games.

use serde::{Deserialize, Serialize};

use crate::base::{Error, Text};
use crate::catalog::Entry;
use crate::matches::Match;
use crate::record::{read_versioned, write_json};
use crate::rules::Options;
use crate::tr;

const FORMAT: u32 = 1;

/// A player's medals between games. A game that starts with just what the purse holds plays with
/// it; a game with any other number is practice, and leaves it alone.
///
/// ```
/// use teban_engine::extras::Purse;
/// use teban_engine::{Catalog, Match, Options};
///
/// let catalog = Catalog::builtin();
/// let (janken, mut purse) = (catalog.get("janken")?, Purse::new());
/// let mut game = Match::builder(janken).options(purse.stake(janken, &Options::new())).build()?;
/// game.play("insert")?;
/// purse.update(&game);
/// assert_eq!(purse.stake(janken, &Options::new()).int("medals"), Ok(9));
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    format: u32,
    /// Absent for a newcomer.
    medals: Option<i64>,
    /// The seed and the stake of the game that last played with it.
    game: Option<String>,
}

impl Purse {
    /// A newcomer's purse.
    pub fn new() -> Purse {
        Purse { format: FORMAT, medals: None, game: None }
    }

    /// The options for a new game: those given, with the purse's medals if they name none. A
    /// player who is broke starts again as a newcomer.
    pub fn stake(&self, entry: &Entry, options: &Options) -> Options {
        let Some(key) = entry.stake_option().filter(|key| options.get(key).is_none()) else { return options.clone() };
        let staked = self.medals.filter(|&medals| medals > 0).map(|medals| options.clone().with(key, medals));
        staked.filter(|staked| entry.start(staked).is_ok()).unwrap_or_else(|| options.clone())
    }

    /// The options for playing `game` again: its own, with the purse's medals if it played with them.
    pub fn restake(&self, game: &Match) -> Options {
        let mut options = game.options().clone();
        if let Some(key) = game.entry().stake_option().filter(|_| self.follows(game)) {
            options.remove(key);
        }
        self.stake(game.entry(), &options)
    }

    /// Takes the medals that a person now holds in `game`, if it plays with the purse. Call it
    /// after each step. Returns whether the purse changed.
    pub fn update(&mut self, game: &Match) -> bool {
        let Some(medals) = settled_holding(game).filter(|_| game.only_person().is_some()) else {
            return false;
        };
        (self.follows(game) || staked(game) == self.holds(game.entry())) && self.follow(game, medals)
    }

    /// Whether `game` was the last to play with it.
    pub(crate) fn follows(&self, game: &Match) -> bool {
        self.game.as_ref() == Some(&name(game))
    }

    /// Whether it holds so many medals, or would start a broke player with so many.
    pub(crate) fn has(&self, entry: &Entry, medals: i64) -> bool {
        self.medals == Some(medals) || self.holds(entry) == Some(medals)
    }

    /// Takes the medals of `game`, and returns whether that changed anything.
    pub(crate) fn follow(&mut self, game: &Match, medals: i64) -> bool {
        let next = Purse { format: FORMAT, medals: Some(medals), game: Some(name(game)) };
        std::mem::replace(self, next) != *self
    }

    /// What the next game starts with, in words.
    pub fn text(&self, entry: &Entry) -> Text {
        let medals = self.holds(entry).unwrap_or(0);
        if self.medals == Some(0) {
            return tr!("You went broke, and start afresh with {medals} medal." | "You went broke, and start afresh with {medals} medals." for medals.unsigned_abs(), medals);
        }
        tr!("Your purse holds {medals} medal." | "Your purse holds {medals} medals." for medals.unsigned_abs(), medals)
    }

    /// Reads the stored form.
    ///
    /// # Errors
    /// If it is damaged, or has a newer format.
    pub fn from_json(json: &str) -> Result<Purse, Error> {
        read_versioned(json, FORMAT)
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        write_json(self)
    }

    fn holds(&self, entry: &Entry) -> Option<i64> {
        entry.info().resolve(&self.stake(entry, &Options::new())).ok()?.int(entry.stake_option()?).ok()
    }
}

impl Default for Purse {
    fn default() -> Purse {
        Purse::new()
    }
}

/// The medals held once the game has stopped going on by itself. The luck is fixed already, so a
/// player who leaves while the wheel turns is still paid.
pub(crate) fn settled_holding(game: &Match) -> Option<i64> {
    game.entry().stake_option()?;
    game.entry().holding(&game.position_at_rest())
}

fn staked(game: &Match) -> Option<i64> {
    game.options().int(game.entry().stake_option()?).ok()
}

fn name(game: &Match) -> String {
    format!("{}:{}", game.seed(), staked(game).unwrap_or(0))
}
