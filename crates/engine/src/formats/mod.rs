//! Reading the files that people have, and writing the ones that other programs read.
//!
//! A [`Reader`] tells a file's [`Format`] by its content. It never skips a move: what is
//! ambiguous, cut short or illegal is a [`Refusal`] that names the place and holds the valid
//! beginning.
//!
//! ```
//! use teban_engine::Catalog;
//! use teban_engine::formats::{Format, Reader};
//!
//! let catalog = Catalog::builtin();
//! let opened = Reader::new(&catalog).read(b"1. H8, h9 2. i8")?;
//! assert_eq!(Format::Moves.write(&opened.game)?.text, "h8 h9 i8\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoding;
mod import;
mod json;
mod moves;
mod psq;
mod sgf;
mod svg;

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

pub use encoding::Decoder;
pub(crate) use json::check_shape;

use crate::games::Gomoku;
use crate::games::gomoku::Color;
use crate::record::{Reason, too_many_bytes};
use crate::text::fold_typed;
use crate::{Catalog, Error, ErrorKind, Match, Options, Player, Record, Text, text};

/// A way to store a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Teban's own [`Record`], which loses nothing.
    Json,
    /// A record as a [link](Record::to_link).
    Link,
    /// Smart Game Format, for gomoku.
    Sgf,
    /// Piskvork's format, for gomoku.
    Psq,
    /// The ids of the main line's moves.
    Moves,
    /// A numbered diagram of a board. It is only written.
    Svg,
    /// Piskvork's older format. It is only read.
    Rec,
}

impl Format {
    /// The formats that can be written.
    pub const WRITTEN: &[Format] = &[Format::Json, Format::Sgf, Format::Psq, Format::Moves, Format::Svg, Format::Link];

    /// The name that command lines use.
    pub fn id(self) -> &'static str {
        match self {
            Format::Json => "json",
            Format::Link => "link",
            Format::Sgf => "sgf",
            Format::Psq => "psq",
            Format::Moves => "moves",
            Format::Svg => "svg",
            Format::Rec => "rec",
        }
    }

    /// The usual ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        if matches!(self, Format::Moves | Format::Link) { "txt" } else { self.id() }
    }

    /// The written format with this id or extension, in any letter case.
    pub fn from_name(name: &str) -> Option<Format> {
        let name = fold_typed(name);
        Format::WRITTEN.iter().copied().find(|format| name == format.id() || name == format.extension())
    }

    /// Writes a game in this format.
    ///
    /// # Errors
    /// If the format cannot hold the game's main line.
    pub fn write(self, game: &Match) -> Result<Written, Error> {
        let record = game.record();
        let mut notes = Vec::new();
        let text = match self {
            Format::Json => record.to_json(),
            Format::Link => record.to_link() + "\n",
            Format::Sgf => sgf::write(&MainLine::of(game, self)?, &record),
            Format::Psq => psq::write(&MainLine::of(game, self)?, &record, &mut notes)?,
            Format::Moves => moves::write(&record, &mut notes),
            Format::Svg => svg::write(game)?,
            Format::Rec => {
                let message = text!("rec files are only read", "rec形式は読み込み専用です", "rec格式只能读取");
                return Err(Error::new(ErrorKind::BadOption, message));
            }
        };
        if matches!(self, Format::Psq | Format::Moves) && !(record.variations.is_empty() && record.comments.is_empty())
        {
            notes.push(text!(
                "variations and comments are left out",
                "変化とコメントは含まれません",
                "变化和注释未写入"
            ));
        }
        let is_lost = |reason| match self {
            Format::Psq => matches!(reason, Reason::Resignation | Reason::Time),
            Format::Moves => !matches!(reason, Reason::Rules | Reason::Unfinished),
            _ => false,
        };
        if record.result.is_some_and(|result| is_lost(result.reason)) {
            notes.push(text!("how the game ended is left out", "終局の理由は含まれません", "终局方式未写入"));
        }
        Ok(Written { text, notes })
    }
}

/// A game as the text of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The file's content.
    pub text: String,
    /// What the format could not hold.
    pub notes: Vec<Text>,
}

