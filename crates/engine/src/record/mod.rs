//! The stored form of a game.

mod annotations;
mod clock;
mod link;
mod versioned;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use crate::scene::Shape;
#[doc(hidden)]
pub use annotations::{Annotated, Annotation, OnPoints};
pub use clock::TimeControl;
#[doc(hidden)]
pub use clock::clock_face;
#[doc(hidden)]
pub use versioned::read_versioned;
pub(crate) use versioned::{structure, too_deep, too_many_bytes, too_many_moves, write_json};

use crate::base::{Error, fold_typed, is_default};
use crate::rules::Options;

/// What happened in a game. [`Match::record`](crate::Match::record) writes one, and
/// [`Match::load`](crate::Match::load) replays and checks it.
///
/// Lines are numbered: 0 is the main line, and 1 is the first of the variations. They are stored
/// flat, so that no depth of variations nests the JSON.
///
/// ```
/// use teban_engine::{Catalog, Match, Record};
///
/// let json = r#"{"format": 1, "game": "tictactoe", "rules": 1, "moves": ["b2", "a1"]}"#;
/// let mut game = Match::load(&Catalog::builtin(), &Record::from_json(json)?)?;
/// game.play("c3")?;
/// assert_eq!(game.record().moves, ["b2", "a1", "c3"]);
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The version of this format.
    pub format: u32,
    /// The game's id.
    pub game: String,
    /// The version of the game's rules.
    pub rules: u32,
    /// The options, with the defaults written out.
    #[serde(default)]
    pub options: Options,
    /// The seed of the luck still to come. A string in JSON, where large numbers lose digits.
    #[serde(default, with = "seed_string")]
    pub seed: u64,
    /// Who sits in each seat. None at all means people.
    #[serde(default)]
    pub players: Vec<Player>,
    /// Whether the person picks their seat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seating: Seating,
    /// Whether a hint was asked for, or luck was undone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assisted: bool,
    /// Notes about the game as a whole, such as its date or the players' names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: BTreeMap<String, String>,
    /// The ids of the main line's moves, automated and chance moves included.
    pub moves: Vec<String>,
    /// The time that each seat was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// The milliseconds that each of the main line's moves took, if they are known.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<u32>,
    /// The milliseconds spent on the move to come, where the game opens.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn_ms: u32,
    /// The seats that left the main line while others played on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub departures: Vec<Departure>,
    /// The other lines.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Variation>,
    /// Remarks on positions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
    /// Labels and marks on positions, and what other programs keep with them.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<Annotated>,
    /// The review of the main line, which has a format of its own.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<serde_json::Value>,
    /// Where the game opens, if not at the end of the main line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cursor: Option<Place>,
    /// How the main line ended. With none, the moves alone tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
}

impl Record {
    /// The newest version of the format, which is the one written.
    pub const FORMAT: u32 = 1;
    /// The largest file that is read, in bytes.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The most moves in one record, over all its lines.
    pub const MAX_MOVES: usize = 1_000_000;

    /// A game between people, with no moves yet, under version 1 of its rules.
    pub fn new(game: &str, options: Options) -> Record {
        Record {
            format: Record::FORMAT,
            game: game.to_owned(),
            rules: 1,
            options,
            seed: 0,
            players: Vec::new(),
            seating: Seating::Fixed,
            assisted: false,
            tags: BTreeMap::new(),
            moves: Vec::new(),
            clock: None,
            times: Vec::new(),
            turn_ms: 0,
            departures: Vec::new(),
            variations: Vec::new(),
            comments: Vec::new(),
            annotations: Vec::new(),
            review: None,
            cursor: None,
            result: None,
        }
    }

    /// Reads the JSON. The moves are checked only when a match is loaded from it.
    ///
    /// # Errors
    /// If it is not a record, is too large, or has a newer format.
    pub fn from_json(json: &str) -> Result<Record, Error> {
        read_versioned(json, Record::FORMAT)
    }

