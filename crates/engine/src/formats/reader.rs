//! Telling a file's format, and finding its games.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;

use super::encoding::{self, Decoder, Decoding};
use super::{
    Format, Opened, Refusal, Span, competition, json, malformed, moves, playok, pos, psq, renlib, rif, sgf, spans,
    unknown_format,
};
use crate::base::{Error, ErrorKind, Text};
use crate::catalog::Catalog;
use crate::record::{Record, too_many_bytes};
use crate::rules::Options;
use crate::tr;

const GZIP: [u8; 3] = [0x1f, 0x8b, 8];

/// Reads games in any [`Format`].
#[derive(Clone)]
#[must_use]
pub struct Reader<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) game: Option<String>,
    pub(super) options: Options,
    pub(super) decoding: Decoding,
}

impl<'a> Reader<'a> {
    /// A reader of the games in `catalog`.
    pub fn new(catalog: &'a Catalog) -> Reader<'a> {
        Reader { catalog, game: None, options: Options::new(), decoding: Decoding::default() }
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

    /// Decodes names and comments from the encoding with this WHATWG label, such as `gbk`,
    /// whatever a file declares or suggests. A byte-order mark still holds. With an unknown label,
    /// opening a file fails.
    pub fn encoding(mut self, label: &str) -> Reader<'a> {
        self.decoding.chosen = Some(label.to_owned());
        self
    }

    /// Decodes the legacy encodings with `decoder`, wherever it gives an answer.
    pub fn decoder(mut self, decoder: Decoder) -> Reader<'a> {
        self.decoding.decoder = Some(decoder);
        self
    }

    /// Tells a file's format and finds its games.
    ///
    /// # Errors
    /// If it is empty, past the limits or in no known format, or the chosen encoding is unknown.
    pub fn open<'b>(&'b self, bytes: &'b [u8]) -> Result<Document<'b>, Error> {
        self.open_named(bytes, "")
    }

    /// [`open`](Reader::open), for a file whose name is known. That of a `rec` says who moved
    /// first, and a `pos` may have no other sign.
    ///
    /// # Errors
    /// As [`open`](Reader::open).
    pub fn open_named<'b>(&'b self, bytes: &'b [u8], file_name: &str) -> Result<Document<'b>, Error> {
        self.decoding.check()?;
        let bytes = if bytes.starts_with(&GZIP) { Cow::Owned(unzip(bytes)?) } else { Cow::Borrowed(bytes) };
        if bytes.len() > Record::MAX_BYTES {
            return Err(too_many_bytes());
        }
        let name = file_name.to_ascii_lowercase();
        let document = |format, content, games| Document { reader: self, name: name.clone(), format, content, games };
        if bytes.starts_with(renlib::MAGIC) {
            return Ok(document(Format::Lib, Content::Binary(bytes), Vec::new()));
        }
        if pos::detect(&bytes, &name) {
            return Ok(document(Format::Pos, Content::Binary(bytes), Vec::new()));
        }
        if self.decoding.unicode(&bytes).is_none() {
            let outline = sgf::outline(&bytes);
            if detect(&outline) == Ok(Format::Sgf) {
                let games = sgf::split(&outline)?;
                let is_unknown = |game: &&[u8]| self.decoding.known(game, encoding::declared_by_sgf(game)).is_none();
                let guess = encoding::guess(games.iter().map(|game| &bytes[game.bytes.clone()]).filter(is_unknown));
                return Ok(document(Format::Sgf, Content::LegacySgf { bytes, guess }, games));
            }
        }
        let (text, note) = match bytes {
            Cow::Borrowed(bytes) => self.decode(bytes),
            Cow::Owned(bytes) => {
                let (text, note) = self.decode(&bytes);
                (Cow::Owned(text.into_owned()), note)
            }
        };
        let text = unfenced(&text).map(str::to_owned).map_or(text, Cow::Owned);
        let format = match detect(&text)? {
            Format::PlayOk if moves::other_game(self).is_some() => Format::Moves,
            format => format,
        };
        let games = match format {
            Format::Rif => {
                let database = rif::Database::index(&text)?;
                return Ok(document(format, Content::Database { text, note, database }, Vec::new()));
            }
            Format::Sgf => sgf::split(&text)?,
            Format::PlayOk => playok::split(&text)?,
            Format::C5 => competition::split(&text)?,
            Format::Moves if moves::other_game(self).is_none() => moves::split(&text)?,
            _ => spans(&text, [0])?,
        };
        Ok(document(format, Content::Text { text, note }, games))
    }

    /// Reads a file's first game.
    ///
    /// # Errors
    /// As [`open`](Reader::open) and [`Document::game`].
    pub fn read(&self, bytes: &[u8]) -> Result<Opened, Refusal> {
        self.open(bytes)?.game(0)
    }

    /// The options and the encoding that it has been given.
    pub(crate) fn settings(&self) -> (Options, Option<String>) {
        (self.options.clone(), self.decoding.chosen.clone())
    }

