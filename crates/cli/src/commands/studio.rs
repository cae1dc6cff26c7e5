//! The study screens, as `teban-replay` uses them.

use std::path::{Path, PathBuf};

use teban_engine::formats::Document;
use teban_engine::review::{Review, Study};
use teban_engine::{Catalog, Lang, Match, Text, tr};

use crate::screens::Screen;
use crate::screens::study::{Board, LibraryScreen, chart, screen_for};
use crate::store::context::{Appearance, Context};
use crate::store::failure::Failure;
use crate::store::notices::print_notices;
use crate::ui::wording;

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
        let games = self.0.store.all_games(self.catalog());
        print_notices(&self.0.store, self.lang());
        games.into_iter().map(|saved| (saved.path, describe(saved.game))).collect()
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
        self.run(Box::new(LibraryScreen::saved(&self.0)))
    }

    /// Shows a game of the file at `path` on the full screen; with no `index`, a collection is listed.
    ///
    /// # Errors
    /// If no part of the game is valid, or the terminal fails.
    pub fn show(&mut self, document: &Document<'_>, index: Option<usize>, path: &Path) -> Result<(), Text> {
        self.run(screen_for(&self.0, document, index, path)?)
    }

    /// Shows a game on the full screen, with live best lines.
    ///
    /// # Errors
    /// If the terminal fails.
    pub fn analyse(&mut self, game: Match) -> Result<(), Text> {
        self.run(Box::new(Board::new(&self.0, game).analysing()))
    }

    fn run(&mut self, screen: Box<dyn Screen>) -> Result<(), Text> {
        let result = crate::screens::run(screen, &mut self.0);
        print_notices(&self.0.store, self.lang());
        result.map_err(Failure::text)
    }
}

/// The game at the end of its main line, wherever it was left.
pub fn at_main_end(game: Match) -> Match {
    let mut study = Study::new(game);
    study.seek_main(usize::MAX);
    study.into_game()
}

/// The game, who played it, and how it ended.
fn describe(game: Match) -> Text {
    let game = at_main_end(game);
    let (name, standing) = (&game.entry().info().name, wording::standing(&game));
    let result = game.outcome().map(|outcome| outcome.text).unwrap_or_default();
    tr!("{name}  {standing}  {result}"; name, standing, result)
}

impl std::fmt::Debug for Studio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Studio").field(self.catalog()).finish()
    }
}
