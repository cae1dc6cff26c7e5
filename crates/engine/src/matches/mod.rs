//! The layer between games and frontends: seats, history, undo, chance and the record.

mod annotations;
mod board;
mod builder;
mod describing;
mod following;
mod history;
mod importing;
mod leaving;
mod merge;
mod navigate;
mod play;
mod storage;
mod telling;
mod timing;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use builder::MatchBuilder;
pub(crate) use builder::check_players;
pub use merge::Merged;
pub(crate) use play::not_now;
pub use play::{Request, Ticket};
pub use telling::{Outcome, Step};

use history::{History, NodeId, ROOT};

use crate::base::{Error, ErrorKind};
use crate::catalog::Entry;
use crate::record::{Departure, Player, Seating, TimeControl};
use crate::rules::{Options, Position, Turn, Viewer};
use crate::tr;

/// A position is kept every so many moves, so that a seek replays few of them.
const CHECKPOINT_SPACING: usize = 256;

/// A game being played or studied. It takes one step a call: a frontend asks what is
/// [`next`](Match::next), gets that step taken, and shows it.
///
/// ```
/// use teban_engine::opponents::Search;
/// use teban_engine::{Catalog, Match, Next};
///
/// let catalog = Catalog::builtin();
/// let entry = catalog.get("stones")?;
/// let mut game = Match::builder(entry).players(["best", "best"]).seed(7).build()?;
/// let mut computer = entry.computer("best")?;
/// while game.next() != Next::Over {
///     if let Some(request) = game.request() {
///         let advice = computer.think(&request.position, &mut Search::new(request.seed))?;
///         game.answer(request.ticket, &advice.best)?;
///     } else {
///         game.advance()?;
///     }
/// }
/// assert!(game.outcome().is_some());
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    entry: Entry,
    options: Options,
    seed: u64,
    players: Vec<Player>,
    seating: Seating,
    assisted: bool,
    tags: BTreeMap<String, String>,
    review: Option<Arc<serde_json::Value>>,
    history: History,
    clock: Option<TimeControl>,
    /// A position, and the time spent so far on the move from it.
    pondered: (NodeId, u32),
    departures: Vec<(NodeId, Departure)>,
    /// The line being followed, with the moves that redo would repeat.
    line: Vec<NodeId>,
    ply: usize,
    position: Position,
    /// Positions along `line`, from the first.
    checkpoints: Vec<Position>,
    /// Where [`Match::branch`] was called; from then on new moves leave the main line alone.
    branched_at: Option<NodeId>,
    /// Counts changes, so that an answer to an earlier position can be told.
    revision: u64,
}

/// What a match waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// The person in this seat: call [`Match::play`].
    Person(usize),
    /// The opponent in this seat: call [`Match::request`], and [`Match::answer`] with its move.
    Opponent(usize),
    /// A chore or a draw: call [`Match::advance`].
    Automatic,
    /// The person, to pick a seat: call [`Match::choose_seat`].
    ChooseSeat,
    /// Nothing.
    Over,
}

impl Match {
    /// The game that this is a match of.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// The options, with the defaults filled in.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The seed of its luck.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Who sits in each seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Hands a seat over, at any time.
    ///
    /// # Errors
    /// If there is no such seat or opponent.
    pub fn set_player(&mut self, seat: usize, player: Player) -> Result<(), Error> {
        self.check_seat(seat)?;
        builder::check_player(&self.entry, &player)?;
        self.players[seat] = player;
        self.seating = Seating::Fixed;
        self.revision += 1;
        Ok(())
    }

    /// Whether a hint was asked for, or luck was undone.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Marks the game as assisted, for help that came some other way than [`hint`](Match::hint).
    pub fn mark_assisted(&mut self) {
        self.assisted = true;
    }

    /// Notes about the game as a whole, such as its date. They are saved with it.
    pub fn tags(&self) -> &BTreeMap<String, String> {
        &self.tags
    }

    /// Sets a note about the game as a whole.
    pub fn set_tag(&mut self, key: &str, value: &str) {
        self.tags.insert(key.to_owned(), value.to_owned());
    }

    pub(crate) fn remove_tag(&mut self, key: &str) {
        self.tags.remove(key);
    }

    /// The current position, secrets included.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the match waits for.
    pub fn next(&self) -> Next {
        match self.position.turn() {
            Turn::Over => Next::Over,
            _ if self.stop().is_some() => Next::Over,
            Turn::Chance => Next::Automatic,
            Turn::Seat(_) if self.position.is_automatic() => Next::Automatic,
            Turn::Seat(_) if self.seats_are_open() => Next::ChooseSeat,
            Turn::Seat(seat) if self.is_person(Turn::Seat(seat)) => Next::Person(seat),
            Turn::Seat(seat) => Next::Opponent(seat),
        }
    }

    /// Whose view a shared screen shows: the only person's, or else that of the person in play.
    pub fn viewer(&self) -> Viewer {
        match (self.only_person(), self.position.turn()) {
            _ if self.seats_are_open() => Viewer::Spectator,
            (Some(seat), _) => Viewer::Seat(seat),
            (None, turn @ Turn::Seat(seat)) if self.is_person(turn) => Viewer::Seat(seat),
            _ => Viewer::Spectator,
        }
    }

    /// The seat of the person, if there is exactly one.
    pub fn only_person(&self) -> Option<usize> {
        let mut people = (0..self.players.len()).filter(|&seat| self.players[seat] == Player::Human);
        people.next().filter(|_| people.next().is_none())
    }

    /// How many of the moves so far somebody chose.
    #[doc(hidden)]
    pub fn decisions(&self) -> usize {
        self.history.node(self.here()).decisions as usize
    }

    fn seats_are_open(&self) -> bool {
        self.seating == Seating::Open && self.ply <= self.setup_length()
    }

    /// How many moves the line has before anyone decides anything.
    fn setup_length(&self) -> usize {
        self.line.iter().take_while(|&&node| self.history.node(node).automated).count()
    }

    fn is_person(&self, mover: Turn) -> bool {
        matches!(mover, Turn::Seat(seat) if self.players.get(seat) == Some(&Player::Human) && !self.has_left(seat))
    }

    pub(crate) fn check_seat(&self, seat: usize) -> Result<(), Error> {
        if seat < self.players.len() {
            return Ok(());
        }
        let seats = self.players.len();
        let message = tr!("there is no such seat; the game has {seats}", seats);
        Err(Error::new(ErrorKind::BadPlayer, message))
    }

    fn node_at(&self, ply: usize) -> NodeId {
        ply.checked_sub(1).map_or(ROOT, |last| self.line[last])
    }

    fn here(&self) -> NodeId {
        self.node_at(self.ply)
    }
}
