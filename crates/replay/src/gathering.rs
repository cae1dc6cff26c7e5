//! The files that a command is pointed at: those named, and those in the folders named.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use teban_cli::__private::open_input;
use teban_engine::formats::{Document, Format, Reader};
use teban_engine::{Catalog, Error, ErrorKind};
use walkdir::WalkDir;

use crate::output::Failure;
use crate::source;

/// In a folder, a file with one of these endings is meant as a game, and is bad if it is not one.
/// A linker's libraries end in `lib` too, so a book is told by its signature.
const ENDINGS: [&str; 7] = ["json", "sgf", "psq", "rec", "pos", "rif", "txt"];

/// A file to read, or a place that could not be searched.
pub(crate) type Found = (PathBuf, Result<Meant, Error>);

/// How sure it is that a file is meant as a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meant {
    Named,
    ByItsEnding,
    Perhaps,
}

/// The files at `paths`, or else standard input.
pub(crate) fn gather(paths: &[PathBuf]) -> Result<Vec<Found>, Failure> {
    let piped = if paths.is_empty() { Some(source::or_standard_input(None)?) } else { None };
    Ok(paths.iter().chain(&piped).flat_map(|path| search(path)).collect())
}

/// What `read` makes of a file's games; nothing if it holds none and need not.
pub(crate) fn with_games<T>(
    catalog: &Catalog,
    reader: &Reader<'_>,
    (path, meant): &Found,
    read: impl FnOnce(&Document<'_>) -> T,
) -> Result<Option<T>, Error> {
    let open = || {
        let bytes = meant.clone().and_then(|_| source::bytes(catalog, path))?;
        let document = open_input(reader, &bytes, path)?;
        let is_other = *meant != Ok(Meant::Named) && document.format() == Format::Json && is_other_data(&bytes);
        Ok((!is_other).then(|| read(&document)))
    };
    open().or_else(|error| if *meant == Ok(Meant::Perhaps) { Ok(None) } else { Err(error) })
}

fn search(path: &Path) -> Vec<Found> {
    if !path.is_dir() {
        return vec![(path.to_owned(), Ok(Meant::Named))];
    }
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let has_ending =
        |path: &Path| ENDINGS.iter().any(|ending| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending)));
    let meant = |path: &Path| if has_ending(path) { Meant::ByItsEnding } else { Meant::Perhaps };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
    let found = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| (entry.path().to_owned(), Ok(meant(entry.path())))),
        Err(cause) if cause.loop_ancestor().is_some() => None,
        Err(cause) => {
            Some((cause.path().unwrap_or(path).to_owned(), Err(Error::new(ErrorKind::Malformed, cause.to_string()))))
        }
    });
    found.collect()
}

/// Whether it is sound JSON of another kind, such as the settings: it has keys, but not a record's.
fn is_other_data(json: &[u8]) -> bool {
    serde_json::from_slice::<BTreeMap<String, IgnoredAny>>(json).is_ok_and(|keys| {
        !keys.contains_key("rules")
            && !keys.contains_key("moves")
            && keys.keys().any(|key| key != "format" && key != "game")
    })
}
