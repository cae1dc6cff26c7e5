//! A player's medals between games.

use serde::{Deserialize, Serialize};

use super::Extra;
use crate::games::Janken;
use crate::record::{read_versioned, write_json};
use crate::{Entry, Error, Match, Options, Text, text};

const FORMAT: u32 = 1;
/// The option that a purse sets.
const STAKE: &str = "medals";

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
        let applies = entry.offers(Extra::Purse) && options.get(STAKE).is_none();
        let staked =
            self.medals.filter(|&medals| applies && medals > 0).map(|medals| options.clone().with(STAKE, medals));
        staked.filter(|staked| entry.start(staked).is_ok()).unwrap_or_else(|| options.clone())
    }

    /// The options for playing `game` again: its own, with the purse's medals if it played with them.
    pub fn restake(&self, game: &Match) -> Options {
        let mut options = game.options().clone();
        if self.game.as_ref() == Some(&name(game)) {
            options.remove(STAKE);
        }
        self.stake(game.entry(), &options)
    }

    /// Takes the medals that a person now holds in `game`, if it plays with the purse. Call it
    /// after each step. Returns whether the purse changed.
    pub fn update(&mut self, game: &Match) -> bool {
        let Some(position) = game.position().downcast::<Janken>().filter(|_| game.only_person().is_some()) else {
            return false;
        };
        let is_staked =
            self.game.as_ref() == Some(&name(game)) || game.options().int(STAKE).ok() == self.holds(game.entry());
        let next = Purse { format: FORMAT, medals: i64::try_from(position.medals()).ok(), game: Some(name(game)) };
        let changes = is_staked && game.entry().offers(Extra::Purse) && next != *self;
        if changes {
            *self = next;
        }
        changes
    }

    /// What the next game starts with, in words.
    pub fn text(&self, entry: &Entry) -> Text {
        let medals = self.holds(entry).unwrap_or(0);
        let s = crate::text::plural(medals.unsigned_abs());
        if self.medals == Some(0) {
            return text!(
                "You went broke, and start afresh with {medals} medal{s}.",
                "メダルが尽きたので、{medals}枚からやり直しです。",
                "代币已输光，从{medals}枚重新开始。"
            );
        }
        text!("Your purse holds {medals} medal{s}.", "持ちメダルは{medals}枚です。", "钱包里有{medals}枚代币。")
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
        entry.info().resolve(&self.stake(entry, &Options::new())).ok()?.int(STAKE).ok()
    }
}

impl Default for Purse {
    fn default() -> Purse {
        Purse::new()
    }
}

fn name(game: &Match) -> String {
    format!("{}:{}", game.seed(), game.options().int(STAKE).unwrap_or(0_i64))
}
