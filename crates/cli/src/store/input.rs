//! Reading the files that a person names.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use teban_engine::formats::{Document, Format, Opened, Reader, Refusal};
use teban_engine::games::gomoku::Point;
use teban_engine::{Catalog, Error, ErrorKind, Options, Record, Text, fold_typed, tr};

use crate::store::read_with_journal;

/// The switches that say how to read another program's file.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct FileArgs {
    /// The rule, where a file does not say: freestyle, standard or renju
    #[arg(long, global = true)]
    pub rule: Option<String>,
    /// The board's size, where a file does not say
    #[arg(long, global = true, value_name = "N")]
    pub size: Option<String>,
    /// The encoding of names and comments, such as gbk [default: as declared, or else guessed]
    #[arg(long, global = true, value_name = "NAME")]
    pub encoding: Option<String>,
    /// Which game of a collection to use, from 1
    #[arg(long, global = true, value_name = "N")]
    pub index: Option<NonZeroUsize>,
}

impl FileArgs {
    /// The rule and the size, laid over `options`.
    pub fn options(&self, mut options: Options) -> Options {
        for (key, value) in [("rule", &self.rule), ("size", &self.size)] {
            value.iter().for_each(|value| options.set(key, value.to_lowercase()));
        }
        options
    }

    /// A reader that obeys these switches.
    pub fn reader<'a>(&self, catalog: &'a Catalog) -> Reader<'a> {
        let reader = Reader::new(catalog).options(self.options(Options::new()));
        match &self.encoding {
            Some(label) => reader.encoding(label),
            None => reader,
        }
    }

    /// For a command that reads every game of a file.
    ///
    /// # Errors
    /// If one game was chosen.
    pub fn expect_every_game(&self) -> Result<(), Text> {
        self.index.map_or(Ok(()), |_| Err(tr!("this command reads every game, so it takes no --index")))
    }

    /// The chosen game of the file at `path`, which holds `bytes`.
    ///
    /// # Errors
    /// If it cannot be read to its end.
    pub fn read(&self, reader: &Reader<'_>, bytes: &[u8], path: &Path) -> Result<Opened, Refusal> {
        let document = open_input(reader, bytes, path)?;
        let mut opened = document.game(self.index.map_or(0, |number| number.get() - 1));
        let (Ok(Opened { notes, .. }) | Err(Refusal { notes, .. })) = &mut opened;
        if let (count @ 2.., None) = (document.count(), self.index) {
            notes.push(tr!("using the first of {count} games; choose another with --index", count));
        }
        opened
    }
}

/// Finds the games in what [`read_input`] gave for `path`.
///
/// # Errors
/// If it is in no known format, or is itself a name that is neither a file's nor a list of moves.
pub fn open_input<'a>(reader: &'a Reader<'_>, bytes: &'a [u8], path: &Path) -> Result<Document<'a>, Error> {
    if !is_pasted(path) {
        return reader.open_named(bytes, &path.file_name().unwrap_or_default().to_string_lossy());
    }
    let document = reader.open(bytes)?;
    match document.game(0) {
        Err(Refusal { error, beginning: None, .. }) if document.format() == Format::Moves && !is_link(path) => {
            let cause = error.message();
            let message = match error.kind() {
                ErrorKind::Malformed => tr!("there is no such file"),
                _ => tr!("there is no such file, and as a list of moves: {cause}"; cause),
            };
            Err(Error::new(error.kind(), message))
        }
        _ => Ok(document),
    }
}

fn is_link(path: &Path) -> bool {
    let text = fold_typed(&path.to_string_lossy());
    Record::is_link(&text)
        || ["http://", "https://", "www."].iter().any(|start| text.starts_with(start))
        || text.contains("#/")
}

/// Whether what was given as a file's name is no file, but itself a link, a record or a list of moves.
pub fn is_pasted(path: &Path) -> bool {
    let text = fold_typed(&path.to_string_lossy());
    let has_ending =
        text.rsplit_once('.').is_some_and(|(_, end)| end.len() > 1 && end.bytes().all(|c| c.is_ascii_alphabetic()));
    let has_points = text.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit());
    let is_list = has_points.count() > 1 || text.contains([' ', ',']) || Point::from_id(&text).is_some();
    let is_moves = is_list && !has_ending && !text.replace("1/2", "").contains(['/', '\\']);
    let is_record = ["(;", "{[", "[event "].iter().any(|start| text.starts_with(start));
    (is_link(path) || is_record || is_moves) && !path.exists()
}

/// The content of a file, or the name itself if that [is pasted](is_pasted).
///
/// # Errors
/// If the file cannot be read.
pub fn read_input(catalog: &Catalog, path: &Path) -> io::Result<Vec<u8>> {
    if is_pasted(path) { Ok(path.to_string_lossy().as_bytes().into()) } else { read_with_journal(catalog, path) }
}

/// Checks that writing to `output` would leave `input` as it is.
///
/// # Errors
/// If the two name one file.
pub fn check_output(input: &Path, output: &Path) -> Result<(), Text> {
    let place = |path: &Path| path.canonicalize().ok().filter(|path| path.is_file());
    if place(input).is_some_and(|input| place(output) == Some(input)) {
        return Err(tr!("the output would replace the input; name another file"));
    }
    Ok(())
}

/// A path as it was typed, with the quotes of a drag and drop and a leading `~` understood.
pub(crate) fn typed_path(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    typed.strip_prefix("~/").zip(std::env::home_dir()).map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}
