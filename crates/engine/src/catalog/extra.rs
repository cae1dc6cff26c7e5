//! What a game may offer beside play, and how it supplies that.

use serde::Serialize;

use crate::base::{Error, ErrorKind, Text};
use crate::catalog::{Catalog, Entry, EntryBuilder, Table};
use crate::opponents::{Opponent, OpponentInfo, WinningTable};
use crate::rules::{Game, Options, Position, Wager, Wagering, start};
use crate::tr;

/// Something that a game offers beside play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Extra {
    /// A [`Memory`](crate::extras::Memory) of every game, and an opponent that learns from it.
    Memory,
    /// The exact [`Odds`](crate::extras::Odds) of a run of games.
    Odds,
    /// A [`Table`](crate::extras::Table) of winning moves.
    Table,
    /// A [`Purse`](crate::extras::Purse) that lasts from game to game.
    Purse,
}

impl Extra {
    /// The name that people see.
    pub fn name(self) -> Text {
        match self {
            Extra::Memory => tr!("Memory"),
            Extra::Odds => tr!("Odds"),
            Extra::Table => tr!("Winning table"),
            Extra::Purse => tr!("Purse"),
        }
    }

    fn missing_from(self, entry: &Entry) -> Error {
        let (game, name) = (entry.info().id, self.name());
        let message = tr!("{game} does not offer this: {name}", game; name);
        Error::new(ErrorKind::UnknownGame, message)
    }
}

/// The extras that one game has supplied, with its type erased.
#[derive(Default)]
pub(super) struct Supplied {
    offered: Vec<Extra>,
    purse: Option<PurseSource>,
    table: Option<MakeTable>,
    odds: Option<OddsSource>,
}

type MakeTable = Box<dyn Fn(&Options) -> Result<Table, Error> + Send + Sync>;
type Holding = Box<dyn Fn(&Position) -> Option<i64> + Send + Sync>;

struct PurseSource {
    stake_option: &'static str,
    holding: Holding,
}

struct OddsSource {
    wager: fn(&Options) -> Result<Wager, Error>,
    with_payback: fn(&Options, &str) -> Result<Options, Error>,
}

impl<G: Game> EntryBuilder<G> {
    /// Lets a person carry medals from game to game, in the one [`Purse`](crate::extras::Purse)
    /// that all games share. `stake_option` is the key of the whole-number option for the medals
    /// that they start with, whose default is what a newcomer gets. `holding` says how many they
    /// hold in a position.
    #[must_use]
    pub fn purse(mut self, stake_option: &'static str, holding: impl Fn(&G) -> i64 + Send + Sync + 'static) -> Self {
        let holding: Holding = Box::new(move |position| position.downcast().map(&holding));
        self.parts.extras.purse = Some(PurseSource { stake_option, holding });
        self.offer(Extra::Purse)
    }

    /// Gives the game a [`Table`] of winning moves, which `make` works out from the first position.
    #[must_use]
    pub fn table<T: WinningTable<G>>(mut self, make: impl Fn(&G) -> T + Send + Sync + 'static) -> Self {
        self.parts.extras.table = Some(Box::new(move |options| Ok(Table::erase(make(&start(options)?)))));
        self.offer(Extra::Table)
    }

    /// Offers the exact odds of a run of the game's wagers.
    pub(crate) fn odds(mut self) -> Self
    where
        G: Wagering,
    {
        self.parts.extras.odds = Some(OddsSource {
            wager: |options| Ok(start::<G>(options)?.wager()),
            with_payback: |options, payback| start::<G>(options)?.with_payback(options, payback),
        });
        self.offer(Extra::Odds)
    }

    /// Has every game remembered, and adds the opponent that plays from that memory.
    pub(crate) fn memory<O: Opponent<G> + 'static>(
        self,
        learner: OpponentInfo,
        make: impl Fn() -> O + Send + Sync + 'static,
    ) -> Self {
        self.opponent(OpponentInfo { learns: true, ..learner }, make).offer(Extra::Memory)
    }

    fn offer(mut self, extra: Extra) -> Self {
        let offered = &mut self.parts.extras.offered;
        if !offered.contains(&extra) {
            offered.push(extra);
        }
        self
    }
}

impl Entry {
    /// What the game offers beside play.
    pub fn extras(&self) -> &[Extra] {
        &self.0.extras.offered
    }

    /// Whether `extra` is among them.
    pub fn offers(&self, extra: Extra) -> bool {
        self.extras().contains(&extra)
    }

    /// The key of the option that a purse sets, if the game has a purse.
    pub(crate) fn stake_option(&self) -> Option<&'static str> {
        self.0.extras.purse.as_ref().map(|purse| purse.stake_option)
    }

    /// The medals that the player holds in a position of this game, if it has a purse.
    pub(crate) fn holding(&self, position: &Position) -> Option<i64> {
        (self.0.extras.purse.as_ref()?.holding)(position)
    }

    pub(super) fn table(&self, options: &Options) -> Result<Table, Error> {
        let make = self.0.extras.table.as_ref().ok_or_else(|| Extra::Table.missing_from(self))?;
        make(options)
    }

    pub(crate) fn wager(&self, options: &Options) -> Result<Wager, Error> {
        (self.odds_source()?.wager)(options)
    }

    pub(crate) fn with_payback(&self, options: &Options, payback: &str) -> Result<Options, Error> {
        (self.odds_source()?.with_payback)(options, payback)
    }

    fn odds_source(&self) -> Result<&OddsSource, Error> {
        self.0.extras.odds.as_ref().ok_or_else(|| Extra::Odds.missing_from(self))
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
                let message = tr!("no game offers this: {name}"; name);
                Error::new(ErrorKind::UnknownGame, message)
            });
        };
        let entry = self.get(id)?;
        if entry.offers(extra) { Ok(entry) } else { Err(extra.missing_from(entry)) }
    }
}
