//! The engine's library, filled from the data folder, with the way back from each row to its game.

use std::path::PathBuf;

use teban_engine::formats::Opened;
use teban_engine::library::{Index, Library, Listing, OWN_SHELF, Row};
use teban_engine::{Catalog, tr};

use super::collections::Source;
use super::failure::Failure;
use super::input::read_input;
use super::{SavedGame, Shelf, Store, load_game};

pub(crate) struct Shelves {
    pub library: Library,
    pub sources: Vec<Source>,
    catalog: Catalog,
    /// The file of each of the player's own games.
    own: Vec<PathBuf>,
}

impl Store {
    /// The player's games and studies, newest first.
    pub fn all_games(&self, catalog: &Catalog) -> Vec<SavedGame> {
        let shelves = [Shelf::Finished, Shelf::Unfinished, Shelf::Studies];
        let mut games: Vec<SavedGame> = shelves.into_iter().flat_map(|shelf| self.games(shelf, catalog)).collect();
        games.sort_by_key(|saved| std::cmp::Reverse(saved.saved_at));
        games
    }
}

impl Shelves {
    pub fn empty(catalog: &Catalog) -> Shelves {
        Shelves {
            library: Library::new(catalog.clone()),
            sources: Vec::new(),
            catalog: catalog.clone(),
            own: Vec::new(),
        }
    }

    /// The player's own games and every collection.
    pub fn load(store: &Store, catalog: &Catalog) -> Shelves {
        let mut shelves = Shelves::empty(catalog);
        shelves.reload_own(store);
        for source in store.collections() {
            match source.index(catalog) {
                Ok(runs) => shelves.add(source, runs),
                Err(failure) => store.notify(failure.text()),
            }
        }
        shelves
    }

    pub fn reload_own(&mut self, store: &Store) {
        let games = store.all_games(&self.catalog);
        self.library.clear(OWN_SHELF);
        self.library.extend(OWN_SHELF, games.iter().zip(0..).map(|(saved, at)| Listing::of_own(&saved.game, at, None)));
        self.own = games.into_iter().map(|saved| saved.path).collect();
    }

    pub fn add(&mut self, source: Source, runs: Vec<Index>) {
        self.remove(&source.collection.id());
        self.library.extend(&source.collection.id(), runs.into_iter().flat_map(|run| run.listings));
        self.sources.push(source);
    }

    pub fn remove(&mut self, shelf: &str) {
        self.library.clear(shelf);
        self.sources.retain(|source| source.collection.id() != shelf);
    }

    pub fn source(&self, shelf: &str) -> Option<&Source> {
        self.sources.iter().find(|source| source.collection.id() == shelf)
    }

    /// The file of a game of the player's own.
    pub fn own_path(&self, row: &Row) -> Option<&PathBuf> {
        self.own.get(row.number).filter(|_| row.shelf == OWN_SHELF)
    }

    pub fn open(&self, row: &Row) -> Result<Opened, Failure> {
        if let Some(path) = self.own_path(row) {
            return Ok(load_game(&self.catalog, path).map_err(|cause| Failure::in_file(path, cause))?.into());
        }
        let Source { collection, path } = self.source(&row.shelf).ok_or_else(|| tr!("there is no such file"))?;
        let bytes = read_input(&self.catalog, path).map_err(|cause| Failure::in_file(path, cause))?;
        let reader = collection.reader(&self.catalog);
        Ok(reader.open_named(&bytes, &collection.name)?.game(row.number).map_err(|refusal| refusal.error)?)
    }
}
