//! The stored form of a game.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text::fold_typed;
use crate::{Error, ErrorKind, Options, text};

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
    /// The other lines.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variations: Vec<Variation>,
    /// Remarks on positions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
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
            variations: Vec::new(),
            comments: Vec::new(),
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

    /// The JSON, one move a line so that it is easy to diff.
    pub fn to_json(&self) -> String {
        write_json(self)
    }
}

/// Reads a stored file. Its `format` is looked at first, so that a file from a later release is
/// refused as such and not as damaged. Teban's frontends share it; it is no part of the API.
#[doc(hidden)]
pub fn read_versioned<T: DeserializeOwned>(json: &str, newest: u32) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }

    if json.len() > Record::MAX_BYTES {
        return Err(too_many_bytes());
    }
    let json = json.trim_start_matches('\u{feff}');
    let damaged = |cause: serde_json::Error| {
        // The cause may quote a value of any length, and ends with its place in the file.
        let mut cause: String = cause.to_string().chars().filter(|c| !c.is_control()).collect();
        let cut = cause.char_indices().nth(100).zip(cause.char_indices().nth_back(100));
        if let Some(((start, _), (end, _))) = cut.filter(|(start, end)| start < end) {
            cause.replace_range(start..end, "...");
        }
        let message = text!(
            "not a valid Teban file: {cause}",
            "Tebanのファイルとして読めません: {cause}",
            "不是有效的Teban文件：{cause}"
        );
        Error::new(ErrorKind::Malformed, message)
    };
    let header = serde_json::from_str(json).map(|Header { format }| format);
    if let Ok(format) = header
        && format > u64::from(newest)
    {
        let message = text!(
            "format version {format} is newer than this program reads ({newest}); update Teban",
            "形式のバージョン{format}は新しすぎます（対応は{newest}まで）。Tebanを更新してください",
            "格式版本{format}太新（最高支持{newest}），请更新Teban"
        );
        return Err(Error::new(ErrorKind::NewerVersion, message));
    }
    crate::formats::check_shape(json)?;
    header.and_then(|_| serde_json::from_str(json)).map_err(damaged)
}

pub(crate) fn too_many_bytes() -> Error {
    let message = text!("the file is larger than 64 MB", "ファイルが64 MBを超えています", "文件超过64 MB");
    Error::new(ErrorKind::TooLarge, message)
}

pub(crate) fn write_json(stored: &impl Serialize) -> String {
    serde_json::to_string_pretty(stored).expect("stored types have only string keys") + "\n"
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

mod seed_string {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::Value;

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
