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

mod aside;
mod competition;
mod encoding;
mod import;
mod json;
mod moves;
mod playok;
mod pos;
mod psq;
mod reader;
mod renlib;
mod rif;
mod sgf;
pub(crate) mod svg;
mod writing;

use std::fmt;
use std::ops::Range;

use serde::Serialize;

pub use encoding::Decoder;
#[doc(hidden)]
pub use encoding::encodings;
pub use reader::{Document, Reader};
pub use writing::{Exported, Written};

use crate::base::{Error, ErrorKind, Text, fold_typed};
use crate::matches::Match;
use crate::tr;

const MOST_GAMES: usize = 1_000_000;

/// A way to store a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Teban's own [`Record`](crate::Record), which loses nothing.
    Json,
    /// A record as a [link](crate::Record::to_link).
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
    /// A RenLib book. It is not text, so only [`export`](Format::export) writes it.
    Lib,
    /// A position as RenLib and Yixin-Board save it. It is only read.
    Pos,
    /// The renju.net database. It is only read.
    Rif,
    /// The text of a game on PlayOK. It is only read.
    PlayOk,
    /// A record of the Chinese computer games competitions. It is only read.
    C5,
}

impl Format {
    /// The formats that can be [written](Format::write) as text.
    pub const WRITTEN: &[Format] = &[Format::Json, Format::Sgf, Format::Psq, Format::Moves, Format::Svg, Format::Link];
    /// The formats that can be [exported](Format::export) as a file.
    pub const EXPORTED: &[Format] =
        &[Format::Json, Format::Sgf, Format::Psq, Format::Moves, Format::Svg, Format::Link, Format::Lib];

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
            Format::Lib => "lib",
            Format::Pos => "pos",
            Format::Rif => "rif",
            Format::PlayOk => "playok",
            Format::C5 => "c5",
        }
    }

    /// The usual ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        if matches!(self, Format::Moves | Format::Link | Format::PlayOk | Format::C5) { "txt" } else { self.id() }
    }

    /// The exported format with this id or extension, in any letter case.
    pub fn from_name(name: &str) -> Option<Format> {
        let name = fold_typed(name);
        Format::EXPORTED.iter().copied().find(|format| name == format.id() || name == format.extension())
    }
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

/// Where one game of a collection is.
#[derive(Debug)]
struct Span {
    bytes: Range<usize>,
    /// The number of the line that it starts on.
    first_line: usize,
}

/// The games that begin at `starts`. Each runs to the start of the next.
fn spans(text: &str, starts: impl IntoIterator<Item = usize>) -> Result<Vec<Span>, Error> {
    let (line_end, mut games) = (line_end(text), Vec::<Span>::new());
    let (mut first_line, mut counted) = (1, 0);
    for start in starts {
        if games.len() == MOST_GAMES {
            return Err(too_many_games());
        }
        first_line += text[counted..start].matches(line_end).count();
        counted = start;
        if let Some(last) = games.last_mut() {
            last.bytes.end = start;
        }
        games.push(Span { bytes: start..text.len(), first_line });
    }
    Ok(games)
}

fn too_many_games() -> Error {
    let message = tr!("a file holds at most 1,000,000 games");
    Error::new(ErrorKind::TooLarge, message)
}

fn malformed(message: Text) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

fn cut_short() -> Error {
    malformed(tr!("the file is cut short"))
}

fn unknown_format() -> Error {
    malformed(tr!(
        "this is not a Teban record or link, SGF, psq, rec, lib, pos, rif, a PlayOK or C5 record, or a list of moves such as h8 h9"
    ))
}

/// Says on which line of the file, counted from 1, an error is.
fn at_line(error: Error, line: usize) -> Error {
    error.reword(|cause| tr!("line {line}: {cause}", line; cause))
}

/// What ends the lines of a file: LF, with or without CR, or else CR alone.
fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// The lines that are not blank, trimmed, with their numbers from `first`.
fn numbered_lines(text: &str, first: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
    (first..).zip(text.split(line_end(text)).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Where `part`, which is a slice of `text`, begins.
fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Text on one line, with nothing that a terminal or a parser would act on.
fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ").trim().to_owned()
}
