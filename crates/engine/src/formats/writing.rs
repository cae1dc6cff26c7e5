//! Writing a game in a format, and saying what that could not hold.

use serde::Serialize;

use super::{Format, moves, psq, renlib, sgf, svg};
use crate::base::{Error, ErrorKind, Text};
use crate::games::Gomoku;
use crate::games::gomoku::{Color, Opening, Point};
use crate::matches::Match;
use crate::record::{Player, Reason, Record, name_tag};
use crate::tr;

/// A game as the text of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The file's content.
    pub text: String,
    /// What the format could not hold.
    pub notes: Vec<Text>,
}

/// A game as the bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// What the format could not hold.
    pub notes: Vec<Text>,
}

impl Format {
    /// Writes a game in this format, as text.
    ///
    /// # Errors
    /// If the format is not written as text, it cannot hold the game's main line, or the text
    /// would be too large to read again.
    pub fn write(self, game: &Match) -> Result<Written, Error> {
        let record = game.record();
        let mut notes = Vec::new();
        let text = match self {
            Format::Json => record.to_stored_json()?,
            // A link unpacks to the record, and so has its limit.
            Format::Link => record.to_stored_json().map(|_| record.to_link() + "\n")?,
            Format::Sgf => sgf::write(&MainLine::of(game, self)?, &record),
            Format::Psq => psq::write(&MainLine::of(game, self)?, &record, &mut notes)?,
            Format::Moves => moves::write(&record, &mut notes),
            Format::Svg => svg::write(game)?,
            Format::Lib => {
                let message = tr!("lib files are not text");
                return Err(Error::new(ErrorKind::BadOption, message));
            }
            Format::Rec | Format::Pos | Format::Rif | Format::PlayOk | Format::C5 => {
                let format = self.id();
                let message = tr!("{format} files are only read", format);
                return Err(Error::new(ErrorKind::BadOption, message));
            }
        };
        self.check_size(text.len())?;
        self.note_losses(&record, &mut notes);
        Ok(Written { text, notes })
    }

    /// Writes a game in this format, whether or not that is text.
    ///
    /// # Errors
    /// If the format is only read, it cannot hold the game's main line, or the file would be too
    /// large to read again.
    pub fn export(self, game: &Match) -> Result<Exported, Error> {
        if self != Format::Lib {
            return self.write(game).map(|Written { text, notes }| Exported { bytes: text.into_bytes(), notes });
        }
        let record = game.record();
        let mut notes = Vec::new();
        let bytes = renlib::write(&MainLine::of(game, self)?, &record, &mut notes)?;
        self.check_size(bytes.len())?;
        self.note_losses(&record, &mut notes);
        Ok(Exported { bytes, notes })
    }

    fn check_size(self, bytes: usize) -> Result<(), Error> {
        if bytes <= Record::MAX_BYTES {
            return Ok(());
        }
        let format = self.id();
        let message = tr!("as {format} this would be larger than 64 MB, and could not be opened again", format);
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    fn note_losses(self, record: &Record, notes: &mut Vec<Text>) {
        let is_one_line = matches!(self, Format::Psq | Format::Moves);
        if is_one_line && !(record.variations.is_empty() && record.comments.is_empty()) {
            notes.push(tr!("variations and comments are left out"));
        }
        let is_drawn_on =
            || record.annotations.iter().any(|at| !(at.with.labels.is_empty() && at.with.marks.is_empty()));
        if is_one_line && is_drawn_on() {
            notes.push(tr!("labels and marks are left out"));
        }
        let is_lost = |reason| match self {
            Format::Psq => reason == Reason::Resignation,
            Format::Moves | Format::Lib => !matches!(reason, Reason::Rules | Reason::Unfinished),
            _ => false,
        };
        if record.result.as_ref().is_some_and(|result| is_lost(result.reason)) {
            notes.push(ending_is_left_out());
        }
        let opening = record.options.text("opening").ok().and_then(Opening::from_id);
        if matches!(self, Format::Psq | Format::Lib)
            && let Some(opening) = opening.filter(|&opening| opening != Opening::Free)
        {
            notes.push(tr!("the opening rule {opening} is left out, with its choices and offers; the stones stay"; opening = opening.name()));
        }
    }
}

pub(super) fn ending_is_left_out() -> Text {
    tr!("how the game ended is left out")
}

/// The point on which a move of gomoku lays a stone, if it does.
pub(super) fn stone_of(id: &str) -> Option<Point> {
    Point::from_id(id.strip_prefix("keep:").unwrap_or(id))
}

/// The first and last positions of a gomoku game's main line, for the formats that know no other game.
pub(super) struct MainLine {
    pub first: Gomoku,
    pub last: Gomoku,
}

impl MainLine {
    fn of(game: &Match, format: Format) -> Result<MainLine, Error> {
        let typed = |position: crate::rules::Position| position.downcast::<Gomoku>().cloned();
        let ends = typed(game.position_at(0)).zip(typed(game.main_end().1));
        ends.map(|(first, last)| MainLine { first, last }).ok_or_else(|| {
            let (format, game) = (format.id(), game.entry().info().id);
            let message = tr!("{format} holds only gomoku, and this is {game}; use json or moves", format, game);
            Error::new(ErrorKind::BadOption, message)
        })
    }

    /// The name of whoever plays a colour, unless that is a person who gave none.
    pub fn name(&self, record: &Record, color: Color) -> Option<String> {
        let seat = self.last.seat_of(color);
        record.tags.get(&name_tag(seat)).cloned().or_else(|| match record.players.get(seat)? {
            Player::Human => None,
            computer => Some(format!("Teban {computer}")),
        })
    }

    /// Once the game has ended, the colour that won, if either did.
    pub fn winner(&self, record: &Record) -> Option<Option<Color>> {
        let scores = &record.result.as_ref()?.scores;
        let score = |color| scores.get(self.last.seat_of(color));
        let (black, white) = (score(Color::Black)?, score(Color::White)?);
        Some((black != white).then_some(if black > white { Color::Black } else { Color::White }))
    }
}
