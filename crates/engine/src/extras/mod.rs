//! What some games offer beside play. An [`Entry`] says which it [`offers`](Entry::offers), so a
//! frontend shows them without knowing the game.

mod memory;
mod odds;
mod purse;
mod table;

use serde::Serialize;

pub(crate) use memory::Learner;
pub use memory::{Exam, Memory, Recollection, Results, Spot};
pub use odds::{Bar, Odds};
pub use purse::Purse;
pub use table::Table;

use crate::{Catalog, Entry, Error, ErrorKind, Text, text};

/// Something that a game offers beside play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Extra {
    /// A [`Memory`] of every game, and an opponent that learns from it.
    Memory,
    /// The exact [`Odds`] of a run of games.
    Odds,
    /// A [`Table`] of winning moves.
    Table,
    /// A [`Purse`] that lasts from game to game.
    Purse,
}

impl Extra {
    /// The name that people see.
    pub fn name(self) -> Text {
        match self {
            Extra::Memory => text!("Memory", "記憶", "记忆"),
            Extra::Odds => text!("Odds", "確率", "概率"),
            Extra::Table => text!("Winning table", "必勝表", "必胜表"),
            Extra::Purse => text!("Purse", "持ちメダル", "钱包"),
        }
    }

    fn require(self, entry: &Entry) -> Result<(), Error> {
        if entry.offers(self) {
            return Ok(());
        }
        let (game, name) = (entry.info().id, self.name());
        let message =
            text!("{game} does not offer this: {name}", "{game}には「{name}」がありません", "{game}没有“{name}”"; name);
        Err(Error::new(ErrorKind::UnknownGame, message))
    }
}

impl Catalog {
    /// The game with this id, or else the first game, that offers `extra`.
    ///
    /// # Errors
    /// If there is no such game, or it does not offer that.
    pub fn offering(&self, extra: Extra, id: Option<&str>) -> Result<&Entry, Error> {
        let Some(id) = id else {
            return self.entries().iter().find(|entry| entry.offers(extra)).ok_or_else(|| {
                let name = extra.name();
                let message = text!("no game offers this: {name}", "「{name}」のあるゲームはありません", "没有游戏提供“{name}”"; name);
                Error::new(ErrorKind::UnknownGame, message)
            });
        };
        let entry = self.get(id)?;
        extra.require(entry).map(|()| entry)
    }
}
