//! Reading the files that a person names.

use std::io;
use std::path::Path;

use teban_engine::formats::Reader;
use teban_engine::games::gomoku::Point;
use teban_engine::{Catalog, Record, fold_typed};

use crate::store::read_with_journal;

/// A reader that knows the legacy encodings.
pub fn reader(catalog: &Catalog) -> Reader<'_> {
    Reader::new(catalog).decoder(|label, bytes| {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())?.output_encoding();
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
    })
}

/// Whether what was given as a file's name is no file, but itself a link, SGF or a list of moves.
pub fn is_pasted(path: &Path) -> bool {
    let text = fold_typed(&path.to_string_lossy());
    let has_ending =
        text.rsplit_once('.').is_some_and(|(_, end)| end.len() > 1 && end.bytes().all(|c| c.is_ascii_alphabetic()));
    let has_points = text.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit());
    let is_list = has_points.count() > 1 || text.contains([' ', ',']) || Point::from_id(&text).is_some();
    let is_moves = is_list && !has_ending && !text.contains(['/', '\\']);
    (Record::is_link(&text) || text.starts_with("(;") || is_moves) && !path.exists()
}

/// The content of a file, or the name itself if that [is pasted](is_pasted).
///
/// # Errors
/// If the file cannot be read.
pub fn read_input(catalog: &Catalog, path: &Path) -> io::Result<Vec<u8>> {
    if is_pasted(path) { Ok(path.to_string_lossy().as_bytes().into()) } else { read_with_journal(catalog, path) }
}

/// A path as it was typed, with the quotes of a drag and drop and a leading `~` understood.
pub(super) fn typed_path(typed: &str) -> std::path::PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    typed.strip_prefix("~/").zip(std::env::home_dir()).map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}
