//! A game's table of winning moves, with the game's type erased.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use serde::Serialize;

use crate::base::{Error, Text};
use crate::catalog::Entry;
use crate::opponents::WinningTable;
use crate::rules::{Game, Options, Position};

/// A game's winning moves, for looking up.
///
/// ```
/// use teban_engine::extras::Table;
/// use teban_engine::{Catalog, Options};
///
/// let table = Table::new(Catalog::builtin().get("stones")?, &Options::new().with("stones", 33))?;
/// assert_eq!(table.rows().last().unwrap(), ["33", "11", "11 33"]);
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// How to read it.
    pub note: Text,
    /// The headings.
    pub columns: Vec<Text>,
    /// The keys of the options that change it.
    pub options: Vec<&'static str>,
    #[serde(skip)]
    source: Arc<dyn Source>,
}

impl Table {
    /// The table for every position that a game with these options can reach.
    ///
    /// # Errors
    /// If the game has no table, or an option is refused.
    pub fn new(entry: &Entry, options: &Options) -> Result<Table, Error> {
        entry.table(options)
    }

    pub(super) fn erase<G: Game>(table: impl WinningTable<G>) -> Table {
        Table {
            note: table.note(),
            columns: table.columns(),
            options: table.options(),
            source: Arc::new(Typed { table, game: PhantomData }),
        }
    }

    /// The rows, each with a cell for each column. There can be a million, so each is made when
    /// asked for, and skipping is free.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Vec<String>> {
        Rows { table: self, indices: 0..self.source.row_count() }
    }

    /// The index of the row for a position, if it has one.
    pub fn row_of(&self, position: &Position) -> Option<usize> {
        self.source.row_of(position).filter(|&index| index < self.source.row_count())
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Table) -> bool {
        self.note == other.note
            && self.columns == other.columns
            && self.options == other.options
            && self.rows().eq(other.rows())
    }
}

impl Eq for Table {}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("note", &self.note)
            .field("columns", &self.columns)
            .field("options", &self.options)
            .field("rows", &self.source.row_count())
            .finish()
    }
}

/// [`WinningTable`] in a form that can be boxed.
trait Source: Send + Sync + RefUnwindSafe {
    fn row_count(&self) -> usize;
    fn row(&self, index: usize) -> Vec<String>;
    fn row_of(&self, position: &Position) -> Option<usize>;
}

struct Typed<T, G> {
    table: T,
    game: PhantomData<fn() -> G>,
}

impl<T: WinningTable<G>, G: Game> Source for Typed<T, G> {
    fn row_count(&self) -> usize {
        self.table.row_count()
    }

    fn row(&self, index: usize) -> Vec<String> {
        self.table.row(index)
    }

    fn row_of(&self, position: &Position) -> Option<usize> {
        self.table.row_of(position.downcast()?)
    }
}

struct Rows<'a> {
    table: &'a Table,
    indices: Range<usize>,
}

impl Iterator for Rows<'_> {
    type Item = Vec<String>;

    fn next(&mut self) -> Option<Vec<String>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Vec<String>> {
        self.indices.nth(skipped).map(|index| self.table.source.row(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for Rows<'_> {}