/// A game that has been read and checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The game, with all its lines.
    pub game: Match,
    /// What was assumed, or is worth knowing.
    pub notes: Vec<Text>,
}

impl From<Match> for Opened {
    fn from(game: Match) -> Opened {
        Opened { game, notes: Vec::new() }
    }
}

/// Why a game could not be read to its end.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// The place and the cause.
    pub error: Error,
    /// The game as far as it is valid, if any of it is.
    pub beginning: Option<Box<Match>>,
    /// What was assumed on the way, which may be the cause.
    pub notes: Vec<Text>,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        Refusal { error, beginning: None, notes: Vec::new() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for Refusal {}

/// Reads games in any [`Format`].
#[derive(Clone)]
#[must_use]
pub struct Reader<'a> {
    catalog: &'a Catalog,
    game: Option<String>,
    options: Options,
    decoder: Option<Decoder>,
}

impl<'a> Reader<'a> {
    /// A reader of the games in `catalog`.
    pub fn new(catalog: &'a Catalog) -> Reader<'a> {
        Reader { catalog, game: None, options: Options::new(), decoder: None }
    }

    /// Sets the game that a bare list of moves belongs to, which is otherwise gomoku, or the
    /// catalog's first game if it has no gomoku.
    pub fn game(self, id: &str) -> Reader<'a> {
        Reader { game: Some(id.to_owned()), ..self }
    }

    /// Supplies options that a file leaves out, such as `rule` and `size`.
    pub fn options(self, options: Options) -> Reader<'a> {
        Reader { options, ..self }
    }

    /// Supplies the legacy encodings. Without them, names and comments that are not Unicode are
    /// read as Latin-1.
    pub fn decoder(self, decoder: Decoder) -> Reader<'a> {
        Reader { decoder: Some(decoder), ..self }
    }

    /// Tells a file's format and finds its games.
    ///
    /// # Errors
    /// If it is empty, past the limits, or in no known format.
    pub fn open<'b>(&'b self, bytes: &'b [u8]) -> Result<Document<'b>, Error> {
        if bytes.len() > Record::MAX_BYTES {
            return Err(too_many_bytes());
        }
        let (text, note) = encoding::decode(bytes, self.decoder);
        let text = unfenced(&text).map(str::to_owned).map_or(text, Cow::Owned);
        let format = detect(&text)?;
        let games = if format == Format::Sgf { sgf::split(&text)? } else { Vec::new() };
        Ok(Document { reader: self, text, note, format, games })
    }

    /// Reads a file's first game.
    ///
    /// # Errors
    /// As [`open`](Reader::open) and [`Document::game`].
    pub fn read(&self, bytes: &[u8]) -> Result<Opened, Refusal> {
        self.open(bytes)?.game(0)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("game", &self.game).field("options", &self.options).finish_non_exhaustive()
    }
}

/// A file whose games are yet to be checked.
#[derive(Debug)]
pub struct Document<'a> {
    reader: &'a Reader<'a>,
    text: Cow<'a, str>,
    note: Option<Text>,
    format: Format,
    games: Vec<sgf::Span>,
}

impl Document<'_> {
    /// The file's format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How many games it holds: at least one.
    pub fn count(&self) -> usize {
        self.games.len().max(1)
    }

    /// Replays and checks one game, counted from 0.
    ///
    /// # Errors
    /// If there is no such game, or it is ambiguous, cut short or illegal.
    pub fn game(&self, index: usize) -> Result<Opened, Refusal> {
        if index >= self.count() {
            let (number, count) = (index.saturating_add(1), self.count());
            let message = text!(
                "there is no game {number}; the file holds {count}",
                "{number}局目はありません（全{count}局）",
                "没有第{number}局（共{count}局）"
            );
            return Err(Error::new(ErrorKind::BadOption, message).into());
        }
        let mut read = match self.format {
            Format::Json => json::read(self.reader, &self.text),
            Format::Link => {
                Record::from_link(&self.text).map_err(Refusal::from).and_then(|record| json::check(self.reader, record))
            }
            Format::Sgf => sgf::read(self.reader, &self.text, &self.games[index]),
            Format::Psq | Format::Rec => psq::read(self.reader, &self.text, self.format),
            Format::Moves | Format::Svg => moves::read(self.reader, &self.text),
        };
        let (Ok(Opened { notes, .. }) | Err(Refusal { notes, .. })) = &mut read;
        notes.extend(self.note.clone());
        read
    }
}

