//! The rules trait.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::base::{Error, Rng, Text};
use crate::rules::{Choice, GameInfo, Moves, Options, has_id};
use crate::scene::{Narration, Scene};
use crate::tr;

/// Whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// A seat, counted from 0.
    Seat(usize),
    /// Luck: one of the moves is drawn by weight.
    Chance,
    /// Nobody's: each seat has its [`score`](Game::score).
    Over,
}

impl Serialize for Turn {
    /// A seat's number, `"chance"`, or null.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Turn::Seat(seat) => seat.serialize(serializer),
            Turn::Chance => serializer.serialize_str("chance"),
            Turn::Over => serializer.serialize_none(),
        }
    }
}

impl<'de> Deserialize<'de> for Turn {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Turn, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::Null => Ok(Turn::Over),
            word if word == "chance" => Ok(Turn::Chance),
            seat => usize::deserialize(seat).map(Turn::Seat).map_err(serde::de::Error::custom),
        }
    }
}

/// Who is looking at a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Viewer {
    /// A player, who sees the table and that seat's secrets.
    Seat(usize),
    /// Someone who sees only what every seat sees.
    Spectator,
}

impl Viewer {
    pub(crate) fn is_in_play(self, turn: Turn) -> bool {
        matches!(turn, Turn::Seat(seat) if self == Viewer::Seat(seat))
    }
}

/// How a finished game went for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The seat won.
    Win,
    /// It neither won nor lost.
    Draw,
    /// It lost.
    Loss,
}

impl Verdict {
    /// A win above zero, a loss below it.
    pub fn from_sign(score: i64) -> Verdict {
        match score.signum() {
            1 => Verdict::Win,
            0 => Verdict::Draw,
            _ => Verdict::Loss,
        }
    }
}

/// The rules of a game. A value of the type is one position.
///
/// The first seven methods are the rules; the rest have defaults, and make a game read better or
/// search faster. [`conformance::check`](crate::conformance::check) tests what is asked here.
///
/// Positions that differ must serialise differently: that is the `state` of `teban query`.
pub trait Game: Clone + Eq + Hash + Serialize + Send + Sync + 'static {
    /// A move. It displays as its id, which records store: never changing, without spaces, and
    /// distinct among the moves of a position.
    type Move: Copy + Eq + Debug + Display + Send + Sync + 'static;

    /// What the game is, and its options.
    fn info() -> GameInfo;

    /// The first position. `options` have passed [`GameInfo::resolve`], so each is in its range
    /// and has its default.
    ///
    /// # Errors
    /// If the options, each valid alone, do not make a game together.
    fn start(options: &Options) -> Result<Self, Error>;

    /// Whose turn it is.
    fn turn(&self) -> Turn;

    /// Adds the legal moves, at least one, to the empty list. Not called once the game is over.
    fn moves(&self, moves: &mut Moves<Self::Move>);

    /// Plays one of [`moves`](Game::moves). Callers have checked that it is legal.
    fn apply(&mut self, mv: Self::Move);

    /// What a seat got from the finished game; more is better. Use 1, 0 and -1 for a win, a draw
    /// and a loss. A game that scores in points must also override [`verdict`](Game::verdict).
    fn score(&self, seat: usize) -> i64;

    /// What `viewer` sees on the table.
    fn view(&self, viewer: Viewer) -> Scene;

    /// How many seats there are. It does not change during a game.
    fn seats(&self) -> usize {
        2
    }

    /// What a seat is called.
    fn seat_name(&self, seat: usize) -> Text {
        let number = seat + 1;
        tr!("Player {number}", number)
    }

    /// The words on the button for a legal move, which only the seat in play sees.
    fn label(&self, mv: Self::Move) -> Text {
        mv.to_string().into()
    }

    /// What `viewer` is told when `mv` is played from here. A game with secrets must override this.
    fn narrate(&self, mv: Self::Move, _viewer: Viewer) -> Narration {
        Narration::new(self.label(mv))
    }

    /// Why `id` is not a legal move, where there is more to say than that it is not.
    fn why_not(&self, _id: &str) -> Option<Text> {
        None
    }

    /// Why the finished game ended, such as "Five in a row".
    fn ending(&self) -> Option<Text> {
        None
    }

    /// How the finished game went for a seat. Override it where a score's sign does not tell.
    fn verdict(&self, seat: usize) -> Verdict {
        Verdict::from_sign(self.score(seat))
    }

    /// The legal move with this id. Override it where listing every move is slow.
    fn find_move(&self, id: &str) -> Option<Choice<Self::Move>> {
        legal_moves(self).iter().find(|choice| has_id(&choice.mv, id)).copied()
    }

    /// A count that rises by one with each move that takes a number, in a game where some take none.
    #[doc(hidden)]
    fn moves_counted(&self) -> Option<usize> {
        None
    }

    /// A position that `viewer` cannot tell from this one, with everything hidden from them dealt
    /// afresh. A game with secrets must override this: opponents see nothing else.
    ///
    /// The result may depend only on `rng` and on what `viewer` knows, so gather all that is hidden
    /// and sort it before shuffling.
    #[must_use]
    fn redeal(&self, _viewer: Viewer, _rng: &mut Rng) -> Self {
        self.clone()
    }

    /// Whether the seat in play chooses at the same time as others, none seeing another's choice first.
    ///
    /// Give those seats their turns in rising order, and keep each choice in the position, out of
    /// [`view`](Game::view) and in [`redeal`](Game::redeal), until an automated step reveals them.
    /// A seat's moves must not depend on the choices before its own. The others are told only that it
    /// has chosen, and in a room the seats answer in any order.
    fn is_sealed(&self) -> bool {
        false
    }

    /// A guess at a seat's final score, which lets search stop short of the end.
    fn evaluate(&self, _seat: usize) -> Option<f64> {
        None
    }

    /// A random legal move, by weight on a chance turn. `scratch` is a list to reuse. Not called
    /// once the game is over.
    ///
    /// # Panics
    /// If the rules list no move.
    #[inline]
    fn random_move(&self, rng: &mut Rng, scratch: &mut Moves<Self::Move>) -> Self::Move {
        scratch.clear();
        self.moves(scratch);
        let choice = if self.turn() == Turn::Chance { scratch.draw(rng) } else { rng.pick(scratch) };
        choice.expect("the rules list no move, though the game is not over").mv
    }

    /// The one position that stands for this one and all its mirror images and rotations.
    #[must_use]
    fn canonical(&self) -> Self {
        self.clone()
    }
}

/// The legal moves of a position; none once the game is over.
pub fn legal_moves<G: Game>(position: &G) -> Moves<G::Move> {
    let mut moves = Moves::new();
    if position.turn() != Turn::Over {
        position.moves(&mut moves);
    }
    moves
}

/// The first position of `G`, after checking `options` and filling in their defaults.
///
/// # Errors
/// If an option is unknown or out of range.
pub fn start<G: Game>(options: &Options) -> Result<G, Error> {
    G::start(&G::info().resolve(options)?)
}

/// The position after a legal move.
pub(crate) fn after<G: Game>(position: &G, mv: G::Move) -> G {
    let mut next = position.clone();
    next.apply(mv);
    next
}

/// The score of a two-seat game that has one winner or none.
#[inline]
pub(crate) fn win_or_lose(winner: Option<usize>, seat: usize) -> i64 {
    winner.map_or(0, |winner| if winner == seat { 1 } else { -1 })
}
