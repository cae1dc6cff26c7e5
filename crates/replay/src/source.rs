//! Where a game comes from: a file, standard input, or the command line itself.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use teban_cli::__private::{FileArgs, Studio, complain, is_pasted, parse_option, read_bounded, read_input};
use teban_engine::formats::{Opened, Reader, Refusal};
use teban_engine::{Catalog, Error, ErrorKind, Lang, Match, Options, Text, tr};

use crate::output::Failure;

const STANDARD_INPUT: &str = "-";

/// The switches that say how to read a file.
#[derive(Debug, clap::Args)]
pub(crate) struct Reading {
    #[command(flatten)]
    pub file: FileArgs,
    /// The game that a list of moves belongs to [default: gomoku]
    #[arg(long, global = true, value_name = "ID")]
    pub game: Option<String>,
    /// Any other option that a file leaves out
    #[arg(short = 'o', long = "option", global = true, value_name = "KEY=VALUE", value_parser = parse_option)]
    options: Vec<(String, String)>,
    /// Go on with the valid beginning of a game that is damaged
    #[arg(long, global = true)]
    beginning: bool,
}

impl Reading {
    pub fn options(&self) -> Options {
        let mut options = Options::new();
        self.options.iter().for_each(|(key, value)| options.set(key, value.to_lowercase()));
        self.file.options(options)
    }

    pub fn reader<'a>(&self, catalog: &'a Catalog) -> Reader<'a> {
        let reader = self.file.reader(catalog).options(self.options());
        match &self.game {
            Some(game) => reader.game(game),
            None => reader,
        }
    }

    /// The game that a command works on, once what was assumed has been said.
    pub fn load(&self, studio: &Studio, path: &Path) -> Result<Match, Failure> {
        let (name, lang) = (name(path), studio.lang());
        let refusal = match self.read(studio.catalog(), path) {
            Ok(opened) => {
                tell_notes(&name, &opened.notes, lang);
                return Ok(opened.game);
            }
            Err(refusal) => refusal,
        };
        tell_notes(&name, &refusal.notes, lang);
        let cause = in_file(&name, refusal.error.message());
        let Some(game) = refusal.beginning else { return Err(cause.into()) };
        let valid = game.record().moves.len();
        if !self.beginning {
            return Err(
                tr!("{cause}\nThe game is valid up to move {valid}; add --beginning to use that much.", valid; cause)
                    .into(),
            );
        }
        let warning = tr!("warning: {cause}; using the game up to move {valid}", valid; cause);
        complain(&warning, lang);
        Ok(*game)
    }

    fn read(&self, catalog: &Catalog, path: &Path) -> Result<Opened, Refusal> {
        self.file.read(&self.reader(catalog), &bytes(catalog, path)?, path)
    }
}

/// The file that was named, or else standard input if something is being piped to it.
pub(crate) fn or_standard_input(file: Option<PathBuf>) -> Result<PathBuf, Failure> {
    let piped = || (!io::stdin().is_terminal()).then(|| STANDARD_INPUT.into());
    let missing = || tr!("name a file, or - for standard input");
    Ok(file.or_else(piped).ok_or_else(missing)?)
}

pub(crate) fn bytes(catalog: &Catalog, path: &Path) -> Result<Vec<u8>, Error> {
    let read = if path == Path::new(STANDARD_INPUT) { read_bounded(io::stdin()) } else { read_input(catalog, path) };
    read.map_err(|cause| {
        let message = tr!("cannot be read: {cause}", cause);
        Error::new(ErrorKind::UnknownGame, message)
    })
}

/// What messages call a source. A link is too long to repeat.
pub(crate) fn name(path: &Path) -> String {
    const LONGEST: usize = 60;
    let name = path.display().to_string().replace(char::is_control, " ");
    match name.char_indices().nth(LONGEST) {
        _ if name == STANDARD_INPUT => "<stdin>".to_owned(),
        Some((end, _)) if is_pasted(path) => format!("{}...", &name[..end]),
        _ => name,
    }
}

/// The name of a source, with a game's number if it is a collection.
pub(crate) fn numbered(name: &str, index: Option<usize>) -> String {
    index.map_or_else(|| name.to_owned(), |index| format!("{name} #{index}"))
}

pub(crate) fn in_file(name: &str, cause: &Text) -> Text {
    tr!("{name}: {cause}", name; cause)
}

pub(crate) fn tell_notes(name: &str, notes: &[Text], lang: Lang) {
    for note in notes {
        complain(&tr!("note: {note}"; note = in_file(name, note)), lang);
    }
}

pub(crate) fn misplaced(file: &Path) -> Failure {
    let file = name(file);
    tr!("put {file} after the command", file).into()
}
