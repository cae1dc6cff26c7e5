//! The games that a program offers, each with its opponents.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::extras::Extra;
use crate::opponents::{Computer, Level, Mcts, Opponent, OpponentInfo, Random};
use crate::solver::{Solution, solve};
use crate::text::{fold_typed, quoted};
use crate::{Error, ErrorKind, Game, GameInfo, Options, Position, Text, text};

/// The games that a program offers. Every frontend is made from one.
///
/// ```
/// use teban_engine::games::TicTacToe;
/// use teban_engine::{Catalog, Entry};
///
/// let catalog = Catalog::new().with(Entry::of::<TicTacToe>());
/// assert!(catalog.get("tictactoe").is_ok());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalog(Vec<Entry>);

impl Catalog {
    /// A catalog with no games.
    pub fn new() -> Catalog {
        Catalog::default()
    }

    /// Adds a game, in place of any with the same id.
    #[must_use]
    pub fn with(mut self, entry: impl Into<Entry>) -> Catalog {
        let entry = entry.into();
        self.0.retain(|known| known.info().id != entry.info().id);
        self.0.push(entry);
        self
    }

    /// The games, in the order they were added.
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The game with this id.
    ///
    /// # Errors
    /// If there is none.
    pub fn get(&self, id: &str) -> Result<&Entry, Error> {
        let typed = fold_typed(id);
        self.0.iter().find(|entry| entry.info().id.eq_ignore_ascii_case(&typed)).ok_or_else(|| {
            let (id, known) = (quoted(id), Text::list(self.0.iter().map(|entry| entry.info().id.into())));
            let message = text!(
                "there is no game {id}; choose from {known}",
                "ゲーム{id}はありません。候補: {known}",
                "没有游戏{id}，可选：{known}";
                known
            );
            Error::new(ErrorKind::UnknownGame, message)
        })
    }
}

type MakeComputer = Box<dyn Fn() -> Computer + Send + Sync>;

struct Parts {
    info: GameInfo,
    start: fn(&Options) -> Result<Position, Error>,
    solve: fn(&Position, usize) -> Option<Result<Solution, Error>>,
    opponents: Vec<(OpponentInfo, MakeComputer)>,
    extras: Vec<Extra>,
}

/// A game with its opponents, types erased. It is cheap to clone.
#[derive(Clone)]
pub struct Entry(Arc<Parts>);

impl Entry {
    /// Starts the entry for `G`, with the opponents that any game gets: the four levels by tree
    /// search, `mcts` and `random`.
    pub fn of<G: Game>() -> EntryBuilder<G> {
        let start = |options: &Options| G::start(options).map(Position::new);
        let solve = |position: &Position, most| Some(solve(position.downcast::<G>()?, most));
        let parts = Parts { info: G::info(), start, solve, opponents: Vec::new(), extras: Vec::new() };
        EntryBuilder { parts, game: PhantomData }
            .levels(Mcts::at_level)
            .opponent(OpponentInfo::new("mcts", text!("Tree search", "木探索", "树搜索")), Mcts::new)
            .opponent(OpponentInfo::new("random", text!("Random", "ランダム", "随机")), || Random)
    }

    /// What the game is, and its options.
    pub fn info(&self) -> &GameInfo {
        &self.0.info
    }

    /// The first position.
    ///
    /// # Errors
    /// If an option is unknown or out of range.
    pub fn start(&self, options: &Options) -> Result<Position, Error> {
        (self.0.start)(&self.0.info.resolve(options)?)
    }

    /// Solves a position of this game; see [`solve`].
    ///
    /// # Errors
    /// If it is too big, has secrets, or is a position of another game.
    pub fn solve(&self, position: &Position, most_positions: usize) -> Result<Solution, Error> {
        (self.0.solve)(position, most_positions).unwrap_or_else(|| {
            let message = text!("this is a position of another game", "別のゲームの局面です", "这是另一款游戏的局面");
            Err(Error::new(ErrorKind::UnknownGame, message))
        })
    }

    /// What the game offers beside play.
    pub fn extras(&self) -> &[Extra] {
        &self.0.extras
    }

    /// Whether `extra` is among them.
    pub fn offers(&self, extra: Extra) -> bool {
        self.0.extras.contains(&extra)
    }

    /// The opponents, the four levels first.
    pub fn opponents(&self) -> impl Iterator<Item = &OpponentInfo> {
        self.0.opponents.iter().map(|(info, _)| info)
    }

    /// The opponent with this id, as a menu lists it.
    ///
    /// # Errors
    /// If there is none.
    pub fn opponent(&self, id: &str) -> Result<&OpponentInfo, Error> {
        Ok(&self.find_opponent(id)?.0)
    }

    /// A fresh instance of the opponent with this id.
    ///
    /// # Errors
    /// If there is none.
    pub fn computer(&self, id: &str) -> Result<Computer, Error> {
        Ok(self.find_opponent(id)?.1())
    }

    fn find_opponent(&self, id: &str) -> Result<&(OpponentInfo, MakeComputer), Error> {
        self.0.opponents.iter().find(|(info, _)| info.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
            let (game, id) = (self.info().id, quoted(id));
            let known = Text::list(self.opponents().map(|info| info.id.into()));
            let message = text!(
                "{game} has no opponent {id}; choose from {known}",
                "{game}に対戦相手{id}はいません。候補: {known}",
                "{game}没有对手{id}，可选：{known}";
                known
            );
            Error::new(ErrorKind::BadPlayer, message)
        })
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.info().id).finish()
    }
}

/// An [`Entry`] that can still be given opponents of its own.
pub struct EntryBuilder<G> {
    parts: Parts,
    game: PhantomData<fn() -> G>,
}

impl<G: Game> EntryBuilder<G> {
    /// Adds an opponent, in place of any with the same id.
    #[must_use]
    pub fn opponent<O: Opponent<G> + 'static>(
        mut self,
        info: OpponentInfo,
        make: impl Fn() -> O + Send + Sync + 'static,
    ) -> Self {
        let listed = info.clone();
        let make: MakeComputer = Box::new(move || Computer::new(info.clone(), make()));
        match self.parts.opponents.iter_mut().find(|(known, _)| known.id == listed.id) {
            Some(slot) => *slot = (listed, make),
            None => self.parts.opponents.push((listed, make)),
        }
        self
    }

    pub(crate) fn extra(mut self, extra: Extra) -> Self {
        self.parts.extras.push(extra);
        self
    }

    /// Replaces all four levels.
    #[must_use]
    pub fn levels<O: Opponent<G> + 'static>(self, make: impl Fn(Level) -> O + Clone + Send + Sync + 'static) -> Self {
        Level::ALL.into_iter().fold(self, |builder, level| {
            let make = make.clone();
            builder.opponent(level.info(), move || make(level))
        })
    }
}

impl<G> From<EntryBuilder<G>> for Entry {
    fn from(builder: EntryBuilder<G>) -> Entry {
        Entry(Arc::new(builder.parts))
    }
}