    /// The JSON, one move a line so that it is easy to diff. A large record is all on one line,
    /// which takes half the room.
    pub fn to_json(&self) -> String {
        const LARGE: usize = 4 << 20;
        let compact = serde_json::to_string(self).expect("a record has only string keys");
        if compact.len() > LARGE { compact + "\n" } else { write_json(self) }
    }

    /// The JSON, for writing to a file.
    ///
    /// # Errors
    /// If it is past the limits of [`from_json`](Record::from_json), and so could not be read back.
    pub fn to_stored_json(&self) -> Result<String, Error> {
        let json = self.to_json();
        if json.len() > Record::MAX_BYTES {
            return Err(too_many_bytes());
        }
        versioned::check_shape(&json).map(|()| json)
    }
}

/// The key of the tag that names a seat's player.
pub(crate) fn name_tag(seat: usize) -> String {
    format!("name{}", seat + 1)
}

mod seed_string {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::rules::Value;

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        let digits = Value::deserialize(deserializer)?.to_string();
        digits.trim().parse().map_err(|_| D::Error::custom("the seed must be a whole number from 0 to 2^64-1"))
    }
}

/// Who sits in a seat. It is stored and typed as `human` or an opponent's id.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
#[non_exhaustive]
pub enum Player {
    /// A person.
    Human,
    /// The opponent with this id.
    Computer(String),
}

impl From<&str> for Player {
    fn from(name: &str) -> Player {
        match fold_typed(name).as_str() {
            "human" => Player::Human,
            id => Player::Computer(id.to_owned()),
        }
    }
}

impl From<String> for Player {
    fn from(name: String) -> Player {
        name.as_str().into()
    }
}

impl From<Player> for String {
    fn from(player: Player) -> String {
        player.to_string()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Player::Human => "human",
            Player::Computer(id) => id,
        })
    }
}

/// Whether the person picks their seat once the set-up is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Seating {
    /// The seats were given at the start.
    #[default]
    Fixed,
    /// The person has yet to pick.
    Open,
    /// The person has picked.
    Chosen,
}

/// A position in a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The line that it is on.
    pub line: usize,
    /// How many moves from the start of the game it is.
    pub ply: usize,
}

impl Place {
    /// The position on `line` after `ply` moves of the game.
    pub fn new(line: usize, ply: usize) -> Place {
        Place { line, ply }
    }
}

/// Moves that leave an earlier line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variation {
    /// The position that its first move is played from.
    pub from: Place,
    /// The ids of its moves.
    pub moves: Vec<String>,
    /// How it ended, if not by the rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
}

impl Variation {
    /// `moves`, played from a position on an earlier line.
    pub fn new(from: Place, moves: Vec<String>) -> Variation {
        Variation { from, moves, result: None }
    }
}

/// A remark on a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comment {
    /// The position.
    pub at: Place,
    /// The remark, which may hold anything: frontends must treat it as text.
    pub text: String,
}

impl Comment {
    /// A remark on the position `at`.
    pub fn new(at: Place, text: impl Into<String>) -> Comment {
        Comment { at, text: text.into() }
    }
}

/// A seat that left a game of three or more, which went on without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Departure {
    /// The seat.
    pub seat: usize,
    /// How many moves had been played.
    pub ply: usize,
    /// Why it left.
    pub reason: Reason,
}

impl Departure {
    pub(crate) fn new(seat: usize, ply: usize, reason: Reason) -> Departure {
        Departure { seat, ply, reason }
    }
}

/// How a line ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// Why.
    pub reason: Reason,
    /// Each seat's score; none if it is unfinished.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<i64>,
}

impl GameResult {
    /// An ending, with each seat's score.
    pub fn new(reason: Reason, scores: Vec<i64>) -> GameResult {
        GameResult { reason, scores }
    }
}

/// Why a line ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// The rules ended it.
    Rules,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser broke a rule.
    Forfeit,
    /// The players or a referee settled it.
    Agreement,
    /// It has not ended.
    Unfinished,
}
