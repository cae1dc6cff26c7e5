//! What a game supplies in order to have a table of winning moves.

use std::panic::RefUnwindSafe;

use crate::base::Text;

/// The winning moves of the game `G`, as rows to look up. Give one to
/// [`EntryBuilder::table`](crate::EntryBuilder::table), and every frontend shows it.
///
/// A row is made only when it is shown, so there can be millions.
pub trait WinningTable<G>: Send + Sync + RefUnwindSafe + 'static {
    /// How to read it.
    fn note(&self) -> Text;

    /// The headings.
    fn columns(&self) -> Vec<Text>;

    /// How many rows there are.
    fn row_count(&self) -> usize;

    /// A cell for each column. `index` is below [`rows`](WinningTable::rows).
    fn row(&self, index: usize) -> Vec<String>;

    /// The index of the row for a position, at which the table opens during a game.
    fn row_of(&self, _position: &G) -> Option<usize> {
        None
    }

    /// The keys of the options that change it, which its screen lets a person type.
    fn options(&self) -> Vec<&'static str> {
        Vec::new()
    }
}