/// What is inside a Markdown code block, as a game comes when it is copied from a chat.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix("```")?.strip_suffix("```")?;
    Some(&inside[inside.find('\n').unwrap_or(0)..])
}

fn detect(text: &str) -> Result<Format, Error> {
    let start = text.trim_start();
    if start.is_empty() {
        Err(malformed(text!("the file is empty", "ファイルが空です", "文件是空的")))
    } else if start.starts_with('{') || start.trim_start_matches(['[', ' ', '\r', '\n', '\t']).starts_with('{') {
        Ok(Format::Json)
    } else if Record::is_link(start) {
        Ok(Format::Link)
    } else if let Some(format) = psq::detect(start) {
        Ok(format)
    } else if sgf::start(start).is_some() {
        Ok(Format::Sgf)
    } else if start.starts_with('<') || start.chars().take(1000).any(|c| c == '\0') {
        Err(unknown_format())
    } else {
        Ok(Format::Moves)
    }
}

/// The first and last positions of a gomoku game's main line, for the formats that know no other game.
struct MainLine {
    first: Gomoku,
    last: Gomoku,
}

impl MainLine {
    fn of(game: &Match, format: Format) -> Result<MainLine, Error> {
        let typed = |position: crate::Position| position.downcast::<Gomoku>().cloned();
        let ends = typed(game.position_at(0)).zip(typed(game.main_end().1));
        ends.map(|(first, last)| MainLine { first, last }).ok_or_else(|| {
            let (format, game) = (format.id(), game.entry().info().id);
            let message = text!(
                "{format} holds only gomoku, and this is {game}; use json or moves",
                "{format}は五目並べ専用で、これは{game}です。jsonかmovesを使ってください",
                "{format}只能保存五子棋，而这是{game}；请使用json或moves"
            );
            Error::new(ErrorKind::BadOption, message)
        })
    }

    /// The name of whoever plays a colour, unless that is a person who gave none.
    fn name(&self, record: &Record, color: Color) -> Option<String> {
        let seat = self.last.seat_of(color);
        record.tags.get(&format!("name{}", seat + 1)).cloned().or_else(|| match record.players.get(seat)? {
            Player::Human => None,
            computer => Some(format!("Teban {computer}")),
        })
    }

    /// Once the game has ended, the colour that won, if either did.
    fn winner(&self, record: &Record) -> Option<Option<Color>> {
        let scores = &record.result.as_ref()?.scores;
        let score = |color| scores.get(self.last.seat_of(color));
        let (black, white) = (score(Color::Black)?, score(Color::White)?);
        Some((black != white).then_some(if black > white { Color::Black } else { Color::White }))
    }
}

fn malformed(message: Text) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

fn unknown_format() -> Error {
    malformed(text!(
        "this is not a Teban record or link, SGF, psq, rec, or a list of moves such as h8 h9",
        "Tebanの棋譜やリンク、SGF、psq、rec、「h8 h9」のような手順のどれでもありません",
        "这不是Teban棋谱或链接、SGF、psq、rec，也不是“h8 h9”这样的着法列表"
    ))
}

fn too_deep() -> Error {
    let message = text!("the file is nested too deeply", "入れ子が深すぎます", "文件嵌套过深");
    Error::new(ErrorKind::TooLarge, message)
}

/// Says on which line of the file, counted from 1, an error is.
fn at_line(error: Error, line: usize) -> Error {
    error.reword(|cause| text!("line {line}: {cause}", "{line}行目: {cause}", "第{line}行：{cause}"; cause))
}

/// The lines of a file with their numbers, whichever of LF, CR LF and CR ends them.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(end).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Text on one line, with nothing that a terminal or a parser would act on.
fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ").trim().to_owned()
}