    fn decode<'b>(&self, bytes: &'b [u8]) -> (Cow<'b, str>, Option<Text>) {
        let declared = || encoding::declared_by_xml(bytes).or_else(|| competition::encoding(bytes));
        let encoding = self.decoding.known(bytes, None).or_else(declared).unwrap_or_else(|| encoding::guess([bytes]));
        (self.decoding.decode(bytes, encoding), self.decoding.note(encoding))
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
    /// The file's name in lower case, or nothing.
    name: String,
    format: Format,
    content: Content<'a>,
    games: Vec<Span>,
}

#[derive(Debug)]
enum Content<'a> {
    Binary(Cow<'a, [u8]>),
    /// With a note on its encoding, unless that is Unicode.
    Text {
        text: Cow<'a, str>,
        note: Option<Text>,
    },
    Database {
        text: Cow<'a, str>,
        note: Option<Text>,
        database: rif::Database,
    },
    /// Each game may declare an encoding of its own. Those that do not share one guess.
    LegacySgf {
        bytes: Cow<'a, [u8]>,
        guess: &'static Encoding,
    },
}

impl Document<'_> {
    /// The file's format.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The reader that opened it.
    #[doc(hidden)]
    pub fn reader(&self) -> &Reader<'_> {
        self.reader
    }

    /// How many games it holds: at least one.
    pub fn count(&self) -> usize {
        match &self.content {
            Content::Database { database, .. } => database.count(),
            _ => self.games.len().max(1),
        }
    }

    /// Replays and checks one game, counted from 0.
    ///
    /// # Errors
    /// If there is no such game, or it is ambiguous, cut short or illegal.
    pub fn game(&self, index: usize) -> Result<Opened, Refusal> {
        if index >= self.count() {
            let (number, count) = (index.saturating_add(1), self.count());
            let message = tr!("there is no game {number}; the file holds {count}", number, count);
            return Err(Error::new(ErrorKind::BadOption, message).into());
        }
        let reader = self.reader;
        let (mut read, note) = match &self.content {
            Content::Binary(bytes) if self.format == Format::Lib => (renlib::read(reader, bytes), None),
            Content::Binary(bytes) => (pos::read(reader, bytes), None),
            Content::Text { text, note } => (self.read_text(text, &self.games[index]), note.clone()),
            Content::Database { text, note, database } => (database.read(reader, text, index), note.clone()),
            Content::LegacySgf { bytes, guess } => {
                let span = &self.games[index];
                let bytes = sgf::with_brackets_apart(&bytes[span.bytes.clone()]);
                let encoding = reader.decoding.known(&bytes, encoding::declared_by_sgf(&bytes)).unwrap_or(guess);
                let text = reader.decoding.decode(&bytes, encoding);
                (sgf::read(reader, &text, span.first_line), reader.decoding.note(encoding))
            }
        };
        let (Ok(Opened { notes, .. }) | Err(Refusal { notes, .. })) = &mut read;
        notes.extend(note);
        read
    }

    fn read_text(&self, text: &str, span: &Span) -> Result<Opened, Refusal> {
        let (reader, text) = (self.reader, &text[span.bytes.clone()]);
        match self.format {
            Format::Json => json::read(reader, text),
            Format::Link => json::check(reader, Record::from_link(text)?),
            Format::Sgf => sgf::read(reader, text, span.first_line),
            Format::Psq | Format::Rec => psq::read(reader, text, self.format, &self.name),
            Format::PlayOk => playok::read(reader, text, span.first_line),
            Format::C5 => competition::read(reader, text, span.first_line),
            _ => moves::read(reader, text, span.first_line),
        }
    }
}

/// No more than a file may hold, and a byte more so that it can be refused.
fn unzip(packed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    match MultiGzDecoder::new(packed).take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
        Ok(_) => Ok(bytes),
        Err(_) if packed.len() > Record::MAX_BYTES => Err(too_many_bytes()),
        Err(_) => Err(malformed(tr!("the gzip file is damaged or cut short"))),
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
        Err(malformed(tr!("the file is empty")))
    } else if competition::detect(start) {
        Ok(Format::C5)
    } else if start.starts_with('{') || start.trim_start_matches(['[', ' ', '\r', '\n', '\t']).starts_with('{') {
        Ok(Format::Json)
    } else if Record::is_link(start) {
        Ok(Format::Link)
    } else if rif::detect(start) {
        Ok(Format::Rif)
    } else if let Some(format) = psq::detect(start) {
        Ok(format)
    } else if sgf::start(start).is_some() {
        Ok(Format::Sgf)
    } else if start.starts_with('<') || start.chars().take(1000).any(|c| c == '\0') {
        Err(unknown_format())
    } else if playok::detect(start) {
        Ok(Format::PlayOk)
    } else {
        Ok(Format::Moves)
    }
}
