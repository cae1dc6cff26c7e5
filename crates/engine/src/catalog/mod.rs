//! The games that a program offers, each with its opponents.

mod art;
mod extra;
mod lesson;
mod table;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use art::Art;
pub use extra::Extra;
use extra::Supplied;
pub use lesson::Lesson;
pub use table::Table;

use crate::base::{Error, ErrorKind, Text, fold_typed, quoted};
use crate::opponents::equilibrium::{Equilibrium, Sound, equilibrium};
use crate::opponents::solver::{Solution, solve};
use crate::opponents::{Computer, Level, Mcts, Opponent, OpponentInfo, Random};
use crate::rules::past::Past;
use crate::rules::{Game, GameInfo, Options, Position};
use crate::tr;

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
            let message = tr!("there is no game {id}; choose from {known}", id; known);
            Error::new(ErrorKind::UnknownGame, message)
        })
    }
}

type MakeComputer = Box<dyn Fn() -> Computer + Send + Sync>;

type FindEquilibrium = fn(&Past, usize) -> Option<Result<Option<Equilibrium>, Error>>;

/// `teban solve` goes this near to an equilibrium.
const SOLVED_EXPLOITABILITY: f64 = 0.000_01;

struct Parts {
    info: GameInfo,
    start: fn(&Options, bool) -> Result<Position, Error>,
    /// Whether `best` is still the one that every game gets, which needs to know how a position came about.
    needs_past: bool,
    equilibrium: FindEquilibrium,
    art: Art,
    solve: fn(&Position, usize) -> Option<Result<Solution, Error>>,
    opponents: Vec<(OpponentInfo, MakeComputer)>,
    extras: Supplied,
    lesson: Option<Lesson>,
}

/// A game with its opponents, types erased. It is cheap to clone.
#[derive(Clone)]
pub struct Entry(Arc<Parts>);

impl Entry {
    /// Starts the entry for `G`, with the opponents that any game gets: the four levels by tree
    /// search, `mcts` and `random`. In a small game for two with secrets, `best` plays an [`equilibrium`].
    pub fn of<G: Game>() -> EntryBuilder<G> {
        let sound = Sound::<G>::new();
        let mut builder = Entry::with_own_levels(Mcts::at_level).opponent(Level::Best.info(), move || sound.clone());
        builder.parts.needs_past = true;
        builder.parts.equilibrium =
            |past, most| Some(equilibrium(past.start::<G>()?, &past.moves(), most, SOLVED_EXPLOITABILITY));
        builder
    }

    /// As `of(..).levels(make)` for a game with no secrets, but leaves their solver out of the program.
    pub(crate) fn with_own_levels<G: Game, O: Opponent<G> + 'static>(
        make: impl Fn(Level) -> O + Clone + Send + Sync + 'static,
    ) -> EntryBuilder<G> {
        let start = |options: &Options, with_past| {
            G::start(options).map(if with_past { Position::with_past } else { Position::new })
        };
        let solve = |position: &Position, most| Some(solve(position.downcast::<G>()?, most));
        let parts = Parts {
            info: G::info(),
            start,
            needs_past: false,
            equilibrium: |_, _| None,
            art: Art::default(),
            solve,
            opponents: Vec::new(),
            extras: Supplied::default(),
            lesson: None,
        };
        EntryBuilder { parts, game: PhantomData }
            .levels(make)
            .opponent(OpponentInfo::new("mcts", tr!("Tree search")), Mcts::new)
            .opponent(OpponentInfo::new("random", tr!("Random")), || Random)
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
        (self.0.start)(&self.0.info.resolve(options)?, self.0.needs_past)
    }

    /// Solves a position of this game; see [`solve`].
    ///
    /// # Errors
    /// If it is too big, has secrets, or is a position of another game.
    pub fn solve(&self, position: &Position, most_positions: usize) -> Result<Solution, Error> {
        (self.0.solve)(position, most_positions).unwrap_or_else(|| {
            let message = tr!("this is a position of another game");
            Err(Error::new(ErrorKind::UnknownGame, message))
        })
    }

    /// The equilibrium of a small game with secrets, and its play after `moves`; see [`equilibrium`].
    /// Nothing for a game with no secrets, or after more than 200 moves.
    ///
    /// # Errors
    /// If an option or a move is refused, or the game cannot be solved so.
    pub fn equilibrium(
        &self,
        options: &Options,
        moves: &[String],
        most_nodes: usize,
    ) -> Result<Option<Equilibrium>, Error> {
        let mut position = (self.0.start)(&self.0.info.resolve(options)?, true)?;
        moves.iter().try_for_each(|id| position.play(id))?;
        position.past().and_then(|past| (self.0.equilibrium)(past, most_nodes)).unwrap_or(Ok(None))
    }

    /// Its first lesson, if it has one.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.0.lesson.as_ref()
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
            let message = tr!("{game} has no opponent {id}; choose from {known}", game, id; known);
            Error::new(ErrorKind::BadPlayer, message)
        })
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.info().id).finish()
    }
}

/// An [`Entry`] that can still be given opponents and extras of its own.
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
        self.parts.needs_past &= info.id != Level::Best.id();
        let make: MakeComputer = Box::new(move || Computer::new(info.clone(), make()));
        match self.parts.opponents.iter_mut().find(|(known, _)| known.id == listed.id) {
            Some(slot) => *slot = (listed, make),
            None => self.parts.opponents.push((listed, make)),
        }
        self
    }

    /// Gives it a first lesson.
    #[must_use]
    pub fn lesson(mut self, lesson: Lesson) -> Self {
        self.parts.lesson = Some(lesson);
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
