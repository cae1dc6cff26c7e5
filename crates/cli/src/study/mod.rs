//! The screens on which games are studied, as `teban-replay` uses them.

mod board;
mod chart;
mod files;
mod library;
mod prompt;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use teban_engine::formats::Document;
use teban_engine::review::Review;
use teban_engine::{Catalog, Lang, Match, Text};

pub(crate) use board::Board;
pub use files::{is_pasted, read_input, reader};
pub(crate) use library::{Library, title};

use crate::context::{Appearance, Context};
use crate::ui::{self, Screen};

/// The terminal, the data folder and the player's settings, for studying the games of a catalog.
pub struct Studio(Context);

impl Studio {
    /// The studio of this process. The settings and the locale decide what is not given.
    pub fn new(catalog: Catalog, lang: Option<Lang>, ascii: bool) -> Studio {
        Studio(Context::new(catalog, &Appearance { lang, ascii }))
    }

    /// Whether there is a terminal that can show a full screen.
    pub fn has_screen() -> bool {
        crate::commands::has_screen()
    }

    /// The games on offer.
    pub fn catalog(&self) -> &Catalog {
        &self.0.catalog
    }

    /// The player's language.
    pub fn lang(&self) -> Lang {
        self.0.lang()
    }

    /// The player's saved games, newest first, each with a line about it.
    pub fn saved_games(&self) -> Vec<(PathBuf, Text)> {
        let games = library::saved_games(&self.0, usize::MAX, |path, game| (path, library::describe(&game)));
        crate::print_notices(&self.0.store, self.lang());
        games.into_iter().map(|(_, listed)| listed).collect()
    }

    /// A review's chart as rows of text: the scores with their scale, the marks, and the move numbers.
    pub fn chart(&self, review: &Review, width: usize, height: usize) -> Vec<String> {
        chart::as_text(review, width, height, self.0.look.ascii)
    }

    /// Shows the player's saved games on the full screen.
    ///
    /// # Errors
    /// If the terminal fails.
    pub fn browse(&mut self) -> Result<(), Text> {
        self.run(Box::new(Library::saved(&self.0)))
    }

    /// Shows a game of the file at `path` on the full screen; with no `index`, a collection is listed.
    ///
    /// # Errors
    /// If no part of the game is valid, or the terminal fails.
    pub fn show(&mut self, document: &Document<'_>, index: Option<usize>, path: &Path) -> Result<(), Text> {
        self.run(library::screen_for(&self.0, document, index, path)?)
    }

    /// Shows a game on the full screen, with live best lines.
    ///
    /// # Errors
    /// If the terminal fails.
    pub fn analyse(&mut self, game: Match) -> Result<(), Text> {
        self.run(Box::new(Board::new(&self.0, game).analysing()))
    }

    fn run(&mut self, screen: Box<dyn Screen>) -> Result<(), Text> {
        let result = ui::run(screen, &mut self.0);
        crate::print_notices(&self.0.store, self.lang());
        result.map_err(crate::failure::Failure::text)
    }
}

impl std::fmt::Debug for Studio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Studio").field(self.catalog()).finish()
    }
}
