//! From a file, a row of the library or nothing at all, to the analysis board.

use std::path::Path;

use teban_engine::formats::{Document, Format, Opened, Reader, Refusal};
use teban_engine::library::Row;
use teban_engine::{Match, Player, Text, tr};

use super::{Board, LibraryScreen};
use crate::screens::Screen;
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::input::{self, typed_path};
use crate::store::shelves::Shelves;

/// The board with a file's game on it, or the list of a collection.
pub(crate) fn screen_for(
    context: &Context,
    document: &Document<'_>,
    index: Option<usize>,
    path: &Path,
) -> Result<Box<dyn Screen>, Text> {
    if index.is_none() && document.count() > 1 {
        return Ok(Box::new(LibraryScreen::of_file(context, document, path)));
    }
    let (game, notes, is_record) = match document.game(index.unwrap_or(0)) {
        Ok(Opened { game, notes, .. }) => (game, notes, document.format() == Format::Json && path.is_file()),
        Err(Refusal { error, beginning: None, .. }) => return Err(error.message().clone()),
        Err(Refusal { error, beginning: Some(game), notes, .. }) => {
            let (cause, valid) = (Failure::in_file(path, error).text(), game.line().len());
            context.store.notify_again(tr!("{cause}. This is the valid beginning, up to move {valid}.", valid; cause));
            (*game, notes, false)
        }
    };
    let board = Board::new(context, game).rewound().noting(notes);
    Ok(Box::new(if input::is_pasted(path) { board } else { board.of_file(context, path.to_owned(), is_record) }))
}

pub(super) fn open_typed(context: &Context, typed: &str) -> Result<Box<dyn Screen>, Failure> {
    let path = typed_path(typed);
    let in_file = |cause: Failure| if input::is_pasted(&path) { cause } else { Failure::in_file(&path, cause) };
    let bytes = input::read_input(&context.catalog, &path).map_err(|cause| in_file(cause.into()))?;
    let reader = Reader::new(&context.catalog);
    let document = input::open_input(&reader, &bytes, &path).map_err(|cause| in_file(cause.into()))?;
    screen_for(context, &document, None, &path).map_err(|cause| in_file(cause.into()))
}

pub(super) fn open_row(context: &Context, shelves: &Shelves, row: &Row) -> Result<Board, Failure> {
    let Opened { game, notes, .. } = shelves.open(row)?;
    let mut board = Board::new(context, game).noting(notes);
    if let Some(path) = shelves.own_path(row) {
        board = board.of_file(context, path.clone(), true);
    }
    Ok(board.rewound())
}

/// An empty board of gomoku, or else of the first game, with the options last played.
pub(super) fn empty_board(context: &Context) -> Result<Board, Failure> {
    let entry = context.catalog.get("gomoku").or_else(|error| context.catalog.entries().first().ok_or(error))?;
    let last = context.settings.setups.get(entry.info().id).map(|setup| setup.options.clone());
    let options = last.filter(|options| entry.start(options).is_ok()).unwrap_or_default();
    let people = vec![Player::Human; entry.start(&options)?.seats()];
    Ok(Board::new(context, Match::builder(entry).options(options).players(people).build()?).analysing())
}
